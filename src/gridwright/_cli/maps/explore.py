"""`gridwright explore`: play with a map in the browser."""

import argparse
from dataclasses import dataclass

from gridwright._base.errors import GridError
from gridwright._base.extras import require_extra
from gridwright._base.words import Words
from gridwright._cli.streams import tell

_EXAMPLES = """\
examples:
  gridwright explore                       start with an example
  gridwright explore input.txt             start with a contest input
  gridwright explore land.asc --open 2,5   start with a raster
"""


@dataclass(frozen=True)
class ExploreCommand:
    file: str | None
    format: str | None
    layer: str | None
    opens: str | None
    locks: str | None
    port: int | None
    opens_browser: bool


def configure(parser: argparse.ArgumentParser) -> None:
    parser.epilog = _EXAMPLES
    parser.add_argument("file", nargs="?", metavar="FILE", help="contest text or a map")
    parser.add_argument(
        "--port", type=_port, metavar="N", help="by default 8309, or else a free one"
    )
    parser.add_argument("--no-browser", action="store_true", help="only print the page's address")
    parser.add_argument("--input-format", metavar="NAME", help="read FILE as this format")
    parser.add_argument("--input-layer", metavar="NAME", help="which of its layers or bands")
    parser.add_argument("--open", metavar="RULE", help="which of FILE's values are open")
    parser.add_argument("--lock", metavar="RULE", help="which of FILE's values are locked")


def parse(args: argparse.Namespace) -> ExploreCommand:
    reading = args.input_format, args.input_layer, args.open, args.lock
    return ExploreCommand(args.file, *reading, args.port, opens_browser=not args.no_browser)


def run(command: ExploreCommand) -> int:
    require_extra("explore", "gridwright explore")
    import threading
    import webbrowser

    from gridwright._formats.core.source import Source
    from gridwright._web.documents import open_source
    from gridwright._web.server import address_of, listen, make_server

    opened = None
    if command.file is not None:
        source = Source.at(command.file, command.layer)
        opened = open_source(source, "walls", command.format, command.opens, command.locks)
    server = make_server(opened)
    with listen(command.port) as listener:
        print(address_of(listener), flush=True)
        tell(Words("Press Ctrl+C to stop.", "끝내려면 Ctrl+C를 누르세요."))
        if command.opens_browser:
            # Opening a text-mode browser returns only when that closes.
            threading.Thread(
                target=webbrowser.open, args=[address_of(listener)], daemon=True
            ).start()
        server.run([listener])
    return 0


def _port(text: str) -> int:
    if not (text.isdecimal() and int(text) < 2**16):
        raise GridError(
            Words("expected a number from 0 to 65535", "0부터 65535까지의 수여야 합니다")
        )
    return int(text)
