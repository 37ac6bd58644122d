"""Playing several games at once, each with a runner of its own."""

from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack, contextmanager, suppress
from itertools import islice
from queue import Empty, SimpleQueue
from typing import TypeVar

from seabattle.contest.process.runner import Runner
from seabattle.cores import cores
from seabattle.games.draft import Draft

MOST_JOBS = 64
_MOST_USUAL_JOBS = 4

_Pairing = TypeVar("_Pairing")
"""Whatever tells the caller which game is meant."""


def usual_jobs() -> int:
    """Choose how many games to play at once: half the cores, since the rest may be in use."""
    return min(max(cores() // 2, 1), _MOST_USUAL_JOBS)


@contextmanager
def playing(
    pairings: Iterable[_Pairing], play: Callable[[Runner, _Pairing], Draft], jobs: int
) -> Iterator[Iterator[tuple[_Pairing, Draft]]]:
    """Give the games as they end. Leaving the block kills the bots of the unfinished ones."""
    waiting = iter(pairings)
    ended: SimpleQueue[tuple[Runner, _Pairing, Future[Draft]]] = SimpleQueue()

    def begin(runner: Runner, pairing: _Pairing) -> None:
        game = pool.submit(play, runner, pairing)
        game.add_done_callback(lambda _: ended.put((runner, pairing, game)))

    def games(running: int) -> Iterator[tuple[_Pairing, Draft]]:
        while running:
            with suppress(Empty):  # On Windows, Ctrl-C cannot interrupt a wait that has no end.
                runner, pairing, game = ended.get(timeout=0.2)
                yield pairing, game.result()
                if following := next(waiting, None):
                    begin(runner, following)
                else:
                    running -= 1

    with ExitStack() as stack:  # It unwinds from the last line up.
        openers = [(stack.enter_context(Runner()), pairing) for pairing in islice(waiting, jobs)]
        pool = stack.enter_context(ThreadPoolExecutor(jobs))
        for runner, pairing in openers:
            stack.callback(runner.stop)
            begin(runner, pairing)
        yield games(len(openers))


def in_order(games: Iterable[tuple[int, Draft]]) -> Iterator[Draft]:
    """Give games that are numbered from 1 in that order, holding back those that end early."""
    held, due = {}, 1
    for number, draft in games:
        held[number] = draft
        while due in held:
            yield held.pop(due)
            due += 1
