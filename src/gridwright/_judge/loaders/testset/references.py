"""A problem's accepted programs. One gives the answers, and all must agree before one counts.

An accepted program has only passed its site's tests. On another input it may be slow, overflow or
run off an array. Checking that is costly, so it is done only when a submission has failed.
"""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import cached_property
from pathlib import Path

from gridwright._base.errors import GridError
from gridwright._base.words import Words
from gridwright._judge.external import ExternalProgram
from gridwright._judge.grading.sanitizers import best_checks, reporting
from gridwright._judge.grading.undefined_behaviour import findings
from gridwright._judge.limits import Limits, Runtime
from gridwright._judge.loaders.checker_program import CheckerProgram
from gridwright._judge.model.checker import Checker, CheckerError, tidy
from gridwright._judge.model.reference import NoAnswerError, Reference
from gridwright._judge.process.job import MEGABYTE
from gridwright._judge.programs.program import Submission

_PATIENCE = 2  # A reference may take so many times its time limit, as this computer may be slow.
# Other right programs are slower and larger, so the reference must leave them this much room.
_EASY_TIME, _EASY_MEMORY = 1 / 4, 1 / 2
_SANITIZED_SECONDS = 5
_CONTROLS = 8

_NONE = Words(
    "the problem has no accepted program to answer this input",
    "이 문제에는 이 입력에 답할 정답 프로그램이 없습니다",
)
_DISAGREE = Words("{one} and {other} disagree", "{one}과(와) {other}의 답이 다릅니다")
_UNDEFINED = Words(
    "{name} has undefined behaviour on it", "{name}에서 정의되지 않은 동작이 일어납니다"
)


class References:
    """Together they are one `reference`. With no `paths`, it goes by the `metadata` file."""

    def __init__(
        self,
        paths: Sequence[Path],
        limits: Mapping[Runtime, Limits],
        checker: Checker,
        headers: Mapping[str, str],
        metadata: Path,
    ) -> None:
        self.limits, self.checker, self._headers = limits, checker, headers
        fastest_first = sorted(paths, key=lambda path: Submission(path).runtime != Runtime.NATIVE)
        self._programs = [
            ExternalProgram(path, _PATIENCE * self._limits_of(path).seconds, headers=headers)
            for path in fastest_first
        ]
        path = fastest_first[0] if paths else metadata
        self.reference = Reference(path, self.run, may_fail=True, confirm=self.confirm)
        # Inputs that the problem's authors made. They have tried their programs on the like,
        # which cannot be said of an input that was shrunk or drawn from the validator.
        self.familiar: Callable[[], Sequence[bytes]] = tuple

    def prepare(self) -> None:
        """Start the builds that the first verdict will need."""
        if isinstance(self.checker, CheckerProgram):
            self.checker.program.prepare()
        for program in self._programs[:1]:
            program.prepare()

    def run(self, data: bytes, seconds: float = 0) -> str:
        return self._main.output(data, seconds).decode(errors="replace")

    @property
    def seconds_spent(self) -> float:
        return sum(program.seconds_spent for program in self._programs)

    def was_strained(self) -> bool:
        """Whether the last `run` came so near a limit that another right program might pass it."""
        usage, (seconds, megabytes) = self._main.last_usage, self._limits_of(self._main.path)
        is_large = (usage.peak_bytes or 0) > _EASY_MEMORY * megabytes * MEGABYTE
        return is_large or usage.seconds > _EASY_TIME * seconds

    def confirm(self, data: bytes, answer: str) -> None:
        """Raise NoAnswerError unless there is no reason to doubt `answer`."""
        for program in self._programs:
            program.prepare()
        sanitized = self._sanitized  # Built now, rather than in the time allowed for shrinking.
        for other in filter(_builds, self._programs):
            if other is not self._main:
                self._compare(data, answer, other.output(data), other.path)
        if data in self.familiar():
            return
        if isinstance(self.checker, CheckerProgram):
            try:
                self.checker.try_reference(data, tidy(answer))
            except CheckerError as error:
                raise NoAnswerError(Words.of(error)) from None
        if sanitized and _errs(sanitized, data):
            raise NoAnswerError(_UNDEFINED.fill(name=sanitized.path.name))

    def _compare(self, data: bytes, answer: str, output: bytes, other: Path) -> None:
        with suppress(CheckerError):
            if not self.checker(data, tidy(answer), tidy(output.decode(errors="replace"))):
                return
        raise NoAnswerError(_DISAGREE.fill(one=self._main.path.name, other=other.name))

    @cached_property
    def _main(self) -> ExternalProgram:
        """The first that can be built here. If none can, the first says why when it is run."""
        if not self._programs:
            raise NoAnswerError(_NONE)
        return next(filter(_builds, self._programs), self._programs[0])

    @cached_property
    def _sanitized(self) -> ExternalProgram | None:
        """The main one with memory checks, unless these go off on the authors' own inputs too."""
        path = self._main.path
        if not (options := best_checks(Submission(path))):
            return None
        program = ExternalProgram(path, _SANITIZED_SECONDS, options=options, headers=self._headers)
        inputs = self.familiar()
        controls = inputs[:: len(inputs) // _CONTROLS + 1]
        is_of_use = _builds(program) and not any(_errs(program, data) for data in controls)
        return program if is_of_use else None

    def _limits_of(self, path: Path) -> Limits:
        return self.limits[Submission(path).runtime]


def _builds(program: ExternalProgram) -> bool:
    try:
        program.built()
    except GridError:
        return False
    return True


def _errs(sanitized: ExternalProgram, data: bytes) -> bool:
    program = sanitized.built()
    run = program.run(data, sanitized.limits, reporting(program.launch, lines=False))
    return any(findings(run, program))
