"""What the client remembers from game to game, if the server keeps its folder.

Whatever cannot be read is left out, so damage here costs some memory and never a game.
"""

import re
from collections.abc import Callable
from contextlib import suppress
from functools import cached_property
from itertools import islice

from seabattle.ai.beliefs import NOTHING, Memory
from seabattle.ai.past_games import REMEMBERED, PastGame
from seabattle.ai.stored_memory import from_record, to_record
from seabattle.contest.client.journal import (
    MEMORY_FILE,
    PAST_FILE,
    Journal,
    chart_of,
    parse_heading,
    parse_turns,
    read,
    write,
)
from seabattle.errors import SeaBattleError
from seabattle.rules.fleet import Fleet
from seabattle.rules.ruleset import RUSSIAN


class Archive:
    def __init__(self, folder: str) -> None:
        self._folder = folder

    def add(self, journal: Journal) -> None:
        """Keep a game that has ended."""
        if journal.answers:
            # A launch that was killed after this step finds the same game ended again.
            others = [each for each in self._journals() if each.heading != journal.heading]
            kept = [journal, *others][:REMEMBERED]
            write(self._folder, PAST_FILE, "".join(each.text() for each in kept).encode())

    @cached_property
    def games(self) -> tuple[PastGame, ...]:
        games = []
        for journal in reversed(self._journals()):
            chart, _unsure = chart_of(journal.answers)
            shots = [cell for turn in journal.turns[1:] for cell in turn.enemy]
            with suppress(SeaBattleError):
                games.append(PastGame(chart, None, Fleet.over(journal.heading.decks), shots))
        return tuple(games)

    def memory(self, seed: str, stop: Callable[[], bool]) -> Memory:
        """What to shoot by in this game. A launch that is late leaves the learning to the next."""
        known, _, record = (read(self._folder, MEMORY_FILE) or "").partition(" ")
        if known != seed:
            if stop() or not self.games:
                return NOTHING
            from seabattle.ai.learning import learn  # Only one launch of a game needs it.

            if stop():  # The learning itself cannot be cut short.
                return NOTHING
            record = to_record(learn(self.games))
            write(self._folder, MEMORY_FILE, f"{seed} {record}".encode())
        return from_record(record, RUSSIAN)

    def _journals(self) -> list[Journal]:
        text = read(self._folder, PAST_FILE)
        parts = re.split("(?=game )", text) if text else []
        journals = (
            Journal(head, parse_turns(part)) for part in parts if (head := parse_heading(part))
        )
        return list(islice(journals, REMEMBERED))
