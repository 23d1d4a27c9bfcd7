"""The judge and the drawings speak English and Korean. A message stands beside its use."""

import locale
import os
import re
from typing import Literal, NamedTuple

Lang = Literal["en", "ko"]


class Words(NamedTuple):
    """One message in both languages."""

    en: str
    ko: str

    def say(self, lang: str) -> str:
        return self.ko if lang == "ko" else self.en

    def fill(self, **values: object) -> "Words":
        """Fill in the {fields}. A value that is itself `Words` follows the language."""
        en = {name: v.en if isinstance(v, Words) else v for name, v in values.items()}
        ko = {name: v.ko if isinstance(v, Words) else v for name, v in values.items()}
        return Words(self.en.format(**en), self.ko.format(**ko))


def locale_lang() -> Lang:
    """Korean under a Korean locale. Windows sets no variable, and calls it "Korean_Korea"."""
    names = [os.environ.get(name) for name in ("LC_ALL", "LC_MESSAGES", "LANG")]
    name = next(filter(None, names), None) or locale.setlocale(locale.LC_CTYPE)
    return "ko" if re.match(r"ko(rean)?(?![a-z])", name, re.IGNORECASE) else "en"
