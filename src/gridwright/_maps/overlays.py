"""Files that are laid over a map: masks, weights and costs."""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace

import numpy as np

from gridwright._base.errors import GridError
from gridwright._base.words import Words
from gridwright._formats.core import placement as world
from gridwright._formats.core.errors import UndecidedError, errors_named
from gridwright._formats.core.layer import Layer
from gridwright._formats.core.source import Source
from gridwright._formats.detection import format_of
from gridwright._formats.raster.gdal.warp import Warped
from gridwright._formats.registry import FORMATS, read_layer
from gridwright._formats.vector import reader as vectors
from gridwright._grid.map import Placement
from gridwright._maps.interpretation import Reading, choose_rules, marks_in

FileFinder = Callable[[str], Source | None]

_OTHER_SHAPE = Words(
    "{name} has {theirs[0]:,} x {theirs[1]:,} cells, but the map has {ours[0]:,} x {ours[1]:,}",
    "{name}: 크기가 {theirs[0]:,} x {theirs[1]:,}인데, 지도는 {ours[0]:,} x {ours[1]:,}입니다",
)
_ELSEWHERE = Words(
    "{name} lies elsewhere than the map; it must have the same origin, cell size and system",
    "{name}: 지도와 위치가 다릅니다. 원점, 칸 크기, 좌표계가 지도와 같아야 합니다",
)
_MISSES_THE_MAP = Words(
    "{name} lies elsewhere than the map, and covers none of it; check its coordinate system",
    "{name}: 지도와 겹치는 곳이 없습니다. 좌표계를 확인하세요",
)
_LETTERS = Words(
    "{name}: expected numbers, but this map holds letters",
    "{name}: 숫자가 있어야 하는데 글자로 된 지도입니다",
)
_WHICH_LAYER = Words("; name one as FILE:LAYER", "; 그중 하나를 파일:레이어 꼴로 지정하세요")


def source_at(text: str) -> Source:
    """The source that FILE or FILE:LAYER names."""
    path, layer = _split(text)
    return Source.at(path, layer)


def find_file(text: str) -> Source | None:
    return source_at(text) if names_a_file(text) else None


def names_a_file(text: str) -> bool:
    return os.path.exists(_split(text)[0])


def read_mask(source: Source, like: Layer, *, all_on_map: bool = False) -> Reading:
    """A file that marks cells: the dark ones, those not 0 or '.', or those under a shape.

    With `all_on_map`, a shape that is off the map is refused.
    """
    with _naming_layers(source):
        try:
            layer = _aligned(source, _raster(source, like), like)
        except vectors.IsVectorError:
            with errors_named(source.name):
                layer = vectors.burn(source, like, all_on_map=all_on_map)
    return marks_in(source.name, layer)


def read_values(
    source: Source, like: Layer, *, are_costs: bool = False, may_warp: bool = True
) -> Reading:
    """A file with a number for each cell. One on another grid is warped, if both are placed."""
    source.holds_costs = are_costs
    with _naming_layers(source):
        layer = _raster(source, like)
    if layer.letters:
        raise GridError(_LETTERS.fill(name=source.name))
    theirs, ours = layer.placement, like.placement
    if may_warp and theirs and ours and (layer.shape != like.shape or _lie_apart(theirs, ours)):
        with errors_named(source.name):
            warped = Warped.of(layer.cells, theirs, ours, like.shape)
        if not warped:
            raise GridError(_MISSES_THE_MAP.fill(name=source.name))
        layer = replace(layer, cells=warped, placement=ours)
    return choose_rules(source.name, _aligned(source, layer, like), "0")


@contextmanager
def blaming_option(flag: Words | str, value: str) -> Iterator[None]:
    """Put the option in front of an error. One about a file starts with that name already."""
    try:
        yield
    except GridError as error:
        names_it = str(error).startswith((f"{value}:", f"{value} "))
        raise GridError(flag + (" " if names_it else f" {value}: ") + Words.of(error)) from error


def _split(text: str) -> tuple[str, str | None]:
    if not os.path.exists(text):
        for at in (at for at, letter in enumerate(text) if letter == ":" and at > 1):
            if os.path.exists(text[:at]):
                return text[:at], text[at + 1 :]
    return text, None


@contextmanager
def _naming_layers(source: Source) -> Iterator[None]:
    """Here a layer is chosen in the file's name, and not by an option."""
    try:
        yield
    except UndecidedError as error:
        raise GridError(f"{source.name}: " + error.cause + _WHICH_LAYER) from error


def _raster(source: Source, like: Layer) -> Layer:
    source.map_shape = like.shape
    format = format_of(source)
    is_table = format == "contest" and source.suffix in FORMATS["csv"].suffixes
    return read_layer(source, "csv" if is_table else format)


def _aligned(source: Source, layer: Layer, like: Layer) -> Layer:
    """`layer`, if its cells are those of `like`."""
    if layer.shape != like.shape:
        raise GridError(_OTHER_SHAPE.fill(name=source.name, theirs=layer.shape, ours=like.shape))
    are_placed_apart = (
        layer.placement and like.placement and _lie_apart(layer.placement, like.placement)
    )
    if are_placed_apart or (layer.origin and like.origin and layer.origin != like.origin):
        raise GridError(_ELSEWHERE.fill(name=source.name))
    return layer


def _lie_apart(one: Placement, other: Placement) -> bool:
    # Each term but the corner's is multiplied by a row or column, so must agree more closely.
    tolerance = (abs(one.transform[0]) + abs(one.transform[1])) * np.array([1e-5, 1e-5, 1e-2] * 2)
    if (np.abs(np.subtract(one.transform, other.transform)) > tolerance).any():
        return True
    ours, theirs = world.earth_crs(one.crs), world.earth_crs(other.crs)
    if not ours or not theirs or ours == theirs:
        return False
    corner = world.centres(one, [(0, 0)])  # One system can be spelt in many ways.
    here, there = (
        world.moved(corner, each, world.parse_crs(world.WGS84)) for each in (ours, theirs)
    )
    return not np.allclose(here, there, rtol=0, atol=1e-4)
