"""The server's guards and refusals, and the command that starts it."""

import http.client
import json
import socket
import subprocess
import sys
import threading
from contextlib import closing
from types import SimpleNamespace
from urllib.parse import urlsplit

import httpx
import pytest
from PIL import Image
from web.driving import serving

from gridwright._cli import main
from gridwright._web import limits
from gridwright._web.server import listen

QUESTION = {
    "problem": "pipes",
    "cols": 3,
    "cells": ".#....",
    "moves": "forward",
    "source": "left",
    "sink": "right",
    "wires": "straight",
    "tab": "one",
    "number": 1,
}


def upload(client, name, content):
    query = {"name": name, "size": len(content), "problem": "walls"}
    return client.post("api/open", params=query, content=content)


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "elsewhere.invalid"},
        {"Host": "127.0.0.1.elsewhere.invalid"},
        {"Host": "localhost:80@elsewhere.invalid"},
        {"Origin": "http://elsewhere.invalid"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
    ],
)
def test_a_foreign_host_or_origin_is_refused(client, headers):
    assert client.get("", headers=headers).status_code == 403
    assert client.post("api/setup", headers=headers).status_code == 403


def test_the_page_may_load_nothing_from_elsewhere(client):
    reply = client.get("", headers={"Host": "localhost:9", "Origin": "http://localhost:9"})
    assert reply.status_code == 200
    assert "default-src 'self'" in reply.headers["Content-Security-Policy"]


@pytest.mark.parametrize("path", ["app.py", "%2e%2e/app.py", "page/main.js"])
def test_only_the_pages_files_are_served(client, path):
    assert client.get(path).status_code == 404


def test_an_uploaded_ros_file_cannot_name_a_path(client, tmp_path):
    Image.new("L", (2, 2), 254).save(tmp_path / "map.pgm")
    settings = "resolution: 1\norigin: [0, 0, 0]\nnegate: 0\noccupied_thresh: 0.6\nfree_thresh: 0.1"
    reply = upload(client, tmp_path / "map.yaml", f"image: {tmp_path / 'map.pgm'}\n{settings}")
    assert reply.status_code == 400
    assert "second file" in reply.text


def test_a_long_request_is_refused_before_it_is_sent(address):
    connection = http.client.HTTPConnection(urlsplit(address).netloc)
    connection.request("POST", "/api/solve", headers={"Content-Length": str(2**40)})
    assert connection.getresponse().status == 413
    connection.close()


def test_a_long_request_of_unstated_length_is_refused(client):
    pieces = (bytes(2**20) for _ in range(limits.MAX_REQUEST_BYTES // 2**20 + 1))
    assert client.post("api/solve", content=pieces).status_code == 413


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"P4 3000 3000 " + bytes(3000 * 3000 // 8), "the limit is 5,000,000"),
        (b"1 10001\n" + b"0" * 10_001, "no side may pass 10,000"),
        (b"10001\n" + b"1\n1\n" * 10_001, "at most 10,000 boards"),
        (b"", "empty"),
    ],
    ids=["cells", "side", "boards", "empty"],
)
def test_a_map_past_the_limits_is_refused(client, content, cause):
    reply = upload(client, "map", content)
    assert reply.status_code == 400
    assert cause in reply.text


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ("{", "not JSON"),
        ("[" * 100_000, "not JSON"),
        ("[]", "no board"),
        *(
            (json.dumps(QUESTION | change), cause)
            for change, cause in [
                ({"cells": "....."}, "whole rows"),
                ({"cells": "..가"}, "whole rows"),
                ({"cols": 0}, "cols cannot be 0"),
                ({"moves": [4]}, "moves cannot be"),
                ({"problem": "walls"}, "connectivity cannot be"),
                ({"sink": "top"}, "opposite"),
                ({"source": "right", "moves": 4}, "both start and end at the right side"),
                ({"source": "/etc/hosts"}, "source cannot be"),
                ({"radius": "--help"}, "Body radius: "),
                ({"file": "gone"}, "does not have this map's file"),
            ]
        ),
    ],
    ids=lambda value: value[:20],
)
def test_a_bad_question_is_told_why(client, body, cause):
    reply = client.post("api/solve", content=body)
    assert reply.status_code == 400
    assert cause in reply.text


def test_contest_text_says_when_it_drops_a_kind_of_cell(client):
    reply = client.post("api/text", json=QUESTION).json()
    assert (reply["text"], reply["whole"]) == ("2 3\n.x.\n...\n", True)
    assert not client.post("api/text", json=QUESTION | {"cells": ".L...."}).json()["whole"]


@pytest.fixture
def search(monkeypatch):
    """Makes wiring endless, and tells when it has `started` and been `stopped`."""
    search = SimpleNamespace(started=threading.Event(), stopped=threading.Event())

    def wire_for_ever(*_, progress, **__):
        search.started.set()
        try:
            while not search.stopped.wait(0.01):
                progress(1, 2)
        finally:
            search.stopped.set()

    monkeypatch.setattr("gridwright._cli.maps.cores.wire_cores", wire_for_ever)
    yield search
    search.stopped.set()


def start_search(address, search):
    connection = http.client.HTTPConnection(urlsplit(address).netloc)
    connection.request("POST", "/api/solve", json.dumps(QUESTION | {"problem": "cores"}))
    assert search.started.wait(60)
    return connection


def test_a_search_tells_how_far_it_is_and_stops_when_asked(address, client, search):
    with closing(start_search(address, search)) as connection:
        while not (news := client.post("api/news", json=QUESTION | {"stop": False}).json()):
            pass
        assert news["progress"]["en"] == "1 of 2 cores decided"
        client.post("api/news", json=QUESTION | {"stop": True})
        assert b"stopped before it had an answer" in connection.getresponse().read()


def test_a_search_stops_when_the_page_gives_up_on_it(address, search):
    start_search(address, search).close()
    assert search.stopped.wait(60)


def test_a_search_stops_with_the_server(search):
    with serving() as address:
        connection = start_search(address, search)
    with closing(connection):
        assert b"was stopped" in connection.getresponse().read()


def test_it_listens_on_loopback_and_finds_a_free_port(monkeypatch):
    with listen(0) as first:
        monkeypatch.setattr("gridwright._web.server.USUAL_PORT", first.getsockname()[1])
        with listen(None) as second:
            assert second.getsockname()[0] == "127.0.0.1"
            assert second.getsockname() != first.getsockname()


def test_a_port_in_use_is_a_clear_error(capsys):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert main(["explore", "--no-browser", "--port", str(port)]) == 2
    assert f"port {port} is in use" in capsys.readouterr().err


def test_a_missing_file_is_a_clear_error(tmp_path, capsys):
    assert main(["explore", "--no-browser", str(tmp_path / "absent.txt")]) == 2
    assert "absent.txt" in capsys.readouterr().err


def test_the_command_serves_its_file(tmp_path):
    (tmp_path / "land.csv").write_text("2,5\n7,2\n")
    words = ["explore", tmp_path / "land.csv", "--open", "2,5", "--port", "0", "--no-browser"]
    with subprocess.Popen(
        [sys.executable, "-m", "gridwright", *words], stdout=subprocess.PIPE
    ) as server:
        try:
            address = server.stdout.readline().decode().strip()
            setup = httpx.post(f"{address}api/setup", trust_env=False, timeout=60).json()
        finally:
            server.terminate()
    assert setup["opened"]["boards"] == [{"cols": 2, "cells": "..#."}]
