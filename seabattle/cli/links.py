"""The commands about links: `links` shows those of a hosted game, and `join` follows one."""

import sys
from collections.abc import Collection, Sequence
from enum import StrEnum
from typing import Annotated

import typer

from seabattle.cli.dialogues import play_interactively
from seabattle.cli.options import (
    AsJson,
    GameArgument,
    GameOption,
    PlainOption,
    open_saves,
    open_store,
)
from seabattle.cli.output import is_interactive, on_terminal, say, say_json
from seabattle.cli.results import print_game
from seabattle.errors import SeaBattleError
from seabattle.games.saves import Saves
from seabattle.games.snapshot import Snapshot
from seabattle.hosting import words as hosting
from seabattle.hosting.links import LONGEST_LINK, Link, links_of, require_hosted
from seabattle.hosting.register import load_register
from seabattle.rules.events import NAME_LIMIT, Player
from seabattle.store.database import Store
from seabattle.text.brief import is_brief
from seabattle.text.language import N_, _


class LinkName(StrEnum):
    ONE = "1"
    TWO = "2"
    WATCH = "watch"


def links(
    context: typer.Context,
    game_id: GameArgument = None,
    replace: Annotated[
        list[LinkName] | None,
        typer.Option(help=N_("Make this link anew. The old one stops working at once.")),
    ] = None,
    game: GameOption = None,
    as_json: AsJson = False,
) -> None:
    store = open_store(context)
    found = Saves(store).open(game if game_id is None else game_id).snapshot
    require_hosted(store, found)
    replaced = [None if name is LinkName.WATCH else Player(int(name)) for name in replace or ()]
    print_links(store, [found], last_bases(store), replaced, as_json=as_json)


def last_bases(store: Store) -> Sequence[str]:
    if not (bases := load_register(store).bases):
        raise SeaBattleError(
            "No host has run on this save file. Start one with “sb host”.", code="not_hosted"
        )
    return bases


def print_links(
    store: Store,
    games: Sequence[Snapshot],
    bases: Sequence[str],
    replaced: Collection[Player | None] = (),
    *,
    as_json: bool,
) -> None:
    for game, found in zip(games, links_of(store, games, bases[0], replaced), strict=True):
        if as_json:
            seats = {player: found[player].url for player in Player}
            say_json({"game": game.id, "links": seats, "watch": found[None].url})
            continue
        say(*hosting.link_lines(game, found))
        if len(games) == 1 and on_terminal() and not is_brief():
            # A camera needs dark on light, whatever the terminal's own colours are.
            lines = hosting.qr_lines(found[Player.TWO])
            say(*(f"  {typer.style(line, fg='bright_white', bg='black')}" for line in lines))
        say("")
    if bases[1:] and not as_json:
        say(hosting.other_addresses(bases))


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
    else:
        play_interactively(saves, session, plain=plain)


def _typed_link() -> str:
    """A link is ASCII, so this reads it in any encoding that a shell may give it."""
    data = sys.stdin.buffer.readline(4 * LONGEST_LINK) if sys.stdin else b""
    return data.decode("ascii", "ignore").replace("\0", "")
