# SPDX-License-Identifier: Apache-2.0
"""Area × time, ours against the best that is published. Every ratio is theirs over ours, so above 1 we are ahead."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from pqgates.claims import Published
from pqgates.design import Design
from pqgates.flow import metrics
from pqgates.flow.metrics import Figures
from pqgates.options import Values

_SLICES_EACH = {"lut": 1 / 4, "ff": 1 / 8, "dsp": 100, "bram36": 200}


def equivalent_slices(figures: Figures) -> int | None:
    """Area as one number. A resource that is not stated counts as zero; without LUTs or slices there is no area."""
    weighted = {name: figures.get(name, 0) * weight for name, weight in _SLICES_EACH.items()}
    if "lut" in figures:
        return round(sum(weighted.values()))
    return round(figures["slices"] + weighted["dsp"] + weighted["bram36"]) if "slices" in figures else None


@dataclass(frozen=True)
class Rival:
    """A published design's cost for one operation."""

    paper: Published
    cycles: float
    area: int

    @property
    def name(self) -> str:
        """The design's own name or its first author, with which a source begins."""
        first = re.split(r"[,:(]", self.paper.source)[0]
        has_coauthors = first.isalpha() and first.istitle() and self.paper.source.startswith(f"{first},")
        return f"{first} et al." if has_coauthors else first.strip()

    @property
    def is_understated(self) -> bool:
        """Whether its source leaves out a resource, so that a ratio against it is a lower bound."""
        return "lut" in self.paper.figures and not _SLICES_EACH.keys() <= self.paper.figures.keys()

    def ratio(self, cycles: float, area: int) -> float:
        """Its area × time over ours."""
        return self.cycles * self.area / (cycles * area)

    def level_mhz(self, cycles: float, area: int) -> float:
        """The clock at which our area × seconds equals its own, at its published clock."""
        return self.paper.figures["mhz"] / self.ratio(cycles, area)


def operations(papers: Iterable[Published]) -> list[str]:
    """The names of the cycle counts that these give."""
    return metrics.paired(name for paper in papers for name in paper.figures if name not in metrics.LABELS)


def _rivals(design: Design, operation: str, masked: bool) -> list[Rival]:
    """Masking costs area and time, so a masked core meets only masked ones, and a plain core only plain ones."""
    return [
        Rival(paper, paper.figures[operation], area)
        for paper in design.published
        if operation in paper.figures and design.is_masked(paper.parameters) == masked
        if (area := equivalent_slices(paper.figures))
    ]


def best_rival(design: Design, operation: str, masked: bool) -> Rival | None:
    """Of every setting of every source, the one with the least area × cycles."""
    return min(_rivals(design, operation, masked), key=lambda rival: rival.cycles * rival.area, default=None)


def best_clocked_rival(design: Design, operation: str, masked: bool) -> Rival | None:
    """Of those that give a clock, the one with the least area × seconds."""
    clocked = [rival for rival in _rivals(design, operation, masked) if "mhz" in rival.paper.figures]
    return min(clocked, key=lambda rival: rival.cycles * rival.area / rival.paper.figures["mhz"], default=None)


def does_the_whole_job(design: Design, values: Values) -> bool:
    """A core that only verifies is not set against rivals whose area also signs."""
    return design.operations_for(values) == tuple(design.operations)


def times(ratio: float, at_least: bool = False) -> str:
    """A ratio for people, with enough digits that a near tie still shows its side."""
    places = 3 if ratio != 1 and abs(ratio - 1) < 0.02 else 2 if ratio < 2 else 1
    return f"{'≥ ' * at_least}{ratio:.{places}f}×"
