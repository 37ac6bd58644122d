"""Saying whose entries played a tournament's game. Version 1.0 saved only the bots' own names."""

from contextlib import suppress

from seabattle.cli.output import note
from seabattle.contest.tournaments.saved_plans import TournamentPlan, find_plan
from seabattle.contest.tournaments.schedule import Schedule
from seabattle.rules.events import Fixture
from seabattle.store.database import Store
from seabattle.store.errors import SaveFileError
from seabattle.text.language import _
from seabattle.text.safe import inert


def note_entrants(store: Store, fixture: Fixture) -> None:
    plan = None
    with suppress(SaveFileError), store.reading() as log:  # The game may come from an export.
        plan = find_plan(log, fixture.tournament)
    if isinstance(plan, TournamentPlan) and (seated := Schedule(plan).seated(fixture.number)):
        one, two = (inert(entrant.label) for entrant in seated[1])
        note(_("Tournament {number}: {one} vs {two}").format(number=plan.id, one=one, two=two))
