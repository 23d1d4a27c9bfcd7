"""Where Dask runs a map in chunks: on this machine's threads, or on a cluster."""

import logging
import signal
import sys
import threading
import warnings
from collections.abc import Iterator
from concurrent.futures import CancelledError, ThreadPoolExecutor
from contextlib import contextmanager, redirect_stdout
from itertools import count
from typing import Any

from gridwright._cli.progress import progress_bar
from gridwright._errors import GridError, GridWarning

_CONNECT_SECONDS = 4
_MOST_DEFAULT_THREADS = 6  # Each holds a chunk and its results, so this bounds the memory.


@contextmanager
def dask_scheduler(address: str | None, threads: int | None) -> Iterator[None]:
    """Make Dask compute there while the block runs, and show each pass's progress."""
    with _stopping_cleanly(), _on_cluster(address) if address else _on_threads(threads):
        yield


@contextmanager
def _on_threads(threads: int | None) -> Iterator[None]:
    import dask
    from dask.callbacks import Callback
    from dask.system import CPU_COUNT
    from dask.threaded import get

    passes = count(1)

    def compute(graph: Any, keys: Any, **options: Any) -> Any:
        # Leaving the pool waits for the running tasks, so none writes to a discarded output.
        with (
            progress_bar(f"Pass {next(passes)}") as advance,
            ThreadPoolExecutor(threads or min(CPU_COUNT, _MOST_DEFAULT_THREADS)) as pool,
        ):

            def after_task(_key: Any, _result: Any, _graph: Any, state: Any, _worker: Any) -> None:
                if advance:
                    left = sum(len(state[stage]) for stage in ("waiting", "ready", "running"))
                    advance(len(state["finished"]), len(state["finished"]) + left)

            with Callback(posttask=after_task):
                return get(graph, keys, pool=pool, **options)

    with dask.config.set(scheduler=compute):
        yield


@contextmanager
def _on_cluster(address: str) -> Iterator[None]:
    import dask
    from distributed import Client, KilledWorker, progress

    logging.getLogger("distributed").setLevel(logging.CRITICAL)  # Failures are raised as well.
    try:
        client = Client(address, timeout=_CONNECT_SECONDS)
    except (OSError, ValueError, AssertionError, TypeError) as error:
        raise GridError(f"no Dask scheduler answers at {address} ({error})") from error

    def compute(graph: Any, keys: Any, **options: Any) -> Any:
        futures = client.get(graph, keys, sync=False, **options)
        if sys.stderr.isatty():
            with redirect_stdout(sys.stderr):
                progress(futures, notebook=False)
        return client.gather(futures)

    try:
        with client, dask.config.set(scheduler=compute):
            if not client.nthreads():
                message = f"the scheduler at {address} has no workers yet; waiting for one"
                warnings.warn(message, GridWarning, stacklevel=2)
            yield
    except (KilledWorker, CancelledError, ImportError, RuntimeError) as error:
        raise GridError(
            f"the cluster at {address} failed ({error}). Each worker needs gridwright, "
            "and the same files at the same paths"
        ) from error


@contextmanager
def _stopping_cleanly() -> Iterator[None]:
    """Take a request to terminate as Ctrl-C, so that a large draft output is removed."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    earlier = signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        yield
    finally:
        signal.signal(signal.SIGTERM, earlier)
