"""The formats that are read, and how one is told from another."""

import re
from collections.abc import Callable
from typing import NamedTuple

from gridwright._errors import GridError, quoted
from gridwright._formats import (
    contest_map,
    esri,
    geotiff,
    image,
    letters,
    movingai,
    npy,
    ros,
    table,
    tiled,
    zarr_array,
)
from gridwright._formats.layer import Layer
from gridwright._formats.source import Source, blaming


class Format(NamedTuple):
    read: Callable[[Source], Layer]
    suffixes: tuple[str, ...] = ()
    has_layers: bool = False


FORMATS = {
    "contest": Format(contest_map.read, has_layers=True),
    "text": Format(letters.read),
    "csv": Format(table.read, (".csv", ".tsv")),
    "npy": Format(npy.read, (".npy",)),
    "image": Format(
        image.read, (".png", ".gif", ".jpg", ".jpeg", ".bmp", ".webp", ".pbm", ".pgm", ".ppm")
    ),
    "tiled": Format(tiled.read, (".tmx", ".tmj", ".json"), has_layers=True),
    "movingai": Format(movingai.read),
    "ros": Format(ros.read, (".yaml", ".yml")),
    "asc": Format(esri.read, (".asc",)),
    "geotiff": Format(geotiff.read, (".tif", ".tiff"), has_layers=True),
    "zarr": Format(zarr_array.read, (".zarr",), has_layers=True),
}

_BY_SUFFIX = {suffix: name for name, format in FORMATS.items() for suffix in format.suffixes}
_ALIASES = {suffix[1:]: name for suffix, name in _BY_SUFFIX.items()} | {
    "txt": "text",
    "map": "movingai",
    "esri": "asc",
}
_SIGNATURES = {
    name: re.compile(rf"^[ \t]*(?:{module.SIGNATURE})", re.IGNORECASE | re.MULTILINE)
    for name, module in {"tiled": tiled, "movingai": movingai, "asc": esri, "ros": ros}.items()
}
_SIGNATURE_REACH = 4096
_UNREAD_KINDS = {
    b"PK\3\4": "a zip archive (.xlsx, .ods, .npz); save the map as CSV or .npy",
    b"\xd0\xcf\x11\xe0": "an Office document; save the map as CSV",
    b"\x1f\x8b": "compressed with gzip; unpack it first",
    b"%PDF": "a PDF; export the page as a PNG",
}


def format_named(name: str) -> str:
    """The format that goes by `name`, or by that suffix."""
    key = str(name).lower().removeprefix(".")
    if (key := _ALIASES.get(key, key)) not in FORMATS:
        raise GridError(f"{quoted(str(name))} is no format; expected one of {', '.join(FORMATS)}")
    return key


def format_of(source: Source, named: str | None = None) -> str:
    """The format that the user named; else the one that the content shows; else the name."""
    if named is not None:
        return format_named(named)
    with blaming(source.name):
        if source.path and source.path.is_dir():
            return "zarr"
        return _binary_format(source) or _text_format(source)


def read_layer(source: Source, format: str) -> Layer:
    with blaming(source.name):
        if source.layer is not None and not FORMATS[format].has_layers:
            raise GridError(f"the format {format} has no layers to choose from")
        layer = FORMATS[format].read(source)
        if 0 in layer.shape:
            source.check_shape(*layer.shape)
    return layer


def _binary_format(source: Source) -> str | None:
    head = source.head
    if head.startswith(npy.MAGIC):
        return "npy"
    if re.match(geotiff.MAGIC, head):
        return "image" if image.is_plain_tiff(source) else "geotiff"
    if re.match(image.MAGIC, head, re.DOTALL):
        return "image"
    for magic, kind in _UNREAD_KINDS.items():
        if head.startswith(magic):
            raise GridError(f"this is {kind}")
    return None


def _text_format(source: Source) -> str:
    try:
        start = source.text.lstrip()[:_SIGNATURE_REACH]
    except GridError:
        if _BY_SUFFIX.get(source.suffix) in ("npy", "image", "geotiff"):
            return _BY_SUFFIX[source.suffix]  # Its reader knows better what is wrong.
        raise
    if not start:
        raise GridError("it is empty")
    for name, signature in _SIGNATURES.items():
        if signature.search(start):
            return name
    if contest_map.recognises(source):
        return "contest"
    return "csv" if table.recognises(source) else _BY_SUFFIX.get(source.suffix, "text")
