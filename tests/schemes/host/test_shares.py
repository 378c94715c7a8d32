# SPDX-License-Identifier: Apache-2.0
"""What MASKED=1 does to a declaration, and the calls in shares. Each masked core's `bench` runs those on its RTL."""

from dataclasses import replace

import pytest

import pqgates
from pqgates import BadKey, InputError, Shares, Unsupported
from pqgates.design import MASKED, MaskedTop
from pqgates.formats.randomness import ShakeStream
from pqgates.sim import Command


def maskable(name):
    design = pqgates.find(name)
    parameters = [*(each for each in design.parameters if each.name != MASKED.name), MASKED]
    return replace(design, parameters=parameters, masked_top=MaskedTop("pqg_twin", lacks=["SLICES"]))


def opened(name, masked=1):
    return pqgates.open(maskable(name), backend="model", parameters={"MASKED": masked}, random=ShakeStream(b"shares"))


def test_the_setting_selects_a_top_and_is_no_parameter_of_either():
    design = maskable("ml-kem-768")
    plain, masked = design.top(), design.top({"MASKED": 1})
    assert (plain.module, masked.module) == (design.module, "pqg_twin")
    assert set(plain.parameters) - set(masked.parameters) == {"SLICES"}
    assert "MASKED" not in plain.parameters


@pytest.mark.parametrize(
    ("name", "codes"), [("ml-kem-768", {13, 19, 22, 23, 26}), ("ml-dsa-65", {13, 19, 26}), ("rblwe-256", {13})]
)
def test_the_commands_that_it_adds(name, codes):
    design = maskable(name)
    assert set(design.commands({"MASKED": 1})) == {*design.commands(), *map(Command, codes)}


def test_calls_in_shares_draw_and_give_what_the_plain_ones_do():
    plain, masked = opened("ml-kem-768", 0), opened("ml-kem-768")
    (pk, seed), (same_pk, shares) = plain.keygen(seed_only=True), masked.keygen_shared()
    (ciphertext, secret), (same_ciphertext, sent) = plain.encaps(pk), masked.encaps_shared(pk)
    assert (same_pk, shares.joined(), same_ciphertext, sent.joined()) == (pk, seed, ciphertext, secret)
    received = masked.decaps_shared(Shares(bytes(shares)), ciphertext)
    assert received.joined() == masked.decaps(shares, ciphertext) == secret
    assert received != sent


def test_a_seed_in_shares_signs():
    core = opened("ml-dsa-44")
    pk, shares = core.keygen_shared()
    assert core.verify(pk, core.sign(shares, b"text"), b"text")
    with pytest.raises(Unsupported, match="ENCAPS_SHARED"):
        core.encaps_shared(pk)


def test_what_is_no_seed_in_shares_is_refused():
    masked, ciphertext = opened("ml-kem-768"), bytes(1088)
    for key in (Shares(bytes(64)), bytes(128)):
        with pytest.raises(BadKey):
            masked.decaps_shared(key, ciphertext)
    with pytest.raises(Unsupported, match="MASKED=1"):
        opened("ml-kem-768", 0).decaps(Shares(bytes(128)), ciphertext)
    for packet in (bytes(3), "text", 4):
        with pytest.raises(InputError):
            Shares(packet)
