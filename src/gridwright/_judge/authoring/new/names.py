"""From pieces to the text of a layout, and from a sample's lines to boards."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import count
from typing import NamedTuple

import numpy as np

from gridwright._judge.authoring.new.pieces import AS_IT_COMES, Field, Length, Piece, Row
from gridwright._judge.authoring.new.samples import INTEGER, NUMBER
from gridwright._judge.layout.values import Board

Parsed = list[list[Row]]  # A board of a sample: the lines of each piece.
# A field of a piece. For commands, the first word of the lines that have it comes last.
_Key = tuple[int, int, str]

_MOST_LISTED = 300  # Characters of all the words that a value may be.
_FEW_SYMBOLS, _MOST_DIGITS = 3, 15


class _Column(NamedTuple):
    name: str
    field: Field
    dtype: str
    is_grid: bool
    is_string: bool  # The search saw one word, which is taken as its characters.


class Naming:
    """Gives each field its name and type, and finds the lines that hold no value."""

    def __init__(self, pieces: Sequence[Piece], cases: Sequence[Sequence[Parsed]]) -> None:
        self._pieces, self._cases = pieces, cases
        self._boards = [board for case in cases for board in case]
        self._is_numbered = is_numbered(pieces, cases)
        seen: dict[_Key, list[Sequence[str]]] = defaultdict(list)
        for board in self._boards:
            for key, cells in self._cells(board).items():
                seen[key] += cells
        keys = sorted(seen, key=lambda key: (key[0], key[2], key[1]))
        self._columns = self._named({key: self._typed(key, seen[key]) for key in keys})

    def lines(self) -> Iterator[str]:
        for index in range(len(self._pieces)):
            if _follow_blanks([board[index] for board in self._boards]):
                yield "blank line"
            yield "case number" if self._is_numbered and not index else self._line(index)
        later = [board[0] for case in self._cases for board in case[1:]]
        firsts = [board[0] for board in self._boards]
        is_between = _follow_blanks(later) and not _follow_blanks(firsts)
        if is_between and not self._has_gaps(len(self._pieces) - 1):
            yield "blank line"

    def board(self, parsed: Parsed) -> Board:
        board: Board = {}
        cells = self._cells(parsed)
        for key, (name, field, dtype, is_grid, is_string) in self._columns.items():
            piece = self._pieces[key[0]]
            runs = [each[0] for each in cells[key]] if is_string else cells[key]
            values = np.array([cell for run in runs for cell in run], dtype)
            board[name] = values if piece.counts or field.length else values.item()
            if is_grid:
                shape = [self._value(each, board) for each in piece.counts]
                board[name] = values.reshape(*shape, len(runs[0]) if runs else 0)
            if field.length == AS_IT_COMES:
                lengths = np.array(list(map(len, runs)), np.int64)
                board[f"len_{name}"] = lengths if piece.counts else lengths.item()
        return board

    def _cells(self, parsed: Parsed) -> dict[_Key, list[Sequence[str]]]:
        """Of each field, on each of its lines."""
        cells: dict[_Key, list[Sequence[str]]] = defaultdict(list)
        for index, rows in list(enumerate(parsed))[self._is_numbered :]:
            piece = self._pieces[index]
            cells |= {(index, place, ""): [] for place in range(len(piece.fields))}
            for row in rows:
                for place, each in enumerate(row.cells):
                    lead = row.line.words[0] if piece.is_commands and place else ""
                    cells[index, place, lead].append(each)
        return cells

    def _typed(self, key: _Key, runs: Sequence[Sequence[str]]) -> _Column:
        piece = self._pieces[key[0]]
        field = Field() if piece.is_commands else piece.fields[key[1]]
        is_block = bool(piece.counts) and len(piece.fields) == 1
        words = [word for run in runs for word in run]
        is_lead = piece.is_commands and not key[1]
        if is_string := not (field.length or is_lead) and _are_strings(words):
            widths, words = set(map(len, words)), list("".join(words))
            is_drawn = len(set(words)) <= _FEW_SYMBOLS or not "".join(words).isalpha()
            is_fixed = len(widths) == 1 and len(runs) > (1 if is_block and is_drawn else 2)
            field = Field(Length(str(min(widths))) if is_fixed else AS_IT_COMES, True)
        is_grid = is_block and field.length not in (None, AS_IT_COMES)
        if all(map(INTEGER.fullmatch, words)):
            dtype = "i8"
        elif all(map(NUMBER.fullmatch, words)) and _digits(words) <= _MOST_DIGITS:
            dtype = "f8"
        else:
            dtype = "U1" if max(map(len, words)) == 1 else "O"
        return _Column("", field, dtype, is_grid, is_string)

    def _named(self, columns: dict[_Key, _Column]) -> dict[_Key, _Column]:
        """N rows, M columns and H layers; the other numbers get the letters that are left."""
        grid = next((self._pieces[key[0]] for key, each in columns.items() if each.is_grid), None)
        sides = [each.sources[0] for each in grid.lengths if each.sources] if grid else []
        roles = dict(zip(sides[::-1], "MNH" if len(sides) > 1 else "N", strict=False))
        letters = "".join(
            c for c in "NMKLPQRSUVWZ" if c not in (*roles.values(), *"NM" * bool(sides))
        )
        numbers, lists, arrays, strings = map(_supply, (letters, "xyzuvw", "abcd", "st"))
        grids, leads = _supply(["grid"]), _supply(["op"])

        def name(key: _Key, column: _Column) -> str:
            piece = self._pieces[key[0]]
            if column.field.length:
                return next(
                    grids if column.is_grid else strings if column.field.is_packed else arrays
                )
            if piece.counts:
                return next(leads if piece.is_commands and not key[1] else lists)
            return roles.get(key[:2]) or next(numbers)

        return {key: each._replace(name=name(key, each)) for key, each in columns.items()}

    def _line(self, index: int) -> str:
        piece = self._pieces[index]
        forms: dict[str, list[_Column]] = defaultdict(list)
        for key, column in self._columns.items():
            forms[key[2]] += [column] * (key[0] == index)
        counts, first = list(map(self._text, piece.counts)), forms[""][0]
        if first.is_grid and first.field.length:
            layers = f"{counts[0]} layers of " * (len(counts) == 2)
            style = "packed" if first.field.is_packed else "spaced"
            gaps = ", with blank lines" * self._has_gaps(index)
            width = self._text(first.field.length)
            return f"{first.name}: {layers}{counts[-1]} rows of {width}, {style}{gaps}"
        text = " ".join(map(self._field, forms[""]))
        if piece.is_commands:
            leads = sorted({row.line.words[0] for board in self._boards for row in board[index]})
            text += ": " + " | ".join(" ".join([x, *map(self._field, forms[x])]) for x in leads)
        return f"{counts[0]} lines of {text}" if counts else text

    def _field(self, column: _Column) -> str:
        if not (length := column.field.length):
            return column.name
        text = f"len_{column.name}" if length == AS_IT_COMES else self._text(length)
        return f"{column.name}[{text}{', packed' * column.field.is_packed}]"

    def _text(self, length: Length) -> str:
        return length.form.format(*(self._columns[*slot, ""].name for slot in length.sources))

    def _value(self, length: Length, board: Board) -> int:
        return length.of({slot: board[self._columns[*slot, ""].name] for slot in length.sources})

    def _has_gaps(self, index: int) -> bool:
        if len(counts := self._pieces[index].counts) < 2:
            return False
        heights = [max(self._value(counts[1], self.board(each)), 1) for each in self._boards]
        blocks = zip(self._boards, heights, strict=True)
        return _follow_blanks([[row] for board, n in blocks for row in board[index][n::n]])


def is_numbered(pieces: Sequence[Piece], cases: Sequence[Sequence[Parsed]]) -> bool:
    """Whether the first line of each board only counts the boards."""
    return (
        any(len(case) > 1 for case in cases)
        and len(pieces) > 1
        and all((0, 0) not in length.sources for piece in pieces for length in piece.lengths)
        and all(
            [row.line.words for row in board[0]] == [(str(number),)]
            for case in cases
            for number, board in enumerate(case, 1)
        )
    )


def _are_strings(words: Sequence[str]) -> bool:
    """Not if they are numbers or letters, a few words that recur, or of a form such as 10:30."""
    text, vocabulary = "".join(words), set(words)
    if all(map(NUMBER.fullmatch, words)):  # Long rows of few digits are drawn, not counted.
        is_even = len({len(word) for word in words}) == 1 and len(words) > 2
        return text.isdecimal() and is_even and len(words[0]) > 4 >= len(set(text))
    if len(text) == len(words):
        return False
    if len("', '".join(vocabulary)) > _MOST_LISTED:
        return True
    is_plain = text.isalpha() or text.isdecimal() or len(set(text)) <= 2 * _FEW_SYMBOLS
    is_formed = any(map(str.isdecimal, text)) and not text.isdecimal()
    is_recurring = text.isalpha() and len(words) >= max(2 * len(vocabulary), 3)
    return (is_plain or not any(map(str.isalnum, text))) and not (is_formed or is_recurring)


def _digits(numbers: Sequence[str]) -> int:
    """Those of the longest whole part, and of the longest fraction."""
    wholes, _, fractions = zip(*(each.lstrip("-").partition(".") for each in numbers), strict=True)
    return max(map(len, wholes)) + max(map(len, fractions))


def _supply(stems: Sequence[str]) -> Iterator[str]:
    return (f"{stem}{number if number > 1 else ''}" for number in count(1) for stem in stems)


def _follow_blanks(blocks: Sequence[Sequence[Row]]) -> bool:
    return any(blocks) and all(block[0].line.follows_blank for block in blocks if block)
