# SPDX-License-Identifier: Apache-2.0
import os
import stat

import pytest

from pqgates.errors import InputError
from pqgates.formats.files import OutputFile


def test_the_old_file_stays_until_the_new_one_is_whole(tmp_path):
    path = tmp_path / "out"
    path.write_bytes(b"old")
    with OutputFile(path) as file:
        file.write(b"new")
        assert path.read_bytes() == b"old"
    assert path.read_bytes() == b"new"
    assert list(tmp_path.iterdir()) == [path]


def test_ctrl_c_leaves_nothing(tmp_path):
    with pytest.raises(KeyboardInterrupt), OutputFile(tmp_path / "out") as file:
        file.write(b"half")
        raise KeyboardInterrupt
    assert not list(tmp_path.iterdir())


def test_a_secret_is_private_from_its_first_byte_even_over_a_public_file(tmp_path):
    path = tmp_path / "sk"
    path.touch(0o644)
    with OutputFile(path, secret=True) as file:
        assert stat.S_IMODE(file.draft.stat().st_mode) == 0o600
    assert stat.S_IMODE(path.stat().st_mode) == 0o600


def test_of_two_runs_at_once_only_one_makes_the_key(tmp_path):
    path = tmp_path / "sk"
    with pytest.raises(InputError, match="exists; add --force"), OutputFile(path, replace=False) as slower:
        slower.write(b"slower")
        with OutputFile(path, replace=False) as faster:
            faster.write(b"faster")
    assert path.read_bytes() == b"faster"
    assert list(tmp_path.iterdir()) == [path]


def test_a_link_is_followed_and_kept(tmp_path):
    (tmp_path / "link").symlink_to("target")
    with OutputFile(tmp_path / "link") as file:
        file.write(b"data")
    assert (tmp_path / "link").is_symlink()
    assert (tmp_path / "target").read_bytes() == b"data"


def test_a_pipe_is_written_and_not_replaced(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    reader = os.open(tmp_path / "pipe", os.O_RDONLY | os.O_NONBLOCK)
    with OutputFile(tmp_path / "pipe", replace=False) as file:
        file.write(b"data")
    assert os.read(reader, 10) == b"data"
    os.close(reader)
    assert (tmp_path / "pipe").is_fifo()


@pytest.mark.parametrize(("name", "cause"), [("missing/out", "No such file"), (".", "Is a directory")])
def test_a_bad_path_is_refused_before_any_work(tmp_path, name, cause):
    with pytest.raises(InputError, match=f"cannot write .*{cause}"):
        OutputFile(tmp_path / name).__enter__()
