import os

import httpx
import pytest
from web.driving import CHROMIUM, Explorer, chromium, serving

from gridwright import grow_region


@pytest.fixture(scope="package")
def address():
    with serving() as address:
        yield address


@pytest.fixture(scope="package")
def browser():
    if CHROMIUM is None:
        if os.environ.get("GRIDWRIGHT_REQUIRE_BROWSER"):
            pytest.fail("GRIDWRIGHT_REQUIRE_BROWSER is set, but there is no chromium on PATH")
        pytest.skip("the page's tests need chromium on PATH")
    with chromium() as browser:
        yield browser


@pytest.fixture
def visit(browser, address):
    """Opens the page. The test fails if a script throws, or if anything else is fetched."""
    contexts, faults = [], []

    def visit(address=address, **options):
        contexts.append(browser.new_context(**options))
        page = contexts[-1].new_page()
        page.on("pageerror", faults.append)
        page.on("request", lambda sent: address.rstrip("/") in sent.url or faults.append(sent.url))
        return Explorer(page, address)

    yield visit
    for context in contexts:
        context.close()
    assert not faults


@pytest.fixture
def explorer(visit):
    return visit()


@pytest.fixture
def client(address):
    with httpx.Client(base_url=address, trust_env=False, timeout=60) as client:
        yield client


@pytest.fixture
def poor_search(monkeypatch):
    """A budget of 3 or more buys nothing unless the search starts from a plan."""

    def fall_short(grid, budget, start=None, **more):
        return grow_region(grid, budget if start or budget < 3 else 0, start=start, **more)

    monkeypatch.setattr("gridwright._cli.maps.inputs.goals.grow_region", fall_short)
