"""A finished plan as a graph, whose nodes are its corridors and the regions that they touch."""

from dataclasses import dataclass
from itertools import pairwise, product
from typing import Any, NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from gridwright._grid.arrays import Cells, Mask, frozen
from gridwright._solvers.plans.steiner.blocks_kernel import find_blocks
from gridwright._solvers.plans.steiner.graph import label_regions
from gridwright._solvers.plans.terrain import Terrain
from gridwright._solvers.plans.units import Amount

Floats = NDArray[np.float64]


@dataclass(frozen=True, eq=False)
class Corridor:
    """A connected piece of a plan.

    Attributes:
        cells: Its walls, in reading order.
        cost: What they cost together.
        regions: The regions that it touches, the largest first, numbered as by `break_walls`.
        benefit: How many of the cells that are open now would be parted from the largest piece of
            their region, if the plan were carried out without it.
    """

    cells: Cells
    cost: Amount
    regions: tuple[int, ...]
    benefit: int


class MeshSize(NamedTuple):
    """The effective mesh size: the sum of the regions' squared sizes, over the map's size."""

    before: float
    after: float


class Network:
    """Node r is the region r, of which 0 is none, and the corridors follow in reading order.

    Apart from sorting the plan's cells, all takes time in proportion to the map.
    """

    def __init__(self, terrain: Terrain, cells: Cells, connectivity: int, width: int = 1) -> None:
        self._terrain, self._cells = terrain, cells
        self.labels, counts = label_regions(terrain.blocked, connectivity, terrain.wraps)
        self.region_sizes = np.r_[0, counts[1:]]
        opened = np.zeros(terrain.shape, bool)
        opened[*cells.T] = True
        if width > 1:  # Walls on two sides of a narrow gap belong to one wide corridor.
            opened |= _around(opened, width // 2) & ~terrain.blocked
        pieces = label_regions(~opened, connectivity, terrain.wraps)[0][*cells.T]
        _, self._corridor_of, self._corridor_sizes = np.unique(
            pieces, return_inverse=True, return_counts=True
        )
        self._links = corridors, regions = self._find_links(connectivity)

        nodes = corridors + len(counts)
        tails, heads = np.r_[regions, nodes], np.r_[nodes, regions]
        degrees = np.bincount(tails, minlength=len(counts) + len(self._corridor_sizes))
        self._first = np.r_[0, np.cumsum(degrees)].astype(np.int32)
        self._neighbours = heads[np.argsort(tails, kind="stable")].astype(np.int32)

        self._benefits, self._components = self._weigh(self.region_sizes)
        self._costs = self._corridor_sizes
        if terrain.costs is not None:
            self._costs = self._totals(terrain.costs[*cells.T])
        with np.errstate(divide="ignore", invalid="ignore", over="ignore"):
            worth = np.where(self._benefits, self._benefits / self._costs, 0)
        self._ranking = np.lexsort((-self._benefits, -worth))

    def corridors(self, most: int | None = None) -> tuple[Corridor, ...]:
        """The best benefit for the cost first; of equals the greater benefit, then the earlier."""
        cells = frozen(self._cells[np.argsort(self._corridor_of, kind="stable")])
        spans = list(pairwise([0, *np.cumsum(self._corridor_sizes).tolist()]))
        owners, regions = self._links
        touched = regions[np.lexsort((-self.region_sizes[regions], owners))].tolist()
        starts = np.searchsorted(owners, np.arange(len(spans) + 1)).tolist()
        costs, benefits = self._costs.tolist(), self._benefits.astype(np.int64).tolist()
        if self._costs.dtype.kind == "f":  # So that three times 0.1 is 0.3.
            costs = [float(f"{cost:.15g}") for cost in costs]
        return tuple(
            Corridor(
                cells[slice(*spans[at])],
                costs[at],
                tuple(touched[starts[at] : starts[at + 1]]),
                benefits[at],
            )
            for at in self._ranking[:most].tolist()
        )

    @property
    def count(self) -> int:
        return len(self._ranking)

    def benefits(self, areas: Floats) -> Floats:
        """The corridors' benefits by rank, if each cell counts for its area."""
        return self._weigh(self._region_areas(areas))[0][self._ranking]

    def mesh_size(self, areas: Floats | None = None) -> MeshSize:
        """In cells, or in the unit of the cells' `areas`."""
        no_data: Mask | None = self._terrain.no_data
        if areas is None:
            regions, corridors = self.region_sizes.astype(float), self._corridor_sizes
            whole = self.labels.size - (0 if no_data is None else np.count_nonzero(no_data))
        else:
            regions, corridors = self._region_areas(areas), self._totals(areas[*self._cells.T])
            whole = areas.sum(where=True if no_data is None else ~no_data)
        joined = np.bincount(self._components, np.r_[regions, corridors])
        return MeshSize(*(float(sizes @ sizes / (whole or 1)) for sizes in (regions, joined)))

    def _find_links(self, connectivity: int) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
        """Each corridor with each region that it touches, in order."""
        (rows, cols), count = self._terrain.shape, len(self.region_sizes)
        keys = []
        for down, across in product((-1, 0, 1), repeat=2):
            if connectivity == 8 or not (down and across):
                # A step off the map ends on the cell itself, or on one of its other neighbours.
                row, col = (self._cells + np.array([down, across])).T
                col = col % cols if self._terrain.wraps else col.clip(0, cols - 1)
                near = self.labels[row.clip(0, rows - 1), col]
                keys.append((self._corridor_of.astype(np.int64) * count + near)[near > 0])
        return np.divmod(np.unique(np.concatenate(keys)), count)

    def _weigh(self, region_sizes: NDArray[Any]) -> tuple[Floats, NDArray[np.int32]]:
        """For each corridor, the weight outside the heaviest piece that would be left without it.

        And for each node, the first node of its component.
        """
        weights = np.r_[region_sizes, np.zeros(len(self._corridor_sizes))]
        components, tops, pieces = find_blocks(self._first, self._neighbours, weights)
        heads = np.flatnonzero(pieces)
        fallen, heaviest = np.zeros((2, len(weights)))
        np.add.at(fallen, tops[heads], pieces[heads])
        np.maximum.at(heaviest, tops[heads], pieces[heads])
        others = np.bincount(components, weights)[components] - weights
        parted = np.minimum(others - heaviest, fallen)
        return parted[len(region_sizes) :], components

    def _region_areas(self, areas: Floats) -> Floats:
        totals = np.bincount(self.labels.ravel(), areas.ravel()).astype(np.float64)
        totals[0] = 0
        return totals

    def _totals(self, of_cells: NDArray[Any]) -> NDArray[Any]:
        """Each corridor's sum of a value that is given for each of the plan's cells."""
        totals = np.zeros(len(self._corridor_sizes), of_cells.dtype)
        np.add.at(totals, self._corridor_of, of_cells)
        return totals


def _around(marked: Mask, reach: int) -> Mask:
    """The cells within `reach` rows and columns of a marked one."""
    grid = np.pad(marked, reach)
    for axis in 0, 1:
        grid = np.asarray(sliding_window_view(grid, 2 * reach + 1, axis).any(axis=2))
    return grid
