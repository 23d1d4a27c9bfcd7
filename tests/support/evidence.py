"""Checkers for the evidence that results carry."""

from itertools import pairwise

import numpy as np

from support.maps import as_set
from support.twins import neighbours, on_border


def as_cells(path):
    return [tuple(cell) for cell in path.tolist()]


def check_paths(paths, blocked, moves, shared=frozenset()):
    """Legal steps over open cells, sharing no cell and crossing no diagonal."""
    cells = [cell for path in paths for cell in path if cell not in shared]
    assert len(cells) == len(set(cells))
    assert set(cells) <= as_set(np.argwhere(~blocked))
    steps = [step for path in paths for step in pairwise(path)]
    assert all(second in neighbours(first, moves) for first, second in steps)
    midpoints = [(first[0] + second[0], first[1] + second[1]) for first, second in steps]
    assert len(midpoints) == len(set(midpoints))


def check_pipes(pipes, blocked, source, sink, moves, shared_ends=False):
    """Disjoint routes and a separating cut of the same size prove each other optimal."""
    routes, cut = [as_cells(route) for route in pipes.routes], as_set(pipes.cut)
    starts, ends = as_set(np.argwhere(source & ~blocked)), as_set(np.argwhere(sink & ~blocked))
    places = starts | ends if shared_ends else set()
    assert pipes.count == len(routes) == len(cut)
    check_paths(routes, blocked, moves, places)
    assert all(route[0] in starts and route[-1] in ends for route in routes)
    assert all(places.isdisjoint(route[1:-1]) for route in routes)
    assert places.isdisjoint(cut)

    unreached = as_set(np.argwhere(~blocked)) - cut
    frontier = starts & unreached
    while frontier:
        assert frontier.isdisjoint(ends), "a route avoids the cut"
        unreached -= frontier
        frontier = {near for cell in frontier for near in neighbours(cell, moves)} & unreached


def check_wiring(wiring, cores, blocked, weights, bends):
    wires = [as_cells(wire) for wire in wiring.wires]
    check_paths(wires, blocked, 4)
    for wire in wires:
        assert [cores[cell] for cell in wire] == [True] + [False] * (len(wire) - 1)
        assert on_border(wire[-1], cores.shape)
        assert bends or 1 in (len({row for row, _ in wire}), len({col for _, col in wire}))
    wired = [wire[0] for wire in wires]
    assert wired == sorted(wired)
    assert sorted(wired + as_cells(wiring.unconnected)) == as_cells(np.argwhere(cores))
    assert wiring.connected == len(wires)
    assert wiring.weight == sum(weights[core] for core in wired)
    assert wiring.length == sum(len(wire) - 1 for wire in wires)
