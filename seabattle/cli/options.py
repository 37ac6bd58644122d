"""The options that several commands share, and the store and the game that they name."""

import os
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from seabattle.cli.output import is_interactive
from seabattle.rules.events import Player
from seabattle.text.language import N_, _

if TYPE_CHECKING:
    from seabattle.games.session import Session
    from seabattle.games.snapshot import Snapshot
    from seabattle.hosting.hosted_saves import HostedSaves
    from seabattle.store.database import Store

AsJson = Annotated[bool, typer.Option("--json", help=N_("Print JSON, for programs."))]
GameOption = Annotated[
    int | None,
    typer.Option(
        "--game",
        envvar="SB_GAME",
        metavar="ID",
        help=N_("The number of a game, if not the current one."),
    ),
]
GameArgument = Annotated[
    int | None,
    typer.Argument(metavar="[ID]", help=N_("The number of a game, if not the current one.")),
]
IdArgument = Annotated[
    int, typer.Argument(metavar="ID", help=N_("The number of a game, as “sb list” shows it."))
]
ManualOption = Annotated[bool, typer.Option("--manual", help=N_("Place the ships yourself."))]
PlainOption = Annotated[
    bool, typer.Option("--plain", help=N_("Play line by line, not on the full screen."))
]
GameOrFile = Annotated[
    str | None,
    typer.Argument(
        metavar="[ID|FILE]",
        help=N_("The number of a game, if not the current one; or a file from “sb export”."),
    ),
]
PlayerOption = Annotated[
    int | None,
    typer.Option(
        "--player",
        envvar="SB_PLAYER",
        min=1,
        max=2,
        metavar="1|2",
        help=N_("Which player you are, in a game between two people."),
    ),
]


def _known_encoding(name: str | None) -> str | None:
    try:
        b"1234".decode(name or "ascii", "replace")
    except (LookupError, ValueError):
        raise typer.BadParameter(_("name one such as utf-8, utf-16, cp1251 or cp866.")) from None
    return name


EncodingOption = Annotated[
    str | None,
    typer.Option(
        "--encoding",
        metavar="NAME",
        callback=_known_encoding,
        help=N_("The encoding of the files that are read, such as cp1251; by default, a guess."),
    ),
]


def seat(number: int | None) -> Player | None:
    return Player(number) if number else None


def home_expanded(path: Path | str) -> Path:
    """Expand `~` in a path that no shell has seen. Unlike `Path.expanduser`, this never fails."""
    return Path(os.path.expanduser(path))  # noqa: PTH111


def store_path(context: typer.Context) -> Path:
    from seabattle.store.location import default_path

    named: Path | None = context.obj
    return home_expanded(named) if named else default_path()


def open_store(context: typer.Context) -> "Store":
    from seabattle.store.database import Store

    return Store(store_path(context))


def open_saves(context: typer.Context, player: int | None = None) -> "HostedSaves":
    from seabattle.hosting.hosted_saves import HostedSaves

    return HostedSaves(open_store(context), seat(player))


def open_session(context: typer.Context, *ids: int | None, player: int | None = None) -> "Session":
    """Open the game of the first id that is given, or the current game, from that player's seat."""
    game_id = next((each for each in ids if each is not None), None)
    session = open_saves(context, player).open(game_id, strict=True)
    session.catch_up()
    return session


def open_game_or_file(
    context: typer.Context,
    source: str | None,
    game: int | None,
    player: int | None = None,
    encoding: str | None = None,
) -> "Snapshot":
    """Give a saved game by its id, or a game from an export.

    If the export holds several games, `--game` chooses one.
    """
    try:
        game_id = None if source is None else int(source)
    except ValueError:
        from seabattle.games.saves import exported

        if not os.path.lexists(path := home_expanded(source or "")):
            problem = _("{name} is neither a game's number nor a file.").format(name=source)
            raise typer.BadParameter(problem, param_hint="ID|FILE") from None
        origin = context.get_parameter_source("game")
        typed = origin is not None and origin.name == "COMMANDLINE"  # SB_GAME is of the save file.
        return exported(path, game if typed else None, seat(player), encoding)
    return open_session(context, game_id, game, player=player).snapshot


def require_terminal(what: str) -> None:
    if not is_interactive():
        raise typer.BadParameter(_("it needs a terminal."), param_hint=what)
