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
    """Write each wall's size, or its gain, and 0 on open cells. `labels` has a margin of 1.

    Eight neighbours are no more work than four. A side cell and the corner after it touch, so
    their labels are equal or 0, and one bitwise or merges them:

        d a a
        d . b
        c c b
    """
    touches = cython.declare(Byte[64])
    row: Index
    word: Index
    index: Index
    with cython.nogil:
        for row in range(out.shape[0]):
            for word in range((out.shape[1] + 63) >> 6):
                start: Index = 64 * word
                count: Index = min(64, out.shape[1] - start)
                # This loop has no branch, so the compiler does several cells at a time.
                for index in range(count):
                    col: Index = start + index
                    around: Int32 = labels[row, col + 1] | labels[row + 2, col + 1]
                    around |= labels[row + 1, col] | labels[row + 1, col + 2]
                    if diagonal:
                        around |= labels[row, col] | labels[row, col + 2]
                        around |= labels[row + 2, col] | labels[row + 2, col + 2]
                    is_wall: Int32 = labels[row + 1, col + 1] == 0
                    out[row, col] = own_weight & -is_wall
                    touches[index] = is_wall & (around != 0)

                walls: Word = match_bytes(touches, count, 1)
                while walls:
                    col = start + lowest_bit(walls)
                    walls &= walls - 1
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
                    if gains:  # All but the largest; subtracting it would lose a float's digits.
                        runner_up: Total = min(max(size_a, size_b), max(size_c, size_d))
                        smaller: Total = min(size_a, size_b) + min(size_c, size_d)
                        out[row, col] = own_weight + smaller + runner_up
                    else:
                        out[row, col] = own_weight + size_a + size_b + size_c + size_d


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
