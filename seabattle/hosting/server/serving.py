"""Running the server, in a thread of its own, so that the host can play meanwhile."""

import asyncio
import logging
import socket
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from threading import Thread

import uvicorn

from seabattle.hosting.server import limits
from seabattle.hosting.server.open_games import OpenGames
from seabattle.hosting.server.routes import build_app
from seabattle.store.database import Store

_LAST_WORDS = 3.0
"""When the server stops, the replies that are under way get this many seconds to finish."""


@contextmanager
def serving(store: Store, listener: socket.socket) -> Iterator[Thread]:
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
        polling = asyncio.create_task(open_games.run())
        await server.serve([listener])
        polling.cancel()

    def run_loop() -> None:
        # Windows's default loop closes the listener for good if a caller resets its connection
        # while it is being accepted (CPython issue 93821). The selector loop does not.
        with asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner:
            runner.run(run())

    thread = Thread(target=run_loop, daemon=True)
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
