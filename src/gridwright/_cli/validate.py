"""`gridwright validate`: hold an input to the official format and limits."""

import argparse
import sys
from itertools import islice

from gridwright._errors import printable
from gridwright._formats.text import read_limited
from gridwright._judge.problems import CHOICES, find_problem
from gridwright._judge.validate import breaches

_MOST_BREACHES = 100


def configure(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "example:\n  gridwright validate pipes input.txt"
    parser.add_argument("problem", metavar="PROBLEM", help=CHOICES)
    parser.add_argument(
        "file", metavar="FILE", nargs="?", default="-", help="default: standard input"
    )


def run(args: argparse.Namespace) -> int:
    problem = find_problem(args.problem)
    if args.file != "-":
        with open(args.file, "rb") as file:
            data = read_limited(file, args.file)
    else:
        if sys.stdin.isatty():
            print("Paste the input, then press Ctrl-D (on Windows, Ctrl-Z).", file=sys.stderr)
        data = read_limited(sys.stdin.buffer, "standard input")
    found = list(islice(breaches(problem, data), _MOST_BREACHES + 1))
    if len(found) > _MOST_BREACHES:
        found[-1] = "and more"
    print(printable("\n".join(found)) or f"valid input for {problem.name}")
    return int(bool(found))
