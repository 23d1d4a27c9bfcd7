"""A small process that starts programs and watches them.

It exists for two reasons. A child inherits its parent's peak memory figure, so that parent must be
small. And when the judge dies, even by SIGKILL, the line between them closes, and the supervisor
is still there to end the program.
"""

import os
import pickle
import signal
import sys
import threading
import time
from contextlib import suppress
from queue import SimpleQueue

from gridwright._judge.running.job import MEGABYTE, Job, Usage

if sys.platform == "win32":
    from gridwright._judge.running.windows import ProcessTree
else:
    from gridwright._judge.running.posix import ProcessTree

_SAMPLE_SECONDS = 0.025
_KEPT_ERROR_BYTES = 8 * MEGABYTE


def serve() -> None:
    """Answer each job on standard input with its usage, until the judge hangs up."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The judge answers Ctrl-C, by hanging up.
    jobs: SimpleQueue[Job | None] = SimpleQueue()
    hung_up = threading.Event()

    def listen() -> None:
        with suppress(EOFError, pickle.UnpicklingError), open(0, "rb", closefd=False) as line:
            while True:
                jobs.put(pickle.load(line))
        hung_up.set()
        jobs.put(None)

    threading.Thread(target=listen, daemon=True).start()
    while job := jobs.get():
        reply: Usage | OSError
        try:
            reply = _run(job, hung_up)
        except OSError as error:
            reply = error
        if not hung_up.is_set():
            pickle.dump(reply, sys.stdout.buffer)
            sys.stdout.buffer.flush()


def _run(job: Job, hung_up: threading.Event) -> Usage:
    # Files, unlike pipes, never fill up and block a program.
    with (
        open(job.stdin, "rb") as stdin,
        open(job.stdout, "wb") as stdout,
        open(job.stderr, "ab") as stderr,
    ):
        stderr.truncate(0)
        tree = ProcessTree(job, stdin, stdout, stderr)
        try:
            seen = _watch(tree, job, hung_up)
        finally:
            final = tree.end()
    # The system's last word is exact for the program itself; only samples see its strays.
    return seen._replace(
        status=final.status,
        cpu_seconds=max(final.cpu_seconds, seen.cpu_seconds),
        peak_bytes=max(final.peak_bytes or 0, seen.peak_bytes or 0) or None,
    )


def _watch(tree: ProcessTree, job: Job, hung_up: threading.Event) -> Usage:
    """Sample the program until it exits or passes a limit."""
    seen = Usage(status=0, cpu_seconds=0.0, peak_bytes=None)
    started = sampled = time.monotonic()
    while not tree.has_exited():
        now = time.monotonic()
        if now - sampled >= _SAMPLE_SECONDS:
            sample = tree.sample()
            # The cap keeps a suspended laptop from counting as a sleeping program.
            asleep = min(now - sampled, 0.25) if sample.is_asleep else 0.0
            seen = seen._replace(
                cpu_seconds=max(seen.cpu_seconds, sample.cpu_seconds),
                peak_bytes=max(seen.peak_bytes or 0, sample.memory_bytes),
                asleep_seconds=seen.asleep_seconds + asleep,
                stack_bytes=max(seen.stack_bytes, sample.stack_bytes),
            )
            sampled = now
            if os.path.getsize(job.stderr) > _KEPT_ERROR_BYTES:
                os.truncate(job.stderr, 0)  # Chatter there is allowed, and only its end is shown.
            if (
                seen.seconds > job.seconds
                or sample.memory_bytes > job.memory_bytes
                or os.path.getsize(job.stdout) > job.output_bytes
            ):
                break
        # Most runs last milliseconds, so the pauses start short.
        if hung_up.wait(min(0.0003 + (now - started) / 20, _SAMPLE_SECONDS)):
            break
    return seen


if __name__ == "__main__":
    serve()
