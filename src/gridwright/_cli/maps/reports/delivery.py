"""From a report to what was asked for: an answer, JSON, a drawing, a picture, a file."""

import argparse
import json
import os
import shutil
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Protocol, Self

from gridwright._base.errors import GridError, printable
from gridwright._base.extras import require_extra
from gridwright._base.files import (
    OVER_AN_INPUT,
    check_not_among,
    check_suffix,
    destination,
    suffix_of,
    write_whole,
)
from gridwright._base.words import Words
from gridwright._cli import EXIT_FAILED, language
from gridwright._cli.streams import complain, is_terminal
from gridwright._draw.backends.terminal import draw_text
from gridwright._draw.model import Scene
from gridwright._formats.core.errors import errors_named
from gridwright._formats.core.sidecars import outdated_by
from gridwright._formats.raster.zarr.array import check_target
from gridwright._maps.io import OUTPUT_SUFFIXES
from gridwright._maps.wording.layout import SummaryLines

_PICTURE_SUFFIXES = (".svg", ".png")
_EXTRAS = {".tif": "geo", ".tiff": "geo", ".gpkg": "geo", ".zarr": "dask"}

_NO_FOLDER = Words("there is no folder {folder}", "{folder} 폴더가 없습니다")


class MapReport(Protocol):
    """One command's result, in each of the forms that a user can ask for."""

    def answer(self) -> Words | bytes:
        """The contest answer, or a summary for a person."""

    def summary(self) -> list[SummaryLines]:
        """The paragraphs of that summary. The first says how the map was read."""

    def as_json(self) -> dict[str, Any]: ...

    def scenes(self) -> Sequence[Scene]: ...

    def save(self, path: str) -> None: ...


@dataclass(frozen=True)
class OutputOptions:
    """The forms that were asked for."""

    json: bool
    show: bool
    picture: str | None
    file: str | None

    @staticmethod
    def declare(parser: argparse.ArgumentParser, output: str) -> argparse._ArgumentGroup:
        group = parser.add_argument_group("the result")
        group.add_argument("--json", action="store_true", help="print JSON, with all the evidence")
        group.add_argument("--show", action="store_true", help="also draw it in the terminal")
        group.add_argument("--picture", metavar="FILE", help="also draw it as .svg or .png")
        group.add_argument("--output", metavar="FILE", help=output)
        return group

    @classmethod
    def parse(cls, args: argparse.Namespace) -> Self:
        return cls(args.json, args.show, args.picture, args.output)

    @property
    def suffix(self) -> str:
        """That of --output, if there is one."""
        return suffix_of(self.file or "")

    def check(self, inputs: Sequence[Path]) -> None:
        """Refuse, before any work is done, a file that cannot or must not be written."""
        if self.picture is not None:
            with errors_named(f"--picture {self.picture}"):
                check_suffix(self.picture, _PICTURE_SUFFIXES)
                check_writable(Path(self.picture), inputs)
        if self.file is not None:
            with errors_named(f"--output {self.file}"):
                check_suffix(self.file, OUTPUT_SUFFIXES)
                check_writable(Path(self.file), inputs)
                if extra := _EXTRAS.get(self.suffix):
                    require_extra(extra, self.suffix)

    def deliver(self, report: MapReport) -> None:
        """Write the files first, so that a failure leaves nothing on standard output."""
        answer = _json_line(report.as_json()) if self.json else report.answer()
        scenes = report.scenes() if self.show or self.picture else []
        if self.file:
            report.save(self.file)
        if self.picture:
            from gridwright._draw.pictures import picture_bytes

            is_svg = suffix_of(self.picture) == ".svg"
            write_whole(self.picture, picture_bytes(scenes, "svg" if is_svg else "png"))
        lang = language.for_encoding(sys.stdout.encoding)
        if isinstance(answer, Words):
            sys.stdout.write(printable(answer.say(lang)))
        else:
            sys.stdout.buffer.write(answer)
        if self.show:
            _show(scenes, lang)


def fail(unmet: Words) -> int:
    """Say which requirement the map does not meet, after the answer. Returns the exit status."""
    sys.stdout.flush()
    complain(unmet)
    return EXIT_FAILED


def check_writable(path: Path, inputs: Sequence[Path]) -> None:
    if not path.parent.is_dir():
        raise GridError(_NO_FOLDER.fill(folder=path.parent))
    if _is_standard_input(path):
        raise GridError(OVER_AN_INPUT)
    beside = [destination(path).with_suffix(".prj")] if path.suffix.lower() == ".asc" else []
    for target in (path, *beside, *outdated_by(path)):
        check_not_among(target, inputs)
    check_target(path)


def _is_standard_input(path: Path) -> bool:
    try:
        return os.path.samestat(path.stat(), os.fstat(0))
    except OSError:
        return False


def _json_line(value: dict[str, Any]) -> bytes:
    return json.dumps(value, default=lambda from_numpy: from_numpy.tolist()).encode() + b"\n"


def _show(scenes: Sequence[Scene], lang: str) -> None:
    is_watched = is_terminal(sys.stdout)
    colour = is_watched and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"
    width = shutil.get_terminal_size().columns if is_watched else None
    ascii_only = not (sys.stdout.encoding or "").lower().startswith("utf")
    for scene in scenes:
        drawing = draw_text(scene, colour=colour, max_width=width, ascii_only=ascii_only, lang=lang)
        print("\n" + drawing)
