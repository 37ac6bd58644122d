"""Printing a game or a move, as text or as JSON."""

from collections.abc import Sequence

from seabattle.cli.output import painter, say, say_json
from seabattle.games.forms import entry_json, game_json
from seabattle.games.snapshot import Entry, Snapshot
from seabattle.rules.view import SeenEvent
from seabattle.text.reports import next_command, report


def print_game(
    game: Snapshot, *, as_json: bool = False, news: Sequence[SeenEvent] | None = None
) -> None:
    """Print the game as it stands, after the news. With no news, the last shots are told."""
    if as_json:
        say_json(game_json(game))
    else:
        say(*report(game, news, painter()), _next_command(game))


def print_move(caused: Sequence[Entry], game: Snapshot, *, as_json: bool) -> None:
    """Print what a move has caused: its events in JSON, or else the game after it."""
    if as_json:
        say_json(*(entry_json(game.id, entry) for entry in caused))
    else:
        print_game(game, news=[entry.event for entry in caused])


def _next_command(game: Snapshot) -> str:
    if game.setup.hosted:
        from seabattle.hosting.words import hosted_next_command

        return hosted_next_command(game) or next_command(game)
    return next_command(game)
