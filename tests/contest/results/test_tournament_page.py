import pytest

from seabattle.contest.results import page as tournament
from tests.contest.bots import DECKS, PATIENT, WATER, make_bot, needs_sh

pytestmark = needs_sh

NAME = "</script><img src=x>"
LABEL = f"{NAME} (<b>anna)"


@pytest.fixture
def report(sb, tmp_path):
    """Games 1 and 4 are the first pair's, game 2 is annulled, and `vera` crashes in all of hers."""
    folder, page = tmp_path / "7b", tmp_path / "results.html"
    make_bot(folder / "<b>anna", toml=f'name = "{NAME}"')
    make_bot(folder / "boris", shots=WATER[:1] + DECKS)
    make_bot(folder / "vera", place="echo '<i>oops'; exit 3")
    sb("tournament", folder, "--jobs", 1, *PATIENT)
    assert sb("tournament", folder, "--annul", 2, "--html", page).status == 0
    return page


def test_a_phone_leads_from_the_standings_to_a_game_on_the_boards(report, visit):
    page = visit(report, phone=True)
    assert page.locator("#standings a").all_inner_texts() == [LABEL, "boris", "vera"]
    assert page.locator("img, b, i").count() == 0
    assert "no sandbox" in page.inner_text("header")
    assert "annulled, to be played again: 2" in page.inner_text("#amendments")

    page.locator("#cross").get_by_text("2:0").first.tap()
    assert "same fleet" in page.inner_text("#entrant-0")
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    page.locator("#pair-0-1").get_by_text("✓ 4").tap()
    assert page.inner_text("dialog h2") == f"Game 4: {LABEL} wins in 20 shots"
    page.get_by_label("To the end").tap()
    assert page.inner_text(".news strong").startswith(f"{LABEL} fires at")
    assert [board.locator(".sunk").count() for board in page.locator(".board").all()] == [0, 20]
    page.get_by_label("Close").tap()

    page.locator("#standings").get_by_text("vera").tap()
    assert "Forfeit ×4 — crash: it exited with status 3" in page.inner_text("#entrant-2")
    page.locator("#entrant-2 .note button").first.tap()
    assert "| <i>oops" in page.inner_text("dialog pre")
    assert page.locator("img, b, i").count() == 0


def test_a_page_that_would_be_too_large_keeps_the_games_that_fit(sb, report, visit, monkeypatch):
    sb("standings", "--html", report, "--lang", "ru")
    limit = report.stat().st_size - 1
    monkeypatch.setattr(tournament, "MOST_BYTES", limit)
    sb("standings", "--html", report, "--lang", "ru")
    assert report.stat().st_size <= limit
    page = visit(report)
    held = page.evaluate("Object.keys(pageData())")
    assert 0 < len(held) < 6
    assert f"часть партий: {len(held)}." in page.inner_text("main")
    offered = page.locator("[data-game]:enabled").evaluate_all(
        "all => all.map(b => b.dataset.game)"
    )
    assert set(offered) == set(held)
