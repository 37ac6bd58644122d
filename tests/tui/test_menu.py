import re

import pytest

from seabattle.games.choices import Choices
from seabattle.games.saved_game import game_ids
from seabattle.games.saves import Saves
from seabattle.rules.cells import Letters
from seabattle.rules.events import Mode, Player, Seat
from seabattle.rules.levels import Level
from seabattle.store.notes import Note
from seabattle.text import language
from seabattle.tui.screens import menu_screens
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


@pytest.mark.slow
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
    monkeypatch.setattr(menu_screens, "_BATCH", 2)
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


@pytest.mark.slow
async def test_the_form_keeps_its_choices_and_offers_the_last_fleet(store):
    async with in_menu(store) as user:
        await open_form(user)
        assert "my last fleet" not in user.screen
        for words in ("quick", "off", "[ Start ]"):
            await user.click_on(words)
        await user.sees("Game 1:", "quick rules")
        first = user.saved.game
        assert first.setup.no_memory
    async with in_menu(store) as user:
        await open_form(user)
        await user.sees("[quick]", "[off]")
        await user.click_on("my last fleet")
        await user.press("enter")
        await user.sees("Game 2:", "Your turn.")
        assert user.saved.game.board(Player.ONE).decks == first.board(Player.ONE).decks


@pytest.mark.slow
async def test_the_form_starts_with_the_columns_of_the_language(store):
    Saves(store).start_chosen(Choices(Mode.SOLO), Letters.EN, {})
    language.use(language.Language.RU)
    async with in_menu(store) as user:
        await user.press("enter")
        await user.sees("[АБВГДЕЖЗИК]")
        await user.press("enter")
        await user.sees("Цель: Д5")


async def test_the_form_starts_with_the_columns_that_were_chosen_for_all_games(store, monkeypatch):
    Saves(store).start_chosen(Choices(Mode.SOLO, letters=Letters.EN), Letters.EN, {})
    monkeypatch.setenv("SB_LETTERS", "ru")
    async with in_menu(store) as user:
        await user.press("enter")
        await user.sees("[АБВГДЕЖЗИК]")
        await user.press("enter")
        await user.sees("Target: Д5")


def test_a_note_that_cannot_be_read_gives_the_usual_choices(store):
    with store.writing() as log:
        log.notes.append("new-game-form", [Note("chosen", {"mode": "hvc", "rules": {"size": 99}})])
    assert Saves(store).last_chosen() == (Choices(), {})


async def test_the_statistics_are_those_of_the_name_in_the_form(store):
    for name in ("Ann", "Bob", "Bob"):
        surrendered(store, battle(Mode.SOLO, seats=(Seat(name), Seat())).save(store))
    Saves(store).start_chosen(Choices(Mode.SOLO, name="Bob"), Letters.EN, {})
    async with in_menu(store) as user:
        await user.click_on("Statistics")
        await user.sees("Statistics: Bob")
        await user.until(lambda: re.search(r"All +2 ", user.screen))
        await user.press("n")
        await user.sees("No finished games under this name")
        await user.press("n")
        await user.sees("Statistics: Ann")
        await user.until(lambda: re.search(r"All +1 ", user.screen))


async def test_training_takes_no_mistake_from_a_game_under_another_name(store):
    friends = battle(Mode.SOLO, ["C1", "C2"], seats=(Seat("Bob"), Seat()))
    surrendered(store, friends.save(store))
    async with in_menu(store) as user:
        await user.click_on("Training")
        await user.sees("Choose the cell")
        assert "A position for practice" in user.screen


async def test_a_key_in_the_footer_can_be_clicked(store):
    async with in_menu(store) as user:
        await user.click_on("Help")
        await user.sees("Firing", "Esc Back")
        await user.click_on("Back")
        await user.sees("New game")
