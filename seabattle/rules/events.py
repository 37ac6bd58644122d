"""Everything that can happen in a game. An event is a fact: it holds results, and no prose.

`STORED_AS` is the name and the version under which an event is saved. Those and the names of the
fields must never change, since saved games use them. The names of the classes may.
"""

from dataclasses import dataclass, field
from enum import IntEnum, StrEnum
from uuid import UUID

from seabattle.rules.cells import Cell, Letters
from seabattle.rules.chart import Result
from seabattle.rules.levels import Level
from seabattle.rules.ruleset import RUSSIAN, Rules
from seabattle.rules.ships import Ship

NAME_LIMIT = 255
_SPARSE = {"sparse": True}
"""Marks a field that is not written while it is empty."""


class Player(IntEnum):
    """One of the two sides of a game."""

    ONE = 1
    TWO = 2

    @property
    def other(self) -> "Player":
        return Player.TWO if self is Player.ONE else Player.ONE


class Mode(StrEnum):
    """Who plays: one person alone, a person and the computer, two people, two computers or two
    bots.
    """

    SOLO = "solo"
    HVC = "hvc"
    HVH = "hvh"
    CVC = "cvc"
    CONTEST = "contest"


class Reason(StrEnum):
    """Why a game ended."""

    FLEET_SUNK = "fleet_sunk"
    SURRENDER = "surrender"
    ABANDONED = "abandoned"
    VOID = "void"
    BAD_FLEET = "bad_fleet"
    BAD_SHOT = "bad_shot"
    NO_SHOT = "no_shot"
    TIMEOUT = "timeout"
    CRASH = "crash"
    REPEATED_SHOT = "repeated_shot"
    TOO_MANY_SHOTS = "too_many_shots"
    OVER_LIMIT = "over_limit"


FORFEITS = frozenset(Reason) - {Reason.FLEET_SUNK, Reason.SURRENDER, Reason.ABANDONED, Reason.VOID}


@dataclass(frozen=True, slots=True)
class Seat:
    """Who plays one side. Only our own computer players have a level."""

    name: str | None = None
    level: Level | None = None
    folder: str | None = field(default=None, metadata=_SPARSE)
    """The folder or the archive in which a bot was handed in."""

    @property
    def label(self) -> str | None:
        """The name to show. A bot can claim any name, so its folder is added in brackets."""
        if not self.name or self.folder in (None, self.name, f"{self.name}.zip"):
            return self.name
        beside = f" ({self.folder})"
        return self.name.removesuffix(beside) + beside


@dataclass(frozen=True, slots=True)
class Fixture:
    """A game's place in a tournament's schedule."""

    tournament: UUID
    number: int
    """No two games of one tournament have the same number."""
    lap: int = field(default=0, metadata=_SPARSE)
    """How many times the two entries have met before."""
    entries: tuple[str, str] | None = field(default=None, metadata=_SPARSE)
    """The folder and the digest of each player's entry."""


@dataclass(frozen=True, slots=True)
class GameStarted:
    """The first event of every game. It says who plays, and by which rules."""

    STORED_AS = ("game_started", 1)

    uuid: UUID
    """The game's identity, which is the same on every machine."""
    mode: Mode
    seats: tuple[Seat, Seat] = (Seat(), Seat())
    """For each player a `name`, a computer's `level` and a bot's `folder`."""
    first: Player = Player.ONE
    """Who fires first."""
    letters: Letters = Letters.EN
    """The alphabet of the columns."""
    seed: int | None = None
    """The number from which every random choice in the game is derived."""
    repeats_miss: bool = False
    """True if a shot at a cell already shot is a miss, rather than being refused."""
    fixture: Fixture | None = None
    """For a tournament's game, the `tournament` and the game's `number` in it."""
    rules: Rules = RUSSIAN
    """The `size`, `ships`, `touching` and `turns`. If absent, the rules are the Russian ones."""
    no_memory: bool = field(default=False, metadata=_SPARSE)
    """True if the person asked the computer not to remember them."""
    remembered: int = field(default=0, metadata=_SPARSE)
    """How many earlier games with this person the computer remembers."""
    memory: str | None = field(default=None, compare=False, repr=False, metadata=_SPARSE)
    """What the computer learnt from those games.

    No view shows it, and the export of a finished game leaves it out.
    """
    series: UUID | None = field(default=None, metadata=_SPARSE)
    """In a hosted game, the `uuid` of the first of the rounds that share its links."""
    sandboxed: bool = field(default=False, metadata=_SPARSE)
    """True if both bots of a contest game ran in the sandbox."""
    manual: bool = field(default=False, metadata=_SPARSE)
    """True if a local game was started with the ships left for the people to place."""

    @property
    def hosted(self) -> bool:
        return self.series is not None

    def seat(self, player: Player) -> Seat:
        return self.seats[player - 1]

    @property
    def humans(self) -> tuple[Player, ...]:
        count = {Mode.SOLO: 1, Mode.HVC: 1, Mode.HVH: 2}.get(self.mode, 0)
        return tuple(Player)[:count]

    @property
    def defenders(self) -> tuple[Player, ...]:
        """The players who have a fleet."""
        return (Player.TWO,) if self.mode is Mode.SOLO else tuple(Player)


@dataclass(frozen=True, slots=True)
class Named:
    """A player of a hosted game gives their name. If they give several, the last one holds."""

    STORED_AS = ("named", 1)

    player: Player
    name: str


@dataclass(frozen=True, slots=True)
class ShipPlaced:
    """A player puts a ship on their board."""

    STORED_AS = ("ship_placed", 1)

    player: Player
    ship: Ship
    by_hand: bool = field(default=False, metadata=_SPARSE)
    """True if a person chose the place, so that it tells of their habits."""


@dataclass(frozen=True, slots=True)
class ShipRemoved:
    """A player takes a ship back, before the fleet is confirmed."""

    STORED_AS = ("ship_removed", 1)

    player: Player
    ship: Ship


@dataclass(frozen=True, slots=True)
class FleetConfirmed:
    """A player's fleet is whole, and can no longer change."""

    STORED_AS = ("fleet_confirmed", 1)

    player: Player


@dataclass(frozen=True, slots=True)
class Shot:
    """A player fires at a cell."""

    STORED_AS = ("shot", 1)

    player: Player
    cell: Cell
    result: Result
    """`miss`, `hit` or `sunk`."""
    turn: Player | None
    """Who fires next. After the winning shot nobody does."""
    ship: Ship | None = field(default=None, metadata=_SPARSE)
    """The ship that the shot sank, if it sank one."""


@dataclass(frozen=True, slots=True)
class HintTaken:
    """A player is advised to fire at a cell."""

    STORED_AS = ("hint_taken", 1)

    player: Player
    cell: Cell


@dataclass(frozen=True, slots=True)
class Surrendered:
    """A player gives up."""

    STORED_AS = ("surrendered", 1)

    player: Player


@dataclass(frozen=True, slots=True)
class Abandoned:
    """Somebody ends a hosted game with no winner."""

    STORED_AS = ("abandoned", 1)

    player: Player | None
    """Who did so. It is null for a host who holds no seat in the game."""


@dataclass(frozen=True, slots=True)
class Warned:
    """The referee noticed something about a bot that does not cost it the game."""

    STORED_AS = ("warned", 1)

    player: Player
    warning: str
    """A code for what was noticed, such as `repeated_shot`."""


@dataclass(frozen=True, slots=True)
class Clocked:
    """The referee notes how long a bot's launches took in this game."""

    STORED_AS = ("clocked", 1)

    player: Player
    launches: int
    slowest_ms: int
    total_ms: int


@dataclass(frozen=True, slots=True)
class PlayedOn:
    """The referee let a contest game's loser shoot on, outside the game, to measure its shooting.

    It stands before the winning shot, and changes nothing in the game.
    """

    STORED_AS = ("played_on", 1)

    player: Player
    cells: tuple[Cell, ...]
    """Its further shots."""
    stopped: Reason | None = None
    """What would have been a forfeit, if that stopped it before it had sunk the fleet."""


@dataclass(frozen=True, slots=True)
class Forfeited:
    """A bot breaks the contest's rules, and so loses the game."""

    STORED_AS = ("forfeited", 1)

    player: Player
    reason: Reason
    move: int
    """The number of the bot's shot that was due, or 0 while it was placing."""
    ms: int
    """How long the launch took."""
    detail: str | None = None
    """A code that narrows the reason down."""
    evidence: str | None = None
    """What the bot wrote in the file at fault, or its exit status."""
    output: str = ""
    """The end of what the bot printed."""
    cpu_ms: int | None = None
    """The processor time that the launch used, where the system tells it."""


@dataclass(frozen=True, slots=True)
class GameEnded:
    """The last event of every finished game."""

    STORED_AS = ("game_ended", 1)

    winner: Player | None
    """Who won, if anybody did."""
    reason: Reason
    """`fleet_sunk`, `surrender`, `abandoned`, `void` or the reason of a forfeit."""


SecretEvent = GameStarted | ShipPlaced | ShipRemoved
"""The events that can give away a hidden fleet. `view.redacted` takes the secret out of each."""

OpenEvent = (
    Named
    | FleetConfirmed
    | Shot
    | HintTaken
    | Surrendered
    | Abandoned
    | Warned
    | Clocked
    | PlayedOn
    | Forfeited
    | GameEnded
)
"""The events that everybody may see."""

Event = SecretEvent | OpenEvent
