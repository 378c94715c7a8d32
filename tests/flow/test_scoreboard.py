# SPDX-License-Identifier: Apache-2.0
import dataclasses

import pytest

import pqgates
from pqgates.claims import Published, Software
from pqgates.cli.app import run
from pqgates.flow.scoreboard import results, rows, verifiers
from pqgates.flow.scoreboard.board import Board
from pqgates.flow.scoreboard.page import Page
from pqgates.flow.scoreboard.plan import Kind
from pqgates.flow.scoreboard.results import Key, Record

SPM = pqgates.find("spm-128")
CYCLES = Key.of("spm-128", SPM.resolve(), Kind.CYCLES)
AREA = Key.of("spm-128", SPM.resolve(), Kind.XC7)


@pytest.fixture
def board(tmp_path, monkeypatch):
    """A scoreboard whose catalogue is one design, with the cycles and area of its default setting recorded."""
    only = dataclasses.replace(SPM, settings=({},), routed=({},), published=SPM.published_for())
    for module in ("plan", "board"):
        monkeypatch.setattr(f"pqgates.flow.scoreboard.{module}.designs", lambda: [only])
    monkeypatch.setattr("pqgates.flow.scoreboard.wrappers.PARTS", {})
    (tmp_path / "docs").mkdir()
    (tmp_path / "README.md").write_text("before\n<!-- scoreboard:start -->old<!-- scoreboard:end -->\nafter\n")
    board = Board(tmp_path)
    board.update(board.select(kinds=[Kind.CYCLES, Kind.XC7]))
    return board


def page(board):
    return (board.root / "docs" / "results.md").read_text()


def files(board):
    return {path: path.read_bytes() for path in (board.root / "docs").rglob("*") if path.is_file()}


def test_the_pages_hold_what_bench_and_synth_report(board, command, capsys):
    cycles, area = command("bench", "spm-128")[1]["cycles"]["multiply"], command("synth", "spm-128")[1]
    slices = round(area["lut"] / 4 + area["ff"] / 8 + 200 * area["bram36"])
    ratio = f"{1340 * 4256 / (slices * cycles):.2f}×"
    readme = (board.root / "README.md").read_text()
    assert readme.startswith("before\n") and readme.endswith("end -->\nafter\n")
    assert f"| multiply | {cycles:,} | {slices:,} | Zhang et al. | {ratio} |" in readme
    assert run(["bench", "spm-128"]) == 0 and f"1,340 × 4,256 {ratio}" in " ".join(capsys.readouterr().out.split())
    assert f"| {cycles:,} |" in page(board) and f"| `spm-128` | {slices:,} | {area['lut']:,} |" in page(board)
    assert "| `spm-128` | not measured |" in page(board)  # its routed clock
    assert "](plots/overview.svg)" in page(board) and (board.root / "docs/plots/overview.svg").is_file()


def test_a_second_run_changes_nothing(board, command):
    before = files(board)
    status, outcome = command("scoreboard", "--root", board.root, "--only", "cycles", "--only", "xc7")
    assert (status, len(outcome["measured"])) == (0, 2) and files(board) == before
    assert [task.kind for task in board.changed(board.tasks)] == [Kind.ECP5]
    assert command("scoreboard", "--root", board.root, "--check")[0] == 0


def test_check_finds_a_wrong_figure_and_writes_nothing(board, command):
    with results.editing(board.file) as recorded:
        recorded[CYCLES] = dataclasses.replace(recorded[CYCLES], figures={**recorded[CYCLES].figures, "multiply": 7})
    before = files(board)
    status, outcome = command("scoreboard", "--root", board.root, "--check")
    assert status == 1 and "recorded as 7" in outcome["different"][0]
    assert "results.md is not what results.json gives" in outcome["different"] and files(board) == before


def test_figures_of_changed_rtl_are_marked(board, command, edit_spm):
    edit_spm("// a comment")
    assert command("scoreboard", "--root", board.root, "--check", "--cached")[0] == 0
    edit_spm("logic never_measured;")
    status, outcome = command("scoreboard", "--root", board.root, "--check", "--cached")
    assert (status, outcome["stale"]) == (1, [str(CYCLES), str(AREA)])
    assert "†" not in page(board)
    status, outcome = command("scoreboard", "--root", board.root, "--cached")
    assert (status, outcome["measured"]) == (0, []) and "† |" in page(board)


def test_a_failure_keeps_the_earlier_figures(board, command, edit_spm):
    before = results.load(board.file)
    edit_spm("this does not parse")
    status, outcome = command("scoreboard", "--root", board.root, "--only", "xc7")
    assert status == 3 and len(outcome["failed"]) == 1
    assert results.load(board.file)[AREA] == dataclasses.replace(before[AREA], stale=True)


def test_bad_input_changes_nothing(board, command):
    assert "no design matches 'spn-*'" in command("scoreboard", "spn-*", "--root", board.root)[1]["error"]
    board.file.write_text("<<<<<<< HEAD")
    assert command("scoreboard", "--root", board.root)[0] == 2
    assert board.file.read_text() == "<<<<<<< HEAD"


def test_records_of_settings_that_are_no_longer_planned_are_dropped(board, command):
    with results.editing(board.file) as recorded:
        recorded[Key.of("spm-128", {"POSITIONS": 16}, Kind.XC7)] = recorded[AREA]
    assert command("scoreboard", "--root", board.root, "--cached")[0] == 0
    assert {key.parameters for key in results.load(board.file)} == {AREA.parameters}


def paper(name, parameters=None, **figures):
    return Published(name, "Vivado", "Artix-7", figures, parameters or {})


def measured(design, values, cycles, lut, stale=False):
    area = {"lut": lut, "ff": 0, "dsp": 0, "bram36": 0}
    return {
        Key.of(design.name, design.resolve(values), Kind.CYCLES): Record("", cycles, stale=stale),
        Key.of(design.name, design.resolve(values), Kind.XC7): Record("", area, "Yosys"),
    }


def render(design, published, recorded, settings=({},)):
    design = dataclasses.replace(design, settings=settings, published=published)
    return Page(rows.families([design], recorded), recorded, ()).results()


def test_the_ratio_sets_our_best_setting_against_the_rivals_best():
    published = [
        paper("Slow", multiply=1000, lut=400, ff=0, dsp=0, bram36=0),
        paper("Best et al.", {"POSITIONS": 2}, multiply=100, lut=400, ff=800, dsp=1, bram36=0.5, mhz=50),
        paper("Without area", multiply=1),
    ]
    recorded = measured(SPM, {}, {"multiply": 200}, 1600) | measured(SPM, {"POSITIONS": 4}, {"multiply": 50}, 800)
    text = render(SPM, published, recorded, ({}, {"POSITIONS": 4}))
    assert "| [`spm-128 POSITIONS=4`](#spm) | multiply | 50 | 200 | Best et al. | 4.0× | 12 MHz |" in text
    assert "| 1,000 (5.0×) | 400 (**0.25×**) |" in text and "| 100, 2.0 µs |" in text


@pytest.mark.parametrize(
    ("figures", "shown"),
    [
        ({"lut": 200}, "| ≥ 0.50× |"),
        ({"slices": 300}, "| 3.0× |"),
        ({"dsp": 45}, "| nothing to compare |"),
        ({"alms": 884}, "| nothing to compare |"),
    ],
)
def test_a_partly_published_area_gives_a_bound_or_no_ratio(figures, shown):
    assert shown in render(SPM, [paper("A", multiply=10, **figures)], measured(SPM, {}, {"multiply": 10}, 400))


def test_a_family_without_a_rival_shows_its_default_setting():
    design, few = pqgates.find("uov-ip"), {"LANES": 8}
    recorded = measured(design, few, {"sign": 30}, 40)
    recorded |= measured(design, {}, {"load_sk": 900, "sign": 20, "verify": 10}, 400, stale=True)
    text = render(design, [paper("A", sign=50)], recorded, ({}, few))
    assert "| [`uov-ip`](#uov) | sign | 20† | 100 | nothing to compare |" in text


def test_a_stale_or_missing_record_never_passes_for_a_current_ratio():
    published, old = [paper("A", multiply=30, slices=100)], measured(SPM, {}, {"multiply": 1}, 400, stale=True)
    assert "| [`spm`](#spm) | not measured |" in render(SPM, published, {})
    assert "| 30.0×† |" in render(SPM, published, old)
    both = old | measured(SPM, {"POSITIONS": 4}, {"multiply": 10}, 400)
    assert "| A | 3.0× |" in render(SPM, published, both, ({}, {"POSITIONS": 4}))


def test_a_core_that_only_verifies_is_not_set_against_one_that_also_signs():
    design, small = pqgates.find("ml-dsa-44"), {"VERIFY_ONLY": 1}
    whole = measured(design, {}, {"sign": 5, "verify": 10, "sign_mean": 20}, 400)
    recorded = whole | measured(design, small, {"verify": 10}, 40)
    text = render(design, [paper("A", verify=30, slices=100)], recorded, ({}, small))
    assert "| A | 3.0× |" in text and "| Cycles | sign | sign_mean | verify |" in text


def test_a_masked_rival_meets_only_a_masked_core():
    design, masked = pqgates.find("ml-kem-768"), {"MASKED": 1}
    published = [dataclasses.replace(paper("A", decaps=60, slices=100), parameters=masked)]
    recorded = measured(design, {}, {"decaps": 1}, 400) | measured(design, masked, {"decaps": 20}, 400)
    text = render(design, published, recorded, ({}, masked))
    assert "| A | 3.0× |" in text and "60.0×" not in text


def test_the_level_clock_is_against_the_rival_that_is_best_in_seconds():
    area = {"ff": 0, "dsp": 0, "bram36": 0}
    published = [
        paper("Few", multiply=20, lut=400, mhz=100, **area),
        paper("Fast", multiply=30, lut=400, mhz=450, **area),
    ]
    assert "| Few | 2.0× | 150 MHz, Fast |" in render(SPM, published, measured(SPM, {}, {"multiply": 10}, 400))


def test_software_says_whether_it_was_measured_or_published():
    design = dataclasses.replace(
        SPM, software=[Software.measured("A", {"multiply": 1.5}), Software.pqm4({"multiply": 9000})]
    )
    text = render(design, [], {})
    assert "| A | 1.5 µs | measured on" in text and "| 9,000 cycles | published: " in text


def test_the_verifiers_are_each_modules_smallest_and_fastest_setting():
    falcon = dataclasses.replace(
        pqgates.find("falcon-512"), settings=[{"LANES": lanes} for lanes in (1, 2, 4)], published=(), routed=()
    )
    recorded = {}
    for lanes, lut, verify in ((1, 400, 900), (2, 800, 500), (4, 1200, 300)):
        area = {"lut": lut, "ff": 0, "dsp": 0, "bram36": 0}
        for kind, figures in ((Kind.XC7, area), (Kind.CYCLES, {"load_pk": 10, "verify": verify})):
            recorded[Key.of(falcon.name, falcon.resolve({"LANES": lanes}), kind)] = Record("", figures)
    assert verifiers.text(rows.families([falcon, SPM], recorded)).splitlines()[2:] == [
        "| `falcon-512 LANES=1` | 400 | 0 | 0 | 100 | 910 |",
        "| `falcon-512 LANES=4` | 1,200 | 0 | 0 | 300 | 310 |",
    ]
