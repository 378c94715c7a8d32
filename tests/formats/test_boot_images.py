# SPDX-License-Identifier: Apache-2.0
"""Firmware files as binutils writes them, and the layout of a boot image."""

import gzip
import random
from contextlib import suppress

import pytest

from pqgates import tools
from pqgates.errors import InputError
from pqgates.formats import boot_image
from pqgates.formats.firmware import read_firmware

BASE, LIMIT = 0x1000_0010, 100_000
# It crosses a boundary of 64 KiB, has a gap, and has data that is loaded elsewhere than it runs.
SOURCE = """.globl _start
_start: la a0, value
  ebreak
  .fill 0x4100, 4, 0x13579BDF
.data
value: .word 0x11223344
.bss
  .space 500000
"""
SCRIPT = "SECTIONS { .text BASE : { *(.text) } .data 0x20000000 : AT(BASE + 0x10500) { *(.data) } .bss : { *(.bss) } }"


@pytest.fixture(scope="module")
def build(tmp_path_factory):
    folder = tmp_path_factory.mktemp("firmware")
    (folder / "app.s").write_text(SOURCE)
    (folder / "app.ld").write_text(SCRIPT)

    def make(form="elf", options="", base=BASE):
        line = f"-march=rv32i -mabi=ilp32 -nostdlib -Wl,--defsym=BASE={base} -T app.ld app.s -o elf {options}"
        tools.run(["riscv64-unknown-elf-gcc", *line.split()], folder)
        if form != "elf":
            tools.run(["riscv64-unknown-elf-objcopy", "-O", form, "elf", form], folder)
        return (folder / form).read_bytes()

    return make


@pytest.fixture
def read(tmp_path):
    def read(data, limit=LIMIT):
        (tmp_path / "app.bin").write_bytes(data)
        return read_firmware(tmp_path / "app.bin", BASE, limit)

    return read


@pytest.mark.parametrize("form", ["elf", "ihex", "srec", "binary"])
def test_each_format_gives_objcopys_binary_up_to_the_limit(build, read, form):
    expected = build("binary")
    assert read(build(form), len(expected)) == expected and len(expected) == 0x10504
    with pytest.raises(InputError, match="is too long"):
        read(build(form), len(expected) - 1)


@pytest.mark.parametrize("form", ["ihex", "srec"])
def test_records_are_read_however_they_were_saved(build, read, form):
    text, expected = build(form).decode(), build("binary")
    saved = [text.encode(encoding) for encoding in ("utf-8-sig", "utf-16", "utf-16-be")]
    saved += [text.replace("\r\n", ending).encode() for ending in ("\n", "\r", " \n\n\t")]
    saved += [each.encode("latin-1") for each in (text.lower(), text.strip(), f"{text}\x1a\x1a", f"; Gerät\n{text}")]
    assert all(read(data) == expected for data in saved)


@pytest.mark.parametrize("form", ["ihex", "srec"])
def test_damaged_records_are_never_taken_for_code(build, read, form):
    lines = build(form).splitlines(keepends=True)
    for damaged, cause in [
        (lines[:-3], "cut short"),
        ([*lines[:4], lines[4].replace(b"9B", b"9C", 1), *lines[5:]], "line 5 is no"),
        ([b"\xffApplication 1.2\n", *lines], "line 1 is no"),
        ([*lines[:5], *lines[4:]], "twice"),
        ([lines[0], *lines[2:]], "begins at 0x10000020"),
    ]:
        with pytest.raises(InputError, match=cause):
            read(b"".join(damaged))


@pytest.mark.parametrize(
    ("form", "options", "base", "cause"),
    [
        *((form, "", 0, "has bytes at 0x0; link it") for form in ("elf", "ihex", "srec")),
        *((form, "-Wl,-e,0x10000014", BASE, "entry point at 0x10000014") for form in ("elf", "ihex", "srec")),
        ("elf", "-march=rv32imc", BASE, "needs compressed"),
        ("elf", "-march=rv64i -mabi=lp64", BASE, "for 64-bit RISC-V"),
        ("elf", "-c", BASE, "not linked"),
        ("verilog", "", BASE, "is text"),
    ],
)
def test_firmware_that_cannot_run_is_refused(build, read, form, options, base, cause):
    with pytest.raises(InputError, match=cause):
        read(build(form, options, base))


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "is empty"),
        (b":00000001FF\n", "is empty"),
        (b"00100073", "is text"),
        ("int main() {}\n".encode("utf-16"), "is text"),
        (gzip.compress(b"code", mtime=0), "is compressed"),
        (boot_image.payload(b"code", 1), "boot image's header"),
    ],
)
def test_other_files_are_not_taken_for_code(read, data, cause):
    with pytest.raises(InputError, match=cause):
        read(data)


@pytest.mark.parametrize("code", ["6f000000" * 8, "6f004001", "73001000", "13000000" + b"\n:00000001FF\n".hex()])
def test_code_that_resembles_text_is_code(read, code):
    assert read(bytes.fromhex(code)) == bytes.fromhex(code)


def test_a_damaged_elf_file_is_read_or_refused_in_one_line(build, read):
    elf, draw = build(), random.Random(1)
    for length in (4, 30, 100, len(elf) // 2, len(elf) - 1):
        with pytest.raises(InputError, match="cut short"):
            read(elf[:length])
    for _ in range(300):
        damaged = bytearray(elf)
        for _ in range(3):
            damaged[draw.randrange(-400, 180)] = draw.choice([0, 255, draw.randrange(256)])
        with suppress(InputError):
            assert len(read(damaged)) <= LIMIT


def test_the_layout_of_an_image_stays():
    image = boot_image.assemble(b"signature", boot_image.payload(b"code", 0x0102))
    assert image == b"signature" + bytes(7) + b"PQGI\2\1\0\0\4\0\0\0\0\0\0\0code"
    assert boot_image.parse(image + b"\xff" * 9, 9) == boot_image.BootImage(b"signature", 0x0102, b"code")
    for damaged in [image[:length] for length in range(len(image))] + [image[:28] + b"\1" + image[29:], b"x" + image]:
        with pytest.raises(InputError):
            boot_image.parse(damaged, 9)
