"""Walls (16946): measure every region once, then add up the regions around each wall.

Union-find joins each open cell to its open neighbours. Hanging the smaller tree under the larger
keeps the trees shallow, and leaves each region's size at its root. Nearly O(rows * cols) time.
"""

import sys


def last_digits(rows):
    # One flat string. With a border of walls, no step needs a bounds check.
    width = len(rows[0]) + 1
    cells = "1" * width + "1".join(rows) + "1" * (width + 1)
    parent = list(range(len(cells)))
    size = [int(symbol == "0") for symbol in cells]  # A wall is a region of size 0.

    def root(cell):
        while parent[cell] != cell:
            cell = parent[cell]
        return cell

    def join(first, second):
        large, small = root(first), root(second)
        if large != small:
            if size[large] < size[small]:
                large, small = small, large
            parent[small] = large
            size[large] += size[small]

    def last_digit(cell):
        if cells[cell] == "0":
            return "0"
        # A set, because one region may touch the wall on several sides.
        regions = {root(cell - width), root(cell - 1), root(cell + 1), root(cell + width)}
        return str((1 + sum(size[region] for region in regions)) % 10)

    for cell, symbol in enumerate(cells):
        if symbol == "0":
            for earlier in (cell - width, cell - 1):
                if cells[earlier] == "0":
                    join(earlier, cell)

    starts = range(width, width * (len(rows) + 1), width)
    return ["".join(map(last_digit, range(start, start + width - 1))) for start in starts]


if __name__ == "__main__":
    _row_count, _col_count, *rows = sys.stdin.read().split()
    print("\n".join(last_digits(rows)))
