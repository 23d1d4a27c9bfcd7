"""Fuzz one reader with atheris: `python fuzz/fuzz_readers.py TARGET -max_total_time=300`.

A reader may return a sound map or raise GridError. Anything else is a finding, as is a slow or
greedy run. Options after the target go to libFuzzer; `--list` prints the targets.
"""

import contextlib
import sys
import tempfile
import warnings
from collections.abc import Callable
from functools import partial
from pathlib import Path

import atheris

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "tests"))

from formats.samples import ROS_YAML, SAMPLES

with atheris.instrument_imports(include=["gridwright"], enable_loader_override=False):
    from gridwright import GridError, Map, read_map
    from gridwright._formats.contest.read import read_contest
    from gridwright._formats.maps import map_of
    from gridwright._formats.source import Source

MAX_CELLS = 1_000_000
LIBFUZZER_DEFAULTS = ["-max_len=2048", "-timeout=10", "-rss_limit_mb=2048"]

_scratch = tempfile.TemporaryDirectory()
SCRATCH = Path(_scratch.name)


def check(grid: Map) -> None:
    assert grid.blocked.ndim == 2
    assert grid.blocked.shape == grid.locked.shape
    assert not (grid.locked & ~grid.blocked).any()


def read_as(format: str | None, data: bytes) -> None:
    rule = "0" if format == "asc" else None
    check(map_of(Source("map", data, max_cells=MAX_CELLS), format=format, open_values=rule))


def read_contests(data: bytes) -> None:
    for problem in ("pipes", "walls", "cores"):
        with contextlib.suppress(GridError):
            assert all(grid.to_array().ndim == 2 for grid in read_contest(problem, data))


def read_ros(data: bytes) -> None:
    (SCRATCH / "map.yaml").write_bytes(data)
    check(read_map(SCRATCH / "map.yaml", format="ros"))


def read_rule(data: bytes) -> None:
    rule = data.decode(errors="replace")
    for name in ("letters.txt", "bool.npy", "columns.npy", "digits.txt"):
        with contextlib.suppress(GridError):
            check(map_of(Source(name, SAMPLES[name]), open_values=rule, locked_values=rule))


def samples(*suffixes: str) -> list[bytes]:
    return [data for name, data in SAMPLES.items() if name.endswith(suffixes)]


TARGETS: dict[str, tuple[Callable[[bytes], None], list[bytes]]] = {
    "any": (partial(read_as, None), list(SAMPLES.values())),
    "contest": (read_contests, [*samples(".in"), b"2\n1\n1\n3\n0 0 0\n0 1 0\n0 0 0\n"]),
    "text": (partial(read_as, "text"), samples(".txt")),
    "csv": (partial(read_as, "csv"), samples(".csv", ".tsv")),
    "npy": (partial(read_as, "npy"), samples(".npy")),
    "movingai": (partial(read_as, "movingai"), samples(".map")),
    "tiled": (partial(read_as, "tiled"), samples(".tmx", ".tmj")),
    "asc": (partial(read_as, "asc"), samples(".asc")),
    "ros": (read_ros, [ROS_YAML.encode(), ROS_YAML.encode() + b"mode: scale"]),
    "rule": (read_rule, [b"1", b"2,5", b">=-1e30,!=3", b"0..1.5", b".GS"]),
}


def main() -> None:
    name, *options = sys.argv[1:] or [""]
    if name == "--list":
        print(*TARGETS)
        return
    if name not in TARGETS:
        sys.exit(f"{__doc__}\nTargets: {', '.join(TARGETS)}")
    read, seeds = TARGETS[name]
    (SCRATCH / "map.pgm").write_bytes(SAMPLES["binary.pgm"])
    (corpus := SCRATCH / "corpus").mkdir()
    for number, seed in enumerate(seeds):
        (corpus / str(number)).write_bytes(seed)

    def try_one(data: bytes) -> None:
        with contextlib.suppress(GridError):
            read(data)

    warnings.simplefilter("ignore")
    warnings.simplefilter("error", RuntimeWarning)  # NumPy's overflows.
    is_replay = any(not option.startswith("-") for option in options)
    folders = [] if is_replay else [str(corpus)]
    atheris.Setup([sys.argv[0], *LIBFUZZER_DEFAULTS, *options, *folders], try_one)
    atheris.Fuzz()


if __name__ == "__main__":
    main()
