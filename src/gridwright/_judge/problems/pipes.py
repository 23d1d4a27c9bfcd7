"""Pipes: how many routes cross the map from left to right without sharing a cell?"""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import combinations, permutations
from typing import Any

import numpy as np
from numpy.random import Generator

from gridwright._grid import Mask, Shape
from gridwright._judge.limits import with_allowances
from gridwright._judge.patterns import Pattern, any_of, formula, noise, speckled
from gridwright._judge.problem import CRASH, Breach, Case, Kind, Mistake, Problem, Trap, picture
from gridwright._solvers.pipes.solve import route_pipes
from gridwright._words import Words

ROWS, COLS = range(1, 10_001), range(5, 501)
_ORDINARY_DEAD_END_ROWS = 3_000


def _breaches(grid: Mask) -> Iterator[Breach]:
    for row, side in np.argwhere(grid[:, [0, -1]]):
        col = side * (grid.shape[1] - 1)
        yield Breach(f"the {'last' if side else 'first'} column must be open", (row, col))


# Cases


def _kind(name: str, en: str, ko: str, pattern: Pattern) -> Kind:
    def make(rng: Generator, shape: Shape) -> Case:
        grid = pattern(rng, shape)
        grid[:, [0, -1]] = False
        return (grid,)

    return Kind(name, Words(en, ko), make)


def _dead_end(_rng: Generator, shape: Shape) -> Mask:
    grid = np.zeros(shape, bool)
    grid[:, -2] = True
    return grid


def _is_worst(case: Case) -> bool:
    """A very tall dead end, where a right search tries every step from millions of cells."""
    grid = case[0]
    is_huge = grid.size > _ORDINARY_DEAD_END_ROWS * COLS[-1]
    return is_huge and bool(grid[:, -2].all() and not grid[:, :-2].any())


def _gates(rng: Generator, shape: Shape) -> Mask:
    """Open ground, but for a few columns that are mostly blocked."""
    grid = noise(0, 0.15)(rng, shape)
    for col in rng.integers(1, shape[1] - 1, size=3):
        grid[:, col] = rng.random(shape[0]) < rng.uniform(0.3, 0.9)
    return grid


def _tunnels(rng: Generator, shape: Shape) -> Mask:
    """Solid rock, through which some routes wander, meet and part."""
    rows, cols = shape
    count = rng.integers(rows // 4, rows, endpoint=True) + 1
    steps = rng.integers(-1, 2, size=(count, cols), dtype=np.int16)
    steps[:, 0] = rng.integers(rows, size=count)
    grid = np.ones(shape, bool)
    grid[steps.cumsum(axis=1, dtype=np.int16).clip(0, rows - 1), np.arange(cols)] = False
    return grid


OPEN = _kind("open", "no blocked cell", "막힌 칸 없음", noise(0, 0))
SOLID = _kind("solid", "every inner cell blocked", "안쪽 칸이 모두 막힘", noise(1, 1))
SPARSE = _kind("sparse", "few blocked cells", "막힌 칸이 드묾", noise(0.05, 0.2))
MEDIUM = _kind("medium", "about 30% blocked", "약 30%가 막힘", noise(0.25, 0.35))
DENSE = _kind("dense", "about half blocked", "절반쯤 막힘", noise(0.42, 0.55))
GATES = _kind("gates", "a few columns mostly blocked", "몇몇 열이 거의 막힘", _gates)
TUNNELS = _kind("tunnels", "winding tunnels", "구불구불한 통로", speckled(_tunnels, 0.03))
DEAD_END = _kind(
    "dead-end", "open, but the last column but one is blocked", "끝에서 둘째 열만 막힘", _dead_end
)
RISING = _kind(
    "rising", "lanes that go up-right", "오른쪽 위로 가는 길", formula(lambda r, c: (r + c) % 3 > 0)
)
FALLING = _kind(
    "falling",
    "lanes that go down-right",
    "오른쪽 아래로 가는 길",
    formula(lambda r, c: (r - c) % 3 > 0),
)
ZIGZAG = _kind(
    "zigzag", "only diagonal steps", "대각선으로만 이동", formula(lambda r, c: (r + c) % 2 > 0)
)
_REGULAR = (OPEN, SOLID, DEAD_END, RISING, FALLING, ZIGZAG)
_IRREGULAR = (SPARSE, MEDIUM, DENSE, GATES, TUNNELS)
RANDOM = any_of((MEDIUM, DENSE, *_IRREGULAR))

_FULL = (ROWS[-1], COLS[-1])
_PLAN = (
    *((kind, (rows, 5)) for rows in (1, 2, 3) for kind in _REGULAR),
    *((RANDOM, (rows, cols)) for rows in (2, 3, 4, 5, 6, 8) for cols in (5, 6, 7, 9) * 3),
    *((kind, (9, 8)) for kind in _REGULAR),
    *((kind, (rows, 7)) for rows in (15, 30, 100) for kind in _IRREGULAR),
    (DEAD_END, (40, 40)),  # Before any other case on which an exponential search would hang.
    *((kind, shape) for shape in ((15, 15), (12, 40), (40, 20), (60, 60)) for kind in _IRREGULAR),
    *((kind, (rows, COLS[-1])) for rows in (1, 2, 20) for kind in (OPEN, DEAD_END, ZIGZAG, SPARSE)),
    *((kind, (ROWS[-1], 5)) for kind in (OPEN, MEDIUM, DEAD_END)),
    *((kind, (600, COLS[-1])) for kind in (RISING, FALLING, GATES, TUNNELS)),
    (DEAD_END, (_ORDINARY_DEAD_END_ROWS, COLS[-1])),
    *((kind, _FULL) for kind in (OPEN, SOLID, SPARSE, MEDIUM, DENSE, GATES, TUNNELS, DEAD_END)),
)

_EXAMPLES = (
    "..... ..x.. .....",
    "..... ..... .....",
    "..... ..x.. ...x.",
    ".x... ..... ..x..",
    "..... ...x. ..x..",
    "...x. ..... ..x..",
    ".x... ..x.. .....",
    ".x... ..xx. .x...",
    "...x. .x.x. .x...",
    ".x... .xx.. ..x..",
)


# Models of wrong methods

_UP_FIRST = (-1, 0, 1)


def _one_by_one(
    case: Case,
    steps: Sequence[int] = _UP_FIRST,
    starts: slice = slice(None),
    inside: slice = slice(None),
    *,
    wraps: bool = False,
    stops: bool = True,
    backtracks: bool = True,
    shares: bool = False,
    counts_ends: bool = False,
    marks_the_end: bool = True,
) -> str:
    """A search from each row of `starts`, within the rows `inside`. The defaults make it right."""
    rows, cols = case[0].shape
    closed = case[0].tolist()
    allowed = range(-rows - 1, rows) if wraps else range(rows)[inside]
    count = 0
    for start in range(rows)[starts]:
        closed = case[0].tolist() if shares else closed
        arrivals = 0
        stack = [(start, 0)]
        while stack and not (arrivals and stops):
            row, col = stack.pop()
            if closed[row][col]:
                continue
            closed[row][col] = marks_the_end or col < cols - 1
            if col == cols - 1:
                arrivals += 1
                continue
            ahead = [row + step for step in steps if row + step in allowed]
            if min(ahead, default=0) < -rows:
                return CRASH
            free = [(near, col + 1) for near in ahead if not closed[near][col + 1]]
            stack += reversed(free if backtracks else free[:1])
        count += arrivals if counts_ends else arrivals > 0
    return str(count)


def _column_by_column(case: Case, steps: Sequence[int] = _UP_FIRST) -> str:
    """All routes take one step together, and none ever goes back."""
    heads = list(range(len(case[0])))
    for column in case[0].T[1:]:
        free = set(np.flatnonzero(~column).tolist())
        moved = []
        for row in heads:
            if ahead := [row + step for step in steps if row + step in free]:
                free.remove(ahead[0])
                moved.append(ahead[0])
        heads = sorted(moved)
    return str(len(heads))


def _narrowest_column(case: Case) -> str:
    return str((~case[0]).sum(axis=0).min())


def _search(**changes: Any) -> Callable[[Case], str]:
    return partial(_one_by_one, **changes)


_MISTAKES = (
    Mistake(
        Words(
            "The three steps seem to be tried in the wrong order. Starting from the top row, a "
            "route must try up-right, then right, then down-right (from the bottom row, the "
            "reverse), so that it leaves the most room for the others.",
            "세 방향을 시도하는 순서가 틀린 것 같습니다. 맨 위 행부터 시작한다면 오른쪽 위, "
            "오른쪽, 오른쪽 아래 순서여야(맨 아래부터라면 그 반대) 다음 파이프의 자리가 가장 많이 "
            "남습니다.",
        ),
        [
            _search(steps=steps, starts=slice(None, None, way), marks_the_end=marks)
            for way in (1, -1)
            for marks in (True, False)
            for steps in permutations(_UP_FIRST)
            if steps != _UP_FIRST[::way]
        ],
    ),
    Mistake(
        Words(
            "A route seems to take the first free step and never go back. When it meets a dead "
            "end, it must return and try its other steps before it gives up.",
            "파이프가 처음 찾은 빈칸으로 간 뒤 되돌아오지 않는 것 같습니다. 막다른 곳에 이르면 "
            "포기하기 전에 되돌아와서 다른 방향도 시도해야 합니다.",
        ),
        [_search(backtracks=False), _column_by_column],
    ),
    Mistake(
        Words(
            "The search seems to go on after a route has reached the last column, so one start "
            "uses up several branches. Return from every level as soon as one arrives.",
            "파이프가 마지막 열에 닿은 뒤에도 탐색이 계속되어, 한 시작점이 여러 갈래를 차지하는 것 "
            "같습니다. 도착하면 모든 재귀 단계에서 바로 반환하세요.",
        ),
        [
            _search(stops=False, counts_ends=counts, marks_the_end=marks)
            for counts in (False, True)
            for marks in (True, False)
        ],
    ),
    Mistake(
        Words(
            "Routes seem to share cells. The cells of a finished route must stay marked for all "
            "later routes.",
            "여러 파이프가 같은 칸을 쓰는 것 같습니다. 완성된 파이프가 지난 칸은 이후 탐색에서도 "
            "방문 표시가 남아 있어야 합니다.",
        ),
        [_search(shares=True)],
    ),
    Mistake(
        Words(
            "One of the three steps (up-right, right, down-right) seems never to be taken.",
            "세 방향(오른쪽 위, 오른쪽, 오른쪽 아래) 가운데 쓰지 않는 방향이 있는 것 같습니다.",
        ),
        [_search(steps=steps) for steps in combinations(_UP_FIRST, 2)],
    ),
    Mistake(
        Words(
            "A route seems to leave the top of the map and come back at the bottom. In Python, "
            "index -1 is the last row, so check that the row is at least 0.",
            "파이프가 지도 위로 나갔다가 맨 아래에서 다시 들어오는 것 같습니다. Python에서 인덱스 "
            "-1은 마지막 행이므로, 행이 0 이상인지 확인하세요.",
        ),
        [_search(wraps=True)],
    ),
    Mistake(
        Words(
            "The top or bottom row seems to be left out. Check the bounds on the row for an "
            "off-by-one error.",
            "맨 위나 맨 아래 행이 빠지는 것 같습니다. 행의 범위가 하나 어긋나지 않았는지 "
            "확인하세요.",
        ),
        [
            _search(**{where: rows})
            for where in ("starts", "inside")
            for rows in (slice(1, None), slice(-1))
        ],
    ),
    Mistake(
        Words(
            "This looks like the number of open cells in the narrowest column. That is only an "
            "upper bound: routes must also be able to reach those cells.",
            "빈칸이 가장 적은 열의 빈칸 수를 출력하는 것 같습니다. 그 값은 상한일 뿐이고, 파이프가 "
            "그 칸들에 실제로 닿을 수 있어야 합니다.",
        ),
        [_narrowest_column],
    ),
)

_SEARCHES_DEAD_ENDS_AGAIN = Trap(
    Words(
        "The time explodes at a dead end, so cells that have already failed are probably searched "
        "again. Leave them marked: what led nowhere for one route leads nowhere for the next.",
        "막다른 길에서 시간이 폭발적으로 늘어납니다. 이미 실패한 칸을 다시 탐색하는 것 같습니다. "
        "한 번 실패한 칸은 다음 파이프도 실패하므로 방문 표시를 지우지 마세요.",
    ),
    slow=(DEAD_END, (40, 40)),
    quick=[(DEAD_END, (40, 6)), (OPEN, (40, 40)), (SOLID, (40, 40))],
)

PIPES = Problem(
    name="pipes",
    numbers=("3109",),
    limits=with_allowances(seconds=1, megabytes=256),
    symbols=".x",
    rows=ROWS,
    cols=COLS,
    breaches=_breaches,
    kinds=(RANDOM, *_IRREGULAR, *_REGULAR),
    examples=[(picture(rows),) for rows in _EXAMPLES],
    plan=_PLAN,
    varied=RANDOM,
    small=(7, 8),
    is_worst=_is_worst,
    mistakes=_MISTAKES,
    traps=[_SEARCHES_DEAD_ENDS_AGAIN],
    solve=route_pipes,
)
