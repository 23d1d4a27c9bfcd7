"""Work outlives a reload, its tab, other tabs and the server."""

import json
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect
from web.driving import Explorer, serving
from web.maps import write_level

from gridwright._formats.core.source import Source
from gridwright._web.documents import open_source

BOARDS = "2\n2\n1 0\n0 0\n3\n0 0 0\n0 1 0\n0 0 0\n"
ROOMS = "3 5\n00100\n11110\n00100\n"
WORK = "JSON.stringify({ ...state.work, origin: null })"


def named(name, text):
    return open_source(Source(name, text.encode()), "walls")


def test_each_tab_keeps_its_own_work_and_the_rest_can_be_brought_back(explorer, address):
    context = explorer.page.context
    explorer.paste(BOARDS)
    explorer.set("board", 2)
    explorer.set("wires", "bending")
    explorer.drag((2, 1))
    work = explorer.state(WORK)
    explorer.wait_until_kept()
    explorer.page.close()

    one, other = (Explorer(context.new_page(), address) for _ in range(2))
    expect(other.message).to_contain_text("Your earlier work is back")
    other.paste(ROOMS)
    other.reload()
    one.reload()
    assert (one.state(WORK), other.rows()[0]) == (work, "..#..")

    other.click("Earlier work…")
    other.page.locator("#kept-works").get_by_text("3 × 3 · edited").click()  # noqa: RUF001
    expect(other.field("wires")).to_be_visible()
    assert other.state(WORK) == work


@pytest.mark.slow
def test_work_outlives_the_server_and_hides_no_file_that_is_named(visit):
    with serving(named("cores.txt", BOARDS)) as address:
        explorer, port = visit(address), urlsplit(address).port
    explorer.drag((1, 1))
    expect(explorer.message).to_contain_text("the server does not reply")
    with serving(port=port):
        expect(explorer.caption).to_have_text("2 of 2 cores, length 0")
        expect(explorer.message).to_be_hidden()
        explorer.reload()
        assert explorer.rows() == ["o.", ".o"]
    with serving(named("rooms.txt", ROOMS), port):
        explorer.reload()
        assert explorer.rows()[0] == "..#.."
        explorer.click("Bring it back")
        expect(explorer.caption).to_have_text("2 of 2 cores, length 0")


@pytest.mark.slow
def test_a_restarted_server_gets_the_maps_file_again(visit, tmp_path):
    files = write_level(tmp_path)
    with serving(open_source(Source.at(files[0]), "walls", None, "0")) as address:
        explorer, port = visit(address), urlsplit(address).port
        explorer.drag((1, 3))
    with serving(port=port):  # The browser never had a file that was named, and must ask for it.
        explorer.reload()
        expect(explorer.message).to_contain_text("The server no longer has level.tmx")
        explorer.open_files(*files, open="0")
        expect(explorer.message).not_to_contain_text("no longer")
    with serving(port=port):
        explorer.reload()
        assert "\n2,0,0,0,0,1,1,0,2,\n" in explorer.save("save-map", tmp_path).read_text()


@pytest.mark.slow
def test_what_is_typed_in_the_dialog_outlives_a_reload(explorer):
    explorer.click("Open…")
    explorer.page.get_by_label("Map text").fill("2,5,7\n7,9,2\n")
    explorer.page.get_by_label("Open values").fill("2,5")
    explorer.reload()
    explorer.click("Open the text")
    expect(explorer.page.locator("#opener")).to_be_hidden()
    explorer.reload()
    assert explorer.rows() == ["..#", "##."]
    expect(explorer.page.locator("#opener")).to_be_hidden()


@pytest.mark.slow
def test_work_that_release_1_kept_comes_back(explorer, address):
    board = {"rows": 1, "cols": 3, "pairs": b".5L\0".decode("utf-16le")}
    rules = {"goal": "grow", "budget": 7}
    work = {"start": None, "problem": "plan", "rules": rules, "boards": [board], "index": 0}
    explorer.page.evaluate("(text) => localStorage.setItem('work', text)", json.dumps(work))
    other = Explorer(explorer.page.context.new_page(), address)
    assert other.rows() == [".5L"]
    expect(other.caption).to_contain_text("of 7")


@pytest.mark.slow
def test_the_browser_asks_before_losing_work_that_it_cannot_keep(explorer):
    asked = []
    explorer.page.on("dialog", lambda dialog: (asked.append(dialog.type), dialog.accept()))
    explorer.click("Random")
    explorer.reload()
    assert not asked
    explorer.page.evaluate("() => { IDBObjectStore.prototype.put = () => { throw Error(); }; }")
    explorer.click("Random")
    explorer.reload()
    assert asked == ["beforeunload"]
