# SPDX-License-Identifier: Apache-2.0
"""examples/secure_boot: the ROM, the SoC and the command."""

import importlib
import re
import struct
import subprocess
import sys

import pytest
from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric import mldsa
from integration import host

import pqgates
from pqgates.errors import ToolError
from pqgates.flow.boot import KeyFile
from pqgates.sim import Simulation

FOLDER = host.CHECKOUT / "examples" / "secure_boot"
HELLO = "Hello from signed firmware\n"
KEY = mldsa.MLDSA44PrivateKey.from_seed_bytes(bytes(range(32)))
PUBLIC_KEY = KEY.public_key().public_bytes_raw()
HEADER_AT = 2424


@pytest.fixture(scope="module")
def example():
    with pytest.MonkeyPatch.context() as patch:
        patch.syspath_prepend(FOLDER)
        yield importlib.import_module("run")
    for name in ("run", "soc", "image", "bitstream"):
        del sys.modules[name]


@pytest.fixture(scope="module")
def board(example, tmp_path_factory):
    return example.soc.board(tmp_path_factory.mktemp("soc"))


@pytest.fixture(scope="module")
def firmware(example, tmp_path_factory):
    return example.soc.compile_program("firmware", example.soc.FIRMWARE_BASE, tmp_path_factory.mktemp("firmware"))


@pytest.fixture(scope="module")
def signed(example):
    """Makes the image of any bytes, with an independent signer."""
    return lambda payload: example.image.assemble(example.soc.SCHEMES["ml-dsa-44"], KEY.sign(payload), payload)


def cycles_of(uart, size):
    return int(re.search(rf"ROM: checked {size} bytes in (\d+) cycles\n", uart)[1])


@pytest.mark.parametrize("size", [101, 2**20])
def test_a_signed_image_runs_and_a_megabyte_takes_under_400_000_cycles(example, board, signed, firmware, size):
    boot = example.boot(board, PUBLIC_KEY, signed(example.image.payload(firmware.ljust(size, b"\x55"), 3)))
    assert boot.uart.endswith("ROM: starting version 3\n" + HELLO) and boot.started
    assert size // 8 < cycles_of(boot.uart, size) <= 400_000


def test_one_changed_bit_anywhere_is_refused(example, board, signed, firmware):
    image, header = signed(example.image.payload(firmware, 1)), 8 * HEADER_AT
    bits = [0, 4000, 8 * 2420 - 1, *(header + bit for bit in (0, 32, 63, 64, 67, 95, 96, 128)), 8 * len(image) - 1]
    boots = [(PUBLIC_KEY, example.flipped(image, bit)) for bit in bits]
    boots += [(example.flipped(PUBLIC_KEY, 4000), image), (PUBLIC_KEY, b"\xff" * 4096), (PUBLIC_KEY, bytes(4096))]
    # Validly signed, but for another purpose.
    boots.append((PUBLIC_KEY, signed(b"CERT" + example.image.payload(firmware, 1)[4:])))
    for key, flash in boots:
        boot = example.boot(board, key, flash)
        assert boot.uart.splitlines()[-1].startswith("ROM: refused: ") and (boot.started, boot.floor) == (False, 0)


@pytest.mark.parametrize(
    ("version", "floor", "starts"), [(4, 5, False), (5, 5, True), (2**31, 5, True), (5, 2**31, False)]
)
def test_the_floor_keeps_old_versions_out_and_only_rises(example, board, signed, firmware, version, floor, starts):
    boot = example.boot(board, PUBLIC_KEY, signed(example.image.payload(firmware, version)), floor)
    assert (boot.started, HELLO in boot.uart, boot.floor) == (starts, starts, max(version, floor))


def storing(addresses):
    """Firmware that stores -1 at each address. It prints A if its first word is whole and a stray load gives 0."""
    words = [0xFFF00293]  # li t0, -1
    for address in addresses:
        upper, lower = (address + 0x800) & 0xFFFFF000, address & 0xFFF
        words += [upper | 0x337, lower >> 5 << 25 | (lower & 31) << 7 | 0x00532023]  # lui t1, upper; sw t0, lower(t1)
    words += [0x10000337, 0x01034383]  # lui t1, RAM; lbu t2, 16(t1)
    words += [0xFFC04E03, 0x01C383B3, 0xFAE38393]  # lbu t3, -4(zero); add t2, t2, t3; addi t2, t2, 'A' - 0x93
    words += [0x40000337, 0x00732023, 0x00032383, 0xFE038EE3, 0x00100073]  # send t2, wait for the UART, and halt
    return struct.pack(f"<{len(words)}I", *words)


def test_no_store_of_the_firmware_raises_the_floor_or_reaches_a_device_by_an_alias(example, board, signed):
    floor, uart, dma_start, own_code = 0x7000_0000, 0x4000_0000, 0x6000_0004, 0x1000_0010
    lowest_free_bit = {floor: 2, uart: 2, dma_start: 3, own_code: 21}
    aliases = [address | 1 << bit for address, low in lowest_free_bit.items() for bit in (*range(low, 28), 31)]
    boot = example.boot(board, PUBLIC_KEY, signed(example.image.payload(storing([0xFFFF_FFFC, floor, *aliases]), 3)))
    assert boot.uart.endswith("ROM: starting version 3\nA") and boot.floor == 3


def test_a_jump_back_into_the_rom_cannot_raise_the_floor(example, board, signed, firmware):
    restart = struct.pack("<I", 0x00000067)  # jr zero, as a call through a null pointer does
    with Simulation(board) as sim:
        example.power_up(sim, PUBLIC_KEY, signed(example.image.payload(restart, 1)), 0)
        while sim.peek("version_floor_o") != 1:
            assert sim.cycle < example.CYCLE_LIMIT
            sim.advance(100)
        update = example.soc.words(signed(example.image.payload(firmware, 9)))
        sim["flash"].send(addr=range(len(update)), word=update)
        boot = example.run_out(sim)
    assert boot.uart.endswith("ROM: starting version 9\n" + HELLO) and boot.floor == 1


def test_flash_that_changes_during_the_boot_never_runs_unchecked(example, board, signed, firmware):
    """At any moment the text changes, or the version rises. The ROM either starts what was signed, or refuses."""
    image = signed(example.image.payload(firmware.ljust(8192), 5))
    whole, outcomes = cycles_of(example.boot(board, PUBLIC_KEY, image).uart, 8192), set()
    text = image.rindex(b"Hello") // 8 + 1
    for moment in range(0, whole + whole // 4, whole // 8):
        for word, floor in [(text, 0), (HEADER_AT // 8, 6)]:
            with Simulation(board) as sim:
                example.power_up(sim, PUBLIC_KEY, image, floor)
                sim.advance(moment + 1)
                sim["flash"].send(addr=word, word=example.soc.words(image)[word] ^ 2 << 32)
                boot = example.run_out(sim)
            assert boot.uart.endswith(HELLO) if boot.started else boot.floor == floor
            outcomes.add((floor, boot.started))
    assert outcomes == {(0, False), (0, True), (6, False)}


def command(folder, line):
    return subprocess.run(
        [sys.executable, FOLDER / "run.py", *line.split()], cwd=folder, capture_output=True, text=True
    )


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


@pytest.fixture
def users_files(tmp_path, firmware):
    pem, plain = serialization.Encoding.PEM, serialization.NoEncryption()
    (tmp_path / "key.pem").write_bytes(KEY.private_bytes(pem, serialization.PrivateFormat.PKCS8, plain))
    (tmp_path / "public.pem").write_bytes(
        KEY.public_key().public_bytes(pem, serialization.PublicFormat.SubjectPublicKeyInfo)
    )
    der = KEY.public_key().public_bytes(serialization.Encoding.DER, serialization.PublicFormat.SubjectPublicKeyInfo)
    (tmp_path / "hashed.der").write_bytes(der.replace(b"\4\3\x11", b"\4\3\x20", 1))  # the OID of HashML-DSA-44
    (tmp_path / "app.bin").write_bytes(firmware)
    return tmp_path


def test_the_users_firmware_with_a_key_file_or_another_tools_signature(users_files):
    done = command(users_files, "--firmware app.bin --key key.pem --version 7 --image flash.bin")
    assert done.returncode == 0 and done.stdout.endswith("ROM: starting version 7\n" + HELLO), done.stderr
    assert command(users_files, "--firmware app.bin --version 7 --to-sign app.tbs").returncode == 0
    payload, flash = (users_files / "app.tbs").read_bytes(), (users_files / "flash.bin").read_bytes()
    KEY.public_key().verify(flash[:2420], payload)
    assert flash[HEADER_AT:] == payload
    (users_files / "app.sig").write_bytes(KEY.sign(payload))
    line = "--firmware app.bin --public-key public.pem --signature app.sig"
    assert command(users_files, f"{line} --version 7 --image other.bin").returncode == 0
    assert (users_files / "other.bin").read_bytes()[HEADER_AT:] == payload
    done = command(users_files, f"{line} --version 8")
    assert done.returncode == 1 and "ROM: refused: the signature is not valid" in done.stdout


@pytest.mark.parametrize(("name", "form"), [("ml-dsa-65", "raw"), ("ml-dsa-44", "der"), ("slh-dsa-shake-128f", "pem")])
def test_a_secret_keys_file_gives_its_scheme_and_its_public_key(tmp_path, name, form):
    design = pqgates.find(name)
    raw, saved = (pqgates.open(design, backend="model", random=bytes(64)).keygen(format=each) for each in ("raw", form))
    (tmp_path / "key").write_bytes(saved.sk)
    file = KeyFile(tmp_path / "key")
    assert file.public_key(design) == raw.pk and file.scheme == (None if form == "raw" else design)


def test_a_file_is_replaced_with_force(users_files):
    (users_files / "app.tbs").write_bytes(b"old")
    assert command(users_files, "--firmware app.bin --to-sign app.tbs --force").returncode == 0
    assert (users_files / "app.tbs").read_bytes().startswith(b"PQGI")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("--public-key public.pem --signature wrong.sig", "the signature is not valid"),
        ("--public-key public.pem --signature wrong.sig --bitstream soc.bit", "the signature is not valid"),
        ("--public-key other.pk --key key.pem", "the signature is not valid"),
        ("--key key.pem --version 2 --floor 3", "below the floor"),
        ("--key key.pem --cycles 100", "did not start"),
    ],
)
def test_an_image_that_does_not_boot_is_not_written(users_files, line, cause):
    (users_files / "wrong.sig").write_bytes(KEY.sign(b"something else"))
    (users_files / "other.pk").write_bytes(PUBLIC_KEY[::-1])
    (users_files / "flash.bin").write_bytes(b"the last good image")
    before = contents(users_files)
    done = command(users_files, f"--firmware app.bin --image flash.bin --force {line}")
    assert done.returncode == 1 and cause in done.stderr and contents(users_files) == before


@pytest.mark.parametrize(
    ("revision", "site"), [("2.1.2", "L2"), ("v3.0.8", "L2"), ("3.1.4", "L2"), ("3.1.6", "F1"), ("3.1.10", "F1")]
)
def test_the_esp32s_pin_follows_the_boards_revision(example, revision, site):
    assert f'"stay_configured_o" SITE "{site}"' in example.bitstream.constraints(revision)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        (f"--firmware {sys.executable}", "is an ELF file"),
        ("--firmware /dev/zero", "is too long"),
        ("--firmware app.bin --key public.pem", "is a public key"),
        ("--firmware app.bin --key key.pem --scheme ml-dsa-65", "of ml-dsa-44, not"),
        ("--firmware app.bin --public-key public.pem --signature app.bin", "has 2,420 bytes here"),
        ("--firmware app.bin --key key.pem --image key.pem", "would be overwritten"),
        ("--firmware app.bin --key key.pem --image key.pem --force", "would be overwritten"),
        ("--firmware app.bin --key key.pem --image out --bitstream ./out", "would be overwritten"),
        ("--firmware app.bin --to-sign key.pem", "key.pem exists; add --force"),
        ("--firmware app.bin --key key.pem --image public.pem", "public.pem exists; add --force"),
        ("--firmware app.bin --public-key hashed.der --signature app.bin", "only for signatures with the pre-hash"),
        ("--bitstream key.pem", "key.pem exists; add --force"),
        ("--firmware app.bin --image flash.bin", "--image needs --key or --signature"),
        ("--bitstream soc.bit --revision 3.1.5", "are not known"),
    ],
    ids=lambda text: text if text[0] != "-" else "",
)
def test_bad_input_is_named(users_files, line, cause):
    before = contents(users_files)
    done = command(users_files, line)
    assert contents(users_files) == before
    assert done.returncode == 2 and cause in done.stderr and "Traceback" not in done.stderr


@pytest.mark.full
@pytest.mark.parametrize("scheme", ["ml-dsa-44", "falcon-512", "slh-dsa-shake-128s"])
def test_each_scheme_boots_a_megabyte_in_the_cycles_that_the_page_gives(tmp_path, scheme):
    done = command(tmp_path, f"--scheme {scheme}")
    row = re.search(rf"\| `{scheme}` \|.*\| ([\d,]+) \|", (host.CHECKOUT / "docs/guides/secure-boot.md").read_text())
    assert done.returncode == 0, done.stdout + done.stderr
    assert 400_000 >= cycles_of(done.stdout, 2**20) == pytest.approx(int(row[1].replace(",", "")), rel=0.05)


@pytest.mark.full
def test_a_bitstream_is_built(tmp_path):
    done = command(tmp_path, "--bitstream soc.bit")
    assert done.returncode == 0 and "never been tried" in done.stdout, done.stderr
    assert b"LFE5U-85F" in (tmp_path / "soc.bit").read_bytes()[:100]


def test_a_missing_tool_is_named_with_its_install_command(example, tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(ToolError, match="apt-get install gcc-riscv64-unknown-elf"):
        example.soc.board(tmp_path)
    monkeypatch.setitem(sys.modules, "pythondata_cpu_picorv32", None)
    with pytest.raises(ToolError, match=r"pip install '\.\[soc\]'"):
        example.soc.board(tmp_path)
