"""Edits to the judge's copy of a source file, so that it runs as it did in its author's editor.

Every edit keeps the line numbers, so that compiler messages and stack traces stay true.
"""

import re
from pathlib import Path

INPUT_FILE = "input.txt"
OUTPUT_FILE = "output.txt"

_READERS = "open|fopen|freopen|FileInputStream|FileReader|File|readFileSync|createReadStream"
_WRITERS = r"FileOutputStream|FileWriter|PrintStream|PrintWriter|writeFileSync|ofstream\s+\w+"
_STRING = re.compile(
    rf"""
    (?P<before>
        (?P<writer> \b(?:{_WRITERS}) \s*\(\s* (?:new\s+File\s*\(\s*)? )
      | (?P<reader> \b(?:{_READERS}|ifstream\s+\w+) \s*\(\s* [rf]? )
      | (?P<joined> \+\s* )
      |
    )
    (?P<quote>["'`]) (?P<text>[^"'`\n]*) (?P=quote)
    (?P<for_writing> (?=\s*,\s*(?:mode\s*=\s*)?["'][wa]) )?
    """,
    re.VERBOSE,
)
_DATA_FILE = re.compile(r".+\.(txt|in|inp|dat|out)", re.IGNORECASE)
_OUT = re.compile(r"(?<![a-z])out[^/\\]*$", re.IGNORECASE)
_STREAMS = ("/dev/stdout", "/dev/stderr", "/dev/null")


def redirect_files(source: str) -> str:
    """Point every file that the source names at the judge's own input or output file."""

    def redirect(string: re.Match[str]) -> str:
        text = string["text"]
        is_opened = string["reader"] or string["writer"]
        if text in _STREAMS or not (is_opened or _DATA_FILE.fullmatch(text)):
            return string[0]
        is_written = string["writer"] or string["for_writing"] is not None or _OUT.search(text)
        name = OUTPUT_FILE if is_written else INPUT_FILE
        if string["joined"] and text[0] in "/\\":
            name = "/" + name  # As in `__dirname + "/in.txt"`.
        return string["before"] + string["quote"] + name + string["quote"]

    return _STRING.sub(redirect, source)


def adapt_python(source: str) -> str:
    """Disarm a declared encoding, as the copy is UTF-8."""
    return re.sub(r"\A((?:.*\n)??[ \t]*#.*?coding[:=][ \t]*)[-\w.]+", r"\1utf-8", source)


def adapt_java(source: str) -> str:
    """Free the classes from their package and file name, and keep class files' names ASCII."""
    source = re.sub(r"(?m)^[ \t]*package[ \t]+[\w.]+[ \t]*;", "", source)
    source = re.sub(r"\bpublic(?=\s+((final|abstract)\s+)?(class|interface|enum)\b)", "", source)
    declared = re.findall(r"\b(?:class|interface|enum|record)[ \t]+(\w+)", source)
    for number, name in enumerate(dict.fromkeys(declared)):
        if not name.isascii():
            source = re.sub(rf"\b{name}\b", f"Class{number}_", source)
    return source


def java_main_class(folder: Path) -> str:
    """The compiled class that has a `main` method; of several, the one that a judge would run."""
    names = [
        file.stem
        for file in sorted(folder.glob("*.class"))
        if b"\0\4main" in (code := file.read_bytes()) and b"([Ljava/lang/String;)V" in code
    ]
    return min(names, key=lambda name: name not in ("Main", "Solution"), default="Main")
