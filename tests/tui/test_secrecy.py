"""Two games that differ only in what the viewer may not know look the same on every screen."""

from random import Random

import pytest

from seabattle.games.draft import Draft
from seabattle.rules.cells import Cell
from seabattle.rules.commands import Confirm, Fire, Place
from seabattle.rules.events import Mode, Player
from seabattle.rules.placement import completion
from seabattle.rules.ships import parse_ships
from seabattle.store.database import Store
from tests.samples import FLEET, setup
from tests.tui.user import playing

KNOWN = parse_ships("H5 A1-B1")
TOUR = [
    ([], "Protocol"),
    (["question_mark"], "Rules and keys"),
    (["escape", "escape"], "Continue game 1"),
    (["down", "down", "enter"], "►     1"),
    (["w", "home", "pagedown", "right", "right", "right"], "Event 14"),
    (["f", "m", "s", "n", "t", "end"], "Event 2"),
]


def hidden_game(mode, seed, *, shared, confirmed):
    """The ships that are shot at stand alike. All others, their order and the seed differ."""
    rng, draft = Random(seed), Draft(setup(mode, seed=seed))
    for player in draft.game.setup.defenders:
        ships = [*KNOWN, *completion(KNOWN, rng)]
        rng.shuffle(ships)
        own = player is Player.ONE and not shared
        draft.play(Place(player, FLEET.ships if own else tuple(ships)))
        if confirmed or own:
            draft.play(Confirm(player))
    for cell in ("H5", "A1") if confirmed else ():
        draft.play(Fire(Player.ONE, Cell.parse(cell)))
    return draft


@pytest.mark.parametrize(
    ("mode", "seat", "confirmed"),
    [(Mode.HVC, None, True), (Mode.HVH, None, True), (Mode.HVH, Player.ONE, False)],
)
async def test_no_screen_depends_on_a_secret(tmp_path, mode, seat, confirmed):
    async def tour(seed):
        store, shared = Store(tmp_path / f"{seed}.db"), mode is Mode.HVH and not seat
        game, seen = hidden_game(mode, seed, shared=shared, confirmed=confirmed).save(store), []
        async with playing(store, game, seat=seat) as user:
            for keys, sign in [(["m"], "chances:"), (["m"], "Protocol")] * confirmed + TOUR:
                await user.press(*keys)
                await user.sees(sign, "Ctrl+Q")
                await user.pilot.pause()
                seen.append(user.looks)
        return seen

    assert await tour(1) == await tour(2)
