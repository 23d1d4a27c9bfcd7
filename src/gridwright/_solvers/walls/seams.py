"""Joining the regions of a map's chunks, from nothing but the strips along their edges."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from gridwright._grid import Shape
from gridwright._solvers.walls import label_kernel
from gridwright._solvers.walls.question import Rules, Totals, total_type

Names = NDArray[np.int64]  # A region's name is 1 + row * cols + col of its first cell in the map.


class Frame(NamedTuple):
    """Four strips as thick as the rules' margins, just inside a chunk or just outside it.

    Outside, `left` and `right` are longer, and take in the corners.
    """

    top: NDArray[Any]
    bottom: NDArray[Any]
    left: NDArray[Any]
    right: NDArray[Any]

    @classmethod
    def inside(cls, array: NDArray[Any], margins: Shape) -> "Frame":
        rows, cols = margins
        strips = array[:rows], array[-rows:], array[:, :cols], array[:, -cols:]
        return cls(*(strip.copy() for strip in strips))

    def through(self, table: NDArray[Any]) -> "Frame":
        """The frame with `table[value]` in the place of each value."""
        return Frame(*(table[strip] for strip in self))

    def distinct(self) -> NDArray[Any]:
        """Its values and 0, in order."""
        return np.unique(np.concatenate([np.zeros(1, self.top.dtype), *self], axis=None))


@dataclass(frozen=True)
class Outline:
    """All that the other chunks need to know about one. Its *parts* are the regions in its frame.

    The arrays about parts start with an entry for the walls.
    """

    parts: Frame  # Indices of parts.
    weights: Frame | None
    locked: Frame
    part_labels: NDArray[np.int32]
    part_names: Names
    part_sizes: Totals
    inner_regions: int
    total_weight: int | float


class Surroundings(NamedTuple):
    """All that one chunk needs to know about the others."""

    part_labels: NDArray[np.int32]  # The chunk's own regions that may go on outside it ...
    part_regions: NDArray[np.intp]  # ... and where they stand in `names` and `sizes`.
    regions: Frame  # The same for the cells around the chunk.
    weights: Frame | None
    locked: Frame
    names: Names
    sizes: Totals


class Seams:
    """The outlines of all chunks, joined. `outlines[i][j]` is that of a chunk."""

    def __init__(self, outlines: Sequence[Sequence[Outline]], rules: Rules) -> None:
        self._outlines = outlines
        self._margins = rules.margins
        flat = [outline for row in outlines for outline in row]
        # The parts of all chunks are numbered together, and each chunk's walls stay 0.
        counts = [len(outline.part_labels) - 1 for outline in flat]
        self._parts_before = np.reshape([0, *accumulate(counts)][:-1], (len(outlines), -1))
        parent = np.arange(sum(counts) + 1, dtype=np.int32)
        for i, j in np.ndindex(self._parts_before.shape):
            self._unite_across_seams(parent, i, j, rules.diagonal)
        joined = label_kernel.number_regions(parent, np.zeros_like(parent))
        self._region_of_part = parent

        self.region_count = joined + sum(outline.inner_regions for outline in flat)
        total = sum(outline.total_weight for outline in flat)
        self.dtype = total_type(total, isinstance(total, float))
        self._sizes = np.zeros(joined + 1, self.dtype)
        np.add.at(self._sizes, parent[1:], np.concatenate([o.part_sizes[1:] for o in flat]))
        self._names = np.full(joined + 1, np.iinfo(np.int64).max)
        self._names[0] = 0
        np.minimum.at(self._names, parent[1:], np.concatenate([o.part_names[1:] for o in flat]))

    def surroundings(self, i: int, j: int) -> Surroundings:
        outline = self._outlines[i][j]
        own = self._region_of_part[self._numbered(np.arange(len(outline.part_labels)), i, j)]
        around = self._around(i, j, "parts").through(self._region_of_part)
        regions = np.union1d(own, around.distinct())
        return Surroundings(
            outline.part_labels,
            np.searchsorted(regions, own),
            Frame(*(np.searchsorted(regions, strip) for strip in around)),
            None if outline.weights is None else self._around(i, j, "weights"),
            self._around(i, j, "locked"),
            self._names[regions],
            self._sizes[regions],
        )

    def _unite_across_seams(
        self, parent: NDArray[np.int32], i: int, j: int, diagonal: bool
    ) -> None:
        """Join a chunk's parts to those on its left, corners included, and those above it."""
        own, around = self._outlines[i][j].parts, self._around(i, j, "parts")
        rows = self._margins[0]
        left = around.left[rows - 1 : len(around.left) - rows + 1, -1]
        for edge, beyond in [(own.left[:, 0], left), (own.top[0], np.pad(around.top[-1], 1))]:
            inside = self._numbered(edge, i, j)
            for shift in (0, 1, 2) if diagonal else (1,):
                outside = beyond[shift : shift + len(inside)]
                both_open = (inside != 0) & (outside != 0)
                label_kernel.unite_pairs(parent, inside[both_open], outside[both_open])

    def _around(self, i: int, j: int, layer: str) -> Frame:
        """One of the outlines' frames, outside a chunk; 0 outside the map."""
        own: Frame = getattr(self._outlines[i][j], layer)
        rows = self._margins[0]

        def strip(down: int, right: int, side: str) -> NDArray[Any]:
            at = i + down, j + right
            if not (0 <= at[0] < len(self._outlines) and 0 <= at[1] < len(self._outlines[0])):
                return np.zeros(getattr(own, side).shape, own.top.dtype)
            found: NDArray[Any] = getattr(getattr(self._outlines[at[0]][at[1]], layer), side)
            return self._numbered(found, *at) if layer == "parts" else found

        def column(right: int, side: str) -> NDArray[Any]:
            above, beside, below = (strip(down, right, side) for down in (-1, 0, 1))
            return np.concatenate([above[-rows:], beside, below[:rows]])

        return Frame(
            strip(-1, 0, "bottom"), strip(1, 0, "top"), column(-1, "right"), column(1, "left")
        )

    def _numbered(self, parts: NDArray[Any], i: int, j: int) -> NDArray[np.int32]:
        before: int = self._parts_before.item(i, j)
        return np.where(parts, parts + before, 0).astype(np.int32)
