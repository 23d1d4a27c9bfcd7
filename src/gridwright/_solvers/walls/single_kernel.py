"""What breaking one cell makes: the sum of the distinct regions around each wall.

Linear time, three bits of memory a column. Tested against labelling the map again for every wall.
"""

import cython
from cython.cimports.gridwright._solvers.native import (
    GRIDWRIGHT_CHECKED,
    GRIDWRIGHT_DIGEST,
    Bytes,
    FixedInt32Grid,
    Index,
    Int32,
    Total,
    Word,
    WordGrid,
    lowest_bit,
    match_zeros,
)

from gridwright._solvers.buffers import zeros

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
    cols: Index = out.shape[1]
    # The open cells of the last three rows of `labels`, as bits, between two spare words.
    recent: WordGrid = zeros("Q", 3, ((cols + 63) >> 6) + 2)
    row: Index
    col: Index
    word: Index
    with cython.nogil:
        _note_open_cells(labels, 0, recent)
        _note_open_cells(labels, 1, recent)
        for row in range(out.shape[0]):
            _note_open_cells(labels, row + 2, recent)
            for col in range(cols):
                out[row, col] = own_weight & -(labels[row + 1, col + 1] == 0)
            for word in range((cols + 63) >> 6):
                walls: Word = _walls_beside_regions(recent, row, word + 1, diagonal)
                walls &= cython.cast(Word, -1) >> max(0, 64 * word + 64 - cols)
                while walls:
                    col = 64 * word + lowest_bit(walls)
                    walls &= walls - 1
                    joined: Total = _joined(labels, region_sizes, row, col, diagonal, gains)
                    out[row, col] = own_weight + joined


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _note_open_cells(labels: FixedInt32Grid, row: Index, recent: WordGrid) -> cython.void:
    """The left margin is the last bit of word 0, so that the map's own columns start a word."""
    recent[row % 3, 0] = cython.cast(Word, labels[row, 0] != 0) << 63
    word: Index
    for word in range((labels.shape[1] + 62) >> 6):
        col: Index = 1 + 64 * word
        count: Index = min(64, labels.shape[1] - col)
        recent[row % 3, word + 1] = ~match_zeros(cython.address(labels[row, col]), count)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _walls_beside_regions(recent: WordGrid, row: Index, word: Index, diagonal: cython.bint) -> Word:
    """Only these walls need a closer look."""
    around: Word = 0
    line: Index
    for line in range(row, row + 3):
        bits: Word = recent[line % 3, word]
        around |= bits
        if diagonal or line == row + 1:
            around |= bits << 1 | recent[line % 3, word - 1] >> 63
            around |= bits >> 1 | recent[line % 3, word + 1] << 63
    return around & ~recent[(row + 1) % 3, word]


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
    a: Index = labels[row, col + 1]
    b: Index = labels[row + 1, col + 2]
    c: Index = labels[row + 2, col + 1]
    d: Index = labels[row + 1, col]
    if diagonal:
        a |= labels[row, col + 2]
        b |= labels[row + 2, col + 2]
        c |= labels[row + 2, col]
        d |= labels[row, col]
    # A repeated label becomes 0, whose size is 0.
    size_a: Total = region_sizes[a]
    size_b: Total = region_sizes[_unless(b, a)]
    size_c: Total = region_sizes[_unless(_unless(c, a), b)]
    size_d: Total = region_sizes[_unless(_unless(_unless(d, a), b), c)]
    if not gains:
        return size_a + size_b + size_c + size_d
    # Subtracting the largest from the total would lose a float's digits.
    runner_up: Total = min(max(size_a, size_b), max(size_c, size_d))
    return min(size_a, size_b) + min(size_c, size_d) + runner_up


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _unless(label: Index, seen: Index) -> Index:
    return 0 if label == seen else label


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
