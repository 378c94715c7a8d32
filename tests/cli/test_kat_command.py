# SPDX-License-Identifier: Apache-2.0
import gzip
import hashlib
import re
from pathlib import Path

import pytest

import pqgates
from pqgates.formats.kat import Entry, format_entry
from pqgates.schemes import kat
from pqgates.schemes.kat import layout as kat_layout
from pqgates.schemes.lac.host import Lac

MODEL = "--backend model"


@pytest.fixture
def response(cli):
    assert cli(f"kat lac-128 --count 3 -o clean.rsp {MODEL}").status == 0
    return Path("clean.rsp").read_text()


def check(cli, text, more=""):
    Path("given.rsp").write_text(text)
    return cli(f"kat lac-128 given.rsp {MODEL} {more}")


def test_without_a_file_the_rtl_is_compared_with_the_model(cli, response):
    report = cli("kat lac-128 --count 3 -o rtl.rsp --json").json
    assert (report["passed"], report["entries"], report["compared_with"]) == (True, 3, "model")
    assert Path("rtl.rsp").read_text() == response
    assert report["sha256"] == hashlib.sha256(response.encode()).hexdigest()
    assert all(report["sides"]["decaps"].values())


def test_a_difference_from_the_model_is_a_mismatch(cli, monkeypatch):
    honest = Lac.kat_answer

    def faulty(self, count, entry):
        answer = honest(self, count, entry)
        return {**answer, "ct": answer["ct"][:-1]} if self.backend == "rtl" else answer

    monkeypatch.setattr(Lac, "kat_answer", faulty)
    assert "count = 0: ct differs from the model at byte 703" in cli("kat lac-128").error(1)


def test_the_rtl_gets_no_credit_for_an_operation_that_it_did_not_run(cli, monkeypatch):
    def on_the_model(self, count, entry):
        return honest(pqgates.open("lac-128", backend="model"), count, entry)

    honest = Lac.kat_answer
    monkeypatch.setattr(Lac, "kat_answer", on_the_model)
    assert "keygen: wholly on the host" in cli("kat lac-128 --count 1").out


def test_the_model_alone_claims_no_pass(cli):
    assert "compared with nothing" in cli(f"kat lac-128 --count 1 {MODEL}").out


def test_a_request_file_is_answered(cli, response):
    Path("given.req").write_text(re.sub(r"(?m)^(pk|sk|ct|ss) = .*", r"\1 =", response.partition("\n\n")[2]))
    assert cli("kat lac-128 given.req -o answers.rsp").status == 0
    assert Path("answers.rsp").read_text() == response


@pytest.mark.parametrize(("blank", "message"), [(1, "count = 1 has answers, but"), (2, "count = 1 has no pk")])
def test_an_entry_without_answers_never_passes_among_compared_ones(cli, response, blank, message):
    parts = response.split("\n\n")
    parts[blank] = re.sub(r"(?m)^(pk|sk|ct|ss) = .*", r"\1 =", parts[blank])
    Path("mixed").write_text("\n\n".join(parts))
    assert message in cli(f"kat lac-128 mixed {MODEL}").error(2)
    assert message in cli(f"kat lac-128 - {MODEL}", stdin="mixed").error(2)


def test_a_file_from_windows_with_a_gap_gives_the_clean_result(cli, response):
    title, first, _, third, end = response.split("\n\n")
    wanted = "\n\n".join([title, first, third, end])
    Path("odd.rsp.gz").write_bytes(gzip.compress(wanted.lower().strip().replace("\n", "\r\n").encode("utf-16")))
    assert "2 entries passed" in cli(f"kat lac-128 odd.rsp.gz -o again.rsp {MODEL}").out
    assert Path("again.rsp").read_text() == wanted
    assert kat.digest(pqgates.open("lac-128", backend="model"), [0, 2]) == hashlib.sha256(wanted.encode()).hexdigest()


@pytest.mark.parametrize(("field", "line"), [("pk", 12), ("sk", 13), ("ct", 14), ("ss", 15)])
def test_a_mismatch_names_the_entry_the_field_and_the_byte(cli, response, folder, field, line):
    at = [*re.finditer(f"{field} = ", response)][1].end() + 2 * 5
    wrong = f"{int(response[at : at + 2], 16) ^ 1:02X}"
    outcome = check(cli, response[:at] + wrong + response[at + 2 :], "-o out.rsp --json")
    assert f"count = 1 (line {line}): {field} differs from the file at byte 5" in outcome.error(1)
    assert (f"expected {wrong}" in outcome.err) == (field in ("pk", "ct"))
    assert outcome.json["mismatch"] == {"count": 1, "field": field, "byte": 5}
    assert folder().keys() == {"clean.rsp", "given.rsp"}


def test_a_file_cut_anywhere_inside_an_entry_is_bad_input(cli, response):
    inside_lines = [found.start() + step for found in re.finditer(r"(?m)^(seed|pk|ss) =", response) for step in (0, 9)]
    for end in [*inside_lines, len(response) - 3, len(response) - 4]:
        assert re.search(r"given.rsp: line \d+", check(cli, response[:end]).error(2)), end


def test_damage_is_found_before_any_simulation(cli, response, monkeypatch):
    monkeypatch.setattr(Lac, "keygen", lambda *_, **__: pytest.fail("an entry was run"))
    assert "line 22" in check(cli, response[:-10]).error(2)


def test_a_file_of_another_set_names_it(cli, response):
    assert "a file of lac-128, not of lac-256" in cli("kat lac-256 clean.rsp").error(2)
    Path("untitled.rsp").write_text(response.partition("\n")[2])
    assert "a file of lac-128, not of less-1b" in cli("kat less-1b untitled.rsp").error(2)


def test_signatures_of_another_size_belong_to_another_set(cli):
    sizes = kat_layout.field_sizes(pqgates.find("less-1b"))
    fields = {name: bytes(size or 33) for name, size in sizes.items()}  # LESS v2 has the same key sizes
    Path("v2.rsp").write_bytes(format_entry(Entry(0, fields)))
    assert "sm has 9,286 bytes, but less-1b has 9,319" in cli("kat less-1b v2.rsp").error(2)


def test_any_other_title_is_a_comment(cli, response):
    assert check(cli, response.replace("# LAC128", "# from the lab's board")).status == 0


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("kat lac-128 /dev/null", "no entries"),
        ("kat lac-128 /dev/zero", "longer than the limit"),
        ("kat lac-128 absent.rsp", "cannot read the KAT file absent.rsp"),
        ("kat lac-128 --count 0", "--count"),
        ("kat spm-128", "is a kernel"),
        ("kat falcon-512", "needs a response file"),
    ],
)
def test_bad_usage(cli, line, message):
    assert message in cli(line).error(2)


@pytest.mark.parametrize(
    ("name", "lengths"),
    [
        ("lac-128", [None] * 100),
        ("less-1b", list(range(33, 3301, 33))),
        ("ledapkc-27779", [16] * 25 + [24] * 25 + [32] * 25),
        ("rblwe-512", [64] * 75),
    ],
)
def test_standard_requests_have_each_schemes_message_lengths(name, lengths):
    messages = [entry.fields.get("msg") for entry in kat_layout.requests(pqgates.find(name))]
    assert [message and len(message) for message in messages] == lengths


def test_every_cores_entries_fit_no_other_core():
    cores = [design for design in pqgates.designs() if kat_layout.has_files(design)]
    for design in cores:
        fields = {name: bytes(size or 1) for name, size in kat_layout.field_sizes(design, 1).items()}
        for other in cores:
            entry = Entry(0, fields, dict.fromkeys(fields, 1), design.kat_header)
            if other is design:
                kat_layout.validate(other, entry, as_request=False)
            else:
                with pytest.raises(pqgates.InputError, match=f"a file of {design.name}, not"):
                    kat_layout.validate(other, entry, as_request=False)


@pytest.mark.parametrize(
    "name", ["falcon/falcon-512", "lac/lac-256", "ledacrypt/ledapkc-15013", "rainbow/rainbow-ic", "uov/uov-ip-pkc-skc"]
)
def test_the_output_is_the_official_file_byte_for_byte(cli, vectors, name):
    path = vectors / f"{name}.rsp.gz"
    given = f"'{path}'" if "falcon" in name else ""
    assert cli(f"kat {Path(name).name} {given} --count 2 -o out.rsp {MODEL}").status == 0
    assert Path("out.rsp").read_bytes() == gzip.decompress(path.read_bytes()).partition(b"count = 2\n")[0]


def test_a_verifier_without_response_files_points_to_acvp(cli):
    assert "`pqgates acvp` checks it" in cli("kat lms-sha256 --backend model").error(2)
