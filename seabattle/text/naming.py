"""What the players, the modes, the levels, the results and the endings are called."""

from datetime import datetime

from seabattle.rules.cells import Cell
from seabattle.rules.chart import Result
from seabattle.rules.events import GameStarted, Mode, Player, Reason
from seabattle.rules.levels import Level
from seabattle.text.escaping import inert
from seabattle.text.language import N_, _

_LEVELS = {Level.EASY: N_("easy"), Level.NORMAL: N_("normal"), Level.HARD: N_("hard")}
_RESULTS = {Result.MISS: N_("miss"), Result.HIT: N_("hit"), Result.SUNK: N_("sunk")}
_REASONS = {
    Reason.BAD_FLEET: N_("bad fleet"),
    Reason.BAD_SHOT: N_("bad shot"),
    Reason.NO_SHOT: N_("no shot"),
    Reason.TIMEOUT: N_("timeout"),
    Reason.CRASH: N_("crash"),
    Reason.REPEATED_SHOT: N_("repeated shot"),
    Reason.TOO_MANY_SHOTS: N_("too many shots"),
    Reason.OVER_LIMIT: N_("over the limit"),
}


def reason_name(reason: Reason) -> str:
    return _(_REASONS[reason]) if reason in _REASONS else str(reason)


def level_name(level: Level) -> str:
    return _(_LEVELS[level])


def result_name(result: Result) -> str:
    return _(_RESULTS[result])


def cell_name(setup: GameStarted, cell: Cell) -> str:
    """Name a cell. In a game between bots the `x,y` by which their authors know it is added."""
    name = cell.name(setup.letters)
    return f"{name} ({cell.x},{cell.y})" if setup.mode is Mode.CONTEST else name


def player_name(setup: GameStarted, player: Player) -> str:
    """Name a player. The result is safe for a terminal, but not for Rich's or Textual's markup."""
    if name := setup.seat(player).label:
        return inert(name)
    if setup.mode is Mode.CVC:
        return _("Computer {number}").format(number=player)
    if setup.mode is not Mode.CONTEST and player not in setup.humans:
        return _("Computer")
    return _("Player {number}").format(number=player)


def player_title(setup: GameStarted, player: Player) -> str:
    """Name a player, and add the level if it is a computer."""
    name, level = player_name(setup, player), setup.seat(player).level
    return f"{name} ({level_name(level)})" if level else name


def pairing(setup: GameStarted) -> str:
    one, two = (player_title(setup, player) for player in Player)
    if setup.mode is Mode.SOLO:
        return _("{player}, solo").format(player=one)
    return _("{one} vs {two}").format(one=one, two=two)


def local_time(at: datetime, *, seconds: bool = True) -> str:
    return at.astimezone().strftime("%Y-%m-%d %H:%M:%S" if seconds else "%Y-%m-%d %H:%M")
