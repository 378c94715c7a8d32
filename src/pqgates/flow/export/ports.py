# SPDX-License-Identifier: Apache-2.0
"""What an export asks slang: the ports of a module, and whether a name is a keyword."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from pqgates import hdl
from pqgates.errors import ToolError
from pqgates.sim.build import Port


def is_keyword(word: str) -> bool:
    """Whether SystemVerilog reserves this word."""
    return len(hdl.slang().syntax.SyntaxTree.fromText(f"module {word}; endmodule").diagnostics) > 0


def elaborate(sources: Sequence[Path], module: str, parameters: Mapping[str, int] | None = None) -> list[Port]:
    """The ports of `module` in their declared order. Raises ToolError if slang finds an error anywhere below it."""
    slang = hdl.slang()
    options = slang.ast.CompilationOptions()
    options.topModules = {module}
    options.paramOverrides = [f"{name}={value}" for name, value in (parameters or {}).items()]
    compilation = slang.ast.Compilation(slang.Bag([options]))
    # A manager of its own, because the shared one never reads a file twice.
    manager = slang.SourceManager()
    for path in sources:
        compilation.addSyntaxTree(slang.syntax.SyntaxTree.fromFile(str(path), manager))

    if errors := [found for found in compilation.getAllDiagnostics() if found.isError()]:
        report = slang.DiagnosticEngine.reportAll(manager, errors)
        error = ToolError(f"slang failed: {next(line for line in report.splitlines() if 'error' in line).strip()}")
        error.add_note(report)
        raise error
    ports = compilation.getRoot().topInstances[0].body.portList
    return [Port(port.name, port.direction == slang.ast.ArgumentDirection.In, port.type.bitWidth) for port in ports]
