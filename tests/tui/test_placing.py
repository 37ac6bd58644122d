from dataclasses import replace

import pytest

from seabattle.games.starting import Options, new_game
from seabattle.rules.events import Player
from seabattle.rules.game import Phase
from seabattle.rules.ruleset import Rules
from tests.samples import FLEET
from tests.tui.user import BRISK, playing


@pytest.fixture
def game(store):
    return new_game(store, Options(manual=True, seed=1))


def ships(user):
    return [str(ship) for ship in user.saved.game.board(Player.ONE).ships]


async def test_a_ship_is_moved_rotated_and_saved_at_once(store, game):
    async with playing(store, game) as user:
        await user.press("right", "down", "space")
        await user.sees("4-deck ship: B2-B5")
        assert user.mark(1, "B5") == "▒▒"
        await user.press("enter")
        assert ships(user) == ["B2-B5"]
        await user.press(*"j10", "tab")
        await user.sees("2-deck ship: J9-J10")
        await user.paste("f7-d7")
        await user.press("enter")
        assert ships(user) == ["B2-B5", "D7-F7"]


async def test_an_illegal_place_shows_as_such_and_is_refused(store, game):
    async with playing(store, game) as user:
        await user.enter("a1")
        await user.press(*"e2")
        await user.sees("Not here")
        assert user.mark(1, "E2") == "!!"
        await user.press("enter")
        await user.sees("A1-D1 and E2-G2 touch")
        await user.enter("a5-b6")
        await user.sees("not straight")
        assert ships(user) == ["A1-D1"]


async def test_a_fleet_typed_at_full_speed_arrives_whole_and_unconfirmed(store, game):
    async with playing(store, game) as user:
        await user.hurry(*(key for ship in FLEET.ships for key in (*str(ship), "enter")))
        await user.sees("The fleet is ready")
        assert ships(user) == str(FLEET).split()
        assert user.saved.game.phase is Phase.PLACING


async def test_a_ship_is_taken_back_from_under_the_cursor_or_else_the_last(store, game):
    async with playing(store, game) as user:
        await user.enter("a1", "a3", "a5")
        await user.press("backspace")
        assert ships(user) == ["A1-D1", "A3-C3"]
        await user.press(*"c1", "я")
        assert ships(user) == ["A3-C3"]
        await user.sees("4-deck ship: A1-D1")


async def test_fill_in_shuffle_and_confirm(store, game):
    async with playing(store, game) as user:
        await user.enter("a1")
        await user.press("o")
        filled = ships(user)
        assert (filled[0], len(filled)) == ("A1-D1", 10)
        await user.press("s", "enter")
        assert ships(user) == filled
        await user.press("s", "y")
        shuffled = ships(user)
        await user.press("s")
        assert filled != shuffled != ships(user)
        await user.press("x")
        assert ships(user) == []
        await user.press("o", "enter")
        await user.sees("Your turn.")


async def test_a_double_enter_neither_confirms_nor_fires(store, game):
    async with playing(store, game, pace=replace(BRISK, bounce=600)) as user:
        await user.press("o", "z", "enter", "enter")
        assert (len(ships(user)), user.saved.game.phase) == (10, Phase.PLACING)
        await user.press("up", "enter", "enter")
        await user.sees("Your turn.")
        assert user.shots == []


async def test_the_mouse_moves_rotates_places_and_takes_back(store, game):
    async with playing(store, game) as user:
        await user.hover(1, "C3")
        await user.sees("C3-F3")
        await user.click(1, "C3", button=3)
        await user.click(1, "C3")
        await user.sees("to place: 9")
        assert ships(user) == ["C3-C6"]
        await user.click(1, "C5")
        await user.sees("to place: 10")


async def test_a_whole_fleet_is_graded_before_it_is_confirmed(store):
    game = new_game(store, Options(manual=True, rules=Rules(5, (3, 2))))
    async with playing(store, game) as user:
        await user.enter("a1", "a3")
        await user.sees("This fleet is", "Shots to sink it")
        await user.press("z")
        await user.sees("Placing ships")
        assert "This fleet is" not in user.screen
