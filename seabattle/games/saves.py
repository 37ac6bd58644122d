"""The save file as a front end sees it: which games there are, and a session on any of them."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import chain
from pathlib import Path

from seabattle.games import own_games
from seabattle.games import saved_game as games
from seabattle.games.choices import Choices, LastFleets, last_fleets, note_choices, read_choices
from seabattle.games.saved_game import Damaged, NoGameError, Saved
from seabattle.games.session import LocalSession, Session, snapshot_of
from seabattle.games.snapshot import Snapshot
from seabattle.games.starting import Options, new_game
from seabattle.rules.cells import Letters
from seabattle.rules.decide import require_human
from seabattle.rules.events import NAME_LIMIT, GameEnded, Player
from seabattle.store.database import Store

__all__ = ["NAME_LIMIT", "Damaged", "Options", "Saves"]

_SEARCHED = 20
"""How many of the newest games are searched for one to continue, or for a fleet."""


class Saves:
    """The games in a save file, as one viewer may see and play them."""

    def __init__(self, store: Store, seat: Player | None = None) -> None:
        """`seat` is the viewer's seat in every game that has a person in it."""
        self.store, self._seat = store, seat

    def open(self, game_id: int | None = None, *, strict: bool = False) -> Session:
        """Open the game with this id, or the current game.

        With `strict`, it is refused if the viewer cannot have the seat that they named.
        """
        session = self._open(game_id)
        return self._seated(session) if strict else session

    def catch_up(self, *, if_current: bool = False) -> None:
        """Bring up to date the games that are kept somewhere else. This class knows of none."""

    def start(self, options: Options, *, strict: bool = False) -> Session:
        """Start a new game, and make it the current one."""
        return self._session(new_game(self.store, options, self._seat if strict else None))

    def start_chosen(self, choices: Choices, letters: Letters, fleets: LastFleets) -> Session:
        """Start the game that the form describes, and keep the choices for the next time."""
        session = self.start(choices.options(letters, fleets))
        note_choices(self.store, choices)
        return session

    def last_chosen(self) -> tuple[Choices, LastFleets]:
        """Give the last choices in the form for a new game, and each person's last fleet."""
        recent = self.snapshots(self._last_played())
        fleets = last_fleets(each for each in recent if isinstance(each, Snapshot))
        return read_choices(self.store), fleets

    def last_name(self) -> str:
        """Give the name that was last typed into the form for a new game."""
        return read_choices(self.store).name

    def resume(self, game_id: int) -> Session:
        """Make a game the current one."""
        session = self.open(game_id)
        games.choose(self.store, game_id)
        return session

    def current(self, *, finished_too: bool = False, strict: bool = False) -> Session | None:
        """Open the current game, if there is one. A finished one needs `finished_too`."""
        with suppress(NoGameError):
            session = self.open()
            if finished_too or not session.snapshot.view.ending:
                return self._seated(session) if strict else session
        return None

    def unfinished_id(self) -> int | None:
        """Give the id of the current game, unless it is over. The game is not replayed."""
        with self.store.reading() as log:
            rows = log.rows(game_id) if (game_id := log.current()) else {}
        return None if rows and rows[max(rows)].type == GameEnded.STORED_AS[0] else game_id

    def to_continue(self) -> Snapshot | None:
        """Give the current game if it can go on, or else the last played game that can."""
        ids = chain(filter(None, [self.current_id()]), self._last_played())
        found = (each for each in self.snapshots(ids) if isinstance(each, Snapshot))
        return next((each for each in found if not each.view.ending), None)

    def current_id(self) -> int | None:
        return games.current_id(self.store)

    def ids(
        self, *, contest: bool = False, excluded: bool = False, limit: int | None = None
    ) -> list[int]:
        """List the ids of the games, the highest first. With `excluded`, only the excluded ones."""
        with self.store.reading() as log:
            left_out = own_games.excluded(log)
            if excluded:
                return log.ids(contest=contest, among=left_out, limit=limit)
            return log.ids(contest=contest, without=left_out, limit=limit)

    def exclude(self, game_id: int, *, undo: bool = False) -> bool:
        """Leave a game out, or with `undo` take it back. Tells whether that changed anything."""
        with self.store.writing() as log:
            if (uuid := log.uuid(game_id)) is None:
                raise NoGameError("There is no game {game}. “sb list” shows them.", game=game_id)
            return own_games.exclude(log, uuid, undo=undo)

    def snapshots(self, ids: Iterable[int]) -> Iterator[Snapshot | Damaged]:
        """These games one at a time, as the viewer may see them."""
        for game in games.load_each(self.store, ids):
            yield game if isinstance(game, Damaged) else snapshot_of(game, self._seat_in(game))

    def _last_played(self) -> list[int]:
        """The games that were played last. An imported game may have a high id and yet be old."""
        with self.store.reading() as log:
            left_out = own_games.excluded(log)
            return log.ids(contest=False, without=left_out, limit=_SEARCHED, by_time=True)

    def _open(self, game_id: int | None) -> Session:
        return self._session(games.load(self.store, game_id))

    def _seated(self, session: Session) -> Session:
        """Give the session back, or refuse if the viewer cannot have the seat that they named."""
        seen = session.snapshot.view
        if self._seat and not seen.setup.hosted:
            require_human(seen.setup, self._seat)
        elif self._seat and not seen.ending:
            session.look(self._seat)
        return session

    def _session(self, saved: Saved) -> Session:
        return LocalSession(self.store, saved, self._seat_in(saved))

    def _seat_in(self, saved: Saved) -> Player | None:
        return self._seat if self._seat in saved.game.setup.humans else None


def exported(
    path: Path, game_id: int | None, seat: Player | None = None, encoding: str | None = None
) -> Snapshot:
    """Read a game from an export without importing it. An unfinished game keeps its secrets."""
    from seabattle.games.export_file import open_game

    return snapshot_of(open_game(path, game_id, encoding), seat)
