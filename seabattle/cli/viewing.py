"""The commands that make no move: `show`, `list` and `resume`."""

from typing import Annotated

import typer

from seabattle.cli.options import (
    AsJson,
    GameOption,
    IdArgument,
    PlayerOption,
    open_saves,
    open_session,
)
from seabattle.cli.output import note, say, say_json
from seabattle.cli.results import print_game
from seabattle.games.forms import summary_json
from seabattle.games.saves import Damaged
from seabattle.games.session import HostAwayError
from seabattle.text.language import N_, _
from seabattle.text.listing import listing_lines
from seabattle.text.questions import answer_lines, is_question
from seabattle.text.refusals import refusal_text


def show(
    context: typer.Context,
    question: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="[QUESTION]",
            help=N_("Tell only this, in words: row 5, column C, cell C5, my row 5, or fleet."),
        ),
    ] = None,
    game: GameOption = None,
    player: PlayerOption = None,
    as_json: AsJson = False,
) -> None:
    if question and (as_json or not is_question(" ".join(question))):
        raise typer.BadParameter(_("ask for row 5, column C, cell C5 or fleet, with no --json."))
    found = open_session(context, game, player=player).snapshot
    if question:
        say(*answer_lines(" ".join(question), found))
    else:
        print_game(found, as_json=as_json)


def list_games(
    context: typer.Context,
    limit: Annotated[int, typer.Option(metavar="N", min=1, help=N_("How many games."))] = 15,
    everything: Annotated[bool, typer.Option("--all", help=N_("Add the contest games."))] = False,
    excluded: Annotated[
        bool, typer.Option("--excluded", help=N_("Only the games that “sb exclude” has left out."))
    ] = False,
    as_json: AsJson = False,
) -> None:
    saves = open_saves(context)
    saves.catch_up()
    ids = saves.ids(contest=everything or excluded, excluded=excluded, limit=limit + 1)
    games, current = saves.snapshots(ids[:limit]), saves.current_id()
    if as_json:
        for game in games:
            if isinstance(game, Damaged):
                summary = {"id": game.id, "damaged": True, "message": str(game.error)}
            else:
                summary = summary_json(game)
            say_json(summary | {"current": game.id == current})
        return
    if excluded and not ids:
        say(_("No game is left out."))
    elif not ids and (saves.ids(contest=True, limit=1) or saves.ids(contest=True, excluded=True)):
        say(_("Only contest games and excluded games are saved: see --all and --excluded."))
    else:
        say(*listing_lines(games, current))
    if len(ids) > limit:
        note(_("There are older games: --limit shows more."))


def resume(
    context: typer.Context,
    game_id: IdArgument,
    player: PlayerOption = None,
    as_json: AsJson = False,
) -> None:
    session = open_saves(context, player).resume(game_id)
    try:
        session.catch_up()
    except HostAwayError as error:  # The game is the current one even so, as it was last seen.
        note(refusal_text(error))
    print_game(session.snapshot, as_json=as_json)
