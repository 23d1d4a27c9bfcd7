"""Which rows and columns get their number written beside the map."""

from itertools import count


def ticks(cells: int, step: int, least_gap: float) -> list[tuple[int, str]]:
    """Evenly spaced cells, at least `least_gap` apart, with their numbers on the unreduced map."""
    round_gaps = (digit * 10**power for power in count() for digit in (1, 2, 5))
    gap = next(gap for gap in round_gaps if gap >= least_gap)
    return [(cell, str(cell * step)) for cell in range(0, cells, gap)]
