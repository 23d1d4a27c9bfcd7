"""route_pipes against general maximum flow, whose graph is already built."""

import numpy as np
from support.maps import noise, side_mask

from benchmarks.measure import race
from benchmarks.peers import maximum_flows
from gridwright import route_pipes


def run(rng: np.random.Generator) -> None:
    field = np.pad(noise(rng, (1000, 498), 0.3), [(0, 0), (1, 1)])
    sides = side_mask(field.shape, "left"), side_mask(field.shape, "right")
    peers = maximum_flows(field, *sides, "forward")
    race("forward, 1000 x 500, 30 %", lambda: route_pipes(field).count, peers, 30, rounds=3)

    blocked = noise(rng, (1000, 1000), 0.25)
    rooms = np.zeros((2, *blocked.shape), bool)
    rooms[0, 100:300, 100:300] = rooms[1, 650:850, 700:900] = True
    for name, ends, target in [
        ("opposite sides", ("left", "right"), 20),
        ("adjacent sides", ("left", "top"), 20),
        ("two rooms", rooms, 3),
        ("scattered ends", noise(rng, rooms.shape, 0.001), 3),
    ]:
        masks = [side_mask(blocked.shape, end) if isinstance(end, str) else end for end in ends]
        race(
            f"4 moves, 1000 x 1000, 25 %, {name}",
            lambda ends=ends: route_pipes(blocked, moves=4, source=ends[0], sink=ends[1]).count,
            maximum_flows(blocked, *masks, 4),
            target,
            rounds=2,
        )
