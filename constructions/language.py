"""The language of messages. It lies in the lowest package so that all four share one catalogue."""

import gettext
import io
import re
import unicodedata
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache, lru_cache
from pathlib import Path
from typing import Literal

from constructions.errors import InputError

LANGUAGES = ("en", "es")

_language: ContextVar[str] = ContextVar("language", default="en")
_BEFORE_A_VALUE = re.compile(r"\b([Dd]e|[Aa]) \{(\w+)\}")


@contextmanager
def speaking(language: str) -> Iterator[None]:
    """Word messages in this language, in this thread or task, until the block ends."""
    if language not in LANGUAGES:
        raise InputError(f"unknown language {language!r}. Use one of: {', '.join(LANGUAGES)}.")
    token = _language.set(language)
    try:
        yield
    finally:
        _language.reset(token)


def current_language() -> str:
    return _language.get()


def say(message: str, /, **values: object) -> str:
    """Translate a message and fill in its `{names}`."""
    return _fill(_catalogue(_language.get()).gettext(message), values)


def say_n(singular: str, plural: str, count: int, /, **values: object) -> str:
    """Like `say`, for a message that depends on `{count}`."""
    template = _catalogue(_language.get()).ngettext(singular, plural, count)
    return _fill(template, {"count": count, **values})


def later(message: str) -> str:
    """Mark a message for the catalogue. `say` translates it when it is used."""
    return message


def listing(items: Iterable[object]) -> str:
    """Join items as a sentence does: "1, 2 and 3"."""
    *most, last = [str(item) for item in items]
    return say("{most} and {last}", most=", ".join(most), last=last) if most else last


@lru_cache(maxsize=1024)
def folded(text: str) -> str:
    """Only the letters and digits, without case or accents: for matching a name as it is typed."""
    return "".join(filter(str.isalnum, unaccented(text, "NFKD")))


def unaccented(text: str, form: Literal["NFD", "NFKD"] = "NFD") -> str:
    """Without case, accents or extra spaces, and with its punctuation: for matching a phrase."""
    letters = unicodedata.normalize(form, " ".join(text.casefold().split()))
    return "".join(c for c in letters if not unicodedata.combining(c))


def _fill(template: str, values: dict[str, object]) -> str:
    def contract(match: re.Match[str]) -> str:
        """Spanish writes "de el" as "del", and "a el" as "al"."""
        value = str(values[match[2]])
        if not value.startswith("el "):
            return match[0]
        values[f"{match[2]}_bare"] = value[3:]
        return f"{match[1]}l {{{match[2]}_bare}}"

    if _language.get() == "es":
        template = _BEFORE_A_VALUE.sub(contract, template)
    return template.format_map(values)


@cache
def _catalogue(language: str) -> gettext.NullTranslations:
    """Compile the .po file on first use, so that no build step can leave it stale."""
    if language == "en":
        return gettext.NullTranslations()
    import polib

    messages = polib.pofile(Path(__file__).parent / "locale" / f"{language}.po", encoding="utf-8")
    return gettext.GNUTranslations(io.BytesIO(messages.to_binary()))
