"""The judge's end of the line to the supervisor."""

import os
import pickle
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from gridwright._errors import GridError
from gridwright._judge.running.job import Job, Usage

Runner = Callable[[Job], Usage]

# Python programs then behave alike on every console and in every run.
_ENVIRONMENT = {"PYTHONUTF8": "1", "PYTHONIOENCODING": "utf-8", "PYTHONHASHSEED": "0"}


@contextmanager
def open_runner() -> Iterator[Runner]:
    """Give a function that runs jobs. However the block ends, nothing is left running."""
    with subprocess.Popen(
        [sys.executable, "-P", "-m", "gridwright._judge.running.supervisor"],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        env=os.environ | _ENVIRONMENT,
        start_new_session=True,
    ) as supervisor:
        jobs, replies = supervisor.stdin, supervisor.stdout
        assert jobs is not None
        assert replies is not None

        def run(job: Job) -> Usage:
            try:
                pickle.dump(job, jobs)
                jobs.flush()
                reply: Usage | OSError = pickle.load(replies)
            except (EOFError, BrokenPipeError):
                raise GridError("the process that supervises the program was ended") from None
            if isinstance(reply, OSError):
                raise GridError(f"cannot run {job.command[0]}: {reply.strerror}")
            return reply

        try:
            yield run
        finally:
            supervisor.communicate()  # Hang up, and wait until it has cleared up.
