"""A plan's picture shows its walls, its prices and its proof."""

import io

import numpy as np
from PIL import Image

from gridwright import grow_region, join_regions, open_routes, route_pipes
from gridwright._draw import words
from gridwright._draw.figure import Lines, Stamps
from gridwright._draw.palette import COLOURS, Ink
from gridwright._draw.panel import map_figure
from gridwright._draw.pictures import picture_bytes
from gridwright._draw.reduction import reduced
from gridwright._draw.scenes import scene_of

ROOMS = [[0, 0, 1, 0, 1, 1, 0]]


def test_a_join_shows_its_targets_and_its_walls():
    scene = scene_of(join_regions(ROOMS, targets=[[1, 0, 0, 1, 0, 0, 0]]))
    assert scene.marks[Ink.OPENED].tolist() == [[0, 2]]
    assert np.flatnonzero(scene.ground == Ink.TARGET).tolist() == [0, 1, 3]
    assert scene.heading() == "2 regions joined, cost 1; proved optimal"


def test_a_budget_shows_the_region_that_it_buys():
    scene = scene_of(grow_region(ROOMS, 2))
    assert np.flatnonzero(scene.ground == Ink.GROWN).tolist() == [0, 1, 3]
    assert scene.heading() == "size 3, cost 1 of 2; proved optimal"


def test_routes_run_over_the_walls_that_they_open():
    scene = scene_of(open_routes(ROOMS, 1))
    assert scene.heading() == "1 route, cost 3; proved optimal"
    kinds = [type(shape) for shape in map_figure(scene, 20, detailed=False).shapes]
    assert kinds.index(Stamps) < kinds.index(Lines)


def test_only_dearer_walls_show_a_price():
    scene = scene_of(join_regions(ROOMS, costs=[[9, 9, 2, 9, 2, 5, 9]]))
    assert [(col, text) for _, col, text, _ in scene.numbers] == [(5, "5")]


def test_a_printed_bound_stays_true():
    assert words.cost_caption(2.0, 1.9999999).en.endswith("no plan costs less than 1.99999")
    assert words.growth_caption(2.0, 2.0000001, 1, 1).en.endswith("no plan passes size 2.00001")


def test_one_opened_wall_shows_on_a_large_map():
    blocked = np.zeros((900, 901), bool)
    blocked[:, 450] = True
    scene = scene_of(join_regions(blocked))
    assert len(reduced(scene, 9).marks[Ink.OPENED]) == 1
    pixels = np.asarray(Image.open(io.BytesIO(picture_bytes([scene], "png"))).convert("RGB"))
    opened = (pixels == tuple(bytes.fromhex(COLOURS[Ink.OPENED][1:]))).all(axis=2)
    assert opened[:-60].any()  # The legend is lower.


def test_a_notebook_draws_it():
    assert "proved optimal" in join_regions(ROOMS)._repr_svg_()


def test_a_plan_that_locks_forbid_is_not_called_optimal():
    locked = [[0, 0, 1, 0, 1, 0, 0]]
    assert scene_of(open_routes(ROOMS, 1, locked=locked)).heading() == words.NO_PLAN_FITS.en
    assert scene_of(join_regions(ROOMS, locked=locked)).heading().startswith("no plan joins")
    assert scene_of(open_routes(ROOMS, 2)).heading().startswith("only 1 of 2 routes")


def test_a_grown_region_is_told_from_its_targets():
    scene = scene_of(grow_region(ROOMS, 1, targets=[[1, 0, 0, 0, 0, 0, 0]]))
    assert {Ink.TARGET, Ink.GROWN} <= set(scene.legend)
    assert COLOURS[Ink.TARGET] != COLOURS[Ink.GROWN]


def test_a_pin_does_not_hide_the_cut_around_it():
    source, sink = np.zeros((2, 700, 700), bool)
    source[300, 100] = sink[300, 600] = True
    pipes = route_pipes(np.zeros_like(source), moves=4, source=source, sink=sink, shared_ends=True)
    scene = scene_of(pipes)
    assert words.END_IS_THE_LIMIT in scene.notes
    pixels = np.asarray(Image.open(io.BytesIO(picture_bytes([scene], "png"))).convert("RGB"))
    of_the_cut = (pixels == tuple(bytes.fromhex(COLOURS[Ink.CUT][1:]))).all(axis=2)
    assert of_the_cut[: len(pixels) * 3 // 4].sum() >= 40  # One whole mark, above the legend.
