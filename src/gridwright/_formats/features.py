"""Paths and single cells with their properties, as GeoJSON or CSV."""

import csv
import json
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple, TextIO

import numpy as np

from gridwright._files import StrPath, replacing
from gridwright._formats import world
from gridwright._grid import Cells
from gridwright._map import Placement

SUFFIXES = (".geojson", ".csv")


class Feature(NamedTuple):
    cells: Cells  # A path, or a single cell.
    properties: dict[str, Any]


class Features(NamedTuple):
    """Features with the same properties, whose names are known even if there is no feature."""

    names: Sequence[str]
    items: Sequence[Feature]


def write_features(path: StrPath, features: Features, placement: Placement | None) -> None:
    """Write the format that the suffix names, whole or not at all."""
    write = _write_csv if Path(path).suffix.lower() == ".csv" else _write_geojson
    with replacing(path) as draft, draft.open("w", encoding="utf-8", newline="") as file:
        write(file, features, placement)


def _write_csv(file: TextIO, features: Features, placement: Placement | None) -> None:
    """A line per cell; the cells of a path follow each other in order."""
    writer = csv.writer(file, lineterminator="\n")
    writer.writerow([*features.names, "row", "col", *(["x", "y"] if placement else [])])
    for cells, properties in features.items:
        values = [_flat(properties.get(name)) for name in features.names]
        places = world.centres(placement, cells).tolist() if placement else [[]] * len(cells)
        writer.writerows(
            values + cell + xy for cell, xy in zip(cells.tolist(), places, strict=True)
        )


def _write_geojson(file: TextIO, features: Features, placement: Placement | None) -> None:
    file.write('{"type": "FeatureCollection", "features": [')
    lines = zip(features.items, _coordinates(features.items, placement), strict=True)
    for index, ((cells, properties), points) in enumerate(lines):
        geometry: dict[str, Any] = {"type": "LineString", "coordinates": points}
        if len(cells) == 1:
            geometry = {"type": "Point", "coordinates": points[0]}
            properties = properties | dict(zip(("row", "col"), cells[0].tolist(), strict=True))
        feature = {"type": "Feature", "properties": properties, "geometry": geometry}
        file.write((",\n" if index else "\n") + json.dumps(feature))
    file.write("\n]}\n")


def _coordinates(items: Sequence[Feature], placement: Placement | None) -> Iterator[list[Any]]:
    """Each feature's points: as longitude and latitude where they can be, as RFC 7946 asks."""
    if not items:
        return
    points = world.centres(placement or world.NOWHERE, np.vstack([item.cells for item in items]))
    if placement and placement.crs:
        points = world.longitudes_and_latitudes(points, placement.crs)
    ends = np.cumsum([len(item.cells) for item in items])
    for piece in np.split(points, ends[:-1]):
        yield piece.tolist()


def _flat(value: object) -> object:
    return " ".join(map(str, value)) if isinstance(value, tuple) else value
