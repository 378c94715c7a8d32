# SPDX-License-Identifier: Apache-2.0
"""Checked cycle counts, cached so that a sweep or the scoreboard simulates each setting once."""

import inspect
import json
from collections.abc import Callable, Mapping
from pathlib import Path

from pqgates import cache
from pqgates.design import Design
from pqgates.errors import SimulationError
from pqgates.flow import metrics
from pqgates.options import Options, Values
from pqgates.schemes.device import Device, open_device


def check_floors(design: Design, values: Values, cycles: Mapping[str, int]) -> None:
    """Refuse a count that the hardware cannot reach."""
    for name, floor in design.floor(design.resolve(values)).items():
        if (count := metrics.value(cycles, name)) is not None and count < floor:
            raise SimulationError(
                f"{design.name}: {name} counts {count:,} cycles, below its floor of {floor:,}, so one of them is wrong"
            )


def measure(design: Design, values: Values) -> dict[str, int]:
    """Run the design's bench now."""
    with open_device(design, Options(parameters=values)) as device:
        cycles = dict(device.bench().cycles)
    check_floors(design, values, cycles)
    return cycles


def cached(design: Design, values: Values) -> dict[str, int]:
    """The bench's result for today's RTL, model and host code."""
    with open_device(design, Options(parameters=values)) as device:
        folder = _entry(device, lambda: device.bench().cycles)
    cycles: dict[str, int] = json.loads((folder / "cycles.json").read_text())
    check_floors(design, values, cycles)
    return cycles


def remember(device: Device, cycles: Mapping[str, int]) -> None:
    """Keep the result of a bench that has just run, unless stalls stretched it."""
    if not device.options.stalls:
        _entry(device, lambda: cycles)


def inputs(device: Device) -> list[str | bytes]:
    """What decides the result of this device's bench."""
    owners = [type(device), type(getattr(device, "model", device))]
    folders = dict.fromkeys(Path(inspect.getfile(owner)).parent for owner in owners)
    paths = [path for folder in folders for path in sorted(folder.glob("*.py"))]
    # Our declarations matter only through the parameters, and change with every published figure.
    code = [path.read_bytes() for path in paths if path.name != "designs.py" or device.design.files]
    return [device.design.top(device.parameters, fast=True).digest(), *code]


def _entry(device: Device, bench: Callable[[], Mapping[str, int]]) -> Path:
    def make(folder: Path) -> None:
        (folder / "cycles.json").write_text(json.dumps(dict(bench())))

    return cache.entry("bench", device.design.name, inputs(device), make)
