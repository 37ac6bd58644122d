"""Speaking to a host over HTTP, within limits of time and size. Only this module loads httpx."""

import json
import os
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager, suppress
from pathlib import Path
from queue import Empty, Full, Queue
from threading import Thread
from typing import Any, TypeVar

import httpx

from seabattle.errors import SeaBattleError
from seabattle.hosting import errors, wire
from seabattle.hosting.errors import HostAwayError, bad_host
from seabattle.hosting.guest.reading_news import News, read_news
from seabattle.hosting.links import Link
from seabattle.store.json_values import Json

PATIENCE = 2.5
"""A host that has not answered within this many seconds counts as away."""
REPLY_BYTES = 16 * 2**20
_PAUSE = 0.25
_PASSING = (408, 429, 500, 502, 503, 504)
"""The statuses of a host that is busy, and of a proxy whose host is away."""
_RETRY = 0.5
_UNWANTED = 10.0
"""A feed stops when nobody has asked it for news for this many seconds."""
_UNREAD = 8
_CERTIFICATE_VARIABLES = ("SSL_CERT_FILE", "SSL_CERT_DIR")
"""httpx trusts the certificates in the first of these that is set, and then no others."""

_Result = TypeVar("_Result")


class RefusedError(SeaBattleError):
    """The host has refused a move by the rules. The session decides it again to say why."""

    code = "illegal_move"


class Client:
    """The requests that a guest makes by one link."""

    def __init__(self, link: Link) -> None:
        self._link = link
        verify = link.base.lower().startswith("https")  # Certificates are slow to load.
        try:
            # With a transport of our own, httpx sends nothing through the environment's proxies.
            transport = httpx.HTTPTransport(verify=verify, limits=httpx.Limits(keepalive_expiry=1))
        except OSError:
            if not (named := _named_certificates()):
                raise
            raise _no_certificates(*named) from None
        self._http = httpx.Client(
            transport=transport,
            headers={wire.PROTOCOL_HEADER: wire.PROTOCOL, "Accept-Encoding": "identity"},
            timeout=httpx.Timeout(PATIENCE, read=2 * wire.HEARTBEAT),
        )

    def state(self, number: int | None, patience: float | None = None) -> News:
        """Ask for the round with this number, or for the latest, from its first event."""
        query = {} if number is None else {"round": number}
        return self._within(patience or PATIENCE, lambda: self._ask("GET", "state", query))

    def post(self, route: str, number: int, after: int, body: Json) -> News:
        """Send a move, again and again until an answer comes. The host plays it only once."""
        deadline, query = time.monotonic() + PATIENCE, {"round": number, "after": after}

        def insist() -> News:
            while time.monotonic() + _PAUSE < deadline:
                with suppress(HostAwayError):
                    return self._ask("POST", route, query, body)
                time.sleep(_PAUSE)
            raise self._away()

        try:
            return self._within(PATIENCE, insist)
        except HostAwayError:
            raise HostAwayError(
                "The host at {base} does not answer, so this move may not have reached it. "
                "When the host is back, the game will show whether it did.",
                base=self._link.base,
            ) from None

    def follow(self, number: int, after: int) -> Iterator[News | None]:
        """Give the news of the host's stream until it breaks. None means that the host is alive."""
        query = {"round": number, "after": after, "presence": 1}
        with self._reply("GET", "events", query) as chunks:
            rest = bytearray()
            for chunk in chunks:
                rest += chunk
                if len(rest) > REPLY_BYTES:
                    raise bad_host()
                *lines, rest = rest.split(b"\n") if b"\n" in chunk else [rest]
                for line in lines:
                    if line.startswith(b"data:"):
                        content = _json(line[5:])
                        yield read_news(content) if content else None

    def _ask(self, method: str, route: str, query: Json, body: Json | None = None) -> News:
        with self._reply(method, route, query, body) as chunks:
            return read_news(_json(_whole(chunks)))

    @contextmanager
    def _reply(
        self, method: str, route: str, query: Json, body: Json | None = None
    ) -> Iterator[Iterator[bytes]]:
        """Make a request, and give the reply's raw bytes. Unpacked, they could have any size."""
        content = None if body is None else json.dumps(body)
        url = f"{self._link.url}/{route}"
        try:
            with self._http.stream(method, url, params=query, content=content) as reply:
                self._require_success(reply)
                yield reply.iter_raw()
        except (httpx.InvalidURL, UnicodeError, OverflowError):
            raise self._no_host() from None
        except httpx.HTTPError as error:
            if "CERTIFICATE_VERIFY_FAILED" in str(error):
                raise self._not_trusted() from None
            raise self._away() from None

    def _require_success(self, reply: httpx.Response) -> None:
        if reply.status_code in _PASSING:
            raise self._away()
        if wire.PROTOCOL_HEADER not in reply.headers:
            raise self._no_host()
        if reply.headers[wire.PROTOCOL_HEADER] != wire.PROTOCOL:
            raise errors.other_version()
        if reply.status_code != httpx.codes.OK:
            raise _refusal(_json(_whole(reply.iter_raw())))

    def _within(self, seconds: float, work: Callable[[], _Result]) -> _Result:
        """Do the work in a thread, and give up on it after this many seconds.

        httpx limits each single wait, but neither their sum nor the look-up of a name.
        """
        outcome: Future[_Result] = Future()

        def run() -> None:
            try:
                outcome.set_result(work())
            except Exception as error:
                outcome.set_exception(error)

        Thread(target=run, daemon=True).start()
        try:
            return outcome.result(seconds)
        except TimeoutError:
            raise self._away() from None

    def _away(self) -> HostAwayError:
        return HostAwayError(
            "The host at {base} does not answer. Check that “sb host” is running there and that "
            "this machine can reach it, and try again.",
            base=self._link.base,
        )

    def _not_trusted(self) -> SeaBattleError:
        if not (named := _named_certificates()):
            return SeaBattleError(
                "The certificate of {base} is not trusted here, so the link was not sent to "
                "it. SSL_CERT_FILE can name a certificate to trust.",
                code="bad_certificate",
                base=self._link.base,
            )
        variable, path = named
        # OpenSSL looks into a folder only when it needs a certificate, so a wrong one shows now.
        if variable == "SSL_CERT_DIR" and not any(Path(p).is_dir() for p in path.split(os.pathsep)):
            return _no_certificates(variable, path)
        return SeaBattleError(
            "The certificate of {base} is not trusted here, so the link was not sent to it. "
            "{variable} is set, so only the certificates in {path} are trusted.",
            code="bad_certificate",
            base=self._link.base,
            variable=variable,
            path=path,
        )

    def _no_host(self) -> SeaBattleError:
        return SeaBattleError(
            "What answers at {base} is not a host of sb. Check the link.",
            code="bad_host",
            base=self._link.base,
        )


def _named_certificates() -> tuple[str, str] | None:
    """Give the environment variable that names the certificates to trust, with its value."""
    values = ((name, os.environ.get(name, "")) for name in _CERTIFICATE_VARIABLES)
    return next(((name, path) for name, path in values if path), None)


def _no_certificates(variable: str, path: str) -> SeaBattleError:
    return SeaBattleError(
        "{variable} names {path}, from which no certificate can be read. Correct it or unset it.",
        code="bad_certificate",
        variable=variable,
        path=path,
    )


def _refusal(content: Any) -> SeaBattleError:
    """Put a host's refusal into our own words, by its code."""
    match content:
        case {"error": "bad_link" | "no_route"}:
            return errors.bad_link()
        case {"error": "no_round"}:
            return errors.went_back()
        case {"error": "other_version" | "bad_request"}:
            return errors.other_version()
        case {"error": "too_many_moves"}:
            return errors.too_many_moves()
        case {"error": "conflict"}:
            return errors.moved_meanwhile()
    return RefusedError("The host has refused this move.")


def _whole(chunks: Iterator[bytes]) -> bytearray:
    data = bytearray()
    for chunk in chunks:
        data += chunk
        if len(data) > REPLY_BYTES:
            raise bad_host()
    return data


def _json(data: bytearray) -> Any:
    try:
        return json.loads(data)
    except (ValueError, RecursionError):
        raise bad_host() from None


class Feed:
    """A host's stream of news, read by a thread, so that asking what is new never waits."""

    def __init__(self, client: Client, number: int, after: int) -> None:
        self.away: bool | None = None
        """Whether the host is away. It is None until the first try to reach it has ended."""
        self._client, self._number, self._after = client, number, after
        self._arrived: Queue[News | SeaBattleError] = Queue(_UNREAD)
        self._asked = time.monotonic()
        self._thread = Thread(target=self._follow, daemon=True)
        self._thread.start()

    @property
    def stopped(self) -> bool:
        return not self._thread.is_alive() and self._arrived.empty()

    def take(self) -> list[News]:
        """Give the news that has come since the last call, or raise the host's refusal."""
        self._asked, found = time.monotonic(), list[News]()
        with suppress(Empty):
            while len(found) < _UNREAD:
                if isinstance(item := self._arrived.get_nowait(), SeaBattleError):
                    raise item
                found.append(item)
        return found

    def _is_wanted(self) -> bool:
        return time.monotonic() - self._asked < _UNWANTED

    def _follow(self) -> None:
        with suppress(Full):
            while self._is_wanted():
                try:
                    self._read_stream()
                except HostAwayError:
                    self.away = True
                except SeaBattleError as error:
                    self._arrived.put(error, timeout=_UNWANTED)
                    return
                time.sleep(_RETRY)

    def _read_stream(self) -> None:
        for news in self._client.follow(self._number, self._after):
            if news:
                self._arrived.put(news, timeout=_UNWANTED)
                self._after = max(self._after, news.version)
            self.away = False
            if not self._is_wanted():
                return
