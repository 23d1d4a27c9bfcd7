"""A layout with rules that can still change, and the bounds that the samples suggest.

In doubt a bound is made too tight. That costs some cases, where a loose one makes illegal ones.
"""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise
from string import ascii_lowercase, ascii_uppercase
from typing import Any

import numpy as np

from gridwright._judge.layout.expressions import Expression
from gridwright._judge.layout.layout import Layout
from gridwright._judge.layout.parts.commands import Commands
from gridwright._judge.layout.parts.grid import Grid
from gridwright._judge.layout.parts.line import Line
from gridwright._judge.layout.parts.syntax import parse_parts
from gridwright._judge.layout.parts.table import Table
from gridwright._judge.layout.rules import Rule, Rules
from gridwright._judge.layout.spelling import Spelling, TextSpelling
from gridwright._judge.layout.values import Array, Board, values_of

GROUNDS, WALLS = (".", "_", 0, "0"), ("#", 1, "1")
_PARTNERS = {".": "#", "#": ".", 0: 1, 1: 0}
_GROWTH = 3
_LEAST_SIZE, _MOST_SIZE, _LAYERS, _BOARDS = 10, 100, 4, 5  # Bounds, unless a sample has more.
_FEW_SYMBOLS, _MANY_LETTERS, _ENOUGH_VALUES = 4, 7, 3


class Draft:
    """`text` declares the layout, and `cases` are the boards of each sample."""

    def __init__(
        self,
        text: str,
        cases: Sequence[Sequence[Board]],
        spell: Callable[[Layout], Spelling] = TextSpelling,
    ) -> None:
        self.text, self.cases, self.spell = text, cases, spell
        self.boards = [board for case in cases for board in case]
        self.repeat, self.parts = parse_parts(text)
        self.grids = [part for part in self.parts if isinstance(part, Grid)]
        self.sides = [min(n.names) for grid in self.grids[:1] for n in grid.lengths if n.names]
        self.lengths = {name for part in self.parts for size in part.sizes for name in size.names}
        self.numbers = [name for part in self.parts for name in part.numbers]

        self.spans: dict[str, tuple[Any, Any]] = {}  # The least and greatest of each value.
        self.symbols: dict[str, list[Any]] = {}  # Or else its listed values, the ground first.
        self.ceilings: dict[str, list[str]] = {}  # The earlier numbers that bound it as well.
        self.tied: set[str] = set()  # The values that only their ceilings bound from above.
        self.places: list[tuple[str, str]] = []  # Cells of a field, or ends of an edge or a range.
        self.decimals: dict[str, int] = {}  # The places of each value that has a fraction.
        self.others: list[str] = []
        self.stated: list[Rule] = []  # By the user.

        if self.repeat and self.repeat.name:
            self.spans[self.repeat.name] = 1, max(_BOARDS, *map(len, cases))
        leads = [part.name for part in self.parts if isinstance(part, Commands)]
        for name in (name for part in self.parts for name in part.names if name not in leads):
            self._guess_values(name)
        for line in self.lines():
            self._guess_ceilings(line)

    def lines(self) -> Iterator[Line | Table]:
        """The parts that have fields."""
        for part in self.parts:
            each = part.forms.values() if isinstance(part, Commands) else [part]
            yield from (line for line in each if isinstance(line, Line | Table))

    def seen(self, name: str) -> Array:
        return values_of(name, self.boards)

    def is_integer(self, name: str) -> bool:
        return self.seen(name).dtype.kind == "i"

    def holds(self, *rules: str) -> bool:
        """Whether every sample keeps them."""
        return all(all(map(Rule(Expression.parse(rule)).holds, self.boards)) for rule in rules)

    def guesses(self) -> list[str]:
        counter = [self.repeat.name] if self.repeat and self.repeat.name else []
        names = [*counter, *(name for part in self.parts for name in part.names)]
        stated = {rule.test.text for rule in self.stated}
        bounds = [rule for place in range(len(names)) for rule in self._bounds(names, place)]
        typed = {call[0].text for call in Rules(self.stated).calls("decimals")}
        bounds += [f"decimals({n}, {k})" for n, k in self.decimals.items() if n not in typed]
        return [rule for rule in dict.fromkeys(bounds + self.others) if rule not in stated]

    def layout(self) -> Layout:
        guesses = [Rule(Expression.parse(text), is_guess=True) for text in self.guesses()]
        return Layout(self.repeat, self.parts, [*self.stated, *guesses])

    def _bounds(self, names: Sequence[str], place: int) -> Iterator[str]:
        """Those that no stated rule replaces. A later value sets no bound for an earlier one."""
        name, earlier = names[place], set(names[:place])
        orders = Rules(self.stated).orders
        has_least = any(high.text == name and low.names <= earlier for low, high, _ in orders)
        has_most = any(low.text == name and high.names <= earlier for low, high, _ in orders)
        if any(rule.test.text.startswith(f"{name} in ") for rule in self.stated):
            return
        if name in self.symbols and not (has_least and has_most):
            symbols = self.symbols[name]
            is_letters = all(isinstance(each, str) and len(each) == 1 for each in symbols)
            yield f"{name} in {''.join(symbols) if is_letters else tuple(symbols)!r}"
        elif name in self.spans:
            least, most = map(repr, self.spans[name])
            ceilings = [*self.ceilings.get(name, []), *[most] * (name not in self.tied)]
            if not has_least:
                yield f"{least} <= {name}" + ("" if has_most else f" <= {ceilings.pop(0)}")
            yield from (f"{name} <= {each}" for each in ceilings if not has_most)

    def _guess_values(self, name: str) -> None:
        counts = Counter(self.seen(name).tolist() or [1])
        least, most = min(counts), max(counts)
        is_grid = any(grid.name == name for grid in self.grids)
        packed = [run.name for line in self.lines() for run in line.fields.runs if run.is_packed]
        if name in self.lengths:
            self._guess_size(name)
        elif isinstance(least, float):
            texts = (np.format_float_positional(each) for each in counts)
            places = max(len(text.partition(".")[2]) for text in texts)
            self.spans[name] = least, most
            self.decimals[name] = max(places, 1)
        elif letters := _whole_alphabet(counts):
            self.spans[name] = letters[0], letters[-1]
        elif isinstance(least, str) or (_are_codes if is_grid else _are_moduli)(counts):
            if name not in self.numbers and len(counts) == 1 and least in _PARTNERS:
                counts[_PARTNERS[least]] = 0
            self.symbols[name] = sorted(
                counts, key=lambda each: (each not in GROUNDS, each not in WALLS, -counts[each])
            )
        elif counts.total() >= _ENOUGH_VALUES or name in packed:
            self.spans[name] = min(least, 1) if is_grid else least, most
        else:  # So few values show no range.
            self.spans[name] = min(least, 1), most if most > _LEAST_SIZE else 2 * max(most, 1)

    def _guess_size(self, name: str) -> None:
        seen = self.seen(name)
        least, most = int(seen.min(initial=2**62)), int(seen.max(initial=1))
        wanted = min(max(_GROWTH * most, _LEAST_SIZE), _MOST_SIZE)
        if len(self.sides) == 3 and name in self.sides:
            wanted = _LAYERS if name == self.sides[0] else min(wanted, _LEAST_SIZE)
        # Where a length is one less than the number, the list should not be empty.
        sizes = [size for part in self.parts for size in part.sizes if size.names == {name}]
        first = 1 + any(size.text == f"{name} - 1" for size in sizes)
        first = max(first, 1 + (len(self.cases) >= _ENOUGH_VALUES))  # So many would show a 1.
        is_power = any("**" in size.text for size in sizes)
        self.spans[name] = min(least, first), max(most, 5 if is_power else wanted)

    def _guess_ceilings(self, line: Line | Table) -> None:
        names = [field.name for field in line.fields]
        found = {name: self._ceilings(name, line) for name in names}
        singles = [name for name in names if name in line.fields.singles]
        is_list = isinstance(line, Table)
        for pair in pairwise(singles):
            is_taken = bool(self.places) and pair[0] in self.places[-1]
            # After a first pair, such columns as a speed and a direction are small by chance.
            is_stray = bool(self.places) and self.places[-1][0] in singles and len(singles) != 4
            if all(found[name] for name in pair) and (is_list or self.grids):
                self.places += [pair] * (not is_taken and not is_stray)
        for name in (name for name in names if found[name]):
            place = next((each for each in self.places if name in each), ())
            values = [self.seen(each) for each in place or [name]]
            is_from_zero = any(each.min() == 0 for each in values)
            ceilings = [
                f"{n} - 1" if is_from_zero and self.holds(f"{name} < {n}") else n
                for n in found[name]
            ]
            reaches = any(np.any(b[name] >= b[found[name][0]] - 1) for b in self.boards)
            is_alone = name in self.numbers and name not in self.lengths
            if place or is_alone or reaches:
                self.ceilings[name] = ceilings
                self.spans[name] = int(not is_from_zero), self.spans[name][1]
            if place or (is_alone and found[name][0] in self.lengths):
                self.tied.add(name)
                for size in set(found[name]) - self.lengths - self.ceilings.keys():
                    self._guess_size(size)

    def _ceilings(self, name: str, line: Line | Table) -> list[str]:
        """The earlier numbers that it could be an index into, the nearest above it first."""
        values = self.seen(name)
        if not (name in self.spans and values.size and self.is_integer(name)) or values.min() < 0:
            return []
        is_flag = values.max() <= 2 and values.size >= 2 * _ENOUGH_VALUES  # An index goes higher.
        if is_flag or (name in self.lengths and name in self.numbers):
            return []
        names = [each for part in self.parts for each in part.names]
        earlier = [n for n in names[: names.index(name)] if n in self.numbers and n in self.spans]
        fitting = [n for n in earlier if self.is_integer(n) and self.holds(f"{name} <= {n}")]
        if sides := [side for side in dict.fromkeys(self.sides[-2:]) if side in fitting]:
            return sides
        # A number that only counts these lines or later ones is a ceiling for want of a better.
        indexed = {
            n
            for part in self.parts
            for size in part.sizes
            for n in size.names
            if size.text != n or names.index(part.names[-1]) < names.index(name)
        }
        likely = [n for n in fitting if n in indexed or n not in self.lengths]
        own = [n for n in fitting if any(n in size.names for size in line.sizes)]
        ranked = sorted(likely or own or fitting[: name in self.numbers], key=self._mean)
        return [n for n in ranked if self._mean(n) < 1.5 * self._mean(ranked[0]) + 1e-9][:2]

    def _mean(self, name: str) -> float:
        return float(self.seen(name).mean())


def _whole_alphabet(counts: Counter[Any]) -> str | None:
    alphabets = (ascii_lowercase, ascii_uppercase) if len(counts) >= _MANY_LETTERS else ()
    return next((letters for letters in alphabets if set(letters) >= counts.keys()), None)


def _are_moduli(counts: Counter[int]) -> bool:
    """A few large primes."""
    return len(counts) <= _FEW_SYMBOLS and all(n > 1000 and pow(2, n - 1, n) == 1 for n in counts)


def _are_codes(counts: Counter[int]) -> bool:
    """A few small numbers, or digits on a ground of zeros with a gap below the highest."""
    values = sorted(counts)
    if values[0] < -2 or values[-1] > 9:
        return len(values) <= 2
    if len(values) <= _FEW_SYMBOLS:
        return len(values) <= 2 or 2 * len(values) <= counts.total() or 0 in values
    return counts[values[-1]] < counts[0] and values[-1] - values[-2] > 2
