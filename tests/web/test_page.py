"""The page, end to end in Chromium."""

import io
import re
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect
from web.driving import serving

from gridwright import break_walls, route_pipes
from gridwright._draw.palette import COLOURS, DARK_COLOURS, Ink
from gridwright._draw.pictures import picture_bytes
from gridwright._draw.scenes import scene_of
from gridwright._formats.core.source import Source
from gridwright._web.documents import open_source

OPEN_PIPES = "3 5\n.....\n.....\n.....\n"
THREE_ROOMS = "3 5\n00100\n11110\n00100\n"
# The middle core has another core in each straight line.
HEMMED_IN = "1\n5\n0 0 1 0 0\n0 0 0 0 0\n1 0 1 0 1\n0 0 0 0 0\n0 0 1 0 0\n"


def test_painting_changes_the_answer_and_can_be_undone(explorer):
    explorer.paste(OPEN_PIPES)
    expect(explorer.caption).to_have_text("3 routes")

    explorer.drag((0, 2), (1, 2))
    assert explorer.rows() == ["..#..", "..#..", "....."]
    expect(explorer.caption).to_have_text("1 route")
    assert explorer.colour_at(2, 2) == COLOURS[Ink.CUT]
    assert explorer.colour_at(0, 2) == COLOURS[Ink.UNLOCK]

    explorer.drag((0, 2))  # A stroke that starts on a wall erases.
    expect(explorer.caption).to_have_text("2 routes")
    explorer.press("Control+z", "Control+z")
    expect(explorer.caption).to_have_text("3 routes")
    explorer.click("Redo")
    assert explorer.rows() == ["..#..", "..#..", "....."]


@pytest.mark.slow
def test_each_problem_has_an_example_but_a_painted_map_stays(explorer):
    explorer.choose("Cores")
    assert "o" in "".join(explorer.rows())
    explorer.choose("Walls")
    explorer.drag((0, 0))
    painted = explorer.rows()
    explorer.choose("Pipes")
    assert explorer.rows() == painted
    explorer.click("Example")
    assert explorer.rows() != painted


@pytest.mark.slow
def test_random_map_of_a_chosen_size_gets_the_librarys_answer(explorer):
    explorer.set("rows", 40)
    explorer.set("cols", 60)
    explorer.click("Random")
    explorer.set("moves", "8")
    blocked = np.array([[cell == "#" for cell in row] for row in explorer.rows()])
    assert blocked.shape == (40, 60)
    assert blocked.any()
    expect(explorer.caption).to_contain_text(f"{route_pipes(blocked, moves=8).count} route")
    explorer.click("Clear")
    expect(explorer.caption).to_have_text("40 routes")


@pytest.mark.slow
def test_painted_ends_are_shared(explorer):
    explorer.paste("5 7\n" + ".......\n" * 5)
    explorer.choose("Source")
    explorer.drag((2, 1))
    explorer.choose("Sink")
    explorer.drag((2, 5))
    expect(explorer.caption).to_have_text("4 routes")
    expect(explorer.page.locator("[name=moves]")).to_have_value("4")
    explorer.click("Random")  # The ends go with the map that they were painted on.
    expect(explorer.findings).to_contain_text("from the left side to the right side")


@pytest.mark.slow
def test_on_a_large_map_the_cut_shows_over_the_pin_of_its_end(explorer):
    explorer.paste(("." * 300 + "\n") * 300)
    for brush, cell in [("Source", (150, 50)), ("Sink", (150, 250))]:
        explorer.choose(brush)
        explorer.drag(cell)
    expect(explorer.findings).to_contain_text("The end itself is the limit")
    expect(explorer.page.locator("#legend")).to_contain_text("The end itself is the limit")
    assert COLOURS[Ink.CUT] in {explorer.colour_at(150, col) for col in (50, 250)}


@pytest.mark.slow
def test_a_tap_asks_about_a_wall_and_leaves_it(visit):
    explorer = visit(has_touch=True, viewport={"width": 390, "height": 750})
    explorer.paste(THREE_ROOMS)
    before = explorer.rows()
    explorer.page.touchscreen.tap(*explorer.place_of(0, 2))
    expect(explorer.page.locator("#probe")).to_contain_text("5 + 2 + 1 = 8")
    assert explorer.rows() == before
    explorer.page.touchscreen.tap(*explorer.place_of(0, 0))
    assert explorer.rows()[0] == "#.#.."


@pytest.mark.slow
def test_pointing_at_a_wall_shows_its_regions_and_their_sum(explorer):
    explorer.paste(THREE_ROOMS)
    probe = explorer.page.locator("#probe")
    explorer.point_at(0, 2)
    expect(probe).to_contain_text("5 + 2 + 1 = 8")
    expect(probe).to_contain_text("Joins 2 regions; gain 3")
    cells = [(2, 4), (0, 0), (2, 0)]
    large, small, apart = (explorer.colour_at(*cell, offset=0.35) for cell in cells)
    assert len({large, small} - set(COLOURS)) == 2
    assert apart in COLOURS

    explorer.set("width", 3)
    explorer.point_at(1, 2)
    expect(probe).to_contain_text("5 + 2 + 2 + 5 = 14")
    explorer.point_at(0, 0)
    expect(probe).to_be_hidden()


@pytest.mark.slow
def test_routes_play_step_and_pause(explorer):
    explorer.paste(OPEN_PIPES)
    page, laid = explorer.page, explorer.page.locator("#laid-count")
    explorer.click("Step")
    expect(laid).to_have_text("1 / 3")
    assert explorer.colour_at(0, 2) == COLOURS[Ink.ROUTE]
    assert explorer.colour_at(1, 2) == COLOURS[Ink.OPEN]

    # Both clicks in one task, so that no load on the machine can let the play finish between them.
    labels = page.locator("#play").evaluate(
        "(button) => [1, 2].map(() => (button.click(), button.textContent))"
    )
    assert labels == ["Pause", "Play"]
    paused_at = explorer.state("state.laid")
    explorer.settle()
    assert 1 <= explorer.state("state.laid") == paused_at < 3

    explorer.click("Play")
    expect(laid).to_have_text("3 / 3")
    expect(page.locator("#play")).to_have_text("Play")
    assert explorer.colour_at(2, 2) == COLOURS[Ink.ROUTE]


@pytest.mark.slow
def test_wires_switch_between_straight_and_bending(explorer):
    explorer.paste(HEMMED_IN)
    expect(explorer.caption).to_have_text("4 of 5 cores, length 0")
    assert explorer.colour_at(2, 2) == COLOURS[Ink.UNCONNECTED]
    explorer.set("wires", "bending")
    expect(explorer.caption).to_have_text("5 of 5 cores, length 3")
    assert explorer.colour_at(2, 2) == COLOURS[Ink.CORE]


@pytest.mark.slow
def test_every_board_of_a_file_named_at_the_start_is_there(visit):
    boards = b"2\n2\n1 0\n0 0\n3\n0 0 0\n0 1 0\n0 0 0\n"
    with serving(open_source(Source("input.txt", boards), "walls")) as address:
        explorer = visit(address)
        expect(explorer.caption).to_have_text("1 of 1 core, length 0")
        explorer.set("board", 2)
        expect(explorer.caption).to_have_text("1 of 1 core, length 1")


def test_maps_come_by_drop_and_by_dialog(explorer):
    image = io.BytesIO()
    Image.fromarray(np.array([[255, 0, 255], [255, 255, 255]], np.uint8)).save(image, "PNG")
    explorer.drop("level.png", image.getvalue())
    assert explorer.rows() == [".#.", "..."]

    explorer.click("Open…")
    explorer.page.get_by_label("Map text").fill("2,5,7\n7,9,2\n")
    explorer.page.get_by_label("Open values").fill("2,5")
    explorer.page.get_by_label("Locked values").fill("9")
    explorer.click("Open the text")
    expect(explorer.caption).to_have_text("0 routes")
    assert explorer.rows() == ["..#", "#L."]


def test_errors_show_as_text_and_keep_the_map(explorer):
    before = explorer.rows()
    explorer.drop("<img src=x>.txt", b"3 5\n.....\n..?..\n")
    expect(explorer.message).to_contain_text("Not opened: <img src=x>.txt")
    assert explorer.message.locator("img").count() == 0

    explorer.set("source", "painted")
    expect(explorer.message).to_contain_text("no source cell is painted")
    expect(explorer.caption).to_be_empty()
    explorer.click("Undo")
    expect(explorer.message).to_be_hidden()
    assert explorer.rows() == before

    explorer.set("rows", 10_000)
    explorer.set("cols", 501)
    expect(explorer.message).to_contain_text("at most 5,000,000 cells")
    assert explorer.state("[board.rows, board.cols]") == [10_000, len(before[0])]


@pytest.mark.slow
def test_a_late_reply_does_not_replace_a_newer_one(explorer):
    explorer.paste(OPEN_PIPES)
    # The next reply is held back, and ignores being aborted, until the test lets it go.
    explorer.page.evaluate(
        """() => {
            const realFetch = fetch;
            window.fetch = async (url, { signal, ...options }) => {
                window.fetch = realFetch;
                const scene = await (await realFetch(url, options)).json();
                await new Promise((resolve) => (window.letGo = resolve));
                return { ok: true, json: async () => scene };
            };
        }"""
    )
    explorer.page.mouse.click(*explorer.place_of(0, 2))
    explorer.drag((1, 2))
    expect(explorer.caption).to_have_text("1 route")
    explorer.page.evaluate(
        "async () => { while (!window.letGo) await new Promise(requestAnimationFrame); letGo(); }"
    )
    explorer.settle()
    assert explorer.caption.inner_text() == "1 route"


@pytest.mark.slow
def test_zoom_keeps_the_cell_under_the_pointer_and_pan_paints_nothing(explorer):
    before, fitted, place = explorer.rows(), explorer.state("state.view"), explorer.place_of(3, 4)
    explorer.point_at(3, 4)
    explorer.page.mouse.wheel(0, -200)
    while explorer.state("state.view.cell") == fitted["cell"]:
        explorer.settle()
    assert explorer.state("state.view.cell") > fitted["cell"]
    assert explorer.place_of(3, 4) == pytest.approx(place, abs=1)

    target = explorer.place_of(4, 6)
    explorer.drag((3, 4), (4, 6), button="right")
    assert explorer.place_of(3, 4) == pytest.approx(target, abs=1)
    assert explorer.rows() == before
    explorer.click("Fit")
    assert explorer.state("state.view") == fitted


@pytest.mark.slow
def test_a_pinch_zooms_and_paints_nothing(visit):
    explorer = visit(has_touch=True)
    before, cell = explorer.rows(), explorer.state("state.view.cell")
    screen = explorer.page.context.new_cdp_session(explorer.page)
    first, near, far = (explorer.place_of(9, col) for col in (2, 4, 6))
    for kind, *fingers in [
        ("Start", first),
        ("Start", first, near),
        ("Move", first, far),
        ("End",),
    ]:
        points = [{"id": number, "x": x, "y": y} for number, (x, y) in enumerate(fingers)]
        screen.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": points})
    explorer.settle()
    assert explorer.state("state.view.cell") == pytest.approx(2 * cell)
    assert explorer.rows() == before


def test_copy_and_download(visit):
    explorer = visit(permissions=["clipboard-read", "clipboard-write"])
    explorer.paste(THREE_ROOMS)
    explorer.drag((0, 0))
    explorer.click("Copy as contest text")
    expect(explorer.message).to_contain_text("Copied.")
    assert explorer.page.evaluate("navigator.clipboard.readText()") == "3 5\n10100\n11110\n00100\n"

    saved = {}
    for kind in ("SVG", "PNG"):
        with explorer.page.expect_download() as download:
            explorer.click(f"Save {kind}")
        saved[download.value.suggested_filename] = download.value.path()
    assert "3 regions" in "".join(ElementTree.parse(saved["map-walls.svg"]).getroot().itertext())
    with Image.open(saved["map-walls.png"]) as picture:
        assert picture.format == "PNG"


def test_the_keyboard_alone_is_enough(explorer):
    explorer.paste(OPEN_PIPES)
    explorer.press("Tab", "ArrowRight")  # From Pipes to Walls.
    expect(explorer.caption).to_have_text("1 region")
    for _ in range(12):
        if explorer.page.evaluate("document.activeElement.id") != "map":
            explorer.press("Tab")
    explorer.press("ArrowRight", "Shift+ArrowDown", "Shift+ArrowDown")
    expect(explorer.page.locator("#probe")).to_contain_text("9 + 3 + 1 = 13")
    explorer.press("Alt+ArrowRight", "2", "Space")
    assert explorer.rows() == [".#...", ".#...", ".#..L"]
    expect(explorer.page.locator("#announcer")).to_have_text("row 2, column 4: Locked")


@pytest.mark.slow
def test_language_and_theme_follow_the_browser_until_chosen(visit):
    explorer = visit(locale="ko-KR", color_scheme="dark", viewport={"width": 360, "height": 700})
    page = explorer.page
    explorer.paste(OPEN_PIPES)
    expect(explorer.caption).to_have_text("경로 3개")
    assert explorer.colour_at(1, 2, offset=0.35) == DARK_COLOURS[Ink.OPEN]
    names = "gridwright English SVG PNG GeoJSON GPKG pasted txt map x forward"
    assert set(re.findall("[A-Za-z]+", page.inner_text("body"))) == set(names.split())
    assert page.evaluate("document.documentElement.scrollWidth") == 360

    explorer.click("밝게")
    assert explorer.colour_at(1, 2, offset=0.35) == COLOURS[Ink.OPEN]
    explorer.click("English")
    expect(explorer.caption).to_have_text("3 routes")
    page.reload()
    expect(page.locator("html")).to_have_attribute("data-theme", "light")
    expect(page.locator("html")).to_have_attribute("lang", "en")


@pytest.mark.slow
def test_an_svg_in_the_browser_looks_like_its_png(browser):
    blocked = np.random.default_rng(1).random((9, 14)) < 0.3
    scenes = [scene_of(solve(blocked)) for solve in (route_pipes, break_walls)]
    png = Image.open(io.BytesIO(picture_bytes(scenes, "png")))
    with browser.new_context(device_scale_factor=2) as context:
        page = context.new_page()
        page.set_content(picture_bytes(scenes, "svg").decode())
        svg = Image.open(io.BytesIO(page.locator("svg").screenshot())).convert("RGB")
    assert svg.size == png.size
    unlike = np.abs(np.asarray(svg, int) - np.asarray(png, int)).max(axis=2) > 60
    assert unlike.mean() < 0.03  # The fonts differ.
