"""The inputs of a problem that stores cases and has programs to make and validate others."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from heapq import merge
from itertools import chain, count
from pathlib import Path
from typing import NamedTuple

from numpy.random import Generator

from gridwright import __version__
from gridwright._base.errors import GridError, quoted
from gridwright._base.limits import MAX_TEXT_BYTES
from gridwright._base.text import decode_text, normalize_text
from gridwright._base.words import Words
from gridwright._judge.external import ExternalProgram
from gridwright._judge.inversion import Inverse
from gridwright._judge.loaders.testset.prepared import Prepared, remembered
from gridwright._judge.loaders.testset.references import References
from gridwright._judge.loaders.testset.validators import Validator
from gridwright._judge.model.checker import tidy
from gridwright._judge.model.problem import EXAMPLE, Listing, Problem, Test
from gridwright._judge.model.reference import NoAnswerError, digest
from gridwright._judge.programs import cache
from gridwright._judge.texts import parse_file

GENERATOR_SECONDS = 10

_RUNS = 150  # Of the generators, for one seed; but no more once they have cost this much:
_RUNS_SECONDS, _RUNS_BYTES = 20, 16 * 2**20
_MOST_MISSES = 50  # An endless search ends when so many runs in a row give no case.
_MODELS = 10  # How many legal inputs the inverse of the validator learns from.
_CONTROLS = 3  # How many stored cases show whether a program works here at all.
_FULL_SIZE = "full-size"

_AN_EXAMPLE = Words("an example", "예제")
_STORED = Words("stored with the problem", "문제에 들어 있는 케이스")
_GENERATED = Words("from the problem's generator", "문제의 생성기가 만듦")
_AT_THE_BOUNDS = Words("the largest input made from the validator", "검증기로 만든 가장 큰 입력")
_FULL = Words(
    "the full size that the validator allows ({largest})", "검증기가 허용하는 최대 크기({largest})"
)
_LARGEST_LEFT_OUT = Words(
    "Full size was not reached: the reference could not answer the largest input, so a slow "
    "program or a short array may pass.",
    "정답 프로그램이 가장 큰 입력에 답하지 못해 최대 크기까지 검사하지 못했습니다. 느린 "
    "프로그램이나 작은 배열도 통과할 수 있습니다.",
)
_NO_VALIDATOR = Words(
    "the problem has no validator that works here, so it is not known which inputs are legal",
    "이 문제에는 여기서 동작하는 검증기가 없어 어떤 입력이 올바른지 알 수 없습니다",
)
_NOT_SHRUNK = Words(
    "The counterexample was not shrunk: {cause}", "반례를 줄이지 못했습니다: {cause}"
)
_BARREN = Words(
    "{name} gave no legal input that the reference could answer.",
    "{name}이(가) 정답 프로그램이 답할 수 있는 올바른 입력을 만들지 못했습니다.",
)
_NO_KIND = Words(
    "there is no kind {kind}; choose from {kinds}",
    "{kind}(이)라는 종류는 없습니다. 다음 중에서 고르세요: {kinds}",
)
_NO_GENERATOR = Words(
    "the problem has no generator; --suite writes its cases",
    "이 문제에는 생성기가 없습니다. --suite로 케이스를 저장할 수 있습니다",
)
_NO_SIZE = Words(
    "--size does not apply to this problem; --list names its kinds of case",
    "이 문제에는 --size를 쓸 수 없습니다. --list로 케이스의 종류를 볼 수 있습니다",
)


class Stored(NamedTuple):
    """A case in a file. If it has an answer, it is taken to be legal, and that to be right."""

    name: str
    path: Path
    answer: Path | None
    is_example: bool

    def test(self) -> Test:
        data = _content(self.path)
        return (
            Test(EXAMPLE, _AN_EXAMPLE, data) if self.is_example else Test(self.name, _STORED, data)
        )


@dataclass(kw_only=True)
class TestSet:
    """`Inputs`. What its programs make is cached under `version`, a digest of all their files."""

    version: str
    references: References
    stored: Sequence[Stored]
    validators: Sequence[Validator]  # Each must accept an input.
    generators: Sequence[ExternalProgram] = ()  # Each is given a seed.
    single_generators: Sequence[ExternalProgram] = ()  # Each prints one case, often a large one.
    has_no_input: bool = False
    adds_extremes: bool = False  # The problem's own cases may be far from its bounds.
    description: Sequence[Words] = ()
    notes: Sequence[Words] = ()  # Caveats of every verdict.

    is_guessed = False

    def __post_init__(self) -> None:
        self.reference = self.references.reference
        self.references.familiar = self._familiar
        self._small_by_seed: dict[int, list[Test]] = {}
        self._caveats: dict[str, list[Words]] = {}  # Of each stage that has been made.

    def as_problem(self, listing: Listing, statement_files: Sequence[str]) -> Problem:
        return Problem(
            listing=listing,
            limits=self.references.limits,
            reference=self.reference,
            inputs=self,
            checker=self.references.checker,
            structure=self.structure,
            statement_files=statement_files,
        )

    @cached_property
    def structure(self) -> Inverse:
        def models() -> list[bytes]:
            longest_first = [test.data for test in self._small(seed=0)][::-1]
            return longest_first[:: len(longest_first) // _MODELS + 1]

        path = self.validators[0].program.path if self.validators else None
        return Inverse(path, lambda data: not (self._trouble or self._objection(data)), models)

    @property
    def examples(self) -> list[bytes]:
        return [self._load(each).data for each in self.stored if each.is_example and each.answer]

    @property
    def suite_size(self) -> int:
        made = _RUNS * bool(self.generators) + self.adds_extremes * Inverse.most_extremes
        return len(self.stored) + len(self.single_generators) + made + self.has_no_input

    def suite(self, seed: int) -> Iterator[Test]:
        """Shortest first, so that the first failure is the best start for shrinking."""
        answered = map(self._load, self._answered)
        yield from merge(answered, self._small(seed), key=lambda test: len(test.data))
        yield from self._large()

    def endless(self, seed: int) -> Iterator[Test]:
        misses = 0
        for number in count(_RUNS) if self.generators else ():
            test = self._generated(self.generators, seed, number)
            if test and self._answer(test.data) is not None:
                misses = 0
                yield test
            elif (misses := misses + 1) == _MOST_MISSES:
                return

    def fixed(self) -> Iterator[Test]:
        """None, as the cache has their answers."""
        return iter(())

    def random(self, rng: Generator) -> bytes | None:
        small = self._small(seed=0)
        return small[rng.integers(len(small))].data if small else None

    def list_kinds(self) -> Mapping[str, Words]:
        programs = (*self.generators, *self.single_generators)
        kinds = {program.path.stem: _GENERATED for program in programs}
        return kinds | {_FULL_SIZE: _AT_THE_BOUNDS} if self.adds_extremes else kinds

    def generate(self, kind: str | None, size: str | None, seed: int) -> bytes:
        if not (kinds := self.list_kinds()):
            raise GridError(_NO_GENERATOR)
        if size:
            raise GridError(_NO_SIZE)
        if (kind := kind or next(iter(kinds))) not in kinds:
            raise GridError(_NO_KIND.fill(kind=quoted(kind), kinds=", ".join(kinds)))
        if kind == _FULL_SIZE:
            if large := self._large():
                return large[-1].data
            raise GridError(_BARREN.fill(name=self.validators[0].program.path.name))
        program = next(
            p for p in (*self.generators, *self.single_generators) if p.path.stem == kind
        )
        for number in range(_MOST_MISSES if program in self.generators else 1):
            if test := self._generated([program], seed, number):
                return test.data
        raise GridError(_BARREN.fill(name=program.path.name))

    def read(self, name: str, data: bytes) -> tuple[Test, Words | None]:
        """As it is, if that is legal: a blank at the end of a line may be part of the format."""
        test = Test(name, Words("from a file", "파일에서 읽음"), data)
        for each in self._answered:
            if _size(each) >= len(data) and _content(each.path) == data:
                return self._load(each)._replace(name=name), None
        text = normalize_text(decode_text(data))
        tidied = (tidy(text) + "\n").encode() if text.strip() else b""
        objection = None
        for candidate in dict.fromkeys((data, text.encode(), tidied)) if not self._trouble else ():
            if not (objection := self._objection(candidate)):
                return test._replace(data=candidate), None
        return test._replace(data=tidied), objection

    def violations(self, data: bytes) -> Iterator[Words]:
        if self._trouble:
            raise GridError(self._trouble)
        return filter(None, [self._objection(data)])

    def describe(self) -> tuple[Sequence[Words], Sequence[Words]]:
        return self.description, ()

    def reach(self, largest: Words) -> Words:
        is_full = self._caveats.get(_FULL_SIZE) == []
        return _FULL.fill(largest=largest) if is_full else largest

    def caveats(self, *, has_failed: bool) -> Iterator[Words]:
        yield from self.notes
        if not has_failed:
            yield from dict.fromkeys(chain(*self._caveats.values()))
        elif self._trouble and not self.has_no_input:
            yield _NOT_SHRUNK.fill(cause=self._trouble)

    @cached_property
    def _answered(self) -> list[Stored]:
        """The stored cases that have an answer, shortest first."""
        return sorted((each for each in self.stored if each.answer), key=_size)

    def _familiar(self) -> list[bytes]:
        made = chain(self._small(seed=0), *self._small_by_seed.values())
        stored = (_content(each.path) for each in self._answered[:_CONTROLS])
        return list(dict.fromkeys([*stored, *(test.data for test in made)]))

    def _small(self, seed: int) -> list[Test]:
        """The stored cases that lack an answer, and a run of the generators."""

        def tests(caveats: list[Words]) -> Iterator[Test]:
            self._start_builds()
            if self.has_no_input:
                yield Test(EXAMPLE, _AN_EXAMPLE, b"")
            for test in (each.test() for each in self.stored if not each.answer):
                mended, objection = self.read(test.name, test.data)
                if not objection:
                    yield test._replace(data=mended.data)
            start, size, fertile = self._seconds_spent(), 0, set()
            for number in range(_RUNS if self.generators else 0):
                if made := self._generated(self.generators, seed, number):
                    fertile.add(number % len(self.generators))
                    size += len(made.data)
                    yield made
                if self._seconds_spent() - start > _RUNS_SECONDS or size > _RUNS_BYTES:
                    break
            for number, generator in enumerate(self.generators):
                if number not in fertile:
                    caveats.append(_BARREN.fill(name=generator.path.name))

        if seed not in self._small_by_seed:
            self._small_by_seed[seed] = self._remembered(f"seed {seed}", tests)
        return self._small_by_seed[seed]

    def _large(self) -> list[Test]:
        """The same for every seed, as they are slow to make. They are not kept in memory."""

        def singles(caveats: list[Words]) -> Iterator[Test]:
            for program in self.single_generators:
                if test := self._generated([program], 0, 0):
                    yield test
                else:
                    caveats.append(_BARREN.fill(name=program.path.name))

        def extremes(caveats: list[Words]) -> Iterator[Test]:
            longest = (0, True)  # Its length, and whether it has an answer.
            for test in self.structure.extremes(seed=0):
                is_answered = self._answer(test.data) is not None
                longest = max(longest, (len(test.data), is_answered))
                if is_answered:
                    yield test._replace(is_worst=self.references.was_strained())
            caveats += self.structure.caveats() if longest[1] else [_LARGEST_LEFT_OUT]

        tests = self._remembered("singles", singles)
        if self.adds_extremes:
            tests += self._remembered(_FULL_SIZE, extremes)
        return sorted(tests, key=lambda test: len(test.data))

    def _remembered(self, stage: str, tests: Callable[[list[Words]], Iterator[Test]]) -> list[Test]:
        """Those with an answer, shortest first. `tests` is given a list to add caveats to."""

        def prepare() -> Prepared:
            caveats: list[Words] = []
            known, answered = set(self.reference.failures), {}
            for test in tests(caveats):
                if test.data not in answered and (answer := self._answer(test.data)) is not None:
                    answered[test.data] = test, answer
            failures = self.reference.failures.items()
            left_out = {key: Words.of(error) for key, error in failures if key not in known}
            shortest_first = [answered[data] for data in sorted(answered, key=len)]
            return Prepared(shortest_first, left_out, caveats)

        answered, left_out, caveats = remembered(
            cache.key_of(__version__, self.version, stage), prepare
        )
        self.reference.worked_out |= {digest(test.data): answer for test, answer in answered}
        self.reference.failures |= {key: NoAnswerError(cause) for key, cause in left_out.items()}
        self._caveats[stage] = caveats
        return [test for test, _ in answered]

    def _start_builds(self) -> None:
        """All that a first check will need, side by side."""
        if self.adds_extremes or self.generators or not all(each.answer for each in self.stored):
            self.references.prepare()
            validators = (each.program for each in self.validators)
            for program in (*self.generators, *validators, *self.single_generators):
                program.prepare()
        if self.adds_extremes:
            self.structure.prepare()

    def _generated(self, programs: Sequence[ExternalProgram], seed: int, run: int) -> Test | None:
        """The programs take turns."""
        program, argument = programs[run % len(programs)], str(seed * 10**6 + run + 1)
        arguments = [argument] if program in self.generators else []
        with suppress(NoAnswerError):
            # On Windows a program's line ends are CR LF.
            data = program.output(b"", arguments=arguments).replace(b"\r\n", b"\n")
            if not self._objection(data):
                return Test("-".join([program.path.stem, *arguments]), _GENERATED, data)
        return None

    def _load(self, case: Stored) -> Test:
        assert case.answer is not None
        test = case.test()
        self.reference.accept(test.data, _content(case.answer).decode())
        return test

    def _answer(self, data: bytes) -> str | None:
        try:
            return self.reference.answer(data)
        except NoAnswerError:
            return None

    def _objection(self, data: bytes) -> Words | None:
        return next(filter(None, (each.objection(data) for each in self.validators)), None)

    @cached_property
    def _trouble(self) -> Words | None:
        """Why legal inputs cannot be told from others, if that is so."""
        controls = [_content(each.path) for each in self._answered[:_CONTROLS]]
        try:
            for validator in self.validators:
                validator.program.built()
            refuses_all = controls and all(map(self._objection, controls))
        except GridError as error:
            return Words.of(error)
        is_generated = self.generators or self.single_generators
        if not self.validators or (refuses_all and not is_generated):
            return _NO_VALIDATOR
        return None

    def _seconds_spent(self) -> float:
        programs = (*self.generators, *(each.program for each in self.validators))
        return self.references.seconds_spent + sum(each.seconds_spent for each in programs)


def _size(case: Stored) -> int:
    return case.path.stat().st_size


def _content(path: Path) -> bytes:
    """As a program expects it, whichever editor saved it, and whatever Git did to its line ends."""
    text = parse_file(path, decode_text, MAX_TEXT_BYTES)
    return text.replace("\r\n", "\n").replace("\r", "\n").encode()
