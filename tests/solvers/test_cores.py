from itertools import pairwise

import numpy as np
import pytest
from support import twins
from support.evidence import as_cells, check_wiring
from support.maps import as_set, every_grid, noise, picture, pin_array

from gridwright import GridError, wire_cores
from gridwright._solvers.cores import bends as bending
from gridwright._solvers.cores import straight


def solve(cores, twin, blocked=None, weights=None, bends=False):
    wiring = wire_cores(cores, blocked=blocked, weights=weights, bends=bends)
    blocked = np.zeros_like(cores) if blocked is None else blocked
    weights = np.ones(cores.shape, int) if weights is None else weights
    check_wiring(wiring, cores, blocked, weights, bends)
    assert (wiring.weight, wiring.length) == twin(cores, blocked, weights), (cores, blocked)
    return wiring


def random_board(rng, longest, densest):
    shape = rng.integers(1, longest + 1, 2)
    cores = noise(rng, shape, rng.uniform(0.02, densest))
    blocked = noise(rng, shape, rng.choice([0, 0.03, 0.2])) & ~cores
    return cores, blocked, rng.integers(1, rng.choice([2, 3, 50, 10**9]), shape)


def pinwheel_board(rng):
    """Four heavy cores that can only be wired as a pinwheel, among a few light ones."""
    side = int(rng.integers(10, 16))
    cores, blocked = noise(rng, (side, side), 0.06), np.zeros((side, side), bool)
    weights = rng.integers(1, 4, (side, side))
    for _ in range(4):
        row, col = side // 2 + rng.integers(2), rng.integers(1, side // 2 - 2)
        cores[: row + 2, col] = False
        cores[row, col], weights[row, col] = True, 30
        blocked[row, 0] = blocked[row, -1] = blocked[-1, col] = True
        cores, blocked, weights = np.rot90(cores), np.rot90(blocked), np.rot90(weights)
    board = cores & ~blocked, blocked, weights
    return [array[:, ::-1] for array in board] if rng.random() < 0.5 else board


def test_a_small_board_by_hand():
    wiring = wire_cores(picture("..... ..#.. .###. ..#.. #...."))
    assert (wiring.connected, wiring.weight, wiring.length) == (5, 5, 4)
    assert wiring.unconnected.tolist() == [[2, 2]]
    assert [wire.tolist() for wire in wiring.wires[:2]] == [[[1, 2], [0, 2]], [[2, 1], [2, 0]]]
    assert wiring.wires[-1].tolist() == [[4, 0]]


@pytest.mark.parametrize("bends", [False, True])
def test_every_tiny_board(bends):
    twin = twins.best_bending_by_flow if bends else twins.best_straight_by_search
    for cores in every_grid(3, 3):
        solve(cores, twin, bends=bends)
        solve(np.pad(cores, 1), twin, bends=bends)


def test_straight_wires_equal_exhaustive_search(rng):
    for _ in range(400):
        cores, blocked, weights = random_board(rng, longest=7, densest=0.15)
        solve(cores, twins.best_straight_by_search, blocked, weights)


def test_straight_wires_equal_cp_sat(rng):
    for _ in range(60):
        cores, blocked, weights = random_board(rng, longest=40, densest=0.12)
        solve(cores, twins.best_straight_by_cp_sat, blocked, weights % 1000 + 1)


def test_boards_where_only_a_pinwheel_is_optimal(rng, monkeypatch):
    class SplitsOnly:
        def __init__(self, *board, mirrored):
            self.best_split = packing(*board, mirrored).best_split

        def best_pinwheel(self, to_beat):
            return None

    packing = straight.Packing
    needed_one = 0
    for _ in range(150):
        cores, blocked, weights = pinwheel_board(rng)
        best = solve(cores, twins.best_straight_by_cp_sat, blocked, weights)
        with monkeypatch.context() as patch:
            patch.setattr(straight, "Packing", SplitsOnly)
            needed_one += wire_cores(cores, blocked=blocked, weights=weights).weight < best.weight
    assert needed_one > 50


def test_thousands_of_cores_give_one_optimum_however_the_board_is_turned(rng):
    cores = noise(rng, (600, 700), 0.005)
    wirings = [wire_cores(turned) for turned in (cores, cores.T, cores[::-1], np.rot90(cores))]
    check_wiring(wirings[0], cores, np.zeros_like(cores), np.ones(cores.shape, int), bends=False)
    assert len({(wiring.connected, wiring.length) for wiring in wirings}) == 1


def test_bending_wires_equal_a_minimum_cost_flow(rng):
    crowded = 0
    for _ in range(400):
        cores, blocked, weights = random_board(rng, longest=22, densest=0.45)
        wiring = solve(cores, twins.best_bending_by_flow, blocked, weights, bends=True)
        crowded += len(wiring.unconnected) > 0
    assert crowded > 80


def test_fees_at_the_exits_never_change_the_optimum(rng, monkeypatch):
    def any_fees(lattice, flow, penalties):
        return rng.integers(0, rng.choice([2, 6, max(lattice.shape)]), len(flow.finishes))

    monkeypatch.setattr(bending, "_exit_fees", any_fees)
    for _ in range(200):
        cores, blocked, weights = random_board(rng, longest=22, densest=0.3)
        solve(cores, twins.best_bending_by_flow, blocked, weights, bends=True)


@pytest.mark.parametrize("heaviest", [1, 99])
def test_bending_wires_that_fill_a_board(rng, heaviest):
    """Large enough for searches to give up, and for their ranks to span several summary words."""
    cores = noise(rng, (70, 75), 0.07)
    weights = rng.integers(1, heaviest + 1, cores.shape)
    assert len(solve(cores, twins.best_bending_by_flow, None, weights, True).unconnected) > 0


def test_bending_wires_on_a_crowded_weighted_array(rng):
    cores = pin_array(14, 12, 3)
    weights = rng.integers(1, 6, cores.shape)
    assert len(solve(cores, twins.best_bending_by_flow, None, weights, True).unconnected) > 0


@pytest.mark.parametrize(
    ("pins", "length"), [((24, 13, 6), 6_454), ((72, 13, 6), 26_498), ((30, 30, 9), 55_112)]
)
def test_published_optima(pins, length):
    """Weng et al., IEEE TCAD, doi 10.1109/TCAD.2018.2883908; see docs/performance.md."""
    wiring = wire_cores(pin_array(*pins), bends=True)
    assert (wiring.connected, wiring.length) == (pins[0] * pins[1], length)


def test_no_turn_is_left_that_a_free_corner_would_save(rng):
    def corners(wire):
        steps = [(b[0] - a[0], b[1] - a[1]) for a, b in pairwise(wire)]
        return [k + 1 for k, (one, other) in enumerate(pairwise(steps)) if one != other]

    winding_wires = 0
    for _ in range(10):
        cores = pin_array(9, 9, 5) | noise(rng, (51, 51), 0.01)
        wires = [as_cells(wire) for wire in wire_cores(cores, bends=True).wires]
        taken = as_set(np.argwhere(cores)).union(*wires)
        winding_wires += sum(len(corners(wire)) > 1 for wire in wires)
        for wire in wires:
            stops = [0, *corners(wire), len(wire) - 1]
            for start, end in zip(stops, stops[2:], strict=False):
                across = np.add(wire[start], wire[end]) - wire[start + 1 : end][::-1]
                flipped = [*wire[: start + 1], *as_cells(across), *wire[end:]]
                assert taken & as_set(across) or len(corners(flipped)) >= len(corners(wire))
    assert winding_wires > 0


@pytest.mark.parametrize("bends", [False, True])
def test_the_heaviest_weights_allowed_do_not_overflow(bends):
    cores, blocked = picture("..... .#.#. ....."), picture("##.## #...# #####")
    limit = 2**61 // 16
    weights = np.where(cores, limit // 2, 0) + np.eye(3, 5, 2, int) - np.eye(3, 5, 0, int)
    blocked[1, 4] = False
    assert wire_cores(cores, blocked=blocked, weights=weights, bends=bends).weight == (
        limit if bends else limit // 2 + 1
    )
    with pytest.raises(GridError, match="overflow"):
        wire_cores(cores, weights=weights + 1, bends=bends)


@pytest.mark.parametrize("bends", [False, True])
def test_progress_rises_to_the_total(bends):
    calls = []
    wire_cores(pin_array(10, 10, 4), bends=bends, progress=lambda *call: calls.append(call))
    assert calls == sorted(set(calls))
    assert calls[-1] == (100, 100)
    assert len(calls) > 2 or not bends


def test_no_data_is_an_obstacle():
    wiring = wire_cores([[0, np.nan, 0], [np.nan, 1, np.nan], [0, 0, 0]])
    assert [wire.tolist() for wire in wiring.wires] == [[[1, 1], [2, 1]]]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"weights": [[1, 0]]}, r"core at \(0, 1\) is 0"),
        ({"weights": [[1, 1.5]]}, r"core at \(0, 1\) is 1.5"),
        ({"weights": [[1, np.nan]]}, r"core at \(0, 1\) is missing"),
        ({"weights": [[1, 2**70]]}, "overflow"),
        ({"weights": [[1]]}, "weights has the shape"),
        ({"blocked": [[0, 1]]}, r"core at \(0, 1\) stands on a blocked cell"),
        ({"blocked": [[0]]}, "blocked has the shape"),
        ({"progress": True}, "progress must be a function"),
    ],
)
def test_bad_options_name_their_cause(options, cause):
    with pytest.raises(GridError, match=cause):
        wire_cores([[0, 1]], **options)
