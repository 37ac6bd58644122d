"""A tournament's page, as people use it: on a phone held either way, and on paper."""

import re

import pytest

from seabattle.contest.results import page as tournament
from tests.browsers import (
    PHONE,
    PHONES,
    SIDEWAYS,
    as_on_paper,
    box,
    in_view,
    is_whole,
    overflowing,
    printed,
)
from tests.contest.bots import DECKS, PATIENT, WATER, make_bot, needs_sh

pytestmark = [needs_sh, pytest.mark.slow]

MARKUP = "</script><img src=x> Константинопольская Анна"
ANNA = f"{MARKUP} (<b>anna)"
PIRATE = "Pirate 🏴\u200d☠\ufe0f"
BORIS = f"{PIRATE} (boris)"
VERA = "Константинопольская Вера Владимировна, седьмой Б класс"
SEGFAULTS, EXITS = ["2", "3", "5", "6", "8"], ["9", "11", "12"]


@pytest.fixture
def report(sb, prepared, tmp_path):
    """Give the page in a language. It is made once for all the tests.

    Game 1, of Anna and Boris, is annulled, and 13 replaces it. Vera crashes in two ways.
    """
    folder, path, count = tmp_path / "7b", tmp_path / "results.html", tmp_path / "count"

    def build():
        make_bot(folder / "<b>anna", toml=f'name = "{MARKUP}"')
        make_bot(folder / "boris", shots=WATER[:1] + DECKS, toml=f'name = "{PIRATE}"')
        crash = (
            f"echo '<i>oops'; echo >> {count}; [ $(wc -l < {count}) -gt 5 ] && exit 3; kill -11 $$"
        )
        make_bot(folder / VERA, place=crash)
        (folder / "gleb").mkdir()
        (folder / "gleb" / "essay.txt").write_text("No program.")
        sb("tournament", folder, "--games", 4, "--jobs", 1, "--skip-broken", *PATIENT)
        assert sb("tournament", folder, "--annul", 1).status == 0
        pages = {}
        for lang in ("en", "ru"):
            sb("standings", "--html", path, "--lang", lang)
            pages[lang] = path.read_bytes()
        return pages

    def page_in(lang="en"):
        path.write_bytes(prepared(build)[lang])
        return path

    return page_in


@PHONES
def test_a_phone_leads_from_the_forfeits_to_a_game_and_back(report, visit, lang, viewport):
    page = visit(report(lang), phone=True, viewport=viewport)
    assert page.locator("#standings a").all_inner_texts() == [ANNA, BORIS, VERA]
    page.locator("#standings table").scroll_into_view_if_needed()
    assert page.inner_text("#standings .alarm .flag") == "8"
    assert in_view(page, "#standings .alarm .flag")
    assert overflowing(page) == []

    page.locator("#standings").get_by_text(VERA).tap()
    segfault = page.locator(".forfeit a").first
    segfault.scroll_into_view_if_needed()
    place = segfault.bounding_box()
    segfault.tap()
    page.locator("#result").get_by_text("SIGSEGV").wait_for()
    parts = ["#result p", ".small", ".board:not(.small) table", ".bar", "#close"]
    assert all(in_view(page, part) for part in parts)
    assert box(page, "#result p")[3] <= box(page, ".small")[1]
    assert "| <i>oops" in page.inner_text("#game pre")
    assert page.locator("img, b, i").count() == 0

    page.go_back()
    page.locator("#game").wait_for(state="hidden")
    assert segfault.bounding_box() == place


@pytest.mark.parametrize(("lang", "viewport"), [("ru", PHONE["viewport"]), ("en", SIDEWAYS)])
def test_nothing_moves_while_a_game_is_stepped_through(report, visit, lang, viewport):
    page = visit(report(lang), phone=True, viewport=viewport)
    page.locator("#cross").get_by_text("4:0").first.tap()
    page.locator("#pair-0-1").get_by_text("✓ 4").tap()
    page.locator("#result").get_by_text(ANNA).wait_for()
    assert is_whole(page, "#result")
    parts = [".board:not(.small) table", ".small", "[data-step='1']"]
    places, targets = [box(page, part) for part in parts], []
    for _ in range(2):
        page.locator("[data-step='1']").tap()
        assert [box(page, part) for part in parts] == places
        assert in_view(page, ".board:not(.small) .fresh")
        targets.append(page.inner_text(".board:not(.small) .caption span"))
    assert targets == [ANNA, BORIS]
    page.locator("[data-step='Infinity']").tap()
    assert re.search(r"21 (of|из) 21", page.inner_text(".news"))
    assert [board.locator(".sunk").count() for board in page.locator(".board").all()] == [0, 20]
    page.locator("#close").tap()
    page.locator("#pair-0-1").wait_for()
    assert in_view(page, "#pair-0-1")


def test_each_cause_has_its_games_and_an_annulled_game_its_replacement(report, visit):
    page = visit(report())
    notes = page.locator("#entrant-2 .forfeit").all()
    assert [(e.locator("p").inner_text(), e.locator("a").all_inner_texts()) for e in notes] == [
        ("Forfeit ×5 — crash: it was ended by the signal SIGSEGV", SEGFAULTS),
        ("Forfeit ×3 — crash: it exited with status 3, and left no valid Craft.txt", EXITS),
    ]
    assert "no sandbox" in page.inner_text("body > header")
    replaced = f"game 1 ({ANNA} vs {BORIS}) was annulled, and game 13 replaced it"
    assert replaced in page.inner_text("#amendments")
    for number, title in (("1", "Game 1, annulled"), ("13", "Game 13")):
        page.locator("#amendments").get_by_role("link", name=number, exact=True).press("Enter")
        page.get_by_role("heading", name=title, exact=True).wait_for()
        assert page.inner_text("#result") == f"{ANNA} wins in 20 shots"
        page.keyboard.press("Escape")
        page.locator("#game").wait_for(state="hidden")
        assert page.inner_text(":focus") == number


def test_the_terminal_and_the_sheet_tell_the_same(sb, report, tmp_path):
    report()
    told = sb("standings", "--csv", tmp_path / "marks.csv").out
    assert "signal SIGSEGV" in told
    assert "exited with status 3" in told
    assert f"game 1 ({ANNA} vs {BORIS}) was annulled, and game 13 replaced it" in told
    assert f",{PIRATE}," in (tmp_path / "marks.csv").read_text("utf-8")
    assert sb("standings", "--json").json["annulled_games"] == [
        {"id": 1, "players": [MARKUP, PIRATE], "replaced_by": 13}
    ]


@pytest.mark.parametrize(
    ("lang", "wanted"),
    [
        ("en", ["Game 2 ", "status 3", "same fleet", "The bot has a warning", "cannot run"]),
        ("ru", ["Партия 2 ", "кодом 3", "повторил", "У бота есть предупреждение", "запускается"]),
    ],
    ids=["en", "ru"],
)
def test_paper_gets_whole_names_causes_warnings_and_an_open_game_once(report, visit, lang, wanted):
    page = visit(report(lang).as_uri() + "#game-2")
    text = printed(page)
    causes = ["SIGSEGV", ", ".join(SEGFAULTS), ", ".join(EXITS)]
    assert [each for each in (*wanted, *causes, VERA, "gleb") if each not in text] == []
    assert text.count(wanted[0]) == text.count("<i>oops") == 1

    as_on_paper(page)
    assert overflowing(page) == []
    assert page.locator("#standings th:visible").count() == page.locator("#standings th").count()
    lines = page.locator("#standings a").evaluate_all("a => a.map(e => e.getClientRects().length)")
    assert lines[1] == 1
    assert max(lines) <= 2  # The other two names have over fifty letters.


def test_a_cross_table_too_wide_for_paper_is_cut_into_blocks(sb, report, visit, monkeypatch):
    path = report()
    monkeypatch.setattr(tournament, "_CROSS_WIDTH", 6)
    sb("standings", "--html", path)
    blocks = visit(path).locator("#cross table").all()
    assert [each.locator("thead th").all_inner_texts() for each in blocks] == [["1", "2"], ["3"]]
    assert blocks[1].locator("a").all_inner_texts() == ["4:0", "4:0"]


def test_a_page_that_would_be_too_large_keeps_the_games_that_fit(sb, report, visit, monkeypatch):
    path = report("ru")
    limit = path.stat().st_size - 1
    monkeypatch.setattr(tournament, "MOST_BYTES", limit)
    sb("standings", "--html", path, "--lang", "ru")
    assert path.stat().st_size <= limit
    page = visit(path)
    held = set(page.evaluate("Object.keys(pageData())"))
    assert 1 < len(held) < 13
    assert f"часть партий: {len(held - {'1'})}." in page.inner_text("main")
    offered = page.locator(".games [href]").evaluate_all("all => all.map(a => a.hash)")
    assert set(offered) == {f"#game-{each}" for each in held}
