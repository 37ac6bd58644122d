"""Whole games in a browser, against a host that runs as `sb host` does."""

import json

import pytest

TINY = ["--size", 5, "--ships", "3,1"]


@pytest.fixture
def start_host(start_sb):
    def start(*options):
        process = start_sb("host", "--json", "--bind", "127.0.0.1", *options)
        return process, json.loads(process.stdout.readline())

    return start


def cell(page, name):
    return page.locator(f"section:visible button[aria-label^='{name},']")


def marked(page, board, mark):
    cells = page.locator("section:visible .board").nth(board).locator(f".{mark}").all()
    return [each.get_attribute("aria-label").split(",")[0] for each in cells]


def settled(page):
    page.locator("main[aria-busy=false]").wait_for()


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()
    settled(page)


def sees(page, text):
    page.locator("#news, #remark, #trouble").get_by_text(text).wait_for()


def fire(page, name):
    sees(page, "Your turn")
    cell(page, name).click()
    press(page, f"Fire at {name}")


def test_a_phone_and_a_keyboard_play_a_game_and_a_rematch(start_host, visit):
    _host, hosted = start_host("--port", 0, *TINY)
    phone, desk = visit(hosted["links"]["2"], phone=True), visit(hosted["links"]["1"])
    watcher = visit(hosted["watch"], locale="ru-RU")

    phone.get_by_label("Your name").fill("<b>Ann")
    press(phone, "Save")
    press(phone, "Rotate")
    cell(phone, "E5").tap()
    settled(phone)
    assert marked(phone, 0, "deck") == ["E3", "E4", "E5"]
    cell(phone, "D2").tap()
    sees(phone, "touch")
    cell(phone, "A1").tap()
    press(phone, "Ready")
    assert phone.evaluate("document.documentElement.scrollWidth") == 360

    cell(desk, "A1").focus()
    for key in ["Enter", "ArrowDown", "ArrowDown", "Enter", "ArrowUp", "Enter"]:
        desk.keyboard.press(key)
        settled(desk)
    assert marked(desk, 0, "deck") == ["A1", "B1", "C1", "A3"]
    press(desk, "Ready")

    sees(desk, "Your turn")
    cell(desk, "A1").focus()
    for key in ["ArrowRight", "Enter", "Enter"]:
        desk.keyboard.press(key)
    sees(phone, "Player 1 fires at B1: miss")
    for name in ("A3", "E5", "A1"):  # One tap only aims.
        cell(phone, name).tap()
    assert marked(phone, 0, "aimed") == ["A1"]
    cell(phone, "A1").tap()
    sees(watcher, "<b>Ann стреляет в A1: ранен")
    assert (
        marked(watcher, 0, "deck") == marked(watcher, 1, "deck") == marked(phone, 0, "deck") == []
    )
    for name in ("B1", "C1", "A3"):
        fire(phone, name)
    sees(phone, "You win!")
    sees(desk, "<b>Ann wins")
    assert marked(desk, 0, "deck") == ["A1", "E3", "E4", "E5"]
    assert "<b>Ann places E3-E5" in desk.inner_text("#protocol")

    press(desk, "Play again")
    sees(phone, "Player 1 wants to play again")
    press(phone, "Play again")
    press(phone, "Surrender")
    phone.locator("dialog").get_by_role("button", name="Surrender").tap()
    sees(desk, "wins by surrender")
    sees(phone, "wins by surrender")
    assert phone.locator("#news").bounding_box()["y"] > -1


def test_a_browser_plays_the_terminal_across_the_hosts_death(start_host, visit, sb):
    host, hosted = start_host("--port", 0, *TINY)
    link = hosted["links"]["2"]
    page = visit(link)
    press(page, "Shuffle")
    own = marked(page, 0, "deck")
    press(page, "Ready")
    assert sb("place", "A1-C1", "E5").status == 0
    sees(page, "Player 1 to move")
    miss = next(name for name in ("A1", "E1", "A5", "E5") if name not in own)
    sb("fire", miss)
    fire(page, "A1")

    host.kill()
    host.wait()
    cell(page, "B1").dblclick()
    sees(page, "The host does not answer")
    start_host("--game", hosted["game"], "--port", link.split(":")[2].split("/")[0])
    sees(page, "fires at B1: hit")
    for name in ("C1", "E5"):
        fire(page, name)
    sees(page, "You win!")
    assert not page.locator("#trouble").is_visible()
    assert sb("show", "--json").json["shots"] == {"1": 1, "2": 4}
