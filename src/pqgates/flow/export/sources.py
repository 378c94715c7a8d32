# SPDX-License-Identifier: Apache-2.0
"""The library's RTL as an export holds it: renamed, and without the forms that are meant for simulators only."""

import re
from collections.abc import Iterable
from pathlib import Path

from pqgates.hdl import Top

# A time scale here would only move the complaint to the user's files that have none.
TIMESCALE_WAIVER = "/* verilator lint_off TIMESCALEMOD */  // no delays, so any time scale will do\n"

_UNIT = re.compile(r"\bpqg_\w+")


def without_form(text: str, selector: str) -> str:
    """A source without the parameter `selector`, and without the generate branch that it selects."""
    branch = rf"^( *)if \({selector}\) begin\b.*?^\1end else (?:(?=if\b)|(?=begin\b)())"
    text = re.sub(branch, lambda found: found[1] + ("" if found[2] is None else "if (1) "), text, flags=re.M | re.S)
    declaration = rf"\n *parameter +\w+ +{selector} *= *[\w']+"
    text = re.sub(rf"{declaration} *,[^\n]*", "", text)
    text = re.sub(rf",( *//[^\n]*)?{declaration}[^\n]*", lambda found: " " + found[1] if found[1] else "", text)
    text = re.sub(rf",\s*\.{selector}\([^()]*\)|\.{selector}\([^()]*\)(,\s*)?", "", text)
    return re.sub(rf"\b{selector}\b", "1'b0", text)


class Library:
    """The units that some modules need, each renamed from `pqg_x` to `<prefix>_x`."""

    def __init__(self, prefix: str, tops: Iterable[Top], selectors: Iterable[str]) -> None:
        paths = {path.stem: path for top in tops for path in top.sources()}
        self.names = {unit: f"{prefix}_{unit.removeprefix('pqg_')}" for unit in paths}
        self._texts = {unit: self._read(path, selectors) for unit, path in paths.items()}

    @staticmethod
    def _read(path: Path, selectors: Iterable[str]) -> str:
        text = path.read_text(encoding="utf-8")
        for selector in selectors:
            text = without_form(text, selector)
        return text

    def files(self, *tops: Top) -> dict[str, str]:
        """The files of `tops`, in compile order. A unit that only a removed form used is left out."""
        needed: set[str] = set()
        waiting = [top.module for top in tops]
        while waiting:
            if (unit := waiting.pop()) in self._texts and unit not in needed:
                needed.add(unit)
                waiting += _UNIT.findall(re.sub(r"//.*", "", self._texts[unit]))
        order = dict.fromkeys(path.stem for top in tops for path in top.sources() if path.stem in needed)
        return {f"rtl/{self.names[unit]}.sv": TIMESCALE_WAIVER + self._renamed(self._texts[unit]) for unit in order}

    def _renamed(self, text: str) -> str:
        return _UNIT.sub(lambda found: self.names.get(found[0], found[0]), text)
