# SPDX-License-Identifier: Apache-2.0
"""Where a sweep's jobs run. A runner yields each point as it finishes, and stops the rest when it is closed."""

import importlib
import warnings
from collections.abc import Callable, Generator, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait

from pqgates.errors import InputError, ToolError
from pqgates.flow import yosys
from pqgates.flow.sweep.point import Job, Point, Worker, measure

Runner = Callable[[Sequence[Job]], Generator[Point, None, None]]

_CONNECT_SECONDS = 10


def on_processes(count: int) -> Runner:
    """On this machine, `count` at a time."""

    def run(jobs: Sequence[Job]) -> Generator[Point, None, None]:
        waiting = list(reversed(jobs))
        running: dict[Future[Point], Worker] = {}
        with ThreadPoolExecutor(count) as threads:
            try:
                while waiting or running:
                    while waiting and len(running) < count:
                        worker = Worker(waiting.pop())
                        running[threads.submit(worker.result)] = worker
                    for future in wait(running, return_when=FIRST_COMPLETED).done:
                        del running[future]
                        yield future.result()
            finally:
                for worker in running.values():
                    worker.stop()

    return run


def on_cluster(address: str) -> Runner:
    """On the workers of a Dask scheduler, which need the same pqgates and its tools."""
    yosys.package_version("distributed", "cluster")
    dask = importlib.import_module("distributed")
    try:
        # A client that is given a malformed address takes twenty seconds to close.
        dask.comm.get_address_host_port(address)
    except (ValueError, NotImplementedError) as error:
        raise InputError(f"{address!r} is not a scheduler's address, such as tcp://127.0.0.1:8786") from error

    def run(jobs: Sequence[Job]) -> Generator[Point, None, None]:
        try:
            client = dask.Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
        except OSError as error:
            raise ToolError(f"no Dask scheduler answers at {address}") from error
        with client:
            if not client.nthreads():
                warnings.warn(f"the scheduler at {address} has no workers yet; waiting for one", stacklevel=1)
            futures = {client.submit(measure, job, pure=False): job for job in jobs}
            for future in dask.as_completed(futures, loop=client.loop):
                try:
                    yield future.result()
                except Exception as error:  # a worker that died, or that has no pqgates
                    cause = f"{type(error).__name__}: {error}".partition("\n")[0]
                    yield Point(futures[future].parameters).fail(ToolError(f"the cluster could not run it: {cause}"))

    return run
