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
from seabattle.hosting.server.open_games import Tables
from seabattle.hosting.server.routes import build_app
from seabattle.store.database import Store

_OPEN_FILES = 10_000
_LAST_WORDS = 3.0
"""The seconds that replies under way are given when the server stops."""


@contextmanager
def serving(store: Store, listener: socket.socket) -> Iterator[Thread]:
    """Serve every hosted game of the save file, until the block is left."""
    _allow_many_connections()
    tables = Tables(store)
    config = uvicorn.Config(
        build_app(tables),
        http=limits.ImpatientProtocol,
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
        polling = asyncio.create_task(tables.run())
        await server.serve([listener])
        polling.cancel()

    thread = Thread(target=asyncio.run, args=[run()], daemon=True)
    thread.start()
    try:
        yield thread
    finally:
        server.should_exit = tables.closing = True
        # Whatever is cut short from here on is no fault.
        logging.getLogger("uvicorn.error").setLevel(logging.CRITICAL)
        thread.join(_LAST_WORDS)


def _allow_many_connections() -> None:
    """Each takes a file descriptor, and macOS allows only 256 unless it is asked."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        with suppress(ValueError, OSError):
            wanted = _OPEN_FILES if hard == resource.RLIM_INFINITY else min(hard, _OPEN_FILES)
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))
