# SPDX-License-Identifier: Apache-2.0
import pytest
from schemes.mq.cases import check_cases, full, opened

from pqgates.schemes import kat
from pqgates.schemes.uov.designs import design
from pqgates.schemes.uov.parameters import III, V, Variant

# SHA-256 of the official response files, cut down to these entries. Entry 19 of Is needs a second attempt.
EXCERPTS = {
    "uov-is": ([0, 1, 19], "452366bff774b7f3c200b469d925be87676779e1f44b5d55a5f7f88462da30c7"),
    "uov-is-pkc": ([0, 1], "7fd5ebb9428c7480f649b946a1592c86276a442d20914059bbf3d456c43c65a4"),
    "uov-is-pkc-skc": ([0, 1, 2, 3, 4, 19], "f5fb1e0da478a5e5896aa52a5f0c441a71dfbe5816229a7a8638b2af9b278b19"),
    "uov-ip": ([0, 1], "dd17073d123695a13a294350f051c8cb65250739815a7c83519d3a59b0fd6ea2"),
    "uov-ip-pkc": ([0, 1], "1dced6bbb16a76e1c29e0cc3af96ca4ad940de4c432bb56bd94815029a50b86b"),
    "uov-ip-pkc-skc": ([0, 1, 2, 3, 4], "700841d0e4b8247252c17da7bfbf41274da05eb43a8c1a8fea198c8c62e69c88"),
    "uov-ip-r2": ([0, 1], "9d1a2764f43ec14b03cb536c3139b5fbb355b63155803a3e321873f763e0bfb5"),
}
LEVEL_3_DIGEST = "1c3035e691f991c00616c15801290a99761ebdd1174c2062b3477ea49d6bdac9"


@pytest.mark.parametrize("name", EXCERPTS)
def test_official_entries_on_the_model(name):
    counts, digest = EXCERPTS[name]
    assert kat.digest(opened(name, backend="model"), counts) == digest


@pytest.mark.parametrize("name", [name if name == "uov-ip-r2" else full(name) for name in EXCERPTS])
def test_official_entries_on_the_rtl(name):
    counts, digest = EXCERPTS[name]
    assert kat.digest(opened(name), counts) == digest


@pytest.mark.full
def test_official_entries_on_one_lane():
    counts, digest = EXCERPTS["uov-ip"]
    assert kat.digest(opened("uov-ip", parameters={"LANES": 1}), counts) == digest


@pytest.mark.full
def test_the_model_gives_all_hundred_entries_of_ip():
    digest = "0ff65c2284215009dfecf873128d6dafa35d4b73d1873da27c9eb87a36a478dd"
    assert kat.digest(opened("uov-ip", backend="model"), 100) == digest


@pytest.mark.parametrize("backend", ["model", full("rtl")])
@pytest.mark.parametrize("name", ["uov-is", "uov-ip", "uov-ip-r2"])
def test_retries_and_block_edges(name, backend, vectors):
    check_cases(opened(name, backend=backend), vectors / "uov/extra.json", name)


@pytest.mark.full
def test_level_3_needs_only_other_parameters():
    assert kat.digest(opened(design("uov-iii", III, lanes=4)), 2) == LEVEL_3_DIGEST


@pytest.mark.full
@pytest.mark.parametrize(("name", "variant"), [("uov-iii", Variant.CLASSIC), ("uov-iii-pkc-skc", Variant.PKC_SKC)])
def test_level_3_vectors_on_the_rtl(name, variant, vectors):
    check_cases(opened(design(name, III, 4, variant)), vectors / "uov/uov-iii.json", name)


@pytest.mark.full
def test_level_5_vectors_on_the_rtl(vectors):
    """Its vinegar is longer than a block of SHAKE256."""
    check_cases(opened(design("uov-v", V, lanes=2)), vectors / "uov/uov-v.json", "uov-v")
