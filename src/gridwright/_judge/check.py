"""Judging a submission: build it, try each case, shrink the first failure, name the mistake."""

import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, field
from functools import partial
from itertools import islice, takewhile

import numpy as np

from gridwright._base.errors import GridError
from gridwright._base.words import Words
from gridwright._judge.grading.batches import with_batches
from gridwright._judge.grading.counterexample import shrunk, slowest_piece
from gridwright._judge.grading.parallel import Attempt, tried_in_order
from gridwright._judge.grading.sanitizers import SanitizedGrader, Selection, sanitizing
from gridwright._judge.grading.trial import Grader, Trial, Verdict
from gridwright._judge.grading.undefined_behaviour import telling_warnings
from gridwright._judge.hints.diagnosis import diagnose, diagnose_build
from gridwright._judge.hints.functions import missing_function
from gridwright._judge.hints.portability import submission_warnings
from gridwright._judge.limits import Limits
from gridwright._judge.model.problem import Problem, Test
from gridwright._judge.programs.calibration import slowness
from gridwright._judge.programs.program import CompileError, Submission, unbuilt

_SITES_WITH_PYPY = ("boj", "swea")

_BUILDING = Words("building", "컴파일 중")
_TESTING = Words("testing", "채점 중")
_SANITIZING = Words("checking memory", "메모리 접근 검사 중")
_STRESSING = Words("searching further", "더 찾는 중")
_SHRINKING = Words("shrinking the counterexample", "반례를 줄이는 중")
_DIAGNOSING = Words("looking for the mistake", "원인을 찾는 중")
_SLOW_COMPUTER = Words(
    "This computer is slow, so the time limit of {official:g} s was raised to {raised:g} s. "
    "--strict keeps the official limit.",
    "이 컴퓨터가 느려서 시간 제한을 {official:g}초에서 {raised:g}초로 늘렸습니다. --strict에서는 "
    "원래 제한을 그대로 씁니다.",
)
_TRY_PYPY = Words(
    "This was run by CPython. The original judge also offers PyPy, which is often several times "
    "as fast. To try it here, add: --using pypy3",
    "CPython으로 실행한 결과입니다. 원래 채점기에는 몇 배 빠른 경우가 많은 PyPy도 있습니다. "
    "여기서 써 보려면 --using pypy3을 붙이세요.",
)
_WORST_CASE = Words("{verdict} on {name}", "{name}에서 {verdict}입니다. ")
_EXCUSED = Words(
    ", which is legal but harsher than the official tests seem to be. --strict counts it.",
    "제한 안의 입력이지만 공식 테스트보다 가혹해 보여 경고만 합니다. --strict에서는 판정에 "
    "반영합니다.",
)
_FAILS_A_SAMPLE = Words(
    "The program fails on a sample, which was then made smaller. ",
    "예제에서 실패했고, 그 예제를 줄인 입력을 보여 줍니다. ",
)
_NO_CASES = Words(
    "{name} has no case that its reference can answer",
    "{name}에는 정답 프로그램이 답할 수 있는 케이스가 없습니다",
)

# Told the stage, and the share of it that is done if that is known. It may raise, to end the check.
OnStage = Callable[[Words, float | None], None]


@dataclass(frozen=True)
class Options:
    seconds: float | None = None
    megabytes: int | None = None
    strict: bool = False
    sanitize: bool = True
    seed: int = 0
    stress_seconds: float = 0.0
    first: Sequence[Test] = ()  # Tried before the suite.
    replay: Test | list[Test] | None = None  # Tried instead of everything else, and not shrunk.

    @property
    def is_official(self) -> bool:
        """Whether it is the whole suite, under the problem's own limits."""
        return not (self.replay or self.seconds or self.megabytes)


@dataclass
class Outcome:
    """The time and memory are the greatest among the cases that counted."""

    limits: Limits
    verdict: Verdict = Verdict.AC
    passed: int = 0
    cpu_seconds: float = 0.0
    peak_bytes: int | None = None
    warnings: list[Words] = field(default_factory=list)
    failure: Trial | None = None
    found_on: Test | None = None
    slowest_piece: bytes | None = None  # Of several questions that were too slow together.
    hint: Words | None = None
    reach: Words | None = None  # The largest case passed, unless the problem is built in.
    mistake: Words | None = None  # What the hint has in common with other programs' hints.
    compiler_output: str = ""  # Its errors; or, after a failure, the warnings that may explain it.


def check(
    problem: Problem,
    submission: Submission,
    options: Options,
    progress: OnStage = lambda _stage, _share: None,
) -> Outcome:
    submission = submission._replace(signature=problem.signature)
    official = problem.limits[submission.runtime]
    limits = Limits(options.seconds or official.seconds, options.megabytes or official.megabytes)
    outcome = Outcome(limits)
    progress(_BUILDING, None)
    with (
        unbuilt(submission) as program,
        sanitizing(problem, submission, limits, is_wanted=options.sanitize) as sanitized_grader,
    ):
        if missing := missing_function(program):
            return Outcome(limits, Verdict.CE, hint=missing, mistake=missing)
        try:
            program.build(limits)
        except CompileError as error:
            outcome.verdict, outcome.compiler_output = Verdict.CE, str(error)
            outcome.hint, outcome.mistake = diagnose_build(program, outcome.compiler_output)
            return outcome
        grader, passed = Grader(problem, program, limits), Selection()
        tests = with_batches(grader, _tests(problem, options, progress))
        first = _try_until_failure(grader, tests, options, passed, outcome)
        outcome.warnings += submission_warnings(grader, first, [t.data for t in passed.largest])
        progress(_SANITIZING, None)
        sanitized = sanitized_grader(outcome.warnings.append)
        if not (sanitized and _find_memory_error(sanitized, passed, options, progress, outcome)):
            _explain(grader, sanitized, options, progress, outcome)
        if outcome.failure:
            outcome.compiler_output = "\n".join(telling_warnings(program))
    is_cpython = program.language is not None and program.language.name == "Python"
    if outcome.verdict == Verdict.TLE and is_cpython and problem.listing.site in _SITES_WITH_PYPY:
        outcome.warnings.append(_TRY_PYPY)
    _qualify(problem, passed, outcome)
    outcome.warnings += problem.caveats(has_failed=outcome.failure is not None)
    return outcome


def _qualify(problem: Problem, passed: Selection, outcome: Outcome) -> None:
    """A guess never convicts, and an acceptance says how far it goes."""
    if not (outcome.failure and outcome.found_on):
        tests = [*passed.small, *passed.largest]
        if tests and problem.structure:
            largest = max((test.data for test in tests), key=len)
            outcome.reach = problem.inputs.reach(problem.structure.outline(largest))
    elif problem.doubt and outcome.found_on.data not in problem.inputs.examples:
        outcome.verdict = Verdict.DIFF
        outcome.warnings.append(problem.doubt)
    elif problem.doubt and outcome.failure.data not in problem.inputs.examples:
        outcome.warnings.append(_FAILS_A_SAMPLE + problem.doubt)


def _tests(problem: Problem, options: Options, progress: OnStage) -> Iterator[Test]:
    if options.replay:
        given = [options.replay] if isinstance(options.replay, Test) else options.replay
        for done, test in enumerate(given):
            progress(_TESTING, done / len(given))
            yield test
        return
    suite = problem.inputs.suite(options.seed)
    if problem.doubt:  # A failure that is sure must not hide behind one that is not.
        yield from islice(suite, len(problem.inputs.examples))
    yield from options.first
    for done, test in enumerate(suite):
        progress(_TESTING, done / problem.inputs.suite_size)
        yield test
    deadline = time.monotonic() + options.stress_seconds
    for test in takewhile(
        lambda _: time.monotonic() < deadline, problem.inputs.endless(options.seed)
    ):
        progress(_STRESSING, 1 - (deadline - time.monotonic()) / options.stress_seconds)
        yield test


def _try_until_failure(
    grader: Grader, tests: Iterator[Test], options: Options, passed: Selection, outcome: Outcome
) -> Trial:
    """Fill in the verdict and the figures, and return the first trial."""
    may_raise_limit = not (options.strict or options.seconds)
    worst_case: Words | None = None
    first: Trial | None = None
    unjudged: Words | None = None

    def attempts() -> Iterator[Attempt]:
        for number, test in enumerate(tests):
            # The first always counts, so nothing is accepted without passing a case.
            is_excused = number > 0 and not options.strict and test.is_worst
            if not (is_excused and worst_case):  # One warning is enough, and each takes long.
                yield Attempt(test, is_excused)

    with closing(tried_in_order(grader, attempts())) as trials:
        for (test, is_excused), tried in trials:
            trial = tried
            if trial.verdict != Verdict.AC and not grader.problem.reference.is_sure(test.data):
                continue
            if is_excused and trial.verdict in (Verdict.TLE, Verdict.MLE):
                warning = _WORST_CASE.fill(name=test.name, verdict=trial.verdict) + _EXCUSED
                worst_case = worst_case or warning
                continue
            if trial.verdict == Verdict.TLE and may_raise_limit:
                may_raise_limit = False
                trial = grader.trial(test.data) if _raise_limit(grader, outcome) else trial
            if trial.verdict == Verdict.UNJUDGED:
                unjudged = unjudged or trial.complaint
                continue
            first = first or trial
            outcome.cpu_seconds = max(outcome.cpu_seconds, trial.usage.cpu_seconds)
            outcome.peak_bytes = max(outcome.peak_bytes or 0, trial.usage.peak_bytes or 0) or None
            if trial.verdict != Verdict.AC:
                outcome.verdict, outcome.failure, outcome.found_on = trial.verdict, trial, test
                break
            outcome.passed += 1
            if not is_excused:
                passed.add(test)
    if unjudged and not outcome.failure:
        raise GridError(unjudged)
    if first is None:
        raise GridError(_NO_CASES.fill(name=grader.problem.name))
    if worst_case and not outcome.failure:
        outcome.warnings.append(worst_case)
    return first


def _raise_limit(grader: Grader, outcome: Outcome) -> bool:
    """Raise the time limit as far as this computer is slow; False if it is not."""
    official = grader.limits.seconds
    if (raised := round(official * slowness(), 3)) <= official:
        return False
    grader.limits = outcome.limits = grader.limits._replace(seconds=raised)
    outcome.warnings.append(_SLOW_COMPUTER.fill(official=official, raised=raised))
    return True


def _find_memory_error(
    grader: SanitizedGrader,
    passed: Selection,
    options: Options,
    progress: OnStage,
    outcome: Outcome,
) -> bool:
    """One outranks any other failure, which it may well have caused."""
    tests = [*passed.small, *filter(None, [outcome.found_on]), *passed.largest]
    with closing(tried_in_order(grader, (Attempt(test, True) for test in tests))) as trials:
        for (test, _), failure in trials:
            progress(_SANITIZING, None)
            if failure.verdict == Verdict.RE and grader.problem.reference.is_sure(test.data):
                outcome.verdict, outcome.found_on = Verdict.RE, test
                break
        else:
            return False
    if not options.replay:
        rng = np.random.default_rng(options.seed)
        failure = shrunk(grader, failure, rng, partial(progress, _SHRINKING))
    if finding := grader.finding(failure.data):
        outcome.hint, outcome.mistake = finding.hint, finding.cause
        failure = failure._replace(stderr=finding.report)
    outcome.failure = failure
    return True


def _explain(
    grader: Grader,
    sanitized: SanitizedGrader | None,
    options: Options,
    progress: OnStage,
    outcome: Outcome,
) -> None:
    if not (failure := outcome.failure):
        return
    rng = np.random.default_rng(options.seed)
    if failure.verdict in (Verdict.WA, Verdict.RE) and not options.replay:
        outcome.failure = failure = shrunk(grader, failure, rng, partial(progress, _SHRINKING))
    progress(_DIAGNOSING, None)
    if failure.verdict == Verdict.TLE:
        outcome.slowest_piece = slowest_piece(grader, failure.data)
    is_first = not outcome.passed
    outcome.hint, outcome.mistake = diagnose(grader, sanitized, failure, rng, is_first=is_first)
