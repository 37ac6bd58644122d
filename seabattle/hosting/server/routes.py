"""The routes under a link, and the form of their replies. docs/network.md describes them."""

import json
import re
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from dataclasses import dataclass, replace
from functools import partial

from starlette.applications import Starlette
from starlette.convertors import StringConvertor, register_url_convertor
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import HTMLResponse, Response, StreamingResponse
from starlette.routing import Route
from starlette.types import Receive, Scope, Send

from seabattle.errors import SeaBattleError
from seabattle.games.moves import PersonMove
from seabattle.games.saved_game import Saved
from seabattle.games.session import snapshot_of
from seabattle.hosting import wire
from seabattle.hosting.errors import bad_request, only_watching, other_version
from seabattle.hosting.register import Ticket
from seabattle.hosting.server import limits
from seabattle.hosting.server.forms import news_json
from seabattle.hosting.server.limits import Allowance
from seabattle.hosting.server.open_games import GameRequest, OpenGame, OpenGames
from seabattle.pages.rendering import render
from seabattle.rules.events import NAME_LIMIT, Player
from seabattle.store.errors import ConflictError, SaveFileError
from seabattle.text.language import Language, speaking, spoken
from seabattle.text.refusals import refusal_text

_HEADERS = {
    wire.PROTOCOL_HEADER: wire.PROTOCOL,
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
_HTML, _TEXT, _JSON = "text/html", "text/plain", "application/json"
_MOST_KEPT = 6
"""How many forms of one game's news are cached."""


def _language_asked(request: Request) -> Language:
    """Choose the reply's language: the one in the query, or the browser's first that we speak."""
    names = f"{request.query_params.get('lang', '')},{request.headers.get('accept-language', '')}"
    found = re.search(rf"(?:^|,)\s*({'|'.join(Language)})\b", names.lower())
    return Language(found[1]) if found else Language.EN


def _json_reply(content: str, status: int = 200) -> Response:
    return Response(content, status, _HEADERS, _JSON)


def _wants_page(request: Request) -> bool:
    """Tell whether the request comes from a browser's address bar, and not from a program."""
    is_program = request.method != "GET" or wire.PROTOCOL_HEADER in request.headers
    return not is_program and _HTML in request.headers.get("accept", "")


def _refusal_reply(error: SeaBattleError, media_type: str) -> Response:
    """Give a refusal as a page, as a plain sentence or as JSON."""
    if isinstance(error, SaveFileError) and not isinstance(error, ConflictError):
        # The error's own words name a path on the host, which a guest must not see.
        error = SeaBattleError("The host cannot use its save file just now.", code="host_failed")
    status = _STATUSES.get(error.code, _REFUSED_BY_THE_RULES)
    message = refusal_text(error, advise=False)
    if media_type == _HTML:
        page = render("hosting/web/refusal.html", [], code=error.code, message=message)
        return HTMLResponse(page, status, _HEADERS)
    if media_type == _TEXT:
        return Response(message, status, _HEADERS, _TEXT)
    return _json_reply(json.dumps({"error": error.code, "message": message}), status)


@dataclass(frozen=True)
class Caller:
    """A request that came by a good link."""

    request: Request
    open_games: OpenGames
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
        """Read a number from `text`, or else from the query. A POST must give it."""
        text = text or self.request.query_params.get(name)
        if text is None and self.request.method != "POST":
            return None
        if not re.fullmatch("[0-9]{1,9}", text or ""):
            raise bad_request(name)
        return int(text or 0)

    async def open_game(self, move: PersonMove | None = None, *, dry_run: bool = False) -> OpenGame:
        """Give the round that the request names, after the move if there is one."""
        asked = GameRequest(self.secret, self.number("round"), move, self.after, dry_run)
        try:
            async with self.allowance.turn:
                return await self.open_games.serve(asked)
        finally:
            self.allowance.charge(asked.work)

    def news(self, opened: OpenGame, after: int) -> str:
        """Give the news for this caller. It is cached, since many callers often want the same."""
        rounds, seat = self.open_games.rounds(opened), self.ticket.seat
        presence = self.open_games.presence(opened, seat)
        if (key := (seat, spoken(), after, len(rounds), presence)) not in opened.told:
            if len(opened.told) == _MOST_KEPT:
                opened.told.clear()
            began = time.thread_time()
            game = replace(snapshot_of(opened.saved, seat), presence=presence)
            opened.told[key] = json.dumps(news_json(game, opened.number, rounds, after))
            self.allowance.charge(time.thread_time() - began)
        return opened.told[key]


async def _page(caller: Caller) -> Response:
    """Give the page for a browser. It is the same for every link; its script asks for the game."""
    names = ["game.css", "state.js", "link.js", "drawing.js", "input.js"]
    static = [f"hosting/web/{name}" for name in names]
    page = render("hosting/web/game.html", static, live=True, name_limit=NAME_LIMIT)
    return HTMLResponse(page, headers=_HEADERS)


async def _state(caller: Caller) -> Response:
    if "polling" in caller.request.query_params:
        caller.open_games.visitors.expect(caller.ticket)
    return _json_reply(caller.news(await caller.open_game(), caller.after))


async def _move(route: str, caller: Caller) -> Response:
    body = await limits.read_body(caller.request)
    move = wire.requested_move(route, body, caller.player)
    opened = await caller.open_game(move, dry_run=body.get("dry_run", False))
    return _json_reply(caller.news(opened, caller.after))


async def _rematch(caller: Caller) -> Response:
    await limits.read_body(caller.request)
    player, opened = caller.player, await caller.open_game()
    await caller.open_games.rematch(opened, player)
    following = await caller.open_games.serve(GameRequest(caller.secret, opened.number + 1))
    return _json_reply(caller.news(following, 0))


async def _events(caller: Caller) -> Response:
    return _Stream(caller, await caller.open_game())


class _Stream(StreamingResponse):
    """Server-sent events: the news now, and again after each change, while the link works."""

    def __init__(self, caller: Caller, opened: OpenGame) -> None:
        self._caller, self._opened, self._after = caller, opened, caller.after
        unbuffered = {"X-Accel-Buffering": "no"}  # Else nginx would hold the news back.
        super().__init__(self._messages(), 200, _HEADERS | unbuffered, "text/event-stream")
        self._sent: Saved | None = None
        self._ended_here = False
        caller.allowance.open_stream()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        visitors, seat = self._caller.open_games.visitors, self._caller.ticket
        visitors.stream_opened(seat)
        try:
            await super().__call__(scope, receive, send)
        finally:
            self._caller.allowance.close_stream()
            visitors.stream_closed(seat, self._sent, by_guest=not self._ended_here)

    async def _messages(self) -> AsyncIterator[str]:
        """Tell a change of the game at once, and a change of presence at the next heartbeat."""
        caller, opened, open_games, told = self._caller, self._opened, self._caller.open_games, None
        while open_games.register.ticket(caller.secret):
            if told != (now := (opened.saved.version, len(open_games.rounds(opened)))):
                with speaking(_language_asked(caller.request)):
                    news = caller.news(opened, self._after)
                told, self._after, self._sent = now, opened.saved.version, opened.saved
                others = self._others()
                yield f"retry: 1000\nid: {self._after}\ndata: {news}\n\n"
            elif open_games.closed or open_games.visitors.wants_proof(caller.ticket, opened.saved):
                break
            elif await opened.changed.wait(wire.HEARTBEAT):
                continue
            elif others != self._others():
                told = None
            else:
                yield "event: alive\ndata: {}\n\n"
        self._ended_here = True

    def _others(self) -> object:
        """Give as much of the presence as is worth a message, if the caller has asked for those."""
        if "presence" not in self._caller.request.query_params:
            return None
        seat = self._caller.ticket.seat
        presence = self._caller.open_games.presence(self._opened, seat)
        others = (seen for player, seen in presence.players.items() if player is not seat)
        here = [seen.connected or seen.last_seen for seen in others]
        return here, presence.rematch_offered, presence.may_abandon


class _PastedSecret(StringConvertor):
    """The part of a path that holds a link's secret, and any punctuation that a chat left."""

    regex = rf"[^/]+(?:/{wire.PUNCTUATION}$)?"

    def convert(self, value: str) -> str:
        found = re.fullmatch(f"({wire.SECRET}){wire.PUNCTUATION}", value)
        return found[1] if found else value


register_url_convertor("pasted", _PastedSecret())


class _LinkCheck:
    """The maker of routes that check a request's link first, and turn a refusal into a reply."""

    def __init__(self, open_games: OpenGames) -> None:
        self._open_games = open_games
        self._strangers = Allowance()
        self._allowances: dict[str, Allowance] = {}

    def route(
        self, method: str, path: str, answer: Callable[[Caller], Awaitable[Response]]
    ) -> Route:
        async def endpoint(request: Request) -> Response:
            with speaking(_language_asked(request)):
                try:
                    return await answer(await self._caller(request))
                except SeaBattleError as error:
                    for_page = _HTML if _wants_page(request) else _TEXT
                    return _refusal_reply(error, for_page if answer is _page else _JSON)

        return Route(f"{wire.LINK_PATH}{{secret:pasted}}{path}", endpoint, methods=[method])

    async def _caller(self, request: Request) -> Caller:
        if request.headers.get(wire.PROTOCOL_HEADER, wire.PROTOCOL) != wire.PROTOCOL:
            raise other_version()
        secret = request.path_params["secret"]
        if not self._open_games.register.ticket(secret):
            self._strangers.admit()
        ticket = await self._open_games.ticket(secret)
        streams = limits.SEAT_STREAMS if ticket.seat else limits.WATCH_STREAMS
        allowance = self._allowances.setdefault(secret, Allowance(streams))
        allowance.admit()
        return Caller(request, self._open_games, secret, ticket, allowance)


async def _no_route(request: Request, failure: Exception) -> Response:
    assert isinstance(failure, HTTPException)
    error = SeaBattleError("There is nothing here. Open the whole link.", code="no_route")
    with speaking(_language_asked(request)):
        reply = _refusal_reply(error, _HTML if _wants_page(request) else _JSON)
    reply.status_code = failure.status_code
    return reply


def build_app(open_games: OpenGames) -> Starlette:
    check = _LinkCheck(open_games)
    routes = [
        check.route("GET", "", _page),
        check.route("GET", "/state", _state),
        check.route("GET", "/events", _events),
        check.route("POST", "/rematch", _rematch),
        *(check.route("POST", f"/{name}", partial(_move, name)) for name in wire.MOVE_FIELDS),
    ]
    app = Starlette(routes=routes, exception_handlers={HTTPException: _no_route})
    app.router.redirect_slashes = False  # A redirect would not know of a proxy's address.
    return app
