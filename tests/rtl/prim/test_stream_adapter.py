# SPDX-License-Identifier: Apache-2.0
"""pqg_stream_adapter on packets with null bytes anywhere. tests/formal has its proof."""

import random

import pytest

from pqgates.errors import ToolError
from pqgates.hdl import Top
from pqgates.sim import Simulation
from pqgates.sim.build import lint

QUICK = [(32, 64), (64, 8)]
OTHERS = [(8, 64), (16, 64), (64, 64), (64, 16), (64, 32)]


@pytest.mark.parametrize(
    ("narrow", "wide"), [*QUICK, *(pytest.param(*pair, marks=pytest.mark.full) for pair in OTHERS)]
)
def test_the_kept_bytes_come_out_as_well_framed_packets(narrow, wide):
    draw, size, whole = random.Random(1), narrow // 8, (1 << wide // 8) - 1
    with Simulation(Top("pqg_stream_adapter", {"IN_BITS": narrow, "OUT_BITS": wide}), stalls=0.3) as sim:
        sim.reset()
        sim.watch_idle_data()
        for count in [1, 1, 1, *range(1, 40)]:
            words = [draw.randbytes(size) for _ in range(count)]
            keeps = [draw.choice([0, (1 << size) - 1, draw.getrandbits(size)]) for _ in words]
            ends = [index == count - 1 for index in range(count)]
            sim["in"].send(data=[int.from_bytes(word, "little") for word in words], keep=keeps, last=ends)
            sim.advance(50 * count + 50)
            beats = sim["out"].receive()
            assert beats["last"] == [0] * (len(beats["last"]) - 1) + [1] and set(beats["keep"][:-1]) <= {whole}
            pieces = map(
                int.to_bytes, beats["data"], map(int.bit_count, beats["keep"]), ["little"] * len(beats["keep"])
            )
            kept = [word[i] for word, keep in zip(words, keeps, strict=True) for i in range(size) if keep >> i & 1]
            assert b"".join(pieces) == bytes(kept)
        assert sim["out"].idle_data_cycles == 0


def test_another_width_is_refused():
    with pytest.raises(ToolError, match="must each be 8, 16, 32 or 64"):
        lint(Top("pqg_stream_adapter", {"IN_BITS": 24}))
