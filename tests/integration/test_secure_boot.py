# SPDX-License-Identifier: Apache-2.0
"""examples/secure_boot: the ROM, the SoC and the command."""

import importlib
import re
import struct
import subprocess
import sys

import pyhsslms
import pytest
from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric import mldsa
from integration import host

import pqgates
from pqgates.errors import ToolError

FOLDER = host.CHECKOUT / "examples" / "secure_boot"
HELLO = "Hello from signed firmware\n"
KEY = mldsa.MLDSA44PrivateKey.from_seed_bytes(bytes(range(32)))
PUBLIC_KEY = KEY.public_key().public_bytes_raw()
OTHER_KEYS = [mldsa.MLDSA44PrivateKey.from_seed_bytes(bytes([number]) * 32) for number in range(3)]
FUSED = [key.public_key().public_bytes_raw() for key in (KEY, *OTHER_KEYS)]
HEADER_AT, IMAGE_AT = 2424, 4096


@pytest.fixture(scope="module")
def example():
    with pytest.MonkeyPatch.context() as patch:
        patch.syspath_prepend(FOLDER)
        yield importlib.import_module("run")
    for name in ("run", "soc", "image", "device", "bitstream"):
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
    design = example.soc.SCHEMES["ml-dsa-44"]
    return lambda payload, key=KEY: example.image.assemble(design, key.sign(payload), payload)


@pytest.fixture(scope="module")
def release(example, signed, tmp_path_factory):
    """Makes the key and the image of a version: the example's firmware with a compiler's option, or a C function."""
    folder = tmp_path_factory.mktemp("releases")

    def make(version, *options, key=KEY, body=None):
        if body:
            (folder / "own.c").write_text(
                f'#include "update.h"\n__attribute__((section(".entry"))) void start(void) {{ {body} }}'
            )
        source = folder / "own.c" if body else "firmware"
        code = example.soc.compile_program(source, example.soc.FIRMWARE_BASE, folder, options)
        return key.public_key().public_bytes_raw(), signed(example.image.payload(code, version), key)

    return make


@pytest.fixture
def device(example, board, release):
    """It has four keys, and version 1 from the factory."""
    with example.Device(board, FUSED) as device:
        device.program(0, example.slot(*release(1)))
        yield device


def starts(boot):
    return re.findall(r"ROM: starting version (.*)", boot.uart)


def refusals(boot):
    return re.findall(r"ROM: refused: (.*)", boot.uart)


def cycles_of(uart, size):
    return int(re.search(rf"ROM: checked {size} bytes in (\d+) cycles\n", uart)[1])


@pytest.mark.parametrize("size", [1001, 2**20])
def test_a_signed_image_runs_and_a_megabyte_takes_under_400_000_cycles(example, board, signed, firmware, size):
    boot = example.boot(board, PUBLIC_KEY, signed(example.image.payload(firmware.ljust(size, b"\x55"), 3)))
    assert boot.uart.endswith("ROM: starting version 3\n" + HELLO) and boot.started
    assert size // 8 < cycles_of(boot.uart, size) <= 400_000


def test_one_changed_bit_anywhere_is_refused(example, board, signed, firmware):
    image, header = signed(example.image.payload(firmware, 1)), 8 * HEADER_AT
    bits = [
        0,
        4000,
        8 * 2420 - 1,
        8 * 2420,
        header - 1,
        *(header + bit for bit in (0, 32, 63, 64, 67, 95, 96, 128)),
        8 * len(image) - 1,
    ]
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


def test_the_limit_on_cycles_leaves_out_the_roms_own(example, board, release):
    boot = example.boot(board, *release(1, "-DHANGS"), cycles=5000)
    assert boot.started and boot.uart.endswith(HELLO)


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
    lowest_free_bit = {floor: 5, uart: 2, dma_start: 3, own_code: 21}
    aliases = [address | 1 << bit for address, low in lowest_free_bit.items() for bit in (*range(low, 28), 31)]
    strays = [0xFFFF_FFFC, *range(floor, floor + 32, 4), *aliases]
    boot = example.boot(board, PUBLIC_KEY, signed(example.image.payload(storing(strays), 3)))
    assert boot.uart.endswith("ROM: starting version 3\nA") and boot.floor == 0


def test_flash_that_changes_during_the_boot_never_runs_unchecked(example, board, signed, firmware):
    """At any moment the text changes, or the version rises. The ROM either starts what was signed, or refuses."""
    image = signed(example.image.payload(firmware.ljust(8192), 5))
    whole, outcomes = cycles_of(example.boot(board, PUBLIC_KEY, image).uart, 8192), set()
    text = image.rindex(b"Hello") // 8 + 1
    for word, floor in [(text, 0), (HEADER_AT // 8, 6)]:
        with example.Device(board, FUSED, floor) as device:
            for moment in range(0, whole + whole // 4, whole // 8):
                device.cut_power()
                device.program(0, example.slot(PUBLIC_KEY, image))
                with device.sim.excursion():
                    device.power_up()
                    device.sim.advance(moment + 1)
                    device.sim["flash"].send(addr=IMAGE_AT // 8 + word, word=example.soc.words(image)[word] ^ 2 << 32)
                    boot = device.run()
                assert boot.uart.endswith(HELLO) if boot.started else boot.floor == floor
                outcomes.add((floor, boot.started))
    assert outcomes == {(0, False), (0, True), (6, False)}


def test_a_key_that_is_swapped_during_the_boot_is_never_trusted(example, board, release):
    """The verifier must not load a stranger's key while SHA-256 gets the fused one."""
    stranger, reasons = example.slot(*release(1, key=OTHER_KEYS[0])), set()
    fused = example.soc.words(PUBLIC_KEY)
    with example.Device(board, [PUBLIC_KEY]) as device:
        for moment in range(0, 8000, 400):
            device.cut_power()
            device.program(0, stranger)
            device.power_up()
            device.sim.advance(moment + 1)
            device.sim["flash"].send(addr=range(2, 2 + len(fused)), word=fused)
            boot = device.run()
            assert not boot.started
            reasons.update(refusals(boot))
    assert reasons == {"the key is not in the fuses", "the signature is not valid"}


@pytest.mark.parametrize("number", range(4))
def test_each_fused_key_boots_until_it_is_revoked(example, board, release, number):
    contents = example.slot(*release(1, key=[KEY, *OTHER_KEYS][number]))
    others = [key for key in range(4) if key != number]
    for keys, revoked, refused in [
        (FUSED, others, []),
        (FUSED, [number], ["the key is revoked"]),
        ([FUSED[key] for key in others], [], ["the key is not in the fuses"]),
        ([FUSED[number]] * 2, [1], ["the key is revoked"]),
    ]:
        with example.Device(board, keys, revoked=revoked) as device:
            device.program(number % 2, contents)
            boot = device.boot()
        assert (refusals(boot), boot.started) == (refused, not refused)


def test_firmware_revokes_any_key_but_its_own_and_only_once_it_has_confirmed(example, device, release):
    device.program(0, example.slot(*release(1, key=OTHER_KEYS[1], body="revoke(15);")))
    assert device.boot().revoked == set()
    device.program(0, example.slot(*release(1, "-DREVOKES=15", key=OTHER_KEYS[1])))
    assert device.boot().revoked == {0, 1, 3}
    assert device.boot().started


def test_updates_take_turns_in_the_slots_and_each_raises_the_floor(example, device, release):
    for version in (2, 3, 4):
        boot = device.boot(example.update(*release(version)))
        assert (starts(boot), boot.floor) == ([f"{version - 1}", f"{version} on trial"], version)
    boot = device.boot(example.update(*release(3)))
    assert (starts(boot), boot.floor) == (["4", "4"], 4)


@pytest.mark.parametrize(
    ("version", "body"),
    [
        (2, "for (;;) continue;"),
        (2, "halt();"),
        (1, "halt();"),
        (2, '__asm__ volatile("jr zero");'),
        (2, "flash_erase(other_slot()); flash_program(other_slot()->image, 0); *RUNNING = 0;"),
    ],
)
def test_an_update_that_does_not_confirm_falls_back_for_good(example, device, release, version, body):
    boot = device.boot(example.update(*release(version, body=body)))
    assert (starts(boot), boot.floor) == (["1", f"{version} on trial", "1"], 1)
    assert starts(device.boot()) == ["1"]
    assert starts(device.boot(example.update(*release(2)))) == ["1", "2 on trial"]


def test_an_update_that_is_damaged_or_of_a_strange_key_falls_back(example, device, release):
    key, image = release(2)
    stranger = release(2, key=mldsa.MLDSA44PrivateKey.from_seed_bytes(b"?" * 32))
    for parts, reason in [
        ((key, example.flipped(image, 9)), "the signature is not valid"),
        ((key, image[:-40]), "the signature is not valid"),
        (stranger, "the key is not in the fuses"),
    ]:
        boot = device.boot(example.update(*parts))
        assert (starts(boot), refusals(boot)[-1], boot.floor) == (["1", "1"], reason, 1)


def test_the_floor_waits_for_the_firmware_and_is_then_locked(example, device, release):
    device.program(1, example.slot(*release(2, body="halt();")))  # marks in flash are anyone's to set
    assert (starts(boot := device.boot()), boot.floor) == (["2"], 0)
    greedy = "*RUNNING_VERSION = 8; confirm(); *RUNNING_VERSION = 9; *VERSION_FLOOR = 9; confirm();"
    device.program(1, example.slot(*release(2, body=greedy)))
    assert device.boot().floor == 2


def test_an_install_that_the_guard_refuses_does_not_pass_for_done(example, device, release):
    attempt = 'print(install(four) ? "yes " : "no ");'
    body = f"uint32_t four(void) {{ return 4; }} {attempt} confirm(); {attempt}"
    device.program(0, example.slot(*release(1, body=body)))
    for _ in range(2):  # the second time, the other slot already holds a key of that length
        assert device.boot().uart.endswith("no yes ")


def test_firmware_cannot_damage_its_own_slot(example, device, release):
    body = """confirm(); *RUNNING ^= IN_SECOND_SLOT; flash_erase(own_slot()); flash_erase(own_slot()->image);
        flash_program(own_slot(), 0); flash_program(own_slot()->image + 8, 0); print("done");"""
    for number in range(2):
        device.program(number, example.slot(*release(1 + number, body=body)))
        for _ in range(2):
            boot = device.boot()
            assert starts(boot) == [f"{1 + number}"] and boot.uart.endswith("done")


@pytest.mark.parametrize("stride", [37, pytest.param(1, marks=pytest.mark.full)])
def test_a_signed_image_starts_wherever_the_power_fails_in_an_update(example, device, release, stride):
    """The power fails in the middle of each lasting write, and just after it. The slot to fill holds an older image.

    The update brings a new key and revokes the old. Only the plain words of its key and image are sampled by `stride`.
    """
    device.boot(example.update(*release(2)))
    key, image = release(3, "-DREVOKES=1", key=OTHER_KEYS[0])
    sim, link, seen = device.sim, example.update(key, image), []
    erases, words = 1 + -(-len(image) // 4096), len(link) // 4 - 2

    def cut(retry):
        with sim.excursion():
            boot = device.boot()
            assert boot.uart.endswith(HELLO), boot.uart
            version = int(starts(boot)[-1][0])
            assert (version, boot.floor, boot.revoked) in [(2, 2, set()), (3, 3, {0})]
            seen.append((version, "trial" in boot.uart, *refusals(boot)[:1]))
            if version == 2 and retry:
                assert device.boot(link).floor == 3

    device.power_up(link)
    step = 0
    while sim.advance(100_000, flag="writing_o"):
        is_plain = erases < step < erases + words - 1
        chosen = not is_plain or step % stride == 0
        if chosen:
            sim.advance(300 if step < erases else 2)
            cut(retry=False)
        sim.wait("writing_o", 1000, level=0)
        if chosen:
            cut(retry=not is_plain)
        step += 1
    # After the words: the key's length, the ROM's mark, the floor, the firmware's mark and the revocation.
    assert step == erases + words + 5
    assert set(seen) >= {(2, False), (3, True), (3, False, "the version is too old"), (3, False)}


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
    assert done.returncode == 1 and "the signature is not valid" in done.stderr


def test_an_image_of_the_first_layout_checks_and_boots(users_files):
    signed = b"PQGI" + struct.pack("<3I", 3, 16, 0) + bytes.fromhex("b70200401303400423a0620073001000")  # prints D
    (users_files / "old.img").write_bytes(KEY.sign(signed) + bytes(4) + signed)
    done = command(users_files, "--boot old.img --public-key public.pem --floor 3")
    assert done.returncode == 0 and done.stdout.endswith("ROM: starting version 3\nD\n"), done.stderr


def test_a_raw_seed_is_of_the_default_scheme_and_the_whole_show_runs(tmp_path):
    (tmp_path / "seed").write_bytes(KEY.private_bytes_raw())
    done = command(tmp_path, "--key seed --image flash.bin")
    assert done.returncode == 0 and done.stdout.count("== ") == 6, done.stdout + done.stderr
    assert pqgates.check_image(tmp_path / "flash.bin", PUBLIC_KEY).version == 1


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
        ("--boot app.bin", "--boot needs --public-key"),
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
@pytest.mark.parametrize(
    "scheme", ["ml-dsa-44", "falcon-512", "slh-dsa-shake-128s", "slh-dsa-sha2-128s", "lms-sha256", "lms-shake256"]
)
def test_each_scheme_boots_a_megabyte_in_the_cycles_that_the_page_gives(tmp_path, scheme):
    done = command(tmp_path, f"--scheme {scheme}")
    row = re.search(rf"\| `{scheme}`.*\| ([\d,]+) \|", (host.CHECKOUT / "docs/guides/secure-boot.md").read_text())
    assert done.returncode == 0, done.stdout + done.stderr
    assert cycles_of(done.stdout, 2**20) == pytest.approx(int(row[1].replace(",", "")), rel=0.05)
    assert cycles_of(done.stdout, 2**20) <= 400_000 or "-sha2" in scheme  # SHA-256 takes a byte a cycle


@pytest.mark.full
def test_one_rom_boots_lms_of_any_types_and_levels(example, firmware, tmp_path):
    board = example.soc.board(tmp_path, "lms-sha256")
    for levels, types in [(2, {}), (1, {"lms_type": pyhsslms.lms_sha256_m24_h5})]:
        chains = pyhsslms.lmots_sha256_n24_w1 if types else pyhsslms.lmots_sha256_n32_w2
        key = pyhsslms.HssPrivateKey(levels=levels, lmots_type=chains, **types)
        signed = pqgates.sign_image(firmware, version=1, pk=key.publicKey().serialize(), signature=key.sign)
        assert example.boot(board, signed.public_key, signed.data).uart.endswith(HELLO)
        for bit in (0, 2, 3, 9, 16, 31, 32, 63, 64):
            assert not example.boot(board, signed.public_key, example.flipped(signed.data, bit)).started


@pytest.mark.full
def test_a_bitstream_is_built(tmp_path):
    done = command(tmp_path, "--bitstream soc.bit")
    assert done.returncode == 0 and "never been tried" in done.stdout, done.stderr
    assert b"LFE5U-85F" in (tmp_path / "soc.bit").read_bytes()[:100]


def test_a_missing_tool_is_named_with_its_install_command(example, tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(ToolError, match="apt-get install gcc-riscv64-unknown-elf"):
        example.soc.board(tmp_path)
    monkeypatch.undo()
    monkeypatch.setitem(sys.modules, "pythondata_cpu_picorv32", None)
    with pytest.raises(ToolError, match=r"pip install '\.\[soc\]'"):
        example.soc.board(tmp_path)
