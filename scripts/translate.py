"""Bring the Russian catalogue up to date with the source, and compile it.

New messages appear in the `.po` file with an empty translation. Fill them in and run this again.
"""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

from babel.messages import Catalog, Message
from babel.messages.extract import extract_from_dir
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po

PACKAGE = Path(__file__).resolve().parent.parent / "seabattle"
PO = PACKAGE / "text" / "locale" / "ru" / "LC_MESSAGES" / "seabattle.po"
_READERS = [("**.py", "python"), ("**.html", "jinja2")]
ENGLISH = PACKAGE / "text" / "locale" / "en" / "LC_MESSAGES" / "seabattle.mo"
"""Empty. It lets gettext choose English."""


def source_messages() -> Catalog:
    """Every message in the source: those passed to gettext, and the templates of errors."""
    source = "".join(path.read_text("utf-8") for path in PACKAGE.rglob("*.py"))
    errors = re.findall(r"^class (\w+Error)\(", source, re.M)
    keywords = dict.fromkeys(["_", "N_", "Phrase", "error", *errors], (1,))
    keywords |= {"ngettext": (1, 2), "pgettext": ((1, "c"), 2)}  # type: ignore[dict-item]
    found = Catalog()
    for name, _line, text, _comments, context in extract_from_dir(
        PACKAGE, _READERS, keywords=keywords
    ):
        found.add(text, locations=[(name, 0)], context=context)
    return found


def read_catalogue() -> Catalog:
    with PO.open("rb") as file:
        return read_po(file)


def forms(text: object) -> list[str]:
    return list(text) if isinstance(text, list | tuple) else [str(text or "")]


def untranslated(catalogue: Catalog) -> Iterator[Message]:
    return (each for each in catalogue if each.id and (each.fuzzy or not all(forms(each.string))))


def main() -> int:
    catalogue = read_catalogue()
    catalogue.update(source_messages(), no_fuzzy_matching=True, update_creation_date=False)
    with PO.open("wb") as file:
        write_po(file, catalogue, width=100, ignore_obsolete=True, include_lineno=False)
    with PO.with_suffix(".mo").open("wb") as file:
        write_mo(file, catalogue)
    with ENGLISH.open("wb") as file:
        write_mo(file, Catalog("en", creation_date=catalogue.creation_date))
    missing = list(untranslated(catalogue))
    for message in missing:
        print(f"Not translated: {message.id!r}")
    return 1 if missing else 0


if __name__ == "__main__":
    sys.exit(main())
