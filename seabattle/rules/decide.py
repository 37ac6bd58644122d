"""`decide`: the events that a command causes, or the reason why it is refused."""

from functools import reduce

from seabattle.errors import (
    GameOverError,
    IllegalMoveError,
    NotHumanError,
    NotPlacingError,
    StillPlacingError,
)
from seabattle.rules.cells import Cell
from seabattle.rules.chart import Result
from seabattle.rules.commands import (
    Abandon,
    Command,
    Confirm,
    Fire,
    Forfeit,
    GiveName,
    Place,
    Remark,
    Remove,
    Surrender,
    TakeHint,
)
from seabattle.rules.events import (
    FORFEITS,
    NAME_LIMIT,
    Abandoned,
    Event,
    FleetConfirmed,
    Forfeited,
    GameEnded,
    GameStarted,
    HintTaken,
    Mode,
    Named,
    Player,
    Reason,
    ShipPlaced,
    ShipRemoved,
    Shot,
    Surrendered,
)
from seabattle.rules.fleet import Fleet, answer
from seabattle.rules.game import Game, Phase, evolve
from seabattle.rules.placement import check_partial
from seabattle.rules.ruleset import Turns
from seabattle.rules.ships import Ship, ship_at


def advance(game: Game, command: Command) -> tuple[Game, list[Event]]:
    """Play one command, and give the new state of the game with the events that led to it."""
    events = decide(command, game)
    return reduce(evolve, events, game), events


def decide(command: Command, game: Game) -> list[Event]:
    """Give the events that the command causes in this game, or raise the reason for refusing it."""
    require_unfinished(game.ending)
    rules = game.setup.rules
    match command:
        case Fire(player, cell):
            return _fire(game, player, cell)
        case Place(player, ships, by_hand):
            check_partial([*placed_ships(game, player), *ships], rules)
            return [ShipPlaced(player, ship, by_hand) for ship in ships]
        case Remove(player, cell):
            return [ShipRemoved(player, _taken_back(game, player, cell))]
        case Confirm(player):
            Fleet(placed_ships(game, player), rules)  # Refuses all but a whole, legal fleet.
            return [FleetConfirmed(player)]
        case TakeHint(player, cell):
            require_human(game.setup, player)
            require_battle(game.placing)
            rules.require_on_board(cell)
            return [HintTaken(player, cell)]
        case Surrender(player):
            require_human(game.setup, player)
            return [Surrendered(player), GameEnded(player.other, Reason.SURRENDER)]
        case Abandon(player):
            return _abandoning(game, player)
        case GiveName(player, name):
            return _naming(game.setup, player, name.strip())
        case Remark(event):
            _require_referee(game)
            return [event]
        case Forfeit(offences):
            _require_referee(game)
            return [*offences, _ending(game, offences)]


def _fire(game: Game, player: Player, cell: Cell) -> list[Event]:
    require_battle(game.placing)
    if player is not game.turn:
        raise IllegalMoveError(
            "It is player {player}'s turn. Wait for that move.",
            code="not_your_turn",
            player=player.other,
        )
    target = game.board(player.other)
    if game.setup.repeats_miss and cell.mask & target.chart.shot:
        result = Result.MISS
    else:
        result = answer(target.ships, target.chart, cell)
    sunk = ship_at(target.ships, cell) if result is Result.SUNK else None
    if sunk and target.chart.sunk | sunk.mask == target.decks:
        return [Shot(player, cell, result, None, sunk), GameEnded(player, Reason.FLEET_SUNK)]
    return [Shot(player, cell, result, player if keeps_turn(game, result) else player.other, sunk)]


def keeps_turn(game: Game, result: Result) -> bool:
    """Tell whether the player on turn fires again after a shot with this result."""
    if game.setup.mode is Mode.SOLO:
        return True
    match game.setup.rules.turns:
        case Turns.AGAIN:
            return result is not Result.MISS
        case Turns.ONE:
            return False
        case Turns.SALVO:
            return game.shots_left != 1


def _taken_back(game: Game, player: Player, cell: Cell) -> Ship:
    if ship := ship_at(placed_ships(game, player), cell):
        return ship
    raise IllegalMoveError("There is no ship at {cell} to take back.", code="no_ship", cell=cell)


def _naming(setup: GameStarted, player: Player, name: str) -> list[Event]:
    if not setup.hosted:
        raise IllegalMoveError("Only in a hosted game can a name be given after the start.")
    if not 0 < len(name) <= NAME_LIMIT:
        raise IllegalMoveError(
            "A name has from 1 to {limit} characters.", code="bad_name", limit=NAME_LIMIT
        )
    return [] if name == setup.seat(player).name else [Named(player, name)]


def _abandoning(game: Game, player: Player | None) -> list[Event]:
    """The rules have no clock, so it is for the host to judge how long the opponent was away."""
    require_hosted(game.setup)
    if player and player is game.turn and game.has_shots:
        raise IllegalMoveError("A player cannot abandon a game on their own move.")
    return [Abandoned(player), GameEnded(None, Reason.ABANDONED)]


def _ending(game: Game, offences: tuple[Forfeited, ...]) -> GameEnded:
    if all(offence.reason in FORFEITS for offence in offences):
        match offences:
            case [offence]:
                return GameEnded(offence.player.other, offence.reason)
            case [one, other] if one.player is not other.player and game.phase is Phase.PLACING:
                return GameEnded(None, Reason.VOID)
    raise IllegalMoveError("The rules know no such forfeit.")


def placed_ships(game: Game, player: Player) -> tuple[Ship, ...]:
    """Give the ships that a player has placed so far. It refuses a fleet that is confirmed."""
    if player not in game.placing:
        raise NotPlacingError("Player {player} has no ships left to place or move.", player=player)
    return game.board(player).ships


def require_unfinished(ending: GameEnded | None) -> None:
    if ending:
        raise GameOverError("This game is over.")


def require_battle(placing: tuple[Player, ...]) -> None:
    if placing:
        raise StillPlacingError(
            "The battle has not begun: player {player} is still placing ships.", player=placing[0]
        )


def require_human(setup: GameStarted, player: Player) -> None:
    if player not in setup.humans:
        raise NotHumanError("Player {player} is not a person in this game.", player=player)


def require_hosted(setup: GameStarted) -> None:
    if not setup.hosted:
        raise IllegalMoveError(
            "Only a game on two machines can be abandoned. You can leave this one unfinished, or "
            "end it with “sb surrender”.",
            code="not_hosted",
        )


def _require_referee(game: Game) -> None:
    if game.setup.mode is not Mode.CONTEST:
        raise IllegalMoveError("Only a contest game has a referee.")
