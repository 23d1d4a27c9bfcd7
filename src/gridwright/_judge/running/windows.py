"""A program and all that it starts, on Windows, held in a job object."""

import ctypes
import subprocess
import sys
from ctypes import c_int64, c_size_t, c_uint32, c_void_p
from typing import BinaryIO

from gridwright._judge.running.job import Job, Sample, Usage

assert sys.platform == "win32"

_kernel = ctypes.WinDLL("kernel32", use_last_error=True)
_kernel.CreateJobObjectW.restype = c_void_p
_kernel.OpenProcess.restype = c_void_p

_BASIC_ACCOUNTING_INFORMATION = 1
_EXTENDED_LIMIT_INFORMATION = 9
_KILL_ON_JOB_CLOSE = 0x2000
_DIE_ON_UNHANDLED_EXCEPTION = 0x400  # A crash opens no dialog box.
_PROCESS_SET_QUOTA_AND_TERMINATE = 0x101
_TICKS_PER_SECOND = 10_000_000


class _Accounting(ctypes.Structure):
    """JOBOBJECT_BASIC_ACCOUNTING_INFORMATION."""

    _fields_ = (
        ("user_ticks", c_int64),
        ("kernel_ticks", c_int64),
        ("period_ticks", c_int64 * 2),
        ("counts", c_uint32 * 4),
    )


class _Limits(ctypes.Structure):
    """JOBOBJECT_EXTENDED_LIMIT_INFORMATION, with the structures inside it laid flat."""

    _fields_ = (
        ("time_limits", c_int64 * 2),
        ("flags", c_uint32),
        ("working_set_limits", c_size_t * 2),
        ("process_limit", c_uint32),
        ("affinity", c_size_t),
        ("classes", c_uint32 * 2),
        ("io_counters", c_int64 * 6),
        ("memory_limits", c_size_t * 2),
        ("peak_process_bytes", c_size_t),
        ("peak_job_bytes", c_size_t),
    )


class ProcessTree:
    """A started job. Memory is what the program has committed, whether touched or not."""

    def __init__(self, job: Job, stdin: BinaryIO, stdout: BinaryIO, stderr: BinaryIO) -> None:
        self._process = subprocess.Popen(
            job.command,
            cwd=job.folder,
            stdin=stdin,
            stdout=stdout,
            stderr=stderr,
            creationflags=subprocess.CREATE_NEW_PROCESS_GROUP,
        )
        self._handle = c_void_p(_kernel.CreateJobObjectW(None, None))
        self._cpu_seconds = 0.0
        limits = _Limits(flags=_KILL_ON_JOB_CLOSE | _DIE_ON_UNHANDLED_EXCEPTION)
        _kernel.SetInformationJobObject(
            self._handle, _EXTENDED_LIMIT_INFORMATION, ctypes.byref(limits), ctypes.sizeof(limits)
        )
        # If this fails, samples show no memory and no work: the wall clock then limits the run.
        process = c_void_p(
            _kernel.OpenProcess(_PROCESS_SET_QUOTA_AND_TERMINATE, 0, self._process.pid)
        )
        _kernel.AssignProcessToJobObject(self._handle, process)
        _kernel.CloseHandle(process)

    def has_exited(self) -> bool:
        return self._process.poll() is not None

    def sample(self) -> Sample:
        used, limits = _Accounting(), _Limits()
        for kind, facts in (
            (_BASIC_ACCOUNTING_INFORMATION, used),
            (_EXTENDED_LIMIT_INFORMATION, limits),
        ):
            _kernel.QueryInformationJobObject(
                self._handle, kind, ctypes.byref(facts), ctypes.sizeof(facts), None
            )
        before = self._cpu_seconds
        self._cpu_seconds = (used.user_ticks + used.kernel_ticks) / _TICKS_PER_SECOND
        return Sample(self._cpu_seconds, limits.peak_job_bytes, 0, self._cpu_seconds == before)

    def end(self) -> Usage:
        """Kill whatever still runs, and give the system's account of the program."""
        last = self.sample()
        self._process.kill()
        _kernel.CloseHandle(self._handle)
        return Usage(self._process.wait(), last.cpu_seconds, last.memory_bytes or None)
