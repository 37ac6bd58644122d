"""Playing games side by side."""

from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack, contextmanager, suppress
from itertools import islice
from queue import Empty, SimpleQueue

from seabattle.contest.process.runner import Runner
from seabattle.contest.tournaments.schedule import Pairing
from seabattle.cores import cores
from seabattle.games.draft import Draft

MOST_JOBS = 64
_MOST_USUAL_JOBS = 4

Played = tuple[Pairing, Draft]


def usual_jobs() -> int:
    """Half the cores: the other half may be the same cores' second threads, or be in use."""
    return min(max(cores() // 2, 1), _MOST_USUAL_JOBS)


@contextmanager
def playing(
    pairings: Iterable[Pairing], play: Callable[[Runner, Pairing], Draft], jobs: int
) -> Iterator[Iterator[Played]]:
    """The games as they end. Leaving the block kills the bots and drops the unfinished games."""
    waiting = iter(pairings)
    ended: SimpleQueue[tuple[Runner, Pairing, Future[Draft]]] = SimpleQueue()

    def begin(runner: Runner, pairing: Pairing) -> None:
        game = pool.submit(play, runner, pairing)
        game.add_done_callback(lambda _: ended.put((runner, pairing, game)))

    def games(running: int) -> Iterator[Played]:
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


def in_order(games: Iterable[Played]) -> Iterator[Played]:
    """Games numbered from 1, each held back until those before it have ended."""
    held, due = {}, 1
    for pairing, draft in games:
        held[pairing.number] = pairing, draft
        while due in held:
            yield held.pop(due)
            due += 1
