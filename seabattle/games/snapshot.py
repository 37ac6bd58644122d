"""A game as one viewer knows it at one moment, and what they may do in it now."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum
from itertools import groupby
from typing import TYPE_CHECKING

from seabattle.rules.chart import Chart
from seabattle.rules.events import Event, GameStarted, Mode, Player, Shot
from seabattle.rules.game import Game, evolve
from seabattle.rules.view import HiddenShip, SeenEvent, View, redacted, view

if TYPE_CHECKING:
    from seabattle.games.noticing import Observation
    from seabattle.games.presence import Presence


@dataclass(frozen=True, slots=True)
class Entry:
    """One line of the move log."""

    seq: int
    at: datetime
    event: SeenEvent


class Action(StrEnum):
    """What the game needs from the viewer."""

    PLACE = "place"
    FIRE = "fire"
    WAIT = "wait"
    """Somebody else is to move."""
    STEP = "step"
    """Computers play, and wait to be told to."""
    NONE = "none"
    """The game is over."""


@dataclass(frozen=True, slots=True)
class Snapshot:
    """A game as one viewer knows it at one moment. It holds nothing that they may not see."""

    id: int
    view: View
    entries: tuple[Entry, ...]
    noticed: tuple["Observation", ...] = ()
    """The viewer's habits, if a game with a computer that remembers them has just ended."""
    presence: "Presence | None" = None
    """Who is at a game on two machines just now, if that is known."""

    @classmethod
    def through(cls, game_id: int, seen: View, entries: Iterable[Entry]) -> "Snapshot":
        """Make a snapshot, taking out of the entries whatever this view keeps secret."""
        return cls(
            game_id, seen, tuple(Entry(e.seq, e.at, redacted(e.event, seen)) for e in entries)
        )

    @property
    def setup(self) -> GameStarted:
        return self.view.setup

    @property
    def version(self) -> int:
        """The number of the last event."""
        return len(self.entries)

    @property
    def events(self) -> list[SeenEvent]:
        return [entry.event for entry in self.entries]

    @property
    def open_events(self) -> list[Event]:
        """The events that are no secret from the viewer. In a finished game that is all of them."""
        return [event for event in self.events if not isinstance(event, HiddenShip)]

    @property
    def shots(self) -> dict[int, Shot]:
        """The shots in order, by the numbers of their events."""
        return {entry.seq: entry.event for entry in self.entries if isinstance(entry.event, Shot)}

    @property
    def shared(self) -> bool:
        """True if two people look at this snapshot together, so that it shows neither fleet."""
        return len(self.setup.humans) > 1 and self.view.viewer is None and not self.setup.hosted

    @property
    def seat(self) -> Player | None:
        """The viewer's seat, in a game where they have to name it with `--player`."""
        return self.view.viewer if len(self.setup.humans) > 1 and not self.setup.hosted else None

    @property
    def mover(self) -> Player | None:
        """The player whom the game waits for. If both are placing ships, it is the viewer."""
        seen = self.view
        if seen.ending or seen.turn:
            return seen.turn
        return seen.viewer if seen.viewer in seen.placing else seen.placing[0]

    @property
    def action(self) -> Action:
        if self.view.ending:
            return Action.NONE
        if not self.setup.humans:
            return Action.STEP
        if self.view.viewer is not self.mover and not self.shared:
            return Action.WAIT
        return Action.FIRE if self.view.turn else Action.PLACE

    @property
    def can_rematch(self) -> bool:
        return self.view.ending is not None and self.setup.mode is not Mode.CONTEST

    @property
    def last_shots(self) -> list[Shot]:
        """Each side's latest run of shots. In solo play it is the latest shot alone."""
        shots = list(self.shots.values())
        if self.setup.mode is Mode.SOLO:
            return shots[-1:]
        runs = [list(run) for _player, run in groupby(shots, key=lambda shot: shot.player)]
        return [shot for run in runs[-2:] for shot in run]

    def since(self, version: int) -> list[Entry]:
        return list(self.entries[version:])

    def until(self, version: int, *, revealed: bool = False) -> "Snapshot":
        """Give the game as it was after that event. `revealed` opens a finished game's fleets."""
        if version >= self.version:
            return self
        *_earlier, game = states(self.setup, self.entries[:version])
        seen = view(game, self.view.viewer, revealed=revealed and self.view.ending is not None)
        return self.through(self.id, seen, self.entries[:version])

    def chart_before(self, seq: int) -> Chart:
        """Give what the player who fired this shot knew just before it."""
        return self.until(seq - 1).view.boards[self.shots[seq].player.other].chart

    def views(self) -> Iterator[View]:
        """Give the view after each event. A finished game's ships are shown from the start."""
        for game in states(self.setup, self.entries):
            yield view(game, self.view.viewer, revealed=self.view.ending is not None)


def states(setup: GameStarted, entries: Iterable[Entry]) -> Iterator[Game]:
    """Give the state of the game after each entry. A secret fleet has no ships in it."""
    game = Game.start(setup)
    for entry in entries:
        if not isinstance(entry.event, HiddenShip):
            game = evolve(game, entry.event)
        yield game
