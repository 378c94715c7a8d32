# SPDX-License-Identifier: Apache-2.0
"""A count that the hardware cannot reach is never reported."""

import dataclasses

import pytest

import pqgates
from pqgates.flow import cycles
from pqgates.schemes.mldsa.host import MlDsa

SPM = pqgates.find("spm-128")


@pytest.mark.parametrize("names", ["multiply", "multiply+multiply"])
def test_a_count_may_equal_its_floor_and_not_fall_below(command, monkeypatch, names):
    count = cycles.cached(SPM, {})["multiply"] * len(names.split("+"))
    reached, missed = (
        dataclasses.replace(SPM, floor=lambda values, floor=floor: {names: floor, "not_offered": 1})
        for floor in (count, count + 1)
    )
    for design, status in ((reached, 0), (missed, 3)):
        monkeypatch.setattr(pqgates, "find", lambda name, design=design: design)
        assert command("bench", "spm-128")[0] == status
    for count_cycles in (cycles.measure, cycles.cached):
        with pytest.raises(pqgates.SimulationError, match=f"below its floor of {count + 1:,}"):
            count_cycles(missed, {})


@pytest.mark.parametrize("block_cycles", [24, 121])
@pytest.mark.parametrize("other_work", [0, 1000, 2000, 6000, 17_000, 90_000])
def test_per_megabyte_leaves_out_the_blocks_that_other_work_hides(monkeypatch, other_work, block_cycles):
    def verify(self, pk, signature, message):
        self.cycles["verify"] = max(other_work, (len(message) + 66) // 136 * block_cycles) + 500
        return message == signature

    monkeypatch.setattr(MlDsa, "verify", verify)
    dsa = pqgates.open("ml-dsa-44", backend="model")
    monkeypatch.setattr(dsa.model, "sign", lambda sk, framed, random: b"".join(framed)[2:])
    assert dsa._per_megabyte(b"", b"", other_work + 500) == round(block_cycles * 2**20 / 136)


@pytest.mark.full
@pytest.mark.parametrize(("name", "lanes"), [("ml-dsa-65", 4), ("ml-dsa-87", 2)])
def test_per_megabyte_is_what_a_further_megabyte_takes(name, lanes):
    model = pqgates.open(name, backend="model")
    pk, sk = model.keygen()
    with pqgates.open(name, parameters={"LANES": lanes}) as core:
        said, took = core.bench().cycles["per_megabyte"], []
        for message in (bytes(2**19), bytes(2**19 + 2**20)):
            assert core.verify(pk, model.sign(sk, message), message)
            took.append(core.cycles["verify"])
    assert said == pytest.approx(took[1] - took[0], rel=0.002)
