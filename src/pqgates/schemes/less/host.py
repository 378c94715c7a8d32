"""LESS on the host. The core does all the work, so this side only knows the scheme's test conventions."""

from pqgates.design import Design
from pqgates.errors import InputError, OperationFailed, Unsupported
from pqgates.formats.message import Message
from pqgates.formats.randomness import Random, ShakeStream
from pqgates.schemes.device import Bench, Options
from pqgates.schemes.less.model import LessModel
from pqgates.schemes.less.parameters import ParameterSet
from pqgates.schemes.scheme import BENCH_MESSAGE, KatFields, KeyPair
from pqgates.schemes.signature import SignatureScheme

_LAST_KAT_COUNT = 99_999


class Less(SignatureScheme):
    """A LESS core. A verify-only build makes no keys or signatures; `bench` and `kat` take those from the model."""

    model: LessModel

    def __init__(self, design: Design, options: Options, chosen: ParameterSet) -> None:
        super().__init__(design, options, LessModel(chosen))
        self._verify_only = self.backend == "rtl" and bool(self.parameters["VERIFY_ONLY"])

    def _need_signer(self, operation: str) -> None:
        if self._verify_only:
            raise Unsupported(f"{self.design.name} has no {operation} with VERIFY_ONLY=1; build it with VERIFY_ONLY=0")

    def _keygen(self) -> KeyPair:
        self._need_signer("keygen")
        return super()._keygen()

    def _sign(self, sk: bytes, message: Message) -> bytes:
        self._need_signer("sign")
        return super()._sign(sk, message)

    def kat_random(self, count: int, seed: bytes) -> Random:
        """Version 1 ignores an entry's seed: one stream runs through the whole file, five seeds to an entry."""
        if count > _LAST_KAT_COUNT:
            raise InputError(f"LESS derives an entry from its count, which must not exceed {_LAST_KAT_COUNT}")
        stream = self.model.xof(bytes(range(48)))
        stream(5 * self.model.set.seed_bytes * count)
        return stream

    def kat_answer(self, count: int, entry: KatFields) -> dict[str, bytes]:
        """As for any scheme, except that a verify-only build checks the model's signature."""
        if not self._verify_only:
            return super().kat_answer(count, entry)
        pk, sk, signature = self._sign_on_model(self.kat_random(count, entry["seed"]), entry["msg"])
        if not self.verify(pk, signature, entry["msg"]):
            raise OperationFailed("verify does not accept the entry's signature")
        return {"pk": pk, "sk": sk, "sm": entry["msg"] + signature}

    def bench(self) -> Bench:
        """Make a key, sign 33 bytes and verify them, as far as the build does these."""
        if not self._verify_only:
            return super().bench()
        pk, _, signature = self._sign_on_model(ShakeStream(self.bench_seed()), BENCH_MESSAGE)
        self.confirm(self.verify(pk, signature, BENCH_MESSAGE), "the verdict")
        return Bench(dict(self.cycles))

    def _sign_on_model(self, random: Random, message: bytes) -> tuple[bytes, bytes, bytes]:
        pk, sk = self.model.keygen(random)
        return pk, sk, self.model.sign(sk, message, random)
