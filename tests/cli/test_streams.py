# SPDX-License-Identifier: Apache-2.0
"""The command line under the redirections that shells and other programs really set up."""

import fcntl
import gzip
import os
import select
import shlex
import socket
import subprocess
import sys
import termios
import time
from pathlib import Path

import pytest

import pqgates
from pqgates.formats.randomness import ShakeStream

PQGATES = [sys.executable, "-m", "pqgates"]
SET = "rainbow-80 --backend model"  # broken, so that every signature comes with a warning
SIGN = f"sign {SET} --sk sk --random {'5a' * 200}"
MESSAGE = b"the signed part"


def shell(line):
    return subprocess.run(["bash", "-c", f"{shlex.join(PQGATES)} {line}"], capture_output=True)


def start(line, **streams):
    return subprocess.Popen([*PQGATES, *line.split()], **streams)


def wait_until(condition, process):
    while not condition() and process.poll() is None:
        time.sleep(0.01)


@pytest.fixture
def signature(cli):
    Path("m").write_bytes(MESSAGE)
    # A fixed key, since SIGN offers the same vinegar at every attempt and one key in a hundred has no solution for it.
    with pytest.warns(pqgates.BrokenSchemeWarning):
        keys = pqgates.open("rainbow-80", backend="model", random=ShakeStream(b"streams")).keygen()
    Path("pk").write_bytes(keys.pk)
    Path("sk").write_bytes(keys.sk)
    assert cli(f"{SIGN} --sig sig m").status == 0
    return Path("sig").read_bytes()


@pytest.mark.parametrize(("first", "second", "status"), [(MESSAGE, b" and a tail", 1), (MESSAGE[:4], MESSAGE[4:], 0)])
def test_a_pause_in_a_non_blocking_input_is_not_its_end(signature, first, second, status):
    reader, writer = os.pipe()
    os.set_blocking(reader, False)
    os.write(writer, first)
    with start(f"verify {SET} --pk pk --sig sig -", stdin=reader) as process:
        wait_until(lambda: fcntl.ioctl(reader, termios.FIONREAD, bytes(4)) == bytes(4), process)
        time.sleep(0.2)
        os.write(writer, second)
        os.close(writer)
    assert process.returncode == status
    assert not os.get_blocking(reader)
    os.close(reader)


@pytest.mark.parametrize("line", ["kat lac-128 --backend model --count 2 -o -", "list --json"])
def test_a_slow_reader_of_a_non_blocking_output_gets_every_byte(cli, line):
    reader, writer = os.pipe()
    fcntl.fcntl(writer, fcntl.F_SETPIPE_SZ, 4096)
    os.set_blocking(writer, False)
    with start(line, stdout=writer) as process, os.fdopen(reader, "rb") as pipe:
        wait_until(lambda: not select.select([], [writer], [], 0)[1], process)
        time.sleep(0.2)
        os.close(writer)
        received = pipe.read()
    assert (process.returncode, received.decode()) == (0, cli(line).out)


def test_a_socket_may_be_both_standard_input_and_standard_output(signature):
    ours, theirs = socket.socketpair()
    with ours, theirs, start(f"{SIGN} --sig - /dev/stdin", stdin=theirs, stdout=theirs) as process:
        ours.sendall(MESSAGE)
        ours.shutdown(socket.SHUT_WR)
        assert (process.wait(), ours.recv(1000)) == (0, signature)


@pytest.mark.parametrize("output", ["- 2>&-", "- 2>&1", "- 2>/dev/full", "/dev/fd/1", "/dev/stderr 2>&1 >/dev/null"])
def test_no_message_gets_into_an_output(signature, output):
    done = shell(f"{SIGN} m --sig {output}")
    assert (done.returncode, done.stdout) == (0, signature)


def test_closed_streams_lend_their_numbers_to_no_file(signature):
    assert shell(f"{SIGN} m --sig again <&- >&- 2>&-").returncode == 0
    assert Path("again").read_bytes() == signature


def test_an_output_that_is_opened_for_appending_keeps_what_it_had(signature):
    Path("log").write_bytes(b"before")
    assert shell(f"{SIGN} m --sig /dev/fd/3 3>>log").returncode == 0
    assert Path("log").read_bytes() == b"before" + signature


@pytest.mark.parametrize(
    ("line", "message"),
    [
        (f"{SIGN} --sig m - <m", "m is both the message and the signature"),
        (f"{SIGN} --sig - m >>m", "standard output is both the message and the signature"),
        (f"{SIGN} --sig - m >>sk", "standard output is both the secret key and the signature"),
        (f"{SIGN} --sig new - <&-", "cannot read the message -: the stream is closed"),
        (f"{SIGN} --sig - m >&-", "cannot write -: the stream is closed"),
        (f"{SIGN} --sig new m --json >&-", "standard output is closed"),
        (
            f"sign {SET} --sk /dev/stdin --sig new - < <(cat sk)",
            "standard input is both the secret key and the message",
        ),
        ("kat lac-128 - -o m --backend model <m", "m is both the KAT file and the response file"),
        ("list --json >/dev/full", "cannot write standard output: No space left on device"),
    ],
)
def test_a_redirection_that_would_lose_data_is_refused(signature, folder, line, message):
    before = folder()
    done = shell(line)
    assert done.returncode == 2 and message in done.stderr.decode()
    assert len(done.stderr.splitlines()) == 1
    assert folder() == before


@pytest.mark.parametrize(("line", "status"), [("m", 141), ("m --json", 141), ("sk --json", 1), ("--help", 141)])
def test_a_closed_pipe_is_never_taken_for_a_verdict(signature, line, status):
    reader, writer = os.pipe()
    os.close(reader)
    with start(f"verify {SET} --pk pk --sig sig {line}", stdout=writer, stderr=writer) as process:
        os.close(writer)
    assert process.returncode == status


def test_a_key_comes_from_standard_input(signature):
    assert shell(f"verify {SET} --pk - --sig sig m < <(cat pk)").returncode == 0


def test_a_file_may_be_named_like_standard_output(cli):
    outcome = cli("keygen lac-128 --pk pk --sk ./- --backend model --json")
    assert outcome.json["outputs"]["sk"]["bytes"] == Path("-").stat().st_size == 1056
    assert cli("encaps lac-128 --pk pk --ct ct --ss a --backend model --random @./-").status == 0
    assert cli("decaps lac-128 --sk ./- --ct ct --ss b --backend model").status == 0
    assert Path("a").read_bytes() == Path("b").read_bytes()


def test_a_second_file_does_not_silently_replace_the_first(cli, signature):
    assert "--sig is given twice" in cli(f"verify {SET} --pk pk --sig m --sig sig m").error(2)
    assert cli(f"verify {SET} --pk pk --sig sig m --backend rtl --backend model").status == 0


def test_text_named_gz_is_gzipped_and_no_name_promises_another_format(cli, folder):
    assert "written as VCD, not as .fst" in cli("bench lac-128 --trace run.fst").error(2)
    assert not folder()
    for name in ("a.rsp", "b.rsp.gz"):
        assert cli(f"kat lac-128 --count 1 --backend model -o {name}").status == 0
    assert gzip.decompress(folder()["b.rsp.gz"]) == folder()["a.rsp"]
