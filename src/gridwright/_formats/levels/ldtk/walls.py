"""An IntGrid layer as a map. A cell's value is 0 where it is empty."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import partial

import numpy as np

from gridwright._base.errors import counted, quoted
from gridwright._base.words import Words
from gridwright._formats.core.documents import Fields, json_at
from gridwright._formats.core.errors import decoding
from gridwright._formats.core.layer import Doubt, Layer, Values
from gridwright._formats.core.outlines import Outline, cells_under
from gridwright._formats.core.source import Source
from gridwright._formats.levels.ldtk.project import (
    NOUN,
    Found,
    find,
    is_lone_level,
    paths_in,
    values_of,
)
from gridwright._formats.levels.ldtk.world import World
from gridwright._formats.levels.solid_names import names_a_floor, names_a_wall, names_a_way
from gridwright._grid.arrays import Cells, Mask
from gridwright._solvers.walls.solve import break_walls

_MOST_VALUES_NAMED = 12
_CORNERS = np.ix_([0, -1], [0, -1])
_MAYBE_NO_WALL = Words(
    "this is {kind}, and {name} may be no wall", "{kind}입니다. {name}은(는) 벽이 아닐 수 있습니다"
)
_OTHER_DEPTHS = Words(
    "the levels at other depths ({depths}) are left out; ",
    "다른 깊이({depths})의 레벨은 뺐습니다. ",
) + Words(
    "read one with --input-layer depth=N (layer in Python)",
    "--input-layer depth=N으로 읽으세요(Python에서는 layer)",
    on_page=Words("open one with depth=N as the layer", "레이어에 depth=N을 적고 여세요"),
)


def read(source: Source) -> Layer:
    with decoding(*NOUN):
        world = World.of(source, levels := find(source))
        _note_inputs(source, levels)
        cells = np.zeros(world.gaps.shape, np.int32)
        for found, window in world.levels:
            cells[window] = values_of(source, found.grid)
        choice = levels[0].choice
        defined = choice.definition.get("intGridValues", ())
        names = {each["value"]: each["identifier"] for each in defined if each["identifier"]}
        listed = list(names.items())[:_MOST_VALUES_NAMED]
        kind = _kind(levels) + "".join(f", {quoted(name)} {value}" for value, name in listed)
        layer = partial(Layer, places=_places(world), origin=world.origin)
        if choice.other_depths and "depth=" not in (source.layer or ""):
            source.warn(_OTHER_DEPTHS.fill(depths=", ".join(map(str, choice.other_depths))))
        layer_name, used = choice.names[-1], set(np.unique(cells).tolist()) - {0}
        # Where the floor is what is painted, an empty cell is hardly open.
        if any(map(names_a_floor, [layer_name, *names.values()])):
            return layer(np.ma.array(cells, mask=world.gaps), kind + ")", empty_values=())
        others = {
            value: names.get(value, layer_name)
            for value in sorted(used)
            if (not names_a_wall(names[value]) if value in names else names_a_way(layer_name))
        }
        outside = _outside_of_all(world, cells, np.isin(cells, list(used - others.keys())))
    doubt = None
    if others and len(used) == 1:
        cause = _MAYBE_NO_WALL.fill(kind=kind + ")", name=quoted(*others.values()))
        doubt = Doubt(cause, f"0,{min(used)}")
    if count := int(np.count_nonzero(outside)):
        kind += Words(
            f"; the emptiness outside the walls, {counted(count, 'cell')}, is left out",
            f"; 벽 바깥의 빈 공간 {count:,}칸은 제외",
        )
    return layer(np.ma.array(cells, mask=outside | world.gaps), kind + ")", doubt=doubt)


def _kind(levels: list[Found]) -> Words:
    """How the map was read, up to its list of values."""
    (first, *others), count = levels, len(levels)
    if not others:
        path = quoted(f"{first.level['identifier']}/{first.choice.names[-1]}", 80)
        return Words(f"the LDtk layer {path} (empty 0", f"LDtk 레이어 {path} (빈 곳은 0")
    path = quoted(first.choice.path, 80)
    return Words(
        f"the LDtk layer {path} of {count:,} levels (empty 0",
        f"레벨 {count:,}개의 LDtk 레이어 {path} (빈 곳은 0",
    )


def _places(world: World) -> dict[str, list[Outline]]:
    """The entities and, in a world of several, the levels."""
    places, levels = defaultdict(list), {}
    for found, (rows, cols) in world.levels:
        for label, outline in _entities(found.level, found.grid):
            places[label].append(
                outline._replace(points=outline.points + np.array([rows.start, cols.start]))
            )
        box = Outline.box(rows.start, cols.start, rows.stop - rows.start, cols.stop - cols.start)
        levels[found.level["identifier"]] = [box]
    return (levels if len(levels) > 1 else {}) | places


def _note_inputs(source: Source, levels: list[Found]) -> None:
    """Make companions of the files that the project refers to, so that none is written over."""
    project = levels[0].project
    home = "../" if is_lone_level(project) else ""
    files = [project, *(found.level for found in levels if found.file is not source)]
    for name in sorted({json_at(each, route) for each in files for route in paths_in(each)}):
        source.companion(home + name)


def _outside_of_all(world: World, cells: Values, walls: Mask) -> Mask:
    """Each level's outside, but for those parts into which the floor of a neighbour leads."""
    outside = np.zeros_like(walls)
    for found, window in world.levels:
        outlines = (outline for _, outline in _entities(found.level, found.grid))
        things = cells_under(outlines, walls[window].shape) | (
            ~walls[window] & (cells[window] != 0)
        )
        outside[window] = _outside(walls[window], things, _placed_tiles(found))
    labels = break_walls(walls | world.gaps).labels
    return outside & ~np.isin(labels, labels[~outside])


def _outside(walls: Mask, things: Mask, tiles: Iterable[Cells]) -> Mask:
    """The bare regions at the level's corners, if its walls shut in something else.

    A level that is merely split by a wall has no outside: one of its corners is furnished, or
    nothing in it is. With nothing furnished, only a margin around one building counts.
    """
    labels = break_walls(walls).labels
    outside = np.isin(labels, np.setdiff1d(labels[_CORNERS], [0]))
    furnished, only_outside = things.copy(), np.zeros_like(things)
    for cells in tiles:
        index = tuple(cells[~walls[*cells.T]].T)
        (only_outside if outside[index].all() else furnished)[index] = True
    if not np.array_equal(only_outside, outside):  # Tiles that fill it all are a backdrop.
        furnished |= only_outside
    if (furnished & ~walls).any():
        is_walled_in = not (furnished & outside).any()
    else:
        is_margin = outside[[0, -1]].all() and outside[:, [0, -1]].all()
        has_room = is_margin and labels.max() > 1
        is_walled_in = bool(has_room and break_walls(outside, connectivity=8).labels.max() == 1)
    return outside & is_walled_in


def _placed_tiles(found: Found) -> Iterator[Cells]:
    """The cells of each kind of tile. Automatic tiles tell nothing, as rules pave every cell."""
    shape = found.grid["__cHei"], found.grid["__cWid"]
    for layer in found.level["layerInstances"]:
        corners = defaultdict(list)
        for tile in layer.get("gridTiles", ()):
            corners[tile["t"]].append(tile["px"])
        for points in corners.values():
            middles = _offset(layer, found.grid) + points + layer["__gridSize"] / 2
            cells = (middles[:, ::-1] // found.grid["__gridSize"]).astype(np.intp)
            yield cells[((cells >= 0) & (cells < shape)).all(axis=1)]


def _offset(layer: Fields, grid: Fields) -> Values:
    """From the grid to another layer, as x and y in pixels."""
    keys = ("__pxTotalOffsetX", "__pxTotalOffsetY")
    return np.array([layer.get(key, 0) - grid.get(key, 0) for key in keys], float)


def _entities(level: Fields, grid: Fields) -> Iterator[tuple[str, Outline]]:
    """Each entity by its kind, and by any field called "name"."""
    size = float(grid["__gridSize"])
    for layer in level["layerInstances"]:
        for entity in layer.get("entityInstances", ()):
            extent = np.array([entity.get("width", 0), entity.get("height", 0)], float)
            corner = _offset(layer, grid) + entity["px"] - extent * entity.get("__pivot", (0, 0))
            outline = Outline.box(*corner[::-1] / size, *extent[::-1] / size)
            fields = entity.get("fieldInstances", ())
            names = [each["__value"] for each in fields if each["__identifier"].lower() == "name"]
            for label in filter(None, [entity["__identifier"], *names]):
                yield str(label), outline
