"""The map of one run, and the files that are laid over it."""

import argparse
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Self

from gridwright._base.words import Words
from gridwright._cli.streams import STANDARD_INPUT, read_input
from gridwright._formats.core.errors import errors_named
from gridwright._formats.core.layer import Layer
from gridwright._formats.core.source import Source
from gridwright._formats.detection import format_of
from gridwright._formats.raster.gdal.warp import Warped
from gridwright._formats.registry import FORMATS, format_named, read_layer
from gridwright._maps import overlays
from gridwright._maps.interpretation import Reading
from gridwright._maps.overlays import blaming_option


@dataclass(frozen=True)
class InputOptions:
    """Where the map comes from."""

    file: str
    format: str | None
    layer: str | None
    preread: bytes | None  # What the shortcut took from a stream that cannot be read again.

    @staticmethod
    def declare(parser: argparse.ArgumentParser) -> argparse._ArgumentGroup:
        parser.add_argument(
            "file",
            nargs="?",
            default=STANDARD_INPUT,
            metavar="FILE",
            help="contest text or any map (default: standard input)",
        )
        group = parser.add_argument_group("reading the map")
        formats = f"{', '.join(FORMATS)} (default: told from the content)"
        group.add_argument("--input-format", metavar="NAME", help=formats)
        group.add_argument(
            "--input-layer", metavar="NAME", help="which layer, band, array or board"
        )
        return group

    @classmethod
    def parse(cls, args: argparse.Namespace) -> Self:
        format = None if args.input_format is None else format_named(args.input_format)
        return cls(args.file, format, args.input_layer, args.preread)


class MapFiles:
    """The files of one run. It remembers them all, so that no output replaces one."""

    def __init__(self, source: Source, format: str) -> None:
        self.source, self.format = source, format
        self._sources = [source]
        self.notes: list[Words] = []  # For the summary: how files were fitted to the map.

    @classmethod
    def open(cls, options: InputOptions, problem: str | None) -> Self:
        """Contest text is taken for an input of `problem`, if that is given."""
        data = options.preread
        if options.file == STANDARD_INPUT:
            data = read_input(STANDARD_INPUT, problem) if data is None else data
            source = Source("standard input", data, options.layer, problem)
        else:
            source = Source.at(options.file, options.layer, problem)
        return cls(source, format_of(source, options.format))

    @property
    def is_contest(self) -> bool:
        return self.format == "contest"

    @property
    def paths(self) -> list[Path]:
        return [path for each in self._sources for path in each.paths]

    @cached_property
    def layer(self) -> Layer:
        return read_layer(self.source, self.format)

    def check_fits_memory(self) -> None:
        shape = self.layer.shape  # Reading it names the file already.
        with errors_named(self.source.name):
            self.source.check_shape(*shape)

    def mask(self, flag: str, file: str, like: Layer | None = None) -> Reading:
        with blaming_option(flag, file):
            mask = overlays.read_mask(self.open_beside(file), like or self.layer)
        return replace(mask, name=f"{flag} {file}")

    def numbers(
        self, flag: str, file: str, like: Layer | None = None, *, are_costs: bool = False
    ) -> Reading:
        """A file with a number for each cell. It is warped onto the map, but not onto `like`."""
        with blaming_option(flag, file):
            numbers = overlays.read_values(
                self.open_beside(file), like or self.layer, are_costs=are_costs, may_warp=not like
            )
        if isinstance(numbers.layer.cells, Warped):
            self.notes.append(f"{flag} {file}: " + numbers.layer.cells.how)
        return replace(numbers, name=f"{flag} {file}")

    def find_beside(self, text: str) -> Source | None:
        return self.open_beside(text) if overlays.names_a_file(text) else None

    def open_beside(self, file: str) -> Source:
        self._sources.append(overlays.source_at(file))
        return self._sources[-1]
