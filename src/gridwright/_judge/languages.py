"""The table of languages. To add one, add a row."""

import re
import sys
from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path

from gridwright._errors import GridError
from gridwright._judge.limits import Runtime
from gridwright._judge.sources import adapt_java, adapt_python, java_main_class


@dataclass(frozen=True)
class Language:
    """How to build and run a source file.

    A command is words with blanks between them. In it, {tool} is the compiler or interpreter,
    {beside_tool} its folder, {options} the user's options for it, {source} the copy of the source,
    {binary} a file to build and {entry} what `entry` finds after building. {heap_mb}, {stack_mb}
    and {stack_kb} are shares of the memory limit.
    """

    name: str
    suffixes: tuple[str, ...]
    runtime: Runtime
    tools: tuple[str, ...]  # The first that is installed is used.
    builds: tuple[str, ...]  # Tried in turn until one succeeds.
    run: str
    least: str = ""  # The least source that builds. It shows whether the tool itself works.
    known_as: str = ""  # A pattern for the names of commands that run this language.
    adapt: Callable[[str], str] = str
    entry: Callable[[Path], str] = str


_STACK_AT_LINK_TIME = {
    "win32": "-static -Wl,--stack,0x10000000",
    "darwin": "-Wl,-stack_size,0x10000000",
}.get(sys.platform, "")


def _native_build(standard: str) -> str:
    return (
        f"{{tool}} -O2 -std={standard} -DONLINE_JUDGE -DBOJ -w -idirafter {{headers}} "
        f"{{options}} {{source}} -o {{binary}} -lm {_STACK_AT_LINK_TIME}"
    )


_PYTHON = Language(
    "Python",
    (".py",),
    Runtime.INTERPRETER,
    tools=(sys.executable,),
    builds=("{tool} -m py_compile {source}",),
    run="{tool} {options} {source}",
    known_as=r"py(thon[\d.]*)?",
    adapt=adapt_python,
)
LANGUAGES = (
    _PYTHON,
    replace(_PYTHON, name="PyPy", runtime=Runtime.PYPY, known_as=r"pypy[\d.]*"),
    Language(
        "C",
        (".c",),
        Runtime.NATIVE,
        tools=("gcc", "clang", "cc"),
        builds=(_native_build("gnu11"),),
        run="{binary}",
        least="int main() {}\n",
    ),
    Language(
        "C++",
        (".cpp", ".cc", ".cxx", ".c++"),
        Runtime.NATIVE,
        tools=("g++", "clang++", "c++"),
        builds=(_native_build("gnu++17"), _native_build("gnu++20")),
        run="{binary}",
        least="int main() {}\n",
    ),
    Language(
        "Java",
        (".java",),
        Runtime.JVM,
        tools=("javac",),
        builds=(
            "{tool} -J-XX:TieredStopAtLevel=1 -encoding UTF-8 -nowarn -d . {options} {source}",
        ),
        run="{beside_tool}java -Xmx{heap_mb}m -Xss{stack_mb}m -XX:+UseSerialGC -XX:-UsePerfData "
        "-Dfile.encoding=UTF-8 -DONLINE_JUDGE=1 -DBOJ=1 -cp . {entry}",
        known_as="java",
        adapt=adapt_java,
        entry=java_main_class,
    ),
    Language(
        "JavaScript",
        (".js", ".cjs", ".mjs"),
        Runtime.INTERPRETER,
        tools=("node", "nodejs"),
        builds=("{tool} --check {source}",),
        run="{tool} --max-old-space-size={heap_mb} --stack-size={stack_kb} {options} {source}",
        known_as="node(js)?",
    ),
)


def language_of_source(source: Path, tool: str = "") -> Language:
    """The language that the file's suffix names; where two share it, `tool` decides."""
    if fitting := [each for each in LANGUAGES if source.suffix.lower() in each.suffixes]:
        named = language_of_command(tool)
        return named if named in fitting else fitting[0]
    suffixes = ", ".join(dict.fromkeys(language.suffixes[0] for language in LANGUAGES))
    raise GridError(
        f"{source} is not a source file of a known kind ({suffixes}); "
        "for any other program, put the command that runs it after --"
    )


def language_of_command(tool: str) -> Language | None:
    """The language that an interpreter such as `/usr/bin/python3` runs."""
    name = Path(tool).name.lower().removesuffix(".exe")
    known = (each for each in LANGUAGES if name and re.fullmatch(each.known_as, name))
    return next(known, None)
