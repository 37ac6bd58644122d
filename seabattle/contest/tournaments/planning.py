"""Which saved tournament a command means, and how the command amends its plan."""

import os
from collections.abc import Collection, Mapping, Sequence
from dataclasses import asdict, dataclass, field, fields, replace
from datetime import UTC, datetime
from functools import cache
from pathlib import Path
from typing import Any
from uuid import uuid4

from seabattle.contest.errors import TournamentError
from seabattle.contest.intake.bots import Bot
from seabattle.contest.intake.classes import entry_paths
from seabattle.contest.intake.loading import inventory_of
from seabattle.contest.terms import Terms
from seabattle.contest.tournaments import saved_plans as plans
from seabattle.contest.tournaments.amendments import amendment
from seabattle.contest.tournaments.editions import Edition, Entrant
from seabattle.contest.tournaments.saved_plans import DamagedPlan, TournamentPlan
from seabattle.contest.tournaments.schedule import Schedule
from seabattle.errors import Phrase
from seabattle.rules.levels import Level
from seabattle.store.database import Store
from seabattle.store.log import Log

USUAL_GAMES = 2


@dataclass(frozen=True, slots=True)
class Request:
    """What the organiser has asked for."""

    folder: Path
    settings: Mapping[str, Any] = field(default_factory=dict)
    """Those that were given: `games`, and the fields of `Terms`."""
    fresh: bool = False
    update: bool = False
    annul: Sequence[int] = ()
    levels: Collection[Level] | None = None
    """None if nothing was said of them."""
    skip_broken: bool = False

    @property
    def amends(self) -> bool:
        return self.update or bool(self.annul)

    @property
    def place(self) -> str:
        return os.fsencode(self.folder.resolve()).decode(errors="backslashreplace")

    def settled(self, plan: TournamentPlan | None) -> tuple[int, Terms]:
        """The games for each pair, and the terms. An amendment need not repeat either."""
        games, terms = USUAL_GAMES, Terms()
        if plan and self.amends:
            games, terms = plan.latest.games, terms_of(plan.latest.terms)
        return self.settings.get("games", games), terms_of(asdict(terms) | {**self.settings})

    def takes_zips(self, plan: TournamentPlan | None) -> bool:
        """Version 1.0 passed over zips, and its tournaments go on so until an update."""
        return self.update or plan is None or plan.latest.takes_zips


@dataclass(frozen=True, slots=True)
class Field:
    """What the class's folder holds now."""

    bots: Mapping[str, Bot]
    """By their keys. Each has a name, and no two the same."""
    skipped: tuple[str, ...] = ()
    passed_over: tuple[str, ...] = ()


def terms_of(settings: Mapping[str, Any]) -> Terms:
    """A term that is not among the settings has its usual value."""
    return Terms(
        **{term.name: settings[term.name] for term in fields(Terms) if term.name in settings}
    )


def entrant_of(key: str, bot: Bot, digest: str | None = None) -> Entrant:
    return Entrant(key, digest or bot.digest, bot.name, tuple(sorted(bot.likeness)))


def begun_plan(store: Store, request: Request) -> TournamentPlan | None:
    """The tournament that the request goes on with. Its terms must be known before any build."""
    with store.reading() as log:
        here = _begun_here(log, request)
        sound = [plan for plan in plans.read_plans(log) if isinstance(plan, TournamentPlan)]
    return here if here or request.fresh else _moved_here(sound, request)


def open_plan(
    store: Store, request: Request, now: Field, begun: TournamentPlan | None
) -> tuple[TournamentPlan, bool]:
    """The plan to play by, begun or resumed and saved; and whether this has amended it."""
    with store.writing() as log:
        # Another window may have begun or amended it while the entries were being built.
        plan = _begun_here(log, request) or begun
        edition = _edition(request, now, plan, _annulled(log, plan, request.annul))
        if plan is None:
            return plans.add_plan(log, uuid4(), edition), False
        old = plan.latest
        _refuse_changes(old, edition, update=request.update)
        is_amended = not amendment(old, edition).is_empty
        if is_amended or (old.skipped, old.passed_over) != (now.skipped, now.passed_over):
            plan = plans.amend_plan(log, plan, edition)
        return plan, is_amended


def _begun_here(log: Log, request: Request) -> TournamentPlan | None:
    for plan in [] if request.fresh else reversed(plans.read_plans(log)):
        if isinstance(plan, DamagedPlan):
            if plan.folder == request.place:
                raise plan.error
        elif plan.latest.folder == request.place:
            return plan
    return None


def _moved_here(saved: Sequence[TournamentPlan], request: Request) -> TournamentPlan | None:
    """A tournament of which half the entries are here as they were.

    A copy of a folder that is still in its place is a new tournament, unless it is to be amended.
    """
    paths = {path.name: path for path in entry_paths(request.folder)}
    held = cache(inventory_of)
    for plan in reversed(saved):
        if request.amends or not os.path.lexists(plan.latest.folder):
            entries = [each for each in plan.latest.entrants if each.folder]
            here = [e for e in entries if e.key in paths and held(paths[e.key]).matches(e.digest)]
            if here and 2 * len(here) >= len(entries):
                return plan
    return None


def _edition(
    request: Request, now: Field, plan: TournamentPlan | None, annulled: list[int]
) -> Edition:
    digests: dict[str, dict[str, None]] = {}  # Of each entry's versions, the latest first.
    for edition in reversed(plan.editions if plan else ()):
        for each in edition.entrants:
            digests.setdefault(each.key, {})[each.digest] = None
    entrants = tuple(
        entrant_of(key, bot, next(filter(bot.matches, digests.get(key, ())), None))
        for key, bot in now.bots.items()
    )
    games, terms = request.settled(plan)
    edition = Edition(request.place, entrants, games, asdict(terms), datetime.now(UTC))
    return replace(
        edition,
        annulled=tuple(annulled),
        skipped=now.skipped,
        passed_over=now.passed_over,
        takes_zips=request.takes_zips(plan),
    )


def _annulled(log: Log, plan: TournamentPlan | None, ids: Sequence[int]) -> list[int]:
    """The numbers of these games. One that is annulled already is left out, so that a command
    that was interrupted can be given again."""
    saved = log.fixtures(plan.uuid) if plan and ids else {}
    counting = Schedule(plan).counting(saved) if plan else {}
    done = {saved.get(n) for edition in (plan.editions if plan else ()) for n in edition.annulled}
    if strangers := [game for game in ids if game not in counting and game not in done]:
        raise TournamentError(
            "Game {game} does not count in this folder's tournament, so it cannot be annulled.",
            code="no_game",
            game=strangers[0],
        )
    return sorted({counting[game].number for game in ids if game in counting})


def _refuse_changes(old: Edition, new: Edition, *, update: bool) -> None:
    change = amendment(old, new)
    mendable = [
        *(Phrase("{name} has left", name=each.label) for each in change.withdrawn),
        *(Phrase("{name} is new", name=each.label) for each in change.entered),
        *(has_changed(each) for each in change.resubmitted),
    ]
    fixed: list[Phrase] = []
    if change.games:
        (mendable if new.games > old.games else fixed).append(_was("games", old.games))
    for name, value in asdict(terms_of(old.terms)).items():
        if value != new.terms[name]:
            fixed.append(_was(name, value))
    if fixed:
        raise TournamentError(
            "This is not the tournament that was begun: {changes}. "
            "Put things back to resume it, or start anew with --fresh.",
            changes=fixed if update else mendable + fixed,
        )
    if mendable and not update:
        raise needs_update(mendable)


def _was(setting: str, value: object) -> Phrase:
    option = "--" + setting.replace("_", "-")
    if isinstance(value, bool):
        return Phrase("{option} was not as it is now", option=option)
    return Phrase("{option} was {value}", option=option, value=value)


def has_changed(entrant: Entrant) -> Phrase:
    return Phrase("{name} has changed", name=entrant.label)


def needs_update(changes: list[Phrase]) -> TournamentError:
    return TournamentError(
        "This is not the tournament that was begun: {changes}. Accept that with --update, which "
        "plays only the games that it calls for; or put things back, or start anew with --fresh.",
        changes=changes,
    )
