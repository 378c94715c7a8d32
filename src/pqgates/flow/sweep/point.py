# SPDX-License-Identifier: Apache-2.0
"""One point of a sweep. Each runs in a process of its own, so that a crash costs that point alone."""

import dataclasses
import hashlib
import json
import signal
import subprocess
import sys
from dataclasses import dataclass, field

from pqgates.errors import PqgatesError, ToolError
from pqgates.flow import cycles, yosys
from pqgates.flow.synthesis import synthesise
from pqgates.flow.target import Target
from pqgates.options import Options
from pqgates.schemes import find
from pqgates.schemes.device import open_device


@dataclass(frozen=True)
class Job:
    """What to measure."""

    design: str
    parameters: dict[str, int]
    target: Target
    liberty: tuple[str, ...] = field(default=(), repr=False)

    def fingerprint(self) -> str:
        """Names all that decides the result on this machine."""
        design = find(self.design)
        with open_device(design, Options(parameters=self.parameters)) as device:
            inputs = [self.design, str(self.target), self.liberty or None, yosys.version(), cycles.inputs(device)]
        return hashlib.sha256(repr(inputs).encode()).hexdigest()[:16]


@dataclass
class Point:
    """The outcome of a job. One that failed keeps what was measured before the failure."""

    parameters: dict[str, int]
    fingerprint: str = ""
    cycles: dict[str, int] = field(default_factory=dict)
    area: dict[str, float] = field(default_factory=dict)
    tool: str = ""
    error: str | None = None
    exit_status: int = 0

    def fail(self, error: PqgatesError) -> "Point":
        """Record why it has no result."""
        self.error, self.exit_status = str(error), error.exit_status
        return self

    @property
    def figures(self) -> dict[str, float]:
        """Cycles and area together."""
        return {**self.cycles, **self.area}


class Worker:
    """The process that measures one job."""

    def __init__(self, job: Job) -> None:
        self._job = job
        command = [sys.executable, "-P", "-c", f"import {__name__} as point; point.serve()"]
        pipe = subprocess.PIPE
        self._process = subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=pipe, text=True, errors="replace")

    def result(self) -> Point:
        """Give it the job and wait."""
        answer, complaints = self._process.communicate(json.dumps(dataclasses.asdict(self._job)))
        if (status := self._process.returncode) == 0:
            return Point(**json.loads(answer.splitlines()[-1]))
        cause = f"signal {-status}" if status < 0 else complaints.strip().rpartition("\n")[2] or f"status {status}"
        return Point(self._job.parameters).fail(ToolError(f"the process that measured it ended with {cause}"))

    def stop(self) -> None:
        """End it, and with it any tool that it is running."""
        self._process.terminate()
        try:
            self._process.wait(timeout=3)
        except subprocess.TimeoutExpired:
            self._process.kill()


def measure(job: Job) -> Point:
    """Check, count and synthesise one point in a new process."""
    return Worker(job).result()


def serve() -> None:
    """The worker's side: a job on standard input, and its point on standard output."""
    signal.signal(signal.SIGTERM, lambda number, frame: sys.exit(128 + number))
    fields = json.load(sys.stdin)
    job = Job(**{**fields, "target": Target(fields["target"])})
    point = Point(job.parameters)
    try:
        design = find(job.design)
        point.fingerprint = job.fingerprint()
        point.cycles = cycles.cached(design, job.parameters)
        report = synthesise(design, job.parameters, job.target, job.liberty)
        point.area, point.tool = report.figures(), report.tool
    except PqgatesError as error:
        point.fail(error)
    print(json.dumps(dataclasses.asdict(point)))
