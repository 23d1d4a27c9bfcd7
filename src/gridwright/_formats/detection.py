"""Which format a file is in."""

import re

from gridwright._base.errors import GridError
from gridwright._base.text import NOT_TEXT
from gridwright._base.words import Words
from gridwright._formats.core.errors import errors_named
from gridwright._formats.core.source import Source
from gridwright._formats.levels import ldtk, tiled
from gridwright._formats.plain import contest_map, esri, movingai, table
from gridwright._formats.raster import image, npy, ros
from gridwright._formats.raster.gdal import geotiff
from gridwright._formats.raster.gdal import reader as gdal
from gridwright._formats.registry import BY_SUFFIX, format_named
from gridwright._formats.vector import reader as vectors

_SIGNED = {"ldtk": ldtk, "tiled": tiled, "movingai": movingai, "asc": esri, "ros": ros}
_SIGNATURES = {
    name: re.compile(rf"^[ \t]*(?:{module.SIGNATURE})", re.IGNORECASE | re.MULTILINE)
    for name, module in _SIGNED.items()
}
_SIGNATURE_REACH = 4096
_RAW_CELLS = re.compile(r"[\x01-\x08]{2}")  # Small numbers, a byte each, would pass for text.
_BARE_XML = re.compile(r"<([A-Za-z][\w:.-]{2,})[\s>].*(?:</|/>)", re.DOTALL)
# Markup around a map, or a quotation mark before it, would pass for cells of a text grid.
_PASTED = re.compile(r"""(?i)<(?:br ?/?|/pre|/p|/div)>|&nbsp;|\A(?:> |["'`]+)\d+(?: \d+)?\n""")
_NOT_PLAIN = Words(
    "the text has HTML or quotation marks in it; save only the map, as plain text",
    "텍스트에 HTML이나 인용 부호가 섞여 있습니다. 지도만 일반 텍스트로 저장하세요",
)
# Archives, documents, and rasters that may point beyond local files. Some would pass for text.
_UNREAD = re.compile(
    rb"PK\x03\x04|\x1f\x8b|\xd0\xcf\x11\xe0|%PDF"
    rb"|PCIDSK  |<MRF_META|Object = IsisCube|PDS_VERSION_ID|<GDALTileIndex"
)
_SIDE_SUFFIXES = {".hdr", ".rdc", ".sgrd", ".prj", ".dbf", ".shx", ".wld", ".tfw", ".pgw", ".jgw"}
_NOT_A_MAP = Words(
    "this kind of file is not read; give the file that holds the cells, unpacked, or export "
    "the map as CSV, PNG or GeoTIFF",
    "이런 종류의 파일은 읽지 않습니다. 칸이 들어 있는 파일을 압축을 풀어서 주거나, "
    "지도를 CSV, PNG, GeoTIFF로 내보내세요",
)
_VECTOR = Words(
    "this is a vector file, which has no cells", "벡터 파일이어서 칸이 없습니다"
) + Words(
    "; it can be a mask on a raster, as in --locked FILE",
    ". --locked 파일처럼 래스터 위의 마스크로 쓸 수 있습니다",
    on_page="",
)


def format_of(source: Source, named: str | None = None) -> str:
    """The format that the user named, or else the one that the content or the suffix shows."""
    if named is not None:
        return format_named(named)
    with errors_named(source.name):
        if vectors.is_vector(source):
            raise vectors.IsVectorError(_VECTOR)
        if source.is_folder:
            return "gdal" if gdal.recognises(source) else "zarr"
        return _binary_format(source) or _text_format(source)


def _binary_format(source: Source) -> str | None:
    head = source.head
    if head.startswith(npy.MAGIC):
        return "npy"
    if re.match(geotiff.MAGIC, head):
        return "image" if image.is_plain_tiff(source) else "geotiff"
    if re.match(image.MAGIC, head, re.DOTALL):
        return "image"
    if gdal.recognises(source):
        return "gdal"
    if _UNREAD.match(head) or source.suffix in _SIDE_SUFFIXES:
        raise GridError(_NOT_A_MAP)
    return None


def _text_format(source: Source) -> str:
    by_suffix = BY_SUFFIX.get(source.suffix)
    try:
        start = source.text.lstrip()[:_SIGNATURE_REACH]
        if _RAW_CELLS.search(start):
            raise GridError(NOT_TEXT)
    except GridError:
        if by_suffix in ("npy", "image", "geotiff", "gdal"):
            return by_suffix  # Its reader knows better what is wrong.
        if gdal.can_open(source):
            return "gdal"
        raise
    if not start:
        raise GridError(Words("it is empty", "비어 있습니다"))
    if vectors.text_kind(source):
        raise vectors.IsVectorError(_VECTOR)
    for name, signature in _SIGNATURES.items():
        if signature.search(start):
            return name
    if _PASTED.search(start):
        raise GridError(_NOT_PLAIN)
    if by_suffix == "gdal" and (source.suffix in gdal.TEXT_SUFFIXES or gdal.can_open(source)):
        return "gdal"
    if table.is_rectangle(source):
        return "csv"
    if contest_map.recognises(source):
        return "contest"
    if _BARE_XML.match(start):
        return "tiled"  # It says what kind of XML this is.
    if table.recognises(source):
        return "csv"
    return "text" if by_suffix in (None, "gdal") else by_suffix
