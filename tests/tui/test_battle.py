import sqlite3
import threading
from dataclasses import replace

import pytest

from seabattle.games.saves import Options, Saves
from seabattle.games.session import Session
from seabattle.rules.cells import Cell, Letters
from seabattle.rules.events import HintTaken, Mode, Player, Reason, Seat
from seabattle.store import database
from tests.samples import FLEET, FLEET2, battle, decks
from tests.tui.user import BRISK, DECK, playing


@pytest.fixture
def game(store):
    return battle(Mode.HVC).save(store)


async def test_the_arrows_aim_at_the_enemy_board_and_enter_fires(store, game):
    async with playing(store, game) as user:
        assert user.mark(2, "E5") == "[]"
        assert user.board(1).count(DECK) == 20
        assert DECK not in user.board(2)
        await user.press("up", "enter")
        await user.sees("You: E4  HIT")
        assert user.mark(2, "E4") == "><"
        await user.press("left", "enter")
        await user.sees("SUNK  2 decks", "afloat: 9", "■■ ■■ ××")
        assert [user.mark(2, cell) for cell in ("D4", "E4", "F4")] == ["##", "##", "- "]
        assert user.shots == ["E4", "D4"]


async def test_the_computer_answers_a_miss_and_its_last_shot_stands_out(store):
    async with playing(store, battle(Mode.HVC, ["J9", "J10"]).save(store)) as user:
        highlight = user.style(1, "J10").bgcolor
        await user.enter("b3")
        await user.sees("You: B3 miss   Computer:", "Your turn.", "Player 1 B3  miss")
        assert user.style(1, user.shots[-1]).bgcolor == highlight
        assert user.style(1, "J10").bgcolor != highlight


@pytest.mark.parametrize(
    ("letters", "typed"),
    [(Letters.EN, ["J 10", "1c", "a-10", "7b6"]), (Letters.RU, ["й10", "1в", "А 10", "б6"])],
)
async def test_a_cell_is_typed_in_any_spelling(store, letters, typed):
    async with playing(store, battle(Mode.SOLO, letters=letters).save(store)) as user:
        await user.enter(*typed)
        assert user.shots == ["J10", "C1", "A10", "B6"]


async def test_no_stray_key_fires(store, game):
    async with playing(store, game) as user:
        await user.hurry(*"abc123 xyz.,/", "space", "tab", "backspace", "delete", "home", "f5")
        await user.enter("b", "", "b11", "", "k1", "")
        await user.enter("в1")
        await user.sees("the columns here are")
        assert user.saved.version == game.version


async def test_pasted_text_only_aims_and_what_is_no_cell_stops_the_shot(store, game):
    async with playing(store, game) as user:
        for text in ("ms y\n", "c3 d4", "\x1b[2J" * 9000, "hello"):
            await user.paste(text)
            await user.press("enter", "enter")
            await user.sees("is not a cell")
            assert "\x1b" not in user.screen
        await user.paste(" C 1\r\n")
        await user.sees("Target: C 1")
        assert user.saved.version == game.version
        await user.press("enter")
        assert user.shots == ["C1"]


async def test_the_key_of_the_tenth_column_does_not_quit(store):
    async with playing(store, battle(Mode.HVC, letters=Letters.RU).save(store)) as user:
        await user.enter("q1")
        await user.sees("“Q1” is not a cell")


async def test_a_click_aims_and_only_a_second_one_fires(store, game):
    async with playing(store, game) as user:
        for board, cell, button in [(2, "E5", 1), (1, "E5", 1), (2, "C1", 1), (2, "C1", 3)]:
            await user.click(board, cell, button)
        await user.sees("Target: C1", "Click the cell again")
        assert user.shots == []
        await user.click(2, "C1")
        await user.sees("SUNK")
        assert user.shots == ["C1"]


async def test_a_repeated_shot_costs_nothing(store, game):
    async with playing(store, game) as user:
        await user.enter("c1", "c1")
        await user.sees("C1 has been shot already", "Your turn.")
        assert user.shots == ["C1"]


async def test_a_shot_that_cannot_hit_is_asked_about(store):
    async with playing(store, battle(Mode.SOLO, ["D4"]).save(store)) as user:
        await user.enter("c3")
        await user.sees("No ship can be at C3")
        await user.press("enter")
        assert user.shots == ["D4"]
        await user.press("enter", "left", "enter")
        assert user.shots == ["D4", "C3"]


async def test_surrender_is_asked_about_on_either_layout(store, game):
    async with playing(store, game) as user:
        for keys in (["s", "escape"], ["ы", "н"], ["S", "enter"]):
            await user.press(keys[0])
            await user.sees("Surrender?")
            await user.press(keys[1])
        assert user.saved.version == game.version
        await user.press("s")
        await user.click_on("Surrender [")
        await user.sees("DEFEAT", "What a shame…")
        assert user.saved.game.ending.reason is Reason.SURRENDER
        assert user.board(2).count(DECK) == 20


async def test_keys_pressed_while_the_computer_thinks_queue_no_shots(store, game, monkeypatch):
    thought, fire = threading.Event(), Session.fire
    monkeypatch.setattr(Session, "fire", lambda *given: thought.wait(60) and fire(*given))
    async with playing(store, game) as user:
        await user.hurry(*"c1", "enter", *"f1", "enter", "down", "enter")
        await user.sees("One moment…  Target: F2")
        thought.set()
        await user.sees("Your turn.  Target: F2")
        assert user.shots == ["C1"]


async def test_enter_skips_the_computers_run_without_firing(store):
    game = battle(Mode.HVC).save(store)
    async with playing(store, game, pace=replace(BRISK, shot=600)) as user:
        await user.hurry(*"b3", "enter")
        await user.sees("Computer is aiming…")
        before = user.shots
        await user.enter("c1")
        await user.sees("Your turn.")
        assert user.shots == before


async def test_the_heat_map_is_on_record_once_and_closes_with_the_shot(store):
    async with playing(store, battle(Mode.SOLO, ["A1"]).save(store)) as user:
        await user.press("ь")
        await user.sees("chances:", "A2 ")
        assert 1 <= int(user.mark(1, "H8")) < 5 < int(user.mark(1, "A2")[0])
        assert user.mark(1, "A2")[1] == user.mark(1, "B1")[1] == "*"
        assert "Advice: " in user.screen
        assert user.mark(1, "B2") == "- "
        await user.press("m")
        assert user.mark(1, "A2") == "≈ "
        await user.press("m")
        [hint] = [event for event in user.saved.events if isinstance(event, HintTaken)]
        assert str(hint.cell) in ("A2", "B1")
        await user.enter("a2")
        assert "chances" not in user.screen


async def test_a_move_made_by_a_command_appears(store, game):
    async with playing(store, game) as user:
        Saves(store).open().fire(Cell.parse("C1"))
        await user.sees("You: C1  SUNK")


async def test_the_protocol_skips_no_number(store):
    async with playing(store, battle(Mode.HVC, ["C1"]).save(store)) as user:
        await user.sees("│  1 New game", "│2–23 Placing ships", "│ 24 Player 1 C1")


async def test_a_shot_in_a_game_that_has_moved_on_is_refused(store, game):
    async with playing(store, game, pace=replace(BRISK, poll=600)) as user:
        Saves(store).open().fire(Cell.parse("C1"))
        await user.enter("f1")
        await user.sees("moved on in another terminal")
        assert user.shots == ["C1"]


async def test_a_locked_save_file_is_a_message_and_no_hint_is_shown(store, game, monkeypatch):
    monkeypatch.setattr(database, "PATIENCE", 0.01)
    other = sqlite3.connect(store.path, isolation_level=None)
    async with playing(store, battle(Mode.HVC, decks(FLEET2)[:10]).save(store)) as user:
        other.execute("BEGIN IMMEDIATE")
        await user.press("m")
        await user.sees("The save file")
        assert "Hide map" not in user.screen
        other.close()
        await user.enter("c1")
        await user.sees("You:", "C1  SUNK")


@pytest.mark.slow
async def test_a_win_offers_the_review_the_replay_and_a_rematch(store):
    *most, last = decks(FLEET2)
    async with playing(store, battle(Mode.HVC, most).save(store)) as user:
        await user.enter(last)
        await user.sees("VICTORY!", "20 shots, 20 on target")
        await user.press("v")
        await user.sees("Review of game 1", "Accuracy", "The turning point")
        await user.until(lambda: "This fleet is" in user.app.screen._summary_text().plain)
        await user.press("escape", "w")
        await user.sees("Event 23 of 44")
        await user.press("escape", "т")
        await user.sees("Game 2:", "Your turn.")
        assert user.saved.game.setup.first is Player.TWO


async def test_the_computer_says_what_it_remembers_and_has_noticed(store):
    saves = Saves(store)
    for _game in range(5):
        saves.start(Options(fleets=(FLEET, None))).surrender()
    async with playing(store, saves.start(Options(fleets=(FLEET, None))).snapshot) as user:
        await user.sees("remembers 5 games with you")
        await user.press("s", "y")
        await user.sees("DEFEAT", "The computer has")
        await user.press("m")
        await user.sees("you repeat one fleet")


async def test_solo_has_one_board(store):
    async with playing(store, battle(Mode.SOLO).save(store)) as user:
        assert user.screen.count("A B C D E F G H I J") == 1
        assert DECK not in user.screen


async def test_names_are_never_markup(store):
    seats = (Seat("[/b]\x1b[2J"), Seat("[red]" + "я" * 250))
    async with playing(
        store, battle(shots=["C1"], seats=seats).save(store), seat=Player.ONE
    ) as user:
        await user.sees(r"Your turn, [/b]\x1b[2J.")
        assert "[red]я" in user.board(2)
        assert "\x1b" not in user.screen
