"""One run of a program on one case, and its verdict."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

from gridwright._base.words import Words
from gridwright._judge.limits import Limits
from gridwright._judge.model.checker import CheckerError, tidy
from gridwright._judge.model.problem import Problem
from gridwright._judge.process.job import MEGABYTE, Usage
from gridwright._judge.programs.program import OUTPUT_LIMIT, Program, Run
from gridwright._judge.texts import clipped

SMALL_BYTES = 4_000  # A run on such an input is quick, and is remembered.
_OUT_OF_MEMORY = re.compile(
    r"MemoryError\b|std::bad_alloc|heap out of memory|WORKER_OUT_OF_MEMORY|OutOfMemoryException"
    r"|memory allocation of \d+ bytes failed|runtime: out of memory"
)


class Verdict(StrEnum):
    AC = "AC"
    WA = "WA"
    TLE = "TLE"
    MLE = "MLE"
    RE = "RE"
    OLE = "OLE"
    CE = "CE"
    DIFF = "DIFF"  # Any failure on an input that may be illegal. No single trial has it.
    UNJUDGED = "UNJUDGED"  # The checker failed. It is never a program's verdict.


class Trial(NamedTuple):
    """Both outputs are tidied."""

    verdict: Verdict
    data: bytes
    expected: str
    actual: str
    stderr: str
    usage: Usage
    complaint: Words | None = None  # The checker's.
    printed: str = ""  # By a function. It is never judged.


@dataclass
class Grader:
    """A program, set up to be tried on a problem. It is never run twice on a small case."""

    problem: Problem
    program: Program
    limits: Limits
    history: dict[bytes, Trial] = field(default_factory=dict)

    def trial(self, data: bytes, seconds: float | None = None) -> Trial:
        """Run on `data`. `seconds`, if given, replaces the time limit."""
        return self.prepared(data, seconds)()

    def passes(self, data: bytes, seconds: float | None = None) -> bool:
        return self.trial(data, seconds).verdict == Verdict.AC

    def seconds_to_pass(self, cases: Iterable[bytes], seconds: float | None = None) -> float | None:
        """Its longest time on any of `cases`, or None if it fails one."""
        longest = 0.0
        for trial in (self.trial(data, seconds) for data in cases):
            if trial.verdict != Verdict.AC:
                return None
            longest = max(longest, trial.usage.seconds)
        return longest

    def outlasts(self, failed: bytes, seconds: float) -> bool:
        """Whether `seconds` would not do for a case that it has failed within its time limit."""
        is_known = seconds <= self.limits.seconds
        return is_known or self.trial(failed, seconds).verdict in (Verdict.TLE, Verdict.MLE)

    def prepared(self, data: bytes, seconds: float | None = None) -> Callable[[], Trial]:
        """The trial with the reference's share of the work done. Any thread may do the rest."""
        if known := self.history.get(data):
            return lambda: known
        limits = self.limits._replace(seconds=seconds or self.limits.seconds)
        expected = self.problem.expected(data)
        return lambda: self._run(data, expected, limits)

    def accepts(self, data: bytes, run: Run) -> bool:
        """Whether a run that was made in some other way answers `data` rightly."""
        return self.judge(data, self.problem.expected(data), run, self.limits).verdict == Verdict.AC

    def judge(self, data: bytes, expected: str, run: Run, limits: Limits) -> Trial:
        outputs = [tidy(each.decode(errors="replace")) for each in (run.stdout, *run.other_outputs)]
        verdict, complaint = _misbehaviour(run, limits), None
        if verdict is None:
            try:
                complaints = [self.problem.checker(data, expected, each) for each in outputs]
                complaint = complaints[0] if all(complaints) else None
                verdict = Verdict.WA if complaint else Verdict.AC
            except CheckerError as error:
                verdict, complaint = Verdict.UNJUDGED, Words.of(error)
        actual, stderr = clipped(outputs[0], len(expected)), clipped(run.stderr)
        return Trial(
            verdict, data, expected, actual, stderr, run.usage, complaint, clipped(run.printed)
        )

    def _run(self, data: bytes, expected: str, limits: Limits) -> Trial:
        trial = self.judge(data, expected, self.program.run(data, limits), limits)
        if trial.verdict in (Verdict.AC, Verdict.WA, Verdict.RE) and len(data) <= SMALL_BYTES:
            self.history[data] = trial
        return trial


def _misbehaviour(run: Run, limits: Limits) -> Verdict | None:
    """In order of rank: passing one limit often brings on the troubles below it."""
    has_crashed = run.usage.status != 0
    if (run.usage.peak_bytes or 0) > limits.megabytes * MEGABYTE:
        return Verdict.MLE
    if has_crashed and _OUT_OF_MEMORY.search(run.stderr):
        return Verdict.MLE
    if len(run.stdout) > OUTPUT_LIMIT:
        return Verdict.OLE
    if run.usage.seconds > limits.seconds:
        return Verdict.TLE
    return Verdict.RE if has_crashed else None
