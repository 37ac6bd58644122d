"""Watching how an opponent shoots, so as to hide where it comes late, as far as that is paid for.

*The forecast.* A cell's *lateness* in a game is how far the search had got when the cell was fired
at, from -0.5 (first) to 0.5 (last). Two things may foretell it: how open the water is around the
cell, and which cell it is. The shortest ships are pulled toward the cells that should be late.

*The account.* A pull gains against a shooter who keeps its habit, and loses against one who expects
it. So an account holds the shots that pulling has gained from this opponent, less those that it has
lost, and each pull is only so strong that its worst loss would empty the account. A steady habit
adds half to the account in each game. A shooter who breaks the habit wins back what it has lost
and no more, and one who learns from our fleets soon faces the safe plan.

Nothing is stored: the account is worked out again from the remembered games, oldest first. That
must never credit a stronger pull than was really played. So the account has a small floor, and once
earlier games may have been forgotten, the working starts from that floor. If the account could go
into debt, a forgotten debt would turn the unpulled games after it into gains that were never made.
"""

from bisect import bisect
from collections.abc import Sequence
from math import exp
from operator import mul
from random import Random

from seabattle.ai.berths import AREA, members
from seabattle.ai.hiding import Pulls, hide
from seabattle.ai.past_games import REMEMBERED, PastGame
from seabattle.ai.stakes import blind_search, exposure
from seabattle.rules.cells import Cell
from seabattle.rules.fleet import Fleet
from seabattle.rules.ruleset import Rules

_STAKE = 1.0
"""The account starts with this many shots, which is about what one game by a habit gives away."""
_FLOOR = 0.25
"""The account never holds fewer shots. An opponent can win this much in every game, at most."""
_CREDIT, _DEBIT = 0.7, 2
"""What a gain and a loss are multiplied by, since both are only estimates."""
_GREEDS = [40 * 0.8**step for step in reversed(range(31))]
"""The strengths of pull that are tried, weakest first. A pull is a greed times a lateness."""
_FADING = 0.85
"""How much a game counts in the forecast, beside the one after it."""
_DOUBT = 0.3
"""So much of the cells' forecasts, in squares, is taken to have failed before any is checked."""
_FEWEST_SHOTS = 0.1
"""A game tells nothing until this part of the board has been fired at."""


def hide_from(past: Sequence[PastGame], rng: Random, rules: Rules) -> Fleet:
    """Hide a fleet from the opponent of these games, which are given oldest first."""
    return hide(rng, rules, watcher_of(past, rules).pulls_on)


def watcher_of(past: Sequence[PastGame], rules: Rules) -> "Watcher":
    """Return a watcher that has seen these games, which are given oldest first."""
    watcher = Watcher(rules, _STAKE if len(past) < REMEMBERED else _FLOOR)
    for own, shots in searched(past):
        watcher.watch(own, shots)
    return watcher


def searched(past: Sequence[PastGame]) -> list[tuple[Fleet, tuple[Cell, ...]]]:
    """List our fleet and the shots at it, for each game that was long enough to tell anything."""
    return [
        (game.own, game.shots)
        for game in past
        if game.own and len(game.shots) > _FEWEST_SHOTS * len(game.own.rules.cells)
    ]


class Watcher:
    """The forecast of one opponent's search, and the account of what it has given away."""

    def __init__(self, rules: Rules, account: float = _STAKE) -> None:
        self.account = account
        self._rules = rules
        self._ships = rules.ships.count(rules.ships[-1])
        self._games = 0
        self._delay = 0.0
        """How much later a cell is fired at, for each cell of water around it."""
        self._means = [0.0] * AREA
        """Each cell's mean lateness, less what the water around it explains."""
        self._foretold = self._borne_out = 0.0
        """How much those means have foretold, in squares, and how much of that came true."""

    def pulls_on(self, water: int) -> Pulls:
        """Return the strongest pulls toward the late cells whose worst loss the account covers."""
        trust = max(0, min(1, self._borne_out / (self._foretold + _DOUBT)))
        forecast = {
            cell: self._delay * openness + trust**2 * self._means[cell]
            for cell, openness in self._openness(water).items()
        }
        if not any(forecast.values()):
            return {}

        def risk(greed: float) -> float:
            return exposure([exp(greed * lateness) for lateness in forecast.values()], self._ships)

        covered = bisect(_GREEDS, self.account, key=risk)
        return {at: _GREEDS[covered - 1] * late for at, late in forecast.items()} if covered else {}

    def watch(self, own: Fleet, shots: Sequence[Cell]) -> None:
        """Settle the account for one more game, and then learn from it."""
        longer = sum(ship.mask for ship in own.ships if ship.length > self._rules.ships[-1])
        water = self._rules.board & ~self._rules.zone(longer)
        gain = self._gain(self.pulls_on(water), own, shots)
        self.account = max(_FLOOR, self.account + gain * (_CREDIT if gain > 0 else _DEBIT))
        self._learn(self._openness(water), lateness_in(own, shots))

    def _gain(self, pulls: Pulls, own: Fleet, shots: Sequence[Cell]) -> float:
        """Return how many shots the pulls gained over the safe plan against this search.

        The game's length would be mostly luck, and a game that we won has none. So each shot counts
        by how much less likely the pulls made it to hit, times what a hit would have saved.
        """
        weights = {cell: exp(pull) for cell, pull in pulls.items()}
        unknown, ships, gain = sum(1 << cell for cell in weights), self._ships, 0.0
        for cell in shots:
            if not (ships and cell.mask & unknown):
                continue
            cells, cleared = unknown.bit_count(), self._rules.zone(cell.mask)
            share = weights[cell.index] / sum(map(weights.__getitem__, members(unknown)))
            after_hit = blind_search((unknown & ~cleared).bit_count(), ships - 1)
            saving = blind_search(cells - 1, ships) - after_hit
            gain += (min(1, ships / cells) - min(1, ships * share)) * saving
            ship = own.ship_at(cell)
            unknown &= ~(self._rules.zone(ship.mask) if ship else cell.mask)
            ships -= bool(ship)
        return gain

    def _learn(self, openness: dict[int, float], lateness: list[float]) -> None:
        """Move the forecast toward this game's lateness, and note how well it foretold that."""
        spread = sum(each * each for each in openness.values())
        delay = sum(each * lateness[cell] for cell, each in openness.items()) / (spread or 1)
        for cell, each in openness.items():
            lateness[cell] -= delay * each
        self._games += 1
        self._delay += (delay - self._delay) * max(1 - _FADING, 1 / self._games)
        means = self._means
        self._foretold = _FADING * self._foretold + sum(map(mul, means, means))
        self._borne_out = _FADING * self._borne_out + sum(map(mul, means, lateness))
        for cell, late in enumerate(lateness):
            means[cell] += (late - means[cell]) / self._games

    def _openness(self, water: int) -> dict[int, float]:
        """Count, for each cell of the water, how much more water is around it than is usual."""
        around = {at: (self._rules.zone(1 << at) & water).bit_count() for at in members(water)}
        usual = sum(around.values()) / (len(around) or 1)
        return {cell: count - usual for cell, count in around.items()}


def lateness_in(own: Fleet, shots: Sequence[Cell]) -> list[float]:
    """Return the lateness of each `cell.index` in this search of our fleet.

    Shots that finish a wounded ship are no part of the search. A cell that the search never came
    to, as it was cleared or the game ended, is put halfway through what remained (Kaplan-Meier).
    """
    rules, lateness = own.rules, [0.0] * AREA
    waiting, hits, remaining = rules.board, 0, 1.0
    for cell in shots:
        if not cell.mask & waiting:
            continue
        if not hits:
            step = remaining / waiting.bit_count()
            lateness[cell.index] = 0.5 - remaining + step / 2
            waiting, remaining = waiting ^ cell.mask, remaining - step
        passed = cell.mask
        if ship := own.ship_at(cell):
            hits |= cell.mask
            if not ship.mask & ~hits:
                hits, passed = hits ^ ship.mask, rules.zone(ship.mask)
        for index in members(passed & waiting):
            lateness[index] = 0.5 - remaining / 2
        waiting &= ~passed
    for index in members(waiting):
        lateness[index] = 0.5 - remaining / 2
    return lateness
