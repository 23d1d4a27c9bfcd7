"""The most routes from the first column to the last, by forward steps, in O(rows * cols).

Each route is the topmost one below the route before it. That choice is optimal: any other
routes can be pushed up until they are these. Two methods find the next route:

- A window of 62 rows, as one machine word per column, slides along under the previous route.
  If any route fits the window then the topmost does, so what it finds is exact.
- When none fits, a depth-first search takes over for one route. It never tries a cell
  twice, as a dead end stays dead, and so all its calls together take linear time.

Memory: 16 bytes a column and 1 bit a cell.
Tested against maximum flow on every tiny grid and on random maps.
"""

import cython
from cython.cimports.gridwright._solvers.native import (
    GRIDWRIGHT_CHECKED,
    GRIDWRIGHT_DIGEST,
    FixedWordGrid,
    Index,
    Int32Grid,
    Int32s,
    Word,
    WordGrid,
    Words,
    answer_signals,
    lowest_bit,
)

from gridwright._solvers.buffers import zeros

BUILD = (GRIDWRIGHT_DIGEST, GRIDWRIGHT_CHECKED)


def lay_routes(
    by_row: FixedWordGrid, by_col: FixedWordGrid | None, cols: Index, routes: Int32Grid | None
) -> int:
    """Count the routes over the open cells of `by_row`.

    `by_col` is its transpose, or None to do without the window. Unless `routes` is None,
    `routes[k, col]` gets the row of route `k` in each column.
    """
    top: Int32s = zeros("i", cols)  # In each column, the first row below the last route.
    path: Int32s = zeros("i", cols)
    reach: Words = zeros("Q", cols)
    tried: WordGrid = zeros("Q", by_row.shape[0], by_row.shape[1])
    count: Index = 0
    work: Index = 0
    col: Index
    with cython.nogil:
        while True:
            fits: cython.bint = by_col is not None and _slide_window(by_col, top, reach)
            if not fits and not _search(by_row, tried, top, path):
                break
            if routes is not None:
                for col in range(cols):
                    routes[count, col] = top[col] - 1
            count += 1
            work = answer_signals(work + cols)
    return count


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _slide_window(by_col: FixedWordGrid, top: Int32s, reach: Words) -> cython.bint:
    """Lay the next route if it fits the window, moving `top` below it."""
    # Bit k of reach[col] stands for the row top[col] + k. Two bits stay free for shifting.
    window: Word = cython.cast(Word, -1) >> 2
    reached: Word = window
    previous_top: Index = top[0]
    last: Index = top.shape[0] - 1
    col: Index
    for col in range(last + 1):
        row: Index = top[col]
        open_cells: Word = by_col[col, row >> 6] >> (row & 63)
        open_cells |= by_col[col, (row >> 6) + 1] << 1 << (~row & 63)
        # The window moves by -1, 0 or 1 rows from one column to the next, as its route did.
        reached = (reached | reached << 1 | reached << 2) >> (row - previous_top + 1)
        reached &= open_cells & window
        if not reached:
            return False
        reach[col] = reached
        previous_top = row

    below: Index = top[last] + lowest_bit(reached) + 1
    top[last] = below
    for col in range(last - 1, -1, -1):
        # The highest reached cell of the three that lead to the row `below - 1`.
        below += lowest_bit(reach[col] << 2 >> (below - top[col])) - 1
        top[col] = below
    return True


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(-1)
def _search(by_row: FixedWordGrid, tried: WordGrid, top: Int32s, path: Int32s) -> cython.bint:
    """Lay the next route if there is one at all, moving `top` below it."""
    last_row: Index = by_row.shape[0] - 1
    cols: Index = top.shape[0]
    work: Index = 0
    col: Index = 0
    row: Index = top[0]
    lowest: Index = last_row  # The candidates in this column are the rows from `row` to here.
    while col < cols:
        bit: Word = cython.cast(Word, 1) << (col & 63)
        while row <= lowest and not by_row[row, col >> 6] & ~tried[row, col >> 6] & bit:
            row += 1
        if row <= lowest:
            tried[row, col >> 6] |= bit
            path[col] = row
            col += 1
            if col < cols:
                lowest = min(row + 1, last_row)
                row = max(row - 1, top[col])
        elif col == 0:
            return False
        else:
            col -= 1
            row = path[col] + 1
            lowest = min(path[col - 1] + 1, last_row) if col else last_row
            work = answer_signals(work + 1)
    for col in range(cols):
        top[col] = path[col] + 1
    return True
