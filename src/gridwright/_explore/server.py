"""Listening on loopback, and serving until interrupted."""

import errno
import socket

import uvicorn

from gridwright._errors import GridError
from gridwright._explore.app import make_app
from gridwright._explore.guard import REPLY_HEADERS
from gridwright._explore.replies import Json

HOST = "127.0.0.1"
USUAL_PORT = 8309  # The browser keeps the language and theme by port, so a steady one is better.


def listen(port: int | None) -> socket.socket:
    """A socket on `port`. By default that is the usual one, or any if the usual one is taken."""
    try:
        listener = socket.create_server((HOST, USUAL_PORT if port is None else port))
    except OSError as error:
        if port is None:
            return listen(0)
        if error.errno == errno.EADDRINUSE:
            raise GridError(f"port {port} is in use; give another --port, or none") from error
        raise GridError(f"cannot listen on port {port}: {error.strerror}") from error
    # asyncio does not set this on a socket made here. A short reply would wait 40 ms without it.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
    return listener


def address_of(listener: socket.socket) -> str:
    return f"http://{HOST}:{listener.getsockname()[1]}/"


def make_server(opened: Json | None) -> uvicorn.Server:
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
