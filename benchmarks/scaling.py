"""Time and memory per cell as the map grows, at 25 % blocked, on one core."""

from functools import partial

import numpy as np
from support.maps import noise

from benchmarks.measure import best_times, one_core, peak_bytes
from gridwright import break_walls, route_pipes

SIDES = (1000, 2000, 4000)


def between_rooms(blocked: np.ndarray) -> int:
    rooms = np.zeros((2, 10, 10), bool)
    rooms[0, 1:3, 1:3] = rooms[1, 6:8, 7:9] = True
    source, sink = rooms.repeat(len(blocked) // 10, 1).repeat(len(blocked) // 10, 2)
    return route_pipes(blocked, moves=4, source=source, sink=sink).count


def with_evidence(blocked: np.ndarray) -> object:
    pipes = route_pipes(blocked, moves=4)
    return pipes.routes, pipes.cut, pipes.unlocks


WORK = {
    "pipes, forward, count": lambda blocked: route_pipes(blocked).count,
    "pipes, 4 moves, count": lambda blocked: route_pipes(blocked, moves=4).count,
    "pipes, 8 moves, count": lambda blocked: route_pipes(blocked, moves=8).count,
    "pipes, 4 moves, all evidence": with_evidence,
    "pipes, 4 moves, two rooms": between_rooms,
    "walls, sizes": lambda blocked: break_walls(blocked).sizes,
    "walls, gains, width 5": lambda blocked: break_walls(blocked, width=5).gains,
    "walls, best(10)": lambda blocked: break_walls(blocked).best(10),
}


def run(rng: np.random.Generator) -> None:
    maps = [noise(rng, (side, side), 0.25) for side in SIDES]
    print(" " * 30 + "".join(f"{f'{side} x {side}':>22}" for side in SIDES))
    for name, work in WORK.items():
        print(f"{name:<30}", end="")
        for blocked in maps:
            with one_core():
                (seconds,), _ = best_times(partial(work, blocked), rounds=2)
                peak = peak_bytes(partial(work, blocked))
            print(f"{seconds * 1e9 / blocked.size:>11.1f} ns{peak / blocked.size:>6.1f} B", end="")
        print(flush=True)
