"""A match: two bots, over some games."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from seabattle.contest.errors import BadBotError
from seabattle.contest.intake.bots import Bot, require_folder, with_distinct_names
from seabattle.contest.intake.loading import load_bot
from seabattle.contest.intake.workshop import Workshop
from seabattle.contest.process.runner import Runner
from seabattle.contest.referee.jobs import in_order, playing
from seabattle.contest.referee.refereeing import Referee
from seabattle.contest.results.outcomes import Outcome, outcome_of
from seabattle.contest.tournaments.schedule import Pairing, RoundRobin
from seabattle.games.draft import Draft
from seabattle.rules.events import Player
from seabattle.store.database import Store


def load_server(folder: Path, workshop: Workshop) -> dict[str, Bot]:
    """The bots in the subfolders `1` and `2`, by those names."""
    require_folder(folder)
    folders = [folder / str(player.value) for player in Player]
    for each in folders:
        if not each.is_dir():
            raise BadBotError(
                "There is no folder {path}. A match needs the subfolders 1 and 2, a bot in each.",
                code="no_folder",
                path=each,
            )
    return with_distinct_names(
        {each.name: replace(load_bot(each, workshop), folder=each.name) for each in folders}
    )


def load_pair(paths: tuple[Path, Path], workshop: Workshop) -> dict[str, Bot]:
    """Two bots, named by their folders: two versions of a bot give themselves one name."""
    bots = [load_bot(path, workshop) for path in paths]
    choices = (
        [bot.title for bot in bots],
        [str(path) for path in paths],
        [f"{bot.title} ({player})" for bot, player in zip(bots, Player, strict=True)],
    )
    names = next(pair for pair in choices if pair[0] != pair[1])
    return {name: replace(bot, name=name) for name, bot in zip(names, bots, strict=True)}


@contextmanager
def match_games(
    store: Store, bots: list[Bot], referee: Referee, games: int, jobs: int
) -> Iterator[Iterator[Outcome]]:
    """The games in order, each saved as it is taken."""

    def play(runner: Runner, pairing: Pairing) -> Draft:
        return referee.play(runner, bots, pairing.first)

    def save(draft: Draft) -> Outcome:
        saved = draft.save(store)
        referee.file_logs(saved)
        return outcome_of(saved)

    with playing(RoundRobin(range(len(bots)), games), play, jobs) as played:
        yield (save(draft) for _pairing, draft in in_order(played))
