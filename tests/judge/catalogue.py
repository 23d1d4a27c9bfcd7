"""The programs of programs/catalogue.toml, for the tests and the benchmarks."""

import shutil
import tomllib
from dataclasses import dataclass
from pathlib import Path

from gridwright._judge.program import Submission

PROGRAMS = Path(__file__).with_name("programs")


@dataclass(frozen=True)
class Entry:
    problem: str
    name: str
    file: str
    verdict: str
    edits: tuple = ()
    hint: str | None = None
    slow: bool = False

    def __str__(self):
        return f"{self.problem}: {self.name}"

    def source(self):
        text = (PROGRAMS / self.problem / self.file).read_text("utf-8")
        for old, new in self.edits:
            assert text.count(old) == 1, f"{self}: {old!r} must occur once"
            text = text.replace(old, new)
        return text

    def written_to(self, folder):
        path = Path(folder, self.file)
        path.write_text(self.source(), "utf-8")
        return Submission(path)

    def is_met_by(self, outcome):
        hint_fits = self.hint in outcome.hint.en if self.hint and outcome.hint else None
        return outcome.verdict == self.verdict and (hint_fits or self.hint is outcome.hint is None)


def has_toolchain(file):
    return any(map(shutil.which, Submission(Path(file)).language.tools))


ENTRIES = [
    Entry(problem, name, **fields)
    for problem, entries in tomllib.loads((PROGRAMS / "catalogue.toml").read_text("utf-8")).items()
    for name, fields in entries.items()
]
