# SPDX-License-Identifier: Apache-2.0
"""Which names an export may take. Its name is also a module, a C header and the prefix of C macros."""

import re
from collections.abc import Iterable

from pqgates.errors import InputError
from pqgates.flow.export.ports import is_keyword

_NAME = re.compile(r"[A-Za-z][A-Za-z0-9]*(_[A-Za-z0-9]+)*")
# A header in the driver's folder hides any other of its name. glibc's own headers include the last few.
_HEADERS = (
    "api pqg pqg_nist pqg_regs pqg_vault_calls "
    "assert complex ctype errno fenv float inttypes iso646 limits locale math setjmp signal stdalign stdarg stdatomic "
    "stdbool stddef stdint stdio stdlib stdnoreturn string tgmath threads time uchar wchar wctype "
    "alloca endian features strings unistd"
)
_SIMULATORS_OWN = ("std", "TOP")


def check_name(name: str) -> None:
    """Refuse a name that no design could have."""
    if not _NAME.fullmatch(name) or len(name) > 64:
        _refuse(name, "use up to 64 letters, digits and single _, as in boot_falcon")
    if is_keyword(name) or name in _SIMULATORS_OWN:
        _refuse(name, "SystemVerilog or its simulators reserve it")
    if name.lower() in _HEADERS.split():
        _refuse(name, f"the driver or the C library needs another {name.lower()}.h")


def check_design_name(name: str) -> None:
    """Refuse a design of the user's own whose name would not stay text in the comments and strings that hold it."""
    if not re.fullmatch(r"[A-Za-z0-9_.-]+", name):
        raise InputError(f"{name!r} cannot be exported: a design's name may hold only letters, digits, ., - and _")


def check_clashes(name: str, ports: Iterable[str], macros: Iterable[str], driver: Iterable[str]) -> None:
    """Refuse a name that is one of the design's `ports`, or that turns one of its `macros` into a word of `driver`."""
    if name in ports:
        _refuse(name, "it is one of the design's ports")
    taken = {word for source in driver for word in re.findall(r"\w+", source)}
    for macro in ("H", "API_H", *macros):
        if (clash := f"{name.upper()}_{macro}") in taken:
            _refuse(name, f"the driver has its own {clash}")


def _refuse(name: str, reason: str) -> None:
    raise InputError(f"{name!r} cannot name an export: {reason}")
