"""A folder's cases: the free ones, and those that it names, holds or generates."""

import math
import re
from collections.abc import Callable, Iterable, Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

from numpy.random import Generator

from gridwright._base.errors import GridError, quoted
from gridwright._base.limits import MAX_TEXT_BYTES
from gridwright._base.words import Words
from gridwright._judge.external import ExternalProgram
from gridwright._judge.generators.default_suite import free_plan
from gridwright._judge.generators.kinds import CaseGenerator, any_of
from gridwright._judge.generators.names import find_kind, parse_size
from gridwright._judge.generators.recipes import Recipe, recipes_for
from gridwright._judge.generators.sizes import full_size
from gridwright._judge.generators.steps import Kind, NoCaseError, Step
from gridwright._judge.generators.variations import cautious_plan
from gridwright._judge.layout.layout import Layout
from gridwright._judge.layout.spelling import Spelling
from gridwright._judge.layout.values import Case, Size
from gridwright._judge.loaders.folder.settings import Settings
from gridwright._judge.model.reference import Reference, digest
from gridwright._judge.texts import parse_file, read_text

_GENERATOR_SECONDS = 10
_GENERATED_CASES = 12

_WIDEN = Words(
    ". If the case is legal, widen the rule in problem.toml",
    ". 올바른 케이스라면 problem.toml의 규칙을 넓히세요",
)
_BAD_STEP = Words(
    "{text} must be a kind, a size and perhaps some numbers, as in 'snake 10x20 K=3'",
    "{text}은(는) 'snake 10x20 K=3'처럼 종류, 크기, 그리고 필요하면 수의 값이어야 합니다",
)


class Cases(NamedTuple):
    """These fields of `LayoutInputs`."""

    kinds: Sequence[Kind]
    example_cases: Sequence[Case]
    plan: Sequence[Step]
    varied: Kind
    is_worst: Callable[[Case], bool]


class Steps:
    """Reads the names of fixed cases, such as "snake 100x100 K=10"."""

    def __init__(self, generator: CaseGenerator, spelling: Spelling, own: Iterable[Recipe]) -> None:
        self.generator, self.spelling = generator, spelling
        self.recipes = list(
            (recipes_for(generator.layout) | {each.name: each for each in own}).values()
        )

    def parse(self, text: str) -> Step:
        layout = self.generator.layout
        if not (found := re.fullmatch(r"(\S+) +(\S+)((?: +\w+=-?\w{1,18})*)", text.strip())):
            raise GridError(_BAD_STEP.fill(text=quoted(text)))
        numbers = dict(word.split("=") for word in found[3].split())
        name = "-".join([found[1], *(key + value for key, value in numbers.items())])
        boards = numbers.pop(layout.repeat.name or "", "") if layout.repeat else ""
        for key, value in numbers.items():
            is_fit = key in layout.numbers and (
                len(value) == 1
                if layout.alphabets[key].is_letters
                else value.lstrip("-").isdecimal()
            )
            if not is_fit:
                raise GridError(_BAD_STEP.fill(text=quoted(text)))
        recipe = self.recipes[find_kind(self.recipes, found[1])]._replace(name=name)
        count = int(boards) if boards.isdecimal() else layout.board_counts[0]
        kind = self.generator.kind(recipe, numbers, min(count, layout.board_counts[-1]))
        return Step(kind, parse_size(layout, found[2]), is_fixed=True, is_named=True)

    def listed(self, settings: Settings, key: str) -> list[Step]:
        texts = settings.each(key, str)
        with settings.located_at(key):
            return list(map(self.parse, texts))


def read_cases(
    settings: Settings, steps: Steps, small: Size, reference: Reference, stress: Sequence[Step]
) -> Cases:
    generator, layout = steps.generator, steps.generator.layout
    kinds = list(map(generator.kind, steps.recipes))
    others = [generator.kind(each) for each in steps.recipes if each.is_varied]
    generated: list[Step] = []
    if name := settings.get("generator", str, default=None):
        others.append(_generator_kind(settings.file("generator", name), steps))
        kinds.append(others[-1])
        full = full_size(layout)
        generated = [Step(others[-1], size) for size in [small] * _GENERATED_CASES + [full] * 2]
    varied = any_of(kinds[:1] * len(others) + others) if others else kinds[0]
    kinds[0] = varied

    # Among cases of one size, a stress case comes first, since it can explain a failure.
    worst = steps.listed(settings, "worst")
    named = {(s.kind.name, s.size): s for s in (*stress, *steps.listed(settings, "cases"), *worst)}
    free = [
        step
        for step in (*free_plan(generator, varied, small), *generated)
        if not (step.is_fixed and (step.kind.name, step.size) in named)
    ]
    plan = sorted([*named.values(), *free], key=lambda step: (step in worst, math.prod(step.size)))
    examples = [
        _read_example(steps.spelling, reference, path)
        for path in example_paths(settings.path.parent)
    ]
    if layout.guesses and not settings.table.keys() & {"validator", "generator"}:
        write = steps.spelling.write
        plan = cautious_plan(generator, examples, lambda case: reference.answer(write(case)), plan)
    return Cases(kinds, examples, plan, varied, _recogniser(layout, steps.spelling, worst))


def example_paths(folder: Path) -> list[Path]:
    return sorted(folder.glob("cases/*.in"), key=lambda path: (len(path.stem), path.stem))


def _read_example(spelling: Spelling, reference: Reference, path: Path) -> Case:
    case, broken = parse_file(path, spelling.read)
    if broken:
        raise GridError(f"{path}: " + broken + _WIDEN)
    if (answer := path.with_suffix(".out")).is_file():
        reference.accept(spelling.write(case), read_text(answer, MAX_TEXT_BYTES))
    return case


def _recogniser(
    layout: Layout, spelling: Spelling, steps: Sequence[Step]
) -> Callable[[Case], bool]:
    """Whether a case is one of `steps`, even if it comes from a file."""

    @cache
    def fingerprint(index: int) -> str | None:
        try:
            return digest(spelling.write(steps[index].case()))
        except NoCaseError:
            return None

    def is_one(case: Case) -> bool:
        size = layout.size_of(case[0])
        alike = [fingerprint(index) for index, step in enumerate(steps) if step.size == size]
        return bool(alike) and digest(spelling.write(case)) in alike

    return is_one


def _generator_kind(path: Path, steps: Steps) -> Kind:
    """The program is given a seed and the wanted size, as arguments and on standard input."""
    program = ExternalProgram(path, _GENERATOR_SECONDS)

    def make(rng: Generator, size: Size) -> Case:
        arguments = list(map(str, (rng.integers(2**31), *size)))
        text = program.run(" ".join(arguments).encode() + b"\n", arguments=arguments)
        try:
            case, broken = steps.spelling.read(text.encode())
            if broken:
                raise GridError(broken)
        except GridError as error:
            place = Words("the output of {call}: ", "{call}의 출력: ")
            raise GridError(
                place.fill(call=" ".join([str(path), *arguments])) + Words.of(error)
            ) from None
        if not steps.generator.allows(case):
            raise NoCaseError(
                f"{path}: "
                + Words("its case has no legal answer", "이 케이스에는 규칙에 맞는 답이 없습니다")
            )
        return case

    return Kind("generator", Words("from the problem's generator", "문제의 생성기가 만듦"), make)
