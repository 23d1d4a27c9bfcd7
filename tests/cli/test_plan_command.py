import contextlib
import csv
import json
import os
import signal
import sys
from decimal import ROUND_CEILING, ROUND_FLOOR
from pathlib import Path

import numpy as np
import pytest
from support.maps import noise

import gridwright
from gridwright import grow_region
from gridwright._base.figures import limit
from gridwright._cli.maps import plan as plan_command

LEVEL = "S.#..\n..#.E\n"
ROW = "...#..##.....\n"  # Regions of 3, 2 and 5 cells.
HEADER = "ncols 5\nnrows 2\nxllcorner 1000\nyllcorner 2000\ncellsize 100\n"
COVER = HEADER + "41 81 41 81 81\n41 52 52 52 41\n"


def test_the_summary_gives_the_plan_its_proof_and_its_corridors(command):
    assert command("plan", ROW).out.splitlines()[3:] == [
        "Opening 3 cells joins the 3 regions.",
        "It is optimal: no plan needs fewer.",
        "",
        "2 corridors, the best benefit for the cost first, and where they start:",
        "  row  col  cells  benefit  joins",
        "    0    3      1        3    1+2",
        "    0    6      2        5    3+2",
        "A corridor's benefit is what would be cut off if it alone were left out.",
        "",
        "The effective mesh size goes from 2.92 to 13 cells.",
    ]


def test_json_is_what_the_library_gives(command, rng):
    blocked, costs = noise(rng, (40, 40), 0.6), rng.integers(1, 9, (40, 40))
    np.save("map.npy", blocked), np.save("costs.npy", costs)
    for options, plan, keys in [
        ("--min-size 3", gridwright.join_regions(blocked, costs=costs, min_size=3), ["groups"]),
        ("--budget 30", gridwright.grow_region(blocked, 30, costs=costs), ["size"]),
        ("--routes 3", gridwright.open_routes(blocked, 3, costs=costs), ["count"]),
    ]:
        report = command(f"plan map.npy --costs costs.npy --json {options}").json()
        assert report["cells"] == plan.cells.tolist()
        for key in ("cost", "bound", "optimal", *keys):
            assert report[key] == getattr(plan, key)


def test_a_plan_without_a_proof_gives_its_bound_and_gap(command, rng):
    np.save("map.npy", noise(rng, (120, 120), 0.55))
    report = command("plan map.npy --json").json()
    assert report["bound"] < report["cost"]
    summary = command("plan map.npy").out
    assert f"No plan needs fewer than {report['bound']:,}, a gap of" in summary
    assert "optimal" not in summary


def test_a_budget_comes_with_what_less_would_buy(command):
    assert command("plan --budget 4", ROW).out.splitlines()[3:13] == [
        "Opening 3 cells gives one region 10 of the cells that are open now.",
        "It is optimal: no plan within a budget of 4 reaches more.",
        "",
        "What each budget buys, at least:",
        "  budget  cost  size  gain",
        "       0     0     5     0",
        "       1     0     5     0",
        "       2     2     7     2",
        "       3     3    10     5",
        "       4     3    10     5",
    ]
    worth = {"worth.csv": "9,9,9,0,1,1,0,0,1,1,1,1,1"}
    report = command("plan --budget 1 --weights worth.csv --json", ROW, worth).json()
    assert (report["cells"], report["size"]) == ([[0, 3]], 29)


@pytest.mark.parametrize(
    ("options", "text", "said"),
    [
        ("", "..#\n", "The map has 1 region, so there is nothing to join."),
        ("", "###\n", "No cell is open"),
        ("--lock X", ".X.\n", "Locked cells keep the 2 regions apart"),
        ("--lock X", ".X.#.\n", "joins the 3 regions into 2 groups"),
        ("--min-size 3", ROW, "Opening 3 cells joins the 2 regions of at least 3 cells."),
        ("--targets 0,0 --targets 0,4", ROW, "Opening 1 cell joins the 2 regions with a target."),
        ("--targets @SE", LEVEL, "Opening 1 cell joins the 2 regions with a target."),
        ("--targets 0,2:0,5", ROW, "Opening 1 cell joins the 2 regions with a target."),
        ("--targets 0,0 --targets 0,2", ROW, "The targets lie in one region already"),
        ("--budget 0", ROW, "This plan opens nothing."),
        ("--from @S --to @E", LEVEL, "Opening 1 cell makes room for 1 route from @S to @E."),
        ("--routes 1", "...\n", "There is room for 1 route from left to right already."),
        ("--routes 5", ".#.\n.#.\n", "No plan makes room for more, let alone 5."),
        ("--routes 3", "...\n.#.\n...\n", "where it starts:\n  row  col  cells\n"),
        ("--routes 1 --lock #", ".#.\n", "locked cells are in the way"),
        ("", "1 3\n010\n", "Opening 1 cell joins the 2 regions."),
    ],
)
def test_each_outcome_is_put_in_words(command, options, text, said):
    assert said in command(f"plan {options}", text).out


def test_a_budget_by_area_is_told_in_one_unit(command):
    rasterio = pytest.importorskip("rasterio")
    files = {"cover.asc": COVER, "cover.prj": rasterio.CRS.from_epsg(32652).to_wkt()}
    summary = command("plan cover.asc --open 41 --budget 1 --by-area", files=files).out
    assert "gives one region 3 ha of the ground that is open now" in summary
    assert "  budget  cost  size (ha)  gain (ha)\n" in summary
    assert "       1     1      3.000      1.000\n" in summary


@pytest.mark.parametrize(
    ("number", "below", "above"),
    [
        (7, "7", "7"),
        (0.1 + 0.2, "0.3", "0.3"),
        (2 / 3, "0.666666", "0.666667"),
        (12_345_678.5, "12,345,678", "12,345,679"),
    ],
)
def test_a_bound_is_rounded_to_where_it_stays_true(number, below, above):
    assert (limit(number, ROUND_FLOOR), limit(number, ROUND_CEILING)) == (below, above)


def test_costs_come_by_class_or_from_a_file(command):
    files = {"cover.asc": COVER, "price.asc": HEADER + "0 -9999 0 9 9\n0 1 1 1 0\n"}
    line = "plan cover.asc --open 41 --costs"
    assert command(f"{line} 52=1,81..82=5 --json", files=files).json()["cells"] == [
        [1, 1],
        [1, 2],
        [1, 3],
    ]
    assert command(f"{line} 52=5,81..82=0.5 --json").json()["cost"] == 1.5
    summary = command(f"{line} price.asc").out
    assert "1 wall with no cost, and so locked too" in summary
    assert "Opening 3 cells, at a cost of 3, joins" in summary


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--costs minus.csv", "the cost at (0, 1) is -2"),
        ("--costs endless.npy", "the cost at (0, 0) is inf"),
        ("--costs small.csv", "--costs small.csv has 1 x 3 cells, but the map has 2 x 5"),
        ("--costs moved.asc", "--costs moved.asc lies elsewhere than the map"),
        ("--costs absent.tif", "--costs absent.tif: No such file"),
        ("--costs 52=-1", "--costs"),
        ("--targets 0,0 --targets 0,3", "--targets 0,3 is on a wall; the nearest open cell is"),
        ("--targets spots.csv", "--targets spots.csv, at 0,4 (x=1450,y=2150), is on a wall"),
        ("--from 0,0 --to 0,3", "--to 0,3 is on a wall"),
        ("--budget 1 --routes 1", "--budget and --routes ask for different kinds of plan"),
        ("--targets 0,0 --min-size 2", "give one of them"),
        ("--by-area", "needs --budget"),
        ("--routes 1 --connectivity 8", "takes no --connectivity"),
        ("--moves 8", "takes no --moves"),
        ("--edited -", "needs the name of a file"),
        ("--fill 41", "needs --edited"),
        ("--edited cover.asc", "input"),
        ("--edited spots.csv --locked spots.csv", "would overwrite the input spots.csv"),
        ("--edited new.asc --output new.asc", "another option writes"),
        ("--edited absent/new.asc", "there is no folder absent"),
    ],
)
def test_a_bad_option_is_refused_and_nothing_is_written(command, options, cause):
    files = {
        "cover.asc": COVER,
        "moved.asc": COVER.replace("1000", "1500"),
        "minus.csv": "1,-2,1,1,1\n1,1,1,1,1\n",
        "small.csv": "1,1,1\n",
        "spots.csv": "1,0,0,0,1\n0,0,0,0,0\n",
    }
    np.save("endless.npy", np.full((2, 5), np.inf))
    assert command(f"plan cover.asc --open 41 {options}", files=files).is_refusal(cause)
    assert {*os.listdir()} == {*files, "endless.npy"}


def test_the_edited_level_passes_the_check_that_the_given_one_fails(command):
    ends = "--from @S --to @E"
    assert command(f"pipes level.txt {ends} --require 1", files={"level.txt": LEVEL}).status == 1
    assert "Wrote dug.txt" in command(f"plan level.txt {ends} --edited dug.txt").out
    assert Path("dug.txt").read_text() in ("S....\n..#.E\n", "S.#..\n....E\n")
    assert command(f"pipes dug.txt {ends} --require 1").status == 0


def test_a_plan_is_written_as_a_mask_a_table_or_a_picture(command):
    plain = command("plan", ROW).out
    assert command("plan --output plan.npy --picture plan.svg", ROW).out == plain
    assert np.flatnonzero(np.load("plan.npy") == 1).tolist() == [3, 6, 7]
    assert "<svg" in Path("plan.svg").read_text(encoding="utf-8")
    assert command("plan --output plan.csv --show", ROW).out.startswith(plain + "\n")
    assert list(csv.reader(Path("plan.csv").read_text().splitlines())) == [
        ["corridor", "cost", "row", "col"],
        ["1", "1", "0", "3"],
        ["2", "1", "0", "6"],
        ["2", "1", "0", "7"],
    ]


def test_corridors_are_polygons_that_serve_as_a_mask(command):
    rasterio = pytest.importorskip("rasterio")
    files = {"cover.asc": COVER, "cover.prj": rasterio.CRS.from_epsg(32652).to_wkt()}
    line = "plan cover.asc --open 41 --costs 52=1,81=5"
    assert command(f"{line} --output plan.geojson", files=files).status == 0
    (corridor,) = json.loads(Path("plan.geojson").read_text())["features"]
    assert "Polygon" in corridor["geometry"]["type"]
    figures = [corridor["properties"][key] for key in ("cells", "cost", "area", "area_unit")]
    assert figures == [3, 3, 30_000, "m2"]
    again = command(f"{line} --locked plan.geojson --json").json()
    assert again["cells"] == [[0, 1], [0, 3], [0, 4]]


def test_progress_shows_the_gap_on_a_terminal_only(command, monkeypatch, rng):
    np.save("map.npy", noise(rng, (60, 60), 0.55))
    assert command("plan map.npy").err == ""
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    monkeypatch.setenv("TERM", "xterm")
    assert ", gap " in command("plan map.npy").err


@pytest.fixture
def interrupt(monkeypatch, command, rng):
    """Send a signal as soon as the search has a plan."""
    np.save("map.npy", noise(rng, (120, 120), 0.55))

    def run(number, options):
        line = contextlib.nullcontext(lambda _: signal.raise_signal(number))
        monkeypatch.setattr(plan_command, "status_line", lambda _: line)
        return command(f"plan map.npy --seconds 600 {options}")

    return run


def test_ctrl_c_gives_the_best_plan_so_far(interrupt):
    done = interrupt(signal.SIGINT, "--json --edited dug.npy")
    report = json.loads(done.out)
    assert (done.status, report["interrupted"], report["optimal"]) == (130, True, False)
    assert gridwright.break_walls(np.load("dug.npy")).region_count == 1
    summary = interrupt(signal.SIGINT, "").out
    assert "Interrupted: this is the best plan so far." in summary
    assert ("No bound has been proved." in summary) == (report["bound"] == 0)


def test_a_terminated_search_writes_nothing(interrupt):
    done = interrupt(signal.SIGTERM, "--edited dug.npy")
    assert (done.status, done.out, os.listdir()) == (130, "", ["map.npy"])


def test_a_cost_table_that_is_misspelt_or_doubled_says_so(command):
    line, files = "plan a.asc --open 41 --costs ", {"a.asc": COVER}
    assert command(line + "52:1,81:5", files=files).is_refusal("write CLASS=COST")
    assert "an earlier entry prices the walls of 52" in command(line + ">50=1,52=4").err


@pytest.mark.skipif(sys.platform == "win32", reason="links need a privilege there")
def test_files_beside_a_linked_output_never_replace_an_input(command):
    Path("maps").mkdir()
    settings = "resolution: 1\norigin: [0, 0, 0]\nnegate: 0\noccupied_thresh: 0.6\nfree_thresh: 0.2"
    files = {"maps/a.pgm": "P2 3 1 255 255 0 255\n", "maps/a.yaml": "image: a.pgm\n" + settings}
    Path("link.yaml").symlink_to("maps/a.yml")
    assert "'a-2.pgm'" in command("plan maps/a.yaml --edited link.yaml", files=files).out
    assert Path("maps/a.pgm").read_text() == files["maps/a.pgm"]

    Path("link.asc").symlink_to("maps/b.grid")
    files = {"maps/b.asc": COVER, "maps/b.prj": "EPSG:32652"}
    done = command("plan maps/b.asc --open 41 --output link.asc", files=files)
    assert done.is_refusal("input b.prj")

    Path("link.csv").symlink_to("maps/gains")
    assert command("walls --output link.csv", ".#.").status == 0
    assert Path("maps/gains").read_text() == "0,2,0\n"


def test_a_second_run_may_replace_the_first_ones_files(command):
    pytest.importorskip("rasterio")
    Path("a.asc").write_text(COVER), Path("a.prj").write_text("EPSG:32652")
    gridwright.write_map("b.tif", np.eye(2, 5), like=gridwright.read_map("a.asc", open_values="41"))
    assert [command("plan b.tif --open 1 --output b.asc").status for _ in range(2)] == [0, 0]


@pytest.mark.parametrize("name", ["a.geojson", "a.gpkg", "a.tif"])
def test_a_missing_extra_is_found_before_anything_is_written(command, monkeypatch, name):
    monkeypatch.setitem(sys.modules, "rasterio", None)
    assert command(f"plan --edited b.txt --output {name}", ROW).is_refusal("'geo' extra")
    assert os.listdir() == []


def test_a_budget_can_start_from_a_plan_that_was_saved(command, monkeypatch):
    cells = command("plan --budget 3 --output first.npy --json", ROW).json()["cells"]
    starts = []

    def note_start(*given, start, **more):
        starts.append(start.cells.tolist())
        return grow_region(*given, start=start, **more)

    monkeypatch.setattr("gridwright._cli.maps.inputs.goals.grow_region", note_start)
    assert command("plan --budget 4 --start first.npy --json", ROW).json()["size"] == 10
    assert starts == [cells]
    assert command("plan --start first.npy", ROW).is_refusal("needs --budget")
