import pytest

from seabattle.games.saved import game_ids
from seabattle.rules.cells import Letters
from seabattle.rules.events import Mode, Player, Seat
from seabattle.rules.levels import Level
from seabattle.tui.screens import past
from tests.samples import battle
from tests.tui.user import in_menu, playing, surrendered


async def open_form(user):
    await user.press("enter")
    await user.sees("[vs computer]")


async def test_enter_twice_starts_one_game_against_the_computer(store):
    async with in_menu(store) as user:
        await open_form(user)
        await user.hurry("enter", "enter")
        await user.sees("Player 1 vs Computer (hard)", "Target:")
        assert game_ids(store) == [1]


async def test_the_form_sets_level_placement_first_shot_letters_and_name(store):
    async with in_menu(store) as user:
        await open_form(user)
        await user.press(
            "down", "down", "left", "down", "right", "tab", "right", "down", "space", "down"
        )
        await user.press(*"Оля q?", "enter")
        await user.sees("Place a 4-deck ship: А1-Г1")
        setup = user.saved.game.setup
        assert setup.seats == (Seat("Оля q?"), Seat(level=Level.NORMAL))
        assert (setup.first, setup.letters) == (Player.TWO, Letters.RU)


@pytest.mark.parametrize(
    ("caption", "mode"),
    [("two players", Mode.HVH), ("alone", Mode.SOLO), ("two computers", Mode.CVC)],
)
async def test_rows_that_a_mode_hides_are_not_applied(store, caption, mode):
    async with in_menu(store) as user:
        await open_form(user)
        for words in ("by hand", "player 2", caption, "[ Start ]"):
            await user.click_on(words)
        await user.sees("Game 1:")
        assert user.saved.game.setup.mode is mode
        assert bool(user.saved.game.placing) == (mode is Mode.HVH)


async def test_continue_opens_the_newest_unfinished_game_and_makes_it_current(store):
    battle(Mode.SOLO).save(store)
    async with playing(store, surrendered(store, battle().save(store))) as user:
        await user.press("escape")
        await user.click_on("Continue game 1: Player 1, solo")
        await user.sees("Hidden fleet")
        assert user.saved.id == 1


async def test_past_games_are_listed_in_batches_watched_and_opened(store, monkeypatch):
    monkeypatch.setattr(past, "_BATCH", 2)
    surrendered(store, battle(Mode.SOLO).save(store))
    for _each in range(2):
        battle().save(store)
    async with in_menu(store) as user:
        await user.click_on("Past games")
        await user.sees("►     3")
        await user.press("ц")
        await user.sees("Game 3:", "Event 23 of 23")
        await user.press("escape", "down")
        await user.sees("Player 1, solo")
        await user.press("down", "enter")
        await user.sees("Game 1:", "DEFEAT")
        assert user.saved.id == 3


async def test_an_empty_list_says_so(store):
    async with in_menu(store) as user:
        await user.click_on("Past games")
        await user.sees("No saved games yet.")
        await user.press("enter", "w", "escape")
        await user.sees("► ", "New game")
