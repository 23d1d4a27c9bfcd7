"""A ROS occupancy map: a YAML file and the image that it names. The rules are Nav2's."""

import json
import math
import os
import re
from collections.abc import Collection
from contextlib import suppress
from itertools import chain, count
from pathlib import Path
from typing import Any

import numpy as np

from gridwright._base.errors import GridError, counted, quoted
from gridwright._base.files import is_same_or_within
from gridwright._base.words import Words
from gridwright._formats.core.change import Edit
from gridwright._formats.core.errors import decoding, errors_named
from gridwright._formats.core.layer import Layer, Values
from gridwright._formats.core.source import Source
from gridwright._formats.core.splices import write_spliced
from gridwright._formats.raster.image import Picture, read_picture
from gridwright._formats.raster.image_editor import repaint
from gridwright._grid.map import Placement

SIGNATURE = r"""["']?(?:image|resolution|occupied_thresh|free_thresh)["']?[ \t]*:"""
MAX_YAML_BYTES = 2**16

_KEYS = ("image", "resolution", "origin", "negate", "occupied_thresh", "free_thresh")
_MODES = ("trinary", "scale", "raw")
_SWITCHES = {"0": False, "false": False, "1": True, "true": True}
_IMAGE_ENTRY = re.compile(
    r"""(?m)(?:^|[{,])[ \t]*["']?image["']?[ \t]*:\s+(".*?"|'.*?'|[^\s,}]+(?: +[^\s#,}]+)*)"""
)
_DEEPEST = 10
_FREE, _OCCUPIED, _UNKNOWN = 0, 100, -1
_UNKNOWN_GREY = 205  # What map savers write for an unknown cell.


def read(source: Source) -> Layer:
    settings = _settings(source)
    if missing := [key for key in _KEYS if key not in settings]:
        raise GridError(
            Words(
                f"a ROS map needs the keys {', '.join(_KEYS)}; {missing[0]} is missing",
                f"ROS 지도에는 {', '.join(_KEYS)} 키가 필요한데 {missing[0]}이(가) 없습니다",
            )
        )
    mode = _word(settings.get("mode", "trinary"), "mode", _MODES)
    image = _image(source, settings)
    with errors_named(image.name):
        picture = read_picture(image)

    by_grey = _occupancy_by_grey(settings, mode, picture.white)
    if mode == "trinary":
        _warn_of_unknown_grey(source, picture, by_grey)
    occupancy = by_grey[picture.grey.clip(0, picture.white)]
    if picture.alpha is not None and mode != "raw":
        occupancy[picture.alpha < 255] = _UNKNOWN
    return Layer(
        np.ma.array(occupancy, mask=occupancy == _UNKNOWN),
        Words(
            f"a ROS map (free {_FREE}, occupied {_OCCUPIED})",
            f"ROS 지도 (빈 곳 {_FREE}, 점유 {_OCCUPIED})",
        ),
        _placement(source, settings, rows=len(occupancy)),
        open_rule=None if mode == "raw" else str(_FREE),
        unknown=_UNKNOWN,
    )


def files_beside(source: Source, layer: Layer, path: Path) -> list[Path]:
    """The image gets the name of the new YAML file, with a number if another file has that."""
    suffix = _image(source, _settings(source)).suffix
    suffix = ".png" if suffix in ("", ".jpg", ".jpeg") else suffix
    earlier = Source(path.name, path)
    if path.is_file():
        with suppress(GridError):
            _image(earlier, _settings(earlier))

    def is_free(place: Path) -> bool:
        is_input = any(is_same_or_within(place, each) for each in source.paths)
        return not os.path.lexists(place) or (place in earlier.companions and not is_input)

    stems = chain([path.stem], (f"{path.stem}-{number}" for number in count(2)))
    return [next(filter(is_free, (path.with_name(stem + suffix) for stem in stems)))]


def edit(source: Source, change: Edit) -> None:
    settings = _settings(source)
    image = _image(source, settings)
    mode = _word(settings.get("mode", "trinary"), "mode", _MODES)
    by_grey = _occupancy_by_grey(settings, mode, read_picture(image).white)
    if not len(greys := np.flatnonzero(by_grey == change.value)):
        raise GridError(
            Words(
                f"by the map's thresholds, no grey has the occupancy {change.word}",
                f"이 지도의 임계값으로는 점유도가 {change.word}인 회색이 없습니다",
            )
        )
    # The grey that is furthest from any threshold, should the image have none to copy.
    grey = greys[0] if greys[0] == 0 else greys[-1]
    [place] = files_beside(source, change.layer, change.folder / change.draft.name)
    draft = change.draft.with_name(place.name)
    repaint(image, change, draft, int(grey))
    name = (
        draft.name
        if re.fullmatch(r"[\w.-]+", draft.name)
        else json.dumps(draft.name, ensure_ascii=False)
    )
    entries = _IMAGE_ENTRY.finditer(source.text)
    write_spliced(change.draft, source, [(*entry.span(1), name) for entry in entries])


def _image(source: Source, settings: dict[str, Any]) -> Source:
    name = _scalar(settings["image"], "image")
    if image := source.companion(name) or source.companion(name.replace("\\", "/")):
        return image
    missing = Words("its image {name} is not there", "이미지 {name}이(가) 없습니다")
    if source.path is None:
        missing = Words(
            "a ROS map's image, {name}, is a second file; give the path of the YAML file or, on "
            "the page, open the two files together",
            "ROS 지도의 이미지 {name}은(는) 별도의 파일입니다. YAML 파일의 경로를 주거나, "
            "페이지에서는 두 파일을 함께 여세요",
        )
    raise GridError(missing.fill(name=quoted(name, 200)))


def _settings(source: Source) -> dict[str, Any]:
    """The YAML's keys, with every scalar left as text."""
    import yaml

    if len(source.data) > MAX_YAML_BYTES:
        raise GridError(
            Words(
                f"the YAML is longer than the limit of {MAX_YAML_BYTES // 1024} KiB",
                f"YAML의 크기가 제한인 {MAX_YAML_BYTES // 1024} KiB를 넘습니다",
            )
        )
    text = source.text.replace("\xa0", " ").expandtabs()
    depth = 0
    with decoding("YAML"):
        for event in yaml.parse(text, yaml.BaseLoader):
            depth += isinstance(event, yaml.CollectionStartEvent)
            depth -= isinstance(event, yaml.CollectionEndEvent)
            if depth > _DEEPEST or isinstance(event, yaml.AliasEvent):
                raise GridError(
                    Words(
                        "the YAML has aliases or deep nesting, which no ROS map needs",
                        "YAML에 별칭이나 깊은 중첩이 있습니다. ROS 지도에는 필요 없는 것입니다",
                    )
                )
        root, settings = yaml.compose(text, yaml.BaseLoader), yaml.load(text, yaml.BaseLoader)
    if root is None or not isinstance(settings, dict):
        raise GridError(
            Words(
                "the YAML of a ROS map is a list of 'key: value' lines",
                "ROS 지도의 YAML은 '키: 값' 줄로 이루어져야 합니다",
            )
        )
    if len(root.value) != len(settings):
        raise GridError(Words("the YAML gives a key twice", "YAML에 같은 키가 두 번 나옵니다"))
    return settings


def _scalar(value: object, key: str) -> str:
    if not isinstance(value, str):
        raise GridError(Words(f"{key} must be a single value", f"{key}의 값은 하나여야 합니다"))
    return value


def _word(value: object, key: str, choices: Collection[str]) -> str:
    if (word := _scalar(value, key).lower()) not in choices:
        raise GridError(
            Words(
                f"{key} is {quoted(word)}; expected one of {', '.join(choices)}",
                f"{key}이(가) {quoted(word)}입니다. {', '.join(choices)} 중 하나여야 합니다",
            )
        )
    return word


def _number(value: object, key: str) -> float:
    text = _scalar(value, key)
    try:
        number = float(text)
    except ValueError:
        number = math.nan
    if not math.isfinite(number):
        raise GridError(
            Words(
                f"{key} is {quoted(text)}; expected a number",
                f"{key}이(가) {quoted(text)}입니다. 숫자여야 합니다",
            )
        )
    return number


def _occupancy_by_grey(settings: dict[str, Any], mode: str, white: int) -> Values:
    negate = _SWITCHES[_word(settings["negate"], "negate", _SWITCHES)]
    free, occupied = (_number(settings[key], key) for key in ("free_thresh", "occupied_thresh"))
    if not 0 <= free <= occupied <= 1:
        raise GridError(
            Words(
                "expected 0 <= free_thresh <= occupied_thresh <= 1",
                "0 <= free_thresh <= occupied_thresh <= 1이어야 합니다",
            )
        )
    greys = np.arange(white + 1)
    if mode == "raw":
        raw = np.rint(greys * 255 / white)
        return np.where(raw <= _OCCUPIED, raw, _UNKNOWN).astype(np.int8)
    chance = (greys if negate else white - greys) / white
    occupancy = np.full(white + 1, _UNKNOWN, np.int8)
    if mode == "scale":
        occupancy[:] = np.rint(np.interp(chance, [free, occupied], [_FREE, _OCCUPIED]))
    occupancy[chance >= occupied] = _OCCUPIED
    occupancy[chance <= free] = _FREE
    return occupancy


def _warn_of_unknown_grey(source: Source, picture: Picture, by_grey: Values) -> None:
    is_free = picture.white == 255 and by_grey[_UNKNOWN_GREY] == _FREE
    if is_free and (cells := np.count_nonzero(picture.grey == _UNKNOWN_GREY)):
        source.warn(
            Words(
                f"grey {_UNKNOWN_GREY} usually means unknown, but these thresholds make it free, "
                f"in {counted(int(cells), 'cell')}; free_thresh: 0.196 keeps them unknown",
                f"회색 {_UNKNOWN_GREY}는 보통 미탐색 영역인데, 이 임계값으로는 {cells:,}칸이 "
                "빈칸이 됩니다. free_thresh: 0.196으로 하면 미탐색으로 남습니다",
            )
        )


def _placement(source: Source, settings: dict[str, Any], rows: int) -> Placement:
    """The origin is the image's bottom left corner, and the map turns about it."""
    if not isinstance(origin := settings["origin"], list) or len(origin) != 3:
        raise GridError(
            Words(
                "origin must be a list of three numbers: [x, y, yaw]",
                "origin은 숫자 세 개의 목록 [x, y, yaw]여야 합니다",
            )
        )
    if str(origin[2]).lower().lstrip("+-.") == "nan":  # Some map savers write this.
        source.warn(
            Words(
                "the origin's yaw is not a number, and is taken for 0",
                "origin의 yaw가 숫자가 아니어서 0으로 봅니다",
            )
        )
        origin = [*origin[:2], "0"]
    x, y, yaw = (_number(item, "origin") for item in origin)
    if (size := _number(settings["resolution"], "resolution")) <= 0:
        raise GridError(Words("resolution must be above 0", "resolution은 0보다 커야 합니다"))
    cos, sin = size * math.cos(yaw), size * math.sin(yaw)
    return Placement((cos, sin, x - rows * sin, sin, -cos, y + rows * cos), unit="metre")
