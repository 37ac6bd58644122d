"""Reading the cells, ships and fleet files that a user gives on the command line."""

from pathlib import Path

from seabattle.notation.files import parse_file
from seabattle.rules.cells import Cell, Letters, naming_cells_in
from seabattle.rules.fleet import Fleet
from seabattle.rules.ruleset import Rules


def read_fleet(path: Path, letters: Letters, rules: Rules, encoding: str | None) -> Fleet:
    with naming_cells_in(letters):
        return parse_file(
            path, lambda text: Fleet.parse(text, letters, rules=rules), encoding=encoding
        )


def typed_cell(text: str, letters: Letters, rules: Rules, *, as_json: bool) -> Cell:
    return Cell.parse(text, alphabet_of(text, letters, as_json=as_json), size=rules.size)


def alphabet_of(text: str, letters: Letters, *, as_json: bool) -> Letters:
    """A program can always use Latin letters, whatever the game's alphabet."""
    latin = any(char.isascii() and char.isalpha() for char in text)
    return Letters.EN if as_json and latin else letters
