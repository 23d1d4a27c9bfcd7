"""The `gridwright` command. One module per subcommand; each parses, calls and prints."""

import io
import os
import sys

from gridwright._cli.contest import answer_contest_text, is_plain_call, read_source
from gridwright._errors import GridError, printable

EXIT_BAD_INPUT = 2
EXIT_INTERRUPTED = 130
EXIT_CLOSED_PIPE = 141


def main(argv: list[str] | None = None) -> int:
    """Run a command line and return its exit status."""
    words = sys.argv[1:] if argv is None else argv
    try:
        _buffer_output()
        status = _dispatch(words)
        sys.stdout.flush()
    except KeyboardInterrupt:
        return EXIT_INTERRUPTED
    except BrokenPipeError:
        _abandon_output()
        return EXIT_CLOSED_PIPE
    except GridError as error:
        return _refuse(str(error))
    except MemoryError:
        return _refuse("there is not enough memory for this input")
    except OSError as error:
        _abandon_output()
        place = f"{error.filename}: " if error.filename else ""
        return _refuse(f"{place}{error.strerror or error}")
    return status


def _buffer_output() -> None:
    """Under `python -u` standard output is raw, and a full disk would cut it short in silence."""
    if sys.stdout is None:
        raise GridError("there is no standard output")
    if isinstance(raw := getattr(sys.stdout, "buffer", None), io.FileIO):
        buffered = io.BufferedWriter(io.FileIO(raw.fileno(), "w", closefd=False))
        sys.stdout = io.TextIOWrapper(buffered, sys.stdout.encoding, line_buffering=raw.isatty())


def _dispatch(words: list[str]) -> int:
    preread = None
    if is_plain_call(words):
        # Building the parser, or loading NumPy, would take as long as the largest contest input.
        preread = read_source(words[1] if len(words) > 1 else None, words[0])
        if answer_contest_text(words[0], preread):
            return 0
    from gridwright._cli.parser import run_command

    return run_command(words, preread)


def _refuse(message: str) -> int:
    print(f"gridwright: {printable(message)}", file=sys.stderr)
    return EXIT_BAD_INPUT


def _abandon_output() -> None:
    """Keep the interpreter from complaining when it flushes a dead stream at exit."""
    try:
        sys.stdout.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
