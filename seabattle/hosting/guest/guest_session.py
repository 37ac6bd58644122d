"""A session on a game that another machine hosts."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import nullcontext, suppress
from functools import cached_property
from typing import TYPE_CHECKING

from seabattle.errors import SeaBattleError
from seabattle.games import own_games
from seabattle.games.moves import Move, Step, draft_move
from seabattle.games.saved import Saved, joined_ids, load
from seabattle.games.session import Session, only_watching
from seabattle.games.snapshot import Snapshot, states
from seabattle.hosting import wire
from seabattle.hosting.guest import notebook
from seabattle.hosting.guest.notebook import Joined
from seabattle.hosting.guest.reading_news import News, bad_host, records_of, updated, went_back
from seabattle.hosting.host_session import HostedSession
from seabattle.hosting.links import Link
from seabattle.store import appended
from seabattle.store.database import Store

if TYPE_CHECKING:
    from seabattle.hosting.guest.client import Client, Feed

_GLANCE = 1.5
"""The seconds for which a command about all games waits for their hosts."""
_MOST_AT_ONCE = 32


class JoinedSession(Session):
    def __init__(self, store: Store, joined: Joined) -> None:
        super().__init__(joined.seen)
        self._store, self._joined = store, joined
        self._known = joined.seen
        """It may be ahead of `snapshot`, which moves only as the caller is given the entries."""
        self._feed: Feed | None = None

    def catch_up(self) -> None:
        with self._lock:
            if not self._known.view.ending:
                self.take_state(self.ask_state())

    def ask_state(self, patience: float | None = None) -> News:
        return self._client.state(self._joined.round, patience)

    def take_state(self, news: News) -> None:
        if news.version < self._known.version:
            raise went_back()
        self.snapshot = self._learn(news)

    def _rematch(self, *, manual: bool) -> Session:
        number, link = self._joined.round, notebook.read_link(self._store, self._joined)
        if self.snapshot.view.viewer:
            news = self._client.post("rematch", number, self.snapshot.version, {})
        elif (news := self._client.state(None)).round == number:  # A watcher can only follow.
            raise only_watching()
        return open_joined(self._store, notebook.join(self._store, link, news))

    @cached_property
    def _client(self) -> "Client":
        return _client_of(notebook.read_link(self._store, self._joined))

    def _make(self, move: Move) -> Snapshot:
        from seabattle.hosting.guest.client import RefusedError

        if isinstance(move, Step):
            self._judge(move)
        assert not isinstance(move, Step)
        route, body = wire.move_request(move)
        try:
            news = self._client.post(route, self._joined.round, self.snapshot.version, body)
        except RefusedError:
            self._learn(self.ask_state())
            self._judge(move)
            raise
        self._learn(news)
        appended.set()
        return self._known

    def _judge(self, move: Move) -> None:
        """Refuse the move in our own words, as a local game would. No refusal needs a secret."""
        known = self._known
        *_earlier, game = states(known.setup, known.entries)
        draft_move(Saved(known.id, records_of(known.entries), game), move)

    def _fetch(self) -> Snapshot:
        from seabattle.hosting.guest.client import Feed

        # A finished game needs no host, so one that is gone is nothing to complain of.
        with suppress(SeaBattleError) if self._known.view.ending else nullcontext():
            if not self._feed or (self._feed.stopped and not self._known.view.ending):
                self._feed = Feed(self._client, self._joined.round, self._known.version)
            for news in self._feed.take():
                self._learn(news)
            if self._feed.away is not None:
                self.away = self._feed.away and not self._known.view.ending
        return self._known

    def _learn(self, news: News) -> Snapshot:
        if news.round != self._joined.round:
            raise bad_host()
        before, self._known = self._known, updated(self._known, news)
        self.away = False
        self.rematch_offered = news.rematch not in (None, news.seat)
        if self._known is not before:
            notebook.note_seen(self._store, self._known)
        return self._known


def open_joined(store: Store, game_id: int) -> Session:
    """As it was last seen."""
    if game_id not in joined_ids(store):  # The host's own link, used in the host's own save file.
        return HostedSession(store, load(store, game_id))
    return JoinedSession(store, notebook.read_joined(store, game_id))


def join(store: Store, link: Link) -> Session:
    """Make the link's latest game the current one."""
    client = _client_of(link)
    news = client.state(None)
    session = open_joined(store, notebook.join(store, link, news))
    # An earlier round may have ended unseen, and the link that it was joined by may be gone.
    for game_id in joined_ids(store, elsewhere=True):
        with suppress(SeaBattleError):
            earlier = notebook.read_joined(store, game_id)
            series = earlier.seen.setup.series
            if series == session.snapshot.setup.series and earlier.round < news.round:
                JoinedSession(store, earlier).take_state(client.state(earlier.round))
    return session


def catch_up_all(store: Store) -> None:
    """Ask after every game that is still with its host. One that gives no answer stays as it is."""
    with store.reading() as log:
        excluded = set(log.ids(among=own_games.excluded(log)))
    sessions = []
    for game_id in sorted(joined_ids(store, elsewhere=True) - excluded, reverse=True):
        with suppress(SeaBattleError):
            sessions.append(JoinedSession(store, notebook.read_joined(store, game_id)))
    with ThreadPoolExecutor(_MOST_AT_ONCE) as pool:
        asked = {each: pool.submit(each.ask_state, _GLANCE) for each in sessions[:_MOST_AT_ONCE]}
    for session, answer in asked.items():
        with suppress(SeaBattleError):
            session.take_state(answer.result())


def _client_of(link: Link) -> "Client":
    from seabattle.hosting.guest.client import Client  # A finished game has no use for httpx.

    return Client(link)
