"""Pictures, through Pillow. Dark is blocked."""

import warnings
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from numpy.typing import NDArray

from gridwright._errors import GridError
from gridwright._formats.layer import Layer, Values
from gridwright._formats.rules import values_found
from gridwright._formats.source import Source, decoding
from gridwright._limits import check_cells

if TYPE_CHECKING:
    from PIL.Image import Image

MAGIC = (
    rb"\x89PNG|GIF8[79]a|\xff\xd8\xff|BM.{4}\0{4}|RIFF.{4}WEBP|P[1-6]\s+[#0-9]|II[*+]\0|MM\0[*+]"
)
MAX_PIXELS = 150_000_000  # Pillow refuses by itself a little above this.

_FORMATS = ("PNG", "GIF", "JPEG", "BMP", "WEBP", "PPM", "TIFF")  # None runs another program.
_GEOTIFF_TAGS = {33550, 33922, 34264, 34735, 42113}
_WORLD_FILES = (".tfw", ".tifw", ".wld")


class Picture(NamedTuple):
    format: str
    grey: Values
    white: int
    alpha: NDArray[np.uint8] | None  # None if every pixel is opaque.


def read(source: Source) -> Layer:
    picture = read_picture(source)
    kind = f"a {picture.format} image (black 0, white {picture.white})"
    grey, middle = picture.grey, (picture.white + 1) // 2
    if picture.alpha is not None and (clear := picture.alpha < 128).any():
        if (grey[~clear] < middle).all():  # Dark ink on a clear sheet.
            grey, kind = np.where(clear, picture.white, grey), f"{kind}, transparent as white"
        else:
            grey, kind = np.ma.array(grey, mask=clear), f"{kind}, transparent as no data"
    if grey.max() < middle and len(greys := values_found(Layer(grey, kind))) == 2:
        middle = int(greys[1])  # A mask of 0 and 1, say, where even the lighter grey is dark.
    return Layer(grey, kind, open_rule=f">={middle}")


def read_picture(source: Source) -> Picture:
    """The first frame, the right way up."""
    from PIL import Image, ImageOps, UnidentifiedImageError

    limit = min(source.max_cells, MAX_PIXELS)
    # Pillow warns of large images, and of odd metadata.
    with source.open() as stream, decoding("image"), warnings.catch_warnings(action="ignore"):
        try:
            image: Image.Image = Image.open(stream, formats=_FORMATS)
            check_cells(image.height, image.width, "the image", limit)
            image.verify()  # Decoding alone skips a PNG's checksums.
            image = Image.open(stream, formats=_FORMATS)
            ImageOps.exif_transpose(image, in_place=True)
        except Image.DecompressionBombError as error:
            raise GridError(f"the image has more cells than the limit of {limit:,}") from error
        except UnidentifiedImageError as error:
            raise GridError("this is no image, or its header is damaged") from error
        return _picture_of(image)


def is_plain_tiff(source: Source) -> bool:
    """Whether a TIFF is a picture from a paint program, not a raster from a GIS."""
    from PIL import Image

    if source.path and any(source.path.with_suffix(end).is_file() for end in _WORLD_FILES):
        return False
    try:
        with source.open() as stream, decoding("TIFF"), warnings.catch_warnings(action="ignore"):
            image = Image.open(stream, formats=["TIFF"])
            return image.mode not in ("I", "F") and _GEOTIFF_TAGS.isdisjoint(image.getexif())
    except GridError:
        return False


def _picture_of(image: "Image") -> Picture:
    name = "PGM" if image.format == "PPM" and image.mode in ("L", "I") else str(image.format)
    alpha = None
    if image.mode == "F":
        raise GridError("this image holds floats, not greys")
    if image.mode.startswith("I"):  # Pillow would clip 16 bits to 8.
        grey, white = np.asarray(image), 65535
        if "transparency" in image.info:
            alpha = (grey != image.info["transparency"]) * np.uint8(255)
    else:
        if image.has_transparency_data:
            image = image.convert("RGBA")
            alpha = np.asarray(image.getchannel("A"))
        grey, white = np.asarray(image.convert("L")), 255
    return Picture(name, grey, white, alpha)
