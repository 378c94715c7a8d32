"""Post-quantum cryptography hardware, simulated, checked, measured and exported on open tools."""

import os
from typing import Any

from pqgates.design import Design, Values
from pqgates.errors import BadKey, InputError, OperationFailed, PqgatesError, SimulationError, ToolError, Unsupported
from pqgates.formats.randomness import FixedRandom, Random
from pqgates.schemes import designs, find
from pqgates.schemes.device import Backend, Options
from pqgates.schemes.scheme import BrokenSchemeWarning
from pqgates.sim import Trace

__all__ = [
    "BadKey",
    "BrokenSchemeWarning",
    "Design",
    "InputError",
    "OperationFailed",
    "PqgatesError",
    "SimulationError",
    "ToolError",
    "Trace",
    "Unsupported",
    "designs",
    "find",
    "open",
]


def open(
    name: str,
    *,
    backend: Backend = "rtl",
    parameters: Values | None = None,
    random: Random | bytes = os.urandom,
    stalls: float = 0,
    seed: int = 0,
    trace: Trace | None = None,
    fast_form: bool = True,
) -> Any:
    """Open a design: a core as a `Scheme` that works on bytes, or a kernel with methods of its own.

    Args:
        name: a name from `designs()`.
        backend: "rtl" simulates the hardware; "model" runs the NumPy reference.
        parameters: RTL parameters, such as `{"LANES": 8}`.
        random: a function like `os.urandom` or, for tests, the random bytes in order.
        stalls: the probability with which each stream stalls in each cycle.
        seed: decides the stalls and the initial contents of registers and RAM.
        trace: where to write a waveform, which holds any secrets that the run used.
        fast_form: False simulates the very units that are synthesised, where a design has faster equals.
    """
    design = find(name)
    options = Options(
        backend=backend,
        parameters=parameters or {},
        random=FixedRandom(random) if isinstance(random, bytes) else random,
        stalls=stalls,
        seed=seed,
        trace=trace,
        fast_form=fast_form,
    )
    return design.device(design, options)
