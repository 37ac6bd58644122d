"""The commands that take a seat in somebody's game, or in the next one: `join` and `rematch`."""

import sys
from typing import Annotated

import typer

from seabattle.cli.dialogues import prompt_loop
from seabattle.cli.options import (
    AsJson,
    GameOption,
    PlainOption,
    PlayerOption,
    open_saves,
    open_session,
)
from seabattle.cli.output import is_interactive
from seabattle.cli.results import print_game
from seabattle.errors import IllegalMoveError
from seabattle.games.hosting import unfinished
from seabattle.play.links import LONGEST_LINK, Link
from seabattle.rules.events import NAME_LIMIT, Mode
from seabattle.text.language import N_, _


def join(
    context: typer.Context,
    link: Annotated[
        str,
        typer.Argument(
            metavar="LINK", help=N_("The link that the host has sent; - reads it from stdin.")
        ),
    ],
    name: Annotated[str | None, typer.Option(metavar="TEXT", help=N_("Your name."))] = None,
    plain: PlainOption = False,
    as_json: AsJson = False,
) -> None:
    if len(name := (name or "").strip()) > NAME_LIMIT:
        limit = _("a name can have at most {limit} characters.").format(limit=NAME_LIMIT)
        raise typer.BadParameter(limit, param_hint="--name")
    found = Link.parse(_typed_link() if link == "-" else link)
    saves = open_saves(context)
    session = saves.join(found)
    if name and not session.snapshot.view.ending:
        session.give_name(name)
    if as_json or not (plain or is_interactive()):
        print_game(session.snapshot, as_json=as_json)
    elif plain:
        prompt_loop(session, stepwise=False)
    else:
        from seabattle.tui.launch import play_full_screen  # Textual is slow to load.

        raise typer.Exit(play_full_screen(saves, session))


def _typed_link() -> str:
    """A link is ASCII, so this reads it in any encoding that a shell may give it."""
    data = sys.stdin.buffer.readline(4 * LONGEST_LINK) if sys.stdin else b""
    return data.decode("ascii", "ignore").replace("\0", "")


def rematch(
    context: typer.Context,
    manual: Annotated[bool, typer.Option("--manual", help=N_("Place the ships yourself."))] = False,
    game: GameOption = None,
    player: PlayerOption = None,
    as_json: AsJson = False,
) -> None:
    session = open_session(context, game, player=player)
    if not session.snapshot.view.ending:
        raise unfinished()
    if session.snapshot.setup.mode is Mode.CONTEST:
        raise IllegalMoveError("Bots play again with “sb match”.")
    print_game(session.rematch(manual=manual).snapshot, as_json=as_json)
