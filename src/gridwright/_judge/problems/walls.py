"""Walls: how large a region would breaking each wall make, mod 10?"""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from itertools import groupby, permutations
from typing import Any

import numpy as np

from gridwright._grid import Cells
from gridwright._judge.limits import with_allowances
from gridwright._judge.patterns import (
    Pattern,
    any_of,
    formula,
    maze,
    noise,
    rooms,
    snake,
    speckled,
    transposed,
)
from gridwright._judge.problem import Case, Kind, Mistake, Problem, Trap, picture
from gridwright._solvers.walls.solve import break_walls
from gridwright._words import Words

SIDES = range(1, 1001)


def _wrong_cells(expected: str, actual: str) -> Cells:
    """Where the digits differ; nowhere, if the output is not a digit for each cell."""
    right, given = expected.split(), actual.split()
    if list(map(len, right)) != list(map(len, given)):
        return np.empty((0, 2), np.intp)
    return np.argwhere(np.array(list(map(list, right))) != np.array(list(map(list, given))))


# Cases


def _kind(name: str, en: str, ko: str, pattern: Pattern) -> Kind:
    return Kind(name, Words(en, ko), lambda rng, shape: (pattern(rng, shape),))


_checkered = formula(lambda row, col: (row + col) % 2 > 0)

OPEN = _kind("open", "no wall", "벽 없음", noise(0, 0))
SOLID = _kind("solid", "nothing but walls", "모든 칸이 벽", noise(1, 1))
SPARSE = _kind("sparse", "few walls, one large region", "벽이 드문 큰 영역 하나", noise(0.05, 0.2))
MEDIUM = _kind("medium", "regions of every size", "온갖 크기의 영역", noise(0.35, 0.43))
DENSE = _kind("dense", "mostly walls, small regions", "벽이 많고 영역이 작음", noise(0.5, 0.7))
ROOMS = _kind("rooms", "rooms with a few doors", "문이 조금 있는 방들", speckled(rooms, 0.01))
MAZE = _kind("maze", "a maze with many dead ends", "막다른 길이 많은 미로", maze)
SPECKS = _kind(
    "specks", "very many uneven regions", "크기가 다른 아주 많은 영역", speckled(_checkered, 0.02)
)
CHECKERED = _kind("checkered", "a checkerboard", "체스판 무늬", _checkered)
PILLARS = _kind(
    "pillars",
    "one region around many single walls",
    "많은 기둥을 둘러싼 영역 하나",
    formula(lambda row, col: row & col & 1 > 0),
)
SNAKE = _kind("snake", "one corridor along the rows", "가로로 굽이치는 통로 하나", snake)
UPRIGHT_SNAKE = _kind(
    "upright-snake",
    "one corridor along the columns",
    "세로로 굽이치는 통로 하나",
    transposed(snake),
)
COMB = _kind(
    "comb",
    "columns that join only at the bottom",
    "맨 아래에서만 이어지는 열들",
    formula(lambda row, col: (col % 2 > 0) & (row < row.max())),
)
_REGULAR = (OPEN, SOLID, CHECKERED, PILLARS, SNAKE, UPRIGHT_SNAKE, COMB)
_IRREGULAR = (SPARSE, MEDIUM, DENSE, ROOMS, MAZE, SPECKS)
RANDOM = any_of((SPARSE, MEDIUM, MEDIUM, MEDIUM, DENSE, ROOMS))

_LONG = SIDES[-1]
_FULL = (_LONG, _LONG)
_PLAN = (
    *((kind, shape) for shape in ((1, 1), (1, 2), (2, 1), (2, 2)) for kind in _REGULAR[:3]),
    *((RANDOM, (rows, cols)) for rows in (1, 2, 3, 4, 5, 7) for cols in (1, 3, 4, 6, 8) * 2),
    *((kind, shape) for shape in ((5, 6), (11, 9)) for kind in _REGULAR),
    *((kind, shape) for shape in ((12, 13), (9, 30), (30, 9), (35, 35)) for kind in _IRREGULAR),
    *(
        (kind, shape)
        for shape in ((1, _LONG), (_LONG, 1), (3, _LONG), (_LONG, 3))
        for kind in (OPEN, MEDIUM, DENSE)
    ),
    *((kind, (120, 120)) for kind in (OPEN, SPECKS, DENSE)),
    # The traps come first among the largest cases, since they can explain a slow run.
    *((kind, _FULL) for kind in (CHECKERED, PILLARS, OPEN, SOLID, SNAKE, UPRIGHT_SNAKE, COMB)),
    *((kind, _FULL) for kind in _IRREGULAR),
)

_EXAMPLES = (
    ".#. ##. ..#",
    ".# ..",
    ".#. ..#",
    ".#. #..",
    "..# .#.",
    ".. #. .#",
    ".. .# #.",
    "..... ..#.. .....",
    "..... ....#",
    ".#. #.# .#.",
    "... .#. ...",
)


# Models of wrong methods

_Step = tuple[int, int]
_STEPS = ((-1, 0), (0, -1), (0, 1), (1, 0))
_DIAGONALS = ((-1, -1), (-1, 1), (1, -1), (1, 1))


def _by_regions(
    case: Case,
    steps: Sequence[_Step] = _STEPS,
    *,
    distinct: Callable[[list[int]], Iterable[int]] = set,
    total: Callable[[list[int]], int] = lambda sizes: (1 + sum(sizes)) % 10,
    on_open: Callable[[int], int] = lambda _size: 0,
    wraps: bool = False,
) -> str:
    """Add up the regions that `steps` reach from each wall. The defaults make it right."""
    walls = break_walls(case[0], connectivity=8 if len(steps) == 8 else 4)
    rows, cols = case[0].shape
    labels, size_of = walls.labels.tolist(), walls.region_sizes.tolist()
    first = -1 if wraps else 0

    def digits(row: int, col: int) -> str:
        if labels[row][col]:
            return str(on_open(size_of[labels[row][col]]))
        near = [(row + down, col + right) for down, right in steps]
        regions = [labels[r][c] for r, c in near if first <= r < rows and first <= c < cols]
        return str(total([size_of[label] for label in distinct(list(filter(None, regions)))]))

    return "\n".join("".join(digits(row, col) for col in range(cols)) for row in range(rows))


def _sums(**changes: Any) -> Callable[[Case], str]:
    return partial(_by_regions, **changes)


_MISTAKES = (
    Mistake(
        Words(
            "A region that touches a wall on two sides seems to be counted twice. Collect the "
            "numbers of all the neighbouring regions in a set, then add their sizes.",
            "벽의 두 면에 닿은 영역을 두 번 세는 것 같습니다. 이웃한 영역의 번호를 모두 집합에 "
            "모은 다음에 크기를 더하세요.",
        ),
        [
            _sums(distinct=list),
            *(
                _sums(steps=steps, distinct=lambda labels: [key for key, _ in groupby(labels)])
                for steps in permutations(_STEPS)
            ),
        ],
    ),
    Mistake(
        Words(
            "A total of 10 or more seems to be printed in full. Take it mod 10 last of all, after "
            "adding 1 for the wall itself.",
            "10 이상인 합을 그대로 출력하는 것 같습니다. 벽 자신의 1까지 더한 뒤, 맨 마지막에 "
            "10으로 나눈 나머지를 구하세요.",
        ),
        [
            _sums(total=lambda sizes: 1 + sum(sizes)),
            _sums(total=lambda sizes: 1 + sum(sizes) % 10),
            _sums(total=lambda sizes: 1 + sum(size % 10 for size in sizes)),
        ],
    ),
    Mistake(
        Words(
            "Each wall's total is 1 too small. The broken wall itself is part of the region.",
            "벽마다 합이 1씩 작습니다. 부순 벽 자신도 영역에 포함됩니다.",
        ),
        [_sums(total=lambda sizes: sum(sizes) % 10)],
    ),
    Mistake(
        Words(
            "Two different regions of the same size seem to be taken for one. Tell regions apart "
            "by a number of their own, not by their size.",
            "크기가 같은 서로 다른 두 영역을 하나로 보는 것 같습니다. 영역은 크기가 아니라 고유한 "
            "번호로 구별하세요.",
        ),
        [
            _sums(total=lambda sizes: (1 + sum(set(sizes))) % 10),
            _sums(total=lambda sizes: (1 + sum({size % 10 for size in sizes})) % 10),
        ],
    ),
    Mistake(
        Words(
            "Only the largest neighbouring region seems to count. Breaking a wall joins them all.",
            "이웃한 영역 중 가장 큰 것만 세는 것 같습니다. 벽을 부수면 이웃한 영역이 모두 "
            "이어집니다.",
        ),
        [_sums(total=lambda sizes: (1 + max(sizes, default=0)) % 10)],
    ),
    Mistake(
        Words(
            "Diagonal cells seem to count as neighbours. Only cells that share a side do.",
            "대각선 칸도 이웃으로 보는 것 같습니다. 변을 공유하는 칸만 이웃입니다.",
        ),
        [_sums(steps=_STEPS + _DIAGONALS)],
    ),
    Mistake(
        Words(
            "A wall in the first row or column seems to see the far side of the map. In Python, "
            "index -1 is the last one, so check that both indexes are at least 0.",
            "첫 행이나 첫 열의 벽이 지도의 반대편을 이웃으로 보는 것 같습니다. Python에서 인덱스 "
            "-1은 마지막 원소이므로, 두 인덱스가 모두 0 이상인지 확인하세요.",
        ),
        [_sums(wraps=True)],
    ),
    Mistake(
        Words(
            "An open cell seems to print the size of its region. It must print 0.",
            "빈칸에 그 영역의 크기를 출력하는 것 같습니다. 빈칸에는 0을 출력해야 합니다.",
        ),
        [_sums(on_open=lambda size: size % 10), _sums(on_open=int)],
    ),
)

_TRAPS = (
    Trap(
        Words(
            "Each wall or region seems to cost more the larger the map is, as when a new visited "
            "array is made or cleared for each one. One array can serve the whole map.",
            "벽이나 영역 하나를 처리하는 시간이 지도가 클수록 늘어나는 것 같습니다. 매번 방문 "
            "배열을 새로 만들거나 초기화하지 않나요? 배열 하나로 지도 전체를 처리할 수 있습니다.",
        ),
        slow=(CHECKERED, _FULL),
        quick=[(OPEN, _FULL)],
    ),
    Trap(
        Words(
            "Each wall seems to go through its whole region again. Number the regions and count "
            "their cells once; each wall then only looks up four sizes.",
            "벽마다 이웃한 영역 전체를 다시 도는 것 같습니다. 영역마다 번호와 크기를 한 번만 구해 "
            "두면, 각 벽은 크기를 네 번 찾아보기만 하면 됩니다.",
        ),
        slow=(PILLARS, _FULL),
        quick=[(OPEN, _FULL), (CHECKERED, _FULL)],
    ),
)

WALLS = Problem(
    name="walls",
    numbers=("16946",),
    limits=with_allowances(seconds=2, megabytes=512),
    symbols="01",
    rows=SIDES,
    cols=SIDES,
    kinds=(RANDOM, *_IRREGULAR, *_REGULAR),
    examples=[(picture(rows),) for rows in _EXAMPLES],
    plan=_PLAN,
    varied=RANDOM,
    small=(6, 6),
    mistakes=_MISTAKES,
    traps=_TRAPS,
    solve=break_walls,
    wrong_cells=_wrong_cells,
)
