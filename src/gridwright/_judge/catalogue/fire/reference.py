"""Fire and runner spread a minute at a time. Fire goes first, so it wins a cell that both reach.

The runner's marks stop the fire too. That is safe: whatever lies beyond such a cell, the runner
gets there first.
"""

from __future__ import annotations

Cell = tuple[int, int]

FLOOR, TAKEN = ".", "#"
STEPS = ((-1, 0), (0, -1), (0, 1), (1, 0))


def spread(maze: list[list[str]], front: list[Cell]) -> list[Cell]:
    """Take the free floor next to `front`, and return it."""
    rows, cols = len(maze), len(maze[0])
    reached = []
    for row, col in front:
        for down, right in STEPS:
            r, c = row + down, col + right
            if 0 <= r < rows and 0 <= c < cols and maze[r][c] == FLOOR:
                maze[r][c] = TAKEN
                reached.append((r, c))
    return reached


def minutes_to_escape(maze: list[list[str]], rows: int, cols: int) -> int | None:
    fire = [(r, c) for r in range(rows) for c in range(cols) if maze[r][c] == "F"]
    runner = [(r, c) for r in range(rows) for c in range(cols) if maze[r][c] == "J"]
    minutes = 0
    while runner:
        minutes += 1
        if any(r in (0, rows - 1) or c in (0, cols - 1) for r, c in runner):
            return minutes
        fire = spread(maze, fire)
        runner = spread(maze, runner)
    return None


if __name__ == "__main__":
    rows, cols = map(int, input().split())
    print(minutes_to_escape([list(input()) for _ in range(rows)], rows, cols) or "IMPOSSIBLE")
