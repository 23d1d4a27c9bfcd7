"""One breadth-first search for each meal. It takes all the cells at one distance together, since
the order of a queue does not break ties the way the rules do.
"""

from __future__ import annotations

from collections.abc import Iterator

Cell = tuple[int, int]
Sea = dict[Cell, int]
EMPTY, SHARK = 0, 9


def next_meal(sea: Sea, shark: Cell, size: int) -> tuple[int, Cell] | None:
    """The seconds to the fish that the shark goes for, and its cell."""
    ring, seen, seconds = [shark], {shark}, 0
    while ring:
        if edible := [cell for cell in ring if EMPTY < sea[cell] < size]:
            return seconds, min(edible)
        further = []
        for row, col in ring:
            for near in ((row - 1, col), (row, col - 1), (row, col + 1), (row + 1, col)):
                if near in sea and near not in seen and sea[near] <= size:
                    seen.add(near)
                    further.append(near)
        ring, seconds = further, seconds + 1
    return None


def meals(sea: Sea) -> Iterator[tuple[int, Cell]]:
    shark = next(cell for cell in sea if sea[cell] == SHARK)
    sea[shark] = EMPTY
    size, eaten = 2, 0
    while meal := next_meal(sea, shark, size):
        yield meal
        _, shark = meal
        sea[shark] = EMPTY
        eaten += 1
        if eaten == size:
            size, eaten = size + 1, 0


if __name__ == "__main__":
    sea = {(r, c): int(word) for r in range(int(input())) for c, word in enumerate(input().split())}
    print(sum(seconds for seconds, _ in meals(sea)))
