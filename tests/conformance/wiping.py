"""Wipes a running core at many cycles of one run, and compares what is left."""

import hashlib

from pqgates.sim import Status
from pqgates.sim.core import WIPE_LIMIT, send_packet


def fingerprint(core):
    """A digest of each variable. The inputs are zeroed first: what the outside still drives is not the core's."""
    simulation = core.simulation
    for stream in simulation.streams.values():
        for port in stream.fields.values() if stream.is_source else ():
            simulation.poke(port.name, 0)
    state = simulation.state()
    return {name: value if len(value) <= 32 else hashlib.sha256(value).digest() for name, value in state.items()}


def differences(one, other):
    return sorted(name for name in one if one[name] != other[name])


def run_to(core, exchange, cycles):
    """Start a command and pause at each of `cycles`, or at its end. Yields whether it is still under way."""
    simulation, random = core.simulation, exchange.random()
    for name in ("pdi", "sdi"):
        for packet in getattr(exchange, name):
            send_packet(simulation[name], packet)
    simulation["cmd"].send(data=int(exchange.command))
    simulation.transfer("cmd", WIPE_LIMIT)
    start, status, requests = simulation.cycle, simulation["status"], simulation["rdi_req"]
    for cycle in cycles:
        while simulation.cycle < start + cycle and not status.queued:
            events = {"status": status.moved + 1, "rdi_req": requests.moved + 1}
            simulation.advance(start + cycle - simulation.cycle, events)
            for count in requests.receive()["data"]:
                send_packet(simulation["rdi"], random(count))
        yield not status.queued


def wipe(core, running, by_reset):
    """Wipe by `zeroize_i` or by reset, and check that a command under way gets the status that it is owed."""
    simulation = core.simulation
    simulation["status"].receive()
    ending = simulation.peek("status_valid_o")  # a status that is taken in the cycle of the pulse stands
    core.reset() if by_reset else core.zeroize()
    statuses = simulation["status"].receive()["data"]
    assert ending or statuses == ([Status.ABORTED] if running and not by_reset else [])
    for name in ("pdo", "sdo", "rdi_req"):
        simulation[name].receive()


def residue(core, one, other, cycles, stalled=()):
    """Run two exchanges from the same state, wipe each at every one of `cycles`, and name the variables that differ.

    The result maps each name to the first such cycle. The output streams in `stalled` take no beat.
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
                    wipe(core, running, by_reset=number % 3 == 2)
                    runs[-1].append(fingerprint(core))
    left = {}
    for cycle, states in zip(cycles, zip(*runs, strict=True), strict=True):
        for name in differences(*states):
            left.setdefault(name, cycle)
    return left
