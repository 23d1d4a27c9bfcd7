from copy import deepcopy
from itertools import combinations


def lengths(grid, chosen):
    """Of every way to wire all the chosen cores."""
    if not chosen:
        yield 0
        return
    y, x = chosen[0]
    for dy, dx, room in ((-1, 0, y), (1, 0, n - 1 - y), (0, -1, x), (0, 1, n - 1 - x)):
        wire = [(y + dy * k, x + dx * k) for k in range(1, room + 1)]
        if all(grid[a][b] == "0" for a, b in wire):
            copy = deepcopy(grid)
            for a, b in wire:
                copy[a][b] = "-"
            yield from (room + rest for rest in lengths(copy, chosen[1:]))


for t in range(int(input())):
    n = int(input())
    chip = [input().split() for _ in range(n)]
    spots = [(y, x) for y in range(1, n - 1) for x in range(1, n - 1) if chip[y][x] == "1"]
    for size in range(len(spots), -1, -1):
        found = [each for some in combinations(spots, size) for each in lengths(chip, some)]
        if found:
            print(f"#{t + 1}", min(found))
            break
