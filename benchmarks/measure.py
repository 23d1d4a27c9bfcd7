"""Timing, weighing and reporting."""

import ctypes
import os
import re
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

import numpy as np

Job = Callable[[], object]

COMMAND = Path(sys.executable).with_name("gridwright")
_BASELINES = Path(__file__).with_name("baselines")
_BUILD = Path(__file__).parents[1] / "build" / "baselines"

# Linux passes a parent's peak memory on to its child, so a small process starts the command.
_LAUNCHER = """
import resource, subprocess, sys
subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, check=True)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""


@contextmanager
def one_core() -> Iterator[None]:
    allowed = os.sched_getaffinity(0)
    os.sched_setaffinity(0, {max(allowed)})
    try:
        yield
    finally:
        os.sched_setaffinity(0, allowed)


def best_times(*jobs: Job, rounds: int = 7) -> tuple[list[float], list[object]]:
    """Each job's least wall time and its answer. They take turns, to share any disturbance."""
    times = [float("inf")] * len(jobs)
    answers: list[object] = [None] * len(jobs)
    for _ in range(rounds):
        for index, job in enumerate(jobs):
            answers[index] = None
            start = time.perf_counter()
            answers[index] = job()
            times[index] = min(times[index], time.perf_counter() - start)
    return times, answers


def race(work: str, ours: Job, peers: dict[str, Job], target: float, rounds: int = 7) -> None:
    """On one core, against the fastest of peers that must all give our answer."""
    with one_core():
        times, answers = best_times(ours, *peers.values(), rounds=rounds)
    for name, answer in zip(peers, answers[1:], strict=True):
        if not np.array_equal(answer, answers[0]):
            sys.exit(f"{work}: the answer of {name} differs from ours")
    seconds, name = min(zip(times[1:], peers, strict=True))
    report(work, times[0], name, seconds, target)


def report(work: str, ours: float, peer: str, theirs: float, target: float) -> None:
    ratio = theirs / ours
    verdict = "" if ratio >= target else "  SHORT"
    print(
        f"{work:<44}{duration(ours):>10}  {peer:<26}{duration(theirs):>10}"
        f"{ratio:>9.2f}x (target {target:g}){verdict}",
        flush=True,
    )


def duration(seconds: float) -> str:
    return f"{seconds:.2f} s" if seconds >= 1 else f"{seconds * 1000:.1f} ms"


def peak_bytes(job: Job) -> int:
    """How far the job raises this process's resident memory."""

    def status(field: str) -> int:
        text = Path("/proc/self/status").read_text()
        return 1024 * int(re.findall(rf"{field}:\s*(\d+)", text)[0])

    ctypes.CDLL(None).malloc_trim(0)
    Path("/proc/self/clear_refs").write_text("5")  # Forgets the peak so far.
    before = status("VmRSS")
    job()
    return status("VmHWM") - before


def command_peak_bytes(*words: object) -> int:
    launch = [sys.executable, "-c", _LAUNCHER, COMMAND, *map(str, words)]
    return 1024 * int(subprocess.check_output(launch))


def compiled(name: str, *flags: str) -> Path:
    """One of the C++ baselines, built as the contest judge built programs."""
    _BUILD.mkdir(parents=True, exist_ok=True)
    source = _BASELINES / f"{name}.cpp"
    subprocess.run(["g++", "-O2", "-std=gnu++17", *flags, source, "-o", _BUILD / name], check=True)
    return _BUILD / name
