"""The hider at full strength: a pool of the fleets that a plan is slowest to sink.

The hider takes a bad fleet from the pool and changes it. It may move long ships, and it may move
singles to where the watched games came last. The new fleet joins the pool if its games stay long.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from math import exp, sqrt
from pathlib import Path
from random import Random

import numpy as np

from scripts.ai.training.fast_games import Floats, play
from seabattle.ai.berths import AREA, LENGTH, cells_of, members, tables_for, turns_of
from seabattle.ai.hiding import crowd, fleet_in, settle, water_beside
from seabattle.coach.exploit import KNOWN_FLEETS, Berths, berths_of, fleets_of
from seabattle.rules.fleet import Fleet
from seabattle.rules.ruleset import RUSSIAN

_LONG, _SINGLES = 6, 4
_ZONE = tables_for(RUSSIAN).zone
_TOUCHING = np.array([[_ZONE[a] >> b & 1 for b in range(AREA)] for a in range(AREA)], bool)

_SPREAD = 6
"""The standard deviation of one game's length."""
_PRIOR_GAMES = 40
"""A fleet's figure starts from the pool's level, as if that had been seen in so many games."""
_MOST_FLEETS, _MOST_KIN = 800, 20
"""The pool's size, and how many of its fleets may have nearly the same long ships."""
_BATCH, _WATCHED = 32, 96
_LEAD = 0.55
"""A new fleet must stay this many shots above the pool's level, within its error."""
_ANEW, _NEW_SINGLES = 0.25, 0.25
"""How often the hider starts afresh, and how often it moves long ships and places all the singles
again. Otherwise it makes small changes."""


@dataclass(slots=True)
class Record:
    """The games that were played against one fleet. Old games count for less."""

    shots: float = 0
    games: float = 0


class Pool:
    """The worst fleets that are known. Several threads may play against them at once."""

    def __init__(self, fleets: Iterable[Berths], level: float) -> None:
        self.records = {_usual_form(fleet): Record() for fleet in fleets}
        self.level = level
        """The mean length of the recent games against fleets that were picked from the pool."""

    def figure(self, record: Record) -> float:
        return (record.shots + _PRIOR_GAMES * self.level) / (record.games + _PRIOR_GAMES)

    def worst(self) -> list[Berths]:
        return sorted(self.records, key=lambda fleet: -self.figure(self.records[fleet]))

    def pick(self, rng: Random, number: int, temperature: float, hope: float) -> list[Berths]:
        """Draw some fleets. One that lasts `temperature` shots longer is e times likelier.

        Each fleet's figure is first raised by `hope` times its error.
        """
        fleets, records = zip(*list(self.records.items()), strict=True)
        figures = [
            self.figure(each) + hope * _SPREAD / sqrt(each.games + _PRIOR_GAMES) - self.level
            for each in records
        ]
        return rng.choices(fleets, [exp(each / temperature) for each in figures], k=number)

    def note(self, fleet: Berths, shots: float, games: int) -> None:
        record = self.records.setdefault(fleet, Record())
        record.shots += shots
        record.games += games

    def age(self, fading: float) -> None:
        """Make the games so far count for less, and drop the quickest fleets from a full pool."""
        for record in self.records.values():
            record.shots *= fading
            record.games *= fading
        if len(self.records) > _MOST_FLEETS:
            kept: dict[Berths, set[int]] = {}
            for fleet in self.worst():
                long = set(fleet[:_LONG])
                kin = sum(len(long & other) >= _LONG - 2 for other in kept.values())
                if kin < _MOST_KIN and len(kept) < 0.9 * _MOST_FLEETS:
                    kept[fleet] = long
            self.records = {fleet: self.records[fleet] for fleet in kept}

    def explore(self, plan: Floats, parent: Berths, rng: Random, trial: int) -> None:
        """Change a fleet of the pool, and keep each new one that lasts through `trial` games."""
        way = rng.random()
        if way < _ANEW:
            long = _in_order(crowd(rng, 2 * rng.random() ** 2, RUSSIAN))
            fleets = [self._with_late_singles(plan, long, rng)]
        elif way < _ANEW + _NEW_SINGLES:
            long = with_ships_moved(parent[:_LONG], rng, rng.randint(1, 3))
            fleets = [self._with_late_singles(plan, long, rng)]
        else:
            watched = play(plan, [parent] * _WATCHED, rng)
            self.note(parent, watched.lengths.sum(), _WATCHED)
            movers = rng.sample(range(_SINGLES), rng.choice((1, 1, _SINGLES)))
            fleets = [
                _moved_late(parent, watched.orders, movers),
                with_ships_moved(parent, rng, 1, watched.orders),
                with_ships_moved(parent, rng, rng.randint(1, 2)),
            ]
        for fleet in map(_usual_form, fleets):
            if len(fleet) == _LONG + _SINGLES and fleet not in self.records:
                self._try(plan, fleet, rng, trial)

    def _with_late_singles(self, plan: Floats, long: Berths, rng: Random) -> Berths:
        """Add the singles that promise the longest game. A hopeless layout is given none."""
        lengths, orders, fleets = list[int](), [], list[Berths]()
        # The best places for the singles add about so many shots to random ones.
        gain = 1.7 + (60 - water_beside(long, RUSSIAN).bit_count()) / 12
        for _batch in range(4):
            fleets = [with_any_singles(long, rng) for _fleet in range(8)] * (_BATCH // 8)
            if any(len(fleet) < _LONG + _SINGLES for fleet in fleets):
                return long
            watched = play(plan, fleets, rng)
            lengths += watched.lengths.tolist()
            orders.append(watched.orders)
            if _hoped(sum(lengths), len(lengths)) + gain < self.level + _LEAD:
                return long
        return _moved_late(fleets[0], np.concatenate(orders), [*range(_SINGLES)] * 2)

    def _try(self, plan: Floats, fleet: Berths, rng: Random, trial: int) -> None:
        shots, games = 0, 0
        while games < trial:
            shots += int(play(plan, [fleet] * _BATCH, rng).lengths.sum())
            games += _BATCH
            if _hoped(shots, games) < self.level + _LEAD:
                return
        # It got through partly by luck, which is taken off its record.
        self.note(fleet, shots - _SPREAD * sqrt(games) / 2, games)


def read_pool(path: Path | None, plan: Floats) -> Pool:
    """Start a pool from the file if there is one, or else from known and crowded fleets."""
    saved = path.read_text().splitlines() if path and path.exists() else []
    fleets = [berths_of(Fleet.parse(line)) for line in saved or KNOWN_FLEETS]
    if not saved:
        fleets += fleets_of("packed", RUSSIAN, 0, _MOST_FLEETS // 2, jobs=1)
    pool, rng = Pool(fleets, level=0), Random(0)
    for fleet in pool.records:
        pool.note(fleet, play(plan, [fleet] * _BATCH, rng).lengths.sum(), _BATCH)
    pool.level = sum(each.shots for each in pool.records.values()) / len(pool.records) / _BATCH
    return pool


def write_pool(path: Path | None, pool: Pool) -> None:
    if path:
        path.write_text("".join(f"{ships_of(fleet)}\n" for fleet in pool.worst()))


def ships_of(fleet: Berths) -> str:
    return " ".join(map(str, fleet_in(fleet).ships))


def _hoped(shots: float, games: int) -> float:
    """Return the mean length of some games, plus its error."""
    return shots / games + _SPREAD / sqrt(games)


def _in_order(berths: Iterable[int]) -> Berths:
    return tuple(sorted(berths, reverse=True))


def _usual_form(fleet: Berths) -> Berths:
    """Return the same one of a fleet's eight positions every time. The plan treats them alike."""
    positions = zip(*(turns_of(berth, RUSSIAN.size) for berth in fleet), strict=True)
    return min(map(_in_order, positions))


def with_any_singles(fleet: Berths, rng: Random) -> Berths:
    """Put the singles at random among the fleet's long ships. Some may find no room."""
    long = list(fleet[:_LONG])
    return _in_order(settle(rng, long, [1] * _SINGLES, lambda _berth: 1, RUSSIAN, rounds=0))


def with_ships_moved(
    fleet: Berths, rng: Random, number: int, orders: Floats | None = None
) -> Berths:
    """Move some long ships, to berths that use little water and that the orders reach late."""
    lifted, thrift = _in_order(rng.sample(fleet[:_LONG], number)), rng.uniform(0, 1.4)
    kept = [berth for berth in fleet if berth not in lifted]
    water = water_beside((berth for berth in kept if LENGTH[berth] > 1), RUSSIAN)

    def weight(berth: int) -> float:
        late = 0 if orders is None else orders[:, cells_of(berth)].min(axis=1).mean()
        is_new = 1e-9 if berth in lifted else 1
        return is_new * exp(late / 4 - thrift * (_ZONE[berth] & water).bit_count())

    moved = settle(rng, kept, [LENGTH[berth] for berth in lifted], weight, RUSSIAN, rounds=0)
    return _in_order(moved) if len(moved) == len(fleet) else fleet


def _moved_late(fleet: Berths, orders: Floats, movers: list[int]) -> Berths:
    """Move these singles in turn, each to where it would have cost the watched games the most.

    A game lasts until its last single, and needs no shot at a cell that an earlier single cleared.
    """
    water = list(members(water_beside(fleet[:_LONG], RUSSIAN)))
    touching = _TOUCHING[np.ix_(water, water)]
    ranks = orders[:, water].argsort().argsort().astype(np.int8)
    cleared_by = touching & (ranks[:, None, :] > ranks[:, :, None])  # By game, single and cell.
    singles = [water.index(cell) for cell in fleet[_LONG:]]
    for mover in movers:
        others = singles[:mover] + singles[mover + 1 :]
        last = np.maximum(ranks, ranks[:, others].max(axis=1, keepdims=True))
        cleared = cleared_by | cleared_by[:, others].any(axis=1, keepdims=True)
        shots = ((ranks[:, None, :] <= last[:, :, None]) & ~cleared).sum(axis=0, dtype=np.int16)
        costs = shots.sum(axis=1) * ~touching[others].any(axis=0)
        costs[singles[mover]] //= 2 if len(movers) == 1 else 1  # A lone mover should move.
        singles[mover] = int(costs.argmax())
    return _in_order([*fleet[:_LONG], *(water[at] for at in singles)])
