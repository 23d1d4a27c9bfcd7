"""The `.map` files of the Moving AI pathfinding benchmarks."""

import re

import numpy as np

from gridwright._errors import GridError, counted, quoted
from gridwright._formats.layer import Layer
from gridwright._formats.letters import code_points, unfenced_lines
from gridwright._formats.source import Source

SIGNATURE = r"type[ \t]+octile\b"

_TERRAIN = ".GS@OTW"
_PASSABLE = ".GS"  # Ground, ground and swamp. Water cannot be entered from them.
_SIZE = re.compile(r"(height|width)\s+([0-9]{1,18})")


def read(source: Source) -> Layer:
    lines = ((number, line.strip()) for number, line in unfenced_lines(source.text))
    sizes = {}
    for number, line in lines:
        if line.lower() == "map":
            break
        if match := _SIZE.fullmatch(line.lower()):
            sizes[match[1]] = int(match[2])
        elif not line.lower().startswith("type"):
            raise GridError(
                f"line {number}: expected 'height H', 'width W' or 'map', but found {quoted(line)}"
            )
    if len(sizes) != 2:
        raise GridError("the header of a Moving AI map must give its height and width")
    source.check_shape(sizes["height"], sizes["width"])

    cells = code_points(source, ((n, _checked(n, row)) for n, row in lines), sizes["width"])
    if len(cells) != sizes["height"]:
        raise GridError(
            f"the header promises {counted(sizes['height'], 'row')}, but {len(cells):,} follow"
        )
    return Layer(cells.astype(np.uint8), "a Moving AI map", letters=True, open_rule=_PASSABLE)


def _checked(number: int, row: str) -> str:
    if rest := row.lstrip(_TERRAIN):
        raise GridError(
            f"line {number}, column {len(row) - len(rest) + 1}: "
            f"{rest[0]!r} is no Moving AI terrain; expected one of {_TERRAIN}"
        )
    return row
