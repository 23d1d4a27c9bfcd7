"""A program and all that it starts, on Linux and macOS."""

import ctypes
import os
import resource
import signal
import subprocess
import sys
from collections.abc import Iterator
from contextlib import suppress
from typing import BinaryIO, NamedTuple

from gridwright._judge.running.job import Job, Sample, Usage

_IS_LINUX = sys.platform == "linux"
_PR_SET_CHILD_SUBREAPER = 36
_MAXRSS_UNIT = 1 if sys.platform == "darwin" else 1024


class ProcessTree:
    """A started job. The process that makes one must have no other children."""

    def __init__(self, job: Job, stdin: BinaryIO, stdout: BinaryIO, stderr: BinaryIO) -> None:
        if _IS_LINUX:
            # Orphans become our children, so even one that leaves the process group is found.
            ctypes.CDLL(None).prctl(_PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)
        self._usage: Usage | None = None
        self._process = subprocess.Popen(
            job.command,
            cwd=job.folder,
            stdin=stdin,
            stdout=stdout,
            stderr=stderr,
            start_new_session=True,
            preexec_fn=lambda: _set_limits(job),
        )

    def has_exited(self) -> bool:
        return self._reap(os.WNOHANG) is not None

    def sample(self) -> Sample:
        samples = list(_sample_linux() if _IS_LINUX else _sample_by_ps(self._process.pid))
        return Sample(
            cpu_seconds=sum(each.cpu_seconds for each in samples),
            memory_bytes=sum(each.memory_bytes for each in samples),
            stack_bytes=max((each.stack_bytes for each in samples), default=0),
            is_asleep=all(each.is_asleep for each in samples),
        )

    def end(self) -> Usage:
        """Kill whatever still runs, and give the system's account of the program."""
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(self._process.pid, signal.SIGKILL)
        usage = self._reap(0)
        assert usage is not None
        with suppress(ChildProcessError):  # Raised once no child is left.
            while True:
                if os.waitpid(-1, os.WNOHANG)[0] == 0:
                    for stray in _descendants():
                        with suppress(ProcessLookupError):
                            os.kill(stray.pid, signal.SIGKILL)
        return usage

    def _reap(self, options: int) -> Usage | None:
        if self._usage is None:
            pid, status, used = os.wait4(self._process.pid, options)
            if pid:
                self._process.returncode = code = os.waitstatus_to_exitcode(status)
                cpu_seconds = used.ru_utime + used.ru_stime
                self._usage = Usage(code, cpu_seconds, used.ru_maxrss * _MAXRSS_UNIT)
        return self._usage


def _set_limits(job: Job) -> None:
    """Memory is watched instead: a limit on address space would keep a JVM from starting."""
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    for kind, wanted in (
        (resource.RLIMIT_STACK, job.memory_bytes),
        (resource.RLIMIT_FSIZE, 16 * job.output_bytes),
        (resource.RLIMIT_CORE, 0),
    ):
        _, most = resource.getrlimit(kind)
        allowed = wanted if most == resource.RLIM_INFINITY else min(wanted, most)
        with suppress(ValueError, OSError):  # macOS may refuse to change the stack.
            resource.setrlimit(kind, (allowed, most))


class _Stat(NamedTuple):
    """The fields of /proc/PID/stat that matter here; see proc(5)."""

    pid: int
    state: bytes
    parent: int
    ticks: int
    pages: int


def _stats(folder: str) -> Iterator[_Stat]:
    for name in filter(str.isdigit, os.listdir(folder)):
        # Any process may end between the listing and the reading.
        with suppress(OSError, IndexError), open(f"{folder}/{name}/stat", "rb", 0) as file:
            fields = file.read().rpartition(b")")[2].split()
            ticks = sum(map(int, fields[11:15]))
            yield _Stat(int(name), fields[0], int(fields[1]), ticks, int(fields[21]))


def _descendants() -> Iterator[_Stat]:
    children: dict[int, list[_Stat]] = {}
    for stat in _stats("/proc"):
        children.setdefault(stat.parent, []).append(stat)
    parents = [os.getpid()]
    while parents:
        for child in children.pop(parents.pop(), []):
            parents.append(child.pid)
            yield child


def _sample_linux() -> Iterator[Sample]:
    for process in _descendants():
        with suppress(OSError), open(f"/proc/{process.pid}/status", "rb") as status:
            stack = [int(line.split()[1]) for line in status if line.startswith(b"VmStk")]
            threads = _stats(f"/proc/{process.pid}/task")
            yield Sample(
                cpu_seconds=process.ticks / os.sysconf("SC_CLK_TCK"),
                memory_bytes=process.pages * resource.getpagesize(),
                stack_bytes=1024 * sum(stack),
                is_asleep=all(thread.state not in b"RD" for thread in threads),
            )


def _sample_by_ps(group: int) -> Iterator[Sample]:
    listing = subprocess.run(["ps", "-Ao", "pgid=,state=,rss=,time="], capture_output=True)
    for line in listing.stdout.decode().splitlines():
        pgid, state, kibibytes, clock = line.split()
        if int(pgid) == group:
            parts = reversed(clock.replace(",", ".").split(":"))
            seconds = sum(float(part) * 60**place for place, part in enumerate(parts))
            yield Sample(seconds, 1024 * int(kibibytes), 0, is_asleep=state[0] not in "RUD")
