"""The commands that make no move: `show`, `replay`, `list` and `resume`."""

from pathlib import Path
from typing import Annotated

import typer

from seabattle.cli.options import (
    AsJson,
    EncodingOption,
    GameOption,
    GameOrFile,
    PlayerOption,
    home_expanded,
    open_game_or_file,
    open_saves,
    open_session,
    open_store,
    require_terminal,
    store_path,
)
from seabattle.cli.output import note, painter, say, say_json
from seabattle.cli.results import print_game
from seabattle.errors import BadFileError
from seabattle.play.forms import boards_json, entry_json, summary_json
from seabattle.play.saves import Damaged
from seabattle.play.session import HostAwayError
from seabattle.rules.events import Shot
from seabattle.text.boards import boards_lines
from seabattle.text.language import N_, _
from seabattle.text.listing import listing_lines
from seabattle.text.protocol import protocol_line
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


def replay(
    context: typer.Context,
    game_id: GameOrFile = None,
    boards: Annotated[
        bool, typer.Option("--boards", help=N_("Add the boards after each shot."))
    ] = False,
    until: Annotated[
        int | None, typer.Option(metavar="N", min=1, help=N_("Stop at event N."))
    ] = None,
    watch: Annotated[
        bool,
        typer.Option("--watch", help=N_("Step through the game full screen, forward and back.")),
    ] = False,
    html: Annotated[
        Path | None,
        typer.Option(
            metavar="FILE",
            readable=False,
            help=N_("Write a page that steps through the game with its review."),
        ),
    ] = None,
    game: GameOption = None,
    player: PlayerOption = None,
    encoding: EncodingOption = None,
    as_json: AsJson = False,
) -> None:
    found, paint = open_game_or_file(context, game_id, game, player, encoding), painter()
    if html:
        if game_id and html.exists() and html.resolve() == home_expanded(game_id).resolve():
            raise BadFileError("{path} is the export itself. Name another file.", path=html)
        from seabattle.cli.sharing import write_page  # It loads the templates and the review.

        write_page(found, html, until, as_json=as_json)
        return
    if watch and not as_json:
        require_terminal("--watch")
        from seabattle.tui.launch import watch_game

        status = watch_game(found, until)
        if status == 0 and (game_id or "0").isdigit():  # An export's game has no number here.
            say(_("Game {game}: “sb replay {game} --watch” shows it again.").format(game=found.id))
        raise typer.Exit(status)
    if (fixture := found.setup.fixture) and not as_json and store_path(context).exists():
        from seabattle.cli.fixtures import note_entrants  # It loads the contest.

        note_entrants(open_store(context), fixture)
    for entry, then in zip(found.entries[:until], found.views(), strict=False):
        with_boards = boards and isinstance(entry.event, Shot)
        if as_json:
            say_json(entry_json(found.id, entry) | (boards_json(then) if with_boards else {}))
        else:
            say(protocol_line(entry, found.view, paint))
            if with_boards:
                say("", *boards_lines(then, paint, [entry.event]), "")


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
    game_id: Annotated[int, typer.Argument(metavar="ID", help=N_("The game, as “sb list” shows."))],
    player: PlayerOption = None,
    as_json: AsJson = False,
) -> None:
    session = open_saves(context, player).resume(game_id)
    try:
        session.catch_up()
    except HostAwayError as error:  # The game is the current one even so, as it was last seen.
        note(refusal_text(error))
    print_game(session.snapshot, as_json=as_json)
