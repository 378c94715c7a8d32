# SPDX-License-Identifier: Apache-2.0
"""Adds a KEM core to a LiteX SoC, and exchanges a key through the C driver in LiteX's simulator."""

import argparse
import io
import itertools
import logging
import os
import re
import subprocess
import sys
import tempfile
import threading
from contextlib import redirect_stdout
from pathlib import Path

from litex.build.generic_platform import Pins, Subsignal
from litex.build.io import CRG
from litex.build.sim import SimPlatform
from litex.build.sim.config import SimConfig
from litex.soc.integration import export as generated
from litex.soc.integration.common import get_mem_data
from litex.soc.integration.soc_core import SoCCore

import pqgates
from pqgates import Design, PqgatesError, tools
from pqgates.flow.litex import add_core

HERE = Path(__file__).resolve().parent
CLOCK_HZ = 1_000_000
TIME_LIMIT = 600
KEMS = {design.name: design for design in pqgates.designs() if "encaps" in design.in_rtl and not design.on_host}

_UART = {
    f"{end}_{name}": bits for end in ("source", "sink") for name, bits in (("valid", 1), ("ready", 1), ("data", 8))
}
_PINS = [
    ("sys_clk", 0, Pins(1)),
    ("serial", 0, *(Subsignal(name, Pins(bits)) for name, bits in _UART.items())),
]


class KemSoC(SoCCore):
    """A VexRiscv with ROM, SRAM, a UART and the core."""

    def __init__(self, design: Design, folder: Path) -> None:
        platform = SimPlatform("SIM", list(_PINS))
        self.crg = CRG(platform.request("sys_clk"))
        memories = {"integrated_rom_size": 32 * 1024, "integrated_sram_size": 64 * 1024}
        super().__init__(platform, CLOCK_HZ, cpu_type="vexriscv", cpu_variant="minimal", uart_name="sim", **memories)

        add_core(self, design, folder / "core")  # the one line that concerns pqgates


def compile_firmware(soc: KemSoC, entropy: bytes, folder: Path) -> Path:
    """main.c and the export's driver, against the headers that LiteX generates."""
    headers = {
        "generated/mem.h": generated.get_mem_header(soc.mem_regions),
        "generated/csr.h": generated.get_csr_header(
            soc.csr_regions, {"CONFIG_CSR_ALIGNMENT": 32}, with_access_functions=False
        ),
        "generated/regions.ld": generated.get_linker_regions(soc.mem_regions),
        "entropy.h": f"static const uint8_t entropy[] = {{{', '.join(map(str, entropy))}}};\n",
    }
    (folder / "generated").mkdir()
    for name, text in headers.items():
        (folder / name).write_text(text)
    driver = folder / "core" / "driver"
    options = "-march=rv32i -mabi=ilp32 -std=c99 -O2 -Wall -ffreestanding -fno-tree-loop-distribute-patterns -nostdlib"
    sources = [HERE / "main.c", *sorted(driver.glob("*.c")), "-I.", f"-I{driver}", "-T", HERE / "link.ld"]
    tools.run(["riscv64-unknown-elf-gcc", *options.split(), *sources, "-lgcc", "-o", "main.elf"], cwd=folder)
    tools.run(["riscv64-unknown-elf-objcopy", "-O", "binary", "main.elf", "main.bin"], cwd=folder)
    return folder / "main.bin"


def simulate(design: Design, entropy: bytes, folder: Path) -> str:
    """Build the SoC with its firmware, and return what the simulator printed."""
    config = SimConfig()
    config.add_clocker("sys_clk", freq_hz=CLOCK_HZ)
    config.add_module("serial2console", "serial")
    gateware = folder / "gateware"
    logging.disable(logging.INFO)
    with redirect_stdout(io.StringIO()):
        soc = KemSoC(design, folder)
        soc.finalize()
        soc.init_rom("rom", get_mem_data(str(compile_firmware(soc, entropy, folder)), endianness="little"))
        soc.build(build_dir=str(gateware), sim_config=config, opt_level="O0", jobs=os.cpu_count(), run=False)
    # As one file, since Verilator's headers take longer to parse than most of its fifty files.
    tools.run(["env", "MAKEFLAGS=VM_PARALLEL_BUILDS=0", "bash", "build_sim.sh"], cwd=gateware)
    return console(gateware)


def console(gateware: Path) -> str:
    """The simulator never stops by itself, and spins on a standard input that has ended."""
    pipe = subprocess.PIPE
    with subprocess.Popen(
        [gateware / "obj_dir" / "Vsim"], cwd=gateware, stdin=pipe, stdout=pipe, text=True
    ) as simulator:
        watchdog = threading.Timer(TIME_LIMIT, simulator.kill)
        watchdog.start()
        try:
            return "".join(itertools.takewhile(lambda line: line != "done\n", simulator.stdout))
        finally:
            watchdog.cancel()
            simulator.kill()


def main() -> int:
    """Exit status 0 means that the core's two secrets are that of the reference model."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--scheme", choices=KEMS, default="ml-kem-512", metavar="SET", help="by default ml-kem-512")
    design, entropy = KEMS[parser.parse_args().scheme], os.urandom(128)

    print(f"Building a LiteX SoC with {design.name}; this takes a few minutes", flush=True)
    with tempfile.TemporaryDirectory() as scratch:
        printed = simulate(design, entropy, Path(scratch))
    model = pqgates.open(design, backend="model", random=io.BytesIO(entropy).read)
    expected = model.encaps(model.keygen().pk).shared_secret.hex()
    lines = re.findall(r"^(?:\w\wcapsulated: \w+|the core failed)", printed, re.MULTILINE)
    print(*lines or [printed], f"in software:  {expected}", sep="\n")
    return 0 if [line.split()[-1] for line in lines] == [expected] * 2 else 1


if __name__ == "__main__":
    try:
        sys.exit(main())
    except PqgatesError as error:
        print(f"error: {error}", *getattr(error, "__notes__", ()), sep="\n", file=sys.stderr)
        sys.exit(error.exit_status)
