"""Listening on loopback, and serving until interrupted."""

import errno
import socket

import uvicorn

from gridwright._base.errors import GridError, system_words
from gridwright._base.words import Words
from gridwright._web.app import make_app
from gridwright._web.documents import Opened
from gridwright._web.guard import REPLY_HEADERS

HOST = "127.0.0.1"
USUAL_PORT = 8309  # The browser keeps the work by port, so a steady one is better.


def listen(port: int | None) -> socket.socket:
    """A socket on `port`. By default that is the usual one, or any if the usual one is taken."""
    try:
        listener = socket.create_server((HOST, USUAL_PORT if port is None else port))
    except OSError as error:
        if port is None:
            return listen(0)
        if error.errno == errno.EADDRINUSE:
            raise GridError(
                Words(
                    f"port {port} is in use; give another --port, or none",
                    f"{port}번 포트는 사용 중입니다. --port를 바꾸거나 빼 주세요",
                )
            ) from error
        cause = Words(f"cannot listen on port {port}: ", f"{port}번 포트를 열 수 없습니다: ")
        raise GridError(cause + system_words(error)) from error
    # asyncio does not set this on a socket made here. A short reply would wait 40 ms without it.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
    return listener


def address_of(listener: socket.socket) -> str:
    return f"http://{HOST}:{listener.getsockname()[1]}/"


def make_server(opened: Opened | None) -> uvicorn.Server:
    """A quiet server of the page, to be run with `run([listener])`."""
    config = uvicorn.Config(
        make_app(opened, is_stopping=lambda: server.should_exit),
        lifespan="off",
        ws="none",
        log_level="warning",
        proxy_headers=False,
        server_header=False,
        headers=REPLY_HEADERS,
    )
    server: uvicorn.Server = uvicorn.Server(config)
    return server
