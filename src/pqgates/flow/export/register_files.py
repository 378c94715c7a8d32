# SPDX-License-Identifier: Apache-2.0
"""Writes the files of a checkout that show the register map, or the codes of commands and statuses.

Run `python -m pqgates.flow.export.register_files` after changing rtl/bus/pqg_registers.rdl or sim/commands.py.
"""

import re
import tempfile
from collections.abc import Sequence
from pathlib import Path

from peakrdl_ipxact import IPXACTExporter  # type: ignore[import-untyped]

from pqgates.flow.export.command_tables import camel, command_table, rtl_members, status_table
from pqgates.flow.export.registers import ADDRESS_BITS, MAGIC, MAJOR, MAP, MINOR, REGISTERS, Field, markdown_table
from pqgates.sim.commands import SET_SHIFT, Command, Status

_LICENCE = "SPDX-License-Identifier: Apache-2.0"
_NOTICE = "Written by `python -m pqgates.flow.export.register_files`; change pqg_registers.rdl instead."


def _struct(name: str, fields: Sequence[Field]) -> list[str]:
    members, position = [], 0
    for field in fields:
        if field.low > position:
            members.append((f"zero_{position}", field.low - position))
        members.append((field.name.lower(), field.bits))
        position = field.low + field.bits
    lines = [f"    logic {f'[{bits - 1}:0]' if bits > 1 else '':<6} {member};" for member, bits in reversed(members)]
    return ["", "  typedef struct packed {", *lines, f"  }} {name.lower()}_t;"]


def rtl_package() -> str:
    """The text of pqg_axil_pkg.sv."""
    offsets = [f"    Reg{camel(entry.name):<10} = {ADDRESS_BITS}'h{entry.offset:03X}" for entry in REGISTERS]
    # Registers with the same fields share the type of the first.
    layouts = {tuple(entry.fields): entry.name for entry in reversed(REGISTERS) if entry.fields}
    lines = [
        f"// {_LICENCE}",
        "// The register map of pqg_bus_registers, which is the same on every bus.",
        f"// {_NOTICE}",
        "package pqg_axil_pkg;",
        f"  localparam logic [31:0] Magic = 32'h{MAGIC:08X};",
        f"  localparam logic [15:0] Major = 16'd{MAJOR};",
        f"  localparam logic [15:0] Minor = 16'd{MINOR};",
        "",
        f"  typedef enum logic [{ADDRESS_BITS - 1}:0] {{",
        ",\n".join(offsets),
        "  } offset_e;",
    ]
    for entry in REGISTERS:
        if entry.name in layouts.values():
            lines += _struct(entry.name, entry.fields)
    return "\n".join([*lines, "endpackage", ""])


def c_header() -> str:
    """The text of pqg_regs.h."""

    def define(name: str, value: str) -> str:
        return f"#define PQG_{name:<32} {value}"

    lines = [
        f"/* {_LICENCE} */",
        "/* The register map of the bus wrappers, and the codes of commands and statuses.",
        f" * {_NOTICE} */",
        "#ifndef PQG_REGS_H",
        "#define PQG_REGS_H",
        "",
        define("MAGIC", f"0x{MAGIC:08X}u"),
        define("MAP_MAJOR", f"{MAJOR}u"),
        define("MAP_MINOR", f"{MINOR}u"),
        "",
        *(define(f"CMD_{code.name}", f"0x{code:02X}u") for code in Command),
        define("SET_SHIFT", str(SET_SHIFT)),
        "",
        *(define(f"CODE_{code.name}", f"0x{code:02X}u") for code in Status),
    ]
    for entry in REGISTERS:
        meaning = entry.meaning.replace("`", "")
        lines += ["", f"/* {entry.access}: {meaning} */", define(f"REG_{entry.name}", f"0x{entry.offset:03X}u")]
        for field in entry.fields:
            lines.append(define(f"{entry.name}_{field.name}", f"0x{field.mask:08X}u"))
            if field.bits > 1 and field.low:
                lines.append(define(f"{entry.name}_{field.name}_SHIFT", str(field.low)))
    return "\n".join([*lines, "", "#endif", ""])


def ip_xact() -> str:
    """The map as an IP-XACT component, by PeakRDL."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "map.xml")
        IPXACTExporter(vendor="pqgates", library="bus", version=f"{MAJOR}.{MINOR}").export(MAP, str(path))
        return path.read_text(encoding="utf-8")


def _with_regions(path: Path, *regions: tuple[str, str, str]) -> str:
    """A file's text, with new contents between each pair of lines that end and begin as given."""
    text = path.read_text(encoding="utf-8")
    for before, after, contents in regions:
        found = re.search(
            rf"{re.escape(before)}\n((?:(?!{re.escape(before)}).)*?) *{re.escape(after)}", text, re.DOTALL
        )
        assert found, f"{path} has no region that ends in {after}"
        text = text[: found.start(1)] + contents + text[found.end(1) :]
    return text


def generated_files(checkout: Path) -> dict[Path, str]:
    """What each of those files should hold."""
    enum = "typedef enum logic [7:0] {"
    regions = {
        "rtl/shell/pqg_pkg.sv": [
            (enum, "} cmd_e;", rtl_members("Cmd", Command, "8'd{}")),
            (enum, "} status_e;", rtl_members("Status", Status, "8'h{:02X}")),
        ],
        "docs/reference/interface.md": [
            ("<!-- commands -->", "<!-- /commands -->", command_table()),
            ("<!-- statuses -->", "<!-- /statuses -->", status_table()),
        ],
        "docs/reference/registers.md": [("<!-- registers -->", "<!-- /registers -->", markdown_table())],
    }
    return {
        checkout / "rtl/bus/pqg_axil_pkg.sv": rtl_package(),
        checkout / "rtl/bus/pqg_registers.xml": ip_xact(),
        checkout / "driver/pqg_regs.h": c_header(),
        **{checkout / name: _with_regions(checkout / name, *parts) for name, parts in regions.items()},
    }


if __name__ == "__main__":
    for path, text in generated_files(Path(__file__).resolve().parents[4]).items():
        path.write_text(text, encoding="utf-8")
