"""The commands to play on two machines: `host`, `join`, `links` and `abandon`."""

import socket
import sys
import time
from collections.abc import Collection, Sequence
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from enum import StrEnum
from functools import partial
from typing import TYPE_CHECKING, Annotated

import typer

from seabattle.cli.game_options import GameOptions
from seabattle.cli.game_output import print_game, print_move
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
from seabattle.errors import SeaBattleError
from seabattle.games.snapshot import Snapshot
from seabattle.games.starting import Options
from seabattle.hosting import words as hosting
from seabattle.hosting.errors import HostAwayError
from seabattle.hosting.hosted_saves import HostedSaves
from seabattle.hosting.links import LONGEST_LINK, Link, links_of, parse_base
from seabattle.hosting.register import HostRole, load_register, note_address
from seabattle.hosting.rounds import (
    host_games,
    latest_games,
    latest_round,
    role_in,
    unfinished_games,
)
from seabattle.hosting.server import addresses
from seabattle.rules.events import NAME_LIMIT, Player
from seabattle.store.database import Store
from seabattle.store.errors import SaveFileError
from seabattle.text.brief import is_brief
from seabattle.text.language import N_, _
from seabattle.text.reports import heading

if TYPE_CHECKING:
    from seabattle.hosting.server.serving import Server

_NOT_FOR_HOSTING = ("mode", "fleet2", "level", "level2", "seed", "no_memory", "paused")
_MOST_GAMES = 500
_NO = ("n", "no", "н", "нет")


def _base(text: str | None) -> str | None:
    if text is not None and not (text := parse_base(text)):
        raise typer.BadParameter(_("give an address such as https://example.org/sb."))
    return text


@dataclass(frozen=True)
class Address:
    """The options that say where the host listens, and by which address guests reach it."""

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
        """The options to type again when the host is restarted. The port is remembered."""
        given = {"--bind": self.bind, "--url": self.url}
        return "".join(f" {name} {value}" for name, value in given.items() if value)

    def listen(self, last_port: int | None) -> socket.socket:
        """Open the socket. Even `--port 0` tries the last port first, as the old links name it."""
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
    ids = [] if game is None else [game]
    for named in ids:
        role_in(store, named, saves.open(named).snapshot.setup)
    plays = (plain or is_interactive()) and not (as_json or no_play or games > 1)

    with ExitStack() as running:
        if add:
            bases = _last_bases(store)
        else:
            listener = running.enter_context(address.listen(load_register(store).port))
            bound, port = listener.getsockname()[:2]
            bases = [address.url] if address.url else addresses.bases(bound, port)
            ids = ids or _games_to_go_on(store, address, for_class=games > 1, as_json=as_json)
            note_address(store, port, bases)
        ids = ids or _start_games(store, options, games, plays=plays)
        session = saves.resume(ids[0])
        in_class = role_in(store, ids[0], session.snapshot.setup) is HostRole.WATCHES
        if not add:
            # The server's libraries are slow to load, and `join` and `links` do without them.
            from seabattle.hosting.server.serving import serving

            if not as_json:
                running.callback(_say_stopped, store, session.snapshot, address)
            server = running.enter_context(serving(store, listener))
            running.callback(_see_guests_off, server, as_json=as_json)
        _print_links(store, _snapshots(saves, ids), bases, as_json=as_json)
        if plays and not in_class:
            invite = partial(_guest_link, store, session.snapshot, bases[0])
            play_interactively(saves, session, chosen.encoding, plain=plain, invite=invite)
        elif not add:
            if not as_json:
                note(hosting.serving_line())
            while server.is_alive():
                # After Ctrl+C in `join`, Python 3.11 would take the thread for ended, and the
                # guests would not get their last news.
                time.sleep(0.5)


def _start_games(store: Store, options: Options, count: int, *, plays: bool) -> list[int]:
    """Start a single game or a class's games, and give their ids."""
    if count > 1:
        role = HostRole.WATCHES
    elif plays or options.fleets[0]:  # Whoever gives player 1's fleet knows it already.
        role = HostRole.PLAYS
    else:
        role = HostRole.SERVES
    return [each.id for each in host_games(store, options, role, count)]


def _games_to_go_on(store: Store, address: Address, *, for_class: bool, as_json: bool) -> list[int]:
    """Name the unfinished hosted games, and give those that the user wants in place of new ones.

    The question is asked only on a terminal. Elsewhere the way back to the games is printed.
    """
    if not (unfinished := unfinished_games(store)):
        return []
    note(hosting.unfinished_line(list(unfinished)))
    of_class = [each for each, role in unfinished.items() if role is HostRole.WATCHES]
    single = [each for each in unfinished if each not in of_class][-1:]
    offered = (of_class or single) if for_class else (single or of_class)
    asks = is_interactive() and not as_json
    if asks and _answer(hosting.going_on_question(offered)).lower() not in _NO:
        return offered
    note(hosting.way_back_line(offered[0], address.options))
    return []


def _answer(question: str) -> str:
    """Ask a question on the terminal, and give the line that is typed."""
    typer.echo(f"{question} ", nl=False, err=True)
    return sys.stdin.readline().strip()


def _snapshots(saves: HostedSaves, ids: Sequence[int]) -> list[Snapshot]:
    return [each for each in saves.snapshots(ids) if isinstance(each, Snapshot)]


def _see_guests_off(server: "Server", *, as_json: bool) -> None:
    """Before the host stops, wait a moment for those who have not got the end of their game."""
    tell = (lambda _line: None) if as_json else note
    with suppress(SaveFileError):
        for game_id in server.see_guests_off(lambda: tell(hosting.waiting_for_guests_line())):
            tell(hosting.end_not_seen_line(game_id))


def _say_stopped(store: Store, game: Snapshot, address: Address) -> None:
    note(hosting.stopped_line(latest_round(store, game.id, game.setup), address.options))


def _guest_link(store: Store, hosted: Snapshot, base: str, game: Snapshot) -> Link | None:
    """Give player 2's link if `game` is the hosted game or a rematch, and None for any other."""
    if game.setup.series != hosted.setup.series:
        return None
    return links_of(store, [game], base)[0][Player.TWO]


class LinkName(StrEnum):
    """The values of `--replace`."""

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
    saves, named = HostedSaves(store), game if game_id is None else game_id
    if replace and named is None:
        named = _game_of_class(saves, as_json=as_json)
    found = saves.open(named).snapshot
    role_in(store, found.id, found.setup)
    replaced = [None if name is LinkName.WATCH else Player(int(name)) for name in replace or ()]
    _print_links(store, [found], _last_bases(store), replaced, as_json=as_json)


def _game_of_class(saves: HostedSaves, *, as_json: bool) -> int | None:
    """Ask whose link is to be replaced, if there is a class. None means the current game."""
    store, unfinished = saves.store, unfinished_games(saves.store)
    if HostRole.WATCHES not in unfinished.values():
        current = saves.open().snapshot
        if role_in(store, current.id, current.setup) is not HostRole.WATCHES:
            return None
    # A finished game of a class is offered too, since its links still open a rematch.
    latest = latest_games(store).items()
    ids = [game for game, role in latest if role is HostRole.WATCHES or game in unfinished]
    question = _("Which game's link is to be replaced? Type its number:")
    if is_interactive() and not as_json and (chosen := _ask_for_game(saves, ids, question)):
        return chosen
    raise SeaBattleError(
        "A class has several games, so name the one whose link is to be replaced, as in "
        "“sb links {first} --replace 2”. The games are: {games}.",
        code="which_game",
        first=ids[0],
        games=ids,
    )


def _ask_for_game(saves: HostedSaves, ids: Sequence[int], question: str) -> int | None:
    """List these games, and give the one whose number is typed. Any other answer gives None."""
    for game in _snapshots(saves, ids):
        note(heading(game))
    answer = _answer(question)
    return int(answer) if answer in map(str, ids) else None


def _last_bases(store: Store) -> Sequence[str]:
    """Give the addresses with which the last host's links began."""
    if not (bases := load_register(store).bases):
        raise SeaBattleError(
            "No host has run on this save file. Start one with “sb host”.", code="not_hosted"
        )
    return bases


def _print_links(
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


def abandon(context: typer.Context, game: GameOption = None, as_json: AsJson = False) -> None:
    saves = open_saves(context)
    if game is None and is_interactive() and not as_json:
        game = _game_to_abandon(saves)
    session = saves.open(game)
    with suppress(HostAwayError):  # A host that has gone is one reason to abandon a game.
        session.catch_up()
    alone = session.away
    print_move(session.abandon(), session.snapshot, as_json=as_json)
    if alone and not as_json:
        note(hosting.ended_alone_line())


def _game_to_abandon(saves: HostedSaves) -> int | None:
    """Ask which game is meant if the current one is of a class, since that need not be the one."""
    unfinished = unfinished_games(saves.store)
    if unfinished.get(saves.current_id() or 0) is not HostRole.WATCHES or len(unfinished) == 1:
        return None
    ids = list(unfinished)
    if chosen := _ask_for_game(saves, ids, _("Which game is to be abandoned? Type its number:")):
        return chosen
    raise SeaBattleError(
        "No game was abandoned. The unfinished games are: {games}.", code="which_game", games=ids
    )


def _typed_link() -> str:
    """Read a link from stdin. A link is ASCII, so dropping other bytes reads any encoding."""
    data = sys.stdin.buffer.readline(4 * LONGEST_LINK) if sys.stdin else b""
    return data.decode("ascii", "ignore").replace("\0", "")
