# SPDX-License-Identifier: Apache-2.0
"""Runs C programs on the host against an export's Verilated wrapper, with sanitizers on."""

import re
import subprocess
from pathlib import Path

from pqgates import cache, tools

HERE = Path(__file__).parent
CHECKOUT = HERE.parents[1]
STRICT_C = ["-std=c99", "-Wall", "-Wextra", "-Wpedantic", "-Wconversion", "-Wshadow", "-Werror"]
SANITIZERS = ["-fsanitize=address,undefined", "-fno-sanitize-recover=all", "-g"]


def _compile_cpp(folder, files, optimise):
    include = Path(tools.run(["verilator", "--getenv", "VERILATOR_ROOT"]).strip()) / "include"
    (folder / "unit.cc").write_text("".join(f'#include "{file}"\n' for file in files))
    tools.run(["g++", optimise, "-w", "-I.", f"-I{include}", f"-I{include}/vltstd", "-c", "unit.cc"], cwd=folder)


def _model(exported, parameters):
    """The object files of the bus model."""
    sources, versions = exported.sources(bus=True), [tools.version("verilator"), tools.version("g++")]
    values = [f"-G{name}='d{value}" for name, value in parameters.items()]

    def runtime(folder):
        _compile_cpp(folder, ["verilated.cpp", "verilated_threads.cpp"], "-O0")

    def design(folder):
        options = ["--cc", "--prefix", "Vtop", "--assert", "--x-initial", "unique", "-O3", "-Wno-fatal", "--Mdir", "."]
        tools.run(["verilator", *options, *values, *sources], cwd=folder)
        _compile_cpp(folder, [*sorted(path.name for path in folder.glob("*.cpp")), HERE / "bus_model.cpp"], "-O1")

    texts = [path.read_bytes() for path in [*sources, HERE / "bus_model.cpp"]]
    return [
        cache.entry("test-bus", "runtime", versions, runtime) / "unit.o",
        cache.entry("test-bus", exported.top, [*versions, *values, *texts], design) / "unit.o",
    ]


def build(exported, main, folder, **parameters):
    """Link a C file with the export's driver and its wrapper, and return the program."""
    driver = exported.folder / "driver"
    flags = [f"-I{driver}", f"-I{HERE}", *(["-DWITH_NIST"] if (driver / "api.h").exists() else [])]
    if (driver / f"{exported.top}_self_test.h").exists():
        flags += [f'-DSELF_TEST_H="{exported.top}_self_test.h"', f"-DKNOWN(which)=&{exported.top}_##which"]
    tools.run(["gcc", *STRICT_C, *SANITIZERS, "-O1", *flags, "-c", main, *driver.glob("*.c")], cwd=folder)
    tools.run(
        ["g++", *SANITIZERS, "-pthread", *folder.glob("*.o"), *_model(exported, parameters), "-o", "main"], folder
    )
    return folder / "main"


def opened(exported, folder, **parameters):
    """driver_shell.c on an export, initialised."""
    driver, numbers = Driver(build(exported, HERE / "driver_shell.c", folder, **parameters)), macros(exported)
    assert driver.init(numbers["ID"], numbers["MAX_POLLS"]) == 0
    return driver


def macros(exported):
    """The numbers in an export's own header, without their prefix."""
    header = (exported.folder / "driver" / f"{exported.top}.h").read_text()
    return {name: int(text, 0) for name, text in re.findall(rf"{exported.top.upper()}_(\w+) +(\w+?)u?\n", header)}


class Driver:
    """driver_shell.c as an object: a method is a call, and gives the result, with any output buffers after it."""

    def __init__(self, program):
        self._process = subprocess.Popen([program], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)

    def __getattr__(self, name):
        def call(*arguments):
            words = [f"x{value.hex()}" if isinstance(value, bytes) else str(int(value)) for value in arguments]
            print(name, *words, file=self._process.stdin, flush=True)
            answer = self._process.stdout.readline().split()
            assert answer, f"the program died in {name}"
            return (int(answer[0]), *(bytes.fromhex(word[1:]) for word in answer[1:])) if answer[1:] else int(answer[0])

        return call

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        self._process.communicate()
        assert self._process.returncode == 0


def falcon_envelope(signature, message):
    """NIST's signed message for a detached Falcon signature."""
    header, nonce, body = signature[0], signature[1:41], signature[41:]
    return (1 + len(body)).to_bytes(2, "big") + nonce + message + bytes([header ^ 0x10]) + body
