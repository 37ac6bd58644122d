"""The routes, as docs/network.md promises them."""

import json
import re
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import quote

import pytest

from seabattle.games.saved_game import load
from seabattle.hosting.links import Link
from seabattle.hosting.wire import MOVE_FIELDS
from seabattle.rules.cells import Letters
from seabattle.rules.events import Shot
from seabattle.rules.fleet import Fleet
from seabattle.rules.ruleset import Rules
from tests.hosting.hosts import HTTP, Caller, ships, timeless
from tests.samples import FLEET, FLEET2, decks, water


def test_both_place_at_once_whatever_the_other_has_done_meanwhile(host):
    one, two, _watcher = host.game()
    assert one.post("place", after=1, ships=["A1-A4"]).json()["players"]["1"]["unplaced"][0] == 3
    news = two.post("place", after=1, auto=True).json()
    assert (news["action"], news["players"]["2"]["unplaced"]) == ("place", [])
    shuffled = two.post("place", clear=True, auto=True).json()
    assert shuffled["players"]["2"]["ships"] != news["players"]["2"]["ships"]
    assert two.post("place", confirm=True).json()["action"] == "wait"
    assert one.post("place", after=2, auto=True, confirm=True).json()["action"] == "fire"


def test_a_dry_run_answers_as_the_move_would_and_saves_nothing(host):
    _one, two, _watcher = host.game()
    two.post("place", ships=["A1-A4"])
    assert two.post("place", ships=["B1"], dry_run=True).json()["error"] == "bad_fleet"
    assert two.post("place", ships=["C1"], dry_run=True).json()["version"] == 2


@pytest.mark.parametrize(
    ("route", "body"),
    [("place", {"clear": True, "auto": True}), ("name", {"name": "Ann"}), ("surrender", {})],
)
def test_a_move_sent_again_is_played_once_even_after_a_restart(host, route, body):
    one, two, _watcher = host.game()
    one.post("name", name="Bob")
    first = two.post(route, after=1, **body).json()
    host.stop()
    host.start()
    assert timeless(two.post(route, after=1, **body).json()) == timeless(first)
    assert two.post("place", after=1, ships=["J10"]).json()["error"] == "conflict"


def test_a_shot_sent_many_times_at_once_is_played_once(host, store):
    one, _two, _watcher = host.battle()
    after = one.get().json()["version"]
    with ThreadPoolExecutor(6) as pool:
        sent = pool.map(lambda _n: one.post("fire", after=after, cell="C1"), range(6))
    assert {reply.status_code for reply in sent} == {200}
    assert sum(isinstance(event, Shot) for event in load(store).events) == 1


def test_the_stream_resumes_and_tells_of_commands_the_end_and_a_rematch(host, sb):
    one, two, _watcher = host.battle()
    stream = two.stream({"Last-Event-ID": "21"}, round=1, after=0)
    assert [event["seq"] for event in next(stream)["events"]] == [22, 23]
    assert sb("fire", water(FLEET2)[0]).status == 0
    assert [event["text"] for event in next(stream)["events"]] == ["Player 1 fires at B1: miss"]
    assert one.post("rematch").json()["error"] == "unfinished"
    two.post("surrender")
    whole = next(stream)["whole"]
    assert [line["ship"] for line in whole[1:11]] == ships(FLEET)
    again = one.post("rematch").json()
    assert (next(stream)["rematch"], again["round"], again["action"]) == (1, 2, "place")
    assert two.post("rematch").json()["rounds"] == two.get().json()["round"] == 2
    assert (again["events"][0]["first"], sb("show", "--json").json["id"]) == (2, 1)


def test_each_request_has_its_own_language_and_the_games_alphabet(host):
    one, _two, _watcher = host.game(letters=Letters.RU, rules=Rules.named("quick"))
    russian = HTTP.get(f"{one.link}/state", headers={"Accept-Language": "de,ru-RU;q=0.8,en;q=0.5"})
    assert re.search("[а-я]", russian.json()["status"][0])
    assert one.get(lang="en").json()["status"] == ["Place your ships."]
    assert one.get().json()["columns"] == "АБВГДЕЖ"
    assert "Б1" in one.post("place", ships=["A1", "B1"]).json()["message"]


def seen_by(host, viewer, fleets):
    """Play two misses, and give all that the routes tell this viewer, without times and ids."""
    callers = host.game()
    one, two, me = *callers[:2], callers[viewer]
    told = [HTTP.get(me.link)]
    for player, fleet in zip((one, two), fleets, strict=True):
        told += [me.post("place", dry_run=True, ships=["A1"]), me.post("place", remove=["J9"])]
        player.place(fleet)
    one.post("fire", cell="J8")
    two.post("fire", cell="J8")
    told += [me.post("abandon")]
    told += [me.get(), me.get(round=2), me.get(lang="ru"), me.post("rematch")]
    told += [me.post("fire", cell="J8"), me.post("hint", cell="A1"), me.post("name", name="Ann")]
    told += [me.post("abandon"), me.post("surrender", after=0), HTTP.get(me.link + ").")]
    told += [HTTP.get(me.link + end, headers={"Accept": "text/html"}) for end in ("0", "/log")]
    assert {reply.url.path.rpartition("/")[2] for reply in told} >= {*MOVE_FIELDS, "rematch"}
    text = "".join(reply.text for reply in told) + json.dumps(next(me.stream(presence="")))
    text = re.sub(r"[-0-9]{10} [0-9:]{5}", "", text)  # The time from which one may abandon.
    return re.sub(r'"(at|last_seen|abandon_from|uuid|series)": "[^"]*"|from [\d :-]+', "", text)


@pytest.mark.slow
@pytest.mark.parametrize("viewer", [0, 1, 2], ids=["one", "two", "watcher"])
def test_no_route_tells_two_games_apart_by_what_the_viewer_may_not_know(host, viewer):
    other = Fleet.parse("A1-D1 A3-C3 A5-C5 A7-B7 A9-B9 E3-F3 J1 J3 J5 H5")
    differing = [FLEET if viewer == 0 else other, FLEET2 if viewer == 1 else other]
    assert seen_by(host, viewer, [FLEET, FLEET2]) == seen_by(host, viewer, differing)


def test_a_link_gives_one_seat_of_one_series_and_nothing_else(host):
    one, two, watcher = host.battle()
    host.game(names=("Other", None))
    assert two.post("fire", cell="A1").json()["error"] == "not_your_turn"
    assert two.post("fire", cell="A1", player=1).json()["error"] == "bad_request"
    assert [two.get(round=n).json()["error"] for n in (0, 2)] == ["no_round"] * 2
    assert "Other" not in two.get(game=2).text
    for route in ("place", "surrender", "rematch"):
        assert watcher.post(route).status_code == 403
    assert [each["ships"] for each in watcher.get().json()["players"].values()] == [None, None]
    assert Caller(one.link[:-1]).get().json()["error"] == "bad_link"
    for path in ("/", "/games.db", f"/g/{two.secret}/%2e%2e/games.db", f"/g/{two.secret}/state/"):
        assert HTTP.get(host.base + path).json()["error"] == "no_route"
    assert HTTP.get(one.link).headers["Referrer-Policy"] == "no-referrer"


def test_a_replaced_link_stops_at_once_and_the_others_go_on(host, sb):
    one, two, _watcher = host.battle()
    stream = two.stream()
    next(stream)
    links = sb("links", "--replace", 2, "--json").json["links"]
    assert two.post("surrender", after=23).json()["error"] == "bad_link"
    assert list(stream) == []
    assert (links["1"], Caller(links["2"]).get().json()["seat"]) == (one.link, 2)


def test_a_salvo_counts_its_shots(host):
    rules = Rules.named("salvo")
    fleet = Fleet.parse("A1-E1 A2-D2 A3-C3 A4-C4 A5-B5", rules=rules)
    one, two, _watcher = host.game(rules=rules)
    one.place(fleet)
    two.place(fleet)
    left = [one.post("fire", cell=cell).json()["shots_left"] for cell in decks(fleet)[:5]]
    assert left == [4, 3, 2, 1, 4]
    assert two.get().json()["players"]["2"]["sunk"][0]["ship"] == "A1-E1"


def test_a_save_file_that_is_gone_is_not_named_to_the_guest(host, db):
    one, _two, _watcher = host.battle()
    db.rename(moved := db.with_name("moved"))
    reply = one.post("fire", after=23, cell="A1")
    assert (reply.status_code, db.name in reply.text) == (503, False)
    moved.rename(db)
    assert one.post("fire", after=23, cell="A1").json()["version"] == 24


ENDINGS = {
    ("surrender", "en"): ["by surrender.", "by surrender: you gave up.", "by surrender."],
    ("surrender", "ru"): ["Bob: соперник сдался.", "Bob: вы сдались.", "Bob: соперник сдался."],
    ("fire", "en"): ["enemy fleet is sunk.", "your whole fleet is sunk.", "enemy fleet is sunk."],
    ("fire", "ru"): ["флот соперника потоплен.", "ваш флот потоплен.", "флот соперника потоплен."],
}


@pytest.mark.parametrize(("route", "lang"), ENDINGS)
def test_the_end_is_told_truly_to_the_winner_the_loser_and_the_watcher(host, route, lang):
    callers = one, two, _watcher = host.game(rules=Rules(size=5, ships=(1,)), names=("Bob", "Ann"))
    for player in (one, two):
        player.post("place", ships=["A1"], confirm=True)
    (one.post(route, cell="A1") if route == "fire" else two.post(route)).raise_for_status()
    for caller, expected in zip(callers, ENDINGS[route, lang], strict=True):
        news = caller.get(lang=lang).json()
        assert news["status"][-1].endswith(expected)
        assert news["whole"][-1]["text"] + "." == news["status"][-1]


@pytest.mark.parametrize("left", [".", ")", ").", "/", "/)", "»,", "!", "]", "**", "_", "…", "%20"])
def test_a_link_works_with_the_punctuation_that_a_chat_left_on_it(host, left):
    _one, two, _watcher = host.game()
    assert HTTP.get(two.link + left).raise_for_status().text == HTTP.get(two.link).text
    for pasted in (two.link + left, f"({two.link}{quote(left, '%')}", f"**[{two.link[7:]}{left}\n"):
        assert Link.parse(pasted).url == two.link


def test_a_wrong_address_is_a_page_for_a_browser_and_stays_data_for_a_program(host):
    _one, two, _watcher = host.game()
    browser = {"Accept": "text/html,*/*;q=0.8", "Accept-Language": "ru"}
    for address, kind in {two.link[:-1]: "text/plain", host.base: "application/json"}.items():
        page, data = HTTP.get(address, headers=browser), HTTP.get(address)
        assert (page.status_code, data.status_code) == (404, 404)
        assert '<html lang="ru"' in page.text
        assert data.headers["Content-Type"].startswith(kind)
        assert HTTP.get(address, headers=browser | {"Sb-Protocol": "1"}).text[0] != "<"
    assert HTTP.get(f"{two.link}0/state", headers=browser).json()["error"] == "bad_link"
