"""`decide`: the events that a command causes, or the reason why it is refused."""

from seabattle.errors import IllegalMoveError
from seabattle.rules.cells import Cell
from seabattle.rules.chart import Result
from seabattle.rules.commands import (
    Command,
    Confirm,
    Fire,
    Forfeit,
    Place,
    Remark,
    Remove,
    Surrender,
    TakeHint,
)
from seabattle.rules.events import (
    FORFEITS,
    Event,
    FleetConfirmed,
    Forfeited,
    GameEnded,
    HintTaken,
    Mode,
    Player,
    Reason,
    ShipPlaced,
    ShipRemoved,
    Shot,
    Surrendered,
)
from seabattle.rules.fleet import Fleet, answer
from seabattle.rules.game import Game, Phase
from seabattle.rules.placement import check_partial
from seabattle.rules.ships import Ship


def decide(command: Command, game: Game) -> list[Event]:
    require_unfinished(game)
    match command:
        case Fire(player, cell):
            return _fire(game, player, cell)
        case Place(player, ships):
            check_partial([*placed_ships(game, player), *ships])
            return [ShipPlaced(player, ship) for ship in ships]
        case Remove(player, cell):
            return [ShipRemoved(player, _ship_at(game, player, cell))]
        case Confirm(player):
            Fleet(placed_ships(game, player))  # Refuses all but a whole, legal fleet.
            return [FleetConfirmed(player)]
        case TakeHint(player, cell):
            require_human(game, player)
            require_battle(game)
            return [HintTaken(player, cell)]
        case Surrender(player):
            require_human(game, player)
            return [Surrendered(player), GameEnded(player.other, Reason.SURRENDER)]
        case Remark(event):
            _require_referee(game)
            return [event]
        case Forfeit(offences):
            _require_referee(game)
            return [*offences, _ending(game, offences)]


def _fire(game: Game, player: Player, cell: Cell) -> list[Event]:
    require_battle(game)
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
    if result is Result.SUNK and target.chart.after(cell, result).sunk == target.decks:
        return [Shot(player, cell, result, None), GameEnded(player, Reason.FLEET_SUNK)]
    keeps_turn = result is not Result.MISS or game.setup.mode is Mode.SOLO
    return [Shot(player, cell, result, player if keeps_turn else player.other)]


def _ship_at(game: Game, player: Player, cell: Cell) -> Ship:
    for ship in placed_ships(game, player):
        if ship.mask & cell.mask:
            return ship
    raise IllegalMoveError("There is no ship at {cell} to take back.", code="no_ship", cell=cell)


def _ending(game: Game, offences: tuple[Forfeited, ...]) -> GameEnded:
    if all(offence.reason in FORFEITS for offence in offences):
        match offences:
            case [offence]:
                return GameEnded(offence.player.other, offence.reason)
            case [one, other] if one.player is not other.player and game.phase is Phase.PLACING:
                return GameEnded(None, Reason.VOID)
    raise IllegalMoveError("The rules know no such forfeit.")


def placed_ships(game: Game, player: Player) -> tuple[Ship, ...]:
    """The ships of a player who may still move them."""
    if player not in game.placing:
        raise IllegalMoveError(
            "Player {player} has no ships left to place or move. "
            "To place your own, start a game with “sb new --manual”.",
            code="not_placing",
            player=player,
        )
    return game.board(player).ships


def require_unfinished(game: Game) -> None:
    if game.ending:
        raise IllegalMoveError("This game is over. Start another with “sb new”.", code="game_over")


def require_battle(game: Game) -> None:
    require_unfinished(game)
    if game.phase is Phase.PLACING:
        raise IllegalMoveError(
            "The battle has not begun: player {player} is still placing ships. "
            "Use “sb place”, or “sb place --auto” for the rest.",
            code="still_placing",
            player=game.placing[0],
        )


def require_human(game: Game, player: Player) -> None:
    if player not in game.setup.humans:
        raise IllegalMoveError(
            "Player {player} is not a person in this game. Leave out --player and SB_PLAYER.",
            code="not_human",
            player=player,
        )


def _require_referee(game: Game) -> None:
    if game.setup.mode is not Mode.CONTEST:
        raise IllegalMoveError("Only a contest game has a referee.")
