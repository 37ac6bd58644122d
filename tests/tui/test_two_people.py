import pytest

from seabattle.games.moves import Placement
from seabattle.games.saved_game import game_ids
from seabattle.games.saves import Saves
from seabattle.games.starting import Options, new_game, rematch_options
from seabattle.rules.cells import Cell
from seabattle.rules.events import Mode, Player
from tests.samples import battle
from tests.tui.user import DECK, playing, surrendered


async def hands_over_to(user, name):
    await user.sees(f"{name}, take the keyboard")
    await user.press("enter")
    assert DECK not in user.screen
    await user.press("space")
    await user.sees("Your fleet")


async def test_one_keyboard_needs_no_hand_over_and_shows_a_fleet_only_when_asked(store):
    async with playing(store, battle().save(store)) as user:
        await user.enter("c 1")
        await user.sees("C1  SUNK", "Your turn, Player 1.")
        assert DECK not in user.screen
        await user.press("space")
        assert (user.board(1).count(DECK), user.board(2).count(DECK)) == (20, 0)
        await user.enter("b3")
        await user.sees("B3  MISS", "Your turn, Player 2.  Target: E5")
        assert DECK not in user.screen
        await user.press("space")
        assert (user.board(1).count(DECK), user.board(2).count(DECK)) == (0, 19)
        await user.press("space")
        assert DECK not in user.screen
        await user.enter("j10")
        await user.sees("Your turn, Player 1.  Target: B3")
        await user.press("s", "y")
        await user.sees("GAME OVER", "Player 2 wins")


async def test_placing_is_handed_over_too(store):
    game = new_game(store, Options(Mode.HVH, manual=True, names=("Ann", "Bob")))
    async with playing(store, game) as user:
        for name in ("Ann", "Bob"):
            await hands_over_to(user, name)
            assert DECK not in user.screen
            await user.press("o", "enter")
        await user.sees("Your turn, Ann.")
        assert DECK not in user.screen


async def test_a_move_from_elsewhere_hides_the_fleet_and_drops_the_question(store):
    game = battle().save(store)
    async with playing(store, game) as user:
        await user.press("space", "s", "left")
        Saves(store).open().fire(Cell.parse("B3"))
        await user.sees("Your turn, Player 2.")
        assert DECK not in user.screen
        assert user.saved.game.ending is None


@pytest.mark.slow
async def test_a_second_terminal_waits_for_the_move_and_shows_it(store):
    game = new_game(store, Options(Mode.HVH, manual=True))
    async with playing(store, game, seat=Player.TWO) as user:
        await user.press("o", "enter")
        await user.sees("Player 1 is placing ships.", "--game 1 --player 1")
        Saves(store).open().place(Placement(auto=True), Player.ONE)
        game = user.saved
        await user.sees("Player 1 is aiming…")
        assert DECK not in user.board(1)
        await user.press("m")  # A hint is granted off turn too.
        await user.sees("chances:")
        await user.enter("a1")
        await user.sees("not your turn")
        water = next(
            cell
            for cell in map(Cell.parse, ("A1", "A2", "B1", "B2"))
            if not cell.mask & game.game.board(Player.TWO).decks
        )
        Saves(store).open().fire(water, Player.ONE)
        await user.sees(f"Player 1: {water}  MISS", "Your turn, Player 2.")
        assert "not your turn" not in user.screen


async def test_the_second_to_ask_for_a_rematch_joins_the_first(store):
    game = surrendered(store, battle().save(store))
    async with playing(store, game, seat=Player.TWO) as user:
        new_game(store, rematch_options(game.game.setup))
        await user.press("n")
        await user.sees("Game 2:", "Your turn, Player 2.")
        assert game_ids(store) == [2, 1]
