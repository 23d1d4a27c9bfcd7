"""Forward routes, without NumPy, so that the contest path can use them."""

from gridwright._solvers.bits import BitGrid
from gridwright._solvers.pipes import forward_kernel

# With fewer rows or columns than this, transposing the map costs more than the window saves.
_THIN = 8


def lay_forward(grid: BitGrid, routes: object = None) -> int:
    """The greatest number of routes from left to right.

    `routes`, an int32 array with a row per route, gets each route's row in each column.
    """
    if not (grid.rows and grid.cols):
        return 0
    by_col = grid.transposed().words if min(grid.rows, grid.cols) >= _THIN else None
    return forward_kernel.lay_routes(grid.words, by_col, grid.cols, routes)
