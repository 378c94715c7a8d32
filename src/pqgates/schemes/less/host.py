# SPDX-License-Identifier: Apache-2.0
"""LESS on the host. The core does all the work, so this side only knows the scheme's test conventions."""

from pqgates.design import Design
from pqgates.errors import InputError
from pqgates.formats.randomness import Random
from pqgates.options import Options
from pqgates.schemes.less.model import LessModel
from pqgates.schemes.less.parameters import ParameterSet
from pqgates.schemes.signature import SignatureScheme

_LAST_KAT_COUNT = 99_999


class Less(SignatureScheme):
    """A LESS core. A verify-only build makes no keys or signatures; `bench` and `kat` take those from the model."""

    model: LessModel

    def __init__(self, design: Design, options: Options, chosen: ParameterSet) -> None:
        super().__init__(design, options, LessModel(chosen))

    def kat_random(self, count: int, seed: bytes) -> Random:
        """Version 1 ignores an entry's seed: one stream runs through the whole file, five seeds to an entry."""
        if count > _LAST_KAT_COUNT:
            raise InputError(f"LESS derives an entry from its count, which must not exceed {_LAST_KAT_COUNT}")
        stream = self.model.xof(bytes(range(48)))
        stream(5 * self.model.set.seed_bytes * count)
        return stream
