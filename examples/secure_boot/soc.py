# SPDX-License-Identifier: Apache-2.0
"""Builds the SoC: exports a verifier, compiles the boot ROM against the export's driver, and adds the CPU.

For a SoC with other cores, call `compile_rom`, `around` and `on_board` with files of your own.
"""

import importlib
import re
import shutil
from collections.abc import Sequence
from pathlib import Path
from types import ModuleType

import pqgates
from pqgates import ToolError, tools
from pqgates.flow import boot
from pqgates.formats.boot_image import HEADER_BYTES
from pqgates.hdl import Top

HERE = Path(__file__).resolve().parent
CROSS = "riscv64-unknown-elf"
ROM_BASE, FIRMWARE_BASE = 0x0000_0000, 0x1000_0000 + HEADER_BYTES
ROM_BYTES = 16 * 1024
FPGA_RAM_BYTES, SIMULATED_RAM_BYTES = 128 * 1024, 2 * 1024 * 1024

SCHEMES = boot.schemes()
DEFAULT_SCHEME = "ml-dsa-44"


def from_extra(module: str, extra: str = "soc") -> ModuleType:
    """Import a module of one of the project's extras."""
    try:
        return importlib.import_module(module)
    except ModuleNotFoundError:
        raise ToolError(f"{module} is not installed; in the checkout run: pip install '.[{extra}]'") from None


def longest_firmware(ram_bytes: int) -> int:
    """What the header and the ROM's stack leave of the RAM."""
    return ram_bytes - HEADER_BYTES - 4096


def compile_program(name: str | Path, base: int, folder: Path, more: Sequence[str | Path] = ()) -> bytes:
    """The image of software/NAME.c, or of a path's C file, linked to run at `base`."""
    if not shutil.which(f"{CROSS}-gcc"):
        raise ToolError(f"{CROSS}-gcc is not installed; on Debian or Ubuntu run: sudo apt-get install gcc-{CROSS}")
    software = HERE / "software"
    source = name if isinstance(name, Path) else software / f"{name}.c"
    elf, binary = folder / f"{source.stem}.elf", folder / f"{source.stem}.bin"
    options = "-march=rv32i -mabi=ilp32 -misa-spec=2.2 -std=c99 -O2 -Wall -Wextra -ffreestanding -ffunction-sections"
    link = ["-nostdlib", f"-Wl,--gc-sections,--defsym=BASE={base}", "-T", str(software / "link.ld")]
    tools.run([f"{CROSS}-gcc", *options.split(), *link, "-I", software, source, *more, "-lgcc", "-o", elf])
    tools.run([f"{CROSS}-objcopy", "-O", "binary", elf, binary])
    return binary.read_bytes()


def words(data: bytes, size: int = 8) -> list[int]:
    """The bytes as a memory holds them."""
    return [int.from_bytes(data[start : start + size], "little") for start in range(0, len(data), size)]


def write_rom(path: Path, data: bytes, word_bytes: int, address_bits: int) -> Path:
    """Write a module, named as its file, that answers an address in the next cycle, with 0 beyond the data."""
    index_bits = max((len(data) - 1) // word_bytes, 1).bit_length()
    padded = words(data.ljust(word_bytes << index_bits, b"\0"), word_bytes)
    bits = 8 * word_bytes
    contents = ",\n".join(f"    {bits}'h{word:x}" for word in padded)
    ports = f"input logic clk_i, input logic [{address_bits - 1}:0] addr_i, output logic [{bits - 1}:0] data_o"
    path.write_text(f"""module {path.stem} ({ports});
  logic [{bits - 1}:0] contents[{len(padded)}] = '{{
{contents}
  }};
  always_ff @(posedge clk_i) data_o <= addr_i >> {index_bits} == '0 ? contents[addr_i[{index_bits - 1}:0]] : '0;
endmodule
""")
    return path


def _for_slang(picorv32: str) -> str:
    """slang wants a time scale in every module or in none, and makes latches of a case that relies on full_case."""
    untimed = re.sub(r"^`timescale.*", "", picorv32, flags=re.MULTILINE)
    return re.sub(r"(case \(mem_wordsize\).*?\s)2: begin", r"\1default: begin", untimed, count=1, flags=re.DOTALL)


def compile_rom(folder: Path, scheme: str, driver: Path, ram_bytes: int, more: Sequence[str | Path] = ()) -> bytes:
    """The boot code, against the driver of an export named `verifier`. `more` may define its `before_start`."""
    size = boot.signature_bytes(SCHEMES[scheme])
    sizes = [f"-DRAM_BYTES={ram_bytes}", *([f"-DSIGNATURE_BYTES={size}"] if size else [])]
    return compile_program("boot", ROM_BASE, folder, [*sizes, "-I", driver, driver / "pqg.c", *more])


def around(folder: Path, core_files: Sequence[Path], code: bytes, ram_bytes: int) -> Top:
    """The SoC with this code in its ROM, around the module secure_boot_core of these files."""
    if len(code) > ROM_BYTES:
        raise ToolError(f"the boot code has {len(code)} bytes, and the ROM only {ROM_BYTES}")
    cpu_source = Path(from_extra("pythondata_cpu_picorv32").data_location) / "picorv32.v"
    rom, cpu = write_rom(folder / "secure_boot_rom.sv", code, 4, 12), folder / "picorv32.v"
    cpu.write_text(_for_slang(cpu_source.read_text()))
    own = [HERE / "rtl" / f"secure_boot_{part}.sv" for part in ("uart", "dma", "guard", "soc")]
    return Top("secure_boot_soc", {"RAM_BYTES": ram_bytes}, (*core_files, cpu, rom, *own))


def export_verifier(folder: Path, scheme: str) -> tuple[list[Path], Path]:
    """The sources of a scheme's small verifier, as the module verifier_wishbone, and its driver's folder."""
    design = SCHEMES[scheme]
    smallest = {"VERIFY_ONLY": 1, "LANES": 2}
    setting = {each.name: smallest[each.name] for each in design.parameters if each.name in smallest}
    options = {"name": "verifier", "bus": "wishbone", "bench": False, "force": True}
    verifier = pqgates.export(design, folder / "verifier", setting, **options)
    return list(verifier.sources(bus=True)), verifier.folder / "driver"


def top(folder: Path, scheme: str = DEFAULT_SCHEME, ram_bytes: int = FPGA_RAM_BYTES) -> Top:
    """The SoC, whose generated files go into the scratch folder `folder`."""
    sources, driver = export_verifier(folder, scheme)
    code = compile_rom(folder, scheme, driver, ram_bytes)
    return around(folder, [*sources, HERE / "rtl" / "secure_boot_core.sv"], code, ram_bytes)


def on_board(soc: Top) -> Top:
    """A SoC with its memories and a terminal, for simulation."""
    return Top("secure_boot_board", soc.parameters, (*soc.extra_files, HERE / "rtl" / "secure_boot_board.sv"))


def board(folder: Path, scheme: str = DEFAULT_SCHEME) -> Top:
    """The SoC of one scheme, for simulation."""
    return on_board(top(folder, scheme, SIMULATED_RAM_BYTES))
