# SPDX-License-Identifier: Apache-2.0
"""Follows the pages on integration in an empty folder: saves their code, and runs their commands in order."""

import fnmatch
import json
import os
import re
import subprocess
import sysconfig

import pytest
from integration import host, waveform
from pqcrypto.sign import falcon_512

import pqgates
from pqgates import tools
from pqgates.flow.export import Export
from pqgates.flow.export.driver import nist_calls
from pqgates.hdl import Top
from pqgates.sim import Command, Simulation

DOCS = host.CHECKOUT / "docs" / "guides"
GUIDE = "".join((DOCS / f"{page}.md").read_text() for page in ("integration", "driver", "secure-boot"))
BLOCKS = re.findall(r"```(\w+)\n(.*?)```", GUIDE, re.DOTALL)


def run_the_c_examples(folder):
    """Link the guide's functions with the Verilated wrapper, and give them a real signature."""
    message = bytes(range(256)) * 3
    pk, sk = falcon_512.generate_keypair()
    signature = falcon_512.sign(sk, message)
    inputs = {"pk": pk, "signature": signature, "message": message, "sealed": host.falcon_envelope(signature, message)}
    arrays = "".join(f"static uint8_t {name}[] = {{{', '.join(map(str, data))}}};\n" for name, data in inputs.items())
    (folder / "linked").mkdir()
    (folder / "main.c").write_text(
        '#include <assert.h>\n#include <string.h>\n#include "bus_model.h"\n'
        '#include "check_update.c"\n#include "open_message.c"\n#include "background.c"\n'
        + arrays
        + """
        static size_t given;
        uint32_t falcon_read(void *context, uint32_t offset) { (void)context; return bus_read(offset); }
        void falcon_write(void *context, uint32_t offset, uint32_t value) { (void)context; bus_write(offset, value); }
        size_t next_block(uint8_t *block, size_t capacity) {
          size_t count = sizeof message - given < capacity ? sizeof message - given : capacity;
          memcpy(block, message + given, count);
          given += count;
          return count;
        }
        int main(void) {
          pqg_device falcon;
          assert(update_is_authentic(pk, signature, sizeof signature));
          given = 1;
          assert(!update_is_authentic(pk, signature, sizeof signature));
          assert(pqg_init(&falcon, &platform, PQG_FALCON_512_ID) == PQG_OK);
          bool authentic = false;
          assert(start(&falcon, pk, (pqg_bytes){signature, sizeof signature}, (pqg_bytes){message, sizeof message}));
          while (!step(&falcon, &authentic)) assert(bus_await_irq(100000));
          assert(authentic);
          assert(open_in_place(&falcon, sealed, sizeof sealed, pk) == sizeof message);
          assert(memcmp(sealed, message, sizeof message) == 0);
          assert(open_in_place(&falcon, sealed, sizeof sealed, pk) == -1);
        }
        """
    )
    falcon = Export(folder / "falcon", "pqg_falcon_512", "pqg_falcon_512_axi", [])
    tools.run([host.build(falcon, folder / "main.c", folder / "linked")])


@pytest.mark.full
def test_every_command_and_all_code_of_the_guide(tmp_path):
    for name in ("run", "examples"):
        (tmp_path / name).symlink_to(host.CHECKOUT / name)
    environment = {**os.environ, "PATH": os.pathsep.join([sysconfig.get_path("scripts"), os.environ["PATH"]])}
    printed = ""
    for language, text in BLOCKS:
        if language == "sh":
            done = subprocess.run(["bash", "-ec", text], cwd=tmp_path, env=environment, capture_output=True, text=True)
            printed = done.stdout
            assert done.returncode == 0, text + printed + done.stderr
            assert "PASS" in printed or not re.search(r"\bsim\b|_tb$", text), text
        elif language == "c":
            (tmp_path / text.split()[1]).write_text(text)
        elif language == "text":
            assert fnmatch.fnmatchcase(printed, text.replace("...", "[0-9]*")), printed
    run_the_c_examples(tmp_path)


@pytest.mark.parametrize("design", [d for d in pqgates.designs() if d.kind == "core"], ids=lambda design: design.name)
def test_the_table_of_nist_calls(design):
    rows = [
        row.split("|")[1:-1] for row in GUIDE.split("## NIST's calls")[1].split("```")[0].splitlines() if "| " in row
    ]
    listed = [
        ["yes" in cell for cell in cells]
        for cores, *cells in rows
        if any(fnmatch.fnmatchcase(design.name, pattern) for pattern in re.findall(r"`(.*?)`", cores))
    ]
    assert (listed or [[False] * 4]) == [list(nist_calls(design).values())]


def test_the_key_store_gives_its_key_once_and_only_to_a_load(tmp_path):
    (source := tmp_path / "key_store.sv").write_text(next(text for _, text in BLOCKS if "module key_store" in text))
    with Simulation(Top("key_store", {}, (source,), foreign=True)) as sim:
        sim.poke("seed_i", sum(word << 64 * word for word in range(4)))
        sim.poke("tready_i", 1)
        for command, cycles, words in [(Command.LOAD_SEED, 2, 2), (Command.SIGN, 9, 0), (Command.LOAD_SEED, 9, 4)]:
            sim.poke("command_i", 0)
            sim.advance(1)
            sim.poke("command_i", command)
            beats = []
            for _ in range(cycles):
                beats += [(sim.peek("tdata_o"), sim.peek("tlast_o"))] * sim.peek("tvalid_o")
                sim.advance(1)
            assert beats == [(word, word == 3) for word in range(words)]


def test_the_waveform_is_what_the_rtl_does(tmp_path):
    assert json.loads(waveform.SOURCE.read_text()) == waveform.simulated(tmp_path), waveform.__doc__
