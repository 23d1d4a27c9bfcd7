"""--radius: the size of the body that is to move on the map."""

import argparse

from gridwright._base.words import Words
from gridwright._cli.maps import flags
from gridwright._formats.core.errors import errors_named, warn
from gridwright._formats.core.ground import length_in_cells
from gridwright._grid.map import Map

_IN_CELLS = flags.RADIUS + Words(
    " {radius} is in cells, so this body fits in one; for metres, write {radius}m",
    " {radius} 값은 칸 수여서 몸체가 한 칸에 들어갑니다. 미터라면 {radius}m처럼 쓰세요",
)


def declare_radius(group: argparse._ArgumentGroup) -> None:
    meaning = "the radius of a round body that must not overlap walls; in cells, or as 0.25m"
    group.add_argument("--radius", metavar="R", help=meaning)


def radius_in_cells(radius: str | None, grid: Map) -> float:
    if radius is None:
        return 0
    with errors_named(flags.RADIUS):
        cells = length_in_cells(radius, grid.placement, grid.blocked.shape)
    if 0 < cells <= 0.5 and grid.placement and not radius.lower().endswith("m"):
        warn(_IN_CELLS.fill(radius=radius))
    return cells
