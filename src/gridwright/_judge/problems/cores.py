"""Cores: wire the most cores straight to the border, with the least wire."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import permutations
from math import prod
from typing import Any

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from gridwright._grid import Mask
from gridwright._judge.limits import Limits, Runtime
from gridwright._judge.patterns import any_of, symmetries
from gridwright._judge.problem import CRASH, UNSET, Breach, Case, Kind, Mistake, Problem, picture
from gridwright._solvers.cores.solve import wire_cores
from gridwright._words import Words

SIDES, CORE_COUNTS, BOARDS = range(7, 13), range(1, 13), range(1, 61)

_Cell = tuple[int, int]
_STEPS = ((-1, 0), (1, 0), (0, -1), (0, 1))


def _breaches(board: Mask) -> Iterator[Breach]:
    if (count := np.count_nonzero(board)) not in CORE_COUNTS:
        yield Breach(f"the board has {count} cores; the limit is 1 to {CORE_COUNTS[-1]}")


def _rays(
    board: Mask, steps: Sequence[_Cell] = _STEPS, *, through_cores: bool = False
) -> list[list[int]]:
    """For each inner core in reading order, its free ways out, each a bit set of cells."""
    side = len(board)
    cores = np.flatnonzero(board).tolist()
    obstacles = 0 if through_cores else sum(1 << core for core in cores)

    def ray(core: int, down: int, right: int) -> int:
        place = core // side if down else core % side
        length = place if down + right < 0 else side - 1 - place
        return sum(1 << core + (down * side + right) * (n + 1) for n in range(length))

    ways = [[ray(core, *step) for step in steps] for core in cores]
    return [[way for way in four if not way & obstacles] for four in ways if all(four)]


# Cases
#
# What plain backtracking pays for a board is at most its "effort": the product of each core's
# choices. Right solutions pass the official tests, yet most cannot finish 60 boards of the
# greatest effort. So ordinary cases are held to a budget, and the rest are the worst cases.

_ORDINARY_EFFORT = 1_000_000
_LIGHT_EFFORT = 1_000

_Layout = Callable[[Generator, int], list[_Cell]]


def _effort(board: Mask) -> int:
    return prod(len(ways) + 1 for ways in _rays(board))


def _is_worst(case: Case) -> bool:
    return sum(map(_effort, case)) > _ORDINARY_EFFORT


def _shuffled(rng: Generator, allowed: Mask) -> list[_Cell]:
    return [(row, col) for row, col in rng.permutation(np.argwhere(allowed)).tolist()]


def _depths(side: int) -> NDArray[np.intp]:
    """Each cell's distance from the border."""
    edge = np.minimum(np.arange(side), np.arange(side)[::-1])
    return np.asarray(np.minimum.outer(edge, edge))


def _between(shallowest: int, deepest: int) -> _Layout:
    return lambda rng, side: _shuffled(rng, np.isin(_depths(side), range(shallowest, deepest + 1)))


def _crowded(rng: Generator, side: int) -> list[_Cell]:
    window = np.zeros((side, side), bool)
    height, width = rng.integers(4, 6, size=2)
    top, left = rng.integers(1, side - height), rng.integers(1, side - width)
    window[top : top + height, left : left + width] = True
    return _shuffled(rng, window)


def _fenced(rng: Generator, side: int) -> list[_Cell]:
    """Inner cores, each followed by border cores that close some of its ways out."""
    cells = []
    for row, col in _between(1, side)(rng, side)[: CORE_COUNTS[-1]]:
        fence = [(0, col), (side - 1, col), (row, 0), (row, side - 1)]
        cells += [(row, col), *(post for post in fence if rng.random() < 0.6)]
    return cells


def _aligned(rng: Generator, side: int) -> list[_Cell]:
    lines = rng.permutation(side) < 4
    return _shuffled(rng, np.logical_and.outer(lines, rng.permutation(side) < 5))


def _diagonal(rng: Generator, side: int) -> list[_Cell]:
    """Cores that share few rows and columns, so that nearly every way out is free."""
    inner = np.arange(1, side - 1)
    cols = inner if rng.random() < 0.5 else rng.permutation(inner)
    return [*zip(inner.tolist(), cols.tolist(), strict=True), (1, side - 2), (side - 2, 1)]


def _board(cells: Sequence[_Cell], side: int) -> Mask:
    board = np.zeros((side, side), bool)
    board[tuple(np.transpose(cells))] = True
    return board


def _kind(
    name: str,
    about: Words,
    layout: _Layout,
    counts: Sequence[int] = (3, 5, 7, 9, 10, 11, 12, 12, 12),
    effort: float = _LIGHT_EFFORT,
    boards: int = BOARDS[-1],
    *,
    mixes_sizes: bool = False,
) -> Kind:
    """Boards with the first few cells of a layout, less any that take it over the effort."""

    def draw(rng: Generator, largest: int) -> Mask:
        side = int(rng.integers(SIDES[0], largest + 1)) if mixes_sizes else largest
        wanted = int(rng.choice(counts))
        while True:
            for _attempt in range(3):
                board = _board(layout(rng, side)[:wanted], side)
                if _effort(board) <= effort:
                    return board
            wanted -= 1

    return Kind(name, about, lambda rng, shape: tuple(draw(rng, shape[0]) for _ in range(boards)))


_anywhere, _inner = _between(0, SIDES[-1]), _between(1, SIDES[-1])
_MOST = (CORE_COUNTS[-1],)

SINGLE = _kind("single", Words("one core on each board", "보드마다 코어 하나"), _anywhere, (1,))
FEW = _kind("few", Words("two to four cores", "코어 2~4개"), _anywhere, (2, 3, 4))
BORDER = _kind("border", Words("cores on the border only", "가장자리에만 코어"), _between(0, 0))
SCATTERED = _kind("scattered", Words("cores anywhere", "흩어진 코어"), _anywhere)
RIM = _kind("rim", Words("cores on or next to the border", "가장자리 근처의 코어"), _between(0, 1))
FENCED = _kind("fenced", Words("border cores in the way", "길을 막는 가장자리 코어"), _fenced)
ALIGNED = _kind("aligned", Words("cores in few rows and columns", "줄지어 놓인 코어"), _aligned)
CROWDED = _kind("crowded", Words("cores close together", "밀집한 코어"), _crowded, effort=3_000)
MIXED = _kind(
    "mixed", Words("boards of mixed sizes", "여러 크기의 보드"), _anywhere, mixes_sizes=True
)
FULL = _kind(
    "full",
    Words("as many inner cores as is usual", "안쪽 코어가 많은 보드"),
    _crowded,
    _MOST,
    effort=_ORDINARY_EFFORT / BOARDS[-1],
)
CENTRAL = _kind(
    "central",
    Words("two boards with long wires", "전선이 긴 보드 두 개"),
    lambda rng, side: _between(side // 2 - 3 or 1, side)(rng, side),
    _MOST,
    effort=_ORDINARY_EFFORT / 2,
    boards=2,
)
SPREAD = _kind(
    "spread",
    Words("12 inner cores (a worst case)", "안쪽 코어 12개(최악의 경우)"),
    _inner,
    _MOST,
    np.inf,
)
DIAGONAL = _kind(
    "diagonal",
    Words("cores that block few ways out (a worst case)", "서로 거의 막지 않는 코어(최악의 경우)"),
    _diagonal,
    _MOST,
    np.inf,
)
_LIGHT = (SCATTERED, RIM, FENCED, ALIGNED, CROWDED, MIXED)
RANDOM = any_of(_LIGHT)

_PLAN = (
    *((kind, (side, side)) for side in (7, 8, 12) for kind in (SINGLE, BORDER, FEW)),
    *((kind, (side, side)) for side in (7, 7, *SIDES) for kind in _LIGHT),
    (FULL, (7, 7)),
    *((kind, (side, side)) for side in (9, 12) for kind in (CENTRAL, FULL)),
    *((kind, (12, 12)) for kind in (SPREAD, DIAGONAL)),
)

_PICTURES = (
    "....... ..#.... ....... ...#.#. #...... ...#... .......",
    "...#... ....... ....... #..#..# ....... ....... ...#...",
    "..#.... ..#.... .#..... ....... ##..... ....... .#.....",
    "....#.. ....#.. ....... ....... ....... ..##.#. ...#...",
    ".....#. ....... .....## ....... #...##. ....#.. .......",  # A core with a way must go without.
    "....... ...###. ..#.##. ....... ....... ...#.#. .......",  # More cores than rows.
    "....... ...#... .#.##.. ..####. ..###.. ...#... .......",  # Four cores must go without.
    "..##... ....... #.##..# #.##..# ....... ....... ..##...",  # And here no other is wired.
)
_ALL_INNER = "....... .####.. .####.. .####.. ....... ....... ......."
# The longest answer that a local search found, 64: it shows an "infinity" that is too small.
_LONG_WIRES = """
    ............ ............ ..#......... ............ ............ .##.##......
    ....#....... ...##....... ...#........ ...#........ ...#........ ...#........"""
_FIRST, _SECOND = map(picture, _PICTURES[:2])
_EXAMPLES = (
    (_FIRST,),
    (_FIRST, _SECOND),
    (_SECOND, _FIRST),
    # Programs take the cores in different orders, so each board is given every way round.
    *(tuple(symmetries(picture(rows))) for rows in _PICTURES),
    (picture(_ALL_INNER),),
    (picture(_LONG_WIRES),),
)


# Models of wrong methods

_Wiring = list[int]  # For each inner core, the cells of its wire; 0 if it has none.


def _wirings(
    board: Mask,
    steps: Sequence[_Cell] = _STEPS,
    *,
    skips: str = "last",
    through_cores: bool = False,
) -> Iterator[_Wiring]:
    """The wirings in the order that backtracking finds them, but for any that is outnumbered.

    A core `skips` its wire as its "first" choice, as its "last", only when "stuck", "never", or
    always "unless final" among the cores.
    """
    rays = _rays(board, steps, through_cores=through_cores)
    fewest_skipped = len(rays)
    stack: list[_Wiring] = [[]]
    while stack:
        wiring = stack.pop()
        if wiring.count(0) > fewest_skipped:
            continue
        if len(wiring) == len(rays):
            fewest_skipped = wiring.count(0)
            yield wiring
            continue
        taken = sum(wiring)
        free = [way for way in rays[len(wiring)] if not way & taken]
        choices = {
            "first": [0, *free],
            "last": [*free, 0],
            "stuck": free or [0],
            "never": free,
            "unless final": free if len(wiring) + 1 == len(rays) else [*free, 0],
        }
        stack += ([*wiring, way] for way in reversed(choices[skips]))


def _count(wiring: _Wiring) -> int:
    return len(wiring) - wiring.count(0)


def _length(wiring: _Wiring) -> int:
    return sum(way.bit_count() for way in wiring)


def _searched(board: Mask, **changes: Any) -> int | str:
    scores = [(-_count(wiring), _length(wiring)) for wiring in _wirings(board, **changes)]
    return min(scores)[1] if scores else UNSET


def _first_of_most(board: Mask, **order: Any) -> int:
    return _length(max(_wirings(board, **order), key=_count))


def _last_of_most(board: Mask, **order: Any) -> int:
    return _length(max(reversed(list(_wirings(board, **order))), key=_count))


def _longest_of_most(board: Mask) -> int:
    return _length(max(_wirings(board), key=lambda wiring: (_count(wiring), _length(wiring))))


def _length_never_reset(board: Mask, **order: Any) -> int:
    return min(map(_length, _wirings(board, **order)))


def _nearest_side(board: Mask, steps: Sequence[_Cell] = _STEPS, *, crosses: bool = False) -> int:
    taken = length = 0
    for ways in _rays(board, steps):
        way = min((way for way in ways if crosses or not way & taken), key=int.bit_count, default=0)
        taken |= way
        length += way.bit_count()
    return length


def _without_border_cores(board: Mask) -> int:
    return wire_cores(board & (_depths(len(board)) > 0)).length


def _cells_miscounted(board: Mask, extra: int) -> int:
    wiring = wire_cores(board)
    return wiring.length + extra * sum(len(wire) > 1 for wire in wiring.wires)


def _room_for_n_cores(case: Case, margin: int) -> str:
    if any(np.count_nonzero(_depths(len(board))[board] >= margin) > len(board) for board in case):
        return CRASH
    return _each(lambda board: wire_cores(board).length)(case)


def _each(model: Callable[..., object], **changes: Any) -> Callable[[Case], str]:
    """A model of a whole case, from the model of one board."""
    return lambda case: "\n".join(
        f"#{number} {model(board, **changes)}" for number, board in enumerate(case, 1)
    )


_ORDERS = [
    {"steps": steps, "skips": skips}
    for steps in permutations(_STEPS)
    for skips in ("last", "first")
]

_MISTAKES = (
    Mistake(
        Words(
            "A core seems to be left out only when it has no free way. Try leaving out every "
            "core: one wire can block two others.",
            "연결할 방향이 없을 때만 코어를 건너뛰는 것 같습니다. 전선 하나가 다른 둘을 막을 수 "
            "있으니, 연결할 수 있는 코어도 건너뛰어 보아야 합니다.",
        ),
        [_each(_searched, skips="stuck")],
    ),
    Mistake(
        Words(
            "A result seems to count only if every core is wired. Some cannot be, so the search "
            "must also be able to leave a core out.",
            "모든 코어가 연결될 때만 결과를 기록하는 것 같습니다. 연결할 수 없는 코어도 있으므로, "
            "코어를 연결하지 않는 경우도 탐색해야 합니다.",
        ),
        [_each(_searched, skips="never")],
    ),
    Mistake(
        Words(
            "A result seems to count only if the last core is wired. Record it also when that "
            "core is left out.",
            "마지막 코어가 연결될 때만 결과를 기록하는 것 같습니다. 마지막 코어를 연결하지 않는 "
            "경우에도 기록하세요.",
        ),
        [_each(_searched, skips="unless final")],
    ),
    Mistake(
        Words(
            "The most cores are wired, but not by the shortest wires. A wiring that ties on cores "
            "must be neither pruned nor kept without comparing its length.",
            "코어는 최대로 연결하지만 전선이 가장 짧지는 않은 것 같습니다. 코어 수가 같은 경우는 "
            "가지치기하지 말고 길이를 비교해 더 짧은 쪽을 남기세요.",
        ),
        [
            _each(_longest_of_most),
            *(
                _each(pick, **order)
                for pick in (_first_of_most, _last_of_most)
                for order in _ORDERS
            ),
        ],
    ),
    Mistake(
        Words(
            "A short length from a wiring with fewer cores seems to survive. When more cores are "
            "wired, replace the best length, even by a longer one.",
            "코어를 더 적게 연결했을 때의 짧은 길이가 남아 있는 것 같습니다. 연결한 코어 수가 "
            "늘면, 더 길더라도 최소 길이를 새 값으로 바꾸세요.",
        ),
        [_each(_length_never_reset, **order) for order in _ORDERS if order["skips"] == "last"],
    ),
    Mistake(
        Words(
            "Each core seems to take its shortest free way for good. That can block later cores, "
            "so every combination of ways must be searched.",
            "코어마다 가장 짧은 방향을 고르고 다시 바꾸지 않는 것 같습니다. 그러면 뒤의 코어가 "
            "막힐 수 있으니, 방향의 모든 조합을 탐색해야 합니다.",
        ),
        [_each(_nearest_side, steps=steps) for steps in permutations(_STEPS)],
    ),
    Mistake(
        Words(
            "Wires seem to cross each other. A cell that holds a wire must block like a core.",
            "전선이 서로 교차하는 것 같습니다. 전선이 놓인 칸도 코어처럼 길을 막아야 합니다.",
        ),
        [_each(_nearest_side, crosses=True)],
    ),
    Mistake(
        Words(
            "Wires seem to pass through cores. Every core is an obstacle, on the border too.",
            "전선이 코어를 통과하는 것 같습니다. 가장자리에 있는 것까지, 모든 코어는 장애물입니다.",
        ),
        [_each(_searched, through_cores=True), _each(_without_border_cores)],
    ),
    Mistake(
        Words(
            "Each wire's length is off by one. Count the cells from the one beside the core up to "
            "and including the border cell.",
            "전선마다 길이가 1씩 어긋납니다. 코어 바로 옆 칸부터 가장자리 칸까지 세어야 합니다.",
        ),
        [_each(_cells_miscounted, extra=extra) for extra in (-1, 1)],
    ),
    Mistake(
        Words(
            "It crashes when a board has more than N cores, so the list of cores is probably "
            "sized by N. There can be 12 on a board of any size.",
            "코어가 N개보다 많을 때 오류가 납니다. 코어 목록의 크기를 N으로 잡은 것 같습니다. 보드 "
            "크기와 상관없이 코어는 12개까지 있을 수 있습니다.",
        ),
        [partial(_room_for_n_cores, margin=margin) for margin in (0, 1)],
    ),
)

CORES = Problem(
    name="cores",
    numbers=("1767", "1461"),
    limits={
        Runtime.NATIVE: Limits(2, 256),
        Runtime.JVM: Limits(4, 256),
        Runtime.INTERPRETER: Limits(8, 256),
        Runtime.PYPY: Limits(8, 256),
    },
    symbols="01",
    separator=" ",
    rows=SIDES,
    cols=SIDES,
    boards=BOARDS,
    breaches=_breaches,
    kinds=(RANDOM, *_LIGHT, SINGLE, FEW, BORDER, CENTRAL, FULL, SPREAD, DIAGONAL),
    examples=_EXAMPLES,
    plan=_PLAN,
    varied=RANDOM,
    small=(8, 8),
    is_worst=_is_worst,
    mistakes=_MISTAKES,
    solve=wire_cores,
)
