# SPDX-License-Identifier: Apache-2.0
"""Finds a design's variables and instances in its source, by their paths from the top."""

import contextlib
from collections.abc import Iterator
from typing import Any, Literal

from pqgates import hdl
from pqgates.hdl import Top


class Source:
    """The RTL as slang elaborates it."""

    def __init__(self, top: Top) -> None:
        slang, self.top = hdl.slang(), top
        options = slang.ast.CompilationOptions()
        options.topModules = {top.module}
        options.paramOverrides = [f"{name}={value}" for name, value in top.parameters.items()]
        texts = zip(top.sources(), top.texts().values(), strict=True)
        self._lines = [
            (path, number, line) for path, text in texts for number, line in enumerate(text.split("\n"), start=1)
        ]
        code = "\n".join(["`define SYNTHESIS", *(line for _, _, line in self._lines)])
        self._compilation, self._manager = slang.ast.Compilation(slang.Bag([options])), slang.SourceManager()
        self._compilation.addSyntaxTree(slang.syntax.SyntaxTree.fromText(code, self._manager))
        self._root = self._compilation.getRoot().topInstances[0]

    def symbol(self, path: str) -> Any:
        """The variable or instance at a path from the top, if there is one."""
        return self._root.body.lookupName(path) if path else self._root

    def path(self, symbol: Any) -> str:
        """The inverse of `symbol`."""
        return str(symbol.hierarchicalPath).partition(".")[2]

    def members(self, scope: Any = None) -> Iterator[Any]:
        """All that the design declares, or a part of it, at any depth."""
        ast = hdl.slang().ast
        for member in self._root.body if scope is None else scope:
            yield member
            if isinstance(member, ast.InstanceSymbol):
                yield from self.members(member.body)
            elif isinstance(member, ast.InstanceArraySymbol | ast.GenerateBlockArraySymbol) or (
                isinstance(member, ast.GenerateBlockSymbol) and not member.isUninstantiated
            ):
                yield from self.members(member)

    def is_instance(self, path: str) -> bool:
        """Whether a path names an instance of a module, and not a generate block."""
        return isinstance(self.symbol(path), hdl.slang().ast.InstanceSymbol)

    def attributes(self, path: str) -> dict[str, str]:
        """The attributes of a variable, or of an instance's module, as text. A modulus is no text."""
        symbol = self.symbol(path)
        given = self._compilation.getAttributes(symbol.definition if self.is_instance(path) else symbol)
        return {
            attribute.name: attribute.value.convertToStr().value for attribute in given if attribute.name != "modulus"
        }

    def direction(self, path: str, port: str) -> Literal["in", "out", ""]:
        """Which way a port of an instance goes, if it is one."""
        found = self.symbol(path).body.findPort(port)
        return "" if found is None else "in" if found.direction == hdl.slang().ast.ArgumentDirection.In else "out"

    def outputs(self, path: str) -> list[str]:
        """The paths of an instance's output ports."""
        names = [port.name for port in self.symbol(path).body.portList]
        return [f"{path}.{name}" if path else name for name in names if self.direction(path, name) == "out"]

    def module(self, path: str) -> str:
        """The name of an instance's module."""
        return str(self.symbol(path).definition.name)

    def line(self, variable: str) -> str:
        """The file and line that declare a variable, or else the nearest block around it."""
        location = self._manager.getFullyExpandedLoc(self._nearest(variable).location)
        path, number, line = self._lines[self._manager.getLineNumber(location) - 2]
        own = path.read_text(encoding="utf-8-sig", errors="replace").split("\n")
        if own[number - 1 : number] != [line] and line in own:  # an included file has pushed it down
            number = own.index(line) + 1
        return f"{path.relative_to(hdl.root().parent) if path.is_relative_to(hdl.root()) else path}:{number}"

    def _nearest(self, name: str) -> Any:
        while name:
            with contextlib.suppress(RuntimeError):  # a name from synthesis, such as words.0.0, need not parse
                if (symbol := self.symbol(name)) is not None:
                    return symbol
            name = name.rpartition(".")[0]
        return self._root
