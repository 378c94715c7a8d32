# SPDX-License-Identifier: Apache-2.0
import base64
import os
import textwrap
import threading
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pqgates.errors import InputError
from pqgates.formats import message, operands

SPELLINGS = [
    lambda data: data.hex(),
    lambda data: data.hex().upper() + "\r\n",
    lambda data: textwrap.fill(data.hex(), 7),
    lambda data: data.hex(" "),
    lambda data: data.hex(":"),
    lambda data: f"0x{data.hex()}\n",
    lambda data: ", ".join(f"0x{byte:02X}" for byte in data),
]
ENCODINGS = ["ascii", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"]


@given(st.binary(min_size=2), st.sampled_from(SPELLINGS), st.sampled_from(ENCODINGS), st.booleans())
def test_hex_in_any_spelling_gives_its_bytes(data, spell, encoding, size_is_known):
    assert operands.decode(spell(data).encode(encoding), len(data) if size_is_known else None) == data


@given(st.binary() | st.text("0123456789abcdef \n").map(str.encode))
def test_data_of_the_right_size_is_raw_even_if_it_looks_like_hex(data):
    assert operands.decode(data, len(data)) == data


@given(st.binary(), st.binary())
def test_what_is_not_hex_is_raw(before, after):
    data = before + b"\x99\x99\x99\x99" + after
    assert operands.decode(data) == data


@given(
    st.binary(min_size=16), st.sampled_from([base64.encodebytes, base64.urlsafe_b64encode]), st.sampled_from(ENCODINGS)
)
def test_base64_gives_its_bytes(data, spell, encoding):
    data = b"\xff" + data  # so that not every digit is also one of hex
    for text in (spell(data).decode(), f"-----BEGIN SIGNATURE-----\n{spell(data).decode()}\n-----END SIGNATURE-----"):
        assert operands.decode(text.encode(encoding), len(data)) == data


@pytest.mark.parametrize("buffering", [0, -1])
@pytest.mark.parametrize(
    "read", [lambda file: b"".join(message.chunks(file)), lambda file: operands.read_stream(file, "")]
)
def test_a_non_blocking_file_is_read_to_its_end(read, buffering):
    reader, writer = os.pipe()
    os.set_blocking(reader, False)
    os.write(writer, b"before ")
    threading.Timer(0.05, lambda: (os.write(writer, b"and after"), os.close(writer))).start()
    with os.fdopen(reader, "rb", buffering) as file:
        assert read(file) == b"before and after"


def test_an_endless_device_is_refused():
    with pytest.raises(InputError, match="the key /dev/zero is larger than the limit of 16 MiB"):
        operands.read_limited(Path("/dev/zero"), "key")
