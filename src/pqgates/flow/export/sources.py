# SPDX-License-Identifier: Apache-2.0
"""The library's RTL as an export holds it: renamed, and without the forms that are meant for simulators only."""

import re
from collections.abc import Container, Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any

from pqgates import hdl
from pqgates.errors import InputError
from pqgates.hdl import Top

# A time scale here would only move the complaint to the user's files that have none.
TIMESCALE_WAIVER = "/* verilator lint_off TIMESCALEMOD */  // no delays, so any time scale will do\n"

_DECLARING = ("module", "macromodule", "package", "interface", "automatic", "static")
_ENDING = ("endmodule", "endpackage", "endinterface")


def without_form(text: str, selector: str) -> str:
    """A source without the parameter `selector`, and without the generate branch that it selects."""
    branch = rf"^( *)if \({selector}\) begin\b.*?^\1end else (?:(?=if\b)|(?=begin\b)())"
    text = re.sub(branch, lambda found: found[1] + ("" if found[2] is None else "if (1) "), text, flags=re.M | re.S)
    declaration = rf"\n *parameter +\w+ +{selector} *= *[\w']+"
    text = re.sub(rf"{declaration} *,[^\n]*", "", text)
    text = re.sub(rf",( *//[^\n]*)?{declaration}[^\n]*", lambda found: " " + found[1] if found[1] else "", text)
    text = re.sub(rf",\s*\.{selector}\([^()]*\)|\.{selector}\([^()]*\)(,\s*)?", "", text)
    return re.sub(rf"\b{selector}\b", "1'b0", text)


def _mentions(text: str, units: Container[str]) -> Iterator[Any]:
    """slang's tokens that declare or use one of `units`, in every `ifdef branch. A signal of the same name is none."""
    identifier, words, is_name = hdl.slang().parsing.TokenKind.Identifier, ["", ""], False
    held = None
    for token in hdl.tokens_of(text + "\n;"):
        if held and (is_name or token.rawText in ("::", "#") or token.kind == identifier):
            yield held
        held = token if token.kind == identifier and token.valueText in units else None
        is_name = words[1] in _DECLARING or (words[0] in _ENDING and words[1] == ":")
        words = [words[1], token.rawText]


def renamed(text: str, names: Mapping[str, str]) -> str:
    """A source with other names for some modules and packages. Its comments and strings stay as they are."""
    raw, parts, done = text.encode(), [], 0
    for token in _mentions(text, names):
        parts += [raw[done : token.location.offset].decode(), names[token.valueText]]
        done = token.range.end.offset
    return "".join([*parts, raw[done:].decode()])


def _plain(name: str) -> str:
    """A user's file or module may have any name, and ours end up in file lists and scripts."""
    return re.sub(r"\W", "_", name.removeprefix("pqg_"), flags=re.ASCII)


class Library:
    """The units that some modules need, each renamed from `pqg_x`, or a user's `x`, to `<prefix>_x`."""

    def __init__(self, prefix: str, tops: Iterable[Top], selectors: Iterable[str]) -> None:
        paths = dict.fromkeys(path for top in tops for path in top.sources() if path.suffix != ".vlt")
        self._units = {path: hdl.units_in(path) for path in paths}
        self._homes = {unit: path for path, units in self._units.items() for unit in units}
        self.names = {unit: f"{prefix}_{_plain(unit)}" for unit in self._homes}
        # A file without a unit holds macros.
        self._files = {path: f"rtl/{prefix}_{_plain([*units, path.stem][0])}.sv" for path, units in self._units.items()}
        for given in (self.names, self._files):
            if clashes := [name for name in given.values() if list(given.values()).count(name) > 1]:
                raise InputError(f"two of the design's units would both become {clashes[0]}; rename one")
        self._texts = {path: self._read(path, selectors) for path in paths}

    @staticmethod
    def _read(path: Path, selectors: Iterable[str]) -> str:
        text = hdl.text_of(path)
        for selector in selectors:
            text = without_form(text, selector)
        return text

    def files(self, *tops: Top) -> dict[str, str]:
        """The files of `tops`, in compile order. A unit that only a removed form used is left out."""
        needed = {path for path, units in self._units.items() if not units}
        waiting = [self._homes[top.module] for top in tops]
        while waiting:
            if (path := waiting.pop()) not in needed:
                needed.add(path)
                waiting += [self._homes[token.valueText] for token in _mentions(self._texts[path], self.names)]
        order = dict.fromkeys(path for top in tops for path in top.sources() if path in needed)
        return {self._files[path]: TIMESCALE_WAIVER + renamed(self._texts[path], self.names) for path in order}
