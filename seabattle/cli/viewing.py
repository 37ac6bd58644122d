"""The commands that make no move: `show`, `replay`, `list` and `resume`."""

from typing import Annotated

import typer

from seabattle.cli.options import (
    AsJson,
    GameArgument,
    GameOption,
    PlayerOption,
    open_game,
    open_store,
    require_terminal,
    seat,
)
from seabattle.cli.output import note, painter, say, say_json
from seabattle.cli.results import boards_json, events_json, print_game, summary_json
from seabattle.games import saved
from seabattle.games.saved import current_id, game_ids, load_each
from seabattle.rules.events import Mode, Shot
from seabattle.text.boards import boards_lines
from seabattle.text.language import N_, _
from seabattle.text.listing import listing_lines
from seabattle.text.protocol import protocol_line


def show(
    context: typer.Context,
    game: GameOption = None,
    player: PlayerOption = None,
    as_json: AsJson = False,
) -> None:

    _store, saved = open_game(context, game)
    print_game(saved, seat(player), as_json=as_json)


def replay(
    context: typer.Context,
    game_id: GameArgument = None,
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
    game: GameOption = None,
    player: PlayerOption = None,
    as_json: AsJson = False,
) -> None:

    store, saved = open_game(context, game_id, game)
    view, paint = saved.view(seat(player)), painter()
    if watch and not as_json:
        require_terminal("--watch")
        from seabattle.tui.launch import watch_game

        raise typer.Exit(watch_game(store, saved, seat(player), until))
    for (seq, record), then in zip(saved.since(0)[:until], saved.views(seat(player)), strict=False):
        with_boards = boards and isinstance(record.event, Shot)
        if as_json:
            [line] = events_json(saved.id, [(seq, record)], view)
            say_json(line | boards_json(then) if with_boards else line)
        else:
            say(protocol_line(seq, record, view, paint))
            if with_boards:
                say("", *boards_lines(then, paint, [record.event]), "")


def list_games(
    context: typer.Context,
    limit: Annotated[int, typer.Option(metavar="N", min=1, help=N_("How many games."))] = 15,
    everything: Annotated[bool, typer.Option("--all", help=N_("Add the contest games."))] = False,
    as_json: AsJson = False,
) -> None:

    store = open_store(context)
    ids, current = game_ids(store, contest=everything, limit=limit + 1), current_id(store)
    games = load_each(store, ids[:limit])
    if as_json:
        for game in games:
            say_json(summary_json(game) | {"current": game.id == current})
        return
    say(*listing_lines(games, current))
    if len(ids) > limit:
        note(_("There are older games: --limit shows more."))


def resume(
    context: typer.Context,
    game_id: Annotated[int, typer.Argument(metavar="ID", help=N_("The game, as “sb list” shows."))],
    player: PlayerOption = None,
    as_json: AsJson = False,
) -> None:

    game = saved.resume(open_store(context), game_id)
    print_game(game, seat(player) if game.game.setup.mode is Mode.HVH else None, as_json=as_json)
