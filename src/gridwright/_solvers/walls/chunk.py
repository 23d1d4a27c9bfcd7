"""One chunk of a map that does not fit in memory: a `Survey` that can be told about the rest."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from gridwright._grid import Shape, nowhere, read_obstacles
from gridwright._solvers.bits import BitGrid
from gridwright._solvers.walls import label_kernel
from gridwright._solvers.walls.best import Break
from gridwright._solvers.walls.question import Rules, WallsQuestion, read_weights
from gridwright._solvers.walls.seams import Frame, Names, Outline, Surroundings
from gridwright._solvers.walls.survey import Survey
from gridwright._solvers.walls.tiles import Tile


class Chunk(Survey):
    """The cells from `origin` on, in a map that is `map_cols` wide."""

    def __init__(
        self,
        blocked: ArrayLike,
        weights: ArrayLike | None,
        locked: ArrayLike | None,
        rules: Rules,
        origin: Shape,
        map_cols: int,
    ) -> None:
        walls, locks = read_obstacles(blocked, "blocked", locked)
        if weights is not None:
            weights = read_weights(weights, walls.shape, locks, origin)
        super().__init__(WallsQuestion(BitGrid.from_blocked(walls), locks, weights, rules), 1)
        self._origin = origin
        self._map_cols = map_cols
        self._halos: list[Frame | None] = [None, None, None]
        self._names = self._name_regions()

    def outline(self) -> Outline:
        """What the other chunks need to know."""
        margins = self._rules.margins
        labels = self._label_frame()
        parts = labels.distinct()
        weights = self._weights
        return Outline(
            parts=Frame(*(np.searchsorted(parts, strip).astype(np.int32) for strip in labels)),
            weights=None if weights is None else Frame.inside(weights, margins),
            locked=Frame.inside(
                nowhere(self._shape) if self._locked is None else self._locked, margins
            ),
            part_labels=parts,
            part_names=self._names[parts],
            part_sizes=self.region_sizes[parts],
            inner_regions=len(self.region_sizes) - len(parts),
            total_weight=self._shape[0] * self._shape[1]
            if weights is None
            else weights.sum().item(),
        )

    def settle_in(self, around: Surroundings) -> None:
        """Take on the whole map's regions, labelled here in the order of their names."""
        own = len(self._names)
        self._names[around.part_labels] = around.names[around.part_regions]
        # The whole map's entries go first, so that theirs are the sizes kept.
        names = np.concatenate([around.names, self._names])
        self._names, kept, labels = np.unique(names, return_index=True, return_inverse=True)
        sizes = np.concatenate([around.sizes, self.region_sizes], dtype=around.sizes.dtype)
        self.region_sizes = sizes[kept]
        self._regions.relabel(labels[-own:].astype(np.int32))
        if self._locked is None and any(strip.any() for strip in around.locked):
            self._locked = nowhere(self._shape)
        self._halos = [around.regions.through(labels), around.weights, around.locked]

    def best(self, k: int) -> list[Break]:
        """The best breaks, in the whole map's coordinates, with regions by name."""
        return [
            replace(
                found,
                row=self._origin[0] + found.row,
                col=self._origin[1] + found.col,
                regions=tuple(map(self._names.item, found.regions)),
            )
            for found in super().best(k)
        ]

    def _name_regions(self) -> Names:
        names = np.zeros(len(self.region_sizes), np.int64)
        seen = 0
        for rows, labels in self._regions.bands(range(self._shape[0]), 0, 0):
            first_name = 1 + (self._origin[0] + rows.start) * self._map_cols + self._origin[1]
            seen = label_kernel.name_regions(labels, first_name, self._map_cols, seen, names)
        return names

    def _label_frame(self) -> Frame:
        rows, cols = self._rules.margins
        top, bottom = np.empty((2, rows, self._shape[1]), np.int32)
        self._regions.paint(0, top)
        self._regions.paint(self._shape[0] - rows, bottom)
        left, right = np.empty((2, self._shape[0], cols), np.int32)
        for band, labels in self._regions.bands(range(self._shape[0]), 0, 0):
            left[band.start : band.stop] = labels[:, :cols]
            right[band.start : band.stop] = labels[:, -cols:]
        return Frame(top, bottom, left, right)

    def _tiles(self, strip: range) -> Iterator[Tile]:
        for tile in super()._tiles(strip):
            for array, halo in zip(tile[1:], self._halos, strict=True):
                if array is not None and halo is not None:
                    self._fill_margins(array, tile.rows, halo)
            yield tile

    def _fill_margins(self, array: NDArray[Any], band: range, halo: Frame) -> None:
        rows, cols = self._rules.margins
        array[:, :cols] = halo.left[band.start : band.stop + 2 * rows]
        array[:, -cols:] = halo.right[band.start : band.stop + 2 * rows]
        above = halo.top[band.start :]
        below = halo.bottom[: max(band.stop + rows - self._shape[0], 0)]
        array[: len(above), cols:-cols] = above
        array[len(array) - len(below) :, cols:-cols] = below
