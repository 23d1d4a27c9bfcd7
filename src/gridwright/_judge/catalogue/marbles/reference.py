"""Breadth-first search over the places of both marbles. Each rolls as if it were alone; if they
stop on one cell, the one that rolled further was behind, and steps back.
"""

from __future__ import annotations

from collections import deque

Cell = tuple[int, int]
Board = dict[Cell, str]
STEPS = {"U": (-1, 0), "D": (1, 0), "L": (0, -1), "R": (0, 1)}
MOST_TILTS = 10


def roll(board: Board, start: Cell, way: str) -> list[Cell]:
    """The cells that a marble passes, as far as a wall or the hole."""
    (row, col), (down, right) = start, STEPS[way]
    cells = [start]
    while board[row, col] != "O" and board[row + down, col + right] != "#":
        row, col = row + down, col + right
        cells.append((row, col))
    return cells


def tilt(board: Board, red: Cell, blue: Cell, way: str) -> tuple[Cell, Cell]:
    reds, blues = roll(board, red, way), roll(board, blue, way)
    if reds[-1] == blues[-1] and board[reds[-1]] != "O":
        max(reds, blues, key=len).pop()
    return reds[-1], blues[-1]


def fewest_tilts(board: Board) -> str | None:
    """The ways to tilt, in order, however many it takes."""
    where = {symbol: cell for cell, symbol in board.items()}
    start = where["R"], where["B"]
    tilts_to = {start: ""}
    queue = deque([start])
    while queue:
        before = queue.popleft()
        for way in STEPS:
            after = red, blue = tilt(board, *before, way)
            if blue == where["O"] or after in tilts_to:
                continue
            tilts_to[after] = tilts_to[before] + way
            if red == where["O"]:
                return tilts_to[after]
            queue.append(after)
    return None


if __name__ == "__main__":
    row_count, _ = map(int, input().split())
    board = {(r, c): symbol for r in range(row_count) for c, symbol in enumerate(input())}
    tilts = fewest_tilts(board)
    print(len(tilts) if tilts and len(tilts) <= MOST_TILTS else -1)
