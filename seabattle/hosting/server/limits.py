"""The limits that keep one caller from holding up the games of the others."""

import asyncio
import json
import socket
import time
from contextlib import suppress
from typing import Any, ClassVar

from starlette.requests import ClientDisconnect, Request
from uvicorn.protocols.http.h11_impl import H11Protocol

from seabattle.errors import SeaBattleError
from seabattle.store.json_values import Json

HEAD_BYTES = 16 * 1024
BODY_BYTES = 4 * 1024
PATIENCE = 3.0
"""The seconds in which a request's head must come, and then its body."""
IDLE_CONNECTIONS = 400
RATE, BURST = 30, 300
"""The requests that one link may make each second, and at once after a rest."""
WORK_PER_REQUEST = 0.01
"""A request counts once more for each so many seconds of the processor that it takes."""
SEAT_STREAMS, WATCH_STREAMS = 16, 100
_UNHEARD_MS = 30_000
"""After so long, a stream to a phone that has left the network no longer counts as open."""


def too_frequent() -> SeaBattleError:
    return SeaBattleError(
        "This link is used too often, or in too many places at once. Try again in a moment.",
        code="too_frequent",
    )


class Allowance:
    """What one link may still ask for: a token bucket, and a number of open streams."""

    def __init__(self, streams: int = 0) -> None:
        self.turn = asyncio.Lock()
        """Its requests queue here, so that another link's waits for one of them at the most."""
        self._streams = streams
        self._tokens, self._counted = float(BURST), time.monotonic()

    def admit(self) -> None:
        now = time.monotonic()
        self._tokens = min(BURST, self._tokens + (now - self._counted) * RATE)
        self._counted = now
        if self._tokens < 1:
            raise too_frequent()
        self._tokens -= 1

    def charge(self, seconds: float) -> None:
        self._tokens -= seconds // WORK_PER_REQUEST

    def open_stream(self) -> None:
        if not self._streams:
            raise too_frequent()
        self._streams -= 1

    def close_stream(self) -> None:
        self._streams += 1


async def read_body(request: Request) -> Json:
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


class ImpatientProtocol(H11Protocol):
    """uvicorn waits for ever for a request that has begun, or for a first one. This does not."""

    _idle: ClassVar[dict["ImpatientProtocol", asyncio.TimerHandle]] = {}
    """The connections that have no request in hand, the oldest first."""

    def connection_made(self, transport: Any) -> None:
        super().connection_made(transport)
        connection = transport.get_extra_info("socket")
        with suppress(OSError, AttributeError):  # It may be closed; only Linux has the second.
            connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, _UNHEARD_MS)
        self._start_waiting()

    def handle_events(self) -> None:
        super().handle_events()
        if self.cycle and not self.cycle.response_complete:
            self._stop_waiting()

    def on_response_complete(self) -> None:
        self._start_waiting()
        super().on_response_complete()

    def connection_lost(self, exc: Exception | None) -> None:
        self._stop_waiting()
        super().connection_lost(exc)

    def _start_waiting(self) -> None:
        self._stop_waiting()
        self._idle[self] = self.loop.call_later(PATIENCE, self._hang_up)
        if len(self._idle) > IDLE_CONNECTIONS:
            next(iter(self._idle))._hang_up()

    def _stop_waiting(self) -> None:
        if timer := self._idle.pop(self, None):
            timer.cancel()

    def _hang_up(self) -> None:
        self._stop_waiting()
        self.transport.abort()
