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
from seabattle.games.local import snapshot_of
from seabattle.games.moves import PersonMove
from seabattle.games.session import only_watching
from seabattle.hosting import wire
from seabattle.hosting.register import Ticket
from seabattle.hosting.server import limits
from seabattle.hosting.server.forms import news_json
from seabattle.hosting.server.limits import Allowance
from seabattle.hosting.server.open_games import Table, TableRequest, Tables
from seabattle.hosting.wire import PROTOCOL, PROTOCOL_HEADER
from seabattle.pages.rendering import render
from seabattle.rules.events import NAME_LIMIT, Player
from seabattle.store.errors import ConflictError, SaveFileError
from seabattle.text.language import Language, speaking, spoken
from seabattle.text.refusals import refusal_text

HEADERS = {
    PROTOCOL_HEADER: PROTOCOL,
    "Cache-Control": "no-store",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
    "X-Frame-Options": "DENY",
    "X-Robots-Tag": "noindex",
}
_STATUSES = {
    "bad_request": 400,
    "other_version": 400,
    "watching": 403,
    "bad_link": 404,
    "no_round": 404,
    "no_route": 404,
    "too_slow": 408,
    "too_large": 413,
    "too_frequent": 429,
    "host_failed": 503,
}
_REFUSED_BY_THE_RULES = 409


def language_asked(request: Request) -> Language:
    """Browsers list their languages in the order of preference."""
    names = f"{request.query_params.get('lang', '')},{request.headers.get('accept-language', '')}"
    found = re.search(rf"(?:^|,)\s*({'|'.join(Language)})\b", names.lower())
    return Language(found[1]) if found else Language.EN


def json_reply(content: str, status: int = 200) -> Response:
    return Response(content, status, HEADERS, "application/json")


def refusal_reply(error: SeaBattleError, *, for_person: bool = False) -> Response:
    if isinstance(error, SaveFileError) and not isinstance(error, ConflictError):
        # Its own words name a path on the host, which is no business of a guest's.
        error = SeaBattleError("The host cannot use its save file just now.", code="host_failed")
    status = _STATUSES.get(error.code, _REFUSED_BY_THE_RULES)
    message = refusal_text(error, advise=False)
    if for_person:
        return Response(message, status, HEADERS, "text/plain")
    return json_reply(json.dumps({"error": error.code, "message": message}), status)


_MOST_KEPT = 6


@dataclass(frozen=True)
class Caller:
    """A request that came by a good link."""

    request: Request
    tables: Tables
    secret: str
    ticket: Ticket
    allowance: Allowance

    @property
    def player(self) -> Player:
        if not self.ticket.seat:
            raise only_watching()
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
        asked = TableRequest(self.secret, self.number("round"), move, self.after, dry_run)
        try:
            async with self.allowance.turn:
                return await self.tables.serve(asked)
        finally:
            self.allowance.charge(asked.work)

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


async def _page(caller: Caller) -> Response:
    """It is the same for every link: its script asks the host for the rest."""
    names = ["game.css", "link.js", "placing.js", "battle.js", "game.js"]
    static = [f"hosting/web/{name}" for name in names]
    page = render("hosting/web/game.html", static, live=True, name_limit=NAME_LIMIT)
    return HTMLResponse(page, headers=HEADERS)


async def _state(caller: Caller) -> Response:
    return json_reply(caller.news(await caller.table(), caller.after))


async def _move(route: str, caller: Caller) -> Response:
    body = await limits.read_body(caller.request)
    move = wire.requested_move(route, body, caller.player)
    table = await caller.table(move, dry_run=body.get("dry_run", False))
    return json_reply(caller.news(table, caller.after))


async def _rematch(caller: Caller) -> Response:
    await limits.read_body(caller.request)
    player, table = caller.player, await caller.table()
    await caller.tables.rematch(table, player)
    following = await caller.tables.serve(TableRequest(caller.secret, table.number + 1))
    return json_reply(caller.news(following, 0))


async def _events(caller: Caller) -> Response:
    return _Stream(caller, await caller.table())


class _Stream(StreamingResponse):
    def __init__(self, caller: Caller, table: Table) -> None:
        self._caller, self._table, self._after = caller, table, caller.after
        unbuffered = {"X-Accel-Buffering": "no"}  # Else nginx would hold the news back.
        super().__init__(self._messages(), 200, HEADERS | unbuffered, "text/event-stream")
        caller.allowance.open_stream()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        try:
            await super().__call__(scope, receive, send)
        finally:
            self._caller.allowance.close_stream()

    async def _messages(self) -> AsyncIterator[str]:
        caller, table, tables, told = self._caller, self._table, self._caller.tables, None
        while tables.register.ticket(caller.secret):
            if told != (now := (table.saved.version, len(tables.rounds(table)))):
                with speaking(language_asked(caller.request)):
                    news = caller.news(table, self._after)
                told, self._after = now, table.saved.version
                yield f"retry: 1000\nid: {self._after}\ndata: {news}\n\n"
            elif tables.closed:
                return
            elif not await table.changed.wait(wire.HEARTBEAT):
                yield "event: alive\ndata: {}\n\n"


class _LinkCheck:
    """It lets a request in by its link, and turns what is refused into a reply."""

    def __init__(self, tables: Tables) -> None:
        self._tables = tables
        self._strangers = Allowance()
        self._allowances: dict[str, Allowance] = {}

    def route(
        self, method: str, path: str, answer: Callable[[Caller], Awaitable[Response]]
    ) -> Route:
        async def endpoint(request: Request) -> Response:
            with speaking(language_asked(request)):
                try:
                    return await answer(await self._caller(request))
                except SeaBattleError as error:
                    return refusal_reply(error, for_person=answer is _page)

        return Route(f"{wire.LINK_PATH}{{secret}}{path}", endpoint, methods=[method])

    async def _caller(self, request: Request) -> Caller:
        if request.headers.get(wire.PROTOCOL_HEADER, wire.PROTOCOL) != wire.PROTOCOL:
            raise wire.other_version()
        secret = request.path_params["secret"]
        if not self._tables.register.ticket(secret):
            self._strangers.admit()
        ticket = await self._tables.ticket(secret)
        streams = limits.SEAT_STREAMS if ticket.seat else limits.WATCH_STREAMS
        allowance = self._allowances.setdefault(secret, Allowance(streams))
        allowance.admit()
        return Caller(request, self._tables, secret, ticket, allowance)


async def _no_route(request: Request, failure: Exception) -> Response:
    assert isinstance(failure, HTTPException)
    error = SeaBattleError("There is nothing here. Open the whole link.", code="no_route")
    with speaking(language_asked(request)):
        reply = refusal_reply(error)
    reply.status_code = failure.status_code
    return reply


def build_app(tables: Tables) -> Starlette:
    check = _LinkCheck(tables)
    routes = [
        check.route("GET", "", _page),
        check.route("GET", "/", _page),
        check.route("GET", "/state", _state),
        check.route("GET", "/events", _events),
        check.route("POST", "/rematch", _rematch),
        *(check.route("POST", f"/{name}", partial(_move, name)) for name in wire.MOVE_FIELDS),
    ]
    app = Starlette(routes=routes, exception_handlers={HTTPException: _no_route})
    app.router.redirect_slashes = False  # A redirect would not know of a proxy's address.
    return app
