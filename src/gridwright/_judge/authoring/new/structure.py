"""The search for the likeliest layouts that explain every line of every sample."""

import heapq
import math
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import count
from typing import NamedTuple

from gridwright._judge.authoring.new.names import Naming, Parsed, is_numbered
from gridwright._judge.authoring.new.pieces import Numbers, Piece, next_pieces
from gridwright._judge.authoring.new.samples import NUMBER, Line, Sample
from gridwright._judge.layout.parts.syntax import Repeat
from gridwright._judge.layout.values import Board

_MOST_PIECES, _MOST_SEEDS, _MOST_COMMANDS = 10, 2, 8
_MOST_WORK, _MOST_PASSES = 60_000, 12  # For each seed: so many lines, and passes over the samples.
_MANY_LINES = 500  # So many fit no layout by chance, and rivals would take long.
_BEAM = 6  # Of the layouts that reach one line, so many are taken further.
_MARGIN, _MOST_RIVALS = 4.0, 8  # Those this near the likeliest are left for the reference to judge.
_COUNTED, _CLOSED, _UNTIL_THE_END, _FIXED = 1.0, 0.5, 3.0, 4.5
_LAST_WORDS = ("0", "-1", "#", "*", ".", "END", "STOP", "ENDOFINPUT")

Place = tuple[Sample, Line | None]  # With no line, the sample ends too soon.


class Structure(NamedTuple):
    text: str  # In the language of layouts.
    cases: list[list[Board]]  # The boards of each sample, as far as they were understood.
    cost: float
    is_whole: bool
    weakest: Place  # Where it breaks off; or if it is whole, where it is least sure.


class _Reading(NamedTuple):
    boards: list[Parsed]
    end: int  # The first line that was not understood.
    is_whole: bool


class _Start(NamedTuple):
    """The pieces of a board so far, as they stand on the first board of the seed."""

    cost: float
    turn: int
    boards: int  # As the first line gives them, or 0.
    pieces: tuple[Piece, ...]
    end: int
    numbers: Numbers
    dearest: tuple[float, int]  # The cost of a piece, and its first line.


class _Candidate(NamedTuple):
    cost: float
    repeat: Repeat | None
    pieces: tuple[Piece, ...]
    readings: list[_Reading]
    weakest: Place


def structures(samples: Sequence[Sample], answers: Sequence[str]) -> list[Structure]:
    """The likeliest first. If none explains everything, the one that gets furthest."""
    printed = [len(answer.splitlines()) for answer in answers]
    whole: dict[object, _Candidate] = {}
    nothing = [_Reading([], 0, False)] * len(samples)
    furthest, best_reach = _Candidate(0, None, (), nothing, (samples[0], samples[0].lines[0])), 0.0
    least = math.inf
    for seed in sorted(samples, key=lambda sample: -len(sample.text))[:_MOST_SEEDS]:
        for start in _starts(seed, samples):
            if start.cost > least + _MARGIN * (len(seed.lines) < _MANY_LINES):
                break
            for repeat, price in _repeats(seed.lines, start):
                readings = [_read(sample.lines, repeat, start.pieces) for sample in samples]
                place = _break_in(samples, readings)
                weakest = place or (seed, seed.lines[start.dearest[1]])
                found = _Candidate(start.cost + price, repeat, start.pieces, readings, weakest)
                if not place and (cost := found.cost + _doubt(found, printed)) < math.inf:
                    whole.setdefault((repeat, start.pieces), found._replace(cost=cost))
                    least = min(least, cost)
                # A further line is worth little, or any junk would be explained away.
                reach = sum(each.end for each in readings) - found.cost / 2
                if place and price <= _CLOSED and reach > best_reach:
                    furthest, best_reach = found, reach
    ranked = sorted(whole.values(), key=lambda each: each.cost)[:_MOST_RIVALS]
    return [_structure(each) for each in ranked if each.cost <= least + _MARGIN] or [
        _structure(furthest)
    ]


def _starts(seed: Sample, samples: Sequence[Sample]) -> Iterator[_Start]:
    """Cheapest first. Only those that every sample starts with are taken further."""
    lines, turn = seed.lines, count()
    waiting = [_Start(0, next(turn), 0, (), 0, {}, (0, 0))]
    if boards := _board_count(lines):
        waiting.append(_Start(_COUNTED, next(turn), boards, (), 1, {}, (0, 0)))
    reached: Counter[tuple[int, int]] = Counter()
    work, most_work = 0, _MOST_WORK + _MOST_PASSES * sum(len(each.lines) for each in samples)
    while waiting and work < most_work:
        cost, _, boards, pieces, end, numbers, dearest = start = heapq.heappop(waiting)
        if pieces:
            yield start
        firsts = [_board(sample.lines, bool(boards), pieces) for sample in samples]
        work += 5 + sum(stop for _, stop in firsts)
        if end == len(lines) or len(pieces) == _MOST_PIECES or any(b is None for b, _ in firsts):
            continue
        reached[boards, end] += 1
        if reached[boards, end] > _BEAM:
            continue
        for piece, price in next_pieces(lines, end, numbers, pieces, boards or 1):
            rows, fits = piece.take(lines, end, len(pieces), known := dict(numbers))
            work += len(rows) // 4
            if fits and rows:
                more = (*pieces, piece), end + len(rows), known, max(dearest, (price, end))
                heapq.heappush(waiting, _Start(cost + price, next(turn), boards, *more))


def _repeats(lines: Sequence[Line], start: _Start) -> Iterator[tuple[Repeat | None, float]]:
    if start.boards:
        yield Repeat("T"), 0
        return
    yield None, 0
    if len(set(last := lines[-1].words)) == 1 and last[0].upper() in _LAST_WORDS:
        yield Repeat(closing=" ".join(last)), _CLOSED
    if (times := len(_read(lines, Repeat(), start.pieces).boards)) > 1:
        yield Repeat(), _UNTIL_THE_END
        if times < 10_000 and len(start.pieces) > 1:
            yield Repeat(times=times), _FIXED


def _board_count(lines: Sequence[Line]) -> int:
    word = " ".join(lines[0].words)
    return int(word) if word.isascii() and word.isdecimal() and len(word) < 7 else 0


def _board(lines: Sequence[Line], start: int, pieces: Sequence[Piece]) -> tuple[Parsed | None, int]:
    """The board at `start` if it fits, and the first line that it does not take."""
    board: Parsed = []
    numbers: Numbers = {}
    for index, piece in enumerate(pieces):
        rows, fits = piece.take(lines, start, index, numbers)
        start += len(rows)
        if not fits:
            return None, start
        board.append(rows)
    return board, start


def _read(lines: Sequence[Line], repeat: Repeat | None, pieces: Sequence[Piece]) -> _Reading:
    boards: list[Parsed] = []
    start, wanted = 0, repeat.times if repeat else 1
    if repeat and repeat.name:
        if not (wanted := _board_count(lines)):
            return _Reading([], 0, False)
        start = 1
    closing = tuple(repeat.closing.split()) if repeat and repeat.closing else None
    while len(boards) < wanted if wanted else start < len(lines) and lines[start].words != closing:
        board, start = _board(lines, start, pieces)
        if board is None:
            return _Reading(boards, start, False)
        boards.append(board)
    is_closed = bool(closing) and start < len(lines)
    end = start + is_closed
    return _Reading(boards, end, bool(boards) and end == len(lines) and is_closed == bool(closing))


def _break_in(samples: Sequence[Sample], readings: Sequence[_Reading]) -> Place | None:
    for sample, (_, end, is_whole) in zip(samples, readings, strict=True):
        if not is_whole:
            return sample, sample.lines[end] if end < len(sample.lines) else None
    return None


def _doubt(candidate: _Candidate, printed: Sequence[int]) -> float:
    """What its values, and the number of lines `printed` for each sample, say against it."""
    cases = [reading.boards for reading in candidate.readings]
    pieces = candidate.pieces
    used = {slot for piece in pieces for length in piece.lengths for slot in length.sources}
    # The numbers of a first line are there to size something.
    doubt = 0.6 * sum((0, place) not in used for place in range(len(pieces[0].fields))[:2])
    if candidate.repeat:
        doubt -= 4 * is_numbered(pieces, cases)
        is_answered = [len(case) for case in cases] == list(printed) and max(printed) > 1
        doubt -= 2 * (is_answered and any(piece.lengths for piece in pieces))
        # A list says the same as counted boards of one line, and knows how the lines relate.
        doubt += 2 * bool(candidate.repeat.name and len(pieces) == 1 and not pieces[0].lengths)
        doubt += 1.5 * all(len(case) == 1 for case in cases)
        doubt += 4 * any(lines < len(case) for lines, case in zip(printed, cases, strict=True))
    for index, piece in enumerate(pieces):
        blocks = [[row for board in case for row in board[index]] for case in cases]
        rows = [row for block in blocks for row in block]
        for place, field in enumerate(piece.fields):
            if not field.is_packed:
                kinds = {bool(NUMBER.fullmatch(word)) for row in rows for word in row.cells[place]}
                doubt += 3 * (len(kinds) > 1)
                if field.length and not field.length.sources and len(kinds) > 1:
                    return math.inf  # Any lines at all would fit.
        if piece.is_commands:
            forms = {(row.line.words[0], len(row.cells)) for row in rows}
            leads = {lead for lead, _ in forms if lead.isalpha() or len(lead) == 1} - {"|"}
            if not 1 < len(leads) == len(forms) <= min(_MOST_COMMANDS, len(rows) - 1):
                return math.inf
            # Lines of one width are commands if the output has a line for each of one kind.
            asked = ([sum(row.line.words[0] == x for row in b) for b in blocks] for x in leads)
            is_asking = list(printed) in asked and max(printed) > max(map(len, cases))
            is_asking &= len(leads) <= 3
            if not is_asking:
                doubt += 2.5 if len({width for _, width in forms}) > 1 else _MARGIN
            doubt -= 0.3 * is_asking
    return doubt


def _structure(candidate: _Candidate) -> Structure:
    cost, repeat, pieces, readings, weakest = candidate
    cases = [reading.boards for reading in readings]
    naming = Naming(pieces, cases)
    text = "\n".join([*_repeat_lines(repeat), *naming.lines()]) if any(cases) else ""
    boards = [list(map(naming.board, case)) for case in cases]
    return Structure(text, boards, cost, all(each.is_whole for each in readings), weakest)


def _repeat_lines(repeat: Repeat | None) -> list[str]:
    if not repeat:
        return []
    if repeat.name:
        return [repeat.name, f"repeat {repeat.name} times"]
    if repeat.times:
        return [f"repeat {repeat.times} times"]
    return [f"repeat until {repeat.closing or 'the end'}"]
