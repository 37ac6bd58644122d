"""The `host` command."""

import socket
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from functools import partial
from typing import Annotated

import typer

from seabattle.cli.dialogues import play_interactively
from seabattle.cli.game_options import GameOptions
from seabattle.cli.links import last_bases, print_links
from seabattle.cli.option_groups import with_groups
from seabattle.cli.options import AsJson, PlainOption, open_store
from seabattle.cli.output import is_interactive, note
from seabattle.games.saves import Saves
from seabattle.games.snapshot import Snapshot
from seabattle.hosting import words as hosting
from seabattle.hosting.links import Link, links_of, parse_base, require_hosted
from seabattle.hosting.register import load_register, note_address, read_register
from seabattle.hosting.rounds import host_game
from seabattle.hosting.server import addresses
from seabattle.rules.events import Player
from seabattle.store.database import Store
from seabattle.text.language import N_, _

_NOT_FOR_HOSTING = ("mode", "fleet2", "level", "level2", "seed", "no_memory", "paused")
_MOST_GAMES = 500


def _base(text: str | None) -> str | None:
    if text is not None and not (text := parse_base(text)):
        raise typer.BadParameter(_("give an address such as https://example.org/sb."))
    return text


@dataclass(frozen=True)
class Address:
    bind: Annotated[
        str | None,
        typer.Option(metavar="ADDRESS", help=N_("Listen here only, not on every interface.")),
    ] = None
    port: Annotated[
        int | None,
        typer.Option(
            metavar="N",
            min=0,
            max=65535,
            help=N_("The port; 0 for any free one. By default the last one used, at first 8471."),
        ),
    ] = None
    url: Annotated[
        str | None,
        typer.Option(
            metavar="BASE",
            callback=_base,
            help=N_("The address that guests see, behind a proxy or a tunnel."),
        ),
    ] = None

    @property
    def options(self) -> str:
        """Those that the next host must be given again. The port is remembered."""
        given = {"--bind": self.bind, "--url": self.url}
        return "".join(f" {name} {value}" for name, value in given.items() if value)

    def listen(self, last_port: int | None) -> socket.socket:
        """The last port comes first even for “any free one”, since the old links name it."""
        if self.port == 0:
            with suppress(addresses.PortTakenError):
                return addresses.listen(self.bind, last_port or 0)
            return addresses.listen(self.bind, 0)
        return addresses.listen(self.bind, self.port or last_port or addresses.DEFAULT_PORT)


@with_groups(without=_NOT_FOR_HOSTING)
def host(
    context: typer.Context,
    chosen: GameOptions,
    address: Address,
    game: Annotated[
        int | None, typer.Option(metavar="ID", help=N_("Go on with this hosted game."))
    ] = None,
    games: Annotated[
        int,
        typer.Option(
            metavar="N", min=1, max=_MOST_GAMES, help=N_("Start N games, and play in none of them.")
        ),
    ] = 1,
    add: Annotated[
        bool,
        typer.Option(
            "--add", help=N_("Do not serve: a host is running on this save file already.")
        ),
    ] = False,
    no_play: Annotated[
        bool, typer.Option("--no-play", help=N_("Only serve; do not take seat 1 here."))
    ] = False,
    plain: PlainOption = False,
    as_json: AsJson = False,
) -> None:
    if game is not None and (chosen.given or games > 1):
        raise typer.BadParameter(_("a saved game keeps its own options."), param_hint="--game")
    if add and address != Address():
        raise typer.BadParameter(_("the running host has its own address."), param_hint="--add")
    options, store = chosen.options(), open_store(context)
    saves = Saves(store)
    if game is not None:
        require_hosted(store, saves.open(game).snapshot)
    plays = (plain or is_interactive()) and not (as_json or no_play or games > 1)

    with ExitStack() as running:
        if add:
            bases = last_bases(store)
        else:
            listener = running.enter_context(address.listen(load_register(store).port))
            bound, port = listener.getsockname()[:2]
            bases = [address.url] if address.url else addresses.bases(bound, port)
            note_address(store, port, bases)
        ids = [game] if game is not None else [host_game(store, options).id for _n in range(games)]
        session = saves.resume(ids[0])
        if not add:
            from seabattle.hosting.server.serving import (
                serving,  # Only a server needs its libraries.
            )

            if not as_json:
                running.callback(_say_stopped, store, session.snapshot, address)
            server = running.enter_context(serving(store, listener))
        print_links(store, [saves.open(each).snapshot for each in ids], bases, as_json=as_json)
        if plays:
            invite = partial(_guest_link, store, session.snapshot, bases[0])
            play_interactively(saves, session, chosen.encoding, plain=plain, invite=invite)
        elif not add:
            if not as_json:
                note(hosting.serving_line())
            while server.is_alive():
                server.join(1)  # On Windows, Ctrl+C cannot end a wait that has no limit.


def _say_stopped(store: Store, game: Snapshot, address: Address) -> None:
    """It names the latest of the game's rematches."""
    with store.reading() as log:
        latest = read_register(log).rounds(game.setup.series or game.setup.uuid)[-1:]
        game_id = next((log.find(each.game) for each in latest), None)
    note(hosting.stopped_line(game_id or game.id, address.options))


def _guest_link(store: Store, hosted: Snapshot, base: str, game: Snapshot) -> Link | None:
    """For the hosted game and its rematches. The menu can open other games too."""
    if game.setup.series != hosted.setup.series:
        return None
    return links_of(store, [game], base)[0][Player.TWO]
