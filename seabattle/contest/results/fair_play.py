"""Warnings that no single game shows. They are worked out with the standings, and cost no game."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from seabattle.contest.referee.program import WarningCode
from seabattle.contest.results.luck import Attack, Luck, improbable_luck
from seabattle.contest.results.outcomes import Outcome
from seabattle.contest.tournaments.editions import Entrant


@dataclass(frozen=True, slots=True)
class Finding:
    """One kind of warning for one entrant."""

    code: str
    count: int
    games: Sequence[int] = ()
    """The ids of the games that show it."""
    copies: Sequence[Entrant] = ()
    luck: Luck | None = None


def findings(entrants: Sequence[Entrant], outcomes: Sequence[Outcome]) -> list[list[Finding]]:
    """Each entrant's warnings, the gravest first, with those that the referee gave in the games."""
    found: list[list[Finding]] = [[] for _ in entrants]
    for entrant, finding in (
        *_lucky(outcomes),
        *_same_programs(entrants),
        *_same_fleets(outcomes),
        *_referees(outcomes),
    ):
        found[entrant].append(finding)
    return found


def _lucky(outcomes: Sequence[Outcome]) -> Iterator[tuple[int, Finding]]:
    attacks = [
        Attack(each.id, own.entrant, foe.entrant, foe.decks, own.results, own.needed)
        for each in outcomes
        for own, foe in each.attacks
    ]
    for entrant, luck in improbable_luck(attacks).items():
        yield entrant, Finding(WarningCode.IMPROBABLE_LUCK, len(luck.games), luck.games, luck=luck)


def _same_programs(entrants: Sequence[Entrant]) -> Iterator[tuple[int, Finding]]:
    """The count is of the other entries that are like it."""
    marks = [{each.digest, *each.likeness} if each.folder else set() for each in entrants]
    for place, own in enumerate(marks):
        if copies := [entrants[at] for at, its in enumerate(marks) if at != place and own & its]:
            yield place, Finding(WarningCode.SAME_PROGRAM, len(copies), copies=copies)


def _same_fleets(outcomes: Sequence[Outcome]) -> Iterator[tuple[int, Finding]]:
    """The count leaves out each fleet's first use, and the games include it."""
    uses = defaultdict(list)
    for outcome in outcomes:
        for side in outcome.sides.values():
            if side.decks:
                uses[side.entrant, side.decks].append((outcome.id, side.placed))
    repeats = defaultdict(list)
    for (entrant, _decks), games in uses.items():
        ids, seconds = zip(*games, strict=True)
        # A bot that is seeded by the clock cannot help one fleet within one second.
        if len(ids) > 1 and max(s.start for s in seconds) >= min(s.stop for s in seconds):
            repeats[entrant].append(ids)
    for entrant, groups in repeats.items():
        named = sorted(game for group in groups for game in group)
        yield entrant, Finding(WarningCode.SAME_FLEET, len(named) - len(groups), named)


def _referees(outcomes: Sequence[Outcome]) -> Iterator[tuple[int, Finding]]:
    games = defaultdict(list)
    for outcome in outcomes:
        for side in outcome.sides.values():
            for code in side.warnings:
                games[side.entrant, code].append(outcome.id)
    for (entrant, code), ids in games.items():
        yield entrant, Finding(code, len(ids), ids)
