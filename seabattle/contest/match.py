"""A match: the bots in the subfolders `1` and `2` of a server folder, over some games."""

from collections.abc import Iterator
from contextlib import AbstractContextManager
from pathlib import Path

from seabattle.contest.bots import Bot, load_bot, require_folder, with_distinct_names
from seabattle.contest.errors import BadBotError
from seabattle.contest.process.runner import Runner
from seabattle.contest.schedule import Pairing, play_game, playing, round_robin
from seabattle.contest.terms import Terms
from seabattle.games.draft import Draft
from seabattle.rules.events import Player


def load_pair(folder: Path) -> list[Bot]:
    require_folder(folder)
    folders = [folder / str(player.value) for player in Player]
    for each in folders:
        if not each.is_dir():
            raise BadBotError(
                "There is no folder {path}. A match needs the subfolders 1 and 2, a bot in each.",
                code="no_folder",
                path=each,
            )
    return list(with_distinct_names({each.name: load_bot(each) for each in folders}).values())


def match_games(
    bots: list[Bot], games: int, terms: Terms
) -> AbstractContextManager[Iterator[Draft]]:
    """The games in order, for the caller to save."""

    def play(runner: Runner, pairing: Pairing) -> Draft:
        return play_game(runner, bots, pairing.first, terms)

    return playing(round_robin(len(bots), games), play, jobs=1)
