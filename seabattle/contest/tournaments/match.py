"""A match: a series of games between two bots."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from seabattle.contest.entry.bundle import house_bot
from seabattle.contest.errors import BadBotError
from seabattle.contest.intake.bots import Bot, require_folder, with_distinct_names
from seabattle.contest.intake.loading import load_bot
from seabattle.contest.intake.workshop import Workshop
from seabattle.contest.process.runner import Runner
from seabattle.contest.referee.jobs import in_order, playing
from seabattle.contest.referee.refereeing import Referee
from seabattle.contest.tournaments.schedule import Pairing, round_robin
from seabattle.games.draft import Draft
from seabattle.games.saved_game import Saved
from seabattle.rules.events import Player
from seabattle.rules.levels import Level
from seabattle.store.database import Store


def load_server(folder: Path, workshop: Workshop) -> dict[str, Bot]:
    """Load the bots in the subfolders `1` and `2`, which is how the contest lays them out."""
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
    """Load two bots and name them by their folders, since two versions of a bot share a name."""
    bots = [_bot_or_level(path, workshop) for path in paths]
    choices = (
        [bot.title for bot in bots],
        [str(path) for path in paths],
        [f"{bot.title} ({player})" for bot, player in zip(bots, Player, strict=True)],
    )
    names = next(pair for pair in choices if pair[0] != pair[1])
    return {name: replace(bot, name=name) for name, bot in zip(names, bots, strict=True)}


def _bot_or_level(path: Path, workshop: Workshop) -> Bot:
    """Take a word such as `hard` for one of our levels, unless a folder has that name."""
    word = str(path).lower()
    if word in list(Level) and not os.path.isdir(path):  # noqa: PTH112 - pathlib may raise
        return house_bot(Level(word))
    return load_bot(path, workshop)


@contextmanager
def match_games(
    store: Store, bots: list[Bot], referee: Referee, games: int, jobs: int
) -> Iterator[Iterator[Saved]]:
    """Play the games, and give them in order. Each is saved when the caller takes it."""

    def play(runner: Runner, pairing: Pairing) -> Draft:
        return referee.play(runner, bots, pairing.first)

    def save(draft: Draft) -> Saved:
        saved = draft.save(store)
        referee.file_logs(saved)
        return saved

    with playing(round_robin(range(len(bots)), games), play, jobs) as played:
        yield map(save, in_order((pairing.number, draft) for pairing, draft in played))
