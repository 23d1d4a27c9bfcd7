"""The judge's readers. None of these runs a program."""

import io
import json
import tomllib
import zipfile
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory

from gridwright._base.errors import GridError
from gridwright._base.text import decode_text
from gridwright._judge.authoring.new.draft import Draft
from gridwright._judge.authoring.new.relations import adopt_likely
from gridwright._judge.authoring.new.samples import sample_of
from gridwright._judge.authoring.new.structure import structures
from gridwright._judge.catalogue import PROBLEMS, built_in
from gridwright._judge.layout.description import describe_rules
from gridwright._judge.layout.habits import habits_of
from gridwright._judge.loaders.folder.loader import load_problem
from gridwright._judge.workspace.classroom.collector import Gatherer

EXAMPLES = {
    number: path.read_bytes()
    for number, listing in enumerate(PROBLEMS)
    for path in listing.folder.glob("cases/1.in")
}


def read_problem(data: bytes) -> None:
    (folder := Path("problem")).mkdir(exist_ok=True)
    (folder / "reference.py").touch()
    (folder / "problem.toml").write_bytes(data)
    assert all(words.en for words in describe_rules(load_problem(folder, "problem").inputs.layout))


def declaration(folder: Path) -> bytes:
    """A built-in problem, less what needs its other files."""
    settings = tomllib.loads((folder / "problem.toml").read_text(encoding="utf-8"))
    rules = [rule for rule in settings["rules"] if isinstance(rule, str)]
    kept = {"format": 1, "seconds": 1, "input": settings["input"], "rules": rules}
    return "".join(f"{key} = {json.dumps(value)}\n" for key, value in kept.items()).encode()


def read_input(data: bytes) -> None:
    """The first byte picks the problem. What `validate` passes is read, and written the same."""
    problem, text = built_in(PROBLEMS[sum(data[:1]) % len(PROBLEMS)]), data[1:]
    case, broken = problem.inputs.spelling.read(text)
    if broken is None and not any(islice(problem.inputs.violations(text), 20)):
        assert problem.inputs.text_of(case).split() == text.split()


def guess(data: bytes) -> None:
    """The rules that are guessed from a sample must allow it."""
    for structure in structures([sample_of(Path("sample.txt"), decode_text(data))], ["1"]):
        if any(structure.cases):
            try:
                adopt_likely(draft := Draft(structure.text, structure.cases))
                layout = draft.layout()
            except GridError as error:  # It would be about a rule that no user wrote.
                raise AssertionError(structure.text) from error
            habits_of(layout, structure.cases)
            assert all(words.en for words in describe_rules(layout))
            assert not structure.is_whole or all(map(layout.allows, structure.cases))


def unzip(data: bytes) -> None:
    Path("class.zip").write_bytes(data)
    with TemporaryDirectory(dir=".") as name:
        folder = Path(name).resolve()
        for found in Gatherer(folder).gather(Path("class.zip")):
            assert found.path is None or found.path.resolve().is_relative_to(folder)


def zipped(files: dict[str, bytes], method: int = zipfile.ZIP_STORED) -> bytes:
    with zipfile.ZipFile(buffer := io.BytesIO(), "w", method) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return buffer.getvalue()


_SOURCES = {"1반/풀이.py": b"print(1)\n", "../b/Main.java": b"class Main {}\n", "notes.txt": b""}

TARGETS = {
    "problem": (read_problem, [declaration(listing.folder) for listing in PROBLEMS]),
    "input": (read_input, [bytes([number]) + text for number, text in EXAMPLES.items()]),
    "guesser": (guess, list(EXAMPLES.values())),
    "zip": (unzip, [zipped(_SOURCES, zipfile.ZIP_DEFLATED), zipped({"a.zip": zipped(_SOURCES)})]),
}
