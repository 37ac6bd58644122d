"""A host in this process, callers of its routes, and a proxy that can change what it says."""

import json
import sqlite3
import time
from contextlib import ExitStack, closing
from datetime import UTC, datetime, timedelta
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread
from unittest.mock import patch

import httpx

from seabattle.games.session import snapshot_of
from seabattle.games.starting import Options
from seabattle.hosting import attendance
from seabattle.hosting.links import links_of
from seabattle.hosting.register import HostRole, note_address
from seabattle.hosting.rounds import host_games
from seabattle.hosting.server import addresses
from seabattle.hosting.server.serving import serving
from tests.samples import FLEET, FLEET2

HTTP = httpx.Client(trust_env=False, verify=False, timeout=60, headers={"Connection": "close"})


def ships(fleet):
    return [str(ship) for ship in fleet.ships]


def timeless(news):
    """Give the news without its presence, whose times change with every request."""
    return {key: value for key, value in news.items() if key != "presence"}


def until(condition):
    """Wait until the condition gives a true value, and give that value."""
    deadline = time.monotonic() + 60
    while not (found := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.02)
    return found


class Caller:
    """Whoever holds one link, and calls the routes directly."""

    def __init__(self, link):
        self.link = link
        self.secret = link.rpartition("/")[2]

    def get(self, route="state", **query):
        return HTTP.get(f"{self.link}/{route}", params=query)

    def post(self, route, *, after=None, round=1, **body):
        after = self.get(round=round).json()["version"] if after is None else after
        query = {"round": round, "after": after}
        return HTTP.post(f"{self.link}/{route}", params=query, content=json.dumps(body))

    def place(self, fleet):
        assert self.post("place", ships=ships(fleet), confirm=True).status_code == 200

    def stream(self, headers=None, **query):
        """Follow the link's stream, and give the news of each message."""
        with HTTP.stream("GET", f"{self.link}/events", params=query, headers=headers) as reply:
            for line in reply.raise_for_status().iter_lines():
                if line.startswith("data:") and (news := json.loads(line[5:])):
                    yield news


class Host:
    """A server on loopback, which keeps its port when it is stopped and started again."""

    def __init__(self, store):
        self.store, self.port, self._running = store, 0, ExitStack()

    def __enter__(self):
        return self.start()

    def start(self):
        listener = addresses.listen("127.0.0.1", self.port)
        self.port = listener.getsockname()[1]
        self.base = f"http://127.0.0.1:{self.port}"
        note_address(self.store, self.port, [self.base])
        self.server = self._running.enter_context(serving(self.store, listener))
        return self

    def __exit__(self, *failure):
        self.stop()

    def stop(self):
        self._running.close()
        self.server.join(60)

    def game(self, role=HostRole.PLAYS, **options):
        """Start a game, and give the holders of its three links."""
        game = snapshot_of(host_games(self.store, Options(**options), role)[0])
        return [Caller(link.url) for link in links_of(self.store, [game], self.base)[0].values()]

    def battle(self, **options):
        """Start a game in which both sample fleets have been placed by the links."""
        one, two, watcher = self.game(**options)
        one.place(FLEET)
        two.place(FLEET2)
        return one, two, watcher


def damage(db, stream, seq, **columns):
    """Overwrite columns of one note as a faulty disk might. With no columns, delete the note."""
    values = ", ".join(f"{name} = '{value}'" for name, value in columns.items())
    change = f"UPDATE notes SET {values}" if columns else "DELETE FROM notes"
    with closing(sqlite3.connect(db)) as connection:
        guards = "SELECT name, sql FROM sqlite_master WHERE type = 'trigger' AND tbl_name = 'notes'"
        triggers = dict(connection.execute(guards))
        connection.executescript(
            "".join(f"DROP TRIGGER {name};" for name in triggers)
            + f"{change} WHERE stream = '{stream}' AND seq = {seq};"
            + "".join(f"{trigger};" for trigger in triggers.values())
        )


class Proxy(ThreadingHTTPServer):
    """A server that passes requests on to a host, and lets a test change the replies.

    `change` takes the path and the host's news, and gives JSON, bytes, or None to hang up.
    """

    def __init__(self, target):
        super().__init__(("127.0.0.1", 0), _Relay)
        self.target, self.protocol = target, "1"
        self.change = lambda path, news: news
        Thread(target=self.serve_forever, args=[0.02], daemon=True).start()

    def link(self, caller):
        return caller.link.replace(self.target, f"http://127.0.0.1:{self.server_port}")

    def __exit__(self, *failure):
        self.shutdown()
        self.server_close()


class _Relay(BaseHTTPRequestHandler):
    def relay(self):
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        reply = HTTP.request(self.command, self.server.target + self.path, content=body)
        if (content := self.server.change(self.path, reply.json())) is not None:
            self.send_response(reply.status_code)
            if self.server.protocol:
                self.send_header("Sb-Protocol", self.server.protocol)
            self.end_headers()
            self.wfile.write(
                content if isinstance(content, bytes) else json.dumps(content).encode()
            )

    do_GET = do_POST = relay  # noqa: N815 - the names that http.server looks for

    def log_message(self, *words):
        pass


class Clock:
    """The clock of presence. It stands a little ahead of the moves until a test moves it."""

    def __init__(self, store):
        self._store, self._now = store, datetime.now(UTC) + timedelta(minutes=1)

    def now(self):
        return self._now

    def skip(self, **time):
        """Let this much time pass at once, as it does for a host that is stopped or asleep."""
        self._now += timedelta(**time)

    def serve(self, minutes):
        """Let this much time pass, and leave the record that a running host leaves."""
        book = attendance.VisitorsBook.of_server(self._store)
        book.write({}, serving=True)
        self.skip(minutes=minutes)
        with patch.object(attendance, "LEASE", timedelta(minutes=minutes + 1)):
            book.write({}, serving=True)  # As if it had been written every two seconds.
