# SPDX-License-Identifier: Apache-2.0
"""Wipes a running core at many cycles of one run, and compares what is left."""

import functools
import hashlib
import random
import re

from pqgates import hdl, schemes
from pqgates.sim import Status
from pqgates.sim.core import WIPE_LIMIT, send_packet


@functools.cache
def _scratch_names():
    """Matches the local variables of procedures. They are wires, though a simulator keeps their last values."""
    own = [path for design in schemes.designs() for path in design.files]
    code = "\n".join(map(hdl.text_of, [*hdl.root().rglob("*.sv"), *own]))
    blocks = {label for label in re.findall(r"\bbegin : (\w+)", code) if not label.startswith("gen_")}
    return re.compile(rf".*\.(unnamedblk\d+|{'|'.join(blocks)})\.\w+(?<!_q)")


def state_of(core):
    """The bytes of each variable. The inputs are zeroed first: what the outside still drives is not the core's."""
    simulation = core.simulation
    for stream in simulation.streams.values():
        for port in stream.fields.values() if stream.is_source else ():
            simulation.poke(port.name, 0)
    return simulation.state()


def fingerprint(core):
    """A digest of each variable."""
    state = state_of(core)
    return {name: value if len(value) <= 32 else hashlib.sha256(value).digest() for name, value in state.items()}


def differences(one, other):
    return sorted(name for name in one if one[name] != other[name] and not _scratch_names().fullmatch(name))


def places_of_masks(core, prepare):
    """For each variable, the bytes that depend on the masks after `prepare`. Those hold the generators and the key.

    A word of four bytes counts as one, since a single byte may agree under all these masks by chance.
    """
    states, own = [], core.masks
    for number in range(5 if core.masked else 0):
        with core.simulation.excursion():
            core.masks = b"other masks %d" % number
            prepare()
            states.append(state_of(core))
    core.masks, places = own, {}
    for name in {name for state in states[1:] for name in differences(states[0], state)}:
        columns = zip(*(state[name] for state in states), strict=True)
        words = {at // 4 for at, column in enumerate(columns) if len(set(column)) > 1}
        places[name] = [at // 4 in words for at in range(len(states[0][name]))]
    return places


def without(places, state):
    """The state with zeros in those places."""
    hidden = {
        name: bytes(0 if hide else byte for hide, byte in zip(places[name], state[name], strict=True))
        for name in places
    }
    return state | hidden


def moments(length, count):
    """Up to `count` cycles of a command: near its start, near its end, after it, and at random in between."""
    if length < count:
        return list(range(length + 1))
    draw, near = random.Random(length), min(length, 64)
    ends = [cycle for offset in draw.sample(range(near), min(count // 8, near)) for cycle in (offset, length - offset)]
    return sorted({length, *ends, *draw.sample(range(length), count - len(ends))})


def run_to(core, exchange, cycles):
    """Start a command and pause at each of `cycles`, or at its end. Yields whether it is still under way."""
    simulation, draw = core.simulation, exchange.random()
    for name in ("pdi", "sdi"):
        for packet in getattr(exchange, name):
            send_packet(simulation[name], packet)
    simulation["cmd"].send(data=int(exchange.code))
    simulation.transfer("cmd", WIPE_LIMIT)
    start, status, requests = simulation.cycle, simulation["status"], simulation["rdi_req"]
    for cycle in cycles:
        while simulation.cycle < start + cycle and not status.queued:
            events = {"status": status.moved + 1, "rdi_req": requests.moved + 1}
            simulation.advance(start + cycle - simulation.cycle, events)
            for count in requests.receive()["data"]:
                send_packet(simulation["rdi"], draw(count))
        yield not status.queued


def wipe(core, running, by_reset):
    """Wipe by `zeroize_i` or by reset, and check that a command under way gets the status that it is owed."""
    simulation = core.simulation
    simulation["status"].receive()
    ending = simulation.peek("status_valid_o")  # a status that is taken in the cycle of the pulse stands
    core.reset() if by_reset else core.zeroize()
    statuses = simulation["status"].receive()["data"]
    assert ending or statuses == ([Status.ABORTED] if running and not by_reset else [])
    if Status.ABORTED not in statuses:
        simulation.advance(1)  # the cycle that the status would have taken, so that all wipes end equally late
    for name in ("pdo", "sdo", "rdi_req"):
        simulation[name].receive()


def hold(core, levels):
    """Hold these pins for two wipes and more, as a latching sensor does, and leave them so."""
    simulation = core.simulation
    with simulation.excursion():
        length = core.reset()
    for stream in simulation.streams.values():
        stream.flush()
    for name, level in levels.items():
        simulation.poke(name, level)
    simulation.advance(2 * length + 8)


def residue(core, one, other, cycles, stalled=(), held=None):
    """Run two exchanges from the same state, wipe each at every one of `cycles`, and name the variables that differ.

    The result maps each name to the first such cycle. The output streams in `stalled` take no beat.
    With `held`, the state is read while those pins are still at their levels.
    """
    runs = []
    for exchange in (one, other):
        with core.simulation.excursion():
            exchange.load_key(core)
            for name in stalled:
                core.simulation[name].delay(0, max(cycles) + 1)
            runs.append([])
            for number, running in enumerate(run_to(core, exchange, cycles)):
                with core.simulation.excursion():
                    hold(core, held) if held else wipe(core, running, by_reset=number % 3 == 2)
                    runs[-1].append((running, fingerprint(core)))
    left = {}
    for cycle, (one_ran, one_state), (other_ran, other_state) in zip(cycles, *runs, strict=True):
        if held and one_ran != other_ran:
            continue  # one owes an ABORTED, which shows only how long it ran
        for name in differences(one_state, other_state):
            left.setdefault(name, cycle)
    return left
