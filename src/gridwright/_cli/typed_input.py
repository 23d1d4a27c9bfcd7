"""Input typed or pasted at a terminal."""

import sys
from collections.abc import Iterator

from gridwright._errors import GridError
from gridwright._formats.contest.lines import Line, clean_lines
from gridwright._formats.contest.read import starts_like_contest, take_grids
from gridwright._formats.text import decode_text


def read_typed(problem: str) -> bytes:
    """Read until the announced rows have come, or one is wrong. Other maps need an end mark."""
    end_mark = "Ctrl-Z, Enter" if sys.platform == "win32" else "Ctrl-D"
    print(
        f"Waiting for {problem} input: type or paste it. A map with no header ends at {end_mark}.",
        file=sys.stderr,
    )
    typed = bytearray()
    ended = False

    def lines() -> Iterator[Line]:
        nonlocal ended
        while line := sys.stdin.buffer.readline():
            typed.extend(line)
            yield from clean_lines(decode_text(line))
        ended = True

    try:
        take_grids(problem, lines())
    except GridError:  # The caller reads the text again, and reports what is wrong with it.
        if not ended and not starts_like_contest(bytes(typed)):
            typed.extend(sys.stdin.buffer.read())
    if sys.platform != "win32":
        import termios

        termios.tcflush(sys.stdin, termios.TCIFLUSH)  # Or the shell runs the rest of the paste.
    return bytes(typed)
