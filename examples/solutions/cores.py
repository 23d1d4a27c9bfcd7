"""Cores (1767): backtrack over each core's wire, and prune what cannot win.

Each core takes one of its free straight ways to the border, or none: leaving a core out can make
room for two others. A branch is dropped when it would not beat the best wiring so far even if
every remaining core got its shortest way that is still free.
"""

import sys


def free_ways(board, row, col):
    """The core's ways out that meet no core, shortest first. On the border, one is empty."""
    side = len(board)
    ways = (
        {(r, col) for r in range(row)},
        {(r, col) for r in range(row + 1, side)},
        {(row, c) for c in range(col)},
        {(row, c) for c in range(col + 1, side)},
    )
    return sorted((way for way in ways if not any(board[r][c] for r, c in way)), key=len)


def least_length(board):
    best = (0, 0)  # Cores wired, and minus the length: the greater pair is the better.

    def search(waiting, wired, length):
        """`waiting` holds, for each core still to decide, the ways that remain free."""
        nonlocal best
        waiting = [ways for ways in waiting if ways]
        hope = (wired + len(waiting), -length - sum(len(ways[0]) for ways in waiting))
        if hope <= best:
            return
        if not waiting:
            best = hope
            return
        first, *rest = waiting
        for wire in first:
            still_free = [[way for way in ways if way.isdisjoint(wire)] for ways in rest]
            search(still_free, wired + 1, length + len(wire))
        search(rest, wired, length)

    places = range(len(board))
    search([free_ways(board, r, c) for r in places for c in places if board[r][c]], 0, 0)
    return -best[1]


if __name__ == "__main__":
    numbers = map(int, sys.stdin.read().split())
    for case in range(1, next(numbers) + 1):
        side = next(numbers)
        board = [[next(numbers) for _ in range(side)] for _ in range(side)]
        print(f"#{case} {least_length(board)}")
