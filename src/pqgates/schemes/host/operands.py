# SPDX-License-Identifier: Apache-2.0
"""What a caller passes to an operation, checked and turned into the specification's bytes."""

from pqgates.design import Design
from pqgates.errors import BadKey, InputError
from pqgates.schemes import keys


class Operands:
    """The operands of one design."""

    def __init__(self, design: Design) -> None:
        assert design.sizes is not None
        self.design, self.sizes = design, design.sizes

    def public(self, pk: bytes) -> keys.Key:
        """A public key of the right size."""
        key = keys.parse(self.design, self.take("public key", pk, None, BadKey), secret=False)
        if not self.sizes.short_pk:
            self.take("public key", key.raw, self.sizes.pk, BadKey)
        elif len(key.raw) not in keys.sizes(self.design, secret=False):
            wanted = keys.sizes_text(self.design, secret=False)
            raise BadKey(f"a public key of {self.design.name} has {wanted}, not {len(key.raw)}")
        return key

    def secret(self, sk: bytes) -> keys.Key:
        """A secret key of the right size, or its seed."""
        key = keys.parse(self.design, self.take("secret key", sk, None, BadKey), secret=True)
        seed_bytes = self.design.seed_bytes
        if len(key.raw) not in (self.sizes.sk, seed_bytes):
            or_seed = f", or {seed_bytes} as a seed" if seed_bytes else ""
            raise BadKey(f"a secret key of {self.design.name} has {self.sizes.sk} bytes{or_seed}, not {len(key.raw)}")
        return key

    def take(self, what: str, data: object, size: int | None = None, error: type[InputError] = InputError) -> bytes:
        """Bytes, which must number `size` if that is given."""
        if not isinstance(data, bytes | bytearray | memoryview):
            raise error(f"a {what} is bytes, not {type(data).__name__}")
        data = bytes(data)
        if size is not None and len(data) != size:
            raise error(f"a {what} of {self.design.name} has {size} bytes, not {len(data)}")
        return data
