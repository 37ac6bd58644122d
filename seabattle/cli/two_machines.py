"""The commands to play on two machines: `host`, `join` and `links`."""

import socket
import sys
from collections.abc import Collection, Sequence
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from enum import StrEnum
from functools import partial
from typing import Annotated

import typer

from seabattle.cli.game_options import GameOptions
from seabattle.cli.option_groups import with_groups
from seabattle.cli.options import (
    AsJson,
    GameArgument,
    GameOption,
    PlainOption,
    open_saves,
    open_store,
)
from seabattle.cli.output import is_interactive, note, on_terminal, say, say_json
from seabattle.cli.prompt_loop import play_interactively
from seabattle.cli.results import print_game
from seabattle.errors import SeaBattleError
from seabattle.games.snapshot import Snapshot
from seabattle.hosting import words as hosting
from seabattle.hosting.hosted_saves import HostedSaves
from seabattle.hosting.links import LONGEST_LINK, Link, links_of, parse_base, require_hosted
from seabattle.hosting.register import load_register, note_address, read_register
from seabattle.hosting.rounds import host_game
from seabattle.hosting.server import addresses
from seabattle.rules.events import NAME_LIMIT, Player
from seabattle.store.database import Store
from seabattle.text.brief import is_brief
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
    saves = HostedSaves(store)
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
    found = HostedSaves(store).open(game if game_id is None else game_id).snapshot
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
