# SPDX-License-Identifier: Apache-2.0
"""The vault's export, and its calls in the C driver."""

import pytest
from integration import host

import pqgates
from pqgates import tools


def test_the_wrapper_keeps_the_secret_and_random_streams_from_software(exported):
    assert (exported("vault").wrapper["SECRET_STREAMS"], exported("vault").wrapper["RANDOM_STREAMS"]) == (1, 1)


@pytest.mark.full
def test_every_call_gives_the_models_bytes(tmp_path):
    done = pqgates.export("vault", tmp_path / "export", {"SECRET_STREAMS": 0})
    printed = tools.run([host.build(done, host.HERE / "vault_calls.c", tmp_path)])

    model = pqgates.open("vault", backend="model", random=lambda count: bytes(at % 256 for at in range(count)))
    model.provision(bytes(64))
    expected = [model.extend(b"boot"), model.random(301), model.derive(1, "ml-dsa-44", b"label", bound=True)]
    expected += [b"".join(model.encaps("ml-kem-512", model.generate(0, "ml-kem-512"))) for _ in range(2)]
    assert printed.split() == [result.hex() for result in [*expected, model.sign(1, b"message", b"context")]]
