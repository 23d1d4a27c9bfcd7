"""The Plan tab: corridors follow the walls, prices and targets that are painted, and the budget."""

import time

import numpy as np
import pytest
from playwright.sync_api import expect
from web.maps import as_text

from gridwright._draw.palette import COLOURS, Ink
from gridwright._solvers.plans import solve

# Rooms of 6, 3 and 9 cells, with walls two and one thick between them.
ROOMS = "..##.#...\n" * 3


@pytest.fixture
def planner(explorer):
    explorer.choose("Plan")
    explorer.paste(ROOMS)
    return explorer


def opened(explorer):
    """The walls that the plan on show opens."""
    marks = explorer.state("state.answer.scene.marks.map(({ cells }) => [...cells])")
    return sorted(np.reshape(marks, (-1, 2)).tolist())


def test_the_example_has_an_answer_for_each_goal(explorer):
    explorer.choose("Plan")
    for goal in ("grow", "routes", "join"):
        explorer.set("goal", goal)
        expect(explorer.caption).to_contain_text("proved optimal")
        assert opened(explorer)


@pytest.mark.slow
def test_corridors_go_round_prices_and_locks(planner):
    expect(planner.caption).to_have_text("3 regions joined, cost 3; proved optimal")
    planner.choose("Wall price")
    planner.set("price", 7)
    planner.drag((0, 5), (2, 5))
    expect(planner.caption).to_contain_text("cost 9")
    planner.set("price", 2)
    planner.drag((1, 5))
    planner.choose("Locked")
    planner.drag((0, 2), (1, 2))
    expect(planner.caption).to_contain_text("cost 4")
    assert opened(planner) == [[1, 5], [2, 2], [2, 3]]


@pytest.mark.slow
def test_painted_targets_are_the_only_ones(planner):
    planner.choose("Target")
    planner.drag((0, 4))
    planner.drag((0, 8))
    assert planner.colour_at(0, 8) != planner.colour_at(1, 8)
    expect(planner.caption).to_have_text("2 regions joined, cost 1; proved optimal")


@pytest.mark.slow
def test_dragging_the_budget_is_one_step_to_undo(planner):
    planner.set("goal", "grow")
    planner.set("budget", 0)
    expect(planner.caption).to_contain_text("size 9, cost 0 of 0")
    slider = planner.page.locator("#budget").bounding_box()
    mouse, level = planner.page.mouse, slider["y"] + slider["height"] / 2
    mouse.move(slider["x"] + 2, level)
    mouse.down()
    mouse.move(slider["x"] + slider["width"] / 2, level, steps=5)
    planner.settle()
    expect(planner.caption).to_contain_text("size 18, cost 3 of")  # Before the button is let go.
    mouse.up()
    planner.click("Undo")
    expect(planner.field("budget")).to_have_value("0")
    expect(planner.caption).to_contain_text("size 9, cost 0 of 0")


@pytest.mark.slow
@pytest.mark.usefixtures("poor_search")
def test_raising_the_budget_never_lowers_the_size(planner):
    planner.paste("..#..####.\n")
    planner.set("goal", "grow")
    planner.set("budget", 2)
    planner.page.locator("#budget").press("ArrowRight")
    expect(planner.caption).to_contain_text("size 4, cost 1 of 3")


@pytest.mark.slow
def test_routes_are_drawn_through_the_opened_walls(planner):
    planner.set("goal", "routes")
    planner.set("count", 2)
    expect(planner.caption).to_have_text("2 routes, cost 6; proved optimal")
    assert planner.state("state.answer.scene.paths.length") == 2


@pytest.mark.slow
def test_prices_and_the_goal_outlive_a_reload(planner):
    planner.choose("Wall price")
    planner.drag((0, 5), (2, 5))
    planner.set("goal", "grow")
    planner.reload()
    assert planner.rows() == ["..##.5..."] * 3
    expect(planner.caption).to_contain_text("size 18, cost 7 of 8")


def test_a_plan_for_contest_text_can_be_carried_out(planner):
    planner.paste("1 5\n01100\n")
    planner.click("Open these walls")
    assert planner.rows() == ["....."]
    expect(planner.page.locator("#carry-out")).to_be_disabled()


@pytest.mark.slow
def test_a_double_click_carries_out_one_plan(planner):
    planner.set("goal", "grow")
    planner.set("budget", 2)
    planner.page.locator("#carry-out").dblclick(delay=150)
    expect(planner.message).to_contain_text("Opened 1 wall.")
    assert "".join(planner.rows()).count("#") == ROOMS.count("#") - 1
    expect(planner.page.locator("#carry-out")).to_be_enabled()  # There is a next plan.


@pytest.mark.slow
def test_a_mark_changes_no_wall(planner):
    planner.choose("Locked")
    planner.drag((0, 3), (1, 3))
    planner.choose("Target")
    planner.drag((0, 1), (0, 6))
    planner.choose("Wall price")
    planner.drag((1, 3))
    expect(planner.message).to_contain_text("A price goes on a wall")
    planner.drag((1, 1), (1, 6))
    assert planner.rows()[:2] == [".T#LT#T..", "..5L.5..."]
    planner.drag((1, 2), (1, 6))  # Taking prices off leaves the walls.
    assert planner.rows()[1] == "..#L.#..."


@pytest.mark.slow
def test_routes_that_locks_forbid_get_the_commands_sentence(planner):
    planner.choose("Locked")
    planner.drag((0, 5), (2, 5))
    planner.set("goal", "routes")
    expect(planner.findings).to_contain_text("locked cells are in the way")
    expect(planner.caption).to_have_text("no plan makes room for a route")


@pytest.mark.slow
def test_the_goal_outlives_a_visit_to_another_tab(explorer):
    explorer.choose("Plan")
    explorer.set("goal", "grow")
    explorer.choose("Walls")
    explorer.choose("Plan")
    expect(explorer.field("goal")).to_have_value("grow")


@pytest.mark.slow
def test_pointing_at_a_corridors_row_shows_it_on_the_map(planner):
    rows = planner.findings.locator("tbody tr")
    expect(rows).to_have_count(2)
    for row in rows.all():
        cell = [int(text) for text in row.locator("td").all_inner_texts()[1:3]]
        assert planner.colour_at(*cell) != COLOURS[Ink.MARKED]
        row.hover()
        assert planner.colour_at(*cell) == COLOURS[Ink.MARKED]


@pytest.mark.slow
def test_a_long_search_shows_its_plan_and_can_be_stopped_and_given_more_time(planner, monkeypatch):
    """No search is let finish, however quick the solver and the machine become."""

    def search_for_ever(search, *more):
        found = next(search)
        return follow(iter(lambda: time.sleep(0.01) or found, None), *more)

    follow, page = solve._follow, planner.page
    monkeypatch.setattr(solve, "_follow", search_for_ever)
    page.evaluate(
        """(text) => {
            const data = new DataTransfer();
            data.setData("text/plain", text);
            document.dispatchEvent(new ClipboardEvent("paste", { clipboardData: data }));
        }""",
        as_text(np.random.default_rng(1).random((40, 40)) < 0.66),
    )
    for _ in range(2):
        expect(page.locator("#status")).to_contain_text("Searching… gap")
        assert opened(planner)
        expect(page.locator("#carry-out")).to_be_disabled()
        planner.click("Stop")
        expect(planner.findings).to_contain_text("the best plan so far")
        planner.click("Command line…")
        expect(page.locator("#command-notes")).to_contain_text("You stopped this search")
        line = page.inner_text("#command-line")
        planner.click("Close")
        page.locator("#more-time").click()
    assert "--seconds" in line
