"""The page of one game, as people use it: on a phone held either way, at a desk and on paper."""

import re

import pytest

from tests.browsers import PHONES, as_on_paper, box, in_view, is_whole, overflowing, printed

ANN = "</script><b>Ann"
LONG = "Константинопольская Александра Владимировна, седьмой Б!"
# Ann sinks a ship and wastes a shot beside it. The other misses. Ann hits a ship, and misses.
SHOTS = ["A1", "A2", "B1", "J10", "J1", "J5"]
LARGE = ".board:not(.small)"


@pytest.fixture
def replay(sb, fleets, prepared, tmp_path):
    """Give the page of a finished game in a language. The pages are made once for all the tests."""
    path = tmp_path / "game.html"

    def build():
        sb("new", "--mode", "hvh", "--name", ANN, "--name2", LONG, *fleets)
        for cell in SHOTS:
            sb("fire", cell)
        sb("surrender")
        pages = {}
        for lang in ("en", "ru"):
            assert sb("replay", "--html", path, "--lang", lang).status == 0
            pages[lang] = path.read_bytes()
        return pages

    def page_in(lang="en"):
        path.write_bytes(prepared(build)[lang])
        return path

    return page_in


def labels(page, board, mark):
    cells = page.locator(".board").nth(board).locator(f".cell.{mark}")
    return cells.evaluate_all("all => all.map(cell => cell.ariaLabel.split(',')[0])")


def step(page, count=1):
    for _ in range(count):
        page.locator("[data-step='1']").click()


@pytest.mark.slow
@PHONES
def test_every_shot_is_seen_on_a_phone_and_nothing_moves(replay, visit, lang, viewport):
    page = visit(replay(lang), phone=True, viewport=viewport)
    parts = [f"{LARGE} table", ".small", ".news", "[data-step='1']", "[data-mistake=next]"]
    assert all(in_view(page, part) for part in parts)
    assert overflowing(page) == []
    page.evaluate("scrollTo(0, 12)")
    places = [box(page, part) for part in parts]
    left, top, right, bottom = box(page, "[data-step='1']")
    assert min(right - left, bottom - top) >= 44
    assert places[0][2] - places[0][0] >= 300

    for number, cell in enumerate(SHOTS, 1):
        page.touchscreen.tap((left + right) / 2, (top + bottom) / 2)
        place = {"en": f"Shot {number} of 6", "ru": f"Выстрел {number} из 6"}[lang]
        page.locator(".news").get_by_text(place).wait_for()
        assert page.get_attribute(f"{LARGE} .fresh", "aria-label").startswith(f"{cell},")
        assert [box(page, part) for part in parts] == places
        assert in_view(page, f"{LARGE} table")
        assert is_whole(page, ".news")
    assert not re.search(r"(?i)\b(move|ход|ходу) \d", page.inner_text("main"))

    page.locator(".small").tap()
    assert page.inner_text(f"{LARGE} .caption span") == ANN
    assert [box(page, part) for part in parts] == places


@pytest.mark.slow
def test_a_long_name_changes_no_size_at_a_desk_and_the_boards_keep_their_sides(replay, visit):
    page = visit(replay(), viewport={"width": 1280, "height": 720}, color_scheme="dark")
    boards = [".board:first-child table", ".board:last-child table"]
    places = one, two = [box(page, board) for board in boards]
    assert (one[2] - one[0], one[1], one[3]) == (two[2] - two[0], two[1], two[3])
    for _ in SHOTS:
        page.keyboard.press("ArrowRight")
        assert [box(page, board) for board in boards] == places
    assert all(in_view(page, part) for part in [*boards, ".news", ".bar"])
    assert page.inner_text(".news strong") == f"{ANN} fires at J5: miss"


@pytest.mark.slow
def test_the_heat_map_has_a_legend_and_is_dull_where_there_is_no_chance(replay, visit):
    page = visit(replay(), phone=True)
    assert in_view(page, "#legend")  # The switch works before the first shot too.
    assert len(labels(page, 1, "heat")) == 100
    step(page, 6)  # No ship can be at I2, which touches a corner of the hit at J1.
    shades = page.locator(f"{LARGE} .heat").evaluate_all(
        """cells => cells.map(cell => {
          const { backgroundColor, backgroundImage } = getComputedStyle(cell);
          const [under, over] = [backgroundColor, backgroundImage].map(
            color => color.match(/[\\d.]+/g).map(Number)
          );
          const cover = backgroundImage.includes("rgba") ? over[3] : 1;
          return [Number(cell.textContent), under[1] + (over[1] - under[1]) * cover];
        })"""
    )
    chances, brightness = zip(*sorted(shades), strict=True)
    assert chances[0] == 0 < chances[1]
    assert list(brightness) == sorted(brightness)
    assert brightness[0] < brightness[1] < brightness[-1]
    assert in_view(page, "#legend")
    assert page.inner_text("#legend").split() == f"Chance of a hit: 0 {chances[-1]}% best".split()

    bar = box(page, ".bar")
    page.get_by_label("Heat map").tap()
    assert (labels(page, 1, "heat"), page.is_visible("#legend")) == ([], False)
    assert box(page, ".bar") == bar


@pytest.mark.slow
def test_the_review_and_the_graph_lead_to_their_shots(replay, visit):
    page = visit(replay(), phone=True)
    assert ANN in page.inner_text("h1")
    assert page.is_visible("#heading")  # The header cuts it short.
    assert page.locator(".figures th[scope=col]").all_inner_texts() == [ANN, LONG]
    page.get_by_label("Next mistake").tap()
    assert "B1 could not hit" in page.inner_text(".news")
    assert "B1 is next to a sunk ship" in page.inner_text(".news")
    assert labels(page, 1, "hull") == labels(page, 1, "sunk") == ["A1", "A2"]
    assert labels(page, 1, "cleared") == ["B2", "A3", "B3"]
    page.get_by_label("Ships").tap()
    assert len(labels(page, 1, "hull")) == 20

    graph = page.locator(".graph svg")
    size = graph.bounding_box()
    assert size["width"] > 250
    graph.tap(position={"x": size["width"] * 4 / 6, "y": 20})
    assert re.fullmatch(r"Shot 4 of 6: \d+%", page.inner_text("#now"))
    assert in_view(page, ".graph svg")
    assert len(page.get_attribute(".graph polyline", "points").split()) == 6

    page.get_by_role("link", name="The turning point was shot").tap()
    assert page.get_attribute(".graph .now", "x1") == page.get_attribute(".graph .turning", "x1")
    page.get_by_role("link", name="Shot 3: B1 could not hit").tap()
    assert labels(page, 1, "fresh") == ["B1"]
    assert in_view(page, f"{LARGE} .fresh")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("lang", "wanted", "unwanted"),
    [
        ("en", ["Shot 6 of 6", "Chance of winning", "Accuracy", "Shot 3: B1"], "Mistake"),
        ("ru", ["Выстрел 6 из 6", "Шанс на победу", "Точность", "Выстрел 3: в B1"], "Ошибка"),
    ],
    ids=["en", "ru"],
)
def test_paper_gets_the_end_of_the_game_and_its_review(replay, visit, lang, wanted, unwanted):
    page = visit(replay(lang), phone=True, color_scheme="dark")
    text = printed(page)
    assert [each for each in (*wanted, LONG) if each not in text] == []
    assert unwanted not in text
    assert labels(page, 0, "fresh") == []  # The screen is at the start again.

    as_on_paper(page)
    one, two = (box(page, f".board:{each}-child table") for each in ("first", "last"))
    assert (one[2] - one[0], one[1]) == (two[2] - two[0], two[1])
    assert overflowing(page) == []
    assert page.evaluate("getComputedStyle(document.body).backgroundColor") == "rgb(255, 255, 255)"


@pytest.mark.slow
def test_the_page_of_an_unfinished_game_holds_only_the_sunk_ships(sb, fleets, tmp_path, visit):
    sb("new", "--mode", "hvh", *fleets)
    for cell in SHOTS:
        sb("fire", cell)
    sb("replay", "--html", tmp_path / "game.html", "--player", 1, "--lang", "ru")
    text = (tmp_path / "game.html").read_text("utf-8")
    assert re.findall(r'"fleets":(.*?)]', text) == ['["","0010"']
    assert '<html lang="ru">' in text
    page = visit(tmp_path / "game.html", phone=True)
    step(page)
    assert page.inner_text(".news").split("\n")[0] == "Выстрел 1 из 6"


def test_a_plain_replay_starts_without_the_coach_or_the_computer(sb, sb_process, fleets):
    sb("new", "--mode", "hvh", *fleets)
    replay = sb_process("replay", 1, env={"PYTHONPROFILEIMPORTTIME": "1"})
    assert "New game" in replay.out
    assert "seabattle.games" in replay.err
    assert re.findall(r"seabattle\.(?:coach|ai)\b|numpy|textual", replay.err) == []
