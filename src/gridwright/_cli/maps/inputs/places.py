"""The places that options name, and what to say of one that is on a wall."""

from dataclasses import dataclass, replace

import numpy as np

from gridwright._base.errors import GridError
from gridwright._base.words import Words
from gridwright._cli.maps import flags
from gridwright._cli.maps.inputs.files import MapFiles
from gridwright._formats.core.coordinates import Coordinates
from gridwright._grid.arrays import Mask
from gridwright._maps.overlays import blaming_option
from gridwright._maps.places import MapPlace, MapPlaces
from gridwright._solvers.walls.solve import break_walls

HELP = """\
A PLACE is a side (left, right, top, bottom); a cell, as ROW,COL from 0 at the top left or as
x=X,y=Y in the map's coordinates; a rectangle CELL:CELL with both corners included; @NAME, which is
letters of a text map, a Tiled object or an LDtk entity; or a mask or vector file."""

_ON_A_WALL = Words("{flag} {text} is on a wall", "{flag} {text}: 벽 위에 있습니다")
_SPOT = Words("{text}, at {cell},", "{text}의 {cell}")


@dataclass(frozen=True, eq=False, kw_only=True)
class GivenPlace(MapPlace):
    flag: Words
    text: Words  # As it was typed.
    advice: Words | None = None  # Where to go instead, if none of its cells is open.

    @property
    def complaint(self) -> Words:
        return _ON_A_WALL.fill(flag=self.flag, text=self.text) + (self.advice or "")


class PlaceFinder:
    def __init__(self, files: MapFiles, blocked: Mask) -> None:
        self._places = MapPlaces(files.layer, blocked, files.find_beside)
        self._coordinates = Coordinates(files.layer)
        self._blocked = blocked

    def find(self, flag: Words, text: str) -> GivenPlace:
        with blaming_option(flag, text):
            place = self._places.find_some(text)
        return self.advised(GivenPlace(**vars(place), flag=flag, text=Words.of(text)))

    def advised(self, place: GivenPlace) -> GivenPlace:
        """`place`, with the advice that fits this finder's walls."""
        is_walled = self._blocked[place.cells].all()
        return replace(place, advice=self._places.advice(place) if is_walled else None)

    def targets(self, text: str) -> Mask:
        """The open cells of a place. Each separate spot of it must have one."""
        place = self.find(flags.TARGETS, text)
        if place.advice:
            raise GridError(place.complaint)
        is_open = place.cells & ~self._blocked
        spots = break_walls(~place.cells, connectivity=8).labels
        if len(walled := np.setdiff1d(spots[place.cells], spots[is_open])):
            spot = replace(place, cells=spots == walled[0])
            cell = self._coordinates.spell(*np.argwhere(spot.cells)[0].tolist())
            where, advice = _SPOT.fill(text=text, cell=cell), self._places.advice(spot)
            raise GridError(replace(spot, text=where, advice=advice).complaint)
        return is_open
