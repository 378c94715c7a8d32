# SPDX-License-Identifier: Apache-2.0
import pytest
from schemes.mq.cases import check_cases, full, opened, quiet

from pqgates.schemes import kat

pytestmark = quiet

# SHA-256 of the official response files, cut down to these entries. In Ia, entry 10 redraws the vinegar,
# 18 the salt, 20 the matrix S and 28 the matrix T.
EXCERPTS = {
    "rainbow-ia": ([0, 1, 10, 18, 20, 28], "1ff0484cb8fbe0fc519852dd65a50ff14e70ee9e14b4ea7aeb0c158a0328fc21"),
    "rainbow-ic": ([0, 1, 2], "54009022da5951cca5ae0b9079f7de07867d47135488a7ff585f9a2f1174b565"),
}
WHOLE_FILES = {
    "rainbow-ia": "a103992eeb9711b75a8b73cc5bd64a1d080d77ddd0011126eccd2f530341f7eb",
    "rainbow-ic": "7ca6a4715ae3d151a5bdb4a874c56ad7944b09dcacff54b88711b8ab2e2a1e0f",
}
BACKENDS = ["model", full("rtl")]


@pytest.mark.parametrize("backend", BACKENDS)
@pytest.mark.parametrize("name", EXCERPTS)
def test_official_entries(name, backend):
    counts, digest = EXCERPTS[name]
    assert kat.digest(opened(name, backend=backend), counts) == digest


@pytest.mark.full
@pytest.mark.parametrize("name", EXCERPTS)
def test_official_entries_with_the_hash_on_the_host(name):
    counts, digest = EXCERPTS[name]
    assert kat.digest(opened(name, parameters={"PREHASHED": 1}), counts) == digest


@pytest.mark.full
@pytest.mark.parametrize("name", WHOLE_FILES)
def test_the_model_gives_all_hundred_entries(name):
    assert kat.digest(opened(name, backend="model"), 100) == WHOLE_FILES[name]


@pytest.mark.parametrize("backend", BACKENDS)
@pytest.mark.parametrize("name", EXCERPTS)
def test_retries_and_block_edges(name, backend, vectors):
    check_cases(opened(name, backend=backend), vectors / "rainbow/extra.json", name)


@pytest.mark.parametrize(
    "options", [{"backend": "model"}, {"backend": "rtl"}, full({"parameters": {"PREHASHED": 1, "LANES": 24}})], ids=str
)
def test_rainbow_80_keeps_its_formats(options):
    """It has no official bytes, so this digest is our own."""
    assert (
        kat.digest(opened("rainbow-80", **options), 3)
        == "62297963fa390beaf667e2bfc0242fbacd8fae063a4950f7c8bf07072f8d5bc2"
    )
