"""examples/secure_boot beyond the two boots that the guide's command makes."""

import importlib
import re
import sys

import pytest
from integration import host

from pqgates.errors import ToolError

HELLO = "Hello from signed firmware\n"


@pytest.fixture(scope="module")
def example():
    with pytest.MonkeyPatch.context() as patch:
        patch.syspath_prepend(host.CHECKOUT / "examples" / "secure_boot")
        yield importlib.import_module("run")
    del sys.modules["run"], sys.modules["soc"]


@pytest.fixture(scope="module")
def board(example, tmp_path_factory):
    return example.soc.board(tmp_path_factory.mktemp("soc"))


@pytest.fixture(scope="module")
def firmware(example, tmp_path_factory):
    return example.soc.compile_program("firmware", example.soc.RAM_BASE, tmp_path_factory.mktemp("firmware"))


@pytest.mark.parametrize("size", [101, 30 * 1024 - 666])
def test_a_signed_image_runs_and_its_check_is_timed(example, board, firmware, size):
    uart = example.boot(board, *example.signed_image(firmware.ljust(size, b"\x55")))
    assert uart.endswith("ROM: the signature is valid\n" + HELLO)
    assert int(re.match(rf"ROM: checked {size} bytes in (\d+) cycles\n", uart)[1]) > size


def test_one_changed_bit_anywhere_is_refused(example, board, firmware):
    public_key, image = example.signed_image(firmware)
    length, code, signature, end = 0, 32, 8 * (4 + len(firmware)), 8 * len(image)
    bits = [length, length + 3, length + 31, code, signature - 1, signature, signature + 8, signature + 2000, end - 1]
    boots = [(public_key, example.flipped(image, bit)) for bit in bits]
    boots += [(example.flipped(public_key, bit), image) for bit in (0, 4000)]
    boots += [(example.signed_image(firmware)[0], image), (public_key, b"\xff" * 64), (public_key, bytes(64))]
    for key, flash in boots:
        uart = example.boot(board, key, flash)
        assert uart.splitlines()[-1].startswith("ROM: refused: ") and "from signed" not in uart


def test_a_missing_tool_is_named_with_its_install_command(example, tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(ToolError, match="apt-get install gcc-riscv64-unknown-elf"):
        example.soc.board(tmp_path)
    monkeypatch.setitem(sys.modules, "pythondata_cpu_picorv32", None)
    with pytest.raises(ToolError, match=r"pip install '\.\[soc\]'"):
        example.soc.board(tmp_path)
