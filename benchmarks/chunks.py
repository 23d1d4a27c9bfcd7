"""Maps in chunks, on all cores: against dask-image, and past 2**31 cells."""

import tempfile
import time
from pathlib import Path

import dask.array as da
import numpy as np
from dask_image import ndmeasure
from support.maps import noise

from benchmarks.measure import best_times, command_peak_bytes, duration, report
from gridwright import break_walls, break_walls_chunked

HUGE = 50_000
PERIOD = 100


def against_dask_image(rng: np.random.Generator) -> None:
    blocked = np.concatenate([noise(rng, (1000, 10_000), 0.4) for _ in range(10)])
    walls, free = da.from_array(blocked, 2500), da.from_array(~blocked, 2500)

    def ours() -> tuple[int, int]:
        chunked = break_walls_chunked(walls)
        return chunked.region_count, chunked.sizes.sum(dtype=np.int64).compute()

    def labelling() -> int:
        return ndmeasure.label(free)[0].max().compute()

    (our_time, their_time), (answer, region_count) = best_times(ours, labelling, rounds=2)
    assert answer == (region_count, break_walls(blocked).sizes.sum(dtype=np.int64))
    report("sizes, 10,000 x 10,000, 40 %", our_time, "dask-image, labelling only", their_time, 3)


def past_two_to_the_31() -> None:
    """One open field with a walled-in cell in every 100 x 100, by the command, Zarr to Zarr."""
    tile = np.zeros((PERIOD, PERIOD), bool)
    tile[95:98, 95:98] = True  # Chunks of 4096 cut through some of these rings.
    tile[96, 96] = False
    repeats = HUGE // PERIOD
    field = HUGE**2 - 9 * repeats**2
    assert field > 2**31
    expected = tile * np.int64(field + 1)
    expected[96, 95:98:2] = expected[95:98:2, 96] = field + 2  # These reach the inner cell too.

    def repeated(pattern: np.ndarray) -> da.Array:
        def chunk(block_info: dict) -> np.ndarray:
            rows, cols = (np.arange(*span) % PERIOD for span in block_info[None]["array-location"])
            return pattern[rows][:, cols]

        chunks = da.core.normalize_chunks(4096, (HUGE, HUGE))
        return da.map_blocks(chunk, chunks=chunks, meta=pattern[:0, :0])

    with tempfile.TemporaryDirectory() as folder:
        given, written = Path(folder, "map.zarr"), Path(folder, "sizes.zarr")
        repeated(tile).to_zarr(given)
        start = time.perf_counter()
        peak = command_peak_bytes("walls", given, "--layer", "sizes", "--output", written)
        seconds = time.perf_counter() - start
        assert (da.from_zarr(written) == repeated(expected)).all().compute()
    print(
        f"sizes and summary, 50,000 x 50,000, Zarr to Zarr: {duration(seconds)}, "
        f"{peak / 1e9:.2f} GB (target 3 at most); every cell is right"
    )


def run(rng: np.random.Generator) -> None:
    against_dask_image(rng)
    past_two_to_the_31()
