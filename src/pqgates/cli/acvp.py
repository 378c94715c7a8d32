# SPDX-License-Identifier: Apache-2.0
"""`pqgates acvp`."""

import dataclasses
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Annotated

import typer

from pqgates.cli import output
from pqgates.cli.invocation import Invocation
from pqgates.cli.options import AsJson, Assignments, BackendOption, Force, MeasuredForm, parse_values
from pqgates.errors import InputError
from pqgates.formats import acvp as files
from pqgates.options import Options
from pqgates.schemes.acvp.session import GroupRun, Session, paired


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
    """Answer NIST's ACVP tests of ML-KEM, ML-DSA, SLH-DSA or LMS. The exit status is 1 if an answer is wrong."""
    options = Options(backend=backend, parameters=parse_values(parameters), fast_form=not measured_form)
    with Invocation(force=force, as_json=as_json) as invocation:
        invocation.reads(prompt, "prompt")
        if expected:
            invocation.reads(expected, "expected results")
        response = invocation.creates(out, "response", is_text=True) if out else None
        asked = files.read_document(prompt, "prompt")
        answered = files.read_document(expected, "expected results") if expected else None
        sessions = [Session(*pair, options, only=only or (), count=count) for pair in paired(asked, answered)]
        for session in sessions:
            for group in session.run():
                if not as_json:
                    _show(invocation, group, _prefix(sessions, session))
        groups = [group for session in sessions for group in session.groups]
        report = _report(sessions, options)
        if not any(group.tests for group in groups):
            reason = next((group.why_skipped for group in groups if group.why_skipped), "it has no tests")
            cause = f"nothing in {prompt} was run, and {_total(groups)['skipped']:,} tests were skipped: {reason}"
            raise output.Failed(cause, report, InputError.exit_status)
        if response:
            response.write(files.format_response(asked, [session.answers() for session in sessions]))
        invocation.finish()
        if not as_json:
            runner = "the RTL" if backend == "rtl" else "the model"
            for session in sessions:
                invocation.say(f"{session.algorithm} {session.mode} on {runner}: {_summary(_total(session.groups))}")
            if out:
                invocation.say(f"Wrote {out}")
            elif any(session.expected is None for session in sessions):
                invocation.say("Add --expected FILE to check the answers, or -o RESPONSE to keep them.")
    failures = [f"{_prefix(sessions, session)}{each}" for session in sessions for each in session.mismatches]
    if failures:
        more = f"; {len(failures) - 1:,} more failed" if failures[1:] else ""
        raise output.Failed(f"{failures[0]}{more}", report)
    if as_json:
        output.emit_json(report)


def _prefix(sessions: Sequence[Session], session: Session) -> str:
    return f"vector set {sessions.index(session) + 1}, " if sessions[1:] else ""


def _report(sessions: Sequence[Session], options: Options) -> dict[str, object]:
    def listed(names: Iterable[str]) -> str | None:
        return ", ".join(dict.fromkeys(names)) or None

    numbered = list(enumerate(sessions, 1))
    return {
        "operation": "acvp",
        "algorithm": listed(session.algorithm for session in sessions),
        "mode": listed(session.mode for session in sessions),
        "backend": options.backend,
        "parameters": options.parameters,
        "compared_with": listed(session.expected.head.place for session in sessions if session.expected),
        **_total([group for session in sessions for group in session.groups]),
        "groups": [{**_fields(group), "vector_set": number} for number, each in numbered for group in each.groups],
        "mismatches": [
            {**dataclasses.asdict(mismatch), "vector_set": number}
            for number, each in numbered
            for mismatch in each.mismatches
        ],
    }


_COUNTS = {"passed": "passed", "failed": "failed", "unchecked": "answered and not checked", "skipped": "skipped"}


def _counts(group: GroupRun) -> dict[str, int]:
    failed = len(group.mismatches)
    unchecked = len(group.tests) - group.passed - failed
    return {"passed": group.passed, "failed": failed, "unchecked": unchecked, "skipped": group.skipped}


def _total(groups: Sequence[GroupRun]) -> dict[str, int]:
    return {name: sum(_counts(group)[name] for group in groups) for name in _COUNTS}


def _summary(counts: Mapping[str, int]) -> str:
    return ", ".join(f"{count:,} {_COUNTS[name]}" for name, count in counts.items() if count) or "no tests"


def _fields(group: GroupRun) -> dict[str, object]:
    head = {"group": group.number, "parameter_set": group.parameter_set, "function": group.function}
    return {**head, **_counts(group), "why_skipped": group.why_skipped}


def _show(invocation: Invocation, group: GroupRun, prefix: str) -> None:
    why = f" ({group.why_skipped})" if group.why_skipped else ""
    name = f"{prefix}group {group.number}, {group.parameter_set} {group.function}"
    invocation.say(f"{name}: {_summary(_counts(group))}{why}")
    for mismatch in group.mismatches:
        invocation.say(f"  test {mismatch.test}: {mismatch.cause}")
