"""The `gridwright` command. One module per subcommand; each parses, calls and prints."""

import io
import os
import sys

from gridwright._errors import GridError, printable

EXIT_BAD_INPUT = 2
EXIT_INTERRUPTED = 130
EXIT_CLOSED_PIPE = 141


def main(argv: list[str] | None = None) -> int:
    """Run a command line and return its exit status."""
    words = sys.argv[1:] if argv is None else argv
    try:
        _buffer_output()
        status = _dispatch(words, owns_process=argv is None)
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


def _dispatch(words: list[str], owns_process: bool) -> int:
    _load_kernel_runtime()
    from gridwright._cli.contest import answer_contest_text, is_plain_call, map_file, read_source

    preread = None
    if is_plain_call(words):
        # Building the parser, or loading NumPy, would take as long as the largest contest input.
        problem, path = (*words, "-")[:2]
        data = map_file(path) or read_source(path, problem)
        if answer_contest_text(problem, data):
            if owns_process:
                sys.stdout.flush()
                os._exit(0)  # Nothing is left open, and a tidy shutdown takes a tenth of the run.
            return 0
        preread = bytes(data)
    from gridwright._cli.parser import run_command

    return run_command(words, preread)


def _load_kernel_runtime() -> None:
    """Load Cython's support code without `collections`, which takes a tenth of a contest run.

    Cython wants that only to register array types that we never hand out, and does without.
    """
    if "collections.abc" not in sys.modules:
        sys.modules["collections.abc"] = None  # type: ignore[assignment]
        try:
            __import__("gridwright._solvers.cython_runtime")
        finally:
            del sys.modules["collections.abc"]


def _refuse(message: str) -> int:
    print(f"gridwright: {printable(message)}", file=sys.stderr)
    return EXIT_BAD_INPUT


def _abandon_output() -> None:
    """Keep the interpreter from complaining when it flushes a dead stream at exit."""
    try:
        sys.stdout.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
