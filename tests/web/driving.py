"""A real server and a real browser, for the tests, the benchmark and the screenshot."""

import shutil
import threading
from contextlib import contextmanager

from playwright.sync_api import expect, sync_playwright

from gridwright._web.server import address_of, listen, make_server

_FASTEST_FIRST = ("chromium-headless-shell", "chromium", "chromium-browser")
CHROMIUM = next(filter(None, map(shutil.which, _FASTEST_FIRST)), None)
_FLAGS = [
    "--disable-gpu",  # Where there is none, imitating one is far slower than drawing without.
    "--disable-quic",
    "--disable-background-networking",
    "--disable-component-update",
]

expect.set_options(timeout=30_000)  # Only a failing test waits this long, however busy the machine.


@contextmanager
def serving(opened=None, port=0):
    """The address of a server that runs in a thread."""
    server = make_server(opened)
    with listen(port) as listener:
        thread = threading.Thread(target=server.run, args=[[listener]])
        thread.start()
        try:
            yield address_of(listener)
        finally:
            server.should_exit = True
            thread.join()


@contextmanager
def chromium():
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM, args=_FLAGS)
        yield browser
        browser.close()


class Explorer:
    """The page, worked as a user works it. Each action returns once its answer is drawn."""

    def __init__(self, page, address):
        self.page = page
        self.caption = page.locator("#caption")
        self.message = page.locator("#message")
        self.findings = page.locator("#findings")
        page.goto(address)
        self.settle()

    def settle(self):
        expect(self.page.locator("main")).to_have_attribute("aria-busy", "false")
        self.page.evaluate("new Promise(requestAnimationFrame)")

    def wait_until_kept(self):
        """Leaving any sooner would make the browser ask."""
        self.page.evaluate(
            """async () => {
                const { isWriting } = await import("/store.js");
                while (isWriting()) await new Promise(setTimeout);
            }"""
        )

    def reload(self):
        self.wait_until_kept()
        self.page.reload()
        self.settle()

    def field(self, name):
        return self.page.locator(f"aside [name={name}]")

    def state(self, expression):
        """A JavaScript expression of the page's `state` and `board`."""
        return self.page.evaluate(
            f"""async () => {{
                const {{ state, boardOf }} = await import("/state.js");
                const board = boardOf();
                return {expression};
            }}"""
        )

    def rows(self):
        board = self.state("board.toJSON()")
        cells, cols = board["cells"], board["cols"]
        return [cells[start : start + cols] for start in range(0, len(cells), cols)]

    def click(self, name):
        self.page.get_by_role("button", name=name, exact=True).click()
        self.settle()

    def choose(self, name):
        """Pick a problem or a brush."""
        self.page.locator(".segments").get_by_text(name, exact=True).click()
        self.settle()

    def set(self, name, value):
        field = self.field(name)
        if field.evaluate("(field) => field.tagName") == "SELECT":
            field.select_option(value)
        else:
            field.fill(str(value))
            field.press("Tab")
        self.settle()

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)
        self.settle()

    def place_of(self, row, col):
        """Where a cell's centre is in the window."""
        view, box = self.state("state.view"), self.page.locator("#map").bounding_box()
        return (
            box["x"] + view["left"] + (col + 0.5) * view["cell"],
            box["y"] + view["top"] + (row + 0.5) * view["cell"],
        )

    def point_at(self, row, col):
        self.page.mouse.move(*self.place_of(row, col))

    def drag(self, start, end=None, button="left"):
        self.point_at(*start)
        self.page.mouse.down(button=button)
        self.point_at(*end or start)
        self.page.mouse.up(button=button)
        self.settle()

    def open_files(self, *paths, **fields):
        """Choose files in the dialog, after typing in its `fields`."""
        self.click("Open…" if self.state("state.lang") == "en" else "열기…")
        for name, text in fields.items():
            self.page.locator(f"#opener [name={name}]").fill(text)
        self.page.locator("#file").set_input_files(paths)
        expect(self.page.locator("#opener[open]:has(#refusal:empty)")).to_have_count(0)
        self.settle()

    def save(self, button, folder):
        """Press the button with that id, and return the path of what it saves, unpacked."""
        with self.page.expect_download() as download:
            self.page.locator(f"#{button}").click()
        download.value.save_as(path := folder / download.value.suggested_filename)
        if path.suffix == ".zip":
            shutil.unpack_archive(path, folder)
        return path

    def paste(self, text):
        self._hand_over("new ClipboardEvent('paste', { clipboardData: data })", text, None)

    def drop(self, name, content):
        self._hand_over("new DragEvent('drop', { dataTransfer: data })", list(content), name)

    def _hand_over(self, event, content, name):
        before = self.page.evaluate_handle("import('/state.js').then(({ state }) => state.work)")
        self.page.evaluate(
            f"""async ([content, name, before]) => {{
                const {{ state }} = await import("/state.js");
                const data = new DataTransfer();
                if (name) data.items.add(new File([new Uint8Array(content)], name));
                else data.setData("text/plain", content);
                document.dispatchEvent({event});
                const refused = () => document.querySelector(
                    "#message.error:not([hidden]), [open] #refusal:not(:empty)");
                while (state.work === before && !refused()) await new Promise(setTimeout);
            }}""",
            [content, name, before],
        )
        self.settle()

    def colour_at(self, row, col, offset=0.0):
        """The canvas's colour at a cell's centre, or `offset` cells up and left of that."""
        self.settle()
        return self.state(
            f"""(({{ cell, left, top }}) => {{
                const x = left + {col + 0.5 - offset} * cell;
                const y = top + {row + 0.5 - offset} * cell;
                const context = document.getElementById("map").getContext("2d");
                const pixel = context.getImageData(x, y, 1, 1).data.slice(0, 3);
                return "#" + [...pixel].map((byte) => byte.toString(16).padStart(2, "0")).join("");
            }})(state.view)"""
        )

    def screenshot(self, **options):
        self.settle()
        return self.page.screenshot(**options)
