"""Reading the cells, ships and fleet files that a user gives on the command line."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TypeVar

from seabattle.cli.output import note
from seabattle.errors import Phrase
from seabattle.notation.files import SIZE_LIMIT, parse_file
from seabattle.rules.cells import Cell, Letters, naming_cells_in
from seabattle.rules.fleet import Fleet
from seabattle.rules.ruleset import Rules
from seabattle.text.refusals import phrase_text

T = TypeVar("T")


def read_fleet(path: Path, letters: Letters, rules: Rules, encoding: str | None) -> Fleet:
    with naming_cells_in(letters):
        return read_noting_choices(
            path, partial(Fleet.parse, letters=letters, rules=rules), encoding
        )


def read_noting_choices(
    path: Path, parse: Callable[..., T], encoding: str | None, limit: int = SIZE_LIMIT
) -> T:
    """Parse a file of fleets, and say in one line on stderr what `parse` had to choose."""
    choices: list[Phrase] = []
    found = parse_file(path, partial(parse, on_choice=choices.append), limit, encoding)
    if distinct := list({choice.fill(): choice for choice in choices}.values()):
        note(
            phrase_text(
                Phrase("{path} was read like this: {choices}.", path=path, choices=distinct)
            )
        )
    return found


def typed_cell(text: str, letters: Letters, rules: Rules, *, as_json: bool) -> Cell:
    return Cell.parse(text, alphabet_of(text, letters, as_json=as_json), size=rules.size)


def alphabet_of(text: str, letters: Letters, *, as_json: bool) -> Letters:
    """Return the alphabet to read the text in. With `--json`, Latin letters work in any game."""
    latin = any(char.isascii() and char.isalpha() for char in text)
    return Letters.EN if as_json and latin else letters
