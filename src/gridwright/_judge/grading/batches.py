"""Many small cases in one process, for a language that takes longer to start than to solve them.

A batch can only pass a case. It has the limits of a single run, so whatever it answers rightly was
in time. From the first case that it does not pass, each gets a run of its own as usual.
"""

from collections.abc import Iterator, Sequence
from itertools import islice

from gridwright._judge.grading.trial import Grader, Verdict
from gridwright._judge.model.problem import Test
from gridwright._judge.process.job import Usage
from gridwright._judge.programs.program import Run

_FIRST_UNBATCHED = 3  # They show that the program starts and ends rightly in the usual way.
_BATCH_SIZE = 40
_MOST_BYTES = 20_000


def with_batches(grader: Grader, tests: Iterator[Test]) -> Iterator[Test]:
    """The same tests. Those that a batch has passed are in the grader's history when they come."""

    def is_fit(test: Test) -> bool:
        return len(test.data) <= _MOST_BYTES and not test.is_worst

    yield from islice(tests, _FIRST_UNBATCHED)
    is_working = bool(grader.program.launch.batch)
    while is_working:
        batch: list[Test] = []
        for test in islice(tests, _BATCH_SIZE):
            batch.append(test)
            if not is_fit(test):
                break
        cases = [test.data for test in batch if is_fit(test)]
        is_working = _passes(grader, cases) if len(cases) > 1 else bool(batch)
        yield from batch
    yield from tests


def _passes(grader: Grader, inputs: Sequence[bytes]) -> bool:
    joined = b"".join(data + b"\0" for data in inputs)
    run = grader.program.run_as(grader.program.launch.batch, joined, grader.limits)
    *outputs, _unfinished = run.stdout.split(b"\n" if grader.program.launch.has_driver else b"\0")
    usage = Usage(0, run.usage.cpu_seconds / len(inputs), peak_bytes=None)
    for data, output in zip(inputs, outputs, strict=False):
        expected = grader.problem.expected(data)
        trial = grader.judge(data, expected, Run(usage, output, ""), grader.limits)
        if trial.verdict != Verdict.AC:
            return False
        grader.history[data] = trial
    return len(outputs) == len(inputs)
