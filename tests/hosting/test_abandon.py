"""Abandoning a hosted game: who may, from when, and how every reader then treats the game."""

import asyncio
import re
from datetime import datetime, timedelta
from types import SimpleNamespace

import pytest

from seabattle.hosting.register import HostRole
from seabattle.store.database import Store
from seabattle.store.json_values import stored_time
from tests.tui.user import playing

MISS = "J8"


def ending(run, *words):
    game = run("show", "--json", *words).json
    return game["phase"], game["winner"], game["reason"]


ABANDONED = ("over", None, "abandoned")


def allowed_from(refused, clock):
    """Give how long after the present moment a refusal says that the game can be abandoned."""
    (time, zone), *_ = re.findall(r"from (\d{4}-\d\d-\d\d \d\d:\d\d) UTC([+-][\d:]+)?", refused.err)
    return datetime.fromisoformat(time + (zone or "Z")) - clock.now()


def about(**time):
    return pytest.approx(timedelta(**time), abs=timedelta(minutes=3))


@pytest.fixture
def deserted(host, sb):
    """A battle in which the host has missed, and the guest has the move."""
    callers = host.battle()
    sb("fire", MISS)
    return callers


@pytest.mark.parametrize("player", [1, 2])
@pytest.mark.parametrize("placed", [False, True])
def test_either_player_may_before_the_first_shot(host, sb, guest, player, placed):
    _one, two, _watcher = host.battle() if placed else host.game()
    guest("join", two.link)
    assert two.get().json()["may_abandon"]
    first, last = (sb, guest)[player - 1]("abandon", "--json").json_lines
    assert (first["type"], first["player"]) == ("abandoned", player)
    assert (last["type"], last["winner"], last["reason"]) == ("game_ended", None, "abandoned")
    assert ending(sb) == ending(guest) == ABANDONED
    assert sb("abandon", "--json").error == guest("abandon", "--json").error == "game_over"


def test_too_early_both_are_refused_and_told_from_when(deserted, sb, guest, clock):
    one, two, _watcher = deserted
    guest("join", two.link)
    for run in (sb, guest):
        refused = run("abandon", "--json")
        assert (refused.status, refused.error) == (1, "not_abandoned")
        assert allowed_from(refused, clock) == about(days=1)
    assert "It is your move" in guest("abandon").err
    assert "сутки" in sb("abandon", "--lang", "ru").err
    reply, news = one.post("abandon"), one.get().json()
    assert (reply.status_code, reply.json()["error"]) == (409, "not_abandoned")
    assert stored_time(news["abandon_from"]) - clock.now() == about(days=1)
    assert (news["may_abandon"], news["phase"]) == (False, "battle")


def test_the_day_survives_a_restart(host, deserted, sb, clock):
    host.stop()
    clock.serve(61)
    clock.skip(hours=22)
    host.start()
    assert allowed_from(sb("abandon"), clock) == about(hours=1)
    clock.skip(hours=1)
    assert "“sb abandon”" in sb("show").out
    assert "has no winner" in sb("abandon").out


def test_the_day_begins_again_whenever_the_opponent_is_seen(host, deserted, sb, clock):
    clock.skip(hours=20)
    deserted[1].get()
    host.stop()
    clock.serve(61)
    clock.skip(hours=10)
    assert allowed_from(sb("abandon"), clock) == about(hours=13)


def test_the_day_begins_no_sooner_than_the_opponent_gets_the_move(host, sb, clock, monkeypatch):
    host.battle()
    host.stop()
    clock.serve(61)
    clock.skip(days=2)
    monkeypatch.setattr(
        "seabattle.games.draft.datetime", type("Later", (), {"now": lambda _zone: clock.now()})
    )
    sb("fire", MISS)
    assert allowed_from(sb("abandon"), clock) == about(days=1)


def test_an_opponent_who_is_connected_is_not_away(deserted, sb, clock):
    one, two, _watcher = deserted
    stream = two.stream()
    next(stream)
    assert one.get().json()["abandon_from"] is None
    assert allowed_from(sb("abandon"), clock) == about(days=1)


def test_days_in_which_the_host_did_not_serve_are_not_enough(host, deserted, sb, clock):
    host.stop()
    clock.skip(days=5)
    refused = sb("abandon")
    assert ("sb host --game 1" in refused.err, allowed_from(refused, clock)) == (
        True,
        about(hours=1),
    )
    clock.serve(40)
    clock.skip(days=1)
    assert allowed_from(sb("abandon"), clock) == about(minutes=20)
    clock.serve(21)
    assert sb("abandon").status == 0


def test_a_host_that_was_asleep_did_not_serve(deserted, clock):
    clock.skip(days=2)
    news = deserted[0].get().json()
    assert stored_time(news["abandon_from"]) - clock.now() == about(hours=1)


def test_a_guest_may_once_the_hosts_player_has_been_away_for_a_day(host, deserted, guest, clock):
    _one, two, watcher = deserted
    guest("join", two.link)
    guest("fire", MISS)
    host.stop()
    clock.serve(61)
    clock.skip(days=1)
    host.start()
    assert not watcher.get().json()["may_abandon"]
    assert watcher.post("abandon").json()["error"] == "watching"
    after = two.get().json()["version"]
    assert "Type “abandon”" in guest("play", stdin="quit").out
    assert guest("abandon").status == 0
    assert two.post("abandon", after=after).json()["version"] == after + 2  # It is sent again.


def test_the_prompt_loop_knows_the_word(host, sb):
    host.game()
    assert "has no winner" in sb("play", stdin="прервать").out


@pytest.mark.parametrize("added", [False, True])
def test_one_who_hosts_a_class_may_at_any_time(host, sb, guest, added):
    if added:
        host.game(HostRole.WATCHES)
    one, two, _watcher = host.battle(role=HostRole.SERVES if added else HostRole.WATCHES)
    one.post("fire", cell=MISS)
    guest("join", two.link)
    assert one.post("abandon").json()["error"] == "not_abandoned"
    assert sb("abandon", "--game", 1 + added, "--json").json_lines[0]["player"] is None
    assert ending(guest) == ABANDONED
    assert "The host abandons the game" in guest("replay").out


def test_on_a_terminal_the_host_of_a_class_is_asked_which_game(host, sb, terminal):
    for _game in range(3):
        host.game(HostRole.WATCHES)
    assert "No game was abandoned" in sb("abandon", stdin="\n").err
    sb("abandon", stdin="2\n")
    assert [game["reason"] for game in sb("list", "--json").json_lines] == [None, "abandoned", None]


def test_a_host_who_gave_both_links_away_keeps_to_the_terms(host, sb, clock):
    one, _two, _watcher = host.battle(role=HostRole.SERVES)
    one.post("fire", cell=MISS)
    assert sb("abandon", "--json").error == "not_abandoned"
    assert "S" not in str(sb("show", "--json").json["boards"])
    host.stop()
    clock.serve(61)
    clock.skip(days=1)
    assert sb("abandon", "--json").json_lines[0]["player"] is None


def test_a_game_on_one_machine_cannot_be_abandoned(sb):
    sb("new", "--mode", "hvh")
    assert sb("abandon", "--json").error == "not_hosted"


def test_a_guest_refuses_a_host_whose_player_abandons_on_their_own_move(host, proxy, sb, guest):
    one, two, _watcher = host.battle(role=HostRole.WATCHES)
    one.post("fire", cell="A1")
    guest("join", proxy.link(two))
    sb("abandon")

    def blame_the_player_on_turn(_path, news):
        news["whole"][-2]["player"] = 1
        return news

    proxy.change = blame_the_player_on_turn
    assert guest("show", "--json").error == "bad_host"


def read_in_every_way(run, tmp_path):
    """Check what the readers of a game that need no whole fleets make of an abandoned one."""
    assert "abandoned" in run("list").out
    assert "прервана" in run("list", "--lang", "ru").out
    assert run("list", "--json").json["reason"] == "abandoned"
    assert "abandons the game" in run("replay", "--boards").out
    assert run("replay", "--html", page := tmp_path / "page.html").status == 0
    assert "The game was abandoned" in page.read_text("utf-8")
    assert (
        run("stats", "--json").json["games"]
        == run("stats", "--name", "Kim", "--json").json["games"]
        == 0
    )
    assert '"game": 1' not in run("train", "--json").out
    assert run("verify").status == 0
    assert "left unfinished" not in run("new").out


@pytest.mark.slow
@pytest.mark.parametrize("stage", ["placing", "battle"])
def test_every_reader_treats_an_abandoned_game_truly(host, sb, guest, clock, tmp_path, stage):
    one, two, _watcher = host.game() if stage == "placing" else host.battle()
    guest("join", two.link, "--name", "Kim")
    if stage == "placing":
        one.post("place", ships=["A1-A4"])
    else:
        for run, cell in ((sb, "A1"), (sb, MISS), (guest, MISS), (sb, "J6")):
            run("fire", cell)
        host.stop()
        clock.serve(61)
        clock.skip(days=1)
        host.start()
    assert sb("abandon").status == 0
    assert "S" in str(guest("show", "--json").json["boards"]["1"])  # The fleets are revealed.
    for name, run in (("host", sb), ("guest", guest)):
        assert run("review", "--json").status == 0
        assert not re.search("wins|won|lost", run("review").out)
        run("export", "--output", exported := tmp_path / f"{name}.jsonl")
        other = ("--db", tmp_path / f"{name}.db")
        imported = sb("import", exported, "--json", *other).json
        assert (imported["added"], imported["records"]) == ([1], {})
        assert ending(sb, "--game", 1, *other) == ABANDONED
        assert sb("stats", "--json", *other).json["games"] == 0
        read_in_every_way(run, tmp_path)
    assert guest("rematch", "--game", 1, "--json").json["phase"] == "placing"


class TestWhenTheHostHasGone:
    @pytest.fixture(autouse=True)
    def _gone(self, host, deserted, guest, impatient):
        guest("join", deserted[1].link, "--name", "Kim")
        guest("fire", "A1")
        host.stop()

    def test_the_guest_must_wait_a_day_for_it(self, guest, clock):
        clock.skip(hours=20)
        refused = guest("abandon", "--json")
        assert (refused.error, allowed_from(refused, clock)) == ("host_away", about(hours=4))

    def test_then_the_game_ends_on_the_guests_machine_alone(self, guest, clock, tmp_path):
        clock.skip(days=1)
        assert "“sb abandon”" in guest("show").err
        assert "on this machine alone" in guest("abandon").err
        assert ending(guest) == ABANDONED
        assert "S" not in str(guest("show", "--json").json["boards"]["1"])
        assert guest("review").status == 0
        assert guest("export", "--json").error == "unfinished"
        assert "without its host" in guest("rematch").err
        assert guest("export", "--all").status == 0
        read_in_every_way(guest, tmp_path)

    def test_joining_again_takes_the_game_up(self, host, deserted, guest, clock):
        clock.skip(days=1)
        guest("abandon")
        host.start()
        assert ending(guest) == ABANDONED
        assert guest("join", deserted[1].link, "--json").json["phase"] == "battle"

    @pytest.mark.slow
    def test_the_full_screen_offers_the_same_way_out(self, clock, tmp_path):
        async def abandon(store):
            async with playing(store, SimpleNamespace(id=1)) as user:
                await user.sees("Waiting for the host", "24 hours ago. V abandons the game.")
                await user.press("v", "y")
                await user.sees("The game was abandoned", "Review")
                await user.press("w", "end")
                await user.sees("abandons")

        clock.skip(days=1)
        asyncio.run(abandon(Store(tmp_path / "guest" / "games.db")))
