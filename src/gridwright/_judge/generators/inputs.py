"""The inputs of a problem that declares its layout."""

import math
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path

import numpy as np
from numpy.random import Generator

from gridwright._base.errors import GridError
from gridwright._base.words import Words
from gridwright._judge.generators.mistakes import Mistake, StressCase, WrongProgram
from gridwright._judge.generators.names import find_kind, parse_size
from gridwright._judge.generators.sizes import legal_size
from gridwright._judge.generators.steps import HardRuleError, Kind, NoCaseError, Step
from gridwright._judge.layout.description import describe_rules
from gridwright._judge.layout.layout import Layout
from gridwright._judge.layout.rules import ANSWER
from gridwright._judge.layout.spelling import Spelling
from gridwright._judge.layout.values import Case, Size
from gridwright._judge.model.problem import EXAMPLE, Test
from gridwright._judge.model.reference import NoAnswerError, Reference

_MOST_MISSES = 200  # An endless search ends when so many draws in a row find no legal case.

_NOT_FULL = Words("The largest cases were left out: ", "가장 큰 케이스는 제외했습니다: ")
_ADD_A_GENERATOR = Words(
    ". If the rule is right, give the problem a `generator`.",
    ". 규칙이 맞다면 문제에 `generator`를 추가하세요.",
)
_BAD_ANSWER = Words(
    "the answer is {answer}, which breaks the rule {rule}",
    "답이 {answer}이어서 규칙 {rule}에 어긋납니다",
)


@dataclass(frozen=True, kw_only=True)
class LayoutInputs:
    """`Inputs`, and the same as parsed cases, for the hints that reason about boards."""

    file: Path  # Where the rules are written.
    layout: Layout
    spelling: Spelling
    reference: Reference
    objection: Callable[[bytes], Words | None] | None = None  # Of the problem's validator.

    kinds: Sequence[Kind]
    example_cases: Sequence[Case]
    plan: Sequence[Step]  # The cases after the examples, from small to large.
    varied: Kind  # Draws from every family: for stress, fresh searches and probes.
    small: Size  # The largest that is still easy to trace by hand.
    is_worst: Callable[[Case], bool]

    mistakes: Sequence[Mistake]
    stress_cases: Sequence[StressCase]
    wrong_programs: Sequence[WrongProgram]

    # Why the last suite fell short of its full size, if a rule was the cause.
    _shortfall: list[Words] = field(default_factory=list)

    @property
    def examples(self) -> list[bytes]:
        return list(map(self.text_of, self.example_cases))

    @property
    def suite_size(self) -> int:
        return len(self.example_cases) + len(self.plan)

    def suite(self, seed: int) -> Iterator[Test]:
        """A free step is left out if it has no legal case, so long as some step has one."""
        yield from (Test(EXAMPLE, Words("an example", "예제"), data) for data in self.examples)
        self._shortfall.clear()
        largest, unmet, is_empty = 0, None, True
        for number, step in enumerate(self.plan):
            try:
                test = self.test_of(step, seed, number)
            except NoCaseError as error:
                is_hard = isinstance(error, HardRuleError)
                # The reference's own failures are reported as such.
                if step.is_named and (is_hard or not self.reference.failures):
                    raise GridError(f"{self.file}: " + Words.of(error)) from None
                if is_hard and (is_empty or math.prod(step.size) > largest):
                    unmet = Words.of(error)
            else:
                if math.prod(step.size) >= largest:
                    largest, unmet, is_empty = math.prod(step.size), None, False
                yield test
        if unmet and is_empty:
            raise GridError(f"{self.file}: " + unmet + _ADD_A_GENERATOR)
        self._shortfall.extend([_NOT_FULL + unmet + _ADD_A_GENERATOR] if unmet else [])

    def endless(self, seed: int) -> Iterator[Test]:
        rng = np.random.default_rng(seed)
        misses = 0
        for number in count(len(self.plan)):
            scale = int(rng.choice((1, 2, 4, 16), p=(0.55, 0.3, 0.14, 0.01)))
            lengths = zip(self.small, self.layout.extents, strict=True)
            largest = tuple(min(scale * length, extent[-1]) for length, extent in lengths)
            try:
                yield self.test_of(Step(self.varied, self.random_size(rng, largest)), seed, number)
                misses = 0
            except NoCaseError:
                if (misses := misses + 1) == _MOST_MISSES:
                    return

    def fixed(self) -> Iterator[Test]:
        controls = [
            step for stress in self.stress_cases for step in (stress.fails_on, *stress.passes_on)
        ]
        for step in (*self.plan, *controls):
            if step.is_fixed:
                with suppress(NoCaseError):
                    yield self.test_of(step)

    def random(self, rng: Generator) -> bytes | None:
        return self.text_of(case) if (case := self.random_case(rng)) else None

    def list_kinds(self) -> Mapping[str, Words]:
        return {kind.name: kind.about for kind in self.kinds}

    def generate(self, kind: str | None, size: str | None, seed: int) -> bytes:
        chosen = self.kinds[find_kind(self.kinds, kind)] if kind else self.varied
        try:
            lengths = parse_size(self.layout, size) if size else self.small
        except GridError as error:
            raise GridError("--size " + Words.of(error)) from None
        return self.test_of(Step(chosen, lengths), seed).data

    def read(self, name: str, data: bytes) -> tuple[Test, Words | None]:
        case, broken = self.spelling.read(data)
        test = Test(name, Words("from a file", "파일에서 읽음"), self.text_of(case))
        if self.objection:  # A validator knows better than the rules.
            broken = self.objection(test.data)
        if broken := broken or next(self._answer_violations(case), None):
            return test, broken
        return test._replace(is_worst=self.is_worst(case)), None

    def violations(self, data: bytes) -> Iterator[Words]:
        if not self.objection:
            yield from self.spelling.violations(data, self._answer_violations)
        elif objection := self.objection(data):
            yield objection

    def describe(self) -> tuple[list[Words], list[Words]]:
        return self.spelling.describe(), list(describe_rules(self.layout))

    @property
    def is_guessed(self) -> bool:
        return not self.objection and len(self.layout.guesses) == len(self.layout.stated_rules)

    def reach(self, largest: Words) -> Words | None:
        """A built-in problem is known to be tried at its bounds. A user's has its own rules."""
        return largest if self.reference.may_fail else None

    def caveats(self, *, has_failed: bool) -> Iterator[Words]:
        yield from self._shortfall

    def test_of(self, step: Step, *seeds: int) -> Test:
        case = step.case(*seeds)
        return Test(step.name, step.kind.about, self.text_of(case), self.is_worst(case))

    def text_of(self, case: Case) -> bytes:
        return self.spelling.write(case)

    def case_of(self, data: bytes) -> Case:
        return self.spelling.read(data)[0]

    def answer(self, case: Case) -> str:
        return self.reference.answer(self.text_of(case))

    def allows(self, case: Case) -> bool:
        """Whether the case keeps every rule, and the reference can answer it."""
        if not self.layout.allows(case) or (self.objection and self.objection(self.text_of(case))):
            return False
        try:
            if self.reference.may_fail:
                self.answer(case)
            return not any(self._answer_violations(case))
        except NoAnswerError:
            return False

    def random_size(self, rng: Generator, largest: Size) -> Size:
        """A size up to `largest`. It is legal, unless hardly any is."""
        for _attempt in range(50):
            drawn = [
                int(rng.integers(extent.start, max(most, extent.start), endpoint=True))
                for extent, most in zip(self.layout.extents, largest, strict=True)
            ]
            size = tuple(drawn[self.layout.axes.index(axis)] for axis in self.layout.axes)
            if self.layout.allows_size(size):
                return size
        return legal_size(self.layout, largest)

    def random_case(self, rng: Generator, largest: Size | None = None) -> Case:
        """A legal case up to that size, by default a small one; or no boards, if none was found."""
        try:
            return self.varied.make(rng, self.random_size(rng, largest or self.small))
        except NoCaseError:
            return ()

    def _answer_violations(self, case: Case) -> Iterator[Words]:
        """A rule's `answer` is the last word printed for a board."""
        if not self.layout.answer_rules:
            return
        lines = self.answer(case).strip().splitlines() or [""]
        per_board = lines if len(lines) == len(case) else lines[-1:]
        for board, line in zip(case[::-1], per_board[::-1], strict=False):
            if re.fullmatch("-?[0-9]{1,4000}", word := line.rpartition(" ")[2]):
                for rule in self.layout.answer_rules:
                    if not rule.holds(board | {ANSWER: int(word)}):
                        yield rule.said(word) or _BAD_ANSWER.fill(answer=word, rule=rule.test.text)
