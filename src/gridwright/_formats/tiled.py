"""A tile layer of a map from the Tiled editor, in XML (`.tmx`) or JSON (`.tmj`).

A cell's value is its global tile number, and 0 where it is empty.
"""

import base64
import json
import math
import re
import zlib
from dataclasses import dataclass
from typing import Any
from xml.etree import ElementTree

import numpy as np

from gridwright._errors import GridError, quoted
from gridwright._formats.layer import Layer, Values
from gridwright._formats.source import Source, decoding

SIGNATURE = r'<\?xml|<map[ \t\n]|\{\s*"'
MAX_BYTES = 2**26  # A parsed document takes up to 30 times its text.

_TILE_NUMBER = 0x0FFF_FFFF  # The four bits above it flip and turn the tile.
_SOUNDS_SOLID = re.compile("colli|wall|obstacle|block|solid|충돌|벽", re.IGNORECASE)
_ZLIB_OR_GZIP = 32 + zlib.MAX_WBITS
_SQUARE_GRIDS = ("orthogonal", "isometric", "oblique")

_Fields = dict[str, Any]


@dataclass(frozen=True)
class _TileLayer:
    """In the terms of the JSON form. A finite map's layer is its own single chunk."""

    fields: _Fields
    chunks: list[_Fields]

    @property
    def name(self) -> str:
        return str(self.fields.get("name", ""))


def read(source: Source) -> Layer:
    if len(source.data) > MAX_BYTES:
        raise GridError(f"a Tiled map is limited to {MAX_BYTES // 2**20} MiB; compress its layers")
    text = re.sub(r"\A\s*```.*|```\s*\Z", "", source.text)
    with decoding("Tiled map"):
        header, layers = _from_xml(text) if text.lstrip()[:1] == "<" else _from_json(text)
        if (orientation := header.get("orientation", "orthogonal")) not in _SQUARE_GRIDS:
            raise GridError(f"the map is {quoted(str(orientation))}, not a grid of squares")
        layer = _choose(layers, source.layer)
        try:
            return Layer(_tiles(source, layer), f"the Tiled layer {quoted(layer.name)} (empty 0)")
        except KeyError as error:
            raise GridError(f"the layer {quoted(layer.name)} has no {error}") from error


def _from_json(text: str) -> tuple[_Fields, list[_TileLayer]]:
    header = json.loads(text)
    if "layers" not in header:
        raise GridError("this is JSON, but no Tiled map: it has no layers")
    layers = []
    waiting = header["layers"][::-1]
    while waiting:
        fields = waiting.pop()
        waiting += fields.get("layers", [])[::-1]
        if fields.get("type") == "tilelayer":
            layers.append(_TileLayer(fields, fields.get("chunks", [fields])))
    return header, layers


def _from_xml(text: str) -> tuple[_Fields, list[_TileLayer]]:
    if "<!ENTITY" in text:
        raise GridError("the XML declares entities, which no Tiled map needs")
    root = ElementTree.fromstring(text.lstrip())
    if root.tag != "map":
        raise GridError(f"this is XML, but no Tiled map: it starts with {quoted(root.tag)}")
    layers = []
    for layer in root.iter("layer"):
        for data in layer.findall("data"):
            pieces = [(chunk, chunk) for chunk in data.findall("chunk")] or [(layer, data)]
            chunks = [box.attrib | {"data": _xml_tiles(data, body)} for box, body in pieces]
            layers.append(_TileLayer(layer.attrib | data.attrib, chunks))
    return root.attrib, layers


def _xml_tiles(data: ElementTree.Element, body: ElementTree.Element) -> str | list[int]:
    if "encoding" in data.attrib:
        return body.text or ""
    return [_whole(tile.get("gid", 0)) for tile in body.findall("tile")]


def _choose(layers: list[_TileLayer], wanted: str | None) -> _TileLayer:
    if not layers:
        raise GridError("the map has no tile layer")
    if wanted is not None:
        fitting = [layer for layer in layers if layer.name == wanted]
    else:
        fitting = [
            layer for layer in layers if len(layers) == 1 or _SOUNDS_SOLID.search(layer.name)
        ]
    if len(fitting) != 1:
        names = ", ".join(quoted(layer.name) for layer in layers[:30])
        raise GridError(
            f"the tile layers are {names}; name just one with --input-layer (layer in Python)"
        )
    return fitting[0]


def _tiles(source: Source, layer: _TileLayer) -> Values:
    """The smallest rectangle that holds all the layer's chunks."""
    if not layer.chunks:
        raise GridError(f"the layer {quoted(layer.name)} is empty")
    placed = [{"x": 0, "y": 0} | chunk for chunk in layer.chunks]
    boxes = [[_whole(chunk[key]) for key in ("y", "x", "height", "width")] for chunk in placed]
    top, left = min(box[0] for box in boxes), min(box[1] for box in boxes)
    shape = max(y + h for y, _, h, _ in boxes) - top, max(x + w for _, x, _, w in boxes) - left
    source.check_shape(*shape)
    if sum(h * w for _, _, h, w in boxes) > shape[0] * shape[1]:
        raise GridError(f"the chunks of the layer {quoted(layer.name)} overlap")
    tiles = np.zeros(shape, np.uint32)
    for chunk, (y, x, height, width) in zip(layer.chunks, boxes, strict=True):
        source.check_shape(height, width)
        numbers = _decode(chunk["data"], layer.fields, height * width)
        if len(numbers) != height * width:
            held = "more" if len(numbers) > height * width else f"{len(numbers):,}"
            raise GridError(f"a layer of {height:,} x {width:,} tiles holds {held} tiles")
        place = tiles[y - top :, x - left :][:height, :width]
        place[:] = numbers.reshape(height, width) & _TILE_NUMBER
    return tiles


def _whole(value: Any) -> int:
    if isinstance(value, int):
        return value
    try:
        number = float(value)
    except (TypeError, ValueError):
        number = math.nan
    if not number.is_integer():
        raise GridError(f"expected a whole number, but found {quoted(str(value).strip())}")
    return int(number)


def _decode(data: str | list[int], fields: _Fields, count: int) -> Values:
    if not isinstance(data, str):
        return np.fromiter(map(_whole, data), np.uint32)
    if fields.get("encoding") != "base64":
        return np.fromiter(map(_whole, data.strip().removesuffix(",").split(",")), np.uint32)
    packed = base64.b64decode("".join(data.split()), validate=True)
    if (compression := fields.get("compression")) in ("zlib", "gzip"):
        inflater = zlib.decompressobj(_ZLIB_OR_GZIP)
        packed = inflater.decompress(packed, 4 * (count + 1))
        if len(packed) == 4 * count and not inflater.eof:
            raise GridError("the compressed tiles are cut short")
    elif compression:
        raise GridError(
            f"{quoted(str(compression))} compression is not read; in Tiled's map properties, "
            "set the tile layer format to CSV, zlib or gzip"
        )
    return np.frombuffer(packed, "<u4")
