"""The guest's session on a game that another machine hosts.

The client is imported only when a host must be asked, because httpx is slow to load.
"""

from concurrent.futures import ThreadPoolExecutor
from contextlib import nullcontext, suppress
from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING

from seabattle.errors import SeaBattleError
from seabattle.games import own_games
from seabattle.games.moves import Move, Step, draft_move
from seabattle.games.presence import Presence
from seabattle.games.saved_game import Saved, joined_ids, load
from seabattle.games.session import Session
from seabattle.games.snapshot import Snapshot, states
from seabattle.hosting import wire
from seabattle.hosting.absence import as_remembered, time_with_zone, too_early, without_host
from seabattle.hosting.attendance import FrontDesk
from seabattle.hosting.errors import (
    HostAwayError,
    bad_host,
    only_watching,
    other_version,
    went_back,
)
from seabattle.hosting.guest import notebook
from seabattle.hosting.guest.notebook import Joined
from seabattle.hosting.guest.reading_news import News, first_seen, records_of, updated
from seabattle.hosting.host_session import HostedSession
from seabattle.hosting.links import Link
from seabattle.rules.commands import Abandon
from seabattle.rules.events import Player
from seabattle.store import appended
from seabattle.store.database import Store
from seabattle.store.errors import DamagedError

if TYPE_CHECKING:
    from seabattle.hosting.guest.client import Client, Feed

_GLANCE = 1.5
"""A command about all games, such as `sb list`, waits this many seconds for their hosts."""
_MOST_AT_ONCE = 32


class JoinedSession(Session):
    """A session that sends each move to the host, and checks and saves the news that comes back."""

    def __init__(self, store: Store, joined: Joined) -> None:
        self._store, self._joining, self._desk = store, joined.joining, FrontDesk(store)
        super().__init__(as_remembered(joined.seen, self._desk.attendance()))
        self._known = self.snapshot
        """All that the host has told. `snapshot` follows when the caller is given the entries."""
        self._kept = joined.seen.version
        """The number of the last event that the save file holds."""
        self._feed: Feed | None = None
        self._ended_alone = joined.seen.version > joined.told.version
        """Whether the game was abandoned without its host, which is then not asked again."""

    def catch_up(self) -> None:
        with self._lock:
            if not self._known.view.ending:
                try:
                    self.take_state(self.ask_state())
                except HostAwayError as error:
                    self.snapshot = self._lose_host()
                    raise self._with_absence(error) from None

    def look_around(self) -> None:
        with self._lock, suppress(SeaBattleError):
            if self._known.view.ending and not self._ended_alone:
                self.take_state(self.ask_state(_GLANCE))

    def ask_state(self, patience: float | None = None) -> News:
        """Ask the host for the whole game. It changes nothing here, so any thread may call."""
        return self._client.state(self._joining.round, patience)

    def take_state(self, news: News) -> None:
        """Check and save the answer to `ask_state`."""
        if news.version < self._known.version:
            raise went_back()
        self.snapshot = self._learn(news)

    def _actor(self, player: Player | None) -> Player:
        if not (self.snapshot.view.viewer or self.snapshot.view.ending):
            raise only_watching()
        return super()._actor(player)

    def _link(self) -> Link:
        return notebook.read_link(self._store, self._known.id, self._joining)

    def _rematch(self, *, manual: bool) -> Session:
        if self._ended_alone:
            raise SeaBattleError(
                "This game was abandoned without its host, so it has no rematch. "
                "Ask the host for a new link.",
                code="illegal_move",
            )
        number, link = self._joining.round, self._link()
        if self.snapshot.view.viewer:
            news = self._client.post("rematch", number, self.snapshot.version, {})
        elif (news := self._client.state(None)).round == number:  # A watcher can only follow.
            raise only_watching()
        return _enter(self._store, link, news)

    @cached_property
    def _client(self) -> "Client":
        return _client_of(self._link())

    def _make(self, move: Move) -> Snapshot:
        from seabattle.hosting.guest.client import RefusedError

        if isinstance(move, Step):
            self._judge(move)
        assert not isinstance(move, Step)
        if isinstance(move, Abandon) and self.away:
            return self._abandon_alone()
        if isinstance(move, Abandon) and not self._presence.players:
            raise other_version()
        route, body = wire.move_request(move)
        try:
            news = self._client.post(route, self._joining.round, self.snapshot.version, body)
        except RefusedError:
            self._learn(self.ask_state())
            self._judge(move)
            raise
        self._learn(news)
        appended.set()
        return self._known

    @property
    def _presence(self) -> Presence:
        return self._known.presence or Presence()

    def _abandon_alone(self) -> Snapshot:
        self._lose_host()
        if allowed_from := self._presence.abandon_from:
            raise HostAwayError(
                "The host does not answer, so it cannot end the game. If it stays away, you can "
                "abandon the game on this machine alone from {time}.",
                time=time_with_zone(allowed_from),
            )
        self._known = notebook.note_abandoned(self._store, self._known)
        self._ended_alone, self.away = True, False
        return self._known

    def _lose_host(self) -> Snapshot:
        """Take it that the host does not answer, so that nobody is connected to it."""
        self.away = not self._known.view.ending
        presence = without_host(self._known, self._desk.attendance())
        self._known = replace(self._known, presence=presence)
        return self._known

    def _with_absence(self, error: HostAwayError) -> HostAwayError:
        """Add to the refusal when the opponent was last seen, and the way out if there is one."""
        viewer = self._known.view.viewer
        if not (viewer and (seen := self._presence.players[viewer.other].last_seen)):
            return error
        if self._presence.may_abandon:
            return HostAwayError(
                "{cause} The opponent was last seen at {time}. “sb abandon” ends the game with no "
                "winner.",
                cause=error.phrase,
                time=time_with_zone(seen),
            )
        return HostAwayError(
            "{cause} The opponent was last seen at {time}.",
            cause=error.phrase,
            time=time_with_zone(seen),
        )

    def _judge(self, move: Move) -> None:
        """Decide a move that the host has refused, to raise the refusal in our own words."""
        known = self._known
        if isinstance(move, Abandon) and not (known.view.ending or self._presence.may_abandon):
            own_move = known.view.turn is move.player
            raise too_early(self._presence.abandon_from, own_move=own_move)
        *_earlier, game = states(known.setup, known.entries)
        draft_move(Saved(known.id, records_of(known.entries), game), move)

    def _fetch(self) -> Snapshot:
        from seabattle.hosting.guest.client import Feed

        if self._ended_alone:
            return self._known
        # A finished game needs no host, so it is no error if the host has gone.
        with suppress(SeaBattleError) if self._known.view.ending else nullcontext():
            if not self._feed or (self._feed.stopped and not self._known.view.ending):
                self._feed = Feed(self._client, self._joining.round, self._known.version)
            for news in self._feed.take():
                self._learn(news)
            if self._feed.away:
                self._lose_host()
        return self._known

    def _learn(self, news: News) -> Snapshot:
        if news.round != self._joining.round:
            raise bad_host()
        before, self._known = self._known, updated(self._known, news)
        self.away = False
        if self._known is not before:
            self._kept = notebook.note_seen(self._store, self._known, self._kept)
        # The reply to a move may overtake the stream, whose older news must not undo it.
        is_latest = news.version == self._known.version
        self._known = replace(self._known, presence=news.presence if is_latest else before.presence)
        if is_latest and self._known.setup.series:
            self._desk.copy(self._known.setup.series, news.presence.players)
        return self._known


def open_joined(store: Store, game_id: int) -> Session:
    """Open a joined game as it was last seen. If all of that is damaged, ask its host again."""
    if game_id not in joined_ids(store):  # The host's own link, used in the host's own save file.
        return HostedSession(store, load(store, game_id), asked=True)
    with suppress(DamagedError):
        return JoinedSession(store, notebook.read_joined(store, game_id))
    with suppress(SeaBattleError):
        joining = notebook.read_joining(store, game_id)
        news = _client_of(notebook.read_link(store, game_id, joining)).state(joining.round)
        notebook.note_seen(store, first_seen(game_id, news), 0)
    return JoinedSession(store, notebook.read_joined(store, game_id))


def _enter(store: Store, link: Link, news: News) -> Session:
    """Make the game of this news the current one, and open it with the presence that was told."""
    session = open_joined(store, notebook.join(store, link, news))
    if isinstance(session, JoinedSession) and session.snapshot.view.viewer is news.seat:
        with suppress(SeaBattleError):  # Another command may have saved later news meanwhile.
            session.take_state(news)
    return session


def join(store: Store, link: Link) -> Session:
    """Make the link's latest game the current one."""
    client = _client_of(link)
    news = client.state(None)
    session = _enter(store, link, news)
    # An earlier round may have ended unseen, and the link that it was joined by may be gone.
    for game_id in joined_ids(store, elsewhere=True):
        with suppress(SeaBattleError):
            earlier = notebook.read_joined(store, game_id)
            series, number = earlier.told.setup.series, earlier.joining.round
            if series == session.snapshot.setup.series and number < news.round:
                JoinedSession(store, replace(earlier, abandoned_at=None)).take_state(
                    client.state(number)
                )
    return session


def catch_up_all(store: Store) -> None:
    """Ask the hosts of the unfinished joined games for news. With no answer, a game stays as is."""
    with store.reading() as log:
        excluded = set(log.ids(among=own_games.excluded(log)))
    sessions = []
    for game_id in sorted(joined_ids(store, elsewhere=True) - excluded, reverse=True):
        with suppress(SeaBattleError):
            if not (joined := notebook.read_joined(store, game_id)).abandoned_at:
                sessions.append(JoinedSession(store, joined))
    with ThreadPoolExecutor(_MOST_AT_ONCE) as pool:
        asked = {each: pool.submit(each.ask_state, _GLANCE) for each in sessions[:_MOST_AT_ONCE]}
    for session, answer in asked.items():
        with suppress(SeaBattleError):
            session.take_state(answer.result())


def _client_of(link: Link) -> "Client":
    from seabattle.hosting.guest.client import Client

    return Client(link)
