# SPDX-License-Identifier: Apache-2.0
"""What the source says of a circuit: its `masking` attributes, and the line that declares each register."""

import functools
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

from pqgates.errors import InputError
from pqgates.flow.leakage.circuit import ONE, Circuit, Nets
from pqgates.flow.source import Source

_ROLES = ("shares", "fresh", "revealed", "opened")
_KINDS = ("gadget", "port", "reveal")
_WIDEST_WORD = 62
_OPTION = re.compile(r"\s*([\w$]+)\s*(?:,\s*([\w$]+)\s*)?(?::\s*([0-9]{1,19})\s*)?")


@dataclass(frozen=True)
class Instance:
    """A module in its place. The top's path is empty."""

    path: str
    kind: str
    """`gadget`, `port`, `reveal` or nothing."""

    def holds(self, name: str) -> bool:
        """Whether a variable or another instance lies inside it."""
        return name.startswith(f"{self.path}.") if self.path else bool(name)


@dataclass(frozen=True, kw_only=True)
class Mark:
    """A variable or port with a role."""

    name: str
    role: str
    nets: Nets
    instance: Instance
    direction: Literal["in", "out", ""]
    modulus: int = 2
    word: int = 1
    """The bits of each value mod `modulus`. A Boolean sharing is one of single bits mod 2."""
    uniform: bool = False

    def share(self, index: int) -> Nets:
        """The nets of one share."""
        half = len(self.nets) // 2
        return self.nets[index * half : (index + 1) * half]

    def words(self, nets: Nets) -> list[Nets]:
        """These nets of it, value by value."""
        return [nets[start : start + self.word] for start in range(0, len(nets), self.word)]


class Marks:
    """The roles of a circuit's signals. `shares`, `fresh` and `gadget` say for the top what attributes would."""

    def __init__(
        self, circuit: Circuit, shares: Sequence[str] = (), fresh: Sequence[str] = (), *, gadget: bool = False
    ) -> None:
        self.circuit, self.source = circuit, Source(circuit.top)
        self.instances: dict[str, Instance] = {"": Instance("", "gadget")} if gadget else {}
        self.top = self._instance("")
        shares, fresh = ([texts] if isinstance(texts, str) else texts for texts in (shares, fresh))
        given = [self._given(role, text) for role, texts in (("shares", shares), ("fresh", fresh)) for text in texts]
        named = [port for mark in given for port in mark.name.split(",")]
        if twice := {port for port in named if named.count(port) > 1}:
            raise InputError(f"--shares and --fresh name {min(twice)} twice")
        wires = {name: wire for name, wire in circuit.wires.items() if "masking" in wire.attributes}
        self.all = [*given, *(self._written(name) for name in wires if name not in named)]

    def _instance(self, path: str) -> Instance:
        if path not in self.instances:
            kind = self.source.attributes(path).get("masking", "")
            if kind and kind not in _KINDS:
                raise InputError(f"{self.source.line(path)}: a module's `masking` is one of {', '.join(_KINDS)}")
            self.instances[path] = Instance(path, kind)
        return self.instances[path]

    def _written(self, name: str) -> Mark:
        wire, parts = self.circuit.wires[name], name.split(".")
        paths = filter(self.source.is_instance, (".".join(parts[:count]) for count in range(len(parts))))
        instance = [self._instance(path) for path in paths][-1]
        role, where = wire.attributes["masking"].strip(), self.source.line(name)
        if role not in _ROLES:
            raise InputError(f"{where}: a signal's `masking` is one of {', '.join(_ROLES)}")
        try:
            numbers = {key: int(wire.attributes.get(key, "0"), 2) for key in ("modulus", "word", "uniform")}
        except ValueError:
            raise InputError(f"{where}: `modulus`, `word` and `uniform` are numbers") from None
        direction = self.source.direction(instance.path, name.removeprefix(f"{instance.path}."))
        return _mark(where, name, role, wire.nets, instance, direction, numbers)

    def _given(self, role: str, text: str) -> Mark:
        found = _OPTION.fullmatch(text)
        if not found or (found[2] and role == "fresh"):
            forms = "PORT or PORT0,PORT1" if role == "shares" else "one PORT"
            raise InputError(f"--{role} takes {forms}, and then :MODULUS unless it is Boolean; not {text!r}")
        names = [name for name in found.group(1, 2) if name]
        inputs, outputs = self.circuit.inputs, self.circuit.outputs
        ports = outputs if role == "shares" and names[0] in outputs else inputs
        for name in names:
            if name not in ports:
                side = "output" if ports is outputs else "input"
                raise InputError(f"{self.circuit.top.module} has no {side} {name}; it has {', '.join(ports)}")
        if len({len(ports[name]) for name in names}) > 1:
            raise InputError(f"the shares {names[0]} and {names[1]} differ in width")
        nets = tuple(net for name in names for net in ports[name])
        direction: Literal["in", "out"] = "out" if ports is outputs else "in"
        return _mark(f"--{role}", ",".join(names), role, nets, self.top, direction, {"modulus": int(found[3] or 0)})

    def with_role(self, role: str) -> Iterator[Mark]:
        """The marks of one role, anywhere."""
        return (mark for mark in self.all if mark.role == role)

    def ports(self, role: str, direction: str) -> list[Mark]:
        """The top's ports of one role."""
        return [mark for mark in self.with_role(role) if not mark.instance.path and mark.direction == direction]

    def around(self, net: int) -> list[Instance]:
        """The marked modules that declare a register."""
        found = []
        for name in self.circuit.variables(net):
            parts = name.split(".")
            found += [self.instances.get(".".join(parts[:count])) for count in range(len(parts))]
        return [instance for instance in found if instance and instance.kind]

    @functools.cached_property
    def revealed(self) -> frozenset[int]:
        """The nets at which a value becomes public. Where a register shows it, that is the register's input."""
        registers = self.circuit.registers
        nets = (net for mark in self.with_role("revealed") for net in mark.nets if net > ONE)
        return frozenset(registers[net].next if net in registers else net for net in nets)


def _mark(
    where: str,
    name: str,
    role: str,
    nets: Nets,
    instance: Instance,
    direction: Literal["in", "out", ""],
    numbers: Mapping[str, int],
) -> Mark:
    if role == "shares" and len(nets) % 2:
        raise InputError(f"{where}: {name} has {len(nets)} bits, which are not two shares")
    if role == "opened" and len(nets) != 1:
        raise InputError(f"{where}: {name} must be one bit")
    if role == "revealed" and instance.kind != "reveal":
        raise InputError(f'{where}: only a module marked `masking = "reveal"` may reveal a value')
    width, modulus, word = len(nets) // (2 if role == "shares" else 1), 2, 1
    if numbers.get("modulus"):
        modulus, word = numbers["modulus"], numbers.get("word") or width
        if width % word or word > _WIDEST_WORD or not 2 <= modulus <= 1 << word:
            raise InputError(f"{where}: {name} cannot hold values mod {modulus} in words of {word} bits")
    uniform = bool(numbers.get("uniform"))
    return Mark(
        name=name,
        role=role,
        nets=nets,
        instance=instance,
        direction=direction,
        modulus=modulus,
        word=word,
        uniform=uniform,
    )
