"""The routes under a link. docs/hosting.md describes them."""

import asyncio
import json
import re
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from dataclasses import dataclass
from functools import partial

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import HTMLResponse, Response, StreamingResponse
from starlette.routing import Route
from starlette.types import Receive, Scope, Send

from seabattle.errors import SeaBattleError
from seabattle.games.register import Ticket
from seabattle.play import wire
from seabattle.play.local import snapshot_of
from seabattle.rules.events import Player
from seabattle.store.codec import Json
from seabattle.text.language import speaking
from seabattle.web import limits
from seabattle.web.game import game_page
from seabattle.web.limits import Allowance
from seabattle.web.news import news_json
from seabattle.web.replies import HEADERS, json_reply, language_asked, refusal_reply
from seabattle.web.tables import Table, Tables


@dataclass(frozen=True)
class Visit:
    """A request that came by a good link."""

    request: Request
    tables: Tables
    secret: str
    ticket: Ticket
    allowance: Allowance

    @property
    def player(self) -> Player:
        if not self.ticket.seat:
            raise wire.only_watching()
        return self.ticket.seat

    @property
    def after(self) -> int:
        return self.number("after", self.request.headers.get("last-event-id")) or 0

    def number(self, name: str, text: str | None = None) -> int | None:
        """From the query, unless it is given. A POST may leave none out."""
        text = text or self.request.query_params.get(name)
        if text is None and self.request.method != "POST":
            return None
        if not re.fullmatch("[0-9]{1,9}", text or ""):
            raise wire.bad_field(name)
        return int(text or 0)

    @asynccontextmanager
    async def table(self) -> AsyncIterator[Table]:
        async with self.allowance.turn:
            table = await self.tables.find(self.secret, self.number("round"))
            self.allowance.charge(table.saved.version)
            yield table

    def news(self, table: Table, after: int) -> Json:
        game = snapshot_of(table.saved, self.ticket.seat)
        return news_json(game, table.number, self.tables.rounds(table), after)


async def _page(visit: Visit) -> Response:
    return HTMLResponse(game_page(), headers=HEADERS)


async def _state(visit: Visit) -> Response:
    async with visit.table() as table:
        return json_reply(visit.news(table, visit.after))


async def _move(route: str, visit: Visit) -> Response:
    body = await limits.read_body(visit.request)
    move, after = wire.requested_move(route, body, visit.player), visit.after
    async with visit.table() as table:
        if body.get("dry_run"):
            await visit.tables.try_move(table, move)
        else:
            await visit.tables.move(table, move, after)
        return json_reply(visit.news(table, after))


async def _rematch(visit: Visit) -> Response:
    await limits.read_body(visit.request)
    async with visit.table() as table:
        await visit.tables.rematch(table, visit.player)
        return json_reply(visit.news(await visit.tables.find(visit.secret, table.number + 1), 0))


async def _events(visit: Visit) -> Response:
    async with visit.table() as table:
        return _Stream(visit, table)


class _Stream(StreamingResponse):
    def __init__(self, visit: Visit, table: Table) -> None:
        self._visit, self._table, self._after = visit, table, visit.after
        unbuffered = {"X-Accel-Buffering": "no"}  # Else nginx would hold the news back.
        super().__init__(self._messages(), 200, HEADERS | unbuffered, "text/event-stream")
        visit.allowance.open_stream()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        try:
            await super().__call__(scope, receive, send)
        finally:
            self._visit.allowance.close_stream()

    async def _messages(self) -> AsyncIterator[str]:
        visit, table, tables, told = self._visit, self._table, self._visit.tables, None
        while tables.register.ticket(visit.secret) and not (table.lost or tables.closing):
            if told != (now := (table.saved.version, len(tables.rounds(table)))):
                with speaking(language_asked(visit.request)):
                    news = visit.news(table, self._after)
                told, self._after = now, news["version"]
                yield f"retry: 1000\nid: {self._after}\ndata: {json.dumps(news)}\n\n"
                continue
            try:
                await asyncio.wait_for(table.changed.wait(), wire.HEARTBEAT)
            except TimeoutError:
                yield "event: alive\ndata: {}\n\n"


class _Door:
    """It lets a request in by its link, and turns what is refused into a reply."""

    def __init__(self, tables: Tables) -> None:
        self._tables = tables
        self._strangers = Allowance()
        self._allowances: dict[str, Allowance] = {}

    def route(
        self, method: str, path: str, answer: Callable[[Visit], Awaitable[Response]]
    ) -> Route:
        async def endpoint(request: Request) -> Response:
            with speaking(language_asked(request)):
                try:
                    return await answer(await self._visit(request))
                except SeaBattleError as error:
                    return refusal_reply(error, for_person=answer is _page)

        return Route(f"{wire.LINK_PATH}{{secret}}{path}", endpoint, methods=[method])

    async def _visit(self, request: Request) -> Visit:
        if request.headers.get(wire.PROTOCOL_HEADER, wire.PROTOCOL) != wire.PROTOCOL:
            raise wire.other_version()
        secret = request.path_params["secret"]
        if not self._tables.register.ticket(secret):
            self._strangers.admit()
        ticket = await self._tables.ticket(secret)
        streams = limits.SEAT_STREAMS if ticket.seat else limits.WATCH_STREAMS
        allowance = self._allowances.setdefault(secret, Allowance(streams))
        allowance.admit()
        return Visit(request, self._tables, secret, ticket, allowance)


async def _no_route(request: Request, failure: Exception) -> Response:
    assert isinstance(failure, HTTPException)
    error = SeaBattleError("There is nothing here. Open the whole link.", code="no_route")
    with speaking(language_asked(request)):
        reply = refusal_reply(error)
    reply.status_code = failure.status_code
    return reply


def build_app(tables: Tables) -> Starlette:
    door = _Door(tables)
    routes = [
        door.route("GET", "", _page),
        door.route("GET", "/", _page),
        door.route("GET", "/state", _state),
        door.route("GET", "/events", _events),
        door.route("POST", "/rematch", _rematch),
        *(door.route("POST", f"/{name}", partial(_move, name)) for name in wire.MOVE_FIELDS),
    ]
    app = Starlette(routes=routes, exception_handlers={HTTPException: _no_route})
    app.router.redirect_slashes = False  # A redirect would not know of a proxy's address.
    return app
