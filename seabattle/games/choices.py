"""The choices in the full screen's form for a new game, which are kept for the next time."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import asdict, dataclass, replace
from enum import StrEnum

from seabattle.errors import SeaBattleError
from seabattle.games.snapshot import Snapshot
from seabattle.games.starting import Options
from seabattle.rules.cells import Letters
from seabattle.rules.events import Mode, Player
from seabattle.rules.fleet import Fleet
from seabattle.rules.levels import Level
from seabattle.rules.ruleset import RUSSIAN, Rules
from seabattle.store.database import Store
from seabattle.store.json_values import from_json
from seabattle.store.notes import Note

_STREAM = "new-game-form"

LastFleets = dict[tuple[str, Rules], Fleet]
"""The fleet that each person used last, by their name (which may be empty) and the rules."""


class Placing(StrEnum):
    """How the person's ships are placed."""

    AUTO = "auto"
    MANUAL = "manual"
    LAST = "last"
    """As in the player's last game against the computer."""


@dataclass(frozen=True, slots=True)
class Choices:
    """Every field of the form, including those that the chosen mode does not use."""

    mode: Mode = Mode.HVC
    rules: Rules = RUSSIAN
    level: Level = Level.HARD
    level2: Level = Level.HARD
    placing: Placing = Placing.AUTO
    first: Player | None = Player.ONE
    letters: Letters | None = None
    """The alphabet of the columns. With None it follows the language."""
    name: str = ""
    name2: str = ""
    memory: bool = True

    def asks(self, field: str) -> bool:
        """Tell whether this field has any effect, given the other fields."""
        mode = self.mode
        return {
            "level": mode in (Mode.HVC, Mode.CVC),
            "level2": mode is Mode.CVC,
            "placing": mode in (Mode.HVC, Mode.HVH),
            "first": mode is not Mode.SOLO,
            "name": mode is not Mode.CVC,
            "name2": mode is Mode.HVH,
            "memory": mode is Mode.HVC and self.level is Level.HARD,
        }.get(field, True)

    def last_fleet(self, fleets: LastFleets) -> Fleet | None:
        """Give the person's last fleet, if they play the computer.

        It is not offered against another person, who may have seen it.
        """
        return fleets.get((self.name.strip(), self.rules)) if self.mode is Mode.HVC else None

    def options(self, letters: Letters, fleets: LastFleets) -> Options:
        """Turn the choices into the options of a new game. `letters` are those of the language."""
        unused = {key: usual for key, usual in asdict(Choices()).items() if not self.asks(key)}
        used, computers = replace(self, **unused), self.mode is Mode.CVC
        return Options(
            used.mode,
            manual=used.placing is Placing.MANUAL,
            fleets=(used.last_fleet(fleets) if used.placing is Placing.LAST else None, None),
            first=used.first,
            level=used.level,
            level2=used.level2 if computers else None,
            names=(used.name, used.name2),
            letters=used.letters or letters,
            paused=computers,  # Unplayed, so that it can be watched.
            rules=used.rules,
            no_memory=not used.memory,
        )


def read_choices(store: Store) -> Choices:
    """Give the choices that were made last, or the usual ones if they cannot be read."""
    with suppress(SeaBattleError), store.reading() as log:
        if note := log.notes.last(_STREAM):
            return from_json(Choices, note.data)
    return Choices()


def note_choices(store: Store, choices: Choices) -> None:
    if choices != read_choices(store):
        store.cache(lambda log: log.notes.append(_STREAM, [Note("chosen", asdict(choices))]))


def last_fleets(games: Iterable[Snapshot]) -> LastFleets:
    """Find each person's latest fleet against the computer. The games come newest first."""
    found: LastFleets = {}
    for game in games:
        setup, board = game.setup, game.view.boards[Player.ONE]
        if (
            setup.mode is Mode.HVC
            and board.ships
            and not setup.rules.lengths_left(ship.length for ship in board.ships)
        ):
            key = (setup.seat(Player.ONE).name or "", setup.rules)
            found.setdefault(key, Fleet(board.ships, setup.rules))
    return found
