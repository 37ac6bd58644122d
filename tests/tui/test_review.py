from threading import Event

import pytest

from seabattle.coach import review
from seabattle.rules.events import Mode
from tests.samples import FLEET2, battle, decks, water
from tests.tui.user import DECK, in_menu, surrendered, watching

# Most of the board is shot at first, which makes every later position quick to count.
SUNK = [cell for cell in decks(FLEET2) if cell not in ("D4", "E4", "C1")]
HIT = 12 + len(SUNK) + 1
"""The event in which D4 is hit. The next shot, beside a sunk ship, is a mistake."""


@pytest.fixture
def game(store):
    return surrendered(store, battle(Mode.SOLO, [*SUNK, "D4", "J9", "E4"]).save(store))


@pytest.mark.slow
async def test_it_opens_before_any_shot_is_reviewed_and_fills_in(store, monkeypatch):
    allowed, review_shots = Event(), review.review_shots
    monkeypatch.setattr(
        review, "review_shots", lambda *given: allowed.wait(60) and review_shots(*given)
    )
    game = surrendered(store, battle(Mode.HVC, ["A1", "J9", "J10"]).save(store))
    async with watching(store, game, review=True) as user:
        await user.sees("Shots reviewed: 0 of 3")
        allowed.set()
        await user.sees("Accuracy", "Luck", "costliest", "100%│", "The turning point was move")
        await user.until(lambda: user.app.screen._reviewing.done)
        assert "random fleet" in " ".join(user.app.screen._summary_text().plain.split())
        await user.press("1")
        await user.sees("MISTAKE", "Move 25: J9 had", "Chance of winning", "The ship that was hit")


@pytest.mark.slow
async def test_a_mistake_is_shown_on_the_shooters_chart_and_tried_again(store, game):
    async with watching(store, game, until=HIT) as user:
        await user.sees(f"Move {HIT}: D4")
        assert user.mark(1, "D4") == "><"
        await user.until(lambda: user.app.screen._reviewing.done)
        await user.press("n")
        await user.sees("MISTAKE", "J9 could not hit")
        assert user.style(1, "J9").reverse
        assert user.board(1).count("9*") == 1
        assert DECK not in user.screen
        await user.press("а")  # The key of F.
        assert user.mark(1, "C1") == DECK
        await user.press("n")
        await user.sees("no more mistakes")
        await user.press("end", "p", "t")
        await user.sees(f"move {HIT + 1}: try again")
        assert DECK not in user.screen
        await user.enter("h1")
        await user.sees("H1  MISS  4%, and C4 had 26%.")
        await user.press("z")
        assert user.mark(1, "H1") == "[]"
        await user.enter("e4", "c1")
        await user.sees("E4  SUNK", "The whole fleet is sunk.")
        await user.press("escape", "s")
        await user.sees("Accuracy")
        assert user.saved.version == game.version


async def test_training_deals_a_mistake_scores_the_answer_and_goes_on(store, game):
    async with in_menu(store) as user:
        await user.click_on("Training")
        await user.sees("Your game 1, before move", "Find the best shot.")
        await user.press("m")
        await user.sees("The best is", "In the game you fired at", "Right answers: 0 of 1.", "9*")
        assert "better shot" not in user.screen
        await user.press("enter")
        await user.sees("Find the best shot.")
        await user.enter(next(cell for cell in water(FLEET2) if user.mark(1, cell) == "≈ "))
        await user.sees("Score:", " of 2.")


def test_the_command_needs_a_terminal_for_the_screen(sb, game):
    assert "--watch" in sb("review", "--watch").err
