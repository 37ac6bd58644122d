import re

import pytest

NAME = "</script><b>Ann"


@pytest.fixture
def page_of(sb, fleets, tmp_path):
    """Write the page of a game of two people, in which player 1 sinks a ship and wastes a shot."""

    def write(*options, over=True):
        sb("new", "--mode", "hvh", "--name", NAME, *fleets)
        for cell in ("A1", "A2", "B1", "J10", "J1"):
            sb("fire", cell)
        if over:
            sb("surrender")
        assert sb("replay", "--html", tmp_path / "game.html", *options).status == 0
        return tmp_path / "game.html"

    return write


def labels(page, board, mark):
    cells = page.locator(".board").nth(board).locator(f".cell.{mark}").all()
    return [cell.get_attribute("aria-label").split(",")[0] for cell in cells]


def test_it_steps_through_the_game_and_its_review_on_a_phone(page_of, visit):
    page = visit(page_of(), phone=True)
    assert NAME in page.inner_text("h1")
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    figures = page.locator(".scroll")
    assert figures.evaluate("box => box.scrollWidth == box.clientWidth")
    assert "Accuracy" in figures.inner_text()
    page.get_by_label("Next shot").tap()
    assert page.inner_text(".news strong") == f"{NAME} fires at A1: hit"
    assert len(labels(page, 1, "heat")) == 99

    page.get_by_label("Next mistake").tap()
    assert "Move 26: B1 could not hit" in page.inner_text(".news")
    assert labels(page, 1, "hull") == labels(page, 1, "sunk") == ["A1", "A2"]
    assert labels(page, 1, "cleared") == ["B2", "A3", "B3"]
    page.get_by_label("Ships").check()
    assert len(labels(page, 1, "hull")) == 20

    page.keyboard.press("ArrowRight")
    assert (labels(page, 0, "fresh"), labels(page, 1, "heat")) == (["J10"], [])
    page.get_by_role("link", name="B1 could not hit").tap()
    assert labels(page, 1, "fresh") == ["B1"]

    assert "B1 is next to a sunk ship" in page.inner_text(".news")
    assert re.fullmatch(rf"Chance of winning, {NAME}: \d+%\.", page.inner_text("#winning"))
    assert len(page.locator(".graph polyline").get_attribute("points").split()) == 5
    page.get_by_role("link", name="The turning point was move").tap()
    now, turning = (page.locator(f".graph .{each}") for each in ("now", "turning"))
    assert now.get_attribute("x1") == turning.get_attribute("x1")


def test_the_page_of_an_unfinished_game_holds_only_the_sunk_ships(page_of):
    text = page_of("--player", 1, "--lang", "ru", over=False).read_text("utf-8")
    assert re.findall(r'"fleets":(.*?)]', text) == ['["","0010"']
    assert '<html lang="ru">' in text


def test_a_plain_replay_starts_without_the_coach_or_the_computer(sb, sb_process, fleets):
    sb("new", "--mode", "hvh", *fleets)
    replay = sb_process("replay", 1, env={"PYTHONPROFILEIMPORTTIME": "1"})
    assert "New game" in replay.out
    assert "seabattle.games" in replay.err
    assert re.findall(r"seabattle\.(?:coach|ai)\b|numpy|textual", replay.err) == []
