# SPDX-License-Identifier: Apache-2.0
"""`leakage` and `faults` as users run them."""

import re
from pathlib import Path

import pytest

PAGE = (Path(__file__).parents[2] / "docs/guides/leakage.md").read_text()
MY_AND = """\
module my_and #(parameter USE_R = 1) (input clk, input rst_n, input a0, a1, b0, b1, r, output reg z0, z1);
  reg [1:0] inner;
  reg [1:0] crossed;
  always @(posedge clk or negedge rst_n)
    if (!rst_n) {inner, crossed, z0, z1} <= 0;
    else begin
      inner <= {a1 & b1, a0 & b0};
      crossed <= {a1 & b0, a0 & b1} ^ {2{r & USE_R[0]}};
      {z1, z0} <= inner ^ crossed;
    end
endmodule
"""
[OWN_UNIT] = re.findall(r"^\./run (leakage --file .*)", PAGE, re.MULTILINE)


@pytest.fixture(autouse=True)
def own_file(tmp_path):
    (tmp_path / "and.v").write_text(MY_AND)


def test_a_users_sound_unit_passes(cli):
    done = cli(f"{OWN_UNIT} --json")
    assert done.status == 0 and done.json["leaks"] == [] and done.json["steps"] == ["gadgets", "units"]
    assert done.json["traces"] >= 100_000 and 0 < done.json["max_t"] < 6
    assert "needs independent sharings" in cli(OWN_UNIT).out
    assert cli(f"{OWN_UNIT} --shares z0,z1 --gadget --steps 1").status == 1


def test_a_users_flawed_unit_is_named_by_register_cycle_and_line(cli):
    Path("and.v").write_text(f"// Größe\n{MY_AND}", encoding="utf-8-sig", newline="\r\n")
    done = cli(f"{OWN_UNIT} -P USE_R=0 --json")
    assert done.status == 1 and done.json["max_t"] > 7
    assert {(leak["step"], leak["source"]) for leak in done.json["leaks"]} == {
        ("gadgets", "and.v:2"),
        ("units", "and.v:2"),
    }
    assert re.search(r"and.v:2: z[01] in cycle \d+: it sees", cli(f"{OWN_UNIT} -P USE_R=0").out)


def test_a_plot_replaces_a_file_only_by_force(cli, folder):
    line = "leakage pqg_masked_and --traces 5000 --plot t.svg"
    assert cli(line).status == 0 and b"largest |t|" in folder()["t.svg"]
    Path("t.svg").write_text("mine")
    assert "--force" in cli(line).error(2) and folder()["t.svg"] == b"mine"
    assert cli(f"{line} --force").status == 0 and folder()["t.svg"] != b"mine"


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ("always @* if (go) y = a[0];", "latch"),
        ("reg q; always @(posedge go) q <= a[0]; always @(posedge clk) y <= q;", "several clocks"),
        ("wire w = (w & go) ^ a[0]; always @(posedge clk) y <= w;", "loop"),
        ("always @(posedge clk) y <= go;", "no secret reaches"),
        ("reg [7:0] n; always @(posedge clk) begin n <= n + 1; y <= &n & a[0]; end", "--cycles"),
    ],
)
def test_a_unit_that_cannot_be_judged_is_an_error(cli, body, message):
    Path("odd.v").write_text(f"module odd (input clk, go, input [1:0] a, output reg y);\n{body}\nendmodule\n")
    assert message in cli("leakage --file odd.v --top odd --shares a --steps 3 --traces 5000").error(2)


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("leakage --file and.v --top my_and", "--shares"),
        ("leakage --file and.v --top my_and --shares a0,a1 b0,b1", "a --shares"),
        ("leakage --file and.v --top my_and --shares c", "no input c"),
        (f"{OWN_UNIT} --traces 10", "too few"),
        (f"{OWN_UNIT} --steps 4", "the steps for a unit"),
        (f"{OWN_UNIT} --drive a0=1", "no public input"),
        (f"{OWN_UNIT} --plot t.pdf", ".svg or .png"),
        (f"{OWN_UNIT} --steps 1 --plot t.svg", "needs step 3"),
        ("leakage falcon-512", "handles a secret"),
        ("leakage spm-128", "kernel"),
        ("leakage ml-kem-768 --steps 2", "plain core"),
        ("leakage ml-kem-768 --shares a", "for a unit"),
        ("leakage ml-kem-768 --operation sign", "decaps"),
        ("faults falcon-512", "no fault campaign"),
        ("faults ml-kem-768 --without all", "no such countermeasure"),
    ],
)
def test_bad_usage_is_refused_and_leaves_no_file(cli, folder, line, message):
    assert message in cli(line).error(2) and list(folder()) == ["and.v"]


def test_the_pages_python_runs():
    exec(re.search(r"```python\n(.*?)```", PAGE, re.DOTALL)[1], {})


@pytest.mark.parametrize(
    ("name", "command"), [("rblwe-256", "DECRYPT"), pytest.param("ml-kem-768", "DECAPS", marks=pytest.mark.full)]
)
def test_a_plain_core_leaks(cli, name, command):
    done = cli(f"leakage {name} --traces 512 --plot t.png --json")
    assert done.status == 1 and done.json["steps"] == ["core"] and done.json["max_t"] > 7
    leak = done.json["leaks"][0]
    assert leak["during"] == command and leak["cycle"] >= 0 and re.fullmatch(r"rtl/.*\.sv:\d+", leak["source"])
    assert Path("t.png").read_bytes().startswith(b"\x89PNG")


def test_one_flip_makes_the_plain_ml_kem_accept_an_altered_ciphertext(cli):
    done = cli("faults ml-kem-768 --runs 300 --json")
    counts = [done.json[name] for name in ("correct", "detected", "hung", "wrong", "critical")]
    assert done.status == 1 and sum(counts) == done.json["runs"] == 300 and done.json["detected"] == 0
    assert any(run["register"].endswith("differs_o") for run in done.json["critical_runs"])
