# SPDX-License-Identifier: Apache-2.0
"""How a design is declared. Every command, the conformance suite and the docs' tables read this one declaration."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import Enum
from pathlib import Path
from typing import Any, Literal

from pqgates.claims import Published, Software, Variation
from pqgates.errors import InputError
from pqgates.forms import Envelope, KeyForms, Signing, Sizes
from pqgates.hdl import Top
from pqgates.masking import Campaign, Masking
from pqgates.options import Options, Values
from pqgates.packets import USUAL, Operand, Packets
from pqgates.sim.commands import CHOOSE_A_SET, IN_SHARES, SET_SHIFT, Command


class Security(Enum):
    """Where a scheme stands."""

    STANDARD = "NIST standard"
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


MASKED = Parameter("MASKED", 0, (0, 1), "keeps secrets in two shares, against first-order side channels, for more area")
"""With it a core also has SEED_MASKS, and the twins in shares of its other commands."""


@dataclass(frozen=True)
class MaskedTop:
    """The top module of a core with `MASKED=1`, where that is not the plain one. Neither has that parameter."""

    module: str
    lacks: Sequence[str] = ()
    """The other parameters that it does not have. The design's `check` must refuse the values that it ignores."""


@dataclass(frozen=True, kw_only=True)
class Conformance:
    """What the conformance suite needs to know beyond a core's interface."""

    budget: int = 300_000
    """The cycles that one test may spend: about what the core simulates in a second."""
    other_settings: Sequence[Values] = ()
    """Settings that build the logic which the defaults leave out."""
    small: Callable[[], "Design"] | None = None
    """Declares a parameter set for tests alone, on which a slow module can afford every case."""
    small_siblings: Sequence[Callable[[], "Design"]] = ()
    """Declare the other sets that the small set's `ALL_SETS` core serves."""
    signed: Callable[[bytes], tuple[bytes, bytes, bytes]] | None = None
    """For a scheme whose model does not sign: a public key, a signature and the message, for any message."""
    malleable: bool = False
    """Whether the specification ignores some bits of a signature. The model decides which."""
    erases: bool = False
    """Whether the loaded key is the only secret left in the core when a command's status is offered."""
    public_state: Sequence[str] = ()
    """Patterns for the names of the registers and RAMs that never hold a secret, and that it need not erase."""
    shows_failure: bool = False
    """Whether a KEM's core tells the host that a ciphertext did not decode, and leaves the rejection to it."""


@dataclass(frozen=True, kw_only=True)
class Design:
    """A top module with its parameters, and all that the tools need to know about it."""

    name: str
    family: str = ""
    """The name that its parameter sets share. By default, its name up to the last hyphen."""
    kind: Literal["core", "kernel"]
    summary: str
    security: Security
    caveat: str = ""
    """A few words that belong beside its status."""
    page: str
    """Its page in docs/cores or docs/kernels, without the folder and the extension."""

    module: str
    masked_top: MaskedTop | None = None
    files: Sequence[Path] = ()
    """The sources of a design that is not one of ours. They may use our modules."""
    fixed: Values = field(default_factory=dict)
    """The RTL parameters that make it this design."""
    parameters: Sequence[Parameter] = ()
    check: Callable[[Values], None] = lambda values: None
    """Raises InputError for a combination of values that are each legal."""
    fast_form: Values = field(default_factory=dict)
    """RTL parameters for simulation alone, which select equal units that simulate faster."""
    uses_dsp: bool = False
    """Whether synthesis may use DSP blocks. A `USE_DSP` parameter, where there is one, decides instead."""

    device: Callable[["Design", Options], Any]
    """Makes the `Device` that `pqgates.open` returns."""
    cycle_bound: Callable[[Values], int]
    """The most cycles that any command or kernel run takes without stalls, apart from streaming its input."""

    operations: Sequence[str] = ()
    """Which of keygen, sign, verify, encaps, decaps, encrypt and decrypt a core offers; see also `operations_for`."""
    sizes: Sizes | None = None
    in_rtl: Mapping[str, str] = field(default_factory=dict)
    """For each operation, the part that the RTL does; an operation not named here runs wholly on the host."""
    on_host: Mapping[str, str] = field(default_factory=dict)
    """For each operation, the part that the host does; an operation not named here runs wholly in RTL."""
    kat_header: str = ""
    """The first line of the official response file, without the `# `."""
    signature_first: bool = False
    """Whether a signed message, NIST's `sm`, has the signature before the message."""
    envelope: Envelope | None = None
    signing: Signing | None = None
    key_forms: KeyForms | None = None
    set_number: int = 0
    """What names this set to a core with `ALL_SETS=1`: 1, 2 or 3, from the smallest."""
    set_group: str = ""
    """Shared by the sets that one such core serves. By default, its family."""
    own_commands: Mapping[Command, Packets] | None = None
    """The commands of a core that does a part of each operation. Otherwise they follow from `in_rtl`."""
    by_setting: Callable[["Design", Values], "Design"] = lambda design, values: design
    """Where a parameter moves work to the host: a copy with that setting's sides, packets and their sizes."""
    timing: Mapping[Command, Variation] = field(default_factory=dict)
    """The commands whose time is not fixed by their public input."""
    conformance: Conformance = Conformance()
    masking: Callable[[Values], Masking | None] = lambda values: None
    """What `pqgates leakage` runs, at a setting that is masked."""
    faults: Callable[[Values], Mapping[str, Campaign]] = lambda values: {}
    """What `pqgates faults` runs, by the name of the operation."""

    published: Sequence[Published] = ()
    software: Sequence[Software] = ()
    floor: Callable[[Values], Mapping[str, int]] = lambda values: {}
    """The fewest cycles that its multipliers or its hash rate allow, under the names that `bench` uses."""
    settings: Sequence[Values] = ({},)
    """The settings that the scoreboard measures and CI lints."""
    routed: Sequence[Values] = ()
    """The settings that the scoreboard also places and routes on an ECP5."""
    routed_seeds: int = 1
    """Its clock is the median of this many routes."""
    full_masking_runs: bool = False
    """Whether its `MASKED=1` stands for its family in the longest runs of the leakage and fault checks."""
    on_ice40: Sequence[Values] = ()
    """The settings, small enough to hope for, that the scoreboard also synthesises for iCE40."""

    def __post_init__(self) -> None:
        if not self.family:
            object.__setattr__(self, "family", self.name.rpartition("-")[0] or self.name)
        if not self.set_group:
            object.__setattr__(self, "set_group", self.family)

    @property
    def status(self) -> str:
        """Where it stands, for people."""
        return ", ".join(filter(None, [self.security.value, self.caveat]))

    @property
    def rank(self) -> tuple[bool, int, bool]:
        """Orders listings: cores before kernels, then the best standing, then key exchange before the rest."""
        return self.kind != "core", list(Security).index(self.security), "encaps" not in self.operations

    @property
    def seed_bytes(self) -> int | None:
        """The size of a secret key's seed form, if it has one."""
        return self.key_forms.seed_bytes if self.key_forms else None

    def at(self, given: Values | None = None) -> "Design":
        """The declaration that holds for one setting."""
        return self.by_setting(self, self.resolve(given))

    def operations_for(self, given: Values | None = None) -> tuple[str, ...]:
        """The operations of one setting: a `VERIFY_ONLY` parameter, where there is one, drops all the others."""
        return ("verify",) if self.resolve(given).get("VERIFY_ONLY") else tuple(self.operations)

    def is_masked(self, given: Values | None = None) -> bool:
        """Whether the core at one setting needs its masks seeded."""
        return bool(self.resolve(given).get(MASKED.name))

    def commands(self, given: Values | None = None) -> dict[Command, Packets]:
        """The commands that the RTL has at one setting, with their packets."""
        if (own := self.at(given).own_commands) is not None:
            return dict(own)
        codes = [Command[name.upper()] for name in self.operations_for(given) if name in self.in_rtl]
        if self.signing and self.signing.mu:
            codes += [Command[f"{code.name}_MU"] for code in codes if code is not Command.KEYGEN]
        loads = {"pk": [Command.LOAD_PK], "sk": [Command.LOAD_SK, *([Command.LOAD_SEED] if self.seed_bytes else [])]}
        codes += [load for code in codes for load in loads.get(USUAL[code].key or "", [])]
        if self.is_masked(given):
            twins = [IN_SHARES[code] for code in codes if code in IN_SHARES and self.seed_bytes]
            codes += [Command.SEED_MASKS, *twins]
        commands = {code: USUAL[code] for code in sorted(codes)}
        if self.signing:
            signed = (Operand.PREFIX, Operand.MESSAGE)
            inputs = {Command.SIGN: signed * self.signing.passes, Command.VERIFY: (Operand.SIGNATURE, *signed)}
            commands |= {code: replace(commands[code], pdi=pdi) for code, pdi in inputs.items() if code in commands}
        return commands

    def command_code(self, command: Command, given: Values | None = None) -> int:
        """The byte that asks a core at one setting for `command` in this design's parameter set."""
        names_its_set = command in CHOOSE_A_SET and self.resolve(given).get("ALL_SETS")
        return command | self.set_number << SET_SHIFT if names_its_set else command

    def signed_message(self, signature: bytes, message: bytes) -> bytes:
        """NIST's `sm`."""
        return signature + message if self.signature_first else message + signature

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
        values = {**self.fixed, **self.resolve(given), **(self.fast_form if fast else {})}
        module = self.module
        if self.masked_top and values.pop(MASKED.name):
            module = self.masked_top.module
            values = {name: value for name, value in values.items() if name not in self.masked_top.lacks}
        return Top(module, values, tuple(map(Path, self.files)), foreign=bool(self.files))

    def published_for(self, given: Values | None = None) -> list[Published]:
        """The published figures that correspond to this setting."""
        values = self.resolve(given)
        return [entry for entry in self.published if self.resolve(entry.parameters) == values]
