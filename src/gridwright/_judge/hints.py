"""Naming the mistake: by the signs in one run, by a model of a wrong method, or by a trap."""

import re
from collections.abc import Callable

import numpy as np
from numpy.random import Generator

from gridwright._grid import Mask
from gridwright._judge.compare import lines_of
from gridwright._judge.problem import cell_count
from gridwright._judge.running.job import MEGABYTE
from gridwright._judge.suite import generated
from gridwright._judge.suspects import modelled_mistake
from gridwright._judge.trial import Bench, Trial, Verdict
from gridwright._words import Words

_STACK_OVERFLOW = re.compile("RecursionError|StackOverflowError|Maximum call stack size exceeded")
_WINDOWS_STACK_OVERFLOW = 0xC00000FD
_SHALLOW_CELLS = 150  # No sound recursion over this few cells fills a stack.
_LAYOUT_PROBES = 10
_FEW_BOARDS = 3

_ENDLESS_RECURSION = Words(
    "The stack overflowed on a small input, so a recursion probably never ends. Check its base "
    "case, and that a cell is marked before the call that visits it.",
    "작은 입력에서 스택이 넘쳤으므로 재귀가 끝나지 않는 것 같습니다. 종료 조건과, 재귀 호출 전에 "
    "방문 표시를 하는지 확인하세요.",
)
_DEEP_RECURSION = Words(
    "The recursion went deeper than the stack allows. Use a loop with a queue or a stack of your "
    "own; in Python, sys.setrecursionlimit also lifts the limit.",
    "재귀가 너무 깊어 스택이 넘쳤습니다. 큐나 스택을 쓰는 반복문으로 바꾸세요. Python에서는 "
    "sys.setrecursionlimit으로 한도를 올릴 수도 있습니다.",
)
_STALE_STATE = Words(
    "Each board is answered rightly alone, but not after another. Something is kept from the "
    "board before: reset every list, count and best result for each one.",
    "보드를 하나씩 넣으면 맞지만 이어서 넣으면 틀립니다. 이전 보드의 상태가 남아 있으니, 목록과 "
    "개수, 최적값을 보드마다 초기화하세요.",
)


def _has_extra_lines(expected: str, actual: str) -> bool:
    given = iter(lines_of(actual))
    return all(line in given for line in lines_of(expected))


def _has_extra_words(expected: str, actual: str) -> bool:
    """The answer, behind a prompt or a label."""
    return actual.endswith(expected) and any(map(str.isalpha, actual.removesuffix(expected)))


def _lacks_labels(expected: str, actual: str) -> bool:
    def values(output: str) -> list[list[str]]:
        return [line.split()[-1:] for line in lines_of(output)]

    return " " in expected and values(expected) == values(actual)


_EXTRA_OUTPUT = Words(
    "The right answer is there, but so is other output: a debug print, a prompt or a line too "
    "many. Print nothing but the answer; standard error is free for debugging.",
    "정답은 들어 있지만 디버그 출력, 입력 안내문, 남는 줄 같은 다른 출력이 섞여 있습니다. 답만 "
    "출력하고, 디버그에는 표준 오류를 쓰세요.",
)
_LAYOUTS: tuple[tuple[Callable[[str, str], bool], Words], ...] = (
    (
        lambda expected, actual: "".join(expected.split()) == "".join(actual.split()),
        Words(
            "The answer is right, but its blanks or line breaks are not. Match the expected "
            "output.",
            "답은 맞지만 공백이나 줄바꿈이 다릅니다. 기대 출력과 똑같은 형식으로 출력하세요.",
        ),
    ),
    (_has_extra_lines, _EXTRA_OUTPUT),
    (_has_extra_words, _EXTRA_OUTPUT),
    (
        _lacks_labels,
        Words(
            "The values are right, but what stands before them is not. Match the expected output.",
            "값은 맞지만 그 앞에 붙는 번호가 다릅니다. 기대 출력과 똑같은 형식으로 출력하세요.",
        ),
    ),
)


def find_hint(bench: Bench, failure: Trial, rng: Generator) -> Words | None:
    """What is probably wrong, or None if the evidence does not single anything out."""
    if _overflowed(failure, bench.limits.megabytes):
        return _ENDLESS_RECURSION if cell_count(failure.case) <= _SHALLOW_CELLS else _DEEP_RECURSION
    if failure.verdict == Verdict.TLE:
        return _trap(bench, failure)
    if failure.verdict in (Verdict.WA, Verdict.RE):
        return (
            _layout(bench, failure, rng)
            or _stale_state(bench, failure)
            or modelled_mistake(bench, failure, rng)
        )
    return None


def _overflowed(failure: Trial, megabytes: int) -> bool:
    usage = failure.usage
    return (
        bool(_STACK_OVERFLOW.search(failure.stderr))
        or usage.status == _WINDOWS_STACK_OVERFLOW
        or (failure.verdict == Verdict.MLE and usage.stack_bytes > megabytes * MEGABYTE / 2)
    )


def _layout(bench: Bench, failure: Trial, rng: Generator) -> Words | None:
    """A slip in how right answers are printed, which must hold on other cases too."""
    problem = bench.problem
    shapes = (problem.random_shape(rng, problem.small) for _ in range(_LAYOUT_PROBES))
    cases = [problem.varied.make(rng, shape)[:_FEW_BOARDS] for shape in shapes]
    for fits, hint in _LAYOUTS:
        trials = map(bench.trial, [failure.case, *cases])
        if failure.verdict == Verdict.WA and all(fits(t.expected, t.actual) for t in trials):
            return hint
    return None


def _stale_state(bench: Bench, failure: Trial) -> Words | None:
    def labels(output: str) -> list[list[str]]:
        return [line.split()[:-1] for line in lines_of(output)]

    def passes(*boards: Mask) -> bool:
        return bench.problem.allows(boards) and bench.trial(boards).verdict == Verdict.AC

    def can_come_second(board: Mask) -> bool:
        """A program that reads past the first board fails whatever that board holds."""
        nearly_empty = np.zeros_like(board)
        nearly_empty[0, 0] = True
        return passes(nearly_empty, board) or passes(board, board)

    is_stale = (
        1 < len(failure.case) <= _FEW_BOARDS
        and labels(failure.expected) == labels(failure.actual)
        and all(map(passes, failure.case))
        and all(map(can_come_second, (*failure.case, *bench.problem.examples[0])))
    )
    return _STALE_STATE if is_stale else None


def _trap(bench: Bench, failure: Trial) -> Words | None:
    text_of = bench.problem.text_of
    quick_seconds = bench.limits.seconds / 4
    for trap in bench.problem.traps:
        if text_of(generated(*trap.slow, 0).case) == text_of(failure.case):
            controls = (bench.trial(generated(*each, 0).case, quick_seconds) for each in trap.quick)
            if all(control.verdict == Verdict.AC for control in controls):
                return trap.hint
    return None
