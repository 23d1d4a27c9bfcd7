"""A ROS occupancy map: a YAML file and the image that it names. The rules are Nav2's."""

import math
import re
import warnings
from collections.abc import Collection
from typing import Any

import numpy as np

from gridwright._errors import GridError, GridWarning, counted, quoted
from gridwright._formats.image import Picture, read_picture
from gridwright._formats.layer import Layer, Values
from gridwright._formats.source import Source, blaming, decoding
from gridwright._map import Placement

SIGNATURE = r"""["']?(?:image|resolution|occupied_thresh|free_thresh)["']?[ \t]*:"""
MAX_YAML_BYTES = 2**16

_KEYS = ("image", "resolution", "origin", "negate", "occupied_thresh", "free_thresh")
_MODES = ("trinary", "scale", "raw")
_SWITCHES = {"0": False, "false": False, "1": True, "true": True}
_DEEPEST = 10
_FREE, _OCCUPIED, _UNKNOWN = 0, 100, -1
_UNKNOWN_GREY = 205  # What map savers write for an unknown cell.


def read(source: Source) -> Layer:
    settings = _settings(source)
    if missing := [key for key in _KEYS if key not in settings]:
        raise GridError(f"a ROS map needs the keys {', '.join(_KEYS)}; {missing[0]} is missing")
    mode = _word(settings.get("mode", "trinary"), "mode", _MODES)
    name = _scalar(settings["image"], "image")
    if source.path is None:
        raise GridError(
            "a ROS map's image is a second file, which cannot be reached from here; "
            "give the path of the YAML file, or the image itself"
        )
    if not (image := source.companion(name) or source.companion(name.replace("\\", "/"))):
        raise GridError(f"its image {quoted(name, 200)} is not there")
    with blaming(name):
        picture = read_picture(image)

    by_grey = _occupancy_by_grey(settings, mode, picture.white)
    if mode == "trinary":
        _warn_of_unknown_grey(source, picture, by_grey)
    occupancy = by_grey[picture.grey.clip(0, picture.white)]
    if picture.alpha is not None and mode != "raw":
        occupancy[picture.alpha < 255] = _UNKNOWN
    return Layer(
        np.ma.array(occupancy, mask=occupancy == _UNKNOWN),
        f"a ROS map (free {_FREE}, occupied {_OCCUPIED})",
        _placement(settings, rows=len(occupancy)),
        open_rule=None if mode == "raw" else str(_FREE),
    )


def _settings(source: Source) -> dict[str, Any]:
    """The YAML's keys, with every scalar left as text."""
    import yaml

    if len(source.data) > MAX_YAML_BYTES:
        raise GridError(f"the YAML is longer than the limit of {MAX_YAML_BYTES // 1024} KiB")
    text = re.sub(r"(?m)^```.*", "", source.text).replace("\xa0", " ").expandtabs()
    depth = 0
    with decoding("YAML"):
        for event in yaml.parse(text, yaml.BaseLoader):
            depth += isinstance(event, yaml.CollectionStartEvent)
            depth -= isinstance(event, yaml.CollectionEndEvent)
            if depth > _DEEPEST or isinstance(event, yaml.AliasEvent):
                raise GridError("the YAML has aliases or deep nesting, which no ROS map needs")
        root, settings = yaml.compose(text, yaml.BaseLoader), yaml.load(text, yaml.BaseLoader)
    if root is None or not isinstance(settings, dict):
        raise GridError("the YAML of a ROS map is a list of 'key: value' lines")
    if len(root.value) != len(settings):
        raise GridError("the YAML gives a key twice")
    return settings


def _scalar(value: object, key: str) -> str:
    if not isinstance(value, str):
        raise GridError(f"{key} must be a single value")
    return value


def _word(value: object, key: str, choices: Collection[str]) -> str:
    if (word := _scalar(value, key).lower()) not in choices:
        raise GridError(f"{key} is {quoted(word)}; expected one of {', '.join(choices)}")
    return word


def _number(value: object, key: str) -> float:
    text = _scalar(value, key)
    try:
        number = float(text)
    except ValueError:
        number = math.nan
    if not math.isfinite(number):
        raise GridError(f"{key} is {quoted(text)}; expected a number")
    return number


def _occupancy_by_grey(settings: dict[str, Any], mode: str, white: int) -> Values:
    negate = _SWITCHES[_word(settings["negate"], "negate", _SWITCHES)]
    free, occupied = (_number(settings[key], key) for key in ("free_thresh", "occupied_thresh"))
    if not 0 <= free <= occupied <= 1:
        raise GridError("expected 0 <= free_thresh <= occupied_thresh <= 1")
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
    if is_free and (count := np.count_nonzero(picture.grey == _UNKNOWN_GREY)):
        warnings.warn(
            f"{source.name}: grey {_UNKNOWN_GREY} usually means unknown, but these thresholds "
            f"make it free, in {counted(int(count), 'cell')}; "
            "free_thresh: 0.196 keeps them unknown",
            GridWarning,
            stacklevel=2,
        )


def _placement(settings: dict[str, Any], rows: int) -> Placement:
    """The origin is the image's bottom left corner, and the map turns about it."""
    if not isinstance(origin := settings["origin"], list) or len(origin) != 3:
        raise GridError("origin must be a list of three numbers: [x, y, yaw]")
    x, y, yaw = (_number(item, "origin") for item in origin)
    if (size := _number(settings["resolution"], "resolution")) <= 0:
        raise GridError("resolution must be above 0")
    cos, sin = size * math.cos(yaw), size * math.sin(yaw)
    return Placement((cos, sin, x - rows * sin, sin, -cos, y + rows * cos), unit="metre")
