# SPDX-License-Identifier: Apache-2.0
"""Each waveform in text on a core's or kernel's page occurs on the RTL's ports, in the run that the page describes."""

import re
from pathlib import Path

import numpy as np
import pytest

import pqgates
from pqgates.flow.manual import page_of
from pqgates.schemes.falcon.samples import sample
from pqgates.schemes.ledacrypt import model as ledacrypt
from pqgates.sim import Simulation

pytestmark = pytest.mark.filterwarnings("ignore::pqgates.BrokenSchemeWarning")

DOCS = Path(__file__).parents[2] / "docs"
WAVEFORM = re.compile(r"^cycle  +(.*)\n((?:.+\n)+?)```", re.MULTILINE)
ROW = re.compile(r"^(\w+_[io])(?:\[(\d+):(\d+)\])? +(.*)", re.MULTILINE)


class Recorder(Simulation):
    """Notes every port in each of the next `wanted` cycles."""

    wanted = 0

    def record(self, cycles):
        self.wanted, self.seen = cycles, []

    def advance(self, limit, *stop, **options):
        while limit and self.wanted and not super().advance(0, *stop, **options):
            with self.excursion():  # the harness sets a cycle's inputs only as it runs that cycle
                super().advance(1)
                inputs = {name: self.peek(name) for name, port in self.ports.items() if port.is_input}
            for name in inputs.keys() - {"clk_i"}:
                self.poke(name, inputs[name])
            self.seen.append({name: self.peek(name) for name in self.ports})
            super().advance(1)
            limit, self.wanted = limit - 1, self.wanted - 1
        return super().advance(limit, *stop, **options)


def solving(solver, sim):
    sim["solution"].delay(1, 2)
    sim.record(20)
    solver.solve([[0, 2], [1, 1]], [6, 7])


def lamp_product(lamp, sim):
    sim["w"].delay(1, 1)
    sim.record(2000)
    lamp.multiply(np.arange(512), np.eye(512, dtype=int)[1])


def ntt_product(ntt, sim):
    sim["w"].delay(1, 2)
    sim.record(2000)
    ntt.multiply(np.arange(512), np.eye(512, dtype=int)[1])


def sparse_product(spm, sim):
    sim["product"].delay(1, 2)
    sim.record(2000)
    spm.multiply(np.arange(512) % 251, np.arange(256))


def decrypting(rblwe, sim):
    pk, sk = rblwe.keygen()
    ciphertext = rblwe.encrypt(pk, bytes(range(32)))
    sim["sdo"].delay(1, 1)
    sim.record(5000)
    rblwe.decrypt(sk, ciphertext)


def verifying(falcon, sim):
    sim.record(200)
    falcon.verify(*sample(falcon.falcon, b"pqgates bench 0", b""))


def signing(scheme, sim):
    _, sk = scheme.keygen()
    scheme.sign(sk, b"")  # loads the key
    sim.record(20)
    scheme.sign(sk, b"hello, world")


def decoding(kernel, sim):
    code = ledacrypt.expand(kernel.set, "pkc", bytes(24))
    beats = -(-kernel.set.p // kernel.parameters["LANES"])
    sim["word"].delay(beats - 2, 1)
    sim.record(5000)
    kernel.decode(code, np.zeros(kernel.set.p))


# The design, its parameters, the run, and the base in which the page writes numbers.
RUNS = [
    ("gf-solver", {"SIZE": 2, "ENCODING": 2}, solving, 16),
    ("lamp-falcon-512", {"LANES": 8}, lamp_product, 10),
    ("ntt-512", {}, ntt_product, 10),
    ("spm-128", {}, sparse_product, 10),
    ("rblwe-256", {}, decrypting, 16),
    ("falcon-512", {}, verifying, 16),
    ("uov-ip", {}, signing, 16),
    ("rainbow-80", {}, signing, 16),
    ("qdecoder-15013", {}, decoding, 10),
]


def drawn(page, base):
    """Each number of the page's waveform, with its cycle, its port and its bits there."""
    [(header, rows)] = WAVEFORM.findall((DOCS / page).read_text())
    for port, high, low, cells in ROW.findall(rows):
        for cycle, cell in zip(re.findall(r"\d+", header), cells.split(), strict=False):
            if re.fullmatch("[0-9a-f]+", cell):
                yield int(cycle), port, 2 << int(high or 999), int(low or 0), int(cell, base)


@pytest.mark.parametrize(("name", "parameters", "run", "base"), RUNS, ids=[name for name, *_ in RUNS])
def test_a_pages_waveform_is_what_the_rtl_does(name, parameters, run, base):
    with pqgates.open(name, parameters=parameters) as device:
        device.simulation_class = Recorder
        run(device, device.simulation)
        seen = device.simulation.seen
    cells = list(drawn(page_of(device.design), base))
    assert len(cells) > 8
    mismatches = (
        [
            f"{port} is {shown:#x} in cycle {cycle}"
            for cycle, port, modulus, shift, value in cells
            if (shown := seen[start + cycle][port] % modulus >> shift) != value
        ]
        for start in range(len(seen) - max(cells)[0])
    )
    assert min(mismatches, key=len) == []


def test_every_waveform_has_a_run():
    pages = [*DOCS.glob("cores/*.md"), *DOCS.glob("kernels/*.md")]
    with_one = {page for page in pages if WAVEFORM.search(page.read_text())}
    assert with_one == {DOCS / page_of(pqgates.find(name)) for name, *_ in RUNS}
