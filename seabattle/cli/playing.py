"""The commands that make a move: `place`, `fire`, `surrender` and `step`."""

from pathlib import Path
from typing import Annotated

import typer

from seabattle.cli.options import AsJson, EncodingOption, GameOption, PlayerOption, open_session
from seabattle.cli.output import note
from seabattle.cli.results import print_game, print_move
from seabattle.games.session import Placement
from seabattle.notation.files import parse_file
from seabattle.rules.cells import Cell, Letters, naming_cells_in
from seabattle.rules.fleet import Fleet
from seabattle.rules.ruleset import Rules
from seabattle.rules.ships import parse_ships
from seabattle.text.language import N_, _
from seabattle.text.prompts import singles_advice


def read_fleet(path: Path, letters: Letters, rules: Rules, encoding: str | None) -> Fleet:
    with naming_cells_in(letters):
        return parse_file(
            path, lambda text: Fleet.parse(text, letters, rules=rules), encoding=encoding
        )


def typed_cell(text: str, letters: Letters, rules: Rules, *, as_json: bool) -> Cell:
    return Cell.parse(text, _alphabet(text, letters, as_json=as_json), size=rules.size)


def _alphabet(text: str, letters: Letters, *, as_json: bool) -> Letters:
    """A program can always use Latin letters, whatever the game's alphabet."""
    latin = any(char.isascii() and char.isalpha() for char in text)
    return Letters.EN if as_json and latin else letters


def place(
    context: typer.Context,
    ships: Annotated[
        list[str] | None,
        typer.Argument(metavar="[SHIP]...", help=N_("Both ends, as A1-A4, or one cell, as C1.")),
    ] = None,
    auto: Annotated[
        bool, typer.Option("--auto", help=N_("Place the remaining ships at random."))
    ] = False,
    file: Annotated[
        Path | None,
        typer.Option(
            "--file",
            metavar="FILE",
            readable=False,
            help=N_("Take the whole fleet from a file, in place of any ships placed so far."),
        ),
    ] = None,
    remove: Annotated[
        list[str] | None,
        typer.Option(metavar="CELL", help=N_("Take back the ship that covers this cell.")),
    ] = None,
    encoding: EncodingOption = None,
    game: GameOption = None,
    player: PlayerOption = None,
    as_json: AsJson = False,
) -> None:
    if not (ships or auto or file or remove):
        raise typer.BadParameter(_("name some ships, or use --auto, --file or --remove."))
    if file and (ships or remove):
        raise typer.BadParameter(_("a file gives the whole fleet, so name no other ships."))

    session = open_session(context, game, player=player)
    setup = session.snapshot.setup
    typed, taken_back = " ".join(ships or ()), " ".join(remove or ())
    letters = _alphabet(typed + taken_back, setup.letters, as_json=as_json)
    with naming_cells_in(letters):
        changes = Placement(
            clear=file is not None,
            remove=[ship.bow for ship in parse_ships(taken_back, letters, setup.rules.size)],
            ships=read_fleet(file, letters, setup.rules, encoding).ships
            if file
            else parse_ships(typed, letters, setup.rules.size),
            auto=auto,
        )
    if ships and not as_json and (advice := singles_advice(changes.ships, letters, setup.rules)):
        note(advice)
    caused = session.place(changes)
    print_game(session.snapshot, as_json=as_json, news=[entry.event for entry in caused])


def fire(
    context: typer.Context,
    cell: Annotated[list[str], typer.Argument(metavar="CELL", help=N_("The cell, such as B1."))],
    game: GameOption = None,
    player: PlayerOption = None,
    as_json: AsJson = False,
) -> None:
    session = open_session(context, game, player=player)
    setup = session.snapshot.setup
    target = typed_cell(" ".join(cell), setup.letters, setup.rules, as_json=as_json)
    print_move(session.fire(target), session.snapshot, as_json=as_json)


def surrender(
    context: typer.Context,
    game: GameOption = None,
    player: PlayerOption = None,
    as_json: AsJson = False,
) -> None:
    session = open_session(context, game, player=player)
    print_move(session.surrender(), session.snapshot, as_json=as_json)


def step(
    context: typer.Context,
    shots: Annotated[int, typer.Argument(metavar="[N]", min=1, help=N_("How many shots."))] = 1,
    game: GameOption = None,
    as_json: AsJson = False,
) -> None:
    session = open_session(context, game)
    print_move(session.step(shots), session.snapshot, as_json=as_json)
