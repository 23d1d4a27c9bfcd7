"""A map's file again, in its own format, with some cells changed and all else kept."""

import math
import warnings
from collections import Counter
from contextlib import suppress
from pathlib import Path

import numpy as np

from gridwright._base.errors import GridError, GridWarning, quoted
from gridwright._base.files import (
    StrPath,
    as_path,
    cannot_write,
    check_free,
    check_not_among,
    destination,
    is_copy,
)
from gridwright._base.words import Words
from gridwright._formats.core.blocks import windows
from gridwright._formats.core.change import Edit
from gridwright._formats.core.errors import errors_named, warn
from gridwright._formats.core.layer import Layer, split_no_data
from gridwright._formats.core.rules import one_of
from gridwright._formats.core.sidecars import outdated_by, replacing_raster, sidecar_copies
from gridwright._formats.core.source import Source
from gridwright._formats.plain.numbers import parse_number
from gridwright._formats.raster.zarr.array import check_target
from gridwright._formats.registry import BY_SUFFIX, FORMATS, read_layer
from gridwright._formats.vector import reader as vectors
from gridwright._grid.arrays import Cells
from gridwright._maps.interpretation import Reading

# Other libraries write these and may lose something, or the cells may lie among other text.
_READ_BACK = ("image", "ros", "geotiff", "gdal", "zarr", "contest")
_IN_PARTS = ("ros", "ldtk")  # An edit writes files that the main one names.
_UNTYPED = ("csv", "asc")  # A cell may hold any number, whatever the others are.
_SAME_SUFFIX = {".tiff": ".tif", ".yml": ".yaml", ".json": ".tmj", ".jpeg": ".jpg"}

_OTHER_FORMAT = Words(
    "an edited map keeps its format, so the name must not end in {suffix}",
    "고친 지도는 원래 형식 그대로이므로 이름이 {suffix}(으)로 끝날 수 없습니다",
)
_NO_FILL = Words(
    "no cell is open, so say what the opened ones become, with --fill (fill in Python)",
    "열린 칸이 없으니 열 칸에 넣을 값을 --fill로 알려 주세요(Python에서는 fill)",
)
_NO_LETTER = Words(
    "the map holds letters, so the fill is one letter, not {fill}",
    "글자로 된 지도이므로 채울 값은 글자 하나여야 합니다. 받은 값: {fill}",
)
_NO_SUCH_NUMBER = Words(
    "the map holds numbers of the type {dtype}, and the fill {fill} is none",
    "지도의 자료형은 {dtype}인데, 채울 값 {fill}은(는) 그런 수가 아닙니다",
)
_STILL_SHUT = Words(
    "the fill {fill} is not open by the rule {rule}",
    "채울 값 {fill}은(는) 규칙 {rule}에 따르면 열린 칸이 아닙니다",
)
_CHANGED_OTHERWISE = Words(
    "it would not read back with just those cells changed; the format may be lossy or "
    "mixed with markup, the fill may stand for no data, or the disk may be full",
    "그 칸들만 바뀐 지도로 다시 읽히지 않습니다. 손실 압축 형식이거나, 마크업이 섞여 있거나, "
    "채울 값이 데이터 없음을 뜻하거나, 디스크가 가득 찼을 수 있습니다",
)
_MISPLACED = Words(
    "it would lose its placement, which lies in another file; for Zarr, read the whole group",
    "위치 정보가 다른 파일에 있어 잃게 됩니다. Zarr라면 그룹 전체를 읽으세요",
)


def check_edited(
    path: StrPath, source: Source, format: str, reading: Reading, fill: str | float | None
) -> list[Path]:
    """Refuse what can be refused before the cells are known. Returns the files to be written."""
    target = as_path(path)
    _check_suffix(target.suffix.lower(), source.suffix, format)
    check_target(target)
    if fill is not None:
        _value_of(fill, reading.layer, format)
    files_beside, real = FORMATS[format].files_beside, destination(target)
    beside = files_beside(source, reading.layer, real) if files_beside else []
    outdated, copies = outdated_by(target), sidecar_copies(source, real)
    for each in (target, *beside, *outdated):
        check_not_among(each, source.paths)
    replaceable = [*outdated, *_parts_of(target, source, format)]
    for each in beside:
        if not (each in copies and is_copy(each, copies[each])):
            check_free(each, replaceable)
    return [target, *beside]


def write_edited(
    path: StrPath,
    source: Source,
    format: str,
    reading: Reading,
    cells: Cells,
    fill: str | float | None,
    home: Path | None = None,
    name: str | None = None,
) -> str:
    """Write `source` with `fill` in `cells`, whole or not at all. Returns the fill, to be shown.

    The paths inside it start from `home`, if it is to be moved to that folder later.
    An error calls it `name`, if `path` would mean nothing to the user.
    """
    layer, target, failure = reading.layer, as_path(path), cannot_write(name or path)
    with errors_named(failure):
        check_edited(path, source, format, reading, fill)
        value = _commonest_open_value(reading) if fill is None else _value_of(fill, layer, format)
    cells = np.unique(cells.reshape(-1, 2), axis=0)
    parts = _parts_of(target, source, format)
    with replacing_raster(path, parts) as draft, errors_named(failure):
        is_open = (reading.opens or one_of([value])).picks
        change = Edit(layer, cells, value, is_open, draft, home or destination(path).parent)
        with warnings.catch_warnings(action="ignore", category=GridWarning):  # Reading gave them.
            FORMATS[format].edit(source, change)
            if format in _READ_BACK:
                _check_read_back(Source(draft.name, draft, source.layer), format, change)
    shown = repr(change.word) if layer.letters else change.word
    stored = np.array([value], layer.cells.dtype if layer.cells.dtype.kind == "f" else None)
    if reading.opens and not reading.opens.picks(stored).all():
        warn(_STILL_SHUT.fill(fill=shown, rule=reading.opens.text))
    return shown


def _parts_of(path: Path, like: Source, format: str) -> list[Path]:
    """The files that an earlier map at `path` names, such as a ROS map's image."""
    if format not in _IN_PARTS or not path.is_file():
        return []
    earlier = Source.at(destination(path), like.layer)
    with suppress(GridError), warnings.catch_warnings(action="ignore", category=GridWarning):
        read_layer(earlier, format)
    return earlier.companions


def _check_suffix(new: str, old: str, format: str) -> None:
    """Refuse a name that would promise another format."""
    own = FORMATS[format].suffixes
    is_kept = _SAME_SUFFIX.get(new, new) == _SAME_SUFFIX.get(old, old)
    is_put_right = new in own and old not in own
    is_lossless_copy = format == "image" and new == ".png"
    names_a_format = new in BY_SUFFIX or new in vectors.SUFFIXES
    if names_a_format and not (is_kept or is_put_right or is_lossless_copy):
        raise GridError(_OTHER_FORMAT.fill(suffix=new))


def _value_of(fill: str | float, layer: Layer, format: str) -> float:
    """The value that `fill` spells. Where the file has a type of number, it must be of that."""
    text, dtype = str(fill), layer.cells.dtype
    if layer.letters:
        if len(text) != 1 or not text.isprintable():
            raise GridError(_NO_LETTER.fill(fill=quoted(text)))
        return ord(text)
    number = parse_number(text)
    if number is not None and math.isfinite(number):
        number = int(text) if text.lstrip("-").isdecimal() else number
        if format in _UNTYPED:
            return number
        if dtype.kind == "f" and abs(number) <= float(np.finfo(dtype).max):
            return float(dtype.type(number))
        if dtype.kind != "f" and number == int(number):
            held = (0, 1) if dtype.kind == "b" else (np.iinfo(dtype).min, np.iinfo(dtype).max)
            if held[0] <= number <= held[1]:
                return int(number)
    raise GridError(_NO_SUCH_NUMBER.fill(dtype=dtype.name, fill=quoted(text)))


def _commonest_open_value(reading: Reading) -> float:
    """Letters that mark places are no floor. Failing any other, the first that the rule names."""
    counts: Counter[float] = Counter()
    for window in windows(reading.layer.shape, reading.layer.block):
        values, no_data = split_no_data(reading.values_of(window))
        is_floor = reading.picks_open(values, no_data, window) & ~no_data
        if reading.markers:
            is_floor &= ~reading.markers.picks(values)
        found, times = np.unique(values[is_floor], return_counts=True)
        counts.update(dict(zip(found.tolist(), times.tolist(), strict=True)))
    if counts:
        return +counts.most_common(1)[0][0]  # A Boolean becomes a number.
    if reading.opens and reading.opens.names(first := reading.opens.terms[0][0][1]):
        return first
    raise GridError(_NO_FILL)


def _check_read_back(written: Source, format: str, change: Edit) -> None:
    try:
        before, after = change.layer, FORMATS[format].read(written)
    except GridError as error:
        raise GridError(_CHANGED_OTHERWISE) from error
    if after.shape != before.shape:
        raise GridError(_CHANGED_OTHERWISE)
    if after.placement != before.placement:
        raise GridError(_MISPLACED)
    for window in windows(before.shape, before.block):
        (old, old_gaps), (new, new_gaps) = (split_no_data(x.cells[window]) for x in (before, after))
        is_right = np.where(old_gaps, new_gaps, ~new_gaps & (old == new))
        index = change.index_within(window)
        is_right[index] = ~new_gaps[index] & (new[index] == change.value)
        if not is_right.all():
            raise GridError(_CHANGED_OTHERWISE)
