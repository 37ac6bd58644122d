"""A host's stream of news, read in the background, so that asking what is new never waits."""

import time
from contextlib import suppress
from queue import Empty, Full, Queue
from threading import Thread

from seabattle.errors import SeaBattleError
from seabattle.games.session import HostAwayError
from seabattle.hosting.guest.client import Client
from seabattle.hosting.guest.reading_news import News

_RETRY = 0.5
_UNWANTED = 10.0
"""The seconds after which a feed that nobody has asked stops."""
_UNREAD = 8


class Feed:
    def __init__(self, client: Client, number: int, after: int) -> None:
        self.away: bool | None = None
        """None until the first try has shown."""
        self._client, self._number, self._after = client, number, after
        self._arrived: Queue[News | SeaBattleError] = Queue(_UNREAD)
        self._asked = time.monotonic()
        self._thread = Thread(target=self._follow, daemon=True)
        self._thread.start()

    @property
    def stopped(self) -> bool:
        return not self._thread.is_alive() and self._arrived.empty()

    def take(self) -> list[News]:
        """What has come since the last call. A refusal is raised."""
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
