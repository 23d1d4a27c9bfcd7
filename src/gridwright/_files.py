"""Writing files whole or not at all."""

import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from gridwright._errors import GridError

StrPath = str | os.PathLike[str]


def as_path(path: object) -> Path:
    """A caller's argument as a path."""
    if not isinstance(path, str | os.PathLike):
        raise GridError(f"expected the path of a file, not {type(path).__name__}")
    if "\0" in (name := os.fsdecode(path)) or not name:
        raise GridError(f"{name!r} is not the name of a file")
    return Path(name)


@contextmanager
def replacing(path: StrPath) -> Iterator[Path]:
    """Give a draft path to write; when the block succeeds, the draft takes the place of `path`.

    The draft has the same name as `path`, in a hidden folder beside it. It may be a file or a
    folder. Files written next to it (a `.prj`, say) move along, ahead of it.
    """
    target = Path(os.path.realpath(path))
    try:
        if target.exists() and not (target.is_file() or target.is_dir()):
            raise GridError(f"cannot write {path}: it is not a regular file")
        with tempfile.TemporaryDirectory(prefix=".gridwright-", dir=target.parent) as folder:
            draft = Path(folder, target.name)
            yield draft
            for sidecar in set(Path(folder).iterdir()) - {draft}:
                sidecar.replace(target.with_name(sidecar.name))
            _move_into_place(draft, target)
    except OSError as error:
        raise GridError(f"cannot write {path}: {error.strerror or error}") from error


def write_whole(path: StrPath, content: bytes) -> None:
    """Write `content` to `path`, leaving any earlier file as it was if that fails."""
    with replacing(path) as draft:
        draft.write_bytes(content)


def is_same_or_within(path: Path, other: Path) -> bool:
    """Whether `path` is `other` or lies inside it, by whatever links or spelling."""
    real = Path(os.path.realpath(path))
    return other.exists() and any(
        each.exists() and each.samefile(other) for each in (real, *real.parents)
    )


def _move_into_place(draft: Path, target: Path) -> None:
    if draft.is_dir() and target.is_dir():
        # No system renames a folder over a full one, so the earlier one steps aside first.
        earlier = draft.with_name(draft.name + ".earlier")
        try:
            target.rename(earlier)
            draft.rename(target)
        finally:
            if not target.exists():
                earlier.rename(target)
        return
    if draft.is_file():
        with draft.open("rb+") as file:
            os.fsync(file.fileno())  # A full disk may show only now.
        if target.is_file():
            shutil.copymode(target, draft)
    draft.replace(target)
