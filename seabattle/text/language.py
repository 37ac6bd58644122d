"""The choice of language, and the gettext functions that every message goes through."""

import gettext
import os
import sys
from enum import StrEnum
from pathlib import Path

LOCALE_FOLDER = Path(__file__).with_name("locale")
_WINDOWS_RUSSIAN = 0x19


class Language(StrEnum):
    EN = "en"
    RU = "ru"


_catalogue = gettext.NullTranslations()
_asked_by_name = False


def use(language: Language | None) -> None:
    """Speak this language from now on; with None, the system's."""
    global _catalogue, _asked_by_name
    _asked_by_name = language is not None
    chosen = [language or system_language()]
    _catalogue = gettext.translation("seabattle", LOCALE_FOLDER, chosen, fallback=True)


def language_of(locale_name: str) -> Language | None:
    """The language of a name such as `ru`, `ru_RU.UTF-8` or `en-GB`, if we speak it."""
    code = locale_name.strip().lower().replace("-", "_").partition(".")[0].partition("_")[0]
    return Language(code) if code in list(Language) else None


def system_language() -> Language:
    for variable in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
        if names := os.environ.get(variable):
            return next(filter(None, map(language_of, names.split(":"))), Language.EN)
    if sys.platform == "win32":
        import ctypes

        if ctypes.windll.kernel32.GetUserDefaultUILanguage() & 0x3FF == _WINDOWS_RUSSIAN:
            return Language.RU
    return Language.EN


def _(message: str) -> str:
    return _catalogue.gettext(message)


def ngettext(one: str, many: str, count: int) -> str:
    return _catalogue.ngettext(one, many, count)


def pgettext(context: str, message: str) -> str:
    """For a short English word that is translated differently in different places."""
    return _catalogue.pgettext(context, message)


def N_(message: str) -> str:  # noqa: N802 - gettext's usual name
    """Mark a message for the catalogue now; it is passed to `_` when it is shown."""
    return message


def classic(message: str) -> str:
    """A message that the solo assignment prescribes: English, unless Russian was asked by name."""
    return _(message) if _asked_by_name else message
