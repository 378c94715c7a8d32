# SPDX-License-Identifier: Apache-2.0
"""Stalls on any stream change no byte."""

import itertools

from conformance.subjects import outputs

INPUTS, OUTPUTS = ("cmd", "pdi", "sdi", "rdi"), ("status", "rdi_req", "pdo", "sdo")

BLOCK_WORDS = (8, 9, 13, 17, 21)
"""The block sizes of SHA-256 and of the Keccak functions."""

PAUSE = 600
"""Cycles enough to finish any permutation and to fill or drain any queue."""


def beats(exchange):
    """The beats in each packet of each stream that the exchange uses."""
    reply = exchange.reply
    packets = {"pdi": exchange.pdi, "sdi": exchange.sdi, "rdi": exchange.rdi, "pdo": reply.pdo, "sdo": reply.sdo}
    counts = {name: [max(-(-len(packet) // 8), 1) for packet in each] for name, each in packets.items()}
    counts |= {"rdi_req": [len(exchange.rdi)] if exchange.rdi else [], "status": [1]}
    return {name: each for name, each in counts.items() if each}


def edges(counts):
    """The numbers of the beats at the start and the end of the first and last packets, and at their block edges."""
    starts = [0, *itertools.accumulate(counts)]
    for packet in sorted({0, len(counts) - 1}):
        count = counts[packet]
        inside = {0, 1, count // 2, count - 2, count - 1, *BLOCK_WORDS, *(words - 1 for words in BLOCK_WORDS)}
        yield from (starts[packet] + beat for beat in sorted(inside) if 0 <= beat < count)


def test_random_stalls(subject, core):
    core.cycle_bound *= 20
    patterns = [(0.5, 0.5), (0.9, 0), (0, 0.9), (0.1, 0.1)] * 2
    for exchange, (at_inputs, at_outputs) in subject.trials(core, lambda exchange: patterns, runs=3):
        for names, probability in ((INPUTS, at_inputs), (OUTPUTS, at_outputs)):
            for name in names:
                core.simulation[name].stall(probability)
        subject.confirm(core, exchange, f"with stalls of {at_inputs} at inputs and {at_outputs} at outputs")


def test_a_pause_at_each_first_last_and_block_edge_beat(subject, core):
    def places(exchange):
        return [(name, beat) for name, counts in beats(exchange).items() for beat in edges(counts)]

    core.cycle_bound += PAUSE
    for exchange, (name, beat) in subject.trials(core, places, extra=PAUSE):
        core.simulation[name].delay(beat, PAUSE)
        subject.confirm(core, exchange, f"with a pause before beat {beat} of {name}")


def test_no_output_depends_on_an_input_that_is_not_valid(subject, core):
    def history(exchange, probability, noise):
        with simulation.excursion():
            for name in INPUTS:
                simulation[name].stall(probability)
                simulation[name].noise(noise)
            return simulation.history(outputs(core), lambda: (simulation.advance(4), exchange.run(core)))

    simulation = core.simulation
    core.cycle_bound *= 20
    for exchange, probability in subject.trials(core, lambda exchange: [0.3, 0.8], runs=4):
        assert history(exchange, probability, True) == history(exchange, probability, False), exchange.command.name
