# SPDX-License-Identifier: Apache-2.0
import pytest

from pqgates.errors import InputError
from pqgates.flow import ecp5


def test_overuse_in_the_log_is_explained():
    ecp5.check_fit("pqg_x", ["Info: \t        TRELLIS_COMB:   83640/  83640   100%"])
    with pytest.raises(ecp5.DoesNotFit, match="needs 91,000 LUT4s of 83,640"):
        ecp5.check_fit("pqg_x", ["Info: \t        TRELLIS_COMB:   91000/  83640   108%"])


def test_the_critical_path_is_one_period_long(sample):
    routing = ecp5.Routing(sample())
    figures, path = routing.figures(), routing.critical_path()
    assert (figures["bram18"], figures["dsp"]) == (1, 0)
    assert (path[0].name, path[-1].name) == ("u_block.gen_sram.u_sram.words", "product_q")
    assert 1000 / path[-1].ns == pytest.approx(figures["fmax_mhz"], abs=0.1)
    (slowest, delay), *others = routing.slowest_registers()
    assert (slowest, delay) == ("product_q", pytest.approx(path[-1].ns, abs=0.01))
    assert others and "cells_map" not in routing.describe()


def test_several_seeds_give_the_median_route(sample):
    routing = ecp5.Routing(sample(), seeds=3)
    clocks = routing.details()["mhz_by_seed"]
    assert len(set(clocks)) > 1 and clocks[0] == ecp5.Routing(sample()).figures()["fmax_mhz"]
    assert routing.figures()["fmax_mhz"] == sorted(clocks)[1]
    assert 1000 / routing.critical_path()[-1].ns == pytest.approx(sorted(clocks)[1], abs=0.1)


@pytest.mark.parametrize("seeds", [0, 2, -1])
def test_a_number_of_seeds_without_a_median_is_refused(sample, seeds):
    with pytest.raises(InputError, match="odd number of seeds"):
        ecp5.Routing(sample(), seeds=seeds)


@pytest.mark.full
def test_too_much_ram_does_not_fit(sample):
    with pytest.raises(ecp5.DoesNotFit, match=r"does not fit the LFE5U-85F-6: it needs 2\d\d block RAMs of 208"):
        ecp5.Routing(sample(DEPTH=440_000))
