# SPDX-License-Identifier: Apache-2.0
"""The host side of `qdecoder-P`."""

from collections import Counter
from enum import IntEnum

import numpy as np
from numpy.typing import ArrayLike

from pqgates import progress
from pqgates.design import Design
from pqgates.errors import BadKey, InputError
from pqgates.formats.randomness import ShakeStream
from pqgates.options import Options
from pqgates.schemes.circulant import ring
from pqgates.schemes.circulant.ring import Bits
from pqgates.schemes.device import Bench, Device
from pqgates.schemes.qdecoder import decoder
from pqgates.schemes.qdecoder.decoder import Code, Decoding
from pqgates.schemes.qdecoder.parameters import SETS


class Phase(IntEnum):
    """The values of `phase_o`."""

    WIPE = 0
    LOAD = 1
    TIMES_Q = 2
    TIMES_H = 3
    SIGMA = 4
    RHO = 5
    UNLOAD = 6


class QDecoder(Device):
    """The bare decoder. On the RTL, `decode` leaves its counts in `cycles` and `phases`."""

    def __init__(self, design: Design, options: Options) -> None:
        super().__init__(design, options)
        self.set = SETS[design.fixed["P"]]
        self.phases: dict[str, int] = {}
        """How the latest decoding's cycles divide, summed over its iterations."""

    def decode(self, code: Code, word: ArrayLike) -> Decoding:
        """Decode a word of n0 rows of p bits, or a KEM ciphertext of p bits."""
        self._check_code(code)
        bits = np.atleast_2d(np.asarray(word))
        p, n0 = self.set.p, self.set.n0
        if bits.shape not in ((1, p), (n0, p)) or not np.isin(bits, (0, 1)).all():
            raise InputError(f"a word of {self.design.name} has 1 or {n0} rows of {p} bits, each 0 or 1")
        return self.choose(model=self._on_model, rtl=self._on_rtl)(code, bits.astype(np.uint8))

    def _on_model(self, code: Code, word: Bits) -> Decoding:
        return decoder.decode(self.set, code, word, self.parameters["ITERATIONS"])

    def _on_rtl(self, code: Code, word: Bits) -> Decoding:
        try:
            self._load(code, word)
            self._run()
            return self._unload()
        except KeyboardInterrupt:
            self.simulation.reset()  # or the next word would meet a decoder in mid-run
            raise

    def bench(self) -> Bench:
        """Decode a codeword with t errors."""
        code, word = decoder.sample(self.set, ShakeStream(self.design.name.encode()))
        self.simulation.wait("phase_o", self.cycle_bound, Phase.LOAD)
        self.confirm(self.decode(code, word) == self._on_model(code, word), "the decoding")
        return Bench(dict(self.cycles), dict(self.phases))

    def _check_code(self, code: Code) -> None:
        blocks = range(self.set.n0)
        weights = [[self.set.dv] * self.set.n0, *([self.set.q_weight(i, j) for j in blocks] for i in blocks)]
        if [[len(block) for block in row] for row in (code.h, *code.q)] != weights:
            raise BadKey(f"the blocks of H must have the weights {weights[0]}, and those of Q {weights[1:]}")
        if not all(0 <= position < self.set.p for position in code.positions()):
            raise BadKey(f"the positions of H and Q must be from 0 to {self.set.p - 1}")

    def _load(self, code: Code, word: Bits) -> None:
        sim = self.simulation
        sim.wait("phase_o", self.cycle_bound, Phase.LOAD)
        sim["key"].send(position=code.positions())
        self.cycles["load_key"] = sim.transfer("key", self.cycle_bound)
        beats = [int.from_bytes(beat, "little") for beat in ring.to_words(word, self.parameters["LANES"])]
        sim["word"].send(data=beats, last=[0] * (len(beats) - 1) + [1])
        self.cycles["load"] = sim.transfer("word", self.cycle_bound)

    def _run(self) -> None:
        sim, iterations = self.simulation, self.parameters["ITERATIONS"]
        start = sim.cycle
        phases = Counter[str]()
        # Each phase is timed up to the start of the next.
        with progress.job("Decoding", iterations) as update:
            phases["initial_syndrome"] = sim.wait("phase_o", self.cycle_bound, Phase.SIGMA)
            for done in range(1, iterations + 1):
                phases["sigma"] += sim.wait("phase_o", self.cycle_bound, Phase.RHO)
                phases["rho"] += sim.wait("phase_o", self.cycle_bound, Phase.TIMES_Q)
                flag, level = ("phase_o", Phase.SIGMA) if done < iterations else ("error_valid_o", 1)
                phases["syndrome_update"] += sim.wait(flag, self.cycle_bound, level)
                update(done)
        self.cycles["decode"], self.phases = sim.cycle - start, dict(phases)

    def _unload(self) -> Decoding:
        sim, lanes, p = self.simulation, self.parameters["LANES"], self.set.p
        self.cycles["unload"] = sim.transfer("error", self.cycle_bound, self.set.n0 * -(-p // lanes))
        beats = sim["error"].receive()
        rows = ring.from_words(b"".join(beat.to_bytes(lanes // 8, "little") for beat in beats["data"]), p, lanes)
        verdicts = set(zip(beats["converged"], beats["weight_ok"], strict=True))
        framed = beats["last"] == [0] * (len(beats["last"]) - 1) + [1]
        self.confirm(framed and len(verdicts) == 1 and not rows[:, p:].any(), "the form of the error stream")
        converged, weight_ok = verdicts.pop()
        return Decoding(rows[:, :p], bool(converged), bool(weight_ok))
