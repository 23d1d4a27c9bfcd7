"""A problem folder of testcase.ac, which lies at `testcase/SITE/NUMBER/`.

The start of a file's name gives its role: `correct`, `generator`, `singlegen` or `testcase`.
"""

from collections.abc import Iterator
from pathlib import Path

from gridwright._base.words import Words
from gridwright._judge.external import ExternalProgram, quick_build
from gridwright._judge.limits import with_allowances
from gridwright._judge.loaders.checker_program import CheckerProgram
from gridwright._judge.loaders.formats import METADATA, TESTLIB, sources_named
from gridwright._judge.loaders.metadata import UNSTATED_LIMIT, UNSTATED_SECONDS, read_metadata
from gridwright._judge.loaders.testset.inputs import GENERATOR_SECONDS, Stored, TestSet
from gridwright._judge.loaders.testset.references import References
from gridwright._judge.loaders.testset.validators import VALIDATOR_SECONDS, Validator
from gridwright._judge.model.checker import by_single_blanks
from gridwright._judge.model.problem import Listing, Problem
from gridwright._judge.model.reference import digest
from gridwright._judge.programs import cache
from gridwright._judge.texts import parse_file, read_source

_UNSTATED_MEGABYTES = 1024
_LEAST_MEGABYTES = 16  # A few limits are lower, but an empty program takes most of this here.

_STATEMENT_AT = Words("See the statement at {link}", "문제 설명은 {link}에 있습니다")


class _Checker(CheckerProgram):
    ending = ""  # The site leaves out the last line end, and some of its checkers count on that.


def load_problem(listing: Listing) -> Problem:
    folder = listing.folder
    metadata, headers = read_metadata(folder / METADATA), testlib_for(folder)
    files = sorted(path for path in folder.iterdir() if path.is_file())
    names = [path.name for path in files]

    def programs(role: str, seconds: float) -> list[ExternalProgram]:
        return [
            ExternalProgram(path, seconds, None, quick_build(path), headers)
            for path in map(folder.joinpath, sources_named(role, names))
        ]

    seconds = metadata.limit("timeLimitMs") / 1000
    megabytes = max(int(metadata.limit("memoryLimitMb")) or _UNSTATED_MEGABYTES, _LEAST_MEGABYTES)
    limits = with_allowances(seconds or UNSTATED_SECONDS, megabytes)
    has_checker = "checker.cpp" in names
    checker = _Checker(folder / "checker.cpp", headers) if has_checker else by_single_blanks
    accepted = [folder / name for name in sources_named("correct", names)]
    validators = list(map(Validator, programs("validator.cpp", VALIDATOR_SECONDS)))
    link = metadata.text("externalLink")
    return TestSet(
        version=cache.key_of({path.name: parse_file(path, digest) for path in files}, headers),
        references=References(accepted, limits, checker, headers, metadata.path),
        stored=list(_stored(files)),
        validators=validators,
        generators=programs("generator", GENERATOR_SECONDS),
        single_generators=programs("singlegen", GENERATOR_SECONDS),
        has_no_input=metadata.text("outputOnly").lower() == "true",
        adds_extremes=bool(validators),
        description=[_STATEMENT_AT.fill(link=link)] if link else [],
        notes=[] if seconds else [UNSTATED_LIMIT],
    ).as_problem(listing, ["description.md"])


def testlib_for(folder: Path) -> dict[str, str]:
    """The nearest copy of the header in or above the folder, if there is one."""
    folder = folder.resolve()
    places = (
        each / inner for each in (folder, *folder.parents) for inner in ("", "third_party/testlib")
    )
    path = next((place / TESTLIB for place in places if (place / TESTLIB).is_file()), None)
    return {TESTLIB: read_source(path)} if path else {}


def _stored(files: list[Path]) -> Iterator[Stored]:
    for path in files:
        name = path.name
        if ".in" in name:
            answer = path.with_name(name.replace(".in", ".out", 1))
            stem, is_example = name.partition(".")[0], name.startswith("sample")
            yield Stored(stem, path, answer if answer in files else None, is_example)
        elif name.startswith("testcase") and ".out" not in name:
            yield Stored(path.stem, path, None, is_example=False)
