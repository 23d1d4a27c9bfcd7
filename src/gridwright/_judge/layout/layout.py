"""The parts of an input together with its rules."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import cached_property
from typing import Any

import numpy as np

from gridwright._base.errors import GridError, quoted
from gridwright._base.words import Words
from gridwright._judge.layout.expressions import NEEDS_IN
from gridwright._judge.layout.parts.graphs import check_graphs
from gridwright._judge.layout.parts.grid import Grid
from gridwright._judge.layout.parts.part import Part
from gridwright._judge.layout.parts.syntax import Repeat
from gridwright._judge.layout.rules import ANSWER, Rule, Rules
from gridwright._judge.layout.values import Alphabet, Board, Case, Size, values_of

FORMAT = 2  # Of a problem folder. In format 1, a size has two or three axes even without a grid.
_UNCOUNTED_BOARDS = range(1, 11)
_BOARD_COUNT, _SIDE = Words("boards", "보드 수"), Words("rows of a board", "보드의 행 수")
_AXES = (Words("layers", "층 수"), Words("rows", "행 수"), Words("columns", "열 수"))


class Layout:
    """`axes` give a board's size: names of numbers, or constants, as ("N", "M") or ("9", "9")."""

    def __init__(
        self,
        repeat: Repeat | None,
        parts: Sequence[Part],
        rules: Sequence[Rule],
        axes: Sequence[str] = (),
        version: int = FORMAT,
    ) -> None:
        self.repeat, self.parts, self.stated_rules = repeat, parts, rules
        self.grids = [part for part in parts if isinstance(part, Grid)]
        self.arrays = {name: part for part in parts for name in part.arrays}
        self.numbers = [name for part in parts for name in part.numbers]
        self.lengths = {name for part in parts for size in part.sizes for name in size.names}

        counter = [repeat.name] if repeat and repeat.name else []
        _check_names(rules, {*self.numbers, *self.arrays}, counter)
        stated = Rules(rules)
        check_graphs(stated, [part.arrays for part in parts])
        every = [*(rule for part in parts for rule in part.implied_rules(stated)), *rules]
        self.total_rules = [rule for rule in rules if _is_total(rule)]
        own = [rule for rule in every if rule not in self.total_rules]
        self.rules = Rules(r for r in own if r.test.names.isdisjoint([ANSWER, *counter]))
        self.answer_rules = [rule for rule in rules if ANSWER in rule.test.names]
        self.count_rules = [rule for rule in rules if rule.test.names.intersection(counter)]
        self.guesses = [rule for rule in rules if rule.is_guess]
        self.alphabets = Rules(own).alphabets([*counter, *self.numbers, *self.arrays])
        self.axes = tuple(axes) or self._natural_axes(version)
        # Its size is an area or a volume: that of a grid, or of a field on which it lists places.
        self.is_spatial = (
            bool(self.grids) or version == 1 or (len(axes) == 2 and self.lengths.isdisjoint(axes))
        )
        self._check_sizes()
        self._try_rules()

    @cached_property
    def board_counts(self) -> Sequence[int]:
        if not self.repeat:
            return (1,)
        if self.repeat.name:
            return sorted(self.alphabets[self.repeat.name].codes[:100_000])
        return (self.repeat.times,) if self.repeat.times else _UNCOUNTED_BOARDS

    @property
    def extents(self) -> list[range]:
        """From the least to the greatest value of each axis."""
        return [self._extent(axis) for axis in self.axes]

    def size_of(self, board: Board) -> Size:
        return tuple(board[axis] if axis in board else int(axis) for axis in self.axes)

    def sized(self, size: Size) -> Board:
        """The numbers that a board of this size has."""
        return {axis: n for axis, n in zip(self.axes, size, strict=True) if axis in self.numbers}

    def allows_size(self, size: Size) -> bool:
        if len(size) != len(self.axes) or self.size_of(numbers := self.sized(size)) != size:
            return False
        decided = (rule for rule in self.rules.all if rule.test.names <= numbers.keys())
        is_within = all(n in extent for n, extent in zip(size, self.extents, strict=True))
        return (
            is_within
            and all(rule.holds(numbers) for rule in decided)
            and all(part.has_room(self, numbers) for part in self.parts)
            and self.keeps_totals([numbers])
        )

    def keeps_totals(self, boards: Sequence[Board]) -> bool:
        """Whether these boards, or their sizes alone, keep the totals that they decide."""
        return all(
            rule.holds(together(boards, rule))
            for rule in self.total_rules
            if rule.test.names <= boards[0].keys()
        )

    def measured(self, board: Board) -> Board:
        """The board with the numbers that its arrays decide by their shapes."""
        for part in self.parts:
            board = {**board, **part.measures(board)}
        return self._own(board)

    def plain(self, board: Board) -> dict[str, Any]:
        """The board's values as numbers, strings and lists of them."""
        return {name: value for part in self.parts for name, value in part.plain(board).items()}

    def from_plain(self, values: Mapping[str, Any]) -> Board:
        """The reverse of `plain`. Any name may be missing; a length that arrays tell is added."""
        board: Board = {}
        for part in self.parts:
            try:
                board |= part.from_plain(self, values)
                for name in values.keys() & part.numbers:
                    (board[name],) = self.alphabets[name].array([values[name]]).tolist()
            except ValueError:
                raise GridError(_UNFIT.fill(part=part.describe())) from None
        return self.measured(board) | self._own(board)

    def meaning(self, names: Sequence[str]) -> Words:
        """What the values of a line are: "the number of rows and of columns", or "X Y"."""
        lengths = [length.text for grid in self.grids[:1] for length in grid.lengths]
        roles = dict(zip(lengths[::-1], _AXES[::-1], strict=False))
        if len(lengths) > len(roles):
            roles[lengths[-1]] = _SIDE
        if self.repeat and self.repeat.name:
            roles[self.repeat.name] = _BOARD_COUNT
        if not roles.keys() >= set(names):
            return Words.of(" ".join(names))
        return Words(
            "the number of " + " and of ".join(roles[name].en for name in names),
            "와 ".join(roles[name].ko for name in names),
        )

    def alphabet(self, name: str, known: Board) -> Alphabet:
        """The values that are left for `name`. There may be none."""
        alphabet = self.alphabets[name]
        lows, highs = self.rules.span(name, known)
        least, most = int(np.max(lows, initial=-(2**62))), int(np.min(highs, initial=2**62))
        if isinstance(codes := alphabet.codes, range):
            return alphabet._replace(
                codes=range(max(least, codes.start), min(most + 1, codes.stop))
            )
        return alphabet._replace(codes=[code for code in codes if least <= code <= most])

    def allows(self, case: Case) -> bool:
        """Whether the case keeps every rule but those on its answer."""
        is_counted = self._allows_count(len(case))
        return is_counted and all(map(self.allows_board, case)) and self.keeps_totals(case)

    def allows_board(self, board: Board) -> bool:
        return self.unmet_rule(board) is None

    def misshapen(self, board: Board) -> str | None:
        """The name of an array that does not have the lengths that the board gives it."""
        for part in self.parts:
            for name, shape in part.shapes(board).items():
                if board[name].shape != shape or (0 in shape and part in self.grids):
                    return name
        return None

    def unmet_rule(self, board: Board) -> str | None:
        """The text of the first rule that the board breaks, or what else is wrong with it."""
        if name := self.misshapen(board):
            return self.arrays[name].describe().en
        if broken := next((rule for rule in self.rules.all if not rule.holds(board)), None):
            return broken.test.text
        closing = self.repeat and self.repeat.closing
        if closing and self.parts[0].write(self, board, 1).split() == closing.encode().split():
            return f"repeat until {closing}"
        return None

    def _own(self, board: Board) -> Board:
        """Parts give lengths by their text, and only some such texts are names."""
        return {name: value for name, value in board.items() if name in self.alphabets}

    def _allows_count(self, count: int) -> bool:
        if self.repeat and self.repeat.name:
            return count > 0 and all(r.holds({self.repeat.name: count}) for r in self.count_rules)
        return (
            count > 0 if self.repeat and self.repeat.is_open_ended else count in self.board_counts
        )

    def _extent(self, axis: str) -> range:
        is_name = axis in self.numbers
        return self.alphabets[axis].extent if is_name else range(int(axis), int(axis) + 1)

    def _natural_axes(self, version: int) -> tuple[str, ...]:
        """The lengths of the first grid; without one, the numbers that size or bound an array."""
        if self.grids:
            return tuple(min(n.names) if n.names else str(n({})) for n in self.grids[0].lengths)
        names = list(self.arrays) or self.numbers
        bounds = [
            n for name in names for n in sorted(self.rules.ceilings(name)) if n in self.numbers
        ]
        if version == 1:
            first, second, *_ = (bounds or self.numbers or ["1"]) * 2
            return first, second
        counts = [n for n in bounds if self.alphabets[n].is_integers and self._extent(n).start >= 0]
        sizes = self.lengths.union(counts if self.arrays else [])
        return tuple(name for name in self.numbers if name in sizes)

    def _try_rules(self) -> None:
        """On a board whose sizes all differ, a rule that makes no sense shows it at once."""
        board: Board = {name: 3 + turn for turn, name in enumerate(self.alphabets)} | {ANSWER: 1}
        for name, part in self.arrays.items():
            with suppress(ArithmeticError):
                shape = part.shapes(board).get(name, (1,))
                board[name] = np.full([min(max(n, 1), 40) for n in shape], 2)
        known = {word for each in self.alphabets.values() for word in (each.words or {}).values()}
        for test, *_ in self.stated_rules:
            if not test.words <= known:
                raise test.senseless(NEEDS_IN + _OR_A_WORD)
            with suppress(IndexError, ArithmeticError):
                if test.is_built_in and np.asarray(test(board)).dtype != bool:
                    raise test.senseless(_NO_TEST)

    def _check_sizes(self) -> None:
        for axis in self.axes:
            if axis not in self.numbers and not axis.isdecimal():
                raise GridError(_UNKNOWN_NAME.fill(text="size", name=axis))
        for name in sorted(self.lengths):
            if not self.alphabets[name].is_integers or self.alphabets[name].extent.start < 0:
                raise GridError(_BAD_LENGTH.fill(name=name))
        for part in self.parts:
            if fault := next(part.faults(self), None):
                raise GridError(fault)


def together(boards: Sequence[Board], rule: Rule) -> Board:
    """The values that a rule on a total speaks of: those of all boards, end to end."""
    return {name: values_of(name, boards) for name in rule.test.names}


def _is_total(rule: Rule) -> bool:
    return "total" in rule.test.calls and rule.test.is_built_in


_UNKNOWN_NAME = Words(
    "{text}: the input has no value named {name}", "{text}: 입력에 {name}(이)라는 값이 없습니다"
)
_NO_TEST = Words("it is neither true nor false", "참이나 거짓이 되는 식이 아닙니다")
_MIXED_COUNT = Words(
    "{text}: a rule on the number of cases can hold no other name",
    "{text}: 케이스 수에 대한 규칙에는 다른 이름을 쓸 수 없습니다",
)
_BAD_LENGTH = Words(
    "{name} is a size, so it must be a number, 0 or more",
    "{name}은(는) 크기이므로 0 이상의 수여야 합니다",
)
_OR_A_WORD = Words(
    ", and a word must be one that a rule lists", ". 단어라면 규칙에 나열된 것이어야 합니다"
)
_UNFIT = Words("the values do not fit: {part}", "값이 형식에 맞지 않습니다: {part}")


def _check_names(rules: Sequence[Rule], names: set[str], counter: list[str]) -> None:
    for rule in rules:
        test = rule.test
        if unknown := test.names - names - (set() if _is_total(rule) else {ANSWER, *counter}):
            raise GridError(_UNKNOWN_NAME.fill(text=quoted(test.text, 80), name=min(unknown)))
        if test.names.intersection(counter) and len(test.names) > 1:
            raise GridError(_MIXED_COUNT.fill(text=quoted(test.text, 80)))
