"""The commands that can start a game: `new`, `play` and `rematch`."""

from contextlib import suppress
from dataclasses import replace
from typing import Annotated

import typer

from seabattle.cli.dialogues import play_interactively, takes_full_screen
from seabattle.cli.game_options import GameOptions
from seabattle.cli.option_groups import with_groups
from seabattle.cli.options import (
    AsJson,
    GameOption,
    ManualOption,
    PlainOption,
    PlayerOption,
    open_saves,
    open_session,
)
from seabattle.cli.output import note, say
from seabattle.cli.results import print_game
from seabattle.cli.spectating import show_computers_play
from seabattle.rules.events import Mode
from seabattle.store.errors import DamagedError
from seabattle.text.language import N_, _
from seabattle.text.refusals import refusal_text


@with_groups()
def new(
    context: typer.Context,
    chosen: GameOptions,
    player: PlayerOption = None,
    as_json: AsJson = False,
) -> None:
    options, saves, left = chosen.options(), open_saves(context, player), None
    with suppress(DamagedError):
        saves.catch_up(if_current=True)
        left = saves.unfinished_id()
    game = saves.start(options).snapshot
    if left and not as_json:
        unfinished = _("Game {game} is left unfinished. “sb resume {game}” goes back to it.")
        say(unfinished.format(game=left), "")
    if options.mode is Mode.CVC and not as_json:
        show_computers_play(game, since=0)
    else:
        print_game(game, as_json=as_json)


@with_groups()
def play(
    context: typer.Context,
    chosen: GameOptions,
    plain: PlainOption = False,
    no_menu: Annotated[
        bool,
        typer.Option(
            "--no-menu", help=N_("With no unfinished game, start one against the computer at once.")
        ),
    ] = False,
    game: GameOption = None,
    player: PlayerOption = None,
) -> None:
    options, saves, session = chosen.options(), open_saves(context, player), None
    full_screen = takes_full_screen(plain=plain)
    if chosen.given:
        # The screen or the loop plays the computers' game itself, so that it can be watched.
        paused = options.paused or options.mode is Mode.CVC
        session = saves.start(replace(options, paused=paused), strict=True)
    elif game is not None:
        session = saves.open(game, strict=True)
    else:
        try:
            session = saves.current(finished_too=not (full_screen or no_menu), strict=True)
        except DamagedError as error:  # It must not stand in the way of another game.
            note(refusal_text(error))
    if not session and (no_menu or not full_screen):
        session = saves.start(options, strict=True)
    stepwise = options.paused or not chosen.given
    play_interactively(
        saves, session, chosen.encoding, plain=plain, stepwise=stepwise, paused=options.paused
    )


def rematch(
    context: typer.Context,
    manual: ManualOption = False,
    game: GameOption = None,
    player: PlayerOption = None,
    as_json: AsJson = False,
) -> None:
    session = open_session(context, game, player=player)
    print_game(session.rematch(manual=manual).snapshot, as_json=as_json)
