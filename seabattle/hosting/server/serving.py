"""Running the server, in a thread of its own, so that the host can play meanwhile."""

import asyncio
import logging
import socket
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from datetime import timedelta
from threading import Thread
from uuid import UUID

import uvicorn

from seabattle.games.saved_game import unfinished_ids
from seabattle.hosting import attendance as clock
from seabattle.hosting.register import HostRole, read_register
from seabattle.hosting.server import limits
from seabattle.hosting.server.open_games import OpenGames
from seabattle.hosting.server.routes import build_app
from seabattle.hosting.server.visitors import Visitors
from seabattle.rules.events import Player
from seabattle.store.database import Store
from seabattle.store.json_values import timestamp

_LAST_WORDS = 3.0
"""When the server stops, the replies that are under way get this many seconds to finish."""
_PARTING = 6.0
"""The most seconds that a host who is leaving waits for the guests to get the end of a game."""
_RECENT = timedelta(minutes=5)
"""Nobody waits for a guest who has not been seen for this long, or for an end that is this old."""


class Server(Thread):
    """The thread in which the server runs."""

    def __init__(self, store: Store, visitors: Visitors, run: Callable[[], None]) -> None:
        super().__init__(target=run, daemon=True)
        self._store, self._visitors = store, visitors

    def see_guests_off(self, on_waiting: Callable[[], object]) -> list[int]:
        """Wait a moment for the guests to get the ends of their games, if any have not.

        It gives the ids of the games whose end has still not reached a player.
        """
        awaited, have_end = self._awaited(), self._visitors.have_end
        if awaited:
            on_waiting()
        self._visitors.leaving, deadline = True, time.monotonic() + _PARTING
        while awaited.keys() - have_end.copy() and self.is_alive() and time.monotonic() < deadline:
            time.sleep(0.05)
        return sorted({game_id for key, game_id in awaited.items() if key not in have_end})

    def _awaited(self) -> dict[tuple[UUID, Player | None], int]:
        """Find the games that have just ended, with the seats that may not know it, and the ids."""
        recently, found = clock.now() - _RECENT, {}
        unfinished = set(unfinished_ids(self._store))
        with self._store.reading() as log:
            register = read_register(log)
            for (series, seat), seen in self._visitors.last_seen.copy().items():
                is_host = seat is Player.ONE and register.roles.get(series) is HostRole.PLAYS
                # The host may have started a rematch already, so the round before it counts too.
                for game, _starter in register.rounds(series)[-2:]:
                    if not (is_host or seen < recently or (game, seat) in self._visitors.have_end):
                        found[game, seat] = log.find(game) or 0
            last = log.last_events(list(set(found.values()) - unfinished))
        ended = {game_id for game_id, (_seq, at) in last.items() if at >= timestamp(recently)}
        return {key: game_id for key, game_id in found.items() if game_id in ended}


@contextmanager
def serving(store: Store, listener: socket.socket) -> Iterator[Server]:
    """Serve every hosted game of the save file, until the block is left."""
    _allow_many_connections()
    open_games, connections = OpenGames(store), limits.Connections()
    config = uvicorn.Config(
        connections.watching(build_app(open_games)),
        http=connections.protocol(),
        ws="none",
        lifespan="off",
        h11_max_incomplete_event_size=limits.HEAD_BYTES,
        proxy_headers=False,
        server_header=False,
        access_log=False,  # Its lines would hold the links.
        log_config=None,
        log_level=logging.ERROR,  # A stranger's bad request must not write over the host's screen.
    )
    server = uvicorn.Server(config)

    async def run() -> None:
        tasks = list(map(asyncio.create_task, (open_games.run(), open_games.visitors.record())))
        await server.serve([listener])
        for task in tasks:
            task.cancel()

    def run_loop() -> None:
        # Windows's default loop closes the listener for good if a caller resets its connection
        # while it is being accepted (CPython issue 93821). The selector loop does not.
        with asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner:
            runner.run(run())

    thread = Server(store, open_games.visitors, run_loop)
    thread.start()
    try:
        yield thread
    finally:
        server.should_exit = open_games.closing = True
        # A reply that is cut short from here on is expected, and is not worth a message.
        logging.getLogger("uvicorn.error").setLevel(logging.CRITICAL)
        thread.join(_LAST_WORDS)


def _allow_many_connections() -> None:
    """Raise the limit of open files. Each connection is one, and macOS starts with only 256."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        with suppress(ValueError, OSError):
            most = limits.OPEN_FILES
            wanted = most if hard == resource.RLIM_INFINITY else min(hard, most)
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))
