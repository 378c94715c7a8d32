# SPDX-License-Identifier: Apache-2.0
import errno
import os
import stat
from pathlib import Path

import pytest

from pqgates.errors import InputError
from pqgates.formats.files import OutputFile, commit_together, write_files


@pytest.fixture(autouse=True, params=["hard links", "as on FAT"])
def file_system(request, monkeypatch):
    def refuse(*names):
        raise OSError(errno.EPERM, os.strerror(errno.EPERM))

    if request.param == "as on FAT":
        monkeypatch.setattr(Path, "hardlink_to", refuse)


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def test_the_old_file_stays_until_the_new_one_is_whole(tmp_path):
    path = tmp_path / "out"
    path.write_bytes(b"old")
    with OutputFile(path, replace=True) as file:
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
    with OutputFile(path, secret=True, replace=True) as file:
        assert stat.S_IMODE(file.draft.stat().st_mode) == 0o600
    assert stat.S_IMODE(path.stat().st_mode) == 0o600


def test_of_two_runs_at_once_only_one_makes_the_key(tmp_path):
    path = tmp_path / "sk"
    with pytest.raises(InputError, match="exists; add --force"), OutputFile(path) as slower:
        slower.write(b"slower")
        with OutputFile(path) as faster:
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
    with OutputFile(tmp_path / "pipe") as file:
        file.write(b"data")
    assert os.read(reader, 10) == b"data"
    os.close(reader)
    assert (tmp_path / "pipe").is_fifo()


@pytest.mark.parametrize(("name", "cause"), [("missing/out", "No such file"), (".", "Is a directory")])
def test_a_bad_path_is_refused_before_any_work(tmp_path, name, cause):
    with pytest.raises(InputError, match=f"cannot write .*{cause}"):
        OutputFile(tmp_path / name).__enter__()


@pytest.mark.parametrize("old", [b"", b"anything"])
@pytest.mark.parametrize("name", ["file", "link"])
def test_by_default_no_file_is_replaced(tmp_path, old, name):
    (tmp_path / "file").write_bytes(old)
    (tmp_path / "link").symlink_to("file")
    with pytest.raises(InputError, match=f"{name} exists; add --force"):
        write_files({tmp_path / "first": b"new", tmp_path / name: b"new"})
    assert contents(tmp_path) == {"file": old, "link": old}


def test_a_name_that_is_taken_meanwhile_takes_the_other_outputs_back(tmp_path):
    (tmp_path / "replaced").write_bytes(b"old")
    with (
        OutputFile(tmp_path / "new") as new,
        OutputFile(tmp_path / "replaced", replace=True) as replaced,
        OutputFile(tmp_path / "taken") as taken,
    ):
        (tmp_path / "taken").write_bytes(b"theirs")
        with pytest.raises(InputError, match="taken exists"):
            commit_together([new, replaced, taken])
    assert contents(tmp_path) == {"replaced": b"old", "taken": b"theirs"}


@pytest.mark.parametrize("failing", range(3))
@pytest.mark.parametrize("error", [OSError(errno.EIO, "I/O error"), KeyboardInterrupt()])
def test_files_are_replaced_all_or_none(tmp_path, monkeypatch, failing, error):
    old, replace = {name: name.encode() for name in "abc"}, Path.replace
    write_files({tmp_path / name: data for name, data in old.items()})

    def fail(source, target):
        if source.suffix == ".draft" and target.name == "abc"[failing]:
            raise error
        return replace(source, target)

    with monkeypatch.context() as patch, pytest.raises((InputError, KeyboardInterrupt)):
        patch.setattr(Path, "replace", fail)
        write_files({tmp_path / name: b"new" for name in old}, replace=True)
    assert contents(tmp_path) == old
    write_files({tmp_path / name: b"new" for name in old}, replace=True)
    assert contents(tmp_path) == dict.fromkeys(old, b"new")
