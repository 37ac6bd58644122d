"""A tournament: gathering its field, and playing the games that are missing."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

from seabattle.contest.errors import TournamentError
from seabattle.contest.intake.bots import house_bot, with_distinct_names
from seabattle.contest.intake.classes import ClassFolder
from seabattle.contest.process.runner import Runner
from seabattle.contest.referee.jobs import playing
from seabattle.contest.referee.refereeing import Referee
from seabattle.contest.results.standings import ContestTally
from seabattle.contest.tournaments.editions import MOST_ENTRANTS
from seabattle.contest.tournaments.planning import Field, Request, has_changed, needs_update
from seabattle.contest.tournaments.saved_plans import TournamentPlan
from seabattle.contest.tournaments.schedule import Pairing
from seabattle.games.draft import Draft
from seabattle.games.saved import Saved, load_each
from seabattle.rules.events import Fixture, Player
from seabattle.rules.levels import Level
from seabattle.store.database import Store
from seabattle.store.errors import ConflictError


def field_of(group: ClassFolder, request: Request, plan: TournamentPlan | None) -> Field:
    """The entries that can run, and our levels. An amendment need not choose either again."""
    before = plan.latest if plan and request.amends else None
    if not request.skip_broken and group.broken.keys() - set(before.skipped if before else ()):
        group.require_sound()
    keys = {entrant.key for entrant in before.entrants} if before else set()
    if request.levels is not None:
        keys = {f"sb/{level}" for level in request.levels}
    bots = {
        key: replace(bot, name=bot.name or bot.title, folder=key) for key, bot in group.bots.items()
    }
    # No folder's name has a slash in it, so these keys are free.
    bots |= {f"sb/{level}": house_bot(level) for level in Level if f"sb/{level}" in keys}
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
    passed_over = sorted([*group.passed_over, *group.unwanted])
    return Field(with_distinct_names(bots), tuple(group.broken), tuple(passed_over))


def _recall_fleets(store: Store, tally: ContestTally, now: Field, referee: Referee) -> None:
    """Tell the referee the fleets of the games that stand, which may not be used again."""
    for saved in load_each(store, tally.counting):
        if isinstance(saved, Saved):
            for player, place in zip(Player, tally.counting[saved.id].entrants, strict=True):
                bot = now.bots[tally.schedule.entrants[place].key]
                referee.used_fleets.add(bot, saved.game.board(player).decks)


def play_remaining(
    store: Store,
    tally: ContestTally,
    now: Field,
    referee: Referee,
    jobs: int,
    on_game: Callable[[], None],
) -> None:
    def play(runner: Runner, pairing: Pairing) -> Draft:
        pair = [tally.schedule.entrants[place] for place in pairing.entrants]
        for entrant in pair:  # A tournament can take hours, and the folders stay open to all.
            if not now.bots[entrant.key].is_unchanged():
                raise needs_update([has_changed(entrant)])
        fixture = Fixture(tally.plan.uuid, pairing.number)
        return referee.play(runner, [now.bots[each.key] for each in pair], pairing.first, fixture)

    if referee.terms.fresh_fleets:
        _recall_fleets(store, tally, now, referee)
    played = {pairing.meeting for pairing in tally.counting.values()}
    with playing(tally.schedule.missing(played), play, jobs) as games:
        for _pairing, draft in games:
            with suppress(ConflictError):  # The same command in another window was quicker.
                referee.file_logs(draft.save(store))
            on_game()
