"""Turning what versions 1.0 and 1.1 saved of a tournament into today's form, as it is read."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import combinations, takewhile
from typing import Any

from seabattle.contest.tournaments.plans import Edition, TournamentPlan
from seabattle.rules.events import Fixture, GameStarted


def upgraded_edition(data: Any, folder: str = "") -> Any:
    """Bring an edition's JSON up to date. Version 1.0 saved the `folder` apart from the rest."""
    match data:
        case {"entrants": {**digests}, "settings": {"games": games, **terms}}:  # Version 1.0.
            entrants = [{"key": key, "digest": digest} for key, digest in digests.items()]
            terms["fresh_fleets"] = False
            return {"folder": folder, "entrants": entrants, "games": games, "terms": terms}
        case {"takes_zips": _, **rest}:  # Version 1.1.
            return upgraded_edition(rest)
        case {"skipped": [str(), *_] as keys}:  # It kept no cause for an entry that cannot run.
            return data | {"skipped": [{"key": key, "digest": ""} for key in keys]}
    return data


def upgraded_setups(
    plan: TournamentPlan, setups: Mapping[int, GameStarted]
) -> dict[int, GameStarted]:
    """Give games, by their numbers, the lap, the entries and the sandbox that they did not record.

    These versions numbered the games of an edition lap after lap, and in a lap pair after pair.
    Each edition that changed the schedule took a new range of numbers, after those in use.
    """
    upgraded, used = dict(setups), 0
    numbers = [n for n, setup in setups.items() if setup.fixture and not setup.fixture.entries]
    for edition in _renumbering(plan) if numbers else ():
        versions = [entrant.version for entrant in plan.ranked(edition).values()]
        pairs = list(combinations(versions, 2))
        for number in numbers:
            if used < number <= used + edition.size:
                lap, pair = divmod(number - used - 1, len(pairs))
                upgraded[number] = replace(
                    setups[number],
                    fixture=Fixture(plan.uuid, number, lap, pairs[pair]),
                    sandboxed=bool(edition.terms.get("sandbox")),
                )
        used += edition.size
    return upgraded


def _renumbering(plan: TournamentPlan) -> Iterator[Edition]:
    """The editions that took new numbers. After a lost edition, the numbers cannot be known."""
    last = None
    for edition in filter(None, takewhile(bool, plan.editions)):
        now = {entrant.version for entrant in edition.entrants}, edition.games
        if now != last or edition.annulled:
            yield edition
        last = now
