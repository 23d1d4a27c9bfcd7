"""`route_pipes` and its result."""

import copy
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from gridwright._grid.arrays import Cells, GridLike, Mask, frozen
from gridwright._solvers.clearance.passages import Passage, passages_of
from gridwright._solvers.clearance.widest import Clearance, widest_body
from gridwright._solvers.core import seam
from gridwright._solvers.core.bits import BitGrid
from gridwright._solvers.core.lattice import Moves
from gridwright._solvers.core.paths import split_paths
from gridwright._solvers.core.result import OnDemand, Result
from gridwright._solvers.pipes import algorithms
from gridwright._solvers.pipes.forward_kernel import lay_routes
from gridwright._solvers.pipes.network import SOURCE, Network
from gridwright._solvers.pipes.question import PipesQuestion, read_question
from gridwright._solvers.pipes.upright import Upright


def route_pipes(
    blocked: GridLike,
    *,
    moves: Moves = "forward",
    source: str | GridLike = "left",
    sink: str | GridLike = "right",
    shared_ends: bool = False,
    locked: GridLike | None = None,
    radius: float = 0,
) -> "Pipes":
    """Find the most routes from `source` to `sink` that share no cell, and their bottleneck.

    >>> pipes = route_pipes([[0, 1, 0], [0, 0, 0], [0, 1, 0]])
    >>> pipes.count, pipes.cut.tolist(), pipes.unlocks.tolist()
    (1, [[1, 1]], [[0, 1], [2, 1]])

    Args:
        blocked: A 2-D array or a `Map`. Non-zero is blocked; masked or NaN is also locked.
        moves: "forward" (straight or diagonally towards the opposite side), 4 or 8.
            A diagonal step needs only its two ends open.
        source: "left", "right", "top", "bottom" or a Boolean mask.
        sink: The same. An open cell in both is a route of one cell.
        shared_ends: Treat the open source and sink cells as places that routes may share.
            Each route holds one of each, at its two ends. The two must not touch.
        locked: A mask of the blocked cells that may never be opened.
        radius: That of a round body, in cells, which no route or step may bring into a wall's
            square. Beyond the map is wall, except at a side that is an end.

    The time is linear in the cells between two sides, and in practice between two places that
    are each in one piece, unless a body's diagonal steps would clip walls.
    """
    question = read_question(blocked, moves, source, sink, shared_ends, locked, radius)
    seam.check_routes(blocked, source, sink)
    return Pipes(question)


class Pipes(Result):
    """The answer of `route_pipes`. Each part is computed when it is first asked for."""

    def __init__(self, question: PipesQuestion) -> None:
        self._question = question

    def __repr__(self) -> str:
        return f"Pipes(count={self.count})"

    @OnDemand
    def count(self) -> int:
        """The greatest number of routes."""
        question = self._question
        if question.moves != "forward" or question.tight is not None:
            return self._network.count
        if isinstance(question.cells, BitGrid) and not (question.shared_ends or question.radius):
            # A route can be walked either way, so the map need not be flipped.
            is_across = question.sides in (("left", "right"), ("right", "left"))
            return lay_routes(question.cells if is_across else question.cells.transposed())
        blocked = self._upright.blocked
        if blocked.shape[1] == 1:  # Each open cell is a route; as bits, each would take a word.
            return len(blocked) - int(np.count_nonzero(blocked))
        return self._lay_forward()

    @OnDemand
    def routes(self) -> tuple[Cells, ...]:
        """One (n, 2) array each, source to sink. None shares a cell or crosses another."""
        network = self._tidy_network()
        cells, lengths = network.trace()
        return split_paths(*self._upright.routes(network.lattice.unflatten(cells), lengths))

    @OnDemand
    def cut(self) -> Cells:
        """`count` open cells that every possible route meets: the proof that no more fit."""
        cells = self._upright.cells(self._network.cut(self._entered))
        return frozen(cells[np.lexsort(cells.T[::-1])])

    @OnDemand
    def unlocks(self) -> Cells:
        """The blocked, unlocked cells whose opening alone would raise `count`. Empty for a body."""
        if self._question.radius:  # What stops a body is a margin, which no one can open.
            return frozen(np.empty((0, 2), np.intp))
        return frozen(self._upright.unlocks(self._network.unlocks(self._entered)))

    @OnDemand
    def passages(self) -> tuple[Passage, ...]:
        """The cut in its 8-connected pieces, each with `cells` and `width`: the separate ways."""
        return passages_of(self.cut)

    @OnDemand
    def clearance(self) -> Clearance | None:
        """The largest `radius` that gets through, and its `pinch`. None if no point does."""
        question = self._question
        return widest_body(
            question.walls, question.source, question.sink, question.directions, question.open_sides
        )

    @OnDemand
    def _upright(self) -> Upright:
        return Upright(self._question)

    @OnDemand
    def _network(self) -> Network:
        """Any `count` routes. The cut and the unlocks are the same, whichever they are."""
        network = self._empty_network()
        if self._question.tight is not None:
            algorithms.lay_general(network)
        elif self._question.moves == "forward":
            margin = int(self._question.shared_ends)
            rows = np.empty((self.count, max(network.lattice.shape[1] - 2 * margin, 0)), np.int32)
            self._lay_forward(rows)
            algorithms.lay_forward(network, rows, margin)
        elif self._upright.is_between_sides:
            algorithms.lay_between_sides(network)
        else:
            algorithms.lay_between_places(network)
        return network

    @OnDemand
    def _entered(self) -> Mask:
        return self._network.reach(SOURCE).cells

    def _tidy_network(self) -> Network:
        is_general = self._question.tight is not None
        if self._question.moves == "forward" and not is_general:
            return self._network
        if is_general or self._upright.is_between_sides or algorithms.few_fit(self._network):
            network = copy.deepcopy(self._network)  # Another thread may be searching the original.
        else:
            network = self._empty_network()
            algorithms.lay_short_between_places(network, self.count)
        algorithms.tidy(network, is_hugging=self._upright.is_between_sides and not is_general)
        return network

    def _empty_network(self) -> Network:
        upright = self._upright
        return Network(
            upright.blocked, upright.source, upright.sink, self._question.moves, upright.tight
        )

    def _lay_forward(self, rows: NDArray[np.int32] | None = None) -> int:
        upright = self._upright
        blocked = upright.blocked
        if self._question.shared_ends:
            blocked = blocked[:, 1:-1].copy()
            blocked[:, :1] |= ~upright.source[:, 1:2]
            blocked[:, -1:] |= ~upright.sink[:, -2:-1]
        return lay_routes(BitGrid.from_blocked(blocked), rows)


def limiting_end(pipes: Pipes) -> Literal["source", "sink"] | None:
    """The end that has no room for another route to leave it, whatever lies beyond."""
    question = pipes._question
    is_open = ~question.blocked

    def is_full(end: Mask) -> bool:
        taken = end & is_open
        if question.shared_ends:
            taken = question.next_to(taken) & is_open & ~taken
        return 0 < pipes.count == np.count_nonzero(taken)

    return "source" if is_full(question.source) else "sink" if is_full(question.sink) else None
