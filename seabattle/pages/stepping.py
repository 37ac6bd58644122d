"""A game in the short form that `web/stepper.js` steps through.

It is short because a tournament's page may hold thousands of games.
"""

from collections.abc import Iterable

from seabattle.games.snapshot import Snapshot
from seabattle.rules.events import Mode, Player, Shot
from seabattle.rules.ships import Ship
from seabattle.store.json_values import Json
from seabattle.text.naming import player_title


def game_data(game: Snapshot) -> Json:
    """Give a game's names, fleets and shots for the stepper.

    A cell is two digits: its row and its column, counted from 0. A shot is the first letter of its
    result, in capitals for player 2, and then its cell. A fleet is the two ends of each ship. Until
    the game is over it has only the sunk ships, since the page may be shown to either player.
    """
    setup, shots = game.setup, game.shots.values()

    def known_ships(owner: Player) -> Iterable[Ship]:
        sunk = [shot.ship for shot in shots if shot.ship and shot.player is not owner]
        return (game.view.boards[owner].ships or sunk) if game.view.ending else sunk

    return {
        "columns": setup.letters.columns[: setup.rules.size],
        "names": [player_title(setup, player) for player in Player],
        "fleets": [
            " ".join(f"{ship.bow.index:02}{ship.stern.index:02}" for ship in known_ships(owner))
            if owner in setup.defenders
            else None
            for owner in Player
        ],
        "shots": "".join(_shot_code(shot) for shot in shots),
        **({"touching": True} if setup.rules.touching else {}),
        **({"xy": True} if setup.mode is Mode.CONTEST else {}),
    }


def _shot_code(shot: Shot) -> str:
    code = f"{shot.result[0]}{shot.cell.index:02}"
    return code.upper() if shot.player is Player.TWO else code
