"""Straight wires against CP-SAT, whose model is already built."""

import numpy as np
from support.twins import straight_model

from benchmarks.measure import best_times, duration, one_core, race
from gridwright import wire_cores


def optimum(cores: np.ndarray, **options: object) -> tuple[int, int]:
    wiring = wire_cores(cores, **options)
    return wiring.weight, wiring.length


def scattered(rng: np.random.Generator, side: int, count: int) -> np.ndarray:
    return (rng.permutation(side * side) < count).reshape(side, side)


def run(rng: np.random.Generator) -> None:
    cores = scattered(rng, 1000, 300)
    peer = straight_model(cores, np.zeros_like(cores), np.ones(cores.shape, int))
    race("300 cores on 1000 x 1000", lambda: optimum(cores), {"CP-SAT": peer}, 100, rounds=3)
    for side, count in [(1000, 3000), (4000, 10_000)]:
        board = scattered(rng, side, count)
        with one_core():
            (seconds,), _ = best_times(lambda board=board: optimum(board), rounds=3)
        print(f"{f'{count:,} cores on {side} x {side}':<44}{duration(seconds):>10}")
