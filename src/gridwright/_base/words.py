"""Messages in English and Korean. A message stands beside its use.

The contest path raises these, so this module loads nothing that Python has not loaded already.
"""

import os


class Words:
    """One message in both languages.

    Words that name a flag say what stands in their place `on_page`, which has no flags. That
    carries over to any message that is made of them, by `+` or `fill`.
    """

    __slots__ = ("_on_page", "en", "ko")

    def __init__(self, en: str, ko: str, on_page: "Words | str | None" = None) -> None:
        self.en, self.ko = en, ko
        self._on_page = None if on_page is None else Words.of(on_page).on_page

    @property
    def on_page(self) -> "Words":
        return self._on_page or self

    @classmethod
    def of(cls, message: object) -> "Words":
        """The words of one of our errors or warnings. Other text is the same in both languages."""
        words = getattr(message, "_words", message)
        return words if isinstance(words, Words) else cls(str(message), str(message))

    def say(self, lang: str) -> str:
        return self.ko if lang == "ko" else self.en

    def fill(self, **values: object) -> "Words":
        """Fill in the {fields}. A value that is itself `Words` follows the language."""
        en = {name: v.en if isinstance(v, Words) else v for name, v in values.items()}
        ko = {name: v.ko if isinstance(v, Words) else v for name, v in values.items()}
        paged = {key: v.on_page for key, v in values.items() if isinstance(v, Words) and v._on_page}
        on_page = self.on_page.fill(**values | paged) if paged or self._on_page else None
        return Words(self.en.format(**en), self.ko.format(**ko), on_page)

    def __add__(self, more: "Words | str") -> "Words":
        more = Words.of(more)
        on_page = self.on_page + more.on_page if self._on_page or more._on_page else None
        return Words(self.en + more.en, self.ko + more.ko, on_page)

    def __radd__(self, start: str) -> "Words":
        return Words.of(start) + self

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Words) and (self.en, self.ko) == (other.en, other.ko)

    def __hash__(self) -> int:
        return hash((self.en, self.ko))

    def __reduce__(self) -> tuple[type["Words"], tuple[str, str]]:
        return Words, (self.en, self.ko)

    def __repr__(self) -> str:
        return f"Words({self.en!r}, {self.ko!r})"


def locale_lang() -> str:
    """Korean under a Korean locale. Windows sets no variable, and calls it "Korean_Korea"."""
    import locale
    import re

    names = [os.environ.get(name) for name in ("LC_ALL", "LC_MESSAGES", "LANG")]
    name = next(filter(None, names), None) or locale.setlocale(locale.LC_CTYPE)
    return "ko" if re.match(r"ko(rean)?(?![a-z])", name, re.IGNORECASE) else "en"
