"""What `pipes`, `walls` and `cores` give: an answer, JSON, a drawing, a picture, a file."""

import argparse
import json
import os
import shutil
import sys
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any, Protocol

import numpy as np

from gridwright._draw.model import Scene
from gridwright._draw.terminal import draw_text
from gridwright._errors import GridError
from gridwright._files import is_same_or_within, write_whole
from gridwright._formats.features import SUFFIXES, Feature, Features, write_features
from gridwright._formats.maps import WRITERS, check_target, write_map
from gridwright._formats.source import blaming
from gridwright._grid import Cells
from gridwright._map import Map


class Report(Protocol):
    """One command's result, in each of the forms that a user can ask for."""

    def answer(self) -> str | bytes:
        """The contest answer, or a summary for a person."""

    def as_json(self) -> dict[str, Any]: ...

    def scenes(self) -> Sequence[Scene]: ...

    def save(self, path: str) -> None: ...


def add_output_options(parser: argparse.ArgumentParser, output: str) -> argparse._ArgumentGroup:
    group = parser.add_argument_group("the result")
    group.add_argument("--json", action="store_true", help="print JSON, with all the evidence")
    group.add_argument("--show", action="store_true", help="also draw it in the terminal")
    group.add_argument("--picture", metavar="FILE", help="also draw it as .svg or .png")
    group.add_argument("--output", metavar="FILE", help=output)
    return group


def check_outputs(args: argparse.Namespace, inputs: Sequence[Path]) -> None:
    """Refuse, before any work is done, a file that cannot or must not be written."""
    known = {"picture": (".svg", ".png"), "output": (*WRITERS, ".geojson")}
    for option, suffixes in known.items():
        if (name := getattr(args, option)) is None:
            continue
        with blaming(f"--{option} {name}"):
            path = Path(name)
            if path.suffix.lower() not in suffixes:
                raise GridError(f"the name must end in one of {', '.join(suffixes)}")
            if not path.parent.is_dir():
                raise GridError(f"there is no folder {path.parent}")
            _refuse_inputs(path, inputs)
            check_target(path)


def deliver(args: argparse.Namespace, report: Report) -> int:
    """Write the files first, so that a failure leaves nothing on standard output."""
    answer = json.dumps(report.as_json(), default=_plain) + "\n" if args.json else report.answer()
    scenes = report.scenes() if args.show or args.picture else []
    if args.output:
        report.save(args.output)
    if args.picture:
        from gridwright._draw.pictures import picture_bytes

        is_svg = args.picture.lower().endswith(".svg")
        write_whole(args.picture, picture_bytes(scenes, "svg" if is_svg else "png"))
    if isinstance(answer, bytes):
        sys.stdout.buffer.write(answer)
    else:
        sys.stdout.write(answer)
    if args.show:
        _show(scenes)
    return 0


def wants_features(path: str) -> bool:
    return Path(path).suffix.lower() in SUFFIXES


def save_paths(path: str, grid: Map, boards: Sequence[Mapping[str, Iterable[Cells]]]) -> None:
    """Save each board's paths and cells, by kind. A raster numbers the first kind's paths."""
    if wants_features(path):
        items = [
            Feature(cells.reshape(-1, 2), {"board": board, "kind": kind, "number": number})
            for board, kinds in enumerate(boards, 1)
            for kind, group in kinds.items()
            for number, cells in enumerate(group, 1)
        ]
        write_features(path, Features(["board", "kind", "number"], items), grid.placement)
        return
    raster = np.zeros(grid.blocked.shape, np.int32)
    for number, cells in enumerate(next(iter(boards[0].values())), 1):
        raster[tuple(cells.T)] = number
    write_map(path, raster, like=grid)


def _refuse_inputs(path: Path, inputs: Sequence[Path]) -> None:
    written = [path, path.with_suffix(".prj")] if path.suffix.lower() == ".asc" else [path]
    for target in written:
        for given in inputs:
            if is_same_or_within(target, given) or is_same_or_within(given, target):
                raise GridError(f"that would overwrite the input {given.name}")
        if _is_standard_input(target):
            raise GridError("that would overwrite the input")


def _is_standard_input(path: Path) -> bool:
    try:
        return os.path.samestat(path.stat(), os.fstat(0))
    except OSError:
        return False


def _show(scenes: Sequence[Scene]) -> None:
    is_terminal = sys.stdout.isatty()
    colour = is_terminal and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"
    width = shutil.get_terminal_size().columns if is_terminal else None
    ascii_only = not (sys.stdout.encoding or "").lower().startswith("utf")
    for scene in scenes:
        print("\n" + draw_text(scene, colour=colour, max_width=width, ascii_only=ascii_only))


def _plain(value: Any) -> Any:
    return value.tolist()  # Only NumPy's arrays and numbers come here.
