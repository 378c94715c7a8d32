# SPDX-License-Identifier: Apache-2.0
"""What a fault can strike, and what can show a secret: the registers and the Reveals of the source."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from pqgates import hdl
from pqgates.errors import InputError
from pqgates.flow.source import Source


@dataclass(frozen=True)
class Register:
    """A variable that takes a non-blocking assignment, and is no RAM."""

    path: str
    width: int
    indices: tuple[range, ...]
    """Of an unpacked array."""

    @property
    def bits(self) -> int:
        """Of all its words."""
        return self.width * math.prod(map(len, self.indices))

    def name(self, bit: int) -> str:
        """One of its bits, for people. A word's bits count from 0."""
        word, position = divmod(bit, self.width)
        selects = f"[{position}]" if self.width > 1 else ""
        for indices in reversed(self.indices):
            word, place = divmod(word, len(indices))
            selects = f"[{indices[place]}]{selects}"
        return self.path + selects


@dataclass(frozen=True)
class Reveal:
    """An instance of a module marked `reveal`, with the paths of its signals."""

    path: str
    opened: list[str]
    values: list[str]
    width: int


def _assigned(target: Any) -> Iterator[Any]:
    ast = hdl.slang().ast
    if isinstance(target, ast.ConcatenationExpression):
        for operand in target.operands:
            yield from _assigned(operand)
    elif isinstance(target, ast.ValueExpressionBase):
        yield target.symbol
    else:
        yield from _assigned(target.value)


def registers(source: Source) -> list[Register]:
    """Every register of the design."""
    ast, symbols = hdl.slang().ast, dict[str, Any]()

    def visit(node: Any) -> Any:
        if isinstance(node, ast.AssignmentExpression) and node.isNonBlocking:
            symbols.update({source.path(symbol): symbol for symbol in _assigned(node.left)})
        return ast.VisitAction.Skip if isinstance(node, ast.Expression) else ast.VisitAction.Advance

    for member in source.members():
        if isinstance(member, ast.ProceduralBlockSymbol):
            member.body.visit(visit)
    found = []
    for path, symbol in sorted(symbols.items()):
        kind, indices = symbol.type.canonicalType, []
        while kind.isUnpackedArray:
            indices.append(range(kind.range.lower, kind.range.upper + 1))
            kind = kind.elementType.canonicalType
        if not kind.isIntegral:
            raise InputError(f"{source.line(path)}: a fault cannot strike {path}, which is not made of packed words")
        if "ram_style" not in source.attributes(path):
            found.append(Register(path, kind.bitWidth, tuple(indices)))
    return found


def reveals(source: Source) -> list[Reveal]:
    """Every Reveal of the design."""
    ast, found = hdl.slang().ast, []
    for instance in (member for member in source.members() if isinstance(member, ast.InstanceSymbol)):
        if source.attributes(source.path(instance)).get("masking") == "reveal":
            signals = [source.path(member) for member in instance.body if isinstance(member, ast.ValueSymbol)]
            roles = {path: source.attributes(path).get("masking") for path in signals}
            opened, values = ([path for path in signals if roles[path] == role] for role in ("opened", "revealed"))
            width = sum(source.symbol(path).type.bitWidth for path in values)
            found.append(Reveal(source.path(instance), opened, values, width))
    return found
