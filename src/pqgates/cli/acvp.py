# SPDX-License-Identifier: Apache-2.0
"""`pqgates acvp`."""

import dataclasses
from collections.abc import Mapping
from pathlib import Path
from typing import Annotated

import typer

from pqgates.cli import output
from pqgates.cli.invocation import Invocation
from pqgates.cli.options import AsJson, Assignments, BackendOption, Force, MeasuredForm, parse_values
from pqgates.errors import InputError
from pqgates.formats import acvp as files
from pqgates.options import Options
from pqgates.schemes.acvp.session import GroupRun, Session


def acvp(
    prompt: Annotated[
        Path, typer.Argument(metavar="PROMPT", help="NIST's prompt or internal projection: JSON, gzipped or not.")
    ],
    expected: Annotated[Path | None, typer.Option(metavar="FILE", help="The expected results to compare with.")] = None,
    out: Annotated[
        Path | None, typer.Option("-o", "--output", metavar="RESPONSE", help="Write the answers, in NIST's layout.")
    ] = None,
    only: Annotated[
        list[str] | None, typer.Option("--set", metavar="SET", help="Only this parameter set; may be repeated.")
    ] = None,
    count: Annotated[
        int | None, typer.Option(min=1, max=10**9, metavar="N", help="Only the first N tests of each group.")
    ] = None,
    parameters: Assignments = None,
    backend: BackendOption = "rtl",
    measured_form: MeasuredForm = False,
    force: Force = False,
    as_json: AsJson = False,
) -> None:
    """Answer NIST's ACVP tests of ML-KEM, ML-DSA or SLH-DSA. The exit status is 1 if an answer is wrong."""
    options = Options(backend=backend, parameters=parse_values(parameters), fast_form=not measured_form)
    with Invocation(force=force, as_json=as_json) as invocation:
        invocation.reads(prompt, "prompt")
        if expected:
            invocation.reads(expected, "expected results")
        response = invocation.creates(out, "response", is_text=True) if out else None
        session = Session(
            files.read(prompt, "prompt"),
            files.read(expected, "expected results") if expected else None,
            options,
            only=only or (),
            count=count,
        )
        for group in session.run():
            if not as_json:
                _show(invocation, group)
        counts = {name: sum(_counts(group)[name] for group in session.groups) for name in _COUNTS}
        mismatches = [mismatch for group in session.groups for mismatch in group.mismatches]
        report = {
            "operation": "acvp",
            "algorithm": session.algorithm,
            "mode": session.mode,
            "backend": backend,
            "parameters": options.parameters,
            "compared_with": session.expected and session.expected.head.place,
            **counts,
            "groups": [_fields(group) for group in session.groups],
            "mismatches": [dataclasses.asdict(mismatch) for mismatch in mismatches],
        }
        if not any(group.tests for group in session.groups):
            reason = next((group.why_skipped for group in session.groups if group.why_skipped), "it has no tests")
            cause = f"nothing in {prompt} was run, and {counts['skipped']:,} tests were skipped: {reason}"
            raise output.Failed(cause, report, InputError.exit_status)
        if response:
            response.write(session.response())
        invocation.finish()
        if not as_json:
            runner = "the RTL" if backend == "rtl" else "the model"
            invocation.say(f"{session.algorithm} {session.mode} on {runner}: {_summary(counts)}")
            if out:
                invocation.say(f"Wrote {out}")
            elif session.expected is None:
                invocation.say("Add --expected FILE to check the answers, or -o RESPONSE to keep them.")
    if mismatches:
        more = f"; {len(mismatches) - 1:,} more failed" if mismatches[1:] else ""
        raise output.Failed(f"{mismatches[0]}{more}", report)
    if as_json:
        output.emit_json(report)


_COUNTS = {"passed": "passed", "failed": "failed", "unchecked": "answered and not checked", "skipped": "skipped"}


def _counts(group: GroupRun) -> dict[str, int]:
    failed = len(group.mismatches)
    unchecked = len(group.tests) - group.passed - failed
    return {"passed": group.passed, "failed": failed, "unchecked": unchecked, "skipped": group.skipped}


def _summary(counts: Mapping[str, int]) -> str:
    return ", ".join(f"{count:,} {_COUNTS[name]}" for name, count in counts.items() if count) or "no tests"


def _fields(group: GroupRun) -> dict[str, object]:
    head = {"group": group.number, "parameter_set": group.parameter_set, "function": group.function}
    return {**head, **_counts(group), "why_skipped": group.why_skipped}


def _show(invocation: Invocation, group: GroupRun) -> None:
    why = f" ({group.why_skipped})" if group.why_skipped else ""
    invocation.say(f"group {group.number}, {group.parameter_set} {group.function}: {_summary(_counts(group))}{why}")
    for mismatch in group.mismatches:
        invocation.say(f"  test {mismatch.test}: {mismatch.cause}")
