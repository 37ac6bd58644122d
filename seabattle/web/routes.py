"""The routes under a link. docs/routes.md describes them."""

import json
import re
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from dataclasses import dataclass
from functools import partial

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import HTMLResponse, Response, StreamingResponse
from starlette.routing import Route
from starlette.types import Receive, Scope, Send

from seabattle.errors import SeaBattleError
from seabattle.games.moves import PersonMove
from seabattle.games.register import Ticket
from seabattle.play import wire
from seabattle.play.local import snapshot_of
from seabattle.rules.events import Player
from seabattle.text.language import speaking, spoken
from seabattle.web import limits
from seabattle.web.batch import Order
from seabattle.web.game import game_page
from seabattle.web.limits import Allowance
from seabattle.web.news import news_json
from seabattle.web.replies import HEADERS, json_reply, language_asked, refusal_reply
from seabattle.web.tables import Table, Tables

_MOST_KEPT = 6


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

    async def table(self, move: PersonMove | None = None, *, dry_run: bool = False) -> Table:
        order = Order(self.secret, self.number("round"), move, self.after, dry_run)
        try:
            async with self.allowance.turn:
                return await self.tables.serve(order)
        finally:
            self.allowance.charge(order.work)

    def news(self, table: Table, after: int) -> str:
        """A move's answer, its player's streams and all who watch often want the same."""
        rounds = self.tables.rounds(table)
        if (key := (self.ticket.seat, spoken(), after, len(rounds))) not in table.told:
            if len(table.told) == _MOST_KEPT:
                table.told.clear()
            began = time.thread_time()
            game = snapshot_of(table.saved, self.ticket.seat)
            table.told[key] = json.dumps(news_json(game, table.number, rounds, after))
            self.allowance.charge(time.thread_time() - began)
        return table.told[key]


async def _page(visit: Visit) -> Response:
    return HTMLResponse(game_page(), headers=HEADERS)


async def _state(visit: Visit) -> Response:
    return json_reply(visit.news(await visit.table(), visit.after))


async def _move(route: str, visit: Visit) -> Response:
    body = await limits.read_body(visit.request)
    move = wire.requested_move(route, body, visit.player)
    table = await visit.table(move, dry_run=body.get("dry_run", False))
    return json_reply(visit.news(table, visit.after))


async def _rematch(visit: Visit) -> Response:
    await limits.read_body(visit.request)
    player, table = visit.player, await visit.table()
    await visit.tables.rematch(table, player)
    following = await visit.tables.serve(Order(visit.secret, table.number + 1))
    return json_reply(visit.news(following, 0))


async def _events(visit: Visit) -> Response:
    return _Stream(visit, await visit.table())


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
        while tables.register.ticket(visit.secret):
            if told != (now := (table.saved.version, len(tables.rounds(table)))):
                with speaking(language_asked(visit.request)):
                    news = visit.news(table, self._after)
                told, self._after = now, table.saved.version
                yield f"retry: 1000\nid: {self._after}\ndata: {news}\n\n"
            elif tables.closed:
                return
            elif not await table.changed.wait(wire.HEARTBEAT):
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
