import dataclasses

import pytest

import pqgates
from pqgates.flow.scoreboard import results, rows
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
    only = dataclasses.replace(SPM, settings=({},), published=SPM.published_for())
    for module in ("plan", "board"):
        monkeypatch.setattr(f"pqgates.flow.scoreboard.{module}.designs", lambda: [only])
    (tmp_path / "docs").mkdir()
    (tmp_path / "README.md").write_text("before\n<!-- scoreboard:start -->old<!-- scoreboard:end -->\nafter\n")
    board = Board(tmp_path)
    board.update(board.select(kinds=[Kind.CYCLES, Kind.XC7]))
    return board


def page(board):
    return (board.root / "docs" / "results.md").read_text()


def files(board):
    return {path: path.read_bytes() for path in (board.root / "docs").rglob("*") if path.is_file()}


def test_the_pages_hold_what_bench_and_synth_report(board, command):
    cycles, luts = command("bench", "spm-128")[1]["cycles"]["multiply"], command("synth", "spm-128")[1]["lut"]
    readme = (board.root / "README.md").read_text()
    assert readme.startswith("before\n") and readme.endswith("end -->\nafter\n")
    assert f"| multiply | {cycles:,} | 4,256 | {luts:,} | 1,407 |" in readme
    assert f"| {cycles:,} |" in page(board) and f"| `spm-128` | {luts:,} |" in page(board)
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


def test_wins_ties_and_losses_are_stated_by_metric():
    paper = dataclasses.replace(SPM.published[0], parameters={}, figures={"load+multiply": 100, "lut": 50, "dsp": 0})
    design = dataclasses.replace(SPM, settings=({},), published=[paper])
    recorded = {CYCLES: Record("", {"load": 10, "multiply": 40}), AREA: Record("", {"lut": 75, "dsp": 0}, "Yosys")}
    text = Page(rows.families([design], recorded), recorded, ()).results()
    assert "| cycles | 1 | 0 | 0 | 0 |" in text and "| DSP | 0 | 1 | 0 | 0 |" in text
    assert "| LUT | 0 | 0 | 1 | 0 | [spm](#spm) |" in text
    assert "| 100 (0.50×) | 50 (**1.50×**) | 0 |" in text
