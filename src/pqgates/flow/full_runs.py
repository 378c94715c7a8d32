# SPDX-License-Identifier: Apache-2.0
"""The full runs of `leakage` and `faults` on a masked core, in parts that are each cached by content."""

import dataclasses
import functools
import inspect
import json
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from pqgates import cache
from pqgates.design import Design
from pqgates.flow import faults, leakage, yosys
from pqgates.flow.leakage import Report, Step, core, mapped, tables, unit
from pqgates.flow.leakage.circuit import Circuit
from pqgates.flow.leakage.domains import Domains
from pqgates.flow.leakage.marks import Marks
from pqgates.flow.leakage.simulator import BATCH
from pqgates.formats.randomness import ShakeStream
from pqgates.masking import Campaign, Exchange, Experiment, Masking, Unit
from pqgates.options import Values

_TRACES = {"decaps": 200_000, "sign": 40_000}
_OTHER_TRACES = 20_000
_UNDEFENDED_RUNS = 1000
_FOR_CORES = ("core", "host", "mapped", "plain", "plot", "reveals", "ttest", "unroller")
"""The checker's files that no unit's outcome depends on."""


class Result(NamedTuple):
    """What one part counted, and why it failed if it did."""

    figures: dict[str, float]
    failure: str = ""


def _code(package: Any, but: Sequence[str] = ()) -> list[bytes]:
    paths = sorted(Path(package.__file__).parent.iterdir())
    return [path.read_bytes() for path in paths if path.is_file() and path.stem not in but]


def _cached(label: str, inputs: Iterable[object], run: Callable[[], Result]) -> Result:
    def make(folder: Path) -> None:
        (folder / "result.json").write_text(json.dumps(run()), encoding="utf-8")

    folder = cache.entry("full", label, [each if isinstance(each, bytes) else repr(each) for each in inputs], make)
    return Result(*json.loads((folder / "result.json").read_text(encoding="utf-8")))


def _packets(commands: Sequence[Exchange]) -> list[object]:
    return [dataclasses.astuple(exchange) for exchange in commands]


def _result(report: Report, **figures: float) -> Result:
    return Result({**figures, "leaks": len(report.leaks) + report.more_leaks}, "".join(map(str, report.leaks[:1])))


def _unit_inputs(declared: Unit) -> list[object]:
    return [unit.top_of(declared).digest(), dataclasses.replace(declared, files=())]


def of_unit(declared: Unit) -> Result:
    """Steps 1 and 3 on one unit."""

    def run() -> Result:
        traces = unit.whole_batches(declared.full_traces, tables.FEWEST_TRACES)
        report = unit.check_part(declared, core.UNIT_STEPS, traces, seed=0)
        assert report is not None
        return _result(report, exact=int(Step.GADGETS in report.steps), traces=report.traces, max_t=report.max_t or 0)

    return _cached(declared.module, [*_unit_inputs(declared), yosys.version(), *_code(leakage, _FOR_CORES)], run)


class FullRun:
    """All the parts of one masked setting. Step 4 and the campaigns are cut to `percent` of their counts."""

    def __init__(self, design: Design, values: Values, percent: int = 100) -> None:
        self._design, self._values, self._percent = design, design.resolve(values), percent
        self._cut = {"percent": percent} if percent < 100 else {}

    def parts(self) -> dict[str, Callable[[], Result]]:
        """By name. A name's first word is `units`, `netlist`, `traces`, `flips` or `undefended`."""
        declared, part = self._design.at(self._values), functools.partial
        masking, campaigns = declared.masking(self._values), declared.faults(self._values)
        if masking is None:
            return {}
        return {
            "units": part(self._units, masking),
            **{f"netlist {name}": part(self._netlist, name) for name in mapped.NETLISTS},
            **{f"traces {name}": part(self._traces, name, each) for name, each in masking.experiments.items()},
            **{f"flips {name}": part(self._flips, name, each, True) for name, each in campaigns.items()},
            **{
                f"undefended {name}": part(self._flips, name, each, False)
                for name, each in campaigns.items()
                if each.verdicts
            },
        }

    def _cached(self, inputs: Iterable[object], run: Callable[[], Result]) -> Result:
        return _cached(self._design.name, [self._design.top(self._values).digest(), *inputs], run)

    def _checked(self, inputs: Iterable[object], run: Callable[[], Result], but: Sequence[str] = ()) -> Result:
        return self._cached([*inputs, yosys.version(), *_code(leakage, but)], run)

    def _units(self, masking: Masking) -> Result:
        def run() -> Result:
            units = core.units_of(Marks(Circuit(self._design.top(self._values))), masking)
            results = [of_unit(each) for each in units]
            figures = [each.figures for each in results]
            traces = [each["traces"] for each in figures if each["traces"]]
            totals = {name: sum(each[name] for each in figures) for name in ("exact", "leaks")}
            totals |= {"sampled": len(traces), "traces": max(traces, default=0), "fewest": min(traces, default=0)}
            totals |= {"with_fewest": traces.count(totals["fewest"]), "max_t": max(each["max_t"] for each in figures)}
            return Result(totals, next((each.failure for each in results if each.failure), ""))

        return self._checked(map(_unit_inputs, masking.units), run)

    def _netlist(self, name: str) -> Result:
        def run() -> Result:
            report, marks = Report(), Marks(Circuit(self._design.top(self._values)))
            module = mapped.of_core(self._design, self._values, name)
            cells = mapped.check(report, marks, Domains(marks), name, module)
            return _result(report, cells=cells)

        return self._checked([name], run)

    def _traces(self, name: str, experiment: Experiment) -> Result:
        traces, random = max(_TRACES.get(name, _OTHER_TRACES) * self._percent // 100, BATCH), ShakeStream(b"")

        def run() -> Result:
            options: dict[str, Any] = {"steps": [Step.DOMAINS, Step.CORE, Step.REVEALS], "netlists": ()}
            report = leakage.check_core(self._design, self._values, traces=traces, operations=[name], **options)
            figures = {"traces": report.traces, "cycles": len(report.curves[0].t), "max_t": report.max_t or 0}
            return _result(report, **figures, **self._cut, secrets=core.secrets_for(report.traces))

        secret = experiment.secret(random)
        sample = [_packets(experiment.commands(secret, random)), experiment.reveals(secret)]
        return self._checked([name, traces, self._cut, experiment.fixed, experiment.unused, *sample], run, ["mapped"])

    def _flips(self, name: str, campaign: Campaign, defended: bool) -> Result:
        options: dict[str, Any] = {"runs": faults.ALL, "percent": self._percent}
        if not defended:
            options = {"runs": _UNDEFENDED_RUNS, "without": ["all"]}

        def run() -> Result:
            outcome = faults.run_campaigns(self._design, self._values, operations=[name], **options)
            figures: dict[str, float] = {each: getattr(outcome, each) for each in ("runs", *faults.CLASSES)}
            if defended:
                return Result(figures | self._cut, "".join(f"critical: {each}" for each in outcome.critical_runs[:1]))
            return Result(figures, "" if outcome.critical else "no run is critical even without the countermeasures")

        declared = [_packets(campaign.commands), campaign.verdicts, campaign.control, campaign.decisive]
        judge = Path(inspect.getfile(campaign.critical)).read_bytes()
        # A comment says what stands in a countermeasure's place.
        text = [] if defended else self._design.top(self._values).fingerprint()
        return self._cached([name, options, *declared, campaign.patience, judge, *text, *_code(faults)], run)
