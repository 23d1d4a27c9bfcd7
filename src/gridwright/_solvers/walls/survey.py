"""A whole map in memory, measured in strips."""

from collections.abc import Callable, Iterator
from itertools import chain
from typing import Any, TypeVar

import numpy as np
from numpy.typing import DTypeLike, NDArray

from gridwright._solvers.walls.best import Break, describe_breaks, find_best, keep_best
from gridwright._solvers.walls.question import Totals, WallsQuestion
from gridwright._solvers.walls.regions import Regions
from gridwright._solvers.walls.strips import cut_strips, run_strips
from gridwright._solvers.walls.tiles import Gauge, Labels, Tile

_Result = TypeVar("_Result")


class Survey:
    """The regions of a map with their sizes, and from those each layer of the answer."""

    def __init__(self, question: WallsQuestion, threads: int) -> None:
        self._rules = question.rules
        self._shape = question.grid.shape
        self._weights = question.weights
        self._locked = question.locks
        self._threads = threads
        self._regions = Regions(question.grid, question.rules.diagonal, threads)
        self.region_sizes = self._weigh_regions()
        if self._weights is None and not self._rules.single:
            self._weights = np.broadcast_to(np.int32(1), self._shape)

    def labels(self) -> Labels:
        labels = np.empty(self._shape, np.int32)
        self._each_strip(lambda rows: self._regions.paint(rows.start, _part(labels, rows)))
        return labels

    def layer(self, *, gains: bool) -> Totals:
        out = np.empty(self._shape, self.region_sizes.dtype)

        def fill(strip: range) -> None:
            gauge = self._gauge()
            for tile in self._tiles(strip):
                gauge.measure(tile, gains=gains, out=_part(out, tile.rows))

        self._each_strip(fill)
        return out

    def best(self, k: int) -> list[Break]:
        found = self._each_strip(lambda strip: find_best(self._gauge(), self._tiles(strip), k))
        return keep_best(chain.from_iterable(found), k)

    def break_at(self, row: int, col: int) -> Break | None:
        gauge, tile = self._gauge(), next(self._tiles(range(row, row + 1)))
        is_open = tile.labels[self._rules.margins[0], self._rules.margins[1] + col]
        if is_open or gauge.measure(tile, gains=False, unbreakable=-1)[0, col] < 0:
            return None
        return describe_breaks(gauge, tile, [[0, col]])[0]

    def _weigh_regions(self) -> Totals:
        if self._weights is None:
            return np.asarray(self._regions.cell_counts)
        # On one thread, in reading order: then floats add up alike for any number of threads.
        sizes = np.zeros(self._regions.count + 1, self._weights.dtype)
        for strip in cut_strips(*self._shape, threads=1):
            for rows, labels in self._regions.bands(strip, 0, 0):
                np.add.at(sizes, labels.ravel(), _part(self._weights, rows).ravel())
        sizes[0] = 0
        return sizes

    def _each_strip(self, work: Callable[[range], _Result]) -> list[_Result]:
        rows, cols = self._shape
        strips = cut_strips(rows, cols * sum(self._rules.margins) // 2, self._threads)
        return run_strips(work, strips, self._threads)

    def _gauge(self) -> Gauge:
        return Gauge(self._rules, self.region_sizes)

    def _tiles(self, strip: range) -> Iterator[Tile]:
        for rows, labels in self._regions.bands(strip, *self._rules.margins):
            weights = self._padded(self._weights, rows, self.region_sizes.dtype)
            yield Tile(rows, labels, weights, self._padded(self._locked, rows, bool))

    def _padded(
        self, array: NDArray[Any] | None, rows: range, dtype: DTypeLike
    ) -> NDArray[Any] | None:
        if array is None:
            return None
        margin_rows, margin_cols = self._rules.margins
        top, bottom = rows.start - margin_rows, rows.stop + margin_rows
        padded = np.zeros((bottom - top, array.shape[1] + 2 * margin_cols), dtype)
        inside = array[max(top, 0) : bottom]
        padded[max(-top, 0) :][: len(inside), margin_cols:-margin_cols] = inside
        return padded


def _part(array: NDArray[Any], rows: range) -> NDArray[Any]:
    return array[rows.start : rows.stop]
