"""Command lines that can be pasted into a shell."""

import os
import re
import shlex
import subprocess
from collections.abc import Iterable


def joined(words: Iterable[str]) -> str:
    return " ".join(map(_quoted_for_windows if os.name == "nt" else shlex.quote, words))


def as_argument(path: str) -> str:
    return os.path.join(os.curdir, path) if path.startswith("-") else path


def _quoted_for_windows(word: str) -> str:
    """PowerShell splits at any kind of blank and at brackets, and fills in $ between "these"."""
    if re.fullmatch(r"[\w.:/\\+=-]+", word):
        return word
    if re.search("[$`]", word):
        return "'" + word.replace("'", "''") + "'"
    escaped = subprocess.list2cmdline([word])
    return escaped if escaped.startswith('"') else f'"{escaped}"'
