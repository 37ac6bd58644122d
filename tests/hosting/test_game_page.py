"""The guest's page in Chromium, as people use it: on a phone, and on a slow or a broken link."""

import json
import re
import time
from dataclasses import replace
from datetime import datetime, timedelta

import pytest

from seabattle.hosting import attendance
from seabattle.rules.cells import Letters
from seabattle.rules.ruleset import Rules, Turns
from tests.browsers import PHONE, SIDEWAYS, box, in_view, is_whole, printed
from tests.hosting.hosts import until
from tests.samples import FLEET2, decks, water

pytestmark = pytest.mark.slow

TINY = Rules(size=5, ships=(3, 1))
LONG_NAME = "Константин Константинович Константинопольский-Задунайский"
PHONES = pytest.mark.parametrize(
    "phone",
    [{"phone": True, "locale": "ru-RU"}, {"phone": True, "viewport": SIDEWAYS}],
    ids=["upright in Russian", "sideways in English"],
)
MOVES = re.compile("/(place|fire|name)[?]")
ROUTES = re.compile("/g/.+/")


def cell(page, name):
    return page.locator(f".board:visible button[aria-label^='{name},']")


def marked(page, board, mark):
    labels = "cells => cells.map(cell => cell.ariaLabel.split(',')[0])"
    return page.locator(f"#{board} .{mark}").evaluate_all(labels)


def settled(page):
    """Wait until the page has the news, and no move is waiting."""
    page.locator("#bar[aria-busy=false]").wait_for(state="attached")
    return page


def press(page, *buttons):
    for button in buttons:
        page.click(f"#{button}")
    settled(page)


def sees(page, text):
    page.locator("#news").get_by_text(text).wait_for()


def fire(page, name):
    cell(page, name).click()
    page.click("#fire")


def double_tap(page, target):
    """Touch twice. The touches carry their own times, so a busy machine cannot part them."""
    area, now = target.bounding_box(), time.time()
    finger = {"x": area["x"] + area["width"] / 2, "y": area["y"] + area["height"] / 2}
    session = page.context.new_cdp_session(page)
    for step, points in enumerate([[finger], []] * 2):
        touch = {"type": "touchStart" if points else "touchEnd", "touchPoints": points}
        session.send("Input.dispatchTouchEvent", touch | {"timestamp": now + step * 0.06})


class HeldMoves:
    """A link so slow that no move of the page reaches the host until it is released."""

    def __init__(self, page):
        self._held, self._holding = [], True
        page.route(
            MOVES, lambda move: self._held.append(move) if self._holding else move.fallback()
        )

    def release(self):
        self._holding = False
        for move in self._held:
            move.fallback()


def set_hidden(page, *, hidden):
    """Headless Chromium never hides a tab, so the page is only told that it has been hidden."""
    page.evaluate(
        """value => {
          Object.defineProperty(document, "hidden", { value, configurable: true });
          document.dispatchEvent(new Event("visibilitychange"));
        }""",
        hidden,
    )


def shots(caller):
    return [event["cell"] for event in caller.get().json()["events"] if event["type"] == "shot"]


def fleet(caller):
    news = caller.get().json()
    return [ship["ship"] for ship in news["players"][str(news["seat"])]["ships"]]


def test_a_phone_on_a_slow_link_and_a_keyboard_play_a_game_and_a_rematch(host, visit):
    one, two, watching = host.game(rules=TINY)
    phone, desk = visit(two.link + ").", phone=True), visit(one.link)
    watcher = visit(watching.link, locale="ru-RU")
    slow = {"offline": False, "latency": 150, "downloadThroughput": 50e3, "uploadThroughput": 20e3}
    network = phone.context.new_cdp_session(phone)
    network.send("Network.enable")
    network.send("Network.emulateNetworkConditions", slow)

    phone.fill("#name", "<b>Ann")
    press(phone, "save", "rotate")
    cell(phone, "E5").tap()
    assert marked(phone, "placing", "deck") == ["E3", "E4", "E5"]
    cell(phone, "D2").tap()
    sees(phone, "may not touch")
    cell(phone, "A1").tap()
    press(phone, "ready")

    cell(desk, "A1").focus()
    for key in ["Enter", "ArrowDown", "ArrowDown", "Enter", "ArrowUp", "Enter"]:
        desk.keyboard.press(key)
    assert marked(desk, "placing", "deck") == ["A1", "B1", "C1", "A3"]
    press(desk, "ready")

    sees(desk, "Your turn")
    cell(desk, "A1").focus()
    for key in ["ArrowRight", "Enter", "Enter"]:
        desk.keyboard.press(key)
    sees(phone, "Player 1 fires: B1 miss")
    for name in ("A3", "E5", "A1"):  # One tap only aims.
        cell(phone, name).tap()
    assert marked(phone, "board-1", "aimed") == ["A1"]
    cell(phone, "A1").tap()
    sees(watcher, "<b>Ann стреляет: A1 ранен")
    assert marked(watcher, "boards", "deck") == marked(phone, "board-1", "deck") == []
    for name in ("B1", "C1", "A3"):
        fire(settled(phone), name)
    sees(phone, "You win!")
    sees(desk, "<b>Ann wins: your whole fleet is sunk")
    assert marked(desk, "board-2", "deck") == ["A1", "E3", "E4", "E5"]
    assert "<b>Ann places E3-E5" in desk.inner_text("#log")

    press(desk, "rematch")
    sees(phone, "Player 1 offers a rematch")
    press(phone, "rematch")
    press(watcher, "watch")
    sees(watcher, "расставляет корабли")
    press(phone, "surrender", "confirm")
    sees(desk, "You win!")
    sees(phone, "you gave up")
    assert in_view(phone, "#status")


def test_a_replaced_link_leaves_a_lasting_notice_and_no_moves(host, visit, sb):
    one, two, _watcher = host.battle()
    page, idle = settled(visit(one.link, phone=True)), settled(visit(two.link))
    before, link = box(page, "#board-2"), HeldMoves(page)
    fire(page, "B1")
    sb("links", "--replace", 1, "--replace", 2)
    link.release()
    sees(idle, "This link no longer works")
    sees(page, "did not accept your shot at B1")
    sent = []
    page.on("request", lambda request: sent.append(request.url))
    double_tap(page, cell(page, "C1"))
    set_hidden(page, hidden=False)
    assert page.inner_text("#status") == "This link no longer works."
    assert "Ask for the new link" in page.inner_text("#notice")
    assert (sent, page.locator("#bar button:visible").count()) == ([], 0)
    assert box(page, "#board-2") == before


@pytest.mark.parametrize(("locale", "advice"), [("en", "send the link"), ("ru", "прислать ссылку")])
def test_a_wrong_address_gives_a_readable_page_that_says_what_to_do(
    host, visit, sb, locale, advice
):
    one, two, _watcher = host.game()
    sb("links", "--replace", 2)
    page = visit(host.base + "/", phone=True, locale=locale)
    for address in (host.base + "/", two.link, one.link[:-9], host.base + "/g/"):
        assert page.goto(address).status == 404
        assert advice in page.inner_text("main")
        assert in_view(page, "main")
        assert page.evaluate("innerWidth") == 360


def test_seven_windows_of_one_browser_all_move_and_all_hear(host, visit):
    games = [host.game(rules=TINY) for _window in range(7)]
    for one, two, _watcher in games:
        for player in (one, two):
            player.post("place", ships=["A3-C3", "A5"], confirm=True)
    pages = [visit(games[0][0].link, viewport=SIDEWAYS)]
    for one, _two, _watcher in games[1:]:
        pages.append(pages[0].context.new_page())
        pages[-1].goto(one.link)
    for page in pages:
        cell(page, "B1").dblclick()
        sees(page, "B1 miss")
    for _one, two, _watcher in games:
        two.post("fire", cell="E1")
    for page in pages:
        sees(page, "E1 miss")
    # The host ends idle streams in time, which would let the moves above through in any case.
    assert sum(page.evaluate("stream?.readyState < EventSource.CLOSED") for page in pages) <= 1


def test_a_hidden_tab_gives_up_its_stream_and_still_tells_of_its_turn(host, visit):
    one, two, _watcher = host.battle()
    page = visit(two.link)
    page.wait_for_function("() => stream?.readyState === EventSource.OPEN")
    set_hidden(page, hidden=True)
    one.post("fire", cell="B1")
    until(lambda: page.title().startswith("Your turn"))
    assert page.evaluate("stream.readyState === EventSource.CLOSED")
    two.post("fire", cell="J8")
    set_hidden(page, hidden=False)
    sees(page, "J8 miss")


@PHONES
def test_the_opponents_whole_turn_is_told_beside_my_own_board(host, visit, phone):
    one, two, _watcher = host.battle(names=(LONG_NAME, None))
    page = settled(visit(two.link, **phone))
    parts = ["#status", "#turn", "#presence", "#board-1", "#board-2", "#fire"]
    places = [box(page, part) for part in parts[3:]]
    short = ["C1", "G10", "B1"]
    long = [*(name for name in decks(FLEET2)[:-1] if name not in short), "J8"]
    for turn, answer in ((short, "J8"), (long, "J9")):
        for name in turn:
            one.post("fire", cell=name)
        sees(page, turn[-1])
        told = " ".join(page.inner_text("#turn").split())
        assert re.findall(r"[A-J]\d+", told) == turn
        if turn is short:
            assert told.endswith(("C1 sunk, G10 hit, B1 miss.", "C1 убит, G10 ранен, B1 мимо."))
        assert sorted(marked(page, "board-2", "fresh")) == sorted(turn)
        assert [part for part in parts if not in_view(page, part)] == []
        assert places == [box(page, part) for part in parts[3:]]
        two.post("fire", cell=answer).raise_for_status()


@PHONES
def test_advice_goes_when_the_game_moves_on_and_no_news_is_cut_off(host, visit, phone):
    one, two, _watcher = host.battle(names=(LONG_NAME, None))
    page = settled(visit(two.link, **phone))
    first, last = decks(FLEET2)[:14], decks(FLEET2)[14:]
    for name in (*first, "J8"):
        one.post("fire", cell=name)
    sees(page, "J8")
    press(page, "abandon")
    assert page.inner_text("#notice")
    assert is_whole(page, "#news")

    two.post("fire", cell="J8")
    for name in last:
        one.post("fire", cell=name)
    one.post("rematch")
    page.locator("#offer span").wait_for()
    assert page.inner_text("#notice") == ""  # It is out of date.
    assert re.findall(r"[A-J]\d+", page.inner_text("#turn")) == last
    assert [part for part in ("#status", "#offer", "#turn") if not in_view(page, part)] == []


def test_paper_gets_the_whole_protocol(host, visit):
    one, two, _watcher = host.battle()
    for name in decks(FLEET2):
        one.post("fire", cell=name)
    page = settled(visit(two.link, phone=True))
    text = printed(page)
    assert [line for line in page.locator("#log li").all_inner_texts() if line not in text] == []
    assert "New game" in text
    assert "Русский" not in text


def test_a_shot_waits_in_sight_through_the_hosts_death_and_a_reload(start_sb, visit, sb):
    def start_host(*options):
        process = start_sb("host", "--json", "--bind", "127.0.0.1", "--port", 0, *options)
        return process, json.loads(process.stdout.readline())

    process, hosted = start_host("--size", 5, "--ships", "3,1", "--first", 2)
    sb("place", "A1-C1", "E5")
    page = visit(link := hosted["links"]["2"], phone=True)
    press(page, "shuffle", "ready")
    before = box(page, "#board-1")
    process.kill()
    process.wait()
    double_tap(page, cell(page, "B1"))
    sees(page, "The host does not answer")
    double_tap(page, cell(page, "C1"))  # This shot is not kept, as the first may be a miss.
    assert page.inner_text("#status") == "Your shot at B1 is waiting."
    assert (marked(page, "board-1", "waiting"), box(page, "#board-1")) == (["B1"], before)

    with pytest.raises(Exception, match="ERR_CONNECTION_REFUSED"):
        page.reload()
    start_host("--game", hosted["game"])
    page.goto(link)
    sees(page, "You fire: B1 hit")
    assert settled(page).inner_text("#notice") == ""
    assert sb("show", "--json").json["shots"] == {"1": 0, "2": 1}


@pytest.mark.parametrize("meanwhile", [None, "B1", "D1"], ids=["lost", "played", "overtaken"])
def test_a_shot_that_waits_over_a_reload_is_played_once_or_plainly_dropped(host, visit, meanwhile):
    one, two, _watcher = host.battle()
    page = settled(visit(one.link, phone=True))
    page.route(ROUTES, lambda request: request.abort())
    fire(page, "B1")
    page.reload()
    sees(page, "The host does not answer")
    assert page.inner_text("#status") == "Your shot at B1 is waiting."
    if meanwhile:  # The shot got through and its answer was lost, or another device has fired.
        one.post("fire", cell=meanwhile)
        two.post("fire", cell="J8")
    page.unroute(ROUTES)
    dropped = "did not accept your shot at B1" in settled(page).inner_text("#notice")
    assert (shots(one), dropped) == ([meanwhile, "J8"] if meanwhile else ["B1"], meanwhile == "D1")


def test_a_new_tab_sends_the_shot_that_a_closed_tab_could_not(host, visit):
    one, _two, _watcher = host.battle()
    page = settled(visit(one.link, phone=True))
    page.route(ROUTES, lambda request: request.abort())
    fire(page, "B1")
    sees(page, "Your move will be sent when it is back")
    new_tab = page.context.new_page()
    page.close()
    new_tab.goto(one.link)
    sees(new_tab, "You fire: B1 miss")
    assert one.secret not in settled(new_tab).evaluate("JSON.stringify(localStorage)")


def test_quick_taps_on_a_slow_link_place_the_ships_where_they_were_seen(host, visit):
    _one, two, _watcher = host.game()
    page = settled(visit(two.link, phone=True))
    link = HeldMoves(page)
    for name in ("A1", "A3", "F7", "H7", "A5"):  # The fourth tap lifts the third ship again.
        cell(page, name).tap()
    page.tap("#rotate")
    double_tap(page, cell(page, "J1"))
    double_tap(page, cell(page, "J5"))
    cell(page, "F9").tap()
    double_tap(page, page.locator("#undo"))
    seen = marked(page, "placing", "deck")
    assert (marked(page, "placing", "waiting"), fleet(two)) == (seen, [])
    link.release()
    assert marked(settled(page), "placing", "deck") == seen
    assert fleet(two) == ["A1-D1", "A3-C3", "A5-C5", "J1-J2", "J5-J6"]
    double_tap(page, cell(page, "A8"))
    settled(page)
    assert fleet(two)[5:] == ["A8-A9"]


def test_a_ship_that_the_host_refuses_goes_alone_and_says_why(host, visit):
    _one, two, _watcher = host.game(rules=Rules(size=5, ships=(5, 1, 1)))
    page = settled(visit(two.link, phone=True))
    link = HeldMoves(page)
    page.tap("#hand [value='1']")
    for name in ("B2", "D4"):
        cell(page, name).tap()
    page.tap("#fill")
    link.release()
    assert "no room" in settled(page).inner_text("#notice")
    assert (fleet(two)[0], len(fleet(two))) == ("B2", 3)


@PHONES
def test_all_that_placing_needs_is_in_sight(host, visit, phone):
    _one, two, _watcher = host.game()
    page = settled(visit(two.link, **phone))
    parts = [
        "rotate",
        "shuffle",
        "fill",
        "undo",
        "clear",
        "ready",
        "hand",
        "placing",
        "name",
        "tip",
    ]
    assert [part for part in parts if not in_view(page, f"#{part}")] == []
    for size in (PHONE["viewport"], SIDEWAYS):
        page.set_viewport_size(size)
        assert page.evaluate("document.documentElement.scrollWidth") == size["width"]
        spills = "buttons => buttons.filter(each => each.scrollWidth > each.clientWidth).length"
        assert page.locator("#bar button").evaluate_all(spills) == 0


def test_a_reload_keeps_the_result_and_the_offer_until_it_is_accepted(host, visit):
    one, two, watching = host.battle(letters=Letters.RU)
    page = visit(two.link, phone=True, locale="ru-RU")
    press(page, "surrender", "confirm")
    assert page.inner_text("#status") == "Какая жалость… Побеждает Игрок 1: вы сдались."
    one.post("rematch")
    page.reload()
    for each in (page, visit(two.link, locale="ru-RU")):
        sees(each, "Игрок 1 предлагает реванш")
        sees(each, "вы сдались")
    watcher = visit(watching.link)
    sees(watcher, "Player 1 wins by surrender")
    sees(watcher, "Player 1 offers a rematch")
    press(watcher, "watch")
    sees(watcher, "is placing ships")
    watcher.reload()
    sees(watcher, "is placing ships")
    sees(visit(one.link), "Place your ships")
    press(page, "rematch")
    page.reload()
    settled(page).get_by_text("English").tap()
    sees(page, "Place your ships")


def test_a_mistyped_name_is_corrected_in_its_field(host, visit):
    one, two, _watcher = host.battle(names=(None, "Anm"))
    page = settled(visit(two.link, phone=True))
    assert page.input_value("#name") == "Anm"
    page.fill("#name", "Ann")
    one.post("fire", cell=water(FLEET2)[0])
    sees(page, "Your turn")
    press(page, "save")
    page.fill("#name", " ")
    page.keyboard.press("Enter")
    assert settled(page).input_value("#name") == one.get().json()["players"]["2"]["name"] == "Ann"


def test_the_page_tells_whether_the_opponent_is_here(host, visit, monkeypatch):
    monkeypatch.setattr("seabattle.hosting.wire.HEARTBEAT", 0.2)
    monkeypatch.setattr("seabattle.hosting.server.visitors.LEASE", timedelta(seconds=1))
    one, two, _watcher = host.game()
    page = visit(one.link, phone=True, timezone_id="Asia/Vladivostok")
    sees(page, "Player 2 has not joined yet")
    other = visit(two.link, locale="ru-RU")
    sees(page, "Player 2 is connected")
    sees(other, "Игрок 1 в сети")
    other.close()
    sees(page, "Player 2 was last seen")
    seen = datetime.fromisoformat(one.get().json()["presence"]["2"]["last_seen"])
    sees(page, f"{seen + timedelta(hours=10):%H:%M}")


def test_a_game_is_abandoned_only_on_its_terms_and_has_no_winner(host, visit, monkeypatch):
    one, two, watcher = host.battle()
    page = visit(one.link, phone=True)
    fire(settled(page), "A1")
    press(settled(page), "abandon")
    sees(page, "once your opponent has had the move")
    fire(page, "B1")
    press(settled(page), "abandon")
    sees(page, "If your opponent stays away, you can abandon the game from")

    monkeypatch.setattr(attendance, "FAIR_CHANCE", timedelta())
    monkeypatch.setattr("seabattle.hosting.absence.DAY", timedelta())
    page.reload()
    press(settled(page), "abandon", "play-on")
    assert one.get().json()["phase"] == "battle"
    press(page, "abandon", "confirm")
    for each in (page, visit(watcher.link)):
        sees(each, "The game was abandoned, and has no winner.")
        assert each.inner_text("#status") == "The game was abandoned, and has no winner."
        assert "won" not in each.get_attribute("#news", "class")
    assert two.get().json()["reason"] == "abandoned"


def test_a_salvo_waits_whole_but_no_shot_waits_for_the_next_turn(host, visit):
    one, two, _watcher = host.game(rules=replace(TINY, turns=Turns.SALVO))
    for player in (one, two):
        player.post("place", ships=["A3-C3", "A5"], confirm=True)
    page = settled(visit(one.link, phone=True))
    link = HeldMoves(page)
    for name in ("A1", "A1", "C1", "E1"):
        double_tap(page, cell(page, name))
    sees(page, "Your shot at A1, C1 is waiting")
    link.release()
    sees(page, "You fire: A1 miss, C1 miss.")
    settled(page)
    assert shots(one) == ["A1", "C1"]


def test_the_page_plays_with_no_storage_and_with_no_stream(host, visit):
    one, two, _watcher = host.battle()
    page = visit(host.base + "/", phone=True)
    page.add_init_script(
        """for (const name of ["localStorage", "sessionStorage"]) {
          Object.defineProperty(window, name, { get() { throw new Error("It is forbidden."); } });
        }"""
    )
    page.goto(one.link)
    fire(page, "B1")
    sees(page, "B1 miss")
    two.post("fire", cell="J8")
    sees(page, "J8 miss")


def test_a_move_whose_request_hangs_is_sent_again(host, visit):
    one, _two, _watcher = host.battle()
    page = visit(host.base + "/", phone=True)
    page.clock.install()
    page.goto(one.link)
    hung = []
    page.route(MOVES, lambda move: move.fallback() if hung else hung.append(move))
    fire(page, "B1")
    until(lambda: page.title() and hung)
    page.clock.fast_forward(6000)
    sees(page, "You fire: B1 miss")
    assert shots(one) == ["B1"]


def test_the_result_stays_when_the_host_leaves_just_after_the_last_shot(host, visit):
    one, two, _watcher = host.game(rules=Rules(size=5, ships=(1,)))
    for player in (one, two):
        player.post("place", ships=["A1"], confirm=True)
    page = settled(visit(two.link, phone=True))
    one.post("fire", cell="A1")
    until(lambda: not host.server.see_guests_off(lambda: None))
    host.stop()
    sees(page, "a rematch has to wait")
    assert page.inner_text("#status") == "Player 1 wins: your whole fleet is sunk."
