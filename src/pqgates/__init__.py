# SPDX-License-Identifier: Apache-2.0
"""Post-quantum cryptography hardware, simulated, checked, measured and exported on open tools."""

import importlib
import os
from typing import TYPE_CHECKING, Any, TypedDict, TypeVar, Unpack, overload

from pqgates.design import Design
from pqgates.errors import (
    BadKey,
    BrokenSchemeWarning,
    InputError,
    OperationFailed,
    PqgatesError,
    SimulationError,
    ToolError,
    Unsupported,
    WeakPrehashWarning,
)
from pqgates.formats.randomness import FixedRandom, Random
from pqgates.formats.shares import Shares
from pqgates.options import Backend, Options, Values
from pqgates.schemes import designs, find
from pqgates.schemes.device import Device, open_device
from pqgates.schemes.outside import add_designs
from pqgates.schemes.scheme import Scheme
from pqgates.sim import Trace

if TYPE_CHECKING:
    from pqgates.flow.api import (
        check_image,
        compare,
        export,
        faults,
        image_to_sign,
        leakage,
        leakage_files,
        sign_image,
        sweep,
        synth,
        synth_files,
    )
else:

    def __getattr__(name: str) -> Any:
        # The flow is loaded on first use, so that a program that only simulates starts sooner.
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(importlib.import_module("pqgates.flow.api"), name)


__all__ = [
    "BadKey",
    "BrokenSchemeWarning",
    "Design",
    "Device",
    "InputError",
    "OperationFailed",
    "PqgatesError",
    "Scheme",
    "Shares",
    "SimulationError",
    "ToolError",
    "Trace",
    "Unsupported",
    "WeakPrehashWarning",
    "add_designs",
    "check_image",
    "compare",
    "designs",
    "export",
    "faults",
    "find",
    "image_to_sign",
    "leakage",
    "leakage_files",
    "open",
    "sign_image",
    "sweep",
    "synth",
    "synth_files",
]

_Opened = TypeVar("_Opened", bound=Device)


class _Keywords(TypedDict, total=False):
    backend: Backend
    parameters: Values | None
    random: Random | bytes
    stalls: float
    seed: int
    trace: Trace | None
    fast_form: bool


@overload
def open(name: str | Design, **options: Unpack[_Keywords]) -> Scheme | Any: ...


@overload
def open(name: str | Design, expect: type[_Opened], **options: Unpack[_Keywords]) -> _Opened: ...


def open(
    name: str | Design,
    expect: type[Device] = Device,
    *,
    backend: Backend = "rtl",
    parameters: Values | None = None,
    random: Random | bytes = os.urandom,
    stalls: float = 0,
    seed: int = 0,
    trace: Trace | None = None,
    fast_form: bool = True,
) -> Device:
    """Open a design: a core as a `Scheme` that works on bytes, or a kernel with methods of its own.

    Args:
        name: a name from `designs()`, or a declaration of your own.
        expect: the class of the result, which gives a type checker a kernel's methods.
        backend: "rtl" simulates the hardware; "model" runs the NumPy reference.
        parameters: RTL parameters, such as `{"LANES": 8}`.
        random: a function like `os.urandom` or, for tests, the random bytes in order.
        stalls: the probability with which each stream stalls in each cycle.
        seed: decides the stalls and the initial contents of registers and RAM.
        trace: where to write a waveform, which holds any secrets that the run used.
        fast_form: False simulates the very units that are synthesised, where a design has faster equals.
    """
    design = name if isinstance(name, Design) else find(name)
    options = Options(
        backend=backend,
        parameters={} if parameters is None else parameters,
        random=FixedRandom(bytes(random)) if isinstance(random, bytes | bytearray | memoryview) else random,
        stalls=stalls,
        seed=seed,
        trace=trace,
        fast_form=fast_form,
    )
    device = open_device(design, options)
    if not isinstance(device, expect):
        raise InputError(f"{design.name} opens as a {type(device).__name__}, not as a {expect.__name__}")
    return device
