"""`gridwright explore`: play with a map in the browser."""

import argparse
import sys

from gridwright._extras import require_extra

_EXAMPLES = """\
examples:
  gridwright explore                       start with an example
  gridwright explore input.txt             start with a contest input
  gridwright explore land.asc --open 2,5   start with a raster
"""


def configure(parser: argparse.ArgumentParser) -> None:
    parser.epilog = _EXAMPLES
    parser.add_argument("file", nargs="?", metavar="FILE", help="contest text or a map")
    parser.add_argument("--port", type=_port, metavar="N", help="by default, one that is free")
    parser.add_argument("--no-browser", action="store_true", help="only print the page's address")
    parser.add_argument("--input-format", metavar="NAME", help="read FILE as this format")
    parser.add_argument("--input-layer", metavar="NAME", help="which of its layers or bands")
    parser.add_argument("--open", metavar="RULE", help="which of FILE's values are open")
    parser.add_argument("--lock", metavar="RULE", help="which of FILE's values are locked")


def run(args: argparse.Namespace) -> int:
    require_extra("explore", "gridwright explore")
    import threading
    import webbrowser

    from gridwright._explore.opening import open_source
    from gridwright._explore.server import address_of, listen, make_server
    from gridwright._formats.source import Source

    opened = None
    if args.file is not None:
        source = Source.at(args.file, args.input_layer)
        opened = open_source(source, "walls", args.input_format, args.open, args.lock)
    server = make_server(opened)
    with listen(args.port) as listener:
        print(address_of(listener), flush=True)
        print("Press Ctrl+C to stop.", file=sys.stderr)
        if not args.no_browser:
            # Opening a text-mode browser returns only when that closes.
            threading.Thread(
                target=webbrowser.open, args=[address_of(listener)], daemon=True
            ).start()
        server.run([listener])
    return 0


def _port(text: str) -> int:
    if not (text.isdecimal() and int(text) < 2**16):
        raise argparse.ArgumentTypeError("expected a number from 0 to 65535")
    return int(text)
