# SPDX-License-Identifier: Apache-2.0
"""Round-1 Rainbow, byte for byte. The public map is S·F(T·w + t) + s, where F is solvable layer by layer.

Affine terms are handled by putting the constant 1 in front of the variables.
"""

import hashlib
from typing import NamedTuple

import numpy as np

from pqgates.errors import OperationFailed
from pqgates.formats.message import Message, chunks
from pqgates.formats.randomness import Random
from pqgates.schemes.gf_solver.field import Elements
from pqgates.schemes.gf_solver.model import invert, solve
from pqgates.schemes.mq.model import Monomials, evaluate, to_entries, to_forms
from pqgates.schemes.rainbow.parameters import DRAW_LIMIT, SALT_BYTES, Parameters

_KEY_END = bytes([SALT_BYTES])


class Layer(NamedTuple):
    """A layer of the central map."""

    oil_terms: Elements
    """[equation][oil]"""
    mixed_terms: Elements
    """[equation][vinegar][oil]"""
    vinegar_block: Elements
    """[monomial][equation]"""


class SecretKey(NamedTuple):
    """A secret key's parts. The two inverses are lists of columns."""

    t_inverse: Elements
    t: Elements
    s_inverse: Elements
    s: Elements
    first: Layer
    second: Layer


def block_monomials(variables: int) -> Monomials:
    """A quadratic block's order, over (1, x): the linear terms, the lower triangle row by row, and the constant."""
    i, j = np.tril_indices(variables)
    linear = np.arange(1, variables + 1)
    return np.concatenate([linear, i + 1, [0]]), np.concatenate([0 * linear, j + 1, [0]])


def _with_one(x: Elements) -> Elements:
    return np.insert(x, 0, 1)


def message_digest(message: Message) -> bytes:
    """SHA-256."""
    sha = hashlib.sha256()
    for chunk in chunks(message):
        sha.update(chunk)
    return sha.digest()


class Rainbow:
    """The model of one parameter set."""

    def __init__(self, parameters: Parameters) -> None:
        self.parameters, self.field = parameters, parameters.field

    def keygen(self, random: Random) -> tuple[bytes, bytes]:
        """The public and the secret key."""
        p, field = self.parameters, self.field
        central = random(p.central_bytes)
        # The submitters' software for GF(16) draws T first, and that for GF(256) S.
        matrices = {size: self._draw_matrix(size, random) for size in ((p.n, p.m) if field.bits == 4 else (p.m, p.n))}
        (t_matrix, t_inverse), (s_matrix, s_inverse) = matrices[p.n], matrices[p.m]
        t, s = field.unpack(random(field.size(p.n))), field.unpack(random(field.size(p.m)))

        affine = np.vstack([np.eye(1, p.n + 1, dtype=np.uint8), np.column_stack([t, t_matrix])])
        forms = self._central_forms(field.arrays(central, p.central_shapes))
        composed = field.matmul(field.matmul(forms, affine).swapaxes(1, 2), affine)
        public = field.matmul(to_entries(block_monomials(p.n), composed), s_matrix.T)
        public[-1] ^= s
        return field.pack(public) + _KEY_END, field.pack(t_inverse.T, t, s_inverse.T, s) + central + _KEY_END

    def sign(self, sk: bytes, message: Message, random: Random) -> bytes:
        """A detached signature. Raises OperationFailed for a degenerate key."""
        digest = message_digest(message)
        vinegar, draws = self.draw_vinegar(sk, random)
        for draw in range(draws + 1, DRAW_LIMIT + 1):
            signature = self.attempt(sk, vinegar, digest, random(SALT_BYTES))
            if signature and draw < DRAW_LIMIT:
                return signature
        raise OperationFailed(f"no signature after {DRAW_LIMIT} tries: the secret key is degenerate")

    def draw_vinegar(self, sk: bytes, random: Random) -> tuple[bytes, int]:
        """The first vinegar that makes the first layer regular, or the last one allowed, and the number of draws."""
        for draws in range(1, DRAW_LIMIT + 1):
            vinegar = random(self.field.size(self.parameters.vinegar))
            if self.is_regular(sk, vinegar):
                return vinegar, draws
        return vinegar, DRAW_LIMIT

    def is_regular(self, sk: bytes, vinegar: bytes) -> bool:
        """Whether this vinegar makes the first layer solvable for every target."""
        zeros = np.zeros(self.parameters.oil, dtype=np.uint8)
        return self._extend(self._parts(sk).first, self.field.unpack(vinegar), zeros) is not None

    def attempt(self, sk: bytes, vinegar: bytes, digest: bytes, salt: bytes) -> bytes | None:
        """The signature that these draws give, or None if either layer is singular."""
        field, oil, key = self.field, self.parameters.oil, self._parts(sk)
        y = field.combine(self.target(digest, salt) ^ key.s, key.s_inverse)
        halfway = self._extend(key.first, field.unpack(vinegar), y[:oil])
        x = None if halfway is None else self._extend(key.second, halfway, y[oil:])
        return None if x is None else field.pack(field.combine(x ^ key.t, key.t_inverse)) + salt

    def verify(self, pk: bytes, signature: bytes, message: Message) -> bool:
        """Whether the signature is valid."""
        p, field = self.parameters, self.field
        if len(signature) != p.signature_bytes:
            return False
        w, salt = field.unpack(signature[:-SALT_BYTES]), signature[-SALT_BYTES:]
        value = evaluate(field, block_monomials(p.n), field.unpack(pk[:-1]).reshape(-1, p.m), _with_one(w))
        return np.array_equal(value, self.target(message_digest(message), salt))

    def target(self, digest: bytes, salt: bytes) -> Elements:
        """What the public map must give, from the message's SHA-256."""
        first = hashlib.sha256(digest + salt).digest()
        return self.field.unpack(first + hashlib.sha256(first).digest())[: self.parameters.m]

    def _parts(self, sk: bytes) -> SecretKey:
        p = self.parameters
        shapes = [(p.n, p.n), (p.n,), (p.m, p.m), (p.m,), *p.central_shapes]
        t_inverse, t, s_inverse, s, *central = self.field.arrays(sk, shapes)
        return SecretKey(t_inverse, t, s_inverse, s, Layer(*central[:3]), Layer(*central[3:]))

    def _extend(self, layer: Layer, vinegar: Elements, outputs: Elements) -> Elements | None:
        """The vinegar and the oil that gives these outputs, or None if the layer's matrix is singular."""
        matrix = layer.oil_terms ^ self.field.combine(vinegar, layer.mixed_terms.swapaxes(0, 1))
        known = evaluate(self.field, block_monomials(len(vinegar)), layer.vinegar_block, _with_one(vinegar))
        oil = solve(self.field, matrix, outputs ^ known)
        return None if oil is None else np.concatenate([vinegar, oil])

    def _draw_matrix(self, size: int, random: Random) -> tuple[Elements, Elements]:
        """An invertible matrix, drawn column by column, and its inverse."""
        while True:
            matrix = np.column_stack([self.field.unpack(random(self.field.size(size))) for _ in range(size)])
            if (inverse := invert(self.field, matrix)) is not None:
                return matrix, inverse

    def _central_forms(self, central: list[Elements]) -> Elements:
        forms = []
        for layer in (Layer(*central[:3]), Layer(*central[3:])):
            oil, vinegar, _ = layer.mixed_terms.shape
            form = to_forms(block_monomials(vinegar), layer.vinegar_block, self.parameters.n + 1)
            form[:, 0, 1 + vinegar : 1 + vinegar + oil] = layer.oil_terms
            form[:, 1 : 1 + vinegar, 1 + vinegar : 1 + vinegar + oil] = layer.mixed_terms
            forms.append(form)
        return np.concatenate(forms)
