"""The largest inputs that gridwright accepts. docs/limits.md gives them to users."""

from gridwright._errors import GridError

# Kernels number cells in 32 bits, inside a border of one cell. A single row this long is
# 3 * (MAX_CELLS + 2) cells with its border, which is below 2**31.
MAX_CELLS = 500_000_000

MAX_BOARDS = 1_000_000

MAX_TEXT_BYTES = 256 * 2**20


def check_cells(rows: int, cols: int, what: str = "the map", limit: int = MAX_CELLS) -> None:
    """Refuse a shape past the limit. Call it before allocating anything of that shape."""
    if max(rows * cols, rows, cols) > limit:
        raise GridError(f"{what} has {rows:,} x {cols:,} cells; the limit is {limit:,}")
