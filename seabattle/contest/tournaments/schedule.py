"""Who plays whom, and which of those games are still to be played.

A saved game records its two entries' versions and its lap. It counts as long as both versions are
in the plan's latest edition and it has not been annulled. What is to be played is what is missing,
so a late entry, a resubmission and a stopped run need no code of their own.
"""

import hashlib
import json
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import combinations, count
from typing import NamedTuple

from seabattle.contest.tournaments.old_plans import upgraded_setups
from seabattle.contest.tournaments.plans import Entrant, TournamentPlan
from seabattle.contest.tournaments.saved_plans import damaged_plan
from seabattle.rules.events import Fixture, GameStarted, Player
from seabattle.store.database import Store
from seabattle.store.errors import BadEventError
from seabattle.store.json_values import from_json
from seabattle.store.log import Log


@dataclass(frozen=True, slots=True)
class Pairing:
    """One game of a round robin."""

    number: int
    """Its place in the order of play, from 1."""
    lap: int
    """How many times the pair has met before."""
    entrants: tuple[int, int]
    """Who sits as player 1 and as player 2, by their places in the list of entrants."""
    first: Player


def round_robin(ranks: Sequence[int], games: int) -> Iterator[Pairing]:
    """Pair everybody once, and then again, so that a table that is stopped half way is fair.

    A pair's starts alternate. The entrants' `ranks` spread the odd starts evenly among them.
    """
    numbers = count(1)
    for lap in range(games):
        for one, two in combinations(range(len(ranks)), 2):
            first = Player.ONE if (lap + ranks[one] + ranks[two]) % 2 else Player.TWO
            yield Pairing(next(numbers), lap, (one, two), first)


class CountedGame(NamedTuple):
    """A saved game that counts in the standings."""

    lap: int
    entrants: tuple[int, int]
    sandboxed: bool

    @property
    def meeting(self) -> tuple[int, ...]:
        """Its lap and its pair. Only one game counts for each meeting."""
        return self.lap, *sorted(self.entrants)


class AnnulledGame(NamedTuple):
    """A saved game that was struck out."""

    id: int
    players: tuple[Entrant, ...]
    """Its players 1 and 2, or nobody if damage has hidden who they were."""
    replaced_by: int | None
    """The id of the game that was played in its place, if there is one."""


@dataclass(frozen=True, slots=True)
class Schedule:
    """How far a tournament has got."""

    plan: TournamentPlan
    entrants: Sequence[Entrant]
    """The entrants of the latest edition, in the order in which they joined."""
    ids: Mapping[int, int]
    """The id of every game that was ever played in it, by `Fixture.number`."""
    counting: Mapping[int, CountedGame]
    """The games that count, by their ids, in the order of play."""
    unreadable: Sequence[int]
    """The ids of the games whose first event is damaged, so that nobody knows who played."""
    strays: Sequence[int]
    """The ids of the games between entries that no readable edition has."""
    annulled: Mapping[int, AnnulledGame]
    """The annulled games, by `Fixture.number`."""

    @property
    def games_left(self) -> int:
        return self.plan.latest.size - len(self.counting)

    def missing(self) -> Iterator[Pairing]:
        """Give the games that are still to be played, one at a time: there may be billions."""
        played = {game.meeting for game in self.counting.values()}
        pairings = round_robin(list(self.plan.ranked(self.plan.latest)), self.plan.latest.games)
        return (each for each in pairings if (each.lap, *each.entrants) not in played)

    def fixture(self, pairing: Pairing) -> Fixture:
        """Give what a new game records of its place in the tournament.

        The save file refuses a second game with the same number. The number comes from the lap
        and the entries, so two commands that run at once cannot both save the same game.
        """
        one, two = (self.entrants[place].version for place in pairing.entrants)
        hashed = hashlib.sha256(json.dumps([pairing.lap, one, two]).encode()).digest()
        numbers = count(10**15 + int.from_bytes(hashed[:6]))  # Above those of earlier releases.
        annulled = self.plan.annulled
        number = next(each for each in numbers if each not in self.ids and each not in annulled)
        return Fixture(self.plan.uuid, number, pairing.lap, (one, two))


def load_schedule(store: Store, plan: TournamentPlan) -> Schedule:
    with store.reading() as log:
        return read_schedule(log, plan)


def read_schedule(log: Log, plan: TournamentPlan) -> Schedule:
    """Find the tournament's saved games. Refuse a plan that fits none of them."""
    ids, first_events, setups = log.fixtures(plan.uuid), log.first_events(plan.uuid), {}
    for number, game in ids.items():
        with suppress(BadEventError, LookupError, ValueError, TypeError, RecursionError):
            setups[int(number)] = from_json(GameStarted, json.loads(first_events[game]))
    schedule = schedule_of(plan, ids, upgraded_setups(plan, setups))
    if plan.is_whole and len(schedule.strays) == len(ids) > 0:
        raise damaged_plan(plan.id)
    return schedule


def schedule_of(
    plan: TournamentPlan, ids: Mapping[int, int], setups: Mapping[int, GameStarted]
) -> Schedule:
    """Work out which games count. Their ids and first events are given by `Fixture.number`."""
    entrants, annulled = list(plan.ranked(plan.latest).values()), plan.annulled
    places = {entrant.version: place for place, entrant in enumerate(entrants)}
    known, games = {entrant.version for entrant in plan.all_entrants}, plan.latest.games
    found: dict[tuple[int, ...], tuple[int, CountedGame]] = {}
    strays = []
    # A game that is played again gets a higher number. If an annulment may be lost, that one holds.
    for number in sorted(setups.keys() - annulled, reverse=not plan.is_whole):
        setup = setups[number]
        lap, versions = (setup.fixture.lap, setup.fixture.entries) if setup.fixture else (0, None)
        if not versions or len(known.intersection(versions)) != 2:
            strays.append(ids[number])
        elif places.keys() >= set(versions) and 0 <= lap < games:
            game = CountedGame(lap, (places[versions[0]], places[versions[1]]), setup.sandboxed)
            found.setdefault(game.meeting, (ids[number], game))
            for place, seat in zip(game.entrants, setup.seats, strict=True):
                if not entrants[place].name:  # The game has a name where the plan has none.
                    entrants[place] = replace(entrants[place], name=seat.name)
    counting = dict(found[meeting] for meeting in sorted(found))
    unreadable = sorted(ids[number] for number in ids.keys() - setups.keys() - annulled)
    struck_out = {each: _annulled_game(each, plan, ids, setups) for each in annulled & ids.keys()}
    return Schedule(plan, entrants, ids, counting, unreadable, sorted(strays), struck_out)


def _annulled_game(
    number: int, plan: TournamentPlan, ids: Mapping[int, int], setups: Mapping[int, GameStarted]
) -> AnnulledGame:
    """Find who played a game, and the next game of that pair in the same lap.

    A game between the same versions is preferred to one that was played after a resubmission.
    """
    known = {entrant.version: entrant for entrant in plan.all_entrants}

    def meeting(setup: GameStarted | None) -> tuple[int, tuple[Entrant, ...]]:
        if not (setup and setup.fixture and setup.fixture.entries):
            return 0, ()
        players = tuple(known[each] for each in setup.fixture.entries if each in known)
        return setup.fixture.lap, players if len(players) == 2 else ()

    lap, players = meeting(setups.get(number))
    keys, versions = {each.key for each in players}, {each.version for each in players}
    later = []
    for other, setup in setups.items():
        its_lap, pair = meeting(setup)
        if pair and ids[other] > ids[number] and (its_lap, {e.key for e in pair}) == (lap, keys):
            later.append(({each.version for each in pair} != versions, ids[other]))
    return AnnulledGame(ids[number], players, min(later)[1] if later else None)
