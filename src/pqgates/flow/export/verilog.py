# SPDX-License-Identifier: Apache-2.0
"""Turns an export's SystemVerilog into Verilog-2005, through Yosys, with its hierarchy and its names."""

import re
from collections.abc import Mapping, Sequence
from pathlib import Path

from pqgates import cache, progress
from pqgates.flow import yosys

_SCRIPT = (
    "proc",
    "opt_expr -keepdc; opt_clean; memory_bmux2rom",  # tables stay tables, which may go into block RAM
    "bmuxmap; demuxmap; bwmuxmap",
    # Without `opt`, RAMs are written bit by bit. Finding enables would cut registers into nameless pieces.
    "opt -keepdc -mux_bool -nodffe -nosdff",
    "memory_collect",  # and not `memory`, which wraps read ports in collision logic
    "opt_dff -keepdc t:$mem_v2 %m",  # tools know a block RAM by the enable of its read register
    "opt_clean -purge",
    "splitnets -driver -format ___ t:$*dff* %co:+[Q]",  # each register of an array or a struct gets a name
    "bufnorm",  # Icarus is thirty times slower on a wide net that is driven in parts
    "setattr -unset src -unset hdlname -unset unused_bits -unset full_case -unset parallel_case",
    "setattr -mod -unset src -unset hdlname -unset top",
    "write_verilog out.v",
)
_MODULE = re.compile(r"^module (\S+) ?(\(.*?^endmodule\n)", re.MULTILINE | re.DOTALL)
_INSTANCE_TYPE = re.compile(r"^  (\\\w+\$\S+)  ?(?=\S+ +\($)", re.MULTILINE)
_STRING_ATTRIBUTE = re.compile(r"(\(\* (?:ram_style|ramstyle|rom_style|use_dsp) = )(\d+)'([hd])([0-9a-f]+)")
_ROM = re.compile(
    r"^  reg (?P<bits>\[\d+:0\] )?(?P<name>\S+ ?) \[(?P<last>\d+):0\];\n  initial begin\n(?P<entries>.*?)^  end\n",
    re.MULTILINE | re.DOTALL,
)
_WAIVED = (
    "TIMESCALEMOD WIDTH UNUSED UNOPTFLAT CASEOVERLAP CASEINCOMPLETE CASEX UNSIGNED CMPCONST VARHIDDEN PINMISSING "
    "LITENDIAN"
)
_WAIVERS = "".join(f"/* verilator lint_off {warning} */\n" for warning in _WAIVED.split())


def _written_by_yosys(sources: Mapping[str, str], top: str) -> str:
    script = [f"read_slang -j 1 -D SYNTHESIS --keep-hierarchy {' '.join(sources)} --top {top}", *_SCRIPT]

    def make(folder: Path) -> None:
        (folder / "rtl").mkdir()
        for name, text in sources.items():
            (folder / name).write_text(text, encoding="utf-8")
        with progress.job(f"Writing {top} in Verilog-2005"):
            yosys.run_script(folder, "yosys", script)

    folder = cache.entry("verilog", top, [yosys.version(), *script, *sources.values()], make)
    return (folder / "out.v").read_text(encoding="utf-8")


def _as_string(found: re.Match[str]) -> str:
    value = int(found[4], 16 if found[3] == "h" else 10)
    return f'{found[1]}"{value.to_bytes(int(found[2]) // 8, "big").lstrip(bytes(1)).decode()}"'


def _with_named_registers(body: str) -> str:
    """A register that is part of an output has only a number. This names it after that output."""
    numbered = set(re.findall(r"^  reg (?:\[\d+:0\] )?(_\d+_);", body, re.MULTILINE))
    names = {
        piece: f"{output}_q{index}"
        for output, pieces in re.findall(r"^  assign ([A-Za-z]\w*) = \{ (.*) \};", body, re.MULTILINE)
        for index, piece in enumerate(reversed(pieces.split(", ")))
        if piece in numbered
    }
    return re.sub(r"(?<=[ ([])_\d+_\b", lambda found: names.get(found[0], found[0]), body) if names else body


def _with_tables_as_functions(body: str) -> str:
    """Yosys fills a ROM in an `initial` block, which ASIC tools ignore. Every tool makes a ROM of a `case`."""
    for rom in _ROM.finditer(body):
        bits, name, last = rom["bits"] or "", rom["name"], int(rom["last"])
        entries = re.findall(r"\[(\d+)\] = (.*);", rom["entries"])
        cases = "".join(f"      {index}: {name} = {value};\n" for index, value in entries)
        function = f"  function {bits}{name}(input [{max(last.bit_length(), 1) - 1}:0] index);\n    case (index)\n"
        body = body.replace(rom[0], f"{function}{cases}      default: {name} = 0;\n    endcase\n  endfunction\n")
        body = re.sub(
            rf"(?<== ){re.escape(name)}\[(.*)\];$",
            lambda read: read[0].replace(f"[{read[1]}];", f"({read[1]});"),
            body,
            flags=re.MULTILINE,
        )
    return body


class Conversion:
    """Yosys writes one module for each instance. Those that are equal become one here, named after their source."""

    def __init__(self, sources: Mapping[str, str], top: str) -> None:
        self._sources = sources
        self._bodies = dict(_MODULE.findall(_STRING_ATTRIBUTE.sub(_as_string, _written_by_yosys(sources, top))))
        self._variants: dict[str, dict[str, str]] = {}  # for each source's module, the name of each distinct body
        self._parts: dict[str, list[str]] = {}
        self._texts: dict[str, str] = {}
        self._add(top)

    def _add(self, instance: str) -> str:
        parts: list[str] = []

        def named(found: re.Match[str]) -> str:
            parts.append(self._add(found[1]))
            return f"  {parts[-1]} "

        source = instance.removeprefix("\\").partition("$")[0]
        body = _INSTANCE_TYPE.sub(named, _with_tables_as_functions(_with_named_registers(self._bodies[instance])))
        variants = self._variants.setdefault(source, {})
        if body not in variants:
            variants[body] = name = f"{source}__{len(variants) + 1}" if variants else source
            self._parts[name] = parts
            self._texts[name] = f"{self._heading(source)}{_WAIVERS}module {name} {body}"
        return variants[body]

    def _heading(self, source: str) -> str:
        """The comment at the top of the source, which says what the module does."""
        comment = re.search(r"(?:^//.*\n)*(?=module\b)", self._sources.get(f"rtl/{source}.sv", ""), re.MULTILINE)
        return f"{comment[0] if comment else ''}// Written by Yosys from {source}.sv, with its parameters fixed.\n"

    def annotate(self, module: str, attributes: Mapping[str, Sequence[str]]) -> None:
        """Put attributes before a module's ports."""

        def with_attributes(found: re.Match[str]) -> str:
            return "".join(f"  {attribute}\n" for attribute in attributes.get(found[1], ())) + found[0]

        port = r"^  (?:input|output) (?:\[\d+:0\] )?(\w+);"
        self._texts[module] = re.sub(port, with_attributes, self._texts[module], flags=re.MULTILINE)

    def size(self, module: str) -> int:
        """The lines of a module and of every instance below it."""
        return self._texts[module].count("\n") + sum(map(self.size, self._parts[module]))

    def files(self, module: str) -> dict[str, str]:
        """The files of a module, each after those that it uses."""
        used = {name: text for part in dict.fromkeys(self._parts[module]) for name, text in self.files(part).items()}
        return used | {f"rtl/{module}.v": self._texts[module]}
