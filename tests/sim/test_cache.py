# SPDX-License-Identifier: Apache-2.0
import shutil

import pytest

from pqgates import cache


def make(folder):
    (folder / "a").write_bytes(b"first")
    (folder / "b").write_bytes(b"second")


def replace_by_a_file(folder):
    shutil.rmtree(folder)
    folder.write_bytes(b"")


DAMAGE = {
    "truncated": lambda folder: (folder / "a").write_bytes(b"fi"),
    "one byte changed": lambda folder: (folder / "b").write_bytes(b"secont"),
    "a file missing": lambda folder: (folder / "a").unlink(),
    "no digests": lambda folder: (folder / "SHA256SUMS").unlink(),
    "emptied": lambda folder: [path.unlink() for path in folder.iterdir()],
    "another entry's": lambda folder: shutil.copytree(cache.entry("k", "x", ["2"], make), folder, dirs_exist_ok=True),
    "not a folder": replace_by_a_file,
}


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_entry_is_made_again(damage, tmp_path, monkeypatch):
    monkeypatch.setenv("PQGATES_CACHE", str(tmp_path))
    made = []

    def entry():
        return cache.entry("k", "x", ["1"], lambda folder: made.append(make(folder)))

    folder = entry()
    assert (entry(), len(made)) == (folder, 1)
    DAMAGE[damage](folder)
    with cache.lookup_only(), pytest.raises(cache.NotCached):
        entry()
    assert (entry(), len(made)) == (folder, 2)
    assert [(folder / name).read_bytes() for name in "ab"] == [b"first", b"second"]
