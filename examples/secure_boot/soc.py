"""Builds the SoC: exports the Falcon core, compiles the boot ROM against the export's driver, and adds the CPU."""

import importlib
import re
import shutil
from pathlib import Path
from types import ModuleType

import pqgates
from pqgates import tools
from pqgates.errors import ToolError
from pqgates.flow.export import export
from pqgates.hdl import Top

HERE = Path(__file__).resolve().parent
ROM_BASE, RAM_BASE = 0x0000_0000, 0x1000_0000
ROM_WORDS = 2048

_CROSS = "riscv64-unknown-elf"


def from_extra(module: str) -> ModuleType:
    """Import a module of the `soc` extra."""
    try:
        return importlib.import_module(module)
    except ModuleNotFoundError:
        raise ToolError(f"{module} is not installed; in the checkout run: pip install '.[soc]'") from None


def compile_program(name: str, base: int, folder: Path, driver: Path | None = None) -> bytes:
    """The image of software/NAME.c, linked to run at `base`."""
    if not shutil.which(f"{_CROSS}-gcc"):
        raise ToolError(f"{_CROSS}-gcc is not installed; on Debian or Ubuntu run: sudo apt-get install gcc-{_CROSS}")
    software, elf, binary = HERE / "software", folder / f"{name}.elf", folder / f"{name}.bin"
    options = "-march=rv32i -mabi=ilp32 -misa-spec=2.2 -std=c99 -O2 -Wall -Wextra -ffreestanding -ffunction-sections"
    link = ["-nostdlib", f"-Wl,--gc-sections,--defsym=BASE={base}", "-T", str(software / "link.ld")]
    sources = [software / f"{name}.c", *(["-I", driver, driver / "pqg.c"] if driver else [])]
    tools.run([f"{_CROSS}-gcc", *options.split(), *link, *map(str, sources), "-lgcc", "-o", elf])
    tools.run([f"{_CROSS}-objcopy", "-O", "binary", elf, binary])
    return binary.read_bytes()


def words(data: bytes) -> list[int]:
    """The bytes as the CPU reads them."""
    return [int.from_bytes(data[start : start + 4], "little") for start in range(0, len(data), 4)]


def _rom_module(image: bytes) -> str:
    if len(image) > 4 * ROM_WORDS:
        raise ToolError(f"the boot code has {len(image)} bytes, and the ROM only {4 * ROM_WORDS}")
    contents = ",\n".join(f"    32'h{word:08x}" for word in words(image.ljust(4 * ROM_WORDS, b"\0")))
    return f"""// The compiled boot.c.
module secure_boot_rom (input logic clk_i, input logic [10:0] addr_i, output logic [31:0] data_o);
  logic [31:0] contents[{ROM_WORDS}] = '{{
{contents}
  }};
  always_ff @(posedge clk_i) data_o <= contents[addr_i];
endmodule
"""


def _for_slang(picorv32: str) -> str:
    """slang wants a time scale in every module or in none, and makes latches of a case that relies on full_case."""
    untimed = re.sub(r"^`timescale.*", "", picorv32, flags=re.MULTILINE)
    return re.sub(r"(case \(mem_wordsize\).*?\s)2: begin", r"\1default: begin", untimed, count=1, flags=re.DOTALL)


def top(folder: Path) -> Top:
    """The SoC, whose generated files go into `folder`."""
    cpu_source = Path(from_extra("pythondata_cpu_picorv32").data_location) / "picorv32.v"
    falcon = export(pqgates.find("falcon-512"), folder / "falcon", bench=False, force=True)
    rom, cpu = folder / "secure_boot_rom.sv", folder / "picorv32.v"
    rom.write_text(_rom_module(compile_program("boot", ROM_BASE, folder, falcon.folder / "driver")))
    cpu.write_text(_for_slang(cpu_source.read_text()))
    own = [HERE / "rtl" / f"secure_boot_{part}.sv" for part in ("uart", "soc")]
    return Top("secure_boot_soc", {}, (*falcon.sources(axi=True), cpu, rom, *own))


def board(folder: Path) -> Top:
    """The SoC with its memories and a terminal."""
    return Top("secure_boot_board", {}, (*top(folder).extra_files, HERE / "rtl" / "secure_boot_board.sv"))
