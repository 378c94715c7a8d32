# SPDX-License-Identifier: Apache-2.0
"""How a design is opened."""

import os
from collections.abc import Mapping
from dataclasses import dataclass, field
from numbers import Integral, Real
from typing import Literal

from pqgates.errors import InputError
from pqgates.formats.randomness import Random
from pqgates.sim import Trace

Backend = Literal["rtl", "model"]
Values = Mapping[str, int]


@dataclass(frozen=True, kw_only=True)
class Options:
    """How to open a design; `pqgates.open` describes each."""

    backend: Backend = "rtl"
    parameters: Values = field(default_factory=dict)
    random: Random = os.urandom
    stalls: float = 0
    seed: int = 0
    trace: Trace | None = None
    fast_form: bool = True

    def __post_init__(self) -> None:
        if self.backend not in ("rtl", "model"):
            raise InputError(f"the backend is rtl or model, not {self.backend!r}")
        expected = {
            "parameters": (Mapping, "a dict of names and integers"),
            "stalls": (Real, "a probability"),
            "seed": (Integral, "an integer"),
            "trace": (Trace | None, "a pqgates.Trace"),
        }
        for name, (kind, text) in expected.items():
            if not isinstance(value := getattr(self, name), kind):
                raise InputError(f"{name} is {text}, not {type(value).__name__}")
        if not callable(self.random):
            raise InputError(f"random is bytes or a function like os.urandom, not {type(self.random).__name__}")
        if not 0 <= self.stalls < 1:
            raise InputError(f"a stall probability is at least 0 and below 1, not {self.stalls}")
        if self.trace and self.backend != "rtl":
            raise InputError("a waveform needs the rtl backend")
