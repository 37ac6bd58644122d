"""Who plays whom. A game is worked out from its number, so no schedule is held in memory."""

from bisect import bisect_left, bisect_right
from collections.abc import Container, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import accumulate

from seabattle.contest.tournaments.editions import Entrant
from seabattle.contest.tournaments.saved_plans import TournamentPlan
from seabattle.rules.events import Player


@dataclass(frozen=True, slots=True)
class Pairing:
    number: int
    lap: int
    """How many times the pair has met before."""
    entrants: tuple[int, int]
    """Who sits as player 1 and as player 2, by their places in the list of entrants."""
    first: Player

    @property
    def meeting(self) -> tuple[int, int, int]:
        """The same however the games are numbered, and in the order of play."""
        return self.lap, *self.entrants


class RoundRobin:
    """Every pair once, and then again, so that a table stopped half way is still fair.

    A pair's starts alternate, and the odd ones are spread evenly over the entrants.
    """

    def __init__(self, ranks: Sequence[int], games: int, after: int = 0) -> None:
        """`ranks` are the entrants' places in the order of joining, which no withdrawal moves."""
        self._ranks = ranks
        *self._row_starts, self._pairs = accumulate(range(len(ranks) - 1, 0, -1), initial=0)
        self.numbers = range(after + 1, after + 1 + games * self._pairs)

    def __iter__(self) -> Iterator[Pairing]:
        return map(self.pairing, self.numbers)

    def pairing(self, number: int) -> Pairing:
        lap, pair = divmod(number - self.numbers.start, self._pairs)
        one = bisect_right(self._row_starts, pair) - 1
        two = one + 1 + pair - self._row_starts[one]
        first = Player.ONE if (lap + self._ranks[one] + self._ranks[two]) % 2 else Player.TWO
        return Pairing(number, lap, (one, two), first)


class Schedule:
    """The games that a plan calls for now, and which of the games ever played are among them."""

    def __init__(self, plan: TournamentPlan) -> None:
        keys = dict.fromkeys(each.key for edition in plan.editions for each in edition.entrants)
        ranks = {key: rank for rank, key in enumerate(keys)}

        def in_order(entrants: Sequence[Entrant]) -> list[Entrant]:
            return sorted(entrants, key=lambda entrant: ranks[entrant.key])

        self.entrants = in_order(plan.latest.entrants)
        self._games = plan.latest.games
        self._annulled = {number for edition in plan.editions for number in edition.annulled}
        self._places = {entrant.version: place for place, entrant in enumerate(self.entrants)}
        self._rounds: list[RoundRobin] = []
        self._fields: list[list[Entrant]] = []
        for after, edition in plan.numberings():
            entrants = in_order(edition.entrants)
            self._rounds.append(RoundRobin([ranks[e.key] for e in entrants], edition.games, after))
            self._fields.append(entrants)

    def counting(self, saved: Mapping[int, int]) -> dict[int, Pairing]:
        """Of these game ids, given by their numbers, those that count, in the schedule's order."""
        found: dict[tuple[int, int, int], tuple[int, Pairing]] = {}
        for number in sorted(saved.keys() - self._annulled):
            if pairing := self._pairing_now(number):
                found.setdefault(pairing.meeting, (saved[number], pairing))
        return dict(found[meeting] for meeting in sorted(found))

    def missing(self, played: Container[tuple[int, int, int]]) -> Iterator[Pairing]:
        return (pairing for pairing in self._rounds[-1] if pairing.meeting not in played)

    def seated(self, number: int) -> tuple[Pairing, list[Entrant]] | None:
        """A game's pairing and its two entrants, as they were when it was scheduled."""
        at = bisect_left(self._rounds, number, key=lambda each: each.numbers[-1])
        # Another window may have amended the plan since it was read.
        if at == len(self._rounds) or number < 1:
            return None
        pairing = self._rounds[at].pairing(number)
        return pairing, [self._fields[at][place] for place in pairing.entrants]

    def _pairing_now(self, number: int) -> Pairing | None:
        if not (seated := self.seated(number)):
            return None
        old, entrants = seated
        one, two = (self._places.get(entrant.version) for entrant in entrants)
        if one is None or two is None or old.lap >= self._games:
            return None
        return Pairing(number, old.lap, (one, two), old.first)
