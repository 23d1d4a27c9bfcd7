"""What breaking one cell makes: the sum of the distinct regions around each wall.

Linear time, no memory of its own. Tested against labelling the map again for every wall.
"""

import cython
from cython.cimports.gridwright._solvers.native import (
    GRIDWRIGHT_CHECKED,
    GRIDWRIGHT_DIGEST,
    Byte,
    Bytes,
    FixedInt32Grid,
    Index,
    Int32,
    Total,
    Word,
    lowest_bit,
    match_bytes,
)

BUILD = (GRIDWRIGHT_DIGEST, GRIDWRIGHT_CHECKED)


def measure_walls(
    labels: FixedInt32Grid,
    region_sizes: Total[::1],
    diagonal: cython.bint,
    own_weight: Int32,
    gains: cython.bint,
    out: Total[:, ::1],
) -> None:
    """Write each wall's size, or its gain, and 0 on open cells. `labels` has a margin of 1."""
    row: Index
    col: Index
    word: Index
    with cython.nogil:
        for row in range(out.shape[0]):
            for col in range(out.shape[1]):
                out[row, col] = own_weight & -(labels[row + 1, col + 1] == 0)
            for word in range((out.shape[1] + 63) >> 6):
                walls: Word = _walls_beside_regions(labels, row, 64 * word, diagonal)
                while walls:
                    col = 64 * word + lowest_bit(walls)
                    walls &= walls - 1
                    out[row, col] += _joined(labels, region_sizes, row, col, diagonal, gains)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _walls_beside_regions(
    labels: FixedInt32Grid, row: Index, start: Index, diagonal: cython.bint
) -> Word:
    """A bit for each of up to 64 cells. The loops have no branch, so they are vectorised."""
    found = cython.declare(Byte[64])
    count: Index = min(64, labels.shape[1] - 2 - start)
    col: Index
    for col in range(start, start + count):
        sides: Int32 = labels[row, col + 1] | labels[row + 2, col + 1]
        sides |= labels[row + 1, col] | labels[row + 1, col + 2]
        found[col - start] = (labels[row + 1, col + 1] == 0) & (sides != 0)
    if diagonal:
        for col in range(start, start + count):
            corners: Int32 = labels[row, col] | labels[row, col + 2]
            corners |= labels[row + 2, col] | labels[row + 2, col + 2]
            found[col - start] |= (labels[row + 1, col + 1] == 0) & (corners != 0)
    return match_bytes(found, count, 1)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _joined(
    labels: FixedInt32Grid,
    region_sizes: Total[::1],
    row: Index,
    col: Index,
    diagonal: cython.bint,
    gains: cython.bint,
) -> Total:
    """The total of the regions around a wall; for `gains`, all but the largest.

    Eight neighbours are hardly more work than four. A side cell and the corner after it touch,
    so their labels are equal or 0, and one bitwise or merges them:

        d a a
        d . b
        c c b
    """
    a: Int32 = labels[row, col + 1]
    b: Int32 = labels[row + 1, col + 2]
    c: Int32 = labels[row + 2, col + 1]
    d: Int32 = labels[row + 1, col]
    if diagonal:
        a |= labels[row, col + 2]
        b |= labels[row + 2, col + 2]
        c |= labels[row + 2, col]
        d |= labels[row, col]
    # A repeated label becomes 0, whose size is 0.
    size_a: Total = region_sizes[a]
    size_b: Total = region_sizes[b & -(b != a)]
    size_c: Total = region_sizes[c & -((c != a) & (c != b))]
    size_d: Total = region_sizes[d & -((d != a) & (d != b) & (d != c))]
    if not gains:
        return size_a + size_b + size_c + size_d
    # Subtracting the largest from the total would lose a float's digits.
    runner_up: Total = min(max(size_a, size_b), max(size_c, size_d))
    return min(size_a, size_b) + min(size_c, size_d) + runner_up


def write_last_digits(sizes: FixedInt32Grid, text: Bytes) -> None:
    """The contest's answer: each size mod 10, with a line end after each row."""
    cols: Index = sizes.shape[1]
    row: Index
    col: Index
    with cython.nogil:
        for row in range(sizes.shape[0]):
            for col in range(cols):
                text[row * (cols + 1) + col] = 48 + cython.cast(cython.uint, sizes[row, col]) % 10
            text[row * (cols + 1) + cols] = 10
