"""Pipes (3109): lay each route as high as it can go.

Routes need never cross, so take the start rows from the top, and let each route try up-right,
then right, then down-right. The highest possible route leaves the most room for the rest.

A visited cell stays closed for good. Either a route holds it, or it leads nowhere, and then it
leads nowhere for later routes too. So each cell is entered once: O(rows * cols) time.
"""

import sys

OPEN, CLOSED = b".x"


def count_routes(rows):
    # One flat array. With a closed row above and below, no step needs a bounds check.
    width = len(rows[0])
    cells = bytearray(b"x" * width + b"".join(rows) + b"x" * width)
    up_right, right, down_right = 1 - width, 1, 1 + width

    def reaches_the_end(cell, steps_left):
        cells[cell] = CLOSED
        if steps_left == 0:
            return True
        steps_left -= 1
        return (
            (cells[cell + up_right] == OPEN and reaches_the_end(cell + up_right, steps_left))
            or (cells[cell + right] == OPEN and reaches_the_end(cell + right, steps_left))
            or (cells[cell + down_right] == OPEN and reaches_the_end(cell + down_right, steps_left))
        )

    # The recursion is one level deep for each column, and there are at most 500.
    starts = range(width, len(cells) - width, width)
    return sum(reaches_the_end(start, width - 1) for start in starts)


if __name__ == "__main__":
    _row_count, _col_count, *rows = sys.stdin.buffer.read().split()
    print(count_routes(rows))
