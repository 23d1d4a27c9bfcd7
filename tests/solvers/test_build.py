"""The kernels under test are the compiled ones, built from today's sources."""

import ast
import hashlib
import os
from importlib import import_module
from pathlib import Path

import pytest

SOURCE = Path(__file__).parents[2] / "src"
HEADERS = sorted([*SOURCE.rglob("_solvers/**/*.h"), *SOURCE.rglob("*.pxd")])


@pytest.mark.parametrize("source", sorted(SOURCE.rglob("*kernel.py")), ids=lambda path: path.stem)
def test_kernel_is_compiled_and_fresh(source):
    kernel = import_module(".".join(source.relative_to(SOURCE).with_suffix("").parts))
    assert not kernel.__file__.endswith(".py")
    digest = hashlib.sha256(b"".join(path.read_bytes() for path in [source, *HEADERS]))
    built_from, checked = kernel.BUILD
    assert built_from == int(digest.hexdigest()[:7], 16), "the build is stale: run `make build`"
    assert checked == (os.environ.get("GRIDWRIGHT_CHECKED") == "1")


@pytest.mark.parametrize("source", sorted(SOURCE.rglob("*kernel.py")), ids=lambda path: path.stem)
def test_no_call_takes_the_gil_to_look_for_an_error(source):
    """Without `exceptval`, Cython does that after every call, which is 20 times slower."""
    for node in ast.walk(ast.parse(source.read_text(encoding="utf-8"))):
        decorators = " ".join(map(ast.unparse, getattr(node, "decorator_list", [])))
        assert "nogil" not in decorators or "exceptval" in decorators, node.name
