"""Both sides can tell whether the other is connected, when it was last seen, and what it offers."""

import re
import signal
from datetime import timedelta
from threading import Thread

import pytest

from seabattle.hosting.attendance import FrontDesk
from seabattle.hosting.hosted_saves import HostedSaves
from seabattle.hosting.register import HostRole
from seabattle.hosting.server import serving
from seabattle.rules.events import Player
from seabattle.store.database import Store
from seabattle.store.json_values import stored_time
from tests.hosting.hosts import HTTP, Caller, until

pytestmark = pytest.mark.usefixtures("quick_heartbeat")

NEVER = {"connected": False, "last_seen": None}


def seen(caller, player):
    return caller.get().json()["presence"][str(player)]


def shown(sb, player):
    return sb("show", "--json").json["presence"][str(player)]


def following(caller, **query):
    stream = caller.stream(presence=1, **query)
    next(stream)
    return stream


def test_a_guest_is_connected_while_a_stream_is_open_and_last_seen_after_it(host, sb):
    _one, two, watcher = host.game()
    HTTP.get(two.link)  # A chat fetches the page for a preview.
    assert seen(watcher, 1) == seen(watcher, 2) == shown(sb, 2) == NEVER
    assert "Player 2 has not joined yet." in sb("show").out
    stream = following(two)
    assert seen(watcher, 2)["connected"]
    until(lambda: shown(sb, 2)["connected"])
    assert "Player 2 is connected." in sb("show").out
    assert "Player 2 is connected." in sb("show", "--brief").out
    assert "Игрок 2 в сети." in sb("show", "--lang", "ru").out
    assert sb("list", "--json").json["presence"]["2"]["connected"]
    stream.close()
    until(lambda: not shown(sb, 2)["connected"])
    assert "Player 2 was last seen less than a minute ago." in sb("show").out
    assert [event["type"] for event in sb("replay", "--json").json_lines] == ["game_started"]


def test_a_player_who_types_one_command_at_a_time_is_seen_at_each(host, sb, guest, clock):
    _one, two, watcher = host.game()
    guest("join", two.link)
    for player, run in ((1, sb), (2, guest)):
        clock.skip(hours=1)
        began = clock.now()
        run("show")
        until(lambda: seen(watcher, player)["last_seen"])  # noqa: B023 - it is called at once
        last = seen(watcher, player)
        assert stored_time(last["last_seen"]) > began - timedelta(seconds=1)
        assert not last["connected"]
    assert "Player 1 was last seen 1 hour ago." in guest("show").out
    assert guest("list", "--json").json["presence"]["1"] == seen(watcher, 1)


def test_a_window_that_polls_is_connected_until_it_stops(host, clock):
    _one, two, watcher = host.game()
    two.get(polling=1)
    assert seen(watcher, 2)["connected"]
    clock.skip(seconds=7)
    assert not seen(watcher, 2)["connected"]


def test_the_host_is_connected_while_a_terminal_follows_the_game(host, store, guest, clock):
    _one, two, _watcher = host.game()
    guest("join", two.link)
    session = HostedSaves(store).open()
    until(lambda: not session.refresh() and "Player 1 is connected." in guest("show").out)
    clock.skip(minutes=5)
    assert "Player 1 was last seen 5 minutes ago." in guest("show").out


def test_a_host_who_gave_link_1_away_is_not_taken_for_player_1(host, sb):
    host.game(HostRole.SERVES)
    assert shown(sb, 1) == NEVER


def test_a_change_of_presence_reaches_the_streams_that_ask_for_it(host):
    one, two, _watcher = host.game()
    asking, plain = following(one), one.stream()
    next(plain)
    other = following(two)
    news = next(news for news in asking if news["presence"]["2"]["connected"])
    assert (news["version"], news["events"]) == (1, [])
    other.close()
    assert next(asking)["presence"]["2"]["connected"] is False
    two.post("surrender")
    assert next(plain)["winner"] == 1


def test_a_connection_that_died_silently_stops_counting(host, sb, clock):
    _one, two, watcher = host.game()
    dead = following(two)
    last_sign = seen(watcher, 2)["last_seen"]
    clock.skip(seconds=31)
    assert list(dead) == []  # The host has ended it, and nobody opens another.
    # The player is still expected back. Asking also lets the host finish closing the stream.
    assert seen(watcher, 2)["connected"]
    clock.skip(seconds=7)
    assert seen(watcher, 2) == {"connected": False, "last_seen": last_sign}
    until(lambda: shown(sb, 2) == {"connected": False, "last_seen": last_sign})


def test_a_live_guest_stays_connected_however_long_it_thinks(host, guest, clock, tmp_path):
    _one, two, watcher = host.game()
    guest("join", two.link)
    session = HostedSaves(Store(tmp_path / "guest" / "games.db")).open()
    until(lambda: not session.refresh() and seen(watcher, 2)["connected"])
    before = seen(watcher, 2)["last_seen"]
    clock.skip(seconds=31)
    until(lambda: not session.refresh() and seen(watcher, 2)["last_seen"] > before)
    assert seen(watcher, 2)["connected"]
    assert not session.away


def test_the_last_sighting_outlives_the_host_and_a_restart(host, sb, guest, clock, impatient):
    _one, two, watcher = host.game()
    sb("show")
    guest("join", two.link)
    until(lambda: shown(guest, 1)["last_seen"])
    stream, last_seen = following(two), seen(watcher, 2)["last_seen"]
    host.stop()
    stream.close()
    assert shown(sb, 2) == {"connected": False, "last_seen": last_seen}
    clock.skip(days=3, minutes=1)
    assert "Player 2 was last seen 3 days ago." in sb("show").out
    assert "The opponent was last seen at 20" in guest("show").err
    host.start()
    assert seen(watcher, 2) == {"connected": False, "last_seen": last_seen}


@pytest.mark.parametrize("text", ["", "{", "[]", '{"visits": [[1, 2, 3, 4]], "served": [[]]}'])
def test_without_its_record_a_player_was_last_seen_at_their_last_move(host, sb, db, text):
    _one, two, watcher = host.game()
    moved = two.post("name", name="Kim").json()["events"][0]["at"]
    host.stop()
    for name in ("server.json", "terminal.json"):
        (db.with_name("games.db.presence") / name).write_text(text)
    host.start()
    assert shown(sb, 2)["last_seen"][:19] == seen(watcher, 2)["last_seen"][:19] == moved[:19]


def test_a_game_goes_on_where_presence_cannot_be_written(host, sb, db):
    host.stop()
    (folder := db.with_name("games.db.presence")).rename(db.with_name("elsewhere"))
    folder.touch()
    _one, two, watcher = host.start().battle()
    stream = following(two)
    assert (sb("fire", "A1").status, seen(watcher, 2)["connected"]) == (0, True)
    stream.close()


def test_a_local_game_has_no_presence(sb, db):
    assert not {"presence", "rematch_offered"} & sb("new", "--json").json.keys()
    assert not db.with_name("games.db.presence").exists()


@pytest.mark.parametrize("host_asks", [True, False])
def test_a_rematch_is_offered_until_the_other_player_moves_in_it(host, sb, guest, host_asks):
    one, two, watcher = host.game()
    guest("join", two.link)
    guest("surrender")
    asker, other, link = (sb, guest, two) if host_asks else (guest, sb, one)
    stream = following(link, round=1)

    def offered(run):
        return run("show", "--game", 1, "--json").json["rematch_offered"]

    assert not offered(other)
    asker("rematch")
    assert (offered(other), offered(asker)) == (True, False)
    assert f"Player {1 if host_asks else 2} offers a rematch." in other("show").out
    assert watcher.get(round=1).json()["rematch_offered"]
    next(news for news in stream if news["rematch_offered"])
    other("rematch")
    other("place", "--auto")
    assert not offered(other)
    assert next(news for news in stream if not news["rematch_offered"])["rematch"]


def test_a_finished_game_is_shown_without_its_host(host, guest):
    _one, two, _watcher = host.game()
    guest("join", two.link)
    guest("surrender")
    host.stop()
    assert guest("show", "--json").json["winner"] == 1


def test_a_host_of_the_last_release_tells_only_of_a_rematch(host, proxy, guest):
    new = ("presence", "rematch_offered", "may_abandon", "abandon_from")
    proxy.change = lambda path, news: {key: news[key] for key in news if key not in new}
    one, two, _watcher = host.game()
    assert "joined yet" not in guest("join", proxy.link(two)).out
    assert guest("abandon", "--json").error == "other_version"
    one.post("surrender")
    one.post("rematch")
    assert guest("show", "--json").json["rematch_offered"]


@pytest.mark.parametrize("wrong", [{"presence": 1}, {"may_abandon": "\x1b"}, {"abandon_from": "9"}])
def test_a_presence_of_the_wrong_form_is_refused(host, proxy, guest, wrong):
    proxy.change = lambda path, news: news | wrong
    assert guest("join", proxy.link(host.game()[1]), "--json").error == "bad_host"


def test_the_prompt_loop_tells_who_is_there(host, sb):
    _one, two, _watcher = host.battle()
    stream = following(two)
    until(lambda: shown(sb, 2)["connected"])
    assert sb("play", stdin="show\nquit").out.count("Player 2 is connected.") == 2
    stream.close()


@pytest.mark.slow
def test_the_prompt_loop_tells_when_the_opponent_comes_and_goes(host, start_sb):
    _one, two, _watcher = host.battle()
    loop = start_sb("play", "--plain")

    def wait_for(words):
        assert any(words in line for line in loop.stdout)

    wait_for("your shot")
    stream = following(two)
    wait_for("Player 2 is connected.")
    stream.close()
    wait_for("Player 2 was last seen")


def test_only_the_last_hour_of_serving_is_kept(store, clock):
    for _evening in range(5):
        clock.serve(25)
        clock.skip(hours=20)
    assert len(FrontDesk(store).attendance().served) == 3


class TestLeavingAfterTheLastShot:
    def test_the_host_waits_for_a_guest_who_is_between_two_streams(self, host, sb, monkeypatch):
        monkeypatch.setattr(serving, "_PARTING", 600)
        _one, two, _watcher = host.battle()
        sb("surrender")
        sb("rematch")
        told = []
        returning = Thread(target=lambda: told.append(two.get(round=1).json()["winner"]))
        assert host.server.see_guests_off(returning.start) == []
        returning.join()
        assert told == [Player.TWO]

    def test_an_open_stream_is_no_proof_until_its_guest_asks_again(self, host, sb, monkeypatch):
        monkeypatch.setattr(serving, "_PARTING", 0.3)
        _one, two, _watcher = host.battle()
        dead = following(two)
        sb("surrender")
        assert host.server.see_guests_off(lambda: None) == [1]
        assert list(dead)[-1]["winner"] == 2
        two.get()
        assert host.server.see_guests_off(pytest.fail) == []

    def test_nobody_waits_in_an_unfinished_game_or_for_a_guest_long_gone(self, host, sb, clock):
        host.battle()
        assert host.server.see_guests_off(pytest.fail) == []
        sb("surrender")
        clock.skip(minutes=6)
        assert host.server.see_guests_off(pytest.fail) == []

    @pytest.mark.slow
    def test_after_ctrl_c_the_host_serves_on_and_names_the_end_that_was_missed(self, start_sb, sb):
        running = start_sb("host", "--games", 2, "--bind", "127.0.0.1", "--port", 0)
        assert any("Ctrl+C stops it" in line for line in running.stderr)
        pupils = [Caller(sb("links", game, "--json").json["links"]["2"]) for game in (1, 2)]
        for game, pupil in enumerate(pupils, 1):
            pupil.get()
            sb("abandon", "--game", game)
        running.send_signal(signal.SIGINT)
        assert "Waiting a moment" in running.stderr.readline()
        assert pupils[0].get().json()["phase"] == "over"
        assert re.findall(r"has not seen how game (\d) ended", running.stderr.read()) == ["2"]
