# SPDX-License-Identifier: Apache-2.0
"""For each rule, inputs that break it alone, beside the nearest ones that do not."""

import numpy as np
import pytest
from schemes.falcon.falcon_cases import BODY, body_bits, changed, crafted, expect, in_ct_format, padded, recoded

import pqgates
from pqgates.schemes.falcon import model, samples
from pqgates.sim import Command, Status


def places(falcon):
    """Neighbours end in different bytes of the decoder's pair."""
    return (0, 1, 2, falcon.n // 2, falcon.n - 2, falcon.n - 1)


def assert_key_refused(verifier, pk, status):
    good = crafted(verifier.falcon)
    assert verifier.command(Command.LOAD_PK, pdi=[good.pk]).status is Status.DONE
    assert verifier.core.execute(Command.LOAD_PK, pdi=[pk]).status is status
    assert verifier.core.execute(Command.VERIFY, pdi=good[1:]).status is Status.NO_KEY
    with pytest.raises(pqgates.BadKey):
        model.decode_key(verifier.falcon, pk)
    with pytest.raises(pqgates.BadKey):
        verifier.verify(pk, *good[1:])


def test_k1_a_key_of_the_wrong_length(verifier):
    pk = crafted(verifier.falcon).pk
    for wrong in (pk + b"\0", pk + bytes(8), pk + bytes(2048), pk[:-1], pk[:1], b"", b"\xff" * (len(pk) + 1)):
        assert_key_refused(verifier, wrong, Status.BAD_LENGTH)


def test_k2_each_bit_of_the_key_header(verifier):
    pk = crafted(verifier.falcon).pk
    for bit in range(8):
        assert_key_refused(verifier, changed(pk, 0, pk[0] ^ 1 << bit), Status.BAD_KEY)


def test_k3_a_key_coefficient_that_is_not_reduced(verifier):
    falcon = verifier.falcon
    largest = np.full(falcon.n, 12288)
    assert verifier.command(Command.LOAD_PK, pdi=[samples.encode_key(falcon, largest)]).status is Status.DONE
    for index, value in zip((0, 1, 2, 3, falcon.n - 1), (12289, 16383, 12290, 14336, 12289), strict=True):
        h = np.where(np.arange(falcon.n) == index, value, largest)
        assert_key_refused(verifier, samples.encode_key(falcon, h), Status.BAD_KEY)


def test_s1_a_signature_without_a_body(verifier):
    sample = crafted(verifier.falcon)
    for length in range(BODY + 1):
        expect(verifier, sample._replace(signature=sample.signature[:length]), "S1")
    expect(verifier, sample, None)


def test_s2_each_bit_of_the_signature_header(verifier):
    compressed = crafted(verifier.falcon)
    for sample in (compressed, in_ct_format(verifier.falcon, compressed)):
        for bit in range(8):
            flipped = changed(sample.signature, 0, sample.signature[0] ^ 1 << bit)
            expect(verifier, sample._replace(signature=flipped), "S2")


def test_s3_a_body_that_ends_early(verifier):
    sample = crafted(verifier.falcon)
    for length in (BODY + 1, 48, 49, *range(len(sample.signature) - 9, len(sample.signature))):
        expect(verifier, sample._replace(signature=sample.signature[:length]), "S3")
    expect(verifier, sample, None)


def test_s4_a_magnitude_above_2047(verifier):
    falcon = verifier.falcon
    for index in places(falcon):
        expect(verifier, crafted(falcon, s2={index: 2047 * (-1) ** index}), None)
        expect(verifier, crafted(falcon, s2={index: 2048 * (-1) ** index}), "S4")
        for wrapped in (2048, 4096):  # a count of zeros that wraps would read these as 5
            five = crafted(falcon, s2={index: 5})
            expect(verifier, recoded(falcon, five, index, samples.compress(wrapped + 5)), "S4")


def test_s5_minus_zero(verifier):
    falcon = verifier.falcon
    for index in places(falcon):
        sample = crafted(falcon, s2={index: 0, 7: -128})
        expect(verifier, sample, None)
        expect(verifier, recoded(falcon, sample, index, "100000001"), "S5")


@pytest.mark.parametrize("end", range(16))
def test_s6_a_one_among_the_last_bits(verifier, end):
    sample = crafted(verifier.falcon, where=lambda s2: body_bits(s2) % 16 == end)
    expect(verifier, sample, None)
    for bit in range(-end % 8):
        stray = changed(sample.signature, -1, sample.signature[-1] | 1 << bit)
        expect(verifier, sample._replace(signature=stray), "S6")


def test_s7_padding_to_another_length(verifier):
    falcon = verifier.falcon
    for end in (0, 8):
        sample = crafted(falcon, sigma_scale=0.9, where=lambda s2, end=end: body_bits(s2) % 16 == end)
        expect(verifier, padded(falcon, sample), None)
        expect(verifier, sample._replace(signature=sample.signature + b"\0"), "S7")
        for extra in (-8, -1, 1, 8, 1024, 2048):  # the last two wrap a count of beats
            expect(verifier, padded(falcon, sample, extra), "S7")


def test_s8_padding_that_is_not_zero(verifier):
    falcon = verifier.falcon
    for end in (0, 8):
        sample = crafted(falcon, sigma_scale=0.9, where=lambda s2, end=end: body_bits(s2) % 16 == end)
        whole = padded(falcon, sample).signature
        for index, value in ((len(sample.signature), 0x80), (len(sample.signature) + 1, 0x10), (-1, 1)):
            expect(verifier, sample._replace(signature=changed(whole, index, value)), "S8")


def test_c1_a_ct_signature_of_another_length(verifier):
    sample = in_ct_format(verifier.falcon, crafted(verifier.falcon))
    length = len(sample.signature)
    assert length == {512: 809, 1024: 1577}[verifier.falcon.n]
    expect(verifier, sample, None)
    for other in (
        BODY + 1,
        verifier.falcon.padded_bytes,
        *range(length - 3, length),
        length + 1,
        length + 3,
        2 * length,
    ):
        expect(verifier, sample._replace(signature=sample.signature.ljust(other, b"\0")[:other]), "C1")
    expect(verifier, sample, None)


def test_c2_a_ct_coefficient_of_minus_2048(verifier):
    falcon = verifier.falcon
    for index in places(falcon):
        expect(verifier, in_ct_format(falcon, crafted(falcon, s2={index: -2047, 7: 2047, 8: -1})), None)
        expect(verifier, in_ct_format(falcon, crafted(falcon, s2={index: 0}), {index: -2048}), "C2")


def test_n1_a_norm_above_the_bound(verifier):
    falcon = verifier.falcon
    expect(verifier, crafted(falcon, norm=falcon.bound), None)
    expect(verifier, crafted(falcon, norm=falcon.bound + 1), "N1")
    for bits in range(27, 35):  # sums that a short accumulator would wrap to nearly nothing
        expect(verifier, crafted(falcon, norm=2**bits + 1000), "N1")
    for index in (0, 1, 2, 3, falcon.n - 1):
        expect(verifier, crafted(falcon, s1={index: 6144, index - 4: -6144}), "N1")
    expect(verifier, crafted(falcon, s2=dict.fromkeys(range(-17, 0), 2047)), "N1")
