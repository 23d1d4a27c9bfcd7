"""Choosing the best breaks, tile by tile."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from gridwright._solvers.walls import window_kernel
from gridwright._solvers.walls.tiles import Gauge, Tile


@dataclass(frozen=True, slots=True)
class Break:
    """A wall, and what breaking it makes."""

    row: int
    col: int
    size: int | float
    """The size of the region that then holds the wall."""
    gain: int | float
    """`size` less the largest region that it joins."""
    regions: tuple[int, ...]
    """The labels of the regions that it joins: the largest first, then the lowest label."""


def keep_best(breaks: Iterable[Break], k: int) -> list[Break]:
    """The best break for each pair of leading regions, and of those the first `k`.

    The best of a whole map are among the best of its parts, so this also merges parts.
    """
    by_pair: dict[tuple[int, ...], Break] = {}
    for found in sorted(breaks, key=lambda found: (-found.gain, found.row, found.col)):
        by_pair.setdefault(found.regions[:2], found)
    return list(by_pair.values())[:k]


def find_best(gauge: Gauge, tiles: Iterable[Tile], k: int) -> list[Break]:
    """The best `k` breaks of tiles that come from top to bottom."""
    best: list[Break] = []
    floor: int | float = -1  # A later wall loses ties, so it must gain more than this.
    for tile in tiles:
        best += _best_in_tile(gauge, tile, k, floor)
        if len(best) >= k:
            best = keep_best(best, k)
            floor = best[-1].gain if len(best) == k else floor
    return keep_best(best, k)


def describe_breaks(gauge: Gauge, tile: Tile, walls: list[list[int]]) -> list[Break]:
    """The breaks at `walls`, which count rows from the top of the tile."""
    sizes, gains = gauge.measure(tile, gains=False), gauge.measure(tile, gains=True)
    return [
        Break(
            tile.rows[row],
            col,
            sizes.item(row, col),
            gains.item(row, col),
            gauge.regions_around(tile, row, col),
        )
        for row, col in walls
    ]


def _best_in_tile(gauge: Gauge, tile: Tile, k: int, floor: int | float) -> list[Break]:
    gains = gauge.measure(tile, gains=True, unbreakable=-1)
    joins = np.empty((gains.size, 4), np.int32)
    count = window_kernel.find_joins(
        tile.labels, gauge.region_sizes, gauge.inset, gains, floor, joins
    )
    if not count:
        return []
    rows, cols, _, _ = joins[:count].T
    ranked = joins[np.argsort(-gains[rows, cols], kind="stable")]
    pairs = ranked[:, 2].astype(np.int64) << 32 | ranked[:, 3]
    first_of_each_pair = np.sort(np.unique(pairs, return_index=True)[1])
    return describe_breaks(gauge, tile, ranked[first_of_each_pair[:k], :2].tolist())
