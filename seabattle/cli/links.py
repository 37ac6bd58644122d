"""The `links` command, and printing the links of hosted games."""

from collections.abc import Collection, Sequence
from enum import StrEnum
from typing import Annotated

import typer

from seabattle.cli.options import AsJson, GameArgument, GameOption, open_store
from seabattle.cli.output import on_terminal, say, say_json
from seabattle.errors import SeaBattleError
from seabattle.games.register import load_register
from seabattle.play.links import links_of, require_hosted
from seabattle.play.saves import Saves
from seabattle.play.snapshot import Snapshot
from seabattle.rules.events import Player
from seabattle.store.database import Store
from seabattle.text import hosting
from seabattle.text.brief import is_brief
from seabattle.text.language import N_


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
