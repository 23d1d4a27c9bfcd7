"""Spread into a new grid, since all cells spread at once. Then shift each loop, listed once."""

Room = list[list[int]]
PURIFIER = -1


def spread(room: Room) -> Room:
    rows, cols = len(room), len(room[0])
    after = [line.copy() for line in room]
    for row in range(rows):
        for col in range(cols):
            if (share := room[row][col] // 5) > 0:
                for r, c in ((row - 1, col), (row, col - 1), (row, col + 1), (row + 1, col)):
                    if 0 <= r < rows and 0 <= c < cols and room[r][c] != PURIFIER:
                        after[r][c] += share
                        after[row][col] -= share
    return after


def loop(row: int, edge: int, cols: int) -> list[tuple[int, int]]:
    """The cells that the wind passes, from the purifier in `row` round by the row `edge`."""
    between = range(row, edge, 1 if edge > row else -1)[1:]
    return (
        [(row, c) for c in range(1, cols)]
        + [(r, cols - 1) for r in between]
        + [(edge, c) for c in reversed(range(cols))]
        + [(r, 0) for r in reversed(between)]
    )


def room_after(room: Room, seconds: int) -> Room:
    rows, cols = len(room), len(room[0])
    upper = [line[0] for line in room].index(PURIFIER)
    loops = [loop(upper, 0, cols), loop(upper + 1, rows - 1, cols)]
    for _ in range(seconds):
        room = spread(room)
        for cells in loops:
            # Against the wind, so that no value is overwritten before it has moved.
            order = cells[::-1]
            for (row, col), (r, c) in zip(order, order[1:], strict=False):
                room[row][col] = room[r][c]
            room[r][c] = 0
    return room


if __name__ == "__main__":
    row_count, _, seconds = map(int, input().split())
    room = room_after([list(map(int, input().split())) for _ in range(row_count)], seconds)
    print(sum(dust for line in room for dust in line if dust != PURIFIER))
