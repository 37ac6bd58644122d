"""Who plays whom, and playing those games side by side."""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from itertools import combinations
from queue import Empty, SimpleQueue

from seabattle.contest.bots import Bot
from seabattle.contest.process.runner import Runner
from seabattle.contest.referee import Referee
from seabattle.contest.terms import Terms
from seabattle.cores import cores
from seabattle.games.draft import Draft
from seabattle.rules.events import Fixture, Player

_MOST_USUAL_JOBS = 4


@dataclass(frozen=True, slots=True)
class Pairing:
    number: int
    entrants: tuple[int, int]
    """Who sits as player 1 and as player 2, by their places in the list of entrants."""
    first: Player


def round_robin(entrants: int, games: int) -> list[Pairing]:
    """Every pair once, and then again, so that a table stopped half way is still fair.

    A pair's starts alternate, and the odd ones are spread evenly over the entrants.
    """
    meetings = [(lap, *pair) for lap in range(games) for pair in combinations(range(entrants), 2)]
    return [
        Pairing(number, (one, two), Player.ONE if (lap + one + two) % 2 else Player.TWO)
        for number, (lap, one, two) in enumerate(meetings, 1)
    ]


def usual_jobs() -> int:
    """Half the cores: the other half may be the same cores' second threads, or be in use."""
    return min(max(cores() // 2, 1), _MOST_USUAL_JOBS)


def play_game(
    runner: Runner, bots: Sequence[Bot], first: Player, terms: Terms, fixture: Fixture | None = None
) -> Draft:
    """A whole game between fresh copies of two bots, not yet saved."""
    return Referee(terms).play(runner, bots, first, fixture)


@contextmanager
def playing(
    pairings: Sequence[Pairing], play: Callable[[Runner, Pairing], Draft], jobs: int
) -> Iterator[Iterator[Draft]]:
    """The games as they end. Leaving the block kills the bots and drops the unfinished games."""
    idle: SimpleQueue[Runner] = SimpleQueue()
    ended: SimpleQueue[Future[Draft]] = SimpleQueue()

    def play_in_a_runner(pairing: Pairing) -> Draft:
        runner = idle.get()
        try:
            return play(runner, pairing)
        finally:
            idle.put(runner)

    with ExitStack() as stack:  # It unwinds from the last line up.
        runners = [stack.enter_context(Runner()) for _ in range(min(jobs, len(pairings)))]
        pool = ThreadPoolExecutor(jobs)
        stack.callback(pool.shutdown, cancel_futures=True)
        for runner in runners:
            idle.put(runner)
            stack.callback(runner.stop)
        stack.callback(pool.shutdown, wait=False, cancel_futures=True)
        for pairing in pairings:
            pool.submit(play_in_a_runner, pairing).add_done_callback(ended.put)
        yield (_next_of(ended).result() for _ in pairings)


def _next_of(ended: SimpleQueue[Future[Draft]]) -> Future[Draft]:
    while True:
        with suppress(Empty):  # On Windows, Ctrl-C cannot interrupt a wait that has no end.
            return ended.get(timeout=0.2)
