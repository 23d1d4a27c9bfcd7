"""A Tiled map again, with some tiles changed and every other byte as it was."""

import re
from collections.abc import Iterator
from pathlib import Path
from xml.etree.ElementTree import Element

import numpy as np

from gridwright._base.errors import GridError
from gridwright._base.words import Words
from gridwright._formats.core.change import Edit
from gridwright._formats.core.documents import Route, json_leaves, start_tags, xml_text_from
from gridwright._formats.core.errors import decoding
from gridwright._formats.core.layer import Layer, Values
from gridwright._formats.core.source import Source
from gridwright._formats.core.splices import Splice, TextSpan, nth_matches, write_spliced
from gridwright._formats.levels.tiled.document import Chunk, TiledLayer
from gridwright._formats.levels.tiled.references import rebasing
from gridwright._formats.levels.tiled.sheet import Index, Sheet, is_among, overlap
from gridwright._formats.levels.tiled.tiles import TILE_NUMBER, encode_base64
from gridwright._formats.levels.tiled.walls import NOUN, Level
from gridwright._grid.arrays import Mask, first_cell

_NUMBER = r"[^\s,<\[\]]+"

_ONLY_OBJECTS = Words(
    "the walls of this map are objects, and only tiles can be edited",
    "이 지도의 벽은 오브젝트입니다. 고칠 수 있는 것은 타일뿐입니다",
)
_PAINT_LOCKED = Words(
    "; paint such walls as locked, and a plan keeps off them",
    ". 이런 벽을 잠긴 벽으로 칠하면 계획이 피해 갑니다",
)
_UNDER_AN_OBJECT = Words(
    "the cell {cell[0]},{cell[1]} lies under a solid object, and only tiles can be edited",
    "{cell[0]},{cell[1]} 칸은 충돌 오브젝트 아래에 있는데, 고칠 수 있는 것은 타일뿐입니다",
) + Words(
    "; keep the plan off the objects with --locked FILE:LAYER",
    ". --locked 파일:레이어로 오브젝트를 잠그세요",
    on_page=_PAINT_LOCKED,
)
_IN_NO_CHUNK = Words(
    "the cell {cell[0]},{cell[1]} lies outside the layer's chunks; "
    "paint a tile near it in Tiled first",
    "{cell[0]},{cell[1]} 칸은 레이어의 청크 밖에 있습니다. "
    "먼저 Tiled에서 그 근처에 타일을 칠하세요",
)
_PART_OF_A_TILE = Words(
    "the tile {tile} would have to go, but it also takes up the cell {cell[0]},{cell[1]}, which "
    "is to stay",
    "{tile}번 타일을 지워야 하는데, 그 타일은 그대로 두어야 할 {cell[0]},{cell[1]} 칸도 차지합니다",
) + Words(
    "; keep the plan off such tiles with --lock {tile}",
    ". --lock {tile} 옵션으로 이런 타일을 잠그세요",
    on_page=_PAINT_LOCKED,
)
_NO_TILE = Words(
    "the map's tilesets have no tile {tile}", "지도의 타일셋에 {tile}번 타일이 없습니다"
)


def files_beside(source: Source, layer: Layer, path: Path) -> list[Path]:
    if layer.cells.dtype != np.uint32:  # Tile numbers are.
        raise GridError(_ONLY_OBJECTS)
    return []


def edit(source: Source, change: Edit) -> None:
    with decoding(*NOUN):
        level = Level(source)
        if change.value and not level.assets.tile(int(change.value)).exists:
            raise GridError(_NO_TILE.fill(tile=change.word))
        writer = _Writer(level)
        splices = [*rebasing(source, level.document.tree, change.folder)]
        for layer, chunk, old, new in _changes(level, change):
            splices += writer.tiles(layer, chunk, new, old != new)
    write_spliced(change.draft, source, splices)


def _changes(level: Level, change: Edit) -> Iterator[tuple[TiledLayer, Chunk, Values, Values]]:
    """Each chunk to change, and its numbers before and after.

    A cell changes in the layer whose tile it shows, and in any other that has a wall there.
    """
    wanted = np.zeros(change.layer.shape, np.bool_)
    wanted[change.index] = True
    if change.layer.covered is not None and (hidden := wanted & change.layer.covered).any():
        raise GridError(_UNDER_AN_OBJECT.fill(cell=first_cell(hidden)))
    shown = change.layer.cells[:, :]
    left = wanted & (shown != change.value)
    has_solids = any(any(sheet.said.values()) for sheet in level.sheets)
    for sheet in reversed(level.sheets):
        fill = _fill_for(sheet, level, change)
        drafts = [numbers.copy() for _, numbers in sheet.chunks]
        cleared = np.zeros_like(wanted)
        for (chunk, old), new in zip(sheet.chunks, drafts, strict=True):
            for homes, cells in _spreading_tiles(level, sheet, chunk, old, wanted):
                new[homes], cleared[cells] = 0, True
        for (chunk, old), new in zip(sheet.chunks, drafts, strict=True):
            on_map, in_chunk = overlap(sheet.corner(chunk, level.frame), old.shape, level.frame)
            tiles = new[in_chunk] & TILE_NUMBER
            is_wall = is_among(tiles, sheet.solid) if has_solids else ~change.is_open(tiles)
            is_shown = left[on_map] & (tiles == np.where(cleared[on_map], 0, shown[on_map]))
            changed = is_shown | (wanted[on_map] & level.counts(sheet, tiles) & is_wall)
            changed &= ~np.isin(new[in_chunk], list(sheet.footprints))
            new[in_chunk][changed] = fill
            left[on_map] &= ~changed
            if (new != old).any():
                yield sheet.layer, chunk, old, new
        left &= ~cleared
    if left.any():
        raise GridError(_IN_NO_CHUNK.fill(cell=first_cell(left)))


def _fill_for(sheet: Sheet, level: Level, change: Edit) -> int:
    """The fill; or nothing, where a floor tile of another layer would be a wall in this one."""
    fill = int(change.value)
    is_floor_elsewhere = any(fill in each.tiles.keys() - each.solid for each in level.sheets)
    return 0 if sheet.silence_is_solid and is_floor_elsewhere and fill not in sheet.said else fill


def _spreading_tiles(
    level: Level, sheet: Sheet, chunk: Chunk, numbers: Values, wanted: Mask
) -> Iterator[tuple[Index, Index]]:
    """Where the large or moved tiles on wanted cells are stored, and the cells that they take."""
    is_hit = np.zeros(numbers.shape, np.bool_)
    for _, homes, cells in sheet.spreads(chunk, numbers, level.frame):
        is_hit[homes] |= wanted[cells]
    for stored, homes, cells in sheet.spreads(chunk, numbers, level.frame):
        hit = is_hit[homes]
        if len(stray := np.flatnonzero(hit & ~wanted[cells])):
            cell = [int(axis[stray[0]]) for axis in cells]
            raise GridError(_PART_OF_A_TILE.fill(tile=stored & TILE_NUMBER, cell=cell))
        yield (homes[0][hit], homes[1][hit]), (cells[0][hit], cells[1][hit])


class _Writer:
    """Makes splices in the text of a level."""

    def __init__(self, level: Level) -> None:
        self._text, tree = level.text, level.document.tree
        self._tags: dict[Element, TextSpan] = {}
        self._leaves: dict[Route, TextSpan] = {}
        if isinstance(tree, Element):
            self._tags = start_tags(level.text, tree)
        else:
            self._leaves = dict(json_leaves(level.text))

    def tiles(
        self, layer: TiledLayer, chunk: Chunk, numbers: Values, changed: Mask
    ) -> list[Splice]:
        positions = np.flatnonzero(changed).tolist()
        words = map(str, numbers[changed].tolist())
        if isinstance(chunk.home, Element):
            if not isinstance(chunk.data, str):
                tags = [self._tags[tile] for tile in chunk.home.findall("tile")]
                return [
                    self._tile_tag(tags[at], word)
                    for at, word in zip(positions, words, strict=True)
                ]
            start = self._tags[chunk.home][1]
            body = xml_text_from(self._text, start)
        else:
            start, end = self._leaves[chunk.home]
            start, body = start + 1, self._text[start + 1 : end - 1]
        if layer.fields.get("encoding") == "base64" and isinstance(chunk.data, str):
            first, *rest = (match.span() for match in re.finditer(r"\S+", body))
            whole = start + first[0], start + first[1], encode_base64(numbers, layer.fields)
            return [whole, *((start + a, start + b, "") for a, b in rest)]
        spans = nth_matches(_NUMBER, body, 0, positions)
        return [(start + a, start + b, word) for (a, b), word in zip(spans, words, strict=True)]

    def _tile_tag(self, tag: TextSpan, word: str) -> Splice:
        is_empty_element = self._text[tag[1] - 2] == "/"
        return *tag, f'<tile gid="{word}"{"/" * is_empty_element}>'
