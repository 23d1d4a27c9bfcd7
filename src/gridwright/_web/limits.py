"""The most that the page takes."""

from gridwright._base.errors import GridError
from gridwright._base.limits import check_cells
from gridwright._base.words import Words

MAX_CELLS = 5_000_000  # The largest contest input, and of all a file's boards together.
MAX_SIDE = 10_000  # Browsers have no much longer canvas, and cells are sent in 16 bits.
MAX_BOARDS = 10_000
MAX_REQUEST_BYTES = 32 * 2**20
MAX_SOLVES_AT_ONCE = 4
MAX_TABS = 8  # Whose last answers are kept, to be saved.
MAX_DOCUMENTS = 8


def check_shape(rows: int, cols: int) -> None:
    check_cells(rows, cols, limit=MAX_CELLS)
    if max(rows, cols) > MAX_SIDE:
        raise GridError(
            Words(
                f"the map has {rows:,} x {cols:,} cells; no side may pass {MAX_SIDE:,}",
                f"지도가 {rows:,} x {cols:,}칸입니다. 한 변은 {MAX_SIDE:,}칸을 넘을 수 없습니다",
            )
        )
