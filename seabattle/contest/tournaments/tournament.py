"""Running a tournament: finding the saved one, amending its plan, and playing what is missing."""

import os
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import asdict, dataclass, field, fields, replace
from datetime import UTC, datetime
from functools import cache
from pathlib import Path
from typing import Any, Self
from uuid import uuid4

from seabattle.contest.entry.bundle import house_bot
from seabattle.contest.errors import NoSandboxError, TournamentError
from seabattle.contest.intake.bots import Bot, with_distinct_names
from seabattle.contest.intake.classes import ClassFolder, HandIn, load_class, student_of
from seabattle.contest.intake.digests import Digests
from seabattle.contest.intake.loading import entry_digests
from seabattle.contest.intake.similarity import similar_entries
from seabattle.contest.intake.workshop import Workshop
from seabattle.contest.process.runner import Runner
from seabattle.contest.process.sandbox import require_sandbox
from seabattle.contest.referee.jobs import playing
from seabattle.contest.referee.refereeing import Referee
from seabattle.contest.starters.writing import starter_sources
from seabattle.contest.terms import Terms
from seabattle.contest.tournaments.plans import (
    LEVEL_PREFIX,
    MOST_ENTRANTS,
    Edition,
    Entrant,
    TournamentPlan,
    amendment,
)
from seabattle.contest.tournaments.saved_plans import add_plan, amend_plan, find_plan, newest_plans
from seabattle.contest.tournaments.schedule import Pairing, Schedule, load_schedule, read_schedule
from seabattle.errors import Phrase, excerpt
from seabattle.games.draft import Draft
from seabattle.games.saved_game import Saved, load_each
from seabattle.rules.events import Player
from seabattle.rules.levels import Level
from seabattle.store.database import Store
from seabattle.store.errors import ConflictError
from seabattle.store.log import Log
from seabattle.text.language import Language, speaking
from seabattle.text.refusals import phrase_text

USUAL_GAMES = 2
_LONGEST_NOTE = 1000


@dataclass(frozen=True, slots=True)
class TournamentRequest:
    """What the organiser has asked for."""

    handin: HandIn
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
        """The full path of the class's folder or archive, as a plan records it."""
        return os.fsencode(self.handin.path.resolve()).decode(errors="backslashreplace")

    @property
    def terms(self) -> Terms:
        return Terms(**{f.name: self.settings.get(f.name, f.default) for f in fields(Terms)})

    @property
    def our_levels(self) -> dict[str, Level]:
        """Our levels that take part, by their keys."""
        return {LEVEL_PREFIX + level: level for level in Level if level in (self.levels or ())}

    def amending(self, edition: Edition) -> Self:
        """Fill in what an amendment need not repeat: the games, the terms and our levels."""
        entered = [level for level in Level if LEVEL_PREFIX + level in edition.by_key]
        return replace(
            self,
            settings={"games": edition.games, **edition.terms, **self.settings},
            levels=entered if self.levels is None else self.levels,
        )

    def edition(
        self, entrants: Iterable[Entrant], skipped: Iterable[Entrant], passed_over: Iterable[str]
    ) -> Edition:
        """Make the edition that the request asks for, with these entrants."""
        terms = asdict(self.terms)
        del terms["sandbox"]  # Each game records that for itself.
        return Edition(
            self.place,
            tuple(entrants),
            self.settings.get("games", USUAL_GAMES),
            terms,
            datetime.now(UTC),
            skipped=tuple(skipped),
            passed_over=tuple(passed_over),
        )


@dataclass(frozen=True, slots=True)
class OpenTournament:
    """A tournament whose plan is saved, and whose bots are ready to play."""

    store: Store
    schedule: Schedule
    is_amended: bool
    """Whether opening it has amended it."""
    bots: Mapping[str, Bot] = field(default_factory=dict)
    """The entrants' programs, by their keys. It is empty if nothing had to be built."""
    terms: Terms = field(default_factory=Terms)

    def play(self, logs: Path | None, jobs: int, on_game: Callable[[], None]) -> None:
        """Play the games that are missing, and save each one as soon as it ends."""
        schedule = self.schedule
        bots = [self.bots[entrant.key] for entrant in schedule.entrants]
        referee = Referee(self.terms, logs, bots, plays_on=True)

        def play(runner: Runner, pairing: Pairing) -> Draft:
            for place in pairing.entrants:  # A tournament can take hours, with its folders open.
                if not bots[place].is_unchanged():
                    raise _needs_update([_has_changed(schedule.entrants[place])])
            pair = [bots[place] for place in pairing.entrants]
            return referee.play(runner, pair, pairing.first, schedule.fixture(pairing))

        # Where a fleet may not be used twice, the referee must know those of the games that count.
        for saved in load_each(self.store, schedule.counting if self.terms.fresh_fleets else ()):
            if isinstance(saved, Saved):
                for player, place in zip(Player, schedule.counting[saved.id].entrants, strict=True):
                    referee.used_fleets.add(bots[place], saved.game.board(player).decks)
        with playing(schedule.missing(), play, jobs) as games:
            for _pairing, draft in games:
                with suppress(ConflictError):  # The same command in another window was quicker.
                    referee.file_logs(draft.save(self.store))
                on_game()


@contextmanager
def open_tournament(
    store: Store,
    request: TournamentRequest,
    choose_sandbox: Callable[[], bool],
    on_loaded: Callable[[ClassFolder], None],
) -> Iterator[OpenTournament]:
    """Begin, resume or amend a tournament. Its bots can run until the `with` block ends.

    `choose_sandbox` says whether to confine the bots, and may ask the organiser or refuse. So where
    there is no sandbox, it is not called if no bot would be built or run.
    """
    begun = _begun_plan(store, request)
    if begun and request.amends:
        request = request.amending(begun.latest)
    if begun and _would_ask(request) and (edition := _finished_edition(store, request, begun)):
        yield OpenTournament(store, *_save(store, request, edition, begun))
        return
    terms = replace(request.terms, sandbox=choose_sandbox())
    with Workshop(sandbox=terms.sandbox, memory_limit=terms.memory_limit) as workshop:
        group = load_class(request.handin, workshop)
        bots = _bots_of(group, request, begun)
        on_loaded(group)
        sources = {key: bot.likeness.sources for key, bot in group.bots.items()}
        similar = similar_entries(sources, starter_sources())
        edition = request.edition(
            (
                replace(entrant_of(k, bot, begun), similar_to=similar.get(k, ()))
                for k, bot in bots.items()
            ),
            (
                Entrant(key, "", note=_note(error.phrase))
                for key, error in sorted(group.broken.items())
            ),
            group.passed_over,
        )
        yield OpenTournament(store, *_save(store, request, edition, begun), bots, terms)


def _would_ask(request: TournamentRequest) -> bool:
    """Whether running a bot would take the organiser's consent to do without the sandbox."""
    try:
        if "sandbox" not in request.settings:
            require_sandbox()
    except NoSandboxError:
        return True
    return False


def entrant_of(key: str, bot: Bot, plan: TournamentPlan | None = None) -> Entrant:
    """Describe a bot for a plan. A version that the plan knows keeps the digest that it had."""
    known = plan and _known_version(plan, key, bot.digests)
    likeness, note = tuple(sorted(bot.likeness.digests)), _note(bot.note) if bot.note else None
    entrant = Entrant(key, bot.digests.whole, bot.name, likeness, note=note)
    if known and known.digest != entrant.digest:
        return replace(entrant, digest=known.digest, whole_digest=entrant.digest)
    return entrant


def _note(phrase: Phrase) -> tuple[str, str]:
    """Put a sentence on one line in both languages, since a plan may be read in either."""

    def said_in(language: Language) -> str:
        with speaking(language):
            return excerpt(" ".join(phrase_text(phrase).split()), _LONGEST_NOTE)

    return said_in(Language.EN), said_in(Language.RU)


def _known_version(plan: TournamentPlan, key: str, digests: Digests) -> Entrant | None:
    """Find the version of this entry that has these files, if the plan has ever had it.

    A digest of an earlier release may have left some files out. It stands for the first files
    that are seen to match it, and from then on those are compared in whole.
    """
    versions = [each for each in reversed(plan.all_entrants) if each.key == key]
    exact = [each for each in versions if digests.whole in (each.digest, each.whole_digest)]
    unseen = digests.earlier - {each.digest for each in versions if each.whole_digest}
    return next(iter(exact + [each for each in versions if each.digest in unseen]), None)


def _begun_plan(store: Store, request: TournamentRequest) -> TournamentPlan | None:
    """Find the saved tournament that the request goes on with, even if its folder has moved.

    A folder has moved if at least half of a tournament's entries are in it, unchanged. A copy of a
    folder that is still in its place is a new tournament, unless the request amends it.
    """
    if request.fresh:
        return None
    with store.reading() as log:
        if here := _begun_here(log, request):
            return here
        plans = list(newest_plans(log, request.place))
    paths = request.handin.entries
    digests = cache(lambda key: entry_digests(paths[key]))
    for plan in plans:
        if request.amends or not os.path.lexists(plan.latest.folder):
            keys = [each.key for each in plan.latest.entrants if each.folder]
            same = [k for k in keys if k in paths and _known_version(plan, k, digests(k))]
            if same and 2 * len(same) >= len(keys):
                return plan
    return None


def _begun_here(log: Log, request: TournamentRequest) -> TournamentPlan | None:
    plans = () if request.fresh else newest_plans(log, request.place)
    return next((plan for plan in plans if plan.latest.folder == request.place), None)


def _bots_of(
    group: ClassFolder, request: TournamentRequest, plan: TournamentPlan | None
) -> dict[str, Bot]:
    """Gather the entries that can run, and our levels. An amendment keeps out what was skipped."""
    skipped_before = {each.key for each in plan.latest.skipped} if plan and request.amends else ()
    if not request.skip_broken and group.broken.keys() - skipped_before:
        group.require_sound()
    # A game shows a bot's folder beside its name, unless the course's site has given that name.
    bots = {
        key: replace(bot, name=bot.name or bot.title, folder=None if student_of(key).id else key)
        for key, bot in group.bots.items()
    }
    bots |= {key: house_bot(level) for key, level in request.our_levels.items()}
    if len(bots) < 2:
        raise group.with_faults(
            TournamentError(
                "A tournament needs two entrants or more: entries in {path}, or --level.",
                code="too_few_entrants",
                path=group.path,
            )
        )
    if len(bots) > MOST_ENTRANTS:
        raise TournamentError(
            "A tournament takes at most {limit} entrants.",
            code="too_many_entrants",
            limit=MOST_ENTRANTS,
        )
    return with_distinct_names(bots)


def _finished_edition(
    store: Store, request: TournamentRequest, plan: TournamentPlan
) -> Edition | None:
    """Make the new edition without building anything, if it is clear that it needs no games."""
    latest, paths, others = plan.latest, request.handin.entries, request.handin.passed_over
    present = paths.keys() | request.handin.refused.keys()
    skipped = [] if request.update else [each for each in latest.skipped if each.key in present]
    keys = (present - {each.key for each in skipped}) | request.our_levels.keys()
    new = request.edition((e for e in latest.entrants if e.key in keys), skipped, others)
    if request.annul or new.games > latest.games or not 2 <= len(new.entrants) == len(keys):
        return None
    if not keys.isdisjoint(request.handin.refused):
        return None
    for entrant in filter(lambda each: each.folder, new.entrants):
        known = _known_version(plan, entrant.key, entry_digests(paths[entrant.key]))
        if not known or known.version != entrant.version:
            return None
    return None if load_schedule(store, plan).games_left else new


def _save(
    store: Store, request: TournamentRequest, new: Edition, begun: TournamentPlan | None
) -> tuple[Schedule, bool]:
    """Save the edition, if it is new. Give the schedule, and whether this was an amendment."""
    with store.writing() as log:
        # Another command may have begun or amended it while the entries were being built.
        plan = find_plan(log, begun.uuid) if begun else _begun_here(log, request)
        schedule = read_schedule(log, plan) if plan else None
        new = replace(new, annulled=_numbers_to_annul(schedule, request.annul))
        if plan is None:
            return read_schedule(log, add_plan(log, TournamentPlan(uuid4(), (new,)))), False
        old = plan.latest
        _refuse_changes(old, new, update=request.update)
        if new != replace(old, at=new.at, annulled=()):
            plan = amend_plan(log, plan, new)
        return read_schedule(log, plan), amendment(old, new) is not None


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
