"""A user's extras.py, in a confined process that lasts as long as its problem does."""

import base64
import json
import math
import os
import pickle
import sys
import threading
import weakref
from collections.abc import Callable
from contextlib import ExitStack, closing, suppress
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np

from gridwright._base.errors import GridError
from gridwright._base.words import Words
from gridwright._judge.confinement import sandbox
from gridwright._judge.confinement.access import impersonal_parts
from gridwright._judge.confinement.denials import denial
from gridwright._judge.limits import Limits
from gridwright._judge.model.sketch import Sketch
from gridwright._judge.process.job import MEGABYTE
from gridwright._judge.programs.build import INCLUDE
from gridwright._judge.programs.environment import users_environment
from gridwright._judge.programs.workplace import Launch, Workplace

_LIMITS = Limits(seconds=math.inf, megabytes=2048)  # It is each call that has a time limit.
_CALL_SECONDS = 60
_LONGEST_REPLY = 256 * MEGABYTE

_NO_REPLY = Words(
    "it ended without an answer, or took more than {seconds} s or {megabytes} MB",
    "답하지 않고 끝났거나, {seconds}초 또는 {megabytes} MB를 넘었습니다",
).fill(seconds=_CALL_SECONDS, megabytes=_LIMITS.megabytes)
_AT_LINE = Words("line {line}: ", "{line}번째 줄: ")


class ExtrasProcess:
    """Any thread may call its functions."""

    def __init__(self, path: Path, source: str) -> None:
        self._path, self._lock = path, threading.Lock()
        resources = ExitStack()
        root = resources.enter_context(TemporaryDirectory(prefix="gridwright-"))
        weakref.finalize(self, resources.close)
        (their_input, requests), (replies, their_output) = os.pipe(), os.pipe()
        # Closing flushes a request that was never taken. On Windows a broken pipe is EINVAL.
        resources.enter_context(suppress(OSError))
        self._requests = resources.enter_context(open(requests, "wb"))  # noqa: SIM115
        self._replies = resources.enter_context(open(replies, "rb"))  # noqa: SIM115
        pipes = (their_input, their_output)
        self._workplace = Workplace(Path(root, "run").resolve(), pipes)
        resources.enter_context(closing(self._workplace))
        for pipe in pipes:
            os.close(pipe)

        command = (sys.executable, "-P", str(INCLUDE / "extras_server.py"), str(path.absolute()))
        environment = users_environment(is_confined=sandbox.is_active())
        readable = (INCLUDE, *impersonal_parts(path.parent), *path.parent.glob("*.py"))
        policy = sandbox.policy_for(command[:1], environment, readable)
        self._is_confined = policy is not None
        self._workplace.start(Launch(command, environment, policy=policy), _LIMITS)
        self._source = source

    def functions(self) -> dict[str, Callable[..., Any]]:
        """Run the file. Each function has a stand-in, with the same `kind` if it declares one."""
        functions: dict[str, Callable[..., Any]] = {}
        for name, declared in self._ask(self._source).items():
            functions[name] = partial(self._call, name)
            match declared:
                case [str(), str(), bool()]:
                    vars(functions[name])["kind"] = declared
        return functions

    def _call(self, name: str, *arguments: Any) -> Any:
        generators = [each for each in arguments if isinstance(each, np.random.Generator)]
        return self._ask((name, arguments), *generators)

    def _ask(self, request: object, *generators: np.random.Generator) -> Any:
        """The generators go on from where the call left their copies, as if it had been here."""
        try:
            reply = json.loads(self._exchange(request))
            if "result" in reply:
                for generator, state in zip(generators, reply["states"], strict=True):
                    generator.bit_generator.state = state
                return _decoded(reply["result"])
            cause = self._cause(str(reply["error"]), reply["lines"])
        except (OSError, ValueError, LookupError, TypeError, OverflowError, RecursionError):
            cause = _NO_REPLY
        raise GridError(f"{self._path}: " + cause)

    def _exchange(self, request: object) -> bytes:
        """A reply comes from outside code, so it is JSON, and never a pickle."""
        deadline = threading.Timer(_CALL_SECONDS, self._workplace.close)
        with self._lock:
            deadline.start()
            try:
                pickle.dump(request, self._requests)
                self._requests.flush()
                return self._replies.readline(_LONGEST_REPLY)
            finally:
                deadline.cancel()

    def _cause(self, error: str, lines: list[int]) -> Words:
        place = _AT_LINE.fill(line=int(lines[-1])) if lines else Words.of("")
        denied = denial(error) if self._is_confined else None
        return place + (denied or error[:2000])


def _decoded(value: Any) -> Any:
    """The reverse of the server's `plain`. It builds nothing but data."""
    match value:
        case list():
            return list(map(_decoded, value))
        case {"dict": pairs}:
            return {str(key): _decoded(each) for key, each in pairs}
        case {"array": [str(dtype), shape, content]}:
            return np.frombuffer(bytearray(base64.b64decode(content)), dtype).reshape(shape)
        case {"objects": items}:
            return np.array(_decoded(items), object)
        case {"Words": [str(en), str(ko)]}:
            return Words(en, ko)
        case {"Sketch": fields}:
            return Sketch(*_decoded(fields))
    return value
