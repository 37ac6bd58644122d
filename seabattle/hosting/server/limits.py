"""The limits that keep one caller from holding up the games of the others."""

import asyncio
import json
import socket
import sys
import time
from contextlib import suppress
from typing import Any

from starlette.requests import ClientDisconnect, Request
from starlette.types import ASGIApp, Receive, Scope, Send
from uvicorn.protocols.http.h11_impl import H11Protocol

from seabattle.errors import SeaBattleError
from seabattle.store.json_values import Json

HEAD_BYTES = 16 * 1024
BODY_BYTES = 4 * 1024
PATIENCE = 3.0
"""A request's head must come within this many seconds, and then its body within as many."""
IDLE_CONNECTIONS = 400
OPEN_FILES = 10_000
MOST_CONNECTIONS = 500 if sys.platform == "win32" else OPEN_FILES - 100
"""On Windows the selector loop can watch only 512 sockets, and it stops for good at one more."""
RATE, BURST = 30, 300
"""One link may make `RATE` requests a second, and `BURST` at once after a rest."""
WORK_PER_REQUEST = 0.01
"""A request counts once more for each time that it takes this many seconds of processor time."""
SEAT_STREAMS, WATCH_STREAMS = 16, 100
_UNHEARD_MS = 30_000
"""A connection is dropped when data is unacknowledged this long, as when a phone has left."""


def too_frequent() -> SeaBattleError:
    return SeaBattleError(
        "This link is used too often, or in too many places at once. Try again in a moment.",
        code="too_frequent",
    )


class Allowance:
    """What one link may still ask for: a token bucket, and a number of open streams."""

    def __init__(self, streams: int = 0) -> None:
        self.turn = asyncio.Lock()
        """The link's requests queue here, so another link waits for one of them at the most."""
        self._streams = streams
        self._tokens, self._counted = float(BURST), time.monotonic()

    def admit(self) -> None:
        """Count one request, or refuse it if the link has made too many."""
        now = time.monotonic()
        self._tokens = min(BURST, self._tokens + (now - self._counted) * RATE)
        self._counted = now
        if self._tokens < 1:
            raise too_frequent()
        self._tokens -= 1

    def charge(self, seconds: float) -> None:
        """Count the processor time that a request has taken."""
        self._tokens -= seconds // WORK_PER_REQUEST

    def open_stream(self) -> None:
        if not self._streams:
            raise too_frequent()
        self._streams -= 1

    def close_stream(self) -> None:
        self._streams += 1


async def read_body(request: Request) -> Json:
    """Read a request's body as a JSON object, and refuse one that is too large or too slow."""
    too_large = SeaBattleError(
        "A request may have at most {limit} bytes.", code="too_large", limit=BODY_BYTES
    )
    if int(request.headers.get("content-length", 0)) > BODY_BYTES:
        raise too_large
    data = b""
    try:
        async with asyncio.timeout(PATIENCE):
            async for chunk in request.stream():
                if len(data := data + chunk) > BODY_BYTES:
                    raise too_large
    except (TimeoutError, ClientDisconnect):
        raise SeaBattleError("The request came too slowly.", code="too_slow") from None
    with suppress(ValueError, RecursionError):
        if isinstance(body := json.loads(data or b"{}"), dict):
            return body
    raise SeaBattleError("The request's body is not a JSON object.", code="bad_request")


_Ends = tuple[tuple[Any, ...], ...]
"""The addresses of the two ends of a connection, which tell it from every other."""


def _ends(*addresses: Any) -> _Ends:
    return tuple(tuple(address or ())[:2] for address in addresses)


class Connections:
    """The server's open connections. It closes those that wait too long or are too many.

    uvicorn has no such limit: it waits for ever for a first request, and for the rest of one that
    has begun. asyncio's callbacks tell this class of each connection, and a wrapper around the
    application tells it of each request, so it relies on none of uvicorn's inner workings.
    """

    def __init__(self) -> None:
        self._open: dict[_Ends, asyncio.Transport] = {}
        self._idle: dict[_Ends, asyncio.TimerHandle] = {}
        """The connections that have no request in hand, the oldest first."""

    def protocol(self) -> type[asyncio.Protocol]:
        """Give the class for uvicorn's `http` setting."""
        opened, closed = self._opened, self._forget

        class CountedProtocol(H11Protocol):
            def connection_made(self, transport: Any) -> None:
                super().connection_made(transport)
                self.ends = _ends(*map(transport.get_extra_info, ("peername", "sockname")))
                opened(self.ends, transport)

            def connection_lost(self, exc: Exception | None) -> None:
                closed(self.ends)
                super().connection_lost(exc)

        return CountedProtocol

    def watching(self, app: ASGIApp) -> ASGIApp:
        """Wrap the application, so that a connection is not idle while its request is served."""

        async def watched(scope: Scope, receive: Receive, send: Send) -> None:
            ends = _ends(scope["client"], scope["server"])
            self._stop_waiting(ends)
            try:
                await app(scope, receive, send)
            finally:
                if ends in self._open:
                    self._start_waiting(ends)

        return watched

    def _opened(self, ends: _Ends, transport: asyncio.Transport) -> None:
        connection = transport.get_extra_info("socket")
        with suppress(OSError, AttributeError):  # It may be closed; only Linux has the second.
            connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, _UNHEARD_MS)
        self._open[ends] = transport
        self._start_waiting(ends)

    def _start_waiting(self, ends: _Ends) -> None:
        self._stop_waiting(ends)
        self._idle[ends] = asyncio.get_running_loop().call_later(PATIENCE, self._hang_up, ends)
        if len(self._idle) > IDLE_CONNECTIONS or len(self._open) > MOST_CONNECTIONS:
            self._hang_up(next(iter(self._idle)))

    def _stop_waiting(self, ends: _Ends) -> None:
        if timer := self._idle.pop(ends, None):
            timer.cancel()

    def _hang_up(self, ends: _Ends) -> None:
        self._open[ends].abort()
        self._forget(ends)

    def _forget(self, ends: _Ends) -> None:
        self._stop_waiting(ends)
        self._open.pop(ends, None)
