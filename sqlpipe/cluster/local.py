"""`--cluster local`: a scheduler in this process and a worker process for each job, all on loopback.

Dask's own worker processes would run the caller's script again, so these are started as `python -m` of this module.
"""

import os
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from sqlpipe.machine import Limits

_LOOPBACK = "127.0.0.1"
_ONE_THREAD = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "POLARS_MAX_THREADS"), "1")
_SETTINGS = {
    "distributed.worker.profile.enabled": False,
    # DuckDB keeps to the limit by spilling. A paused worker would never resume.
    "distributed.worker.memory.pause": False,
    "distributed.scheduler.http.routes": [],
    "distributed.worker.http.routes": [],
}


@contextmanager
def local_cluster(limits: Limits, spill_in: Path) -> Iterator[tuple[str, Callable[[], bool]]]:
    """Yields the scheduler's address, and a function that tells whether any worker is still running."""
    with ExitStack() as stack:
        folder = stack.enter_context(TemporaryDirectory(prefix=".workers-", dir=spill_in))
        command = [sys.executable, "-P", "-m", __name__, folder, str(limits.jobs), str(limits.memory or 0)]
        environment = os.environ | _ONE_THREAD | {"PYTHONPATH": os.pathsep.join(sys.path)}
        # Started first, so that they import Dask while this process does.
        workers = []
        for _ in range(limits.jobs):
            workers.append(stack.enter_context(subprocess.Popen(command, stdin=subprocess.PIPE, env=environment)))
            stack.callback(workers[-1].kill)
        address = stack.enter_context(_scheduler())
        for worker in workers:
            assert worker.stdin
            with suppress(BrokenPipeError):  # It has died already, which the first wait for a task reports.
                os.write(worker.stdin.fileno(), f"{address}\n".encode())
        yield address, lambda: any(worker.poll() is None for worker in workers)


@contextmanager
def _scheduler() -> Iterator[str]:
    import logging

    import dask
    from distributed import LocalCluster

    with (
        dask.config.set(_SETTINGS),
        LocalCluster(
            n_workers=0,
            host=_LOOPBACK,
            protocol="tcp://",
            dashboard_address=f"{_LOOPBACK}:0",
            scheduler_kwargs={"dashboard": False},
            silence_logs=logging.CRITICAL,
        ) as cluster,
    ):
        yield cluster.scheduler_address


def _work(folder: str, workers: int, memory: int) -> None:
    from sqlpipe.storage.parsing import follow_parent

    follow_parent()
    import asyncio
    import logging

    import dask
    from distributed import Worker
    from distributed.system import MEMORY_LIMIT

    async def serve(scheduler: str) -> None:
        async with Worker(
            scheduler,
            host=_LOOPBACK,
            dashboard_address=f"{_LOOPBACK}:0",
            nthreads=1,
            memory_limit=(memory or MEMORY_LIMIT) // workers,
            local_directory=folder,
        ) as worker:
            await worker.finished()

    logging.disable()  # The client reports what goes wrong.
    dask.config.set(_SETTINGS)
    if address := sys.stdin.readline().strip():
        asyncio.run(serve(address))


if __name__ == "__main__":
    _work(sys.argv[1], int(sys.argv[2]), int(sys.argv[3]))
