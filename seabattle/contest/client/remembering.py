"""What the client remembers from game to game, if the server keeps its folder.

Whatever cannot be read is left out, so damage here costs some memory and never a game. Most servers
keep no folder, so the code that learns is imported only when there is something to learn from.
"""

import re
from collections.abc import Callable
from contextlib import suppress
from itertools import islice
from typing import TYPE_CHECKING

from seabattle.ai.beliefs import NOTHING, Memory
from seabattle.contest.client.journal import (
    MEMORY_FILE,
    PAST_FILE,
    Journal,
    chart_of,
    parse_journal,
    read,
    write,
)
from seabattle.errors import SeaBattleError
from seabattle.rules.ruleset import RUSSIAN

if TYPE_CHECKING:
    from seabattle.ai.past_games import PastGame


class Archive:
    """The journals of the last games, which are kept in the client's folder."""

    def __init__(self, folder: str) -> None:
        self._folder = folder
        self._games: tuple[PastGame, ...] | None = None

    def add(self, journal: Journal) -> None:
        """Keep the journal of a game that has ended."""
        from seabattle.ai.past_games import REMEMBERED

        if journal.answers:
            # A launch that was killed after this step finds the same game ended again.
            others = [each for each in self._journals() if each.heading != journal.heading]
            kept = [journal, *others][:REMEMBERED]
            write(self._folder, PAST_FILE, "".join(each.text() for each in kept).encode())
            self._games = None

    def games(self) -> tuple["PastGame", ...]:
        """Return the games that are kept, oldest first."""
        if self._games is None:
            self._games = tuple(filter(None, map(_past_game, reversed(self._journals()))))
        return self._games

    def memory(self, seed: str, stop: Callable[[], bool]) -> Memory:
        """Return what the past games teach, for the game with this seed.

        It is worked out once a game, and saved. A launch that is late leaves that to the next one.
        """
        known, _, record = (read(self._folder, MEMORY_FILE) or "").partition(" ")
        if known != seed and (stop() or not self.games()):
            return NOTHING
        from seabattle.ai.stored_memory import from_record, to_record

        if known != seed:
            from seabattle.ai.learning import learn

            if stop():  # The learning itself cannot be cut short.
                return NOTHING
            record = to_record(learn(self.games()))
            write(self._folder, MEMORY_FILE, f"{seed} {record}".encode())
        return from_record(record, RUSSIAN)

    def _journals(self) -> list[Journal]:
        if not (text := read(self._folder, PAST_FILE)):
            return []
        from seabattle.ai.past_games import REMEMBERED

        journals = filter(None, map(parse_journal, re.split("(?=game )", text)))
        return list(islice(journals, REMEMBERED))


def _past_game(journal: Journal) -> "PastGame | None":
    """Restate a journal as the computer player takes it. Return None if it breaks the rules."""
    from seabattle.ai.past_games import PastGame
    from seabattle.rules.fleet import Fleet

    chart, _unsure = chart_of(journal.answers)
    with suppress(SeaBattleError):
        own = Fleet.over(journal.heading.decks)
        return PastGame(chart, None, own, dict.fromkeys(journal.enemy))
    return None
