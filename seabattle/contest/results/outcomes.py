"""A finished game in short, so that a tournament's thousands of games all fit in memory."""

from collections import Counter
from dataclasses import dataclass

from seabattle.contest.referee.used_fleets import placing_seconds
from seabattle.games.saved_game import Saved
from seabattle.rules.cells import BOARD, mask_of
from seabattle.rules.chart import Chart, Result
from seabattle.rules.events import (
    Clocked,
    FleetConfirmed,
    Forfeited,
    GameEnded,
    PlayedOn,
    Player,
    Reason,
    Shot,
    Warned,
)

HIT, MISS = "x", "."
DECKS = 20
_WATER_SHOT = {True: 0.46, False: 0.12}
"""The share of the unknown water that a good shooter still fires at.

It is far larger while a one-cell ship is afloat (True) than when none is (False).
"""


@dataclass(frozen=True, slots=True)
class SideResult:
    """How one side did in one game."""

    entrant: int
    """Its place in the list of entrants."""
    decks: int
    """The cells of its own fleet as a mask, or 0 if it placed none."""
    placed: tuple[int, int]
    """The first and the last second of the clock in which it may have made its fleet."""
    results: str
    """`HIT` or `MISS` for each of its shots."""
    needed: float | None
    """Its shots plus those that a good shooter would still need, by which its luck is judged.

    It is None after a forfeit.
    """
    whole: int | None
    """Its shots for the whole fleet, if it won by sinking it or played on after it had lost."""
    stopped: bool
    """Whether it failed while it played on. `whole` then counts each cell that it had not tried."""
    slowest_ms: int
    warnings: dict[str, int]
    forfeit: Forfeited | None

    @property
    def shots(self) -> int:
        return len(self.results)

    @property
    def sank_fleet(self) -> bool:
        return self.results.count(HIT) == DECKS


@dataclass(frozen=True, slots=True)
class Outcome:
    """How one game went."""

    id: int
    first: Player
    sandboxed: bool
    ending: GameEnded
    one: SideResult
    two: SideResult

    @property
    def sides(self) -> dict[Player, SideResult]:
        return {Player.ONE: self.one, Player.TWO: self.two}

    @property
    def attacks(self) -> list[tuple[SideResult, SideResult]]:
        """Each side, paired with its opponent."""
        return [(self.one, self.two), (self.two, self.one)]

    @property
    def forfeits(self) -> list[Forfeited]:
        return [side.forfeit for side in self.sides.values() if side.forfeit]


def outcome_of(saved: Saved, entrants: tuple[int, int] = (0, 1)) -> Outcome:
    game, events, ending = saved.game, saved.events, saved.game.ending
    assert ending  # A contest game that is not whole does not load.
    rulings = [
        event for event in events if isinstance(event, Warned | Clocked | PlayedOn | Forfeited)
    ]
    confirmed = [event for event in events if isinstance(event, FleetConfirmed)]

    def result_of(player: Player) -> SideResult:
        own, target = [e for e in rulings if e.player is player], game.board(player.other)
        shots = [event for event in events if isinstance(event, Shot) and event.player is player]
        decks_left = (target.decks & ~target.chart.shot).bit_count()
        played_out = shots and ending.reason is Reason.FLEET_SUNK
        further = next((event for event in own if isinstance(event, PlayedOn)), None)
        seconds = placing_seconds(saved.records, player)
        whole = len(shots) if played_out and not decks_left else None
        if further:
            untried = BOARD & ~target.chart.shot & ~mask_of(further.cells) if further.stopped else 0
            whole = len(shots) + len(further.cells) + untried.bit_count()
        return SideResult(
            entrants[player - 1],
            game.board(player).decks if FleetConfirmed(player) in confirmed else 0,
            (seconds.start, seconds.stop - 1),
            "".join(MISS if shot.result is Result.MISS else HIT for shot in shots),
            len(shots) + decks_left + misses_left(target.chart, target.decks)
            if played_out
            else None,
            whole,
            bool(further and further.stopped),
            max((event.slowest_ms for event in own if isinstance(event, Clocked)), default=0),
            Counter(event.warning for event in own if isinstance(event, Warned)),
            next((event for event in own if isinstance(event, Forfeited)), None),
        )

    return Outcome(
        saved.id, game.setup.first, game.setup.sandboxed, ending, *map(result_of, Player)
    )


def misses_left(chart: Chart, decks: int) -> float:
    """Estimate how often a good shooter would still miss before it had sunk this fleet."""
    water = (chart.unknown & ~decks).bit_count()
    return _WATER_SHOT[1 in chart.afloat] * water if chart.afloat else 0.0
