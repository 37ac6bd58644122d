"""Printing a game or a move, as text or as JSON."""

from collections.abc import Sequence

from seabattle.cli.output import painter, say, say_json
from seabattle.games.forms import entry_json, game_json
from seabattle.games.snapshot import Action, Entry, Snapshot
from seabattle.rules.view import SeenEvent
from seabattle.text.reports import next_command, report


def print_game(
    game: Snapshot, *, as_json: bool = False, news: Sequence[SeenEvent] | None = None
) -> None:
    """Print the game as it stands, after the news. With no news, the last shots are told."""
    if as_json:
        say_json(game_json(game))
    else:
        say(*report(game, news, painter()), *_last_lines(game, after_move=news is not None))


def print_move(caused: Sequence[Entry], game: Snapshot, *, as_json: bool) -> None:
    """Print what a move has caused: its events in JSON, or else the game after it."""
    if as_json:
        say_json(*(entry_json(game.id, entry) for entry in caused))
    else:
        print_game(game, news=[entry.event for entry in caused])


def _last_lines(game: Snapshot, *, after_move: bool) -> list[str]:
    """Tell who is at a hosted game, and what to type next. After a move, only if one must wait."""
    if not game.setup.hosted:
        return [next_command(game)]
    from seabattle.hosting.words import hosted_next_command, presence_lines

    people = presence_lines(game) if game.action is Action.WAIT or not after_move else []
    return [*people, hosted_next_command(game) or next_command(game)]
