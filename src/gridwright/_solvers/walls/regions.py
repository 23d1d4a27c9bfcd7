"""The regions of a map, kept as labelled runs. It needs no NumPy: the contest path uses it."""

from gridwright._solvers.bits import BitGrid
from gridwright._solvers.buffers import zeros
from gridwright._solvers.walls import label_kernel
from gridwright._solvers.walls.strips import cut_strips, run_strips

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

BAND_CELLS = 2**18  # A band's labels stay in the processor's cache while they are used.


class Regions:
    """`count` regions, labelled from 1 in reading order; `cell_counts[label]` is 0 at 0."""

    def __init__(self, grid: BitGrid, diagonal: bool = False, threads: int = 1) -> None:
        self._grid = grid
        self._runs_before = zeros("i", grid.rows + 1)
        label_kernel.count_runs(grid.words, self._runs_before)
        self._run_mark, parent, area = (zeros("i", self._runs_before[-1] + 1) for _ in range(3))

        def mark(rows: range, seam: bool = False) -> int:
            strip = (grid.words, self._runs_before, rows.start, rows.stop, diagonal)
            return label_kernel.mark_rows(*strip, self._run_mark, parent, area, seam)

        strips = cut_strips(grid.rows, grid.cols, threads)
        last_marks = run_strips(mark, strips, threads)
        for strip in strips[1:]:
            mark(strip[:1], seam=True)
        self.count = 0
        for strip, last in zip(strips, last_marks, strict=True):
            first = self._runs_before[strip.start] + 1
            self.count = label_kernel.number_regions(parent, area, first, last, self.count)
        self._mark_label = parent
        self.cell_counts = area[: self.count + 1]

    def relabel(self, new_labels: "Any") -> None:
        """From now on, paint `new_labels[label]`, a NumPy array, in the place of each label."""
        self._mark_label = new_labels[self._mark_label]

    def paint(self, top: int, canvas: "Any", margin: int = 0) -> None:
        """Write the labels from row `top` on, between `margin` columns on either side."""
        runs = (self._grid.words, self._runs_before, self._run_mark, self._mark_label)
        label_kernel.paint_rows(*runs, top, canvas, margin)

    def bands(
        self, strip: range, margin_rows: int, margin_cols: int, band_cells: int | None = None
    ) -> "Iterator[tuple[range, Any]]":
        """A strip's labels, a few rows at a time, with a margin that is 0 outside the map.

        Each canvas is valid only until the next is asked for.
        """
        width = self._grid.cols + 2 * margin_cols
        canvas = None
        band_rows = max(1, (band_cells or BAND_CELLS) // width)
        for start in range(0, len(strip), band_rows):
            band = strip[start : start + band_rows]
            bottom = band.stop + margin_rows
            height = len(band) + 2 * margin_rows
            if canvas is None or len(canvas) != height or bottom > self._grid.rows:
                canvas = zeros("i", height, width)
            self.paint(band.start - margin_rows, canvas, margin_cols)
            yield band, canvas
