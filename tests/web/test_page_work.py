"""The page loses nothing in silence, and shows no value that the answer is not for."""

import io
import re

import numpy as np
import pytest
from formats.samples import tmx, tmx_layer
from PIL import Image
from playwright.sync_api import expect

CLIPBOARD = ["clipboard-read", "clipboard-write"]
ROOMS = "3 5\n00100\n11110\n00100\n"


def cores_text(*boards):
    """Boards of 7 x 7, each with one core."""
    lines = [str(len(boards))]
    for core in boards:
        lines += ["7", *(" ".join(str(int((r, c) == core)) for c in range(7)) for r in range(7))]
    return "\n".join(lines) + "\n"


def copied(explorer):
    explorer.click("Copy as contest text")
    expect(explorer.message).to_contain_text("Copied")
    return explorer.page.evaluate("navigator.clipboard.readText()")


@pytest.mark.slow
def test_copy_takes_every_board_and_names_a_broken_limit(visit):
    explorer = visit(permissions=CLIPBOARD)
    explorer.paste(cores_text((1, 1), (3, 3)))
    assert copied(explorer) == cores_text((1, 1), (3, 3))
    expect(explorer.message.locator("p")).to_have_text("Copied all 2 boards.")

    explorer.set("board", 2)
    explorer.set("rows", 6)
    explorer.click("Copy as contest text")
    expect(explorer.message).to_contain_text("board 2 is not square")
    explorer.set("cols", 6)
    assert copied(explorer).count("\n") == 16
    expect(explorer.message).to_contain_text("outside the contest's limits (line 10")

    explorer.choose("Walls")
    assert copied(explorer).startswith("6 6\n")
    expect(explorer.message).to_contain_text("the other boards are left out")
    explorer.set("connectivity", "8")
    copied(explorer)
    expect(explorer.message).to_contain_text("Left out: Cells join.")


@pytest.mark.slow
def test_a_typed_number_counts_without_being_entered(explorer):
    explorer.paste(ROOMS)
    explorer.field("width").fill("3")
    expect(explorer.caption).to_have_text("3 regions, highest gain 9")

    explorer.paste(cores_text((1, 1), (3, 3)))
    explorer.field("board").fill("2")
    explorer.drag((0, 0))
    assert explorer.state("[state.work.index, board.cells[0]]") == [1, ord("o")]


@pytest.mark.parametrize("text", ["4", "1.5"])
@pytest.mark.slow
def test_a_number_that_cannot_count_says_so_and_goes(explorer, text):
    explorer.choose("Walls")
    explorer.field("width").fill(text)
    expect(explorer.message).to_contain_text("Break width takes an odd number from 1 to 99")
    explorer.press("Tab")
    expect(explorer.field("width")).to_have_value("1")


@pytest.mark.slow
def test_moves_give_way_to_the_ends_openly_and_come_back(explorer):
    note = explorer.page.locator("#moves-note")
    explorer.set("source", "top")
    expect(explorer.field("moves")).to_have_value("4")
    expect(note).to_be_visible()
    explorer.set("sink", "bottom")
    expect(explorer.field("moves")).to_have_value("forward")
    expect(note).to_be_hidden()
    explorer.set("sink", "top")
    expect(explorer.message).to_contain_text("cannot both start and end at the top side")


@pytest.mark.slow
def test_pasting_in_a_number_field_takes_a_number_and_opens_a_map(visit):
    explorer = visit(permissions=CLIPBOARD)
    for text, rows in [("21", "21"), (ROOMS, "3")]:
        explorer.page.evaluate("(text) => navigator.clipboard.writeText(text)", text)
        explorer.field("rows").select_text()
        explorer.press("Control+v")
        expect(explorer.field("rows")).to_have_value(rows)
    assert explorer.rows() == ["..#..", "####.", "..#.."]


@pytest.mark.slow
def test_what_is_cropped_comes_back(explorer):
    explorer.paste(ROOMS)
    explorer.set("rows", 1)
    explorer.set("cols", 2)
    explorer.drag((0, 0))
    explorer.set("rows", 4)
    explorer.set("cols", 5)
    assert explorer.rows() == ["#.#..", "####.", "..#..", "....."]


@pytest.mark.slow
def test_looking_at_another_board_keeps_redo(explorer):
    explorer.paste(cores_text((1, 1), (3, 3)))
    explorer.drag((0, 0), (0, 2))
    explorer.click("Undo")
    explorer.set("board", 2)
    explorer.click("Redo")
    expect(explorer.field("board")).to_have_value("1")
    assert explorer.rows()[:2] == ["ooo....", ".o....."]


@pytest.mark.slow
def test_a_walls_sum_lies_beside_the_map_and_does_not_move_it(visit):
    explorer = visit(viewport={"width": 390, "height": 750})
    explorer.choose("Walls")
    before = explorer.page.locator("#map").bounding_box()
    explorer.point_at(9, 8)
    expect(explorer.page.locator("#probe")).to_be_in_viewport(ratio=1)
    assert explorer.page.locator("#probe").bounding_box()["y"] >= before["y"] + before["height"]
    assert explorer.page.locator("#map").bounding_box() == before


@pytest.mark.slow
def test_a_map_of_several_layers_asks_which_holds_the_walls(explorer):
    layers = (
        tmx_layer('encoding="csv"', ",".join(tiles * 3), name)
        for name, tiles in (("Trees", "70000"), ("Rocks", "00007"))
    )
    explorer.drop("level.tmx", tmx(*layers).encode())
    expect(explorer.page.locator("#asking")).to_have_text("Which one holds the walls?")
    expect(explorer.page.locator("#refusal")).not_to_contain_text("--")
    explorer.click("Rocks")
    expect(explorer.page.locator("#opener")).to_be_hidden()
    assert explorer.rows() == ["....#"] * 3


@pytest.mark.slow
def test_a_rule_that_failed_is_not_applied_to_the_next_file(explorer):
    explorer.click("Open…")
    explorer.page.get_by_label("Map text").fill("2,5\n7\n")
    explorer.page.get_by_label("Open values").fill("0")
    explorer.click("Open the text")
    expect(explorer.page.locator("#refusal")).to_contain_text("line 2")  # The dialog stays.
    image = io.BytesIO()
    Image.fromarray(np.array([[255, 0]], np.uint8)).save(image, "PNG")
    explorer.drop("level.png", image.getvalue())
    expect(explorer.page.locator("#opener")).to_be_hidden()
    assert explorer.rows() == [".#"]


@pytest.mark.slow
def test_on_a_phone_a_message_is_in_sight_in_korean_and_goes_with_its_map(visit):
    explorer = visit(locale="ko-KR", viewport={"width": 390, "height": 600})
    explorer.page.locator("#save-png").scroll_into_view_if_needed()
    explorer.paste("3 5\n00100\n11?10\n00100\n")
    expect(explorer.message).to_be_in_viewport(ratio=1)
    assert not re.search("[a-z]{4}", explorer.message.inner_text().replace("pasted.txt", ""))
    assert (
        "3번째 줄" in explorer.message.inner_text()
    )  # The line at fault, though the tab is Pipes.
    explorer.paste(ROOMS)
    expect(explorer.message).to_be_hidden()
