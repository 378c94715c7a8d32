# SPDX-License-Identifier: Apache-2.0
import gzip
import stat
import textwrap
import warnings
from pathlib import Path

import pytest

import pqgates
from pqgates.formats.files import OutputFile
from pqgates.formats.randomness import ShakeStream

MODEL = "--backend model"
SIGNER = "rainbow-80"  # the smallest signature scheme
RANDOM = ShakeStream(b"command line")(100_000)


def is_private(name):
    return stat.S_IMODE(Path(name).stat().st_mode) == 0o600


@pytest.fixture
def kem(cli):
    assert cli(f"keygen lac-128 --pk pk --sk sk {MODEL}").status == 0
    assert cli(f"encaps lac-128 --pk pk --ct ct --ss ss {MODEL}").status == 0


@pytest.fixture(scope="module")
def signed_files():
    with pytest.warns(pqgates.BrokenSchemeWarning):
        scheme = pqgates.open(SIGNER, backend="model", random=RANDOM)
        pk, sk = scheme.keygen()
        # A message that looks like hex, and must still be taken as it is.
        return {"pk": pk, "sk": sk, "message": b"c0ffee\n", "sig": scheme.sign(sk, b"c0ffee\n")}


@pytest.fixture
def signed(cli, signed_files):
    for name, data in signed_files.items():
        Path(name).write_bytes(data)


def test_a_secret_crosses_the_rtl_and_each_report_says_which_side_did_what(cli, folder):
    lines = ["keygen lac-128 --pk pk --sk sk", "encaps lac-128 --pk pk --ct ct --ss a"]
    for line in [*lines, "decaps lac-128 --sk sk --ct ct --ss b"]:
        outcome = cli(f"{line} --json")
        report = outcome.json
        assert (outcome.status, outcome.err) == (0, "")
        assert (report["design"], report["operation"], report["backend"]) == ("lac-128", line.split()[0], "rtl")
        assert report["cycles"] >= 4096 and report["in_rtl"] and report["on_host"]
    assert folder().keys() == {"pk", "sk", "ct", "a", "b"}
    assert folder()["a"] == folder()["b"]
    assert all(map(is_private, ["sk", "a", "b"]))
    assert "cycles, in RTL: " in cli("decaps lac-128 --sk sk --ct ct --ss c").out


def test_the_model_reports_no_cycles_and_no_rtl(cli):
    report = cli(f"keygen lac-128 --pk pk --sk sk {MODEL} --json").json
    assert (report["backend"], report["cycles"], report["in_rtl"]) == ("model", None, None)


def test_random_bytes_decide_the_key_in_each_spelling_and_on_each_backend(cli, folder):
    Path("raw").write_bytes(RANDOM)
    Path("hex").write_text(textwrap.fill(RANDOM[:500].hex()))
    expected = pqgates.open("lac-128", backend="model", random=RANDOM).keygen()
    for options in (f"--random {RANDOM[:100].hex()}", f"--random @raw {MODEL}", f"--random @hex {MODEL}"):
        outcome = cli(f"keygen lac-128 --pk pk --sk sk --force {options}")
        [warning] = outcome.err.splitlines()
        assert outcome.status == 0 and warning.startswith("warning: --random is for tests")
        assert (folder()["pk"], folder()["sk"]) == expected


@pytest.mark.parametrize(
    ("given", "message"),
    [("5ec2e7", "too few random bytes"), ("5ec2e", "even number"), ("5ec2e7zz", "hex"), ("@/dev/urandom", "limit")],
)
def test_bad_random_bytes_are_refused_and_never_quoted(cli, folder, given, message):
    line = cli(f"keygen lac-128 --pk pk --sk sk --random {given} {MODEL}").error(2)
    assert message in line and "5ec2" not in line
    assert not folder()


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("keygen lac-128 --pk pk --sk new", "pk exists; add --force"),
        ("keygen lac-128 --pk new --sk sk", "sk exists; add --force"),
        ("keygen lac-128 --pk new --sk ./new --force", "both the secret key and the public key"),
        ("keygen lac-128 --pk absent/pk --sk new", "cannot write absent/pk"),
        ("keygen lac-128 --pk /dev/full --sk sk --force", "No space left"),
        ("encaps lac-128 --pk pk --ct sk --ss new", "sk exists; add --force"),
        ("kat lac-128 -o sk", "sk exists; add --force"),
        ("encaps lac-128 --pk pk --ct ct --ss /dev/full --force", "No space left"),
        ("decaps lac-128 --sk sk --ct ct --ss sk --force", "both the secret key and the shared secret"),
        ("decaps lac-128 --sk pk --ct ct --ss ss", "has 1,056 bytes, but pk has 544, the size of its public key"),
        ("decaps lac-256 --sk sk --ct ct --ss ss", "but sk has 1,056, "),
        ("decaps lac-128 --sk sk --ct ss --ss new", "a ciphertext of lac-128 has 704 bytes, but ss has 16"),
        ("decaps lac-128 --sk /dev/zero --ct ct --ss ss", "larger than the limit"),
        ("decaps lac-128 --sk . --ct ct --ss ss", "cannot read the secret key .: Is a directory"),
        ("decaps lac-128 --sk sk --ct ct --ss - --json", "standard output cannot take both"),
        ("encaps lac-128 --pk pk --ct - --ss -", "standard output is both the ciphertext and the shared secret"),
        ("sign lac-128 --sk sk --sig new ct", "lac-128 has no sign; it offers keygen, encaps, decaps"),
        ("keygen spm-128 --pk a --sk b", "is a kernel"),
        ("keygen falcon-512 --pk a --sk b", "only verifies"),
        ("keygen lac-128 --pk a --sk b --trace w.vcd", "needs the rtl backend"),
    ],
)
def test_a_refusal_is_one_line_and_changes_no_file(cli, kem, folder, line, message):
    before = folder()
    assert message in cli(f"{line} {MODEL}").error(2)
    assert folder() == before


def test_keys_and_ciphertexts_are_read_as_hex(cli, kem, folder):
    Path("sk.txt").write_text(textwrap.fill(folder()["sk"].hex().upper(), 61), encoding="utf-16", newline="\r\n")
    Path("ct.txt").write_text(folder()["ct"].hex(" "))
    assert cli(f"decaps lac-128 --sk sk.txt --ct ct.txt --ss again {MODEL}").status == 0
    assert folder()["again"] == folder()["ss"]
    Path("ct.txt").write_text(folder()["ct"].hex()[:-1])
    assert "1,407 hex digits" in cli(f"decaps lac-128 --sk sk.txt --ct ct.txt --ss again {MODEL}").error(2)


def test_a_signature_of_standard_input_verifies_and_a_broken_scheme_warns_once(cli, signed):
    outcome = cli(f"sign {SIGNER} --sk sk --sig piped - {MODEL} --json", stdin="message")
    warning = f"warning: {SIGNER} is broken: never protect real data with it\n"
    assert outcome.err == warning
    assert outcome.json["outputs"]["sig"] == {"path": "piped", "bytes": Path("piped").stat().st_size}
    Path("piped.txt").write_text(Path("piped").read_bytes().hex() + "\n")
    for signature in ("sig", "piped", "piped.txt"):
        outcome = cli(f"verify {SIGNER} --pk pk --sig {signature} message {MODEL} --json")
        assert (outcome.status, outcome.err, outcome.json["valid"]) == (0, warning, True)


@pytest.mark.parametrize(
    ("name", "change", "status", "message"),
    [
        ("message", lambda data: data.upper(), 1, "not valid"),
        ("sig", lambda data: bytes([data[0] ^ 1]) + data[1:], 1, "not valid"),
        ("sig", lambda data: data[:-1], 1, f"not valid: one of {SIGNER} has"),
        ("sig", lambda data: b"", 1, "but sig has 0"),
        ("pk", lambda data: data + b"\n", 2, f"a public key of {SIGNER} has"),
    ],
)
def test_a_bad_signature_exits_with_1_and_a_bad_key_with_2(cli, signed, name, change, status, message):
    Path(name).write_bytes(change(Path(name).read_bytes()))
    outcome = cli(f"verify {SIGNER} --pk pk --sig sig message {MODEL} --json")
    assert message in outcome.error(status)
    assert not outcome.json.get("valid")


def test_an_absent_signature_or_message_is_bad_input(cli, signed):
    assert "the signature absent" in cli(f"verify {SIGNER} --pk pk --sig absent message {MODEL}").error(2)
    assert "the message absent" in cli(f"verify {SIGNER} --pk pk --sig sig absent {MODEL}").error(2)
    assert "both the message and" in cli(f"sign {SIGNER} --sk sk --sig message message {MODEL}").error(2)


@pytest.mark.parametrize("name", ["rblwe-256", "ledapkc-15013"])
def test_a_plaintext_comes_back(cli, name):
    plaintext = "0123456789abcdef" * 2
    Path("plain").write_text(plaintext)
    assert cli(f"keygen {name} --pk pk --sk sk {MODEL}").status == 0
    assert cli(f"encrypt {name} --pk pk --ct ct plain {MODEL}").status == 0
    assert cli(f"decrypt {name} --sk sk --ct ct -o again {MODEL}").status == 0
    assert Path("again").read_text() == plaintext and is_private("again")
    assert cli(f"decrypt {name} --sk sk --ct ct -o - {MODEL}").out == plaintext
    Path("plain").write_text(plaintext * 1000)
    assert "bytes" in cli(f"encrypt {name} --pk pk --ct new plain {MODEL}").error(2)
    assert "limit" in cli(f"encrypt {name} --pk pk --ct new /dev/zero {MODEL}").error(2)


def test_a_failed_decryption_exits_with_1_and_writes_nothing(cli, folder):
    sizes = pqgates.find("ledapkc-15013").sizes
    Path("sk").write_bytes(RANDOM[: sizes.sk])
    Path("ct").write_bytes(RANDOM[: sizes.ciphertext])
    cli(f"decrypt ledapkc-15013 --sk sk --ct ct -o plain {MODEL}").error(1)
    assert folder().keys() == {"sk", "ct"}


def test_a_waveform_covers_its_window_and_is_treated_as_a_secret(cli, folder):
    outcome = cli("keygen lac-128 --pk pk --sk sk --trace run.vcd --trace-window 2000:2010")
    assert outcome.status == 0 and "run.vcd holds every secret" in outcome.err
    times = [int(line[1:]) // 2 for line in Path("run.vcd").read_text().splitlines() if line.startswith("#")]
    assert set(times) == set(range(2000, 2010))
    assert is_private("run.vcd") and folder().keys() == {"pk", "sk", "run.vcd"}
    assert "waveform is empty" in cli("bench lac-128 --trace run.vcd.gz --trace-window 9,000,000:").err
    assert b"$enddefinitions" in gzip.decompress(folder()["run.vcd.gz"])


def test_a_waveform_on_a_full_disk_is_one_line_and_leaves_no_key(cli, folder):
    assert "cannot write /dev/full: No space" in cli("keygen lac-128 --pk pk --sk sk --trace /dev/full").error(2)
    assert not folder()


@pytest.mark.parametrize("old", [b"", b"my notes"])
@pytest.mark.parametrize(
    "line",
    [
        f"keygen lac-128 --pk old --sk new {MODEL}",
        f"keygen lac-128 --pk new --sk old {MODEL}",
        f"encaps lac-128 --pk pk --ct old --ss new {MODEL}",
        f"encaps lac-128 --pk pk --ct new --ss old {MODEL}",
        f"decaps lac-128 --sk sk --ct ct --ss old {MODEL}",
        f"sign ml-dsa-44 --sk seed --sig old seed {MODEL}",
        f"encrypt rblwe-256 --pk pke.pk --ct old seed {MODEL}",
        f"decrypt rblwe-256 --sk pke.sk --ct pke.ct -o old {MODEL}",
        f"kat lac-128 --count 1 -o old {MODEL}",
        "keygen lac-128 --pk new --sk newer --trace old --trace-window 0:2",
        "bench lac-128 --trace old --trace-window 0:2",
    ],
)
def test_every_output_replaces_a_file_only_with_force(cli, kem, folder, line, old):
    Path("old").write_bytes(old)
    Path("seed").write_bytes(RANDOM[:32])
    assert cli(f"keygen rblwe-256 --pk pke.pk --sk pke.sk {MODEL}").status == 0
    assert cli(f"encrypt rblwe-256 --pk pke.pk --ct pke.ct seed {MODEL}").status == 0
    before = folder()
    assert cli(line).error(2) == "error: old exists; add --force to replace it"
    assert folder() == before
    assert cli(f"{line} --force").status == 0 and folder()["old"] != old


def test_a_name_that_is_taken_during_the_work_leaves_no_half_of_a_key_pair(cli, folder, monkeypatch):
    write = OutputFile.write
    monkeypatch.setattr(OutputFile, "write", lambda *arguments: (write(*arguments), Path("pk").write_bytes(b"theirs")))
    assert "pk exists" in cli(f"keygen lac-128 --pk pk --sk sk {MODEL}").error(2)
    assert folder() == {"pk": b"theirs"}


@pytest.mark.parametrize("command", ["verify", "decaps", "decrypt"])
def test_an_operation_that_draws_nothing_has_no_random_option(cli, command):
    assert "No such option" in cli(f"{command} lac-128 --random 00").error(2)


@pytest.mark.parametrize("action", ["ignore", "error"])
def test_pythons_warning_filters_do_not_change_the_one_line(cli, action):
    with warnings.catch_warnings(action=action):
        for line in (f"keygen {SIGNER} --pk pk --sk sk {MODEL}", f"export {SIGNER} -o out --no-bench"):
            outcome = cli(line)
            [warning] = outcome.err.splitlines()
            assert outcome.status == 0 and warning.startswith(f"warning: {SIGNER} is broken")


def test_a_weak_prehash_gets_one_line_of_warning(cli):
    Path("seed").write_bytes(RANDOM[:32])
    for prehash, lines in (("SHA2-224", 1), ("SHA2-512", 0)):
        outcome = cli(f"sign ml-dsa-87 --sk seed --sig {prehash} --prehash {prehash} seed {MODEL}")
        assert (outcome.status, outcome.err.count("warning: "), outcome.err.count("\n")) == (0, lines, lines)
