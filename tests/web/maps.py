"""Files for the page to open."""

import io

import numpy as np
from PIL import Image

# Three rooms. Tile 1 is a wall, and tile 2 is the rock around the level.
LEVEL = """\
<?xml version="1.0" encoding="UTF-8"?>
<map version="1.10" orientation="orthogonal" width="9" height="5" tilewidth="8" tileheight="8">
 <properties><property name="music" value="drip"/></properties>
 <tileset firstgid="1" source="art/stone.tsx"/>
 <layer id="1" name="Walls" width="9" height="5">
  <data encoding="csv">
2,2,2,2,2,2,2,2,2,
2,0,0,1,0,1,1,0,2,
2,0,0,1,0,1,1,0,2,
2,0,0,1,0,1,1,0,2,
2,2,2,2,2,2,2,2,2
</data>
 </layer>
 <objectgroup id="2" name="Places">
  <object id="1" name="Start" x="8" y="16" width="8" height="8"/>
  <object id="2" name="Exit" x="56" y="16" width="8" height="8"/>
 </objectgroup>
</map>
"""
TILESET = """\
<?xml version="1.0" encoding="UTF-8"?>
<tileset name="stone" tilewidth="8" tileheight="8" tilecount="2" columns="2">
 <image source="stone.png" width="16" height="8"/>
</tileset>
"""


def write_level(folder):
    """The paths of the level and its tileset."""
    (folder / "art").mkdir()
    (folder / "level.tmx").write_text(LEVEL)
    (folder / "art/stone.tsx").write_text(TILESET)
    return folder / "level.tmx", folder / "art/stone.tsx"


def picture(values, kind="PNG"):
    content = io.BytesIO()
    Image.fromarray(np.array(values, np.uint8)).save(content, kind)
    return content.getvalue()


def write_land(path, classes):
    """A GeoTIFF whose cells are of a quarter of a hectare."""
    import rasterio

    rows, cols = np.shape(classes)
    place = {"crs": "EPSG:32612", "transform": rasterio.Affine(50, 0, 500_000, 0, -50, 4_000_000)}
    with rasterio.open(path, "w", "GTiff", cols, rows, 1, dtype="uint8", **place) as file:
        file.write(np.array(classes, np.uint8), 1)
    return path


def as_text(blocked):
    return "".join("".join(row) + "\n" for row in np.where(blocked, "#", "."))
