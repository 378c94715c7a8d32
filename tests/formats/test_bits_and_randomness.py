# SPDX-License-Identifier: Apache-2.0
import hashlib
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pqgates.errors import InputError
from pqgates.formats import bits, message
from pqgates.formats.randomness import FixedRandom, ShakeStream

fields = st.integers(1, 62).flatmap(lambda width: st.tuples(st.just(width), st.lists(st.integers(0, 2**width - 1))))
counts = st.lists(st.integers(0, 700), max_size=8)


@given(fields)
def test_packing_is_a_little_endian_number_and_unpacking_undoes_it(case):
    width, values = case
    number = sum(value << width * index for index, value in enumerate(values))
    packed = bits.pack(values, width)
    assert packed == number.to_bytes(-(-width * len(values) // 8), "little")
    assert bits.unpack(packed, width, len(values)).tolist() == values


@given(st.binary(max_size=40), st.integers(1, 9), st.sampled_from([bytes, bytearray, io.BytesIO]))
def test_a_message_is_its_chunks(data, size, form):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(message, "CHUNK_BYTES", size)
        chunks = list(message.chunks(form(data)))
    assert b"".join(chunks) == data
    assert all(0 < len(chunk) <= size for chunk in chunks)


@pytest.mark.parametrize("text", ["hello", io.StringIO("hello")])
def test_text_is_not_a_message(text):
    with pytest.raises(InputError, match="a message is bytes or a file"):
        list(message.chunks(text))


@given(counts)
def test_a_shake_stream_does_not_depend_on_how_it_is_read(sizes):
    assert b"".join(map(ShakeStream(b"seed"), sizes)) == hashlib.shake_256(b"seed").digest(sum(sizes))


@given(counts)
def test_fixed_bytes_come_in_order_and_then_run_out(sizes):
    data = hashlib.shake_128().digest(sum(sizes))
    random = FixedRandom(data)
    assert b"".join(map(random, sizes)) == data
    with pytest.raises(InputError, match="too few random bytes"):
        random(1)
