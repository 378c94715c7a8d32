# SPDX-License-Identifier: Apache-2.0
"""Each check of a key or a signature, on cases that no other check would refuse."""

import itertools

import pytest

import pqgates
from pqgates.errors import BadKey
from pqgates.schemes.lms import model
from pqgates.schemes.lms.model import field
from pqgates.schemes.lms.parameters import SHA256, SHAKE256, Types
from pqgates.schemes.lms.samples import Tree, sample
from pqgates.sim import Command, Status

MESSAGE = b"firmware"
HIGH_BITS = (5, 8, 16, 31)
"""The RTL decodes a type from the bits below these."""


@pytest.fixture(scope="module", params=["lms-sha256", "lms-shake256"])
def core(request):
    with pqgates.open(request.param) as core:
        yield core


def with_field(data, at, number):
    return data[:at] + field(number) + data[at + 4 :]


def with_high_bits(data, at):
    return [with_field(data, at, int.from_bytes(data[at : at + 4]) | 1 << bit) for bit in HIGH_BITS]


def other_family(core):
    return SHAKE256 if core.family is SHA256 else SHA256


def assert_refused(core, keys, status=Status.BAD_KEY):
    good = sample(core.family, MESSAGE)
    for pk in keys:
        assert core.core.execute(Command.LOAD_PK, pdi=[good.pk]).status is Status.DONE
        assert core.core.execute(Command.LOAD_PK, pdi=[pk]).status is status, pk.hex()
        assert core.core.execute(Command.VERIFY, pdi=good[1:]).status is Status.NO_KEY
        with pytest.raises(BadKey):
            model.check_key(core.family, pk)


def verdicts(core, pk, signature):
    assert core.core.execute(Command.LOAD_PK, pdi=[pk]).status is Status.DONE
    status = core.core.execute(Command.VERIFY, pdi=[signature, MESSAGE]).status
    return status, model.verify(core.family, pk, signature, MESSAGE)


def assert_rejected(core, good, signatures):
    assert verdicts(core, good.pk, good.signature) == (Status.ACCEPTED, True)
    for index, signature in enumerate(signatures):
        assert verdicts(core, good.pk, signature) == (Status.REJECTED, False), f"case {index}"


def two_levels(core):
    """A signature, and where each of its levels starts."""
    good = sample(core.family, MESSAGE, [(5, 2), (5, 2)])
    size = Types(core.family, 24, 5, 2).signature_bytes
    return good, (4, len(good.signature) - size)


def test_key_length(core):
    short, long = (sample(core.family, MESSAGE, n=n).pk for n in (24, 32))
    keys = [short[:-1], short + b"\0", long[:-1], long + b"\0", short[:44], long + bytes(8), long + bytes(64), b""]
    assert_refused(core, keys, Status.BAD_LENGTH)


def test_levels(core):
    pk = sample(core.family, MESSAGE).pk
    assert_refused(core, [*(with_field(pk, 0, levels) for levels in (0, 9, 17)), *with_high_bits(pk, 0)])


def test_key_tree_type(core):
    pk, known = sample(core.family, MESSAGE).pk, core.family.tree_types
    assert_refused(
        core, [*(with_field(pk, 4, code) for code in range(32) if code not in known), *with_high_bits(pk, 4)]
    )


def test_key_chain_type(core):
    pk, known = sample(core.family, MESSAGE).pk, core.family.chain_types
    assert_refused(
        core, [*(with_field(pk, 8, code) for code in range(32) if code not in known), *with_high_bits(pk, 8)]
    )


def test_mixed_sizes(core):
    short, long = (sample(core.family, MESSAGE, n=n).pk for n in (24, 32))
    for pk, other in ((short, long), (long, short)):
        assert_refused(core, [pk[:a] + other[a:b] + pk[b:] for a, b in ((4, 8), (8, 12), (4, 12))])


def test_count(core):
    good, _ = two_levels(core)
    wrong = [with_field(good.signature, 0, count) for count in (0, 2, 9)]
    assert_rejected(core, good, wrong + with_high_bits(good.signature, 0))


@pytest.mark.parametrize("h", [5, 10, 15, 20, 25])
def test_leaf(core, h):
    tree = Tree(Types(core.family, 24, h, 2), b"leaf")
    key, signature, _ = tree.sign((1 << h) - 1, MESSAGE)
    assert verdicts(core, field(1) + key, field(0) + signature) == (Status.ACCEPTED, True)
    assert verdicts(core, field(1) + key, field(0) + b"\x80" + signature[1:]) == (Status.REJECTED, False)

    key, signature, _ = tree.sign(1 << h, MESSAGE)
    assert core.core.execute(Command.LOAD_PK, pdi=[field(1) + key]).status is Status.DONE
    reply = core.core.execute(Command.VERIFY, pdi=[field(0) + signature, MESSAGE])
    assert reply.status is Status.REJECTED and reply.cycles < len(signature) // 8 + 50, "refused before any hash"


def test_signature_chain_type(core):
    good, starts = two_levels(core)
    others = [Types(core.family, 24, 5, 4), Types(core.family, 32, 5, 2), Types(other_family(core), 24, 5, 2)]
    for at in (start + 4 for start in starts):
        wrong = [with_field(good.signature, at, types.chain_type) for types in others]
        assert_rejected(core, good, wrong + with_high_bits(good.signature, at)[:2])


def test_signature_tree_type(core):
    good, starts = two_levels(core)
    others = [Types(core.family, 24, 10, 2), Types(core.family, 32, 5, 2), Types(other_family(core), 24, 5, 2)]
    for at in (start + 8 + 24 * (1 + Types(core.family, 24, 5, 2).chains) for start in starts):
        wrong = [with_field(good.signature, at, types.tree_type) for types in others]
        assert_rejected(core, good, wrong + with_high_bits(good.signature, at)[:1])


def assert_lower_keys_rejected(core, at, code_of_long_nodes):
    """The upper tree really signs each wrong key."""
    types = Types(core.family, 24, 5, 2)
    lower_key, lower_signature, _ = Tree(types, b"lower").sign(1, MESSAGE)
    for key in (lower_key, with_field(lower_key, at, code_of_long_nodes), *with_high_bits(lower_key, at)[::3]):
        top_key, upper_signature, _ = Tree(types, b"upper").sign(2, key)
        expected = (Status.ACCEPTED, True) if key == lower_key else (Status.REJECTED, False)
        assert verdicts(core, field(2) + top_key, field(1) + upper_signature + key + lower_signature) == expected


def test_lower_tree_type(core):
    assert_lower_keys_rejected(core, 0, Types(core.family, 32, 5, 2).tree_type)


def test_lower_chain_type(core):
    assert_lower_keys_rejected(core, 4, Types(core.family, 32, 5, 2).chain_type)


@pytest.mark.parametrize("levels", [1, 2])
def test_short_signature(core, levels):
    """A missing last byte reads as zero, so the first case has a path that ends in one."""
    types, labels = Types(core.family, 24, 5, 2), (b"%d" % number for number in itertools.count())
    label = next(each for each in labels if Tree(types, b"%d %b" % (levels - 1, each)).path[-1][-1] == 0)
    good = sample(core.family, MESSAGE, [(5, 2)] * levels, label=label)
    assert good.signature[-1] == 0
    size = len(good.signature)
    assert_rejected(
        core, good, [good.signature[:kept] for kept in (size - 1, size - 4, size - 8, size // 2 + 26, 4, 0)]
    )


@pytest.mark.parametrize("levels", [1, 2])
def test_long_signature(core, levels):
    good = sample(core.family, MESSAGE, [(5, 2)] * levels)
    assert_rejected(core, good, [good.signature + bytes(more) for more in (1, 4, 8, 20_000)])


def test_root(core):
    good, _ = two_levels(core)
    assert_rejected(core, good, [good.signature[:-1] + bytes([good.signature[-1] ^ 1])])
    for n in (24, 32):
        pk, signature, _ = sample(core.family, MESSAGE, n=n)
        for at in range(28, len(pk), 4):
            wrong = with_field(pk, at, int.from_bytes(pk[at : at + 4]) ^ 1 << at % 31)
            assert verdicts(core, wrong, signature) == (Status.REJECTED, False), f"byte {at}"
