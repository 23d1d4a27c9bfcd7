"""Edits to the judge's copy of a source file, so that it runs as it did in its author's editor.

Every edit keeps the line numbers, so that compiler messages and stack traces stay true.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

_QUOTED = r""""(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'"""
_PYTHON_TOKEN = re.compile(
    rf"""(?P<comment>\#.*|\"\"\"(?s:.*?)(?:\"\"\"|\Z)|'''(?s:.*?)(?:'''|\Z))|{_QUOTED}"""
)
_C_LIKE_TOKEN = re.compile(
    rf"(?P<comment>//.*|/\*(?s:.*?)(?:\*/|\Z)|\"\"\"\s*\n(?s:.*?)\"\"\")|{_QUOTED}|`[^`\n]*`"
)
_PUBLIC_TYPE = (
    r"\bpublic(?=(?:\s|@(?=interface)|@[\w.]+(?:\([^()]*\))?|final|abstract|strictfp|(?:non-)?sealed)*+"
    r"(?:class|interface|enum|record)\b)"
)
_JAVA_TOKEN = re.compile(
    rf"[{{}}]|(?P<public>{_PUBLIC_TYPE})|\b(?:class|interface|enum|record)\s+(?P<name>\w+)"
    r"|\bvoid\s+(?P<main>main)\s*\("
)

JAVA_PACKAGE = re.compile(r"\bpackage\s+([\w.]+)\s*;")


class JavaType(NamedTuple):
    name: str
    offset: int
    is_public: bool
    has_main: bool = False


def strings_of(source: str, suffix: str) -> Iterator[re.Match[str]]:
    """The string literals, quotes included, that are not inside a comment."""
    return (token for token in _tokens(suffix).finditer(source) if not token["comment"])


def bare_code(source: str, suffix: str) -> str:
    """The source with blanks in place of its comments and strings."""
    return _tokens(suffix).sub(lambda token: re.sub(".", " ", token[0]), source)


def line_at(source: str, offset: int) -> int:
    return source.count("\n", 0, offset) + 1


def _tokens(suffix: str) -> re.Pattern[str]:
    return _PYTHON_TOKEN if suffix == ".py" else _C_LIKE_TOKEN


def outer_types(code: str) -> list[JavaType]:
    """The classes, interfaces, enums and records of bare Java code that are inside no other."""
    types: list[JavaType] = []
    depth, is_public = 0, False
    for token in _JAVA_TOKEN.finditer(code):
        depth += (token[0] == "{") - (token[0] == "}")
        if token["name"] and depth == 0:
            types.append(JavaType(token["name"], token.start("name"), is_public))
        elif token["main"] and depth == 1 and types:
            types[-1] = types[-1]._replace(has_main=True)
        is_public = bool(token["public"])
    return types


def adapt_python(source: str) -> str:
    """Disarm a declared encoding, as the copy is UTF-8."""
    return re.sub(r"\A((?:.*\n)??[ \t]*#.*?coding[:=][ \t]*)[-\w.]+", r"\1utf-8", source)


def adapt_java(source: str) -> str:
    """Free the classes from their file's name, and keep the paths of class files ASCII."""
    code = bare_code(source, ".java")
    package = JAVA_PACKAGE.search(code)
    if package and not re.fullmatch(r"(?!java\.)(?!.*\b\d)[\w.]+", package[1], re.ASCII):
        named = rf"\b(?:package|import)\s+(?:static\s+)?(?P<span>{re.escape(package[1])})\b"
        source = replace_in_code(source, named, "package_")
    source = replace_in_code(source, f"(?P<span>{_PUBLIC_TYPE})", " " * len("public"))
    declared = re.findall(r"\b(?:class|interface|enum|record)\s+(\w+)", code)
    for number, name in enumerate(dict.fromkeys(declared)):
        if not name.isascii():
            source = replace_in_code(source, rf"\b(?P<span>{name})\b", f"Class{number}_")
    return source


def replace_in_code(source: str, pattern: str, text: str) -> str:
    """Java or its like, with `text` for the group `span` of each match outside strings."""
    pieces, done = [], 0
    for match in re.finditer(pattern, bare_code(source, ".java")):
        pieces += [source[done : match.start("span")], text]
        done = match.end("span")
    return "".join([*pieces, source[done:]])
