"""The choice of language, and the gettext functions that every message goes through."""

import gettext
import locale
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from enum import StrEnum
from functools import cache
from pathlib import Path

from seabattle.errors import SeaBattleError, excerpt
from seabattle.rules.cells import Letters

LOCALE_FOLDER = Path(__file__).with_name("locale")


class Language(StrEnum):
    EN = "en"
    RU = "ru"


_spoken = Language.EN
_asked_by_name = False
_spoken_here: ContextVar[Language] = ContextVar("language")


def use(language: Language | None) -> None:
    """Speak this language from now on. With None, speak the language of the system."""
    global _spoken, _asked_by_name
    _asked_by_name = language is not None
    _spoken = language or _first_spoken(_display_language()) or Language.EN


@contextmanager
def speaking(language: Language) -> Iterator[None]:
    """Speak this language inside the block, in this thread or task alone.

    A server uses it to answer each request in the language of its browser.
    """
    before = _spoken_here.set(language)
    try:
        yield
    finally:
        _spoken_here.reset(before)


def spoken() -> Language:
    return _spoken_here.get(_spoken)


def usual_letters(otherwise: Letters = Letters.EN) -> Letters:
    """Give the column letters that the user has chosen for all new games with `SB_LETTERS`."""
    chosen = os.environ.get("SB_LETTERS", "").strip()
    try:
        return Letters(chosen.lower() or otherwise)
    except ValueError:
        raise SeaBattleError(
            "The environment variable SB_LETTERS must be en or ru, but it is “{text}”.",
            code="usage",
            text=excerpt(chosen),
        ) from None


@cache
def _catalogue(language: Language) -> gettext.NullTranslations:
    return gettext.translation("seabattle", LOCALE_FOLDER, [language], fallback=True)


def language_of(locale_name: str) -> Language | None:
    """Give the language of a name such as `ru`, `ru_RU.UTF-8` or `en-GB`, if we speak it."""
    return _first_spoken([locale_name.strip().lower().replace("-", "_")])


def _first_spoken(names: list[str] | None) -> Language | None:
    """Give the first of these languages that we speak. With None, the environment names them.

    English has an empty catalogue, so that gettext finds it when it is named before Russian.
    """
    found = gettext.find("seabattle", LOCALE_FOLDER, names)
    return Language(Path(found).parents[1].name.lower()) if found else None


def _display_language() -> list[str] | None:
    """Give the display language of Windows, which gettext does not know of.

    It is None on other systems, and if an environment variable names a language.
    """
    variables = ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG")
    if sys.platform == "win32" and not any(map(os.environ.get, variables)):
        from ctypes import windll

        return [locale.windows_locale.get(windll.kernel32.GetUserDefaultUILanguage(), "en")]
    return None


def _(message: str) -> str:
    return _catalogue(spoken()).gettext(message)


def ngettext(one: str, many: str, count: int) -> str:
    return _catalogue(spoken()).ngettext(one, many, count)


def pgettext(context: str, message: str) -> str:
    """Translate a short English word that has different translations in different contexts."""
    return _catalogue(spoken()).pgettext(context, message)


def N_(message: str) -> str:  # noqa: N802 - gettext's usual name
    """Mark a message for the catalogue now; it is passed to `_` when it is shown."""
    return message


def classic(message: str) -> str:
    """Translate a message that the solo assignment prescribes, only if `--lang` was given."""
    return _(message) if _asked_by_name else message
