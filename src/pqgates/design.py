"""How a design is declared. Every command, the conformance suite and the docs' tables read this one declaration."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum
from typing import TYPE_CHECKING, Literal

from pqgates.errors import InputError
from pqgates.hdl import Top

if TYPE_CHECKING:
    from pqgates.schemes.device import Device, Options

Values = Mapping[str, int]


class Security(Enum):
    """Where a scheme stands."""

    SELECTED = "selected by NIST"
    CANDIDATE = "NIST round-3 candidate"
    RESEARCH = "research only"
    BROKEN = "broken"


@dataclass(frozen=True)
class Parameter:
    """An RTL parameter that users may set."""

    name: str
    default: int
    legal: Sequence[int]
    trades: str

    def legal_text(self) -> str:
        """The legal values, for people."""
        if isinstance(self.legal, range) and self.legal.step == 1 and len(self.legal) > 4:
            return f"{self.legal[0]} to {self.legal[-1]}"
        return ", ".join(map(str, self.legal))


@dataclass(frozen=True)
class Published:
    """Somebody else's figures for one setting, under the names that `bench` and `synth` use (and `mhz`, `slices`)."""

    source: str
    tool: str
    device: str
    figures: Mapping[str, float]
    parameters: Values = field(default_factory=dict)
    """Our parameters that correspond to it; the others are at their defaults."""
    note: str = ""


@dataclass(frozen=True)
class Sizes:
    """A core's operands in bytes, as users hold them. None means that there is none, or that its length varies."""

    pk: int
    sk: int | None = None
    signature: int | None = None
    ciphertext: int | None = None
    shared_secret: int | None = None
    plaintext: int | None = None


@dataclass(frozen=True, kw_only=True)
class Design:
    """A top module with its parameters, and all that the tools need to know about it."""

    name: str
    kind: Literal["core", "kernel"]
    summary: str
    security: Security
    page: str
    """Its page in docs/, without the extension."""

    module: str
    fixed: Values = field(default_factory=dict)
    """The RTL parameters that make it this design."""
    parameters: Sequence[Parameter] = ()
    check: Callable[[Values], None] = lambda values: None
    """Raises InputError for a combination of values that are each legal."""
    fast_form: Values = field(default_factory=dict)
    """RTL parameters for simulation alone, which select equal units that simulate faster."""
    uses_dsp: bool = False
    """Whether synthesis may use DSP blocks. A `USE_DSP` parameter, where there is one, decides instead."""

    device: Callable[["Design", "Options"], "Device"]
    """Makes the object that `pqgates.open` returns."""
    cycle_bound: Callable[[Values], int]
    """The most cycles that any command or kernel run takes without stalls, apart from streaming its input."""

    operations: Sequence[str] = ()
    """Which of keygen, sign, verify, encaps, decaps, encrypt and decrypt a core offers."""
    sizes: Sizes | None = None
    in_rtl: Mapping[str, str] = field(default_factory=dict)
    """For each operation, the part that the RTL does; an operation not named here runs wholly on the host."""
    on_host: Mapping[str, str] = field(default_factory=dict)
    """For each operation, the part that the host does; an operation not named here runs wholly in RTL."""
    kat_header: str = ""
    """The first line of the official response file, without the `# `."""

    published: Sequence[Published] = ()
    floor: Callable[[Values], Mapping[str, int]] = lambda values: {}
    """The fewest cycles that its multipliers or its hash rate allow, under the names that `bench` uses."""
    settings: Sequence[Values] = ({},)
    """The settings that the scoreboard measures and CI lints."""

    def resolve(self, given: Values | None = None) -> dict[str, int]:
        """The value of every user parameter, after checking the `given` ones."""
        declared = {parameter.name: parameter for parameter in self.parameters}
        for name, value in (given or {}).items():
            if name not in declared:
                raise InputError(f"{self.name} has no parameter {name}; it has {', '.join(declared) or 'none'}")
            if not isinstance(value, int) or value not in declared[name].legal:
                raise InputError(f"{name}={value} is not legal for {self.name}; use {declared[name].legal_text()}")
        values = {name: int((given or {}).get(name, parameter.default)) for name, parameter in declared.items()}
        self.check(values)
        return values

    def top(self, given: Values | None = None, *, fast: bool = False) -> Top:
        """The module to synthesise and export or, with `fast`, to simulate."""
        return Top(self.module, {**self.fixed, **self.resolve(given), **(self.fast_form if fast else {})})

    def published_for(self, given: Values | None = None) -> list[Published]:
        """The published figures that correspond to this setting."""
        values = self.resolve(given)
        return [entry for entry in self.published if self.resolve(entry.parameters) == values]
