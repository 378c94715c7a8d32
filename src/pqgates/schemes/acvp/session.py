# SPDX-License-Identifier: Apache-2.0
"""NIST's ACVP vector sets on the cores: answer a prompt, and compare the answers with the expected ones."""

import warnings
from collections.abc import Callable, Collection, Iterator
from contextlib import ExitStack
from dataclasses import dataclass, field
from typing import cast

from pqgates import progress
from pqgates.design import Design
from pqgates.errors import BadKey, InputError, OperationFailed, SimulationError, WeakPrehashWarning
from pqgates.formats.acvp import Answer, Answers, Document, Group, VectorSet
from pqgates.options import Options
from pqgates.schemes import find, modules_named
from pqgates.schemes.acvp.questions import ALGORITHMS, VERDICT, Question, Reader
from pqgates.schemes.device import open_device
from pqgates.schemes.scheme import Scheme


def _reader_of(algorithm: str) -> type[Reader]:
    """A scheme whose tests have a layout of their own lists its reader in the `READERS` of its `acvp.py`."""
    own = (module.READERS[algorithm] for module in modules_named("acvp") if algorithm in module.READERS)
    return next(own, Reader)


@dataclass(frozen=True)
class Mismatch:
    """A test that failed. `field` and `byte` are None where they do not apply."""

    group: int
    test: int
    cause: str
    field: str | None = None
    byte: int | None = None

    def __str__(self) -> str:
        return f"group {self.group}, test {self.test}: {self.cause}"


@dataclass(frozen=True)
class _Test:
    number: int
    place: str
    question: Question
    expected: Answer | None


@dataclass
class GroupRun:
    """One group: what is to be run of it, and what came out."""

    number: int
    parameter_set: str
    function: str
    size: int
    design: Design | None = None
    tests: list[_Test] = field(default_factory=list, repr=False)
    why_skipped: str | None = None
    answers: list[tuple[int, Answer]] = field(default_factory=list, repr=False)
    passed: int = 0
    mismatches: list[Mismatch] = field(default_factory=list)

    @property
    def skipped(self) -> int:
        """How many of its tests are not run."""
        return self.size - len(self.tests)


class Session:
    """A vector set that has been read and checked through, so that damage shows before any simulation.

    Args:
        prompt: the tests. An internal projection is compared with its own answers.
        expected: the answers to compare with.
        options: how to open each core.
        only: the names of the sets to run; by default all that are offered.
        count: how many tests of each group to run; by default all.
    """

    def __init__(
        self,
        prompt: VectorSet,
        expected: VectorSet | None = None,
        options: Options | None = None,
        *,
        only: Collection[str] = (),
        count: int | None = None,
    ) -> None:
        self._prompt, self._options, self._count = prompt, options or Options(), count
        self._only = {find(name.lower()).name for name in only}
        self.algorithm = prompt.head.text("algorithm")
        if self.algorithm not in ALGORITHMS:
            prompt.head.fail(f"it is for {self.algorithm}, and pqgates answers {', '.join(ALGORITHMS)}")
        self.mode = prompt.head.text("mode", ALGORITHMS[self.algorithm].modes)
        if expected is not None:
            self._check_belongs(expected)
        self.expected = expected
        """Where the answers are compared; None if nowhere."""
        self.groups = [self._plan(number, group) for number, group in prompt.groups.items()]
        if self.expected is not None:
            for run in self.groups:
                run.tests = [self._with_answer(run, test, self.expected) for test in run.tests]

    def run(self) -> Iterator[GroupRun]:
        """Run the groups in the file's order, and give each as it ends."""
        total, done = sum(len(group.tests) for group in self.groups), 0
        with ExitStack() as stack:
            update = stack.enter_context(progress.job(f"{self.algorithm} {self.mode}", total))
            core_of = self._cores(stack)
            for group in self.groups:
                for test in group.tests:
                    _answer(core_of(cast(Design, group.design)), group, test)
                    update(done := done + 1)
                yield group

    @property
    def mismatches(self) -> list[Mismatch]:
        """The tests that have failed so far."""
        return [mismatch for group in self.groups for mismatch in group.mismatches]

    def answers(self) -> Answers:
        """What the response holds, after `run`. It leaves out what was skipped."""
        return {group.number: group.answers for group in self.groups if group.answers}

    def _check_belongs(self, expected: VectorSet) -> None:
        for name in ("algorithm", "mode", "revision", "vsId"):
            ours, theirs = self._prompt.label(name), expected.label(name)
            if None not in (ours, theirs) and ours != theirs:
                expected.head.fail(f"it belongs to another prompt: its {name} is {theirs!s:.60}, not {ours!s:.60}")

    def _plan(self, number: int, group: Group) -> GroupRun:
        kind = _reader_of(self.algorithm)
        name, design_name = kind.parameter_set(self.algorithm, group.fields)
        run = GroupRun(number, name, self.mode, len(group.tests))
        try:
            run.design = design = find(design_name)
        except InputError:
            run.why_skipped = f"{name} is not offered"
            return run
        reader = kind(ALGORITHMS[self.algorithm], self.mode, design, group.fields)
        run.function = reader.function
        tests = [_Test(each, test.place, reader.question(test), None) for each, test in group.tests.items()]
        if self.expected is None and any(group.tests[t.number].has(name) for t in tests for name in t.question.answers):
            self.expected = self._prompt
        if self._only and design.name not in self._only:
            run.why_skipped = "another set was asked for"
            return run
        built = design.operations_for(self._options.parameters)
        if tests and self._options.backend == "rtl" and tests[0].question.operation not in built:
            run.why_skipped = f"this build has no {tests[0].question.operation}"
            return run
        run.tests = tests[: self._count]
        run.why_skipped = f"only the first {self._count:,} were asked for" if run.skipped else None
        return run

    def _with_answer(self, run: GroupRun, test: _Test, expected: VectorSet) -> _Test:
        group = expected.groups.get(run.number)
        given = group.tests.get(test.number) if group else None
        if given is None:
            expected.head.fail(f"it has no answer for group {run.number}, test {test.number}")
        names = test.question.answers
        answer: Answer = {name: given.flag(name) if name == VERDICT else given.data(name) for name in names}
        return _Test(test.number, test.place, test.question, answer)

    def _cores(self, stack: ExitStack) -> Callable[[Design], Scheme]:
        cores: dict[str, Scheme] = {}

        def core_of(design: Design) -> Scheme:
            if design.name not in cores:
                first = next(iter(cores.values()), None)
                if first and first.parameters.get("ALL_SETS"):
                    cores[design.name] = first.as_set(design)
                else:
                    cores[design.name] = cast(Scheme, stack.enter_context(open_device(design, self._options)))
            return cores[design.name]

        return core_of


def paired(prompt: Document, expected: Document | None) -> Iterator[tuple[VectorSet, VectorSet | None]]:
    """Each vector set of a prompt with its expected results. Where those hold several sets, the vsId decides."""
    for asked in prompt.sets:
        if expected is None or len(prompt.sets) == len(expected.sets) == 1:
            yield asked, expected.sets[0] if expected else None
            continue
        fitting = [each for each in expected.sets if each.label("vsId") == asked.label("vsId")]
        if len(fitting) != 1:
            asked.head.fail(f"the expected results hold {len(fitting)} vector sets with its vsId, not one")
        yield asked, fitting[0]


def _answer(core: Scheme, group: GroupRun, test: _Test) -> None:
    try:
        # NIST's tests ask for the standard's own key checks and no more, and pair every set with every pre-hash.
        with core.trusting_keys(), warnings.catch_warnings(action="ignore", category=WeakPrehashWarning):
            answer = test.question.run(core)
    except (BadKey, OperationFailed) as error:
        if test.expected is None:
            raise type(error)(f"{test.place}: {error}") from error
        group.mismatches.append(Mismatch(group.number, test.number, str(error)))
        return
    except (InputError, SimulationError) as error:
        raise type(error)(f"{test.place}: {error}") from error
    group.answers.append((test.number, answer))
    if test.expected is None:
        return
    for name, ours in answer.items():
        if ours != (theirs := test.expected[name]):
            group.mismatches.append(Mismatch(group.number, test.number, *_difference(name, ours, theirs)))
            return
    group.passed += 1


def _difference(name: str, ours: bytes | bool, theirs: bytes | bool) -> tuple[str, str, int | None]:
    if isinstance(ours, bool) or isinstance(theirs, bool):
        return f"{name} is {str(ours).lower()}, but {str(theirs).lower()} is expected", name, None
    shared = min(len(ours), len(theirs))
    byte = next((index for index in range(shared) if ours[index] != theirs[index]), shared)
    sizes = f": computed {len(ours):,} bytes, expected {len(theirs):,}" if len(ours) != len(theirs) else ""
    return f"{name} differs from the expected one at byte {byte}{sizes}", name, byte
