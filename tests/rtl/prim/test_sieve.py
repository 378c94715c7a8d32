# SPDX-License-Identifier: Apache-2.0
import random

import pytest

from pqgates.hdl import Top
from pqgates.sim import Simulation

LATENCY = 4


@pytest.mark.parametrize(("count", "width"), [(1, 12), (4, 12), (8, 4)])
def test_kept_items_leave_in_order_as_soon_as_they_fill_a_group(count, width):
    sim, draw = Simulation(Top("pqg_sieve", {"COUNT": count, "WIDTH": width})), random.Random(count)
    for share in (1, 0.9, 0.5, 0.1):
        sim.reset()  # with items left over from the share before
        kept, due = [], {}
        for cycle in range(200):
            items = [draw.getrandbits(width) for _ in range(count)]
            keeps = [draw.random() < share for _ in items]
            sim.poke("items_i", sum(item << width * place for place, item in enumerate(items)))
            sim.poke("keep_i", sum(keep << place for place, keep in enumerate(keeps)))
            kept += [item for item, keep in zip(items, keeps, strict=True) if keep]
            if len(kept) >= count:
                due[cycle + LATENCY] = sum(item << width * place for place, item in enumerate(kept[:count]))
                del kept[:count]
            assert (sim.peek("items_o") if sim.peek("valid_o") else None) == due.get(cycle)
            sim.advance(1)
        assert due
        sim.poke("keep_i", 0)
