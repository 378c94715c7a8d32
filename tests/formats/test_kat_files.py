# SPDX-License-Identifier: Apache-2.0
import gzip
import io
import itertools
import re
import tracemalloc

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pqgates.errors import InputError
from pqgates.formats import kat
from pqgates.formats.kat import Entry, format_entry, format_title, read_entries, standard_requests

ENTRIES = [
    (0, {"seed": bytes(range(48)), "msg": b"\xab\xcd\xef", "pk": b"\xfe" * 40, "sk": b"\x5e\xc2", "sm": b"\xab" * 5}),
    (19, {"seed": bytes(48), "msg": b"", "pk": b"\x0a" * 40, "sk": b"\x5e\xc3", "sm": b"\x00"}),
]
CLEAN = (format_title("Toy(1,2)") + b"".join(format_entry(Entry(*entry)) for entry in ENTRIES)).decode()


def read(data):
    data = data.encode() if isinstance(data, str) else data
    return [(entry.count, entry.fields) for entry in read_entries(io.BytesIO(data))]


def test_the_layout_is_nists():
    assert CLEAN.startswith("# Toy(1,2)\n\ncount = 0\nseed = 000102")
    assert CLEAN.endswith(f"mlen = 0\nmsg = 00\npk = {'0A' * 40}\nsk = 5EC3\nsmlen = 1\nsm = 00\n\n")


def test_standard_requests_begin_as_in_every_official_file():
    first, second = standard_requests([33, 66])
    assert first.fields["seed"].hex().upper().startswith("061550234D158C5EC95595FE04EF7A25")
    assert first.fields["msg"].hex().upper().startswith("D81C4D8D734FCBFBEADE3D3F8A039FAA")
    assert second.fields["seed"].hex().upper().startswith("64335BF29E5DE62842C941766BA129B0")
    assert [*standard_requests([None, None])][1].fields["seed"].hex().upper().startswith("D81C4D8D734FCBFB")


VARIANTS = {
    "clean": CLEAN,
    "crlf": CLEAN.replace("\n", "\r\n"),
    "cr": CLEAN.replace("\n", "\r"),
    "byte-order mark": CLEAN.encode("utf-8-sig"),
    "utf-16": CLEAN.replace("\n", "\r\n").encode("utf-16"),
    "utf-16 big-endian, no mark": CLEAN.encode("utf-16-be"),
    "lower case": CLEAN.lower(),
    "upper case": CLEAN.upper(),
    "no spaces": CLEAN.replace(" = ", "="),
    "tabs and indents": CLEAN.replace(" = ", "\t=  ").replace("\n", " \n  "),
    "no-break spaces": CLEAN.replace(" ", "\u00a0"),
    "spaced bytes": CLEAN.replace("FE", "FE "),
    "wrapped hex": re.sub(r"([0-9A-F]{31})", r"\1\n", CLEAN),
    "comments": CLEAN.replace("\npk", "\n# count = 7\npk").replace("\nsk", " # café\nsk").encode("latin-1"),
    "no title, blank lines or final newline": CLEAN.partition("\n")[2].replace("\n\n", "\n").strip(),
    "gzip": gzip.compress(CLEAN.encode()),
    "gzip of utf-16": gzip.compress(CLEAN.encode("utf-16")),
    "two files joined": "\ufeff" + CLEAN.replace("count = 19", "\ufeff# Toy(1,2)\n\ncount = 19"),
}


@pytest.mark.parametrize("name", VARIANTS)
def test_a_variant_gives_the_clean_files_entries(name):
    assert read(VARIANTS[name]) == ENTRIES


def test_a_request_leaves_its_answers_blank():
    [entry] = read_entries(io.BytesIO(b"count = 3\nseed = 01\nmlen = 1\nmsg = 02\npk =\nsk =\nsmlen =\nsm =\n"))
    assert entry.fields == {"seed": b"\1", "msg": b"\2"}
    assert entry.lines["sm"] == 8


@pytest.mark.parametrize(
    ("data", "message"),
    [
        ("", "no entries"),
        ("# Toy\n\n", "no entries"),
        ('{"count": 0}', "line 1: .* not a KAT file"),
        (CLEAN.replace("5EC2", "5EC"), "line 8: sk has an odd number of digits"),
        (CLEAN.replace("5EC2", "5EC2XY"), "line 8: sk is not hex"),
        (CLEAN.replace("ABABABABAB", "ABAB"), "line 10: sm has 2 bytes, but smlen is 5; is the file cut short"),
        (CLEAN.replace("count = 19\n", ""), "line 12: expected `count = `"),
        (CLEAN.replace("count = 19", "count = -1"), "line 12: count is not a whole number"),
        (CLEAN.replace("count = 19", "count ="), "line 12: count is not a whole number"),
        (CLEAN.replace("sk =", "key =", 1), "line 8: key is not a field"),
        (CLEAN + "cou", "line 21: .* cut short"),
        (gzip.compress(CLEAN.encode())[:-20], r"line \d+: the gzip data is damaged or cut short"),
    ],
    ids=lambda value: value[:40] if isinstance(value, str) and "\n" not in value else "",
)
def test_a_damaged_file_names_the_line_and_no_secret(data, message):
    with pytest.raises(InputError, match=message) as caught:
        read(data)
    assert "5EC" not in str(caught.value).upper()


@pytest.mark.parametrize("endless", ["00" * 100, "00\n" * 100])
def test_a_field_past_the_limit_is_refused(endless, monkeypatch):
    monkeypatch.setattr(kat, "FIELD_LIMIT", 100)
    with pytest.raises(InputError, match="longer than the limit"):
        read(f"count = 0\nseed = {endless}")


def test_a_long_file_streams(tmp_path):
    with (tmp_path / "long.rsp").open("wb") as file:
        file.writelines(format_entry(Entry(count, {"pk": bytes(50_000)})) for count in range(100))
    tracemalloc.start()
    with (tmp_path / "long.rsp").open("rb") as file:
        assert sum(len(entry.fields["pk"]) for entry in read_entries(file)) == 5_000_000
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 2_000_000


fields = st.fixed_dictionaries(
    {"seed": st.binary(min_size=1)}, optional={"msg": st.binary(), "pk": st.binary(min_size=1), "c": st.binary()}
)


@given(st.lists(st.tuples(st.integers(0, 10**9 - 1), fields), min_size=1, max_size=4))
def test_what_is_written_is_read_back(entries):
    assert read(b"".join(itertools.starmap(lambda *entry: format_entry(Entry(*entry)), entries))) == entries


@given(st.integers(0, len(CLEAN)), st.integers(0, 30), st.binary(max_size=8), st.booleans())
def test_any_damage_gives_entries_or_an_input_error(start, length, patch, zipped):
    clean = gzip.compress(CLEAN.encode(), mtime=0) if zipped else CLEAN.encode()
    try:
        entries = read(clean[:start] + patch + clean[start + length :])
    except InputError as error:
        assert re.match(r"line \d+|it has no entries", str(error))
    else:
        assert 1 <= len(entries) <= 2


class Endless(io.RawIOBase):
    def __init__(self, start, repeated):
        self.pending, self.repeated = start, repeated

    def readinto(self, buffer):
        self.pending += self.repeated * (len(buffer) // len(self.repeated) + 1) * (len(self.pending) < len(buffer))
        buffer[:], self.pending = self.pending[: len(buffer)], self.pending[len(buffer) :]
        return len(buffer)


def test_an_endless_wrapped_field_is_refused_in_little_memory(monkeypatch):
    monkeypatch.setattr("pqgates.formats.kat.WRAP_LIMIT", 200_000)
    tracemalloc.start()
    try:
        with pytest.raises(InputError, match="line 2: a field is longer than the limit of 200,000 lines"):
            next(read_entries(Endless(b"count = 0\nseed = ", b"AB\n")))
        assert tracemalloc.get_traced_memory()[1] < 8_000_000  # a string for each line would take 12 MB
    finally:
        tracemalloc.stop()
