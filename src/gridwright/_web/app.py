"""The routes. All but the page's own files are private to the page."""

import asyncio
import hashlib
import json
from collections.abc import Callable
from importlib import resources
from itertools import accumulate, pairwise
from pathlib import PurePath
from urllib.parse import quote

from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route
from starlette.types import ASGIApp

from gridwright._base.errors import GridError, printable
from gridwright._base.words import Words
from gridwright._formats.core.errors import UndecidedError
from gridwright._web import downloads, limits, replies
from gridwright._web.desk import Desk, ForgottenError
from gridwright._web.documents import PASTED, Opened, base_name, open_source, source_among
from gridwright._web.examples import EXAMPLES
from gridwright._web.guard import limited_body, local_only
from gridwright._web.question import PROBLEMS, Question

# Stated here because `mimetypes` asks the Windows registry, which may call JavaScript plain text.
MEDIA_TYPES = {
    "html": "text/html",
    "css": "text/css",
    "js": "text/javascript",
    "svg": "image/svg+xml",
}

_NO_MEMORY = Words("there is not enough memory", "메모리가 부족합니다")
_NO_FILES = Words("the request names no files", "요청에 파일 이름이 없습니다")

_Reply = replies.Json | downloads.Download | None


def make_app(opened: Opened | None, is_stopping: Callable[[], bool]) -> ASGIApp:
    """The application, whose page starts with the `opened` file, or with an example."""
    desk = Desk(opened.document if opened else None)
    first = _kept(desk, opened) if opened else None
    setup = {
        "style": replies.STYLE,
        "limits": {
            "cells": limits.MAX_CELLS,
            "side": limits.MAX_SIDE,
            "bytes": limits.MAX_REQUEST_BYTES,
        },
        "examples": {problem: board.to_json() for problem, board in EXAMPLES.items()},
        "pastedName": PASTED,
        "opened": first,
        # Work that the browser kept belongs to the file that its page started with.
        "startedWith": first and hashlib.sha256(json.dumps(first).encode()).hexdigest(),
    }
    routes = [
        *_page_routes(),
        Route("/api/setup", lambda _: JSONResponse(setup), methods=["POST"]),
        _open_route(desk),
        _solve_route(desk, is_stopping),
        *_question_routes(desk),
    ]
    handlers = dict.fromkeys((GridError, MemoryError, ClientDisconnect), _refusal)
    return local_only(Starlette(routes=routes, exception_handlers=handlers))


def _page_routes() -> list[Route]:
    """A route for each file of the page. They are read now, so no request leads to a path."""

    def route(name: str, content: bytes) -> Route:
        media_type = MEDIA_TYPES[PurePath(name).suffix[1:]]
        path = "/" + name.removesuffix("index.html")
        return Route(path, lambda _: Response(content, media_type=media_type))

    files = (resources.files("gridwright._web") / "page").iterdir()
    return [
        route(file.name, file.read_bytes())
        for file in files
        if PurePath(file.name).suffix[1:] in MEDIA_TYPES
    ]


def _open_route(desk: Desk) -> Route:
    """The body holds the files end to end, and the query their names and sizes."""

    def read(request: Request, body: bytes) -> replies.Json:
        query = request.query_params
        if query.get("problem") not in PROBLEMS:
            raise GridError(Words("the request names no problem", "요청에 문제 이름이 없습니다"))
        names, sizes = query.getlist("name"), query.getlist("size")
        if not names or len(names) != len(sizes) or not all(map(_is_size, sizes)):
            raise GridError(_NO_FILES)
        spans = pairwise(accumulate(map(int, sizes), initial=0))
        files = {_harmless(name): body[a:b] for name, (a, b) in zip(names, spans, strict=True)}
        source = source_among(files, query.get("layer"))
        opened = open_source(source, query["problem"], None, query.get("open"), query.get("lock"))
        return _kept(desk, opened)

    async def endpoint(request: Request) -> Response:
        return JSONResponse(await run_in_threadpool(read, request, await limited_body(request)))

    return Route("/api/open", endpoint, methods=["POST"])


def _solve_route(desk: Desk, is_stopping: Callable[[], bool]) -> Route:
    # A drag on a large map drops many questions. They wait here, and are skipped in their turn.
    turn = asyncio.Semaphore(limits.MAX_SOLVES_AT_ONCE)

    def solve(body: bytes, check_in: Callable[[], None]) -> Response:
        answer = desk.solve(Question(body), check_in)
        warnings = list(map(replies.in_both_languages, answer.warnings))
        reply = replies.report_reply(answer.report) | {"name": answer.name, "warnings": warnings}
        return JSONResponse(reply)

    async def endpoint(request: Request) -> Response:
        body = await limited_body(request)
        async with turn:
            if await request.is_disconnected():
                raise ClientDisconnect
            return await run_in_threadpool(solve, body, _checking_in(request, is_stopping))

    return Route("/api/solve", endpoint, methods=["POST"])


def _checking_in(request: Request, is_stopping: Callable[[], bool]) -> Callable[[], None]:
    """A check for a search to make from its thread. It raises once no one wants the answer."""
    loop = asyncio.get_running_loop()

    def check_in() -> None:
        if is_stopping():
            raise HTTPException(503, "the server was stopped")
        if asyncio.run_coroutine_threadsafe(request.is_disconnected(), loop).result():
            raise ClientDisconnect

    return check_in


def _question_routes(desk: Desk) -> list[Route]:
    def news(question: Question) -> replies.Json | None:
        """The page asks while it waits for an answer, and says if the search is to stop."""
        if not (watch := desk.watch_of(question)):
            return None
        if question.choice("stop", (False, True)):
            watch.stop.set()
        return watch.take_news()

    def save(question: Question) -> downloads.Download:
        kind = question.choice("kind", downloads.KINDS)
        return downloads.answer_download(desk.answer_shown(question), kind)

    def route(name: str, reply: Callable[[Question], _Reply]) -> Route:
        async def endpoint(request: Request) -> Response:
            body = await limited_body(request)
            return await run_in_threadpool(lambda: _response(reply(Question(body))))

        return Route(f"/api/{name}", endpoint, methods=["POST"])

    return [
        route("news", news),
        route("probe", replies.probe_reply),
        route("text", downloads.text_reply),
        route("map", lambda asked: downloads.map_download(asked.board, desk.file_of(asked))),
        route("save", save),
        route("command", lambda asked: downloads.command_reply(desk.answer_shown(asked))),
    ]


def _kept(desk: Desk, opened: Opened) -> replies.Json:
    return replies.opened_reply(opened, desk.keep(opened.document) if opened.document else None)


def _is_size(text: str) -> bool:
    return text.isdecimal() and len(text) < 10


def _harmless(name: str) -> str:
    """A file's name as one line with no folder in it, fit for a command line and for a path."""
    return base_name(printable(name.replace("\n", " ")).replace("\\", "_")).rstrip(".") or "map"


def _response(reply: _Reply) -> Response:
    if not isinstance(reply, downloads.Download):
        return JSONResponse(reply)
    headers = {"File-Name": quote(reply.name), "Keeps-Locks": "yes" if reply.keeps_locks else "no"}
    return Response(reply.content, headers=headers, media_type="application/octet-stream")


def _refusal(_: Request, error: Exception) -> Response:
    """Why there is no answer. Where a choice or a file would settle it, the page is told so."""
    cause: object = _NO_MEMORY if isinstance(error, MemoryError) else error
    more: replies.Json = {}
    if isinstance(error, UndecidedError):
        cause, more = error.cause, {"option": error.option, "choices": error.choices}
    elif isinstance(error, ForgottenError):
        more = {"forgotten": error.what}
    return JSONResponse({"cause": replies.in_both_languages(cause)} | more, 400)
