"""Running a tournament: finding the saved one, amending its plan, and playing what is missing."""

import os
from collections.abc import Callable, Collection, Mapping, Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass, field, fields, replace
from datetime import UTC, datetime
from functools import cache
from pathlib import Path
from typing import Any
from uuid import uuid4

from seabattle.contest.errors import TournamentError
from seabattle.contest.intake.bots import Bot, house_bot, with_distinct_names
from seabattle.contest.intake.classes import ClassFolder, list_class
from seabattle.contest.intake.digests import Digests
from seabattle.contest.intake.loading import entry_digests
from seabattle.contest.process.runner import Runner
from seabattle.contest.referee.jobs import playing
from seabattle.contest.referee.refereeing import Referee
from seabattle.contest.terms import Terms
from seabattle.contest.tournaments.plans import (
    LEVEL_PREFIX,
    MOST_ENTRANTS,
    Edition,
    Entrant,
    TournamentPlan,
    amendment,
)
from seabattle.contest.tournaments.saved_plans import (
    DamagedPlan,
    add_plan,
    amend_plan,
    read_plans,
    require_readable,
)
from seabattle.contest.tournaments.schedule import Pairing, Schedule, read_schedule
from seabattle.errors import Phrase
from seabattle.games.draft import Draft
from seabattle.games.saved_game import Saved, load_each
from seabattle.rules.events import Player
from seabattle.rules.levels import Level
from seabattle.store.database import Store
from seabattle.store.errors import ConflictError
from seabattle.store.log import Log

USUAL_GAMES = 2


@dataclass(frozen=True, slots=True)
class TournamentRequest:
    """What the organiser has asked for."""

    folder: Path
    settings: Mapping[str, Any] = field(default_factory=dict)
    """The settings that were typed: `games`, and the fields of `Terms`."""
    fresh: bool = False
    update: bool = False
    annul: Sequence[int] = ()
    levels: Collection[Level] | None = None
    """Our levels that are to take part, or None if the organiser said nothing about them."""
    skip_broken: bool = False

    @property
    def amends(self) -> bool:
        return self.update or bool(self.annul)

    @property
    def place(self) -> str:
        """The folder's full path, as a plan records it."""
        return os.fsencode(self.folder.resolve()).decode(errors="backslashreplace")

    def settings_for(self, plan: TournamentPlan | None) -> dict[str, Any]:
        """Give `games` and the terms that were set. An amendment need not repeat them."""
        saved = {"games": plan.latest.games, **plan.latest.terms} if plan and self.amends else {}
        return {"games": USUAL_GAMES, **saved, **self.settings}

    def chosen_levels(self, plan: TournamentPlan | None) -> dict[str, Level]:
        """Give our levels that take part, by their keys. An amendment need not name them again."""
        levels = {LEVEL_PREFIX + level: level for level in Level}
        if self.levels is None and plan and self.amends:
            entered = {entrant.key for entrant in plan.latest.entrants}
            return {key: level for key, level in levels.items() if key in entered}
        return {key: level for key, level in levels.items() if level in (self.levels or ())}


@dataclass(frozen=True, slots=True)
class Lineup:
    """Who is in the class's folder now."""

    entrants: tuple[Entrant, ...]
    bots: Mapping[str, Bot]
    """The entrants' programs, by their keys. It is empty if nothing was built."""
    skipped: tuple[str, ...]
    passed_over: tuple[str, ...]


def terms_of(settings: Mapping[str, Any]) -> Terms:
    """Make terms of saved or typed settings. A term that is not among them has its usual value."""
    return Terms(**{f.name: settings[f.name] for f in fields(Terms) if f.name in settings})


def entrant_of(key: str, bot: Bot, plan: TournamentPlan | None = None) -> Entrant:
    """Describe a bot for a plan. A version that the plan knows keeps the digest that it had."""
    known = plan and _known_version(plan, key, bot.digests)
    digest, whole = known.digest if known else bot.digests.whole, bot.digests.whole
    return Entrant(
        key, digest, bot.name, tuple(sorted(bot.likeness)), whole if whole != digest else None
    )


def _known_version(plan: TournamentPlan, key: str, digests: Digests) -> Entrant | None:
    """Find the version of this entry that has these files, if the plan has ever had it.

    A digest of an earlier release may have left some files out. It stands for the first files
    that are seen to match it, and from then on those are compared in whole.
    """
    versions = [each for each in reversed(plan.all_entrants) if each.key == key]
    exact = [each for each in versions if digests.whole in (each.digest, each.whole_digest)]
    unseen = digests.earlier - {each.digest for each in versions if each.whole_digest}
    return next(iter(exact + [each for each in versions if each.digest in unseen]), None)


def begun_plan(store: Store, request: TournamentRequest) -> TournamentPlan | None:
    """Find the saved tournament that the request goes on with, even if its folder has moved.

    A folder has moved if at least half of a tournament's entries are in it, unchanged. A copy of a
    folder that is still in its place is a new tournament, unless the request amends it.
    """
    if request.fresh:
        return None
    with store.reading() as log:
        plans = read_plans(log)
    if here := _begun_here(plans, request):
        return here
    paths, _others = list_class(request.folder)
    digests = cache(lambda key: entry_digests(paths[key]))
    for plan in reversed(plans):
        if isinstance(plan, TournamentPlan) and (
            request.amends or not os.path.lexists(plan.latest.folder)
        ):
            keys = [each.key for each in plan.latest.entrants if each.folder]
            same = [k for k in keys if k in paths and _known_version(plan, k, digests(k))]
            if same and 2 * len(same) >= len(keys):
                return plan
    return None


def _begun_here(
    plans: Sequence[TournamentPlan | DamagedPlan], request: TournamentRequest
) -> TournamentPlan | None:
    for plan in reversed(plans):
        if request.place == (plan if isinstance(plan, DamagedPlan) else plan.latest).folder:
            return require_readable(plan)
    return None


def lineup_of(
    group: ClassFolder, request: TournamentRequest, plan: TournamentPlan | None
) -> Lineup:
    """Gather the entries that can run, and our levels. An amendment keeps out what was skipped."""
    skipped_before = plan.latest.skipped if plan and request.amends else ()
    if not request.skip_broken and group.broken.keys() - skipped_before:
        group.require_sound()
    bots = {
        key: replace(bot, name=bot.name or bot.title, folder=key) for key, bot in group.bots.items()
    }
    bots |= {key: house_bot(level) for key, level in request.chosen_levels(plan).items()}
    if len(bots) < 2:
        raise TournamentError(
            "A tournament needs two entrants or more: subfolders of {path}, or --level.",
            code="too_few_entrants",
            path=group.path,
        )
    if len(bots) > MOST_ENTRANTS:
        raise TournamentError(
            "A tournament takes at most {limit} entrants.",
            code="too_many_entrants",
            limit=MOST_ENTRANTS,
        )
    bots = with_distinct_names(bots)
    entrants = tuple(entrant_of(key, bot, plan) for key, bot in bots.items())
    return Lineup(entrants, bots, tuple(group.broken), tuple(group.passed_over))


def finished_lineup(
    store: Store, request: TournamentRequest, plan: TournamentPlan
) -> Lineup | None:
    """Give the lineup without building anything, if it is clear that no game is left to play."""
    latest, (paths, others) = plan.latest, list_class(request.folder)
    with store.reading() as log:
        if read_schedule(log, plan).games_left or request.annul:
            return None
    skipped = () if request.update else tuple(key for key in latest.skipped if key in paths)
    keys = (paths.keys() - skipped) | request.chosen_levels(plan).keys()

    def is_unchanged(entrant: Entrant) -> bool:
        known = _known_version(plan, entrant.key, entry_digests(paths[entrant.key]))
        return known is not None and known.version == entrant.version

    here = (each for each in latest.entrants if each.key in keys)
    entrants = tuple(each for each in here if not each.folder or is_unchanged(each))
    if 2 <= len(entrants) == len(keys) and request.settings.get("games", 0) <= latest.games:
        return Lineup(entrants, {}, skipped, tuple(others))
    return None


def open_tournament(
    store: Store, request: TournamentRequest, lineup: Lineup, begun: TournamentPlan | None
) -> tuple[Schedule, bool]:
    """Begin, resume or amend the tournament. Give its schedule, and whether this amended it."""
    with store.writing() as log:
        # Another command may have begun or amended it while the entries were being built.
        plans = [] if request.fresh else read_plans(log, begun.uuid if begun else None)
        plan = require_readable(plans[0]) if begun else _begun_here(plans, request)
        new = _edition(log, request, lineup, plan)
        if plan is None:
            return read_schedule(log, add_plan(log, TournamentPlan(uuid4(), (new,)))), False
        old = plan.latest
        _refuse_changes(old, new, update=request.update)
        if new != replace(old, at=new.at, annulled=()):
            plan = amend_plan(log, plan, new)
        return read_schedule(log, plan), amendment(old, new) is not None


def _edition(
    log: Log, request: TournamentRequest, lineup: Lineup, plan: TournamentPlan | None
) -> Edition:
    """Make the edition that the request asks for."""
    settings = request.settings_for(plan)
    terms = asdict(terms_of(settings))
    del terms["sandbox"]  # Each game records that for itself.
    return Edition(
        request.place,
        lineup.entrants,
        settings["games"],
        terms,
        datetime.now(UTC),
        _numbers_to_annul(read_schedule(log, plan) if plan else None, request.annul),
        lineup.skipped,
        lineup.passed_over,
    )


def _numbers_to_annul(schedule: Schedule | None, ids: Sequence[int]) -> tuple[int, ...]:
    """Games that are annulled already are left out, so that a stopped command can be repeated."""
    numbers = {game: number for number, game in schedule.ids.items()} if schedule else {}
    new = []
    for game in sorted(set(ids)):
        if schedule and (game in schedule.counting or game in schedule.unreadable):
            new.append(numbers[game])
        elif not schedule or numbers.get(game) not in schedule.plan.annulled:
            raise TournamentError(
                "Game {game} does not count in this folder's tournament, so it cannot be annulled.",
                code="no_game",
                game=game,
            )
    return tuple(new)


def _refuse_changes(old: Edition, new: Edition, *, update: bool) -> None:
    """Refuse changed terms and fewer games. Without `update`, refuse any other amendment too."""
    mendable: list[Phrase] = []
    fixed: list[Phrase] = []
    if change := amendment(old, new):
        mendable += [Phrase("{name} has left", name=each.label) for each in change.withdrawn]
        mendable += [Phrase("{name} is new", name=each.label) for each in change.entered]
        mendable += map(_has_changed, change.resubmitted)
    if new.games != old.games:
        (mendable if new.games > old.games else fixed).append(_was("games", old.games))
    fixed += [_was(name, was) for name, was in old.terms.items() if new.terms.get(name, was) != was]
    if fixed:
        raise TournamentError(
            "This is not the tournament that was begun: {changes}. "
            "Put things back to resume it, or start anew with --fresh.",
            changes=fixed if update else mendable + fixed,
        )
    if mendable and not update:
        raise _needs_update(mendable)


def _was(setting: str, value: object) -> Phrase:
    option = "--" + setting.replace("_", "-")
    if isinstance(value, bool):
        return Phrase("{option} was not as it is now", option=option)
    return Phrase("{option} was {value}", option=option, value=value)


def _has_changed(entrant: Entrant) -> Phrase:
    return Phrase("{name} has changed", name=entrant.label)


def _needs_update(changes: list[Phrase]) -> TournamentError:
    return TournamentError(
        "This is not the tournament that was begun: {changes}. Accept that with --update, which "
        "plays only the games that it calls for; or put things back, or start anew with --fresh.",
        changes=changes,
    )


def play_missing(
    store: Store,
    schedule: Schedule,
    lineup: Lineup,
    referee: Referee,
    jobs: int,
    on_game: Callable[[], None],
) -> None:
    """Play the games that are missing, and save each one as soon as it ends."""
    bots = [lineup.bots[entrant.key] for entrant in schedule.entrants]

    def play(runner: Runner, pairing: Pairing) -> Draft:
        for place in pairing.entrants:  # A tournament can take hours, and its folders stay open.
            if not bots[place].is_unchanged():
                raise _needs_update([_has_changed(schedule.entrants[place])])
        pair = [bots[place] for place in pairing.entrants]
        return referee.play(runner, pair, pairing.first, schedule.fixture(pairing))

    # Where a fleet may not be used twice, the referee must know those of the games that count.
    for saved in load_each(store, schedule.counting if referee.terms.fresh_fleets else ()):
        if isinstance(saved, Saved):
            for player, place in zip(Player, schedule.counting[saved.id].entrants, strict=True):
                referee.used_fleets.add(bots[place], saved.game.board(player).decks)
    with playing(schedule.missing(), play, jobs) as games:
        for _pairing, draft in games:
            with suppress(ConflictError):  # The same command in another window was quicker.
                referee.file_logs(draft.save(store))
            on_game()
