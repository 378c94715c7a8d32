"""Writes the files of a checkout that show the register map: `python -m pqgates.flow.export.register_files`."""

import re
from collections.abc import Sequence
from pathlib import Path

from pqgates.flow.export.registers import ADDRESS_BITS, MAGIC, MAJOR, MINOR, REGISTERS, Field, markdown_table
from pqgates.sim import Command, Status

_NOTICE = "Written by `python -m pqgates.flow.export.register_files`; change the map in registers.py."


def _camel(name: str) -> str:
    return name.title().replace("_", "")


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
    offsets = [f"    Reg{_camel(entry.name):<10} = {ADDRESS_BITS}'h{entry.offset:03X}" for entry in REGISTERS]
    # Registers with the same fields share the type of the first.
    layouts = {tuple(entry.fields): entry.name for entry in reversed(REGISTERS) if entry.fields}
    lines = [
        "// The register map of pqg_axil_bridge.",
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
        "/* The register map of the AXI4-Lite wrapper, and the codes of commands and statuses.",
        f" * {_NOTICE} */",
        "#ifndef PQG_REGS_H",
        "#define PQG_REGS_H",
        "",
        define("MAGIC", f"0x{MAGIC:08X}u"),
        define("MAP_MAJOR", f"{MAJOR}u"),
        define("MAP_MINOR", f"{MINOR}u"),
        "",
        *(define(f"CMD_{code.name}", f"0x{code:02X}u") for code in Command),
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


def generated_files(checkout: Path) -> dict[Path, str]:
    """What each file of a checkout that shows the map should hold."""
    guide = checkout / "docs" / "integration.md"
    table = re.compile(r"(?<=<!-- registers -->\n).*?(?=<!-- /registers -->)", re.DOTALL)
    return {
        checkout / "rtl" / "bus" / "pqg_axil_pkg.sv": rtl_package(),
        checkout / "driver" / "pqg_regs.h": c_header(),
        guide: table.sub(lambda _: markdown_table(), guide.read_text(encoding="utf-8")),
    }


if __name__ == "__main__":
    for path, text in generated_files(Path(__file__).resolve().parents[4]).items():
        path.write_text(text, encoding="utf-8")
