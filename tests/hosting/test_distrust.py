"""The guest believes nothing that a host could not truly say."""

import copy

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from seabattle.errors import SeaBattleError
from seabattle.games.forms import game_json
from seabattle.hosting.guest.reading_news import first_seen, read_news
from seabattle.text.reports import next_command, report
from tests.hosting.hosts import ships
from tests.samples import FLEET2, water


def changed(index, **fields):
    def change(path, news):
        (news["whole"] or news["events"])[index] |= fields
        return news

    return change


@pytest.fixture
def joined(host, guest, proxy):
    """Join seat 1 through the proxy, and let each player fire one miss."""
    one, two, _watcher = host.battle()
    guest("join", proxy.link(one))
    guest("fire", water(FLEET2)[0])
    two.post("fire", cell="J10")
    return one, two


LIES = {
    "no JSON": lambda path, news: b"\x1b[2J",
    "deep": lambda path, news: b"[" * 100_000,
    "huge": lambda path, news: b" " * 2**20 + b"{}",
    "no object": lambda path, news: [],
    "another seat": lambda path, news: news | {"seat": 2},
    "another round": lambda path, news: news | {"round": 2},
    "a gap": lambda path, news: news | {"version": 99},
    "shorter": lambda path, news: news | {"version": 1, "events": news["events"][:1]},
    "our ship moved": changed(10, ship="J8"),
    "our miss moved": changed(-2, cell="D1"),
    "a hit on water": changed(-1, result="hit", turn=2),
    "out of turn": changed(-1, player=1),
}


def test_a_lie_is_refused_and_not_kept(joined, guest, proxy, monkeypatch):
    monkeypatch.setattr("seabattle.hosting.guest.client.REPLY_BYTES", 2**20)
    for name, proxy.change in LIES.items():
        refused = guest("show", "--json")
        assert (refused.error, "\\u001b" in refused.err) == ("bad_host", False), name
    assert guest("list", "--json").json["events"] == 24


def test_a_fleet_that_belies_the_answers_does_not_come_home(joined, guest, proxy):
    joined[1].post("surrender")
    assert ships(FLEET2)[7] == "F1"
    proxy.change = changed(19, ship="B1")
    assert guest("show", "--json").error == "bad_host"
    assert guest("stats", "--json").json["games"] == 0


def test_a_host_cannot_pass_its_game_off_as_a_local_one(host, guest, proxy):
    local = guest("new", "--json").json
    proxy.change = changed(0, uuid=local["uuid"])
    assert guest("join", proxy.link(host.game()[1]), "--json").error == "bad_host"
    assert guest("show", "--json").json == local


def test_another_version_and_another_program_are_named(joined, guest, proxy):
    proxy.change = changed(-1, version=2)
    assert guest("show", "--json").error == "other_version"
    proxy.protocol = "2"
    assert "versions of sb" in guest("show").err
    proxy.protocol = None
    assert "is not a host of sb" in guest("show").err


@pytest.mark.slow
def test_any_one_wrong_value_gives_a_refusal_or_a_game_that_can_be_shown(host):
    one, two, _watcher = host.battle()
    for cell in ("C1", "A1", "B1"):
        one.post("fire", cell=cell)
    two.post("fire", cell="D6")
    true = one.get().json()
    values = [None, True, -1, 0, 1, 2, 2**70, 1.0, "", "A1", "A1-J1", "sunk", "cvc", [], [9], {}]

    @settings(max_examples=300)
    @given(st.data())
    def check(data):
        news = copy.deepcopy(true)
        start = news["events"][0]
        parts = [news, start, start["rules"], news["players"]["2"], *news["events"][20:]]
        part = data.draw(st.sampled_from(parts))
        part[data.draw(st.sampled_from(sorted(part)))] = data.draw(st.sampled_from(values))
        try:
            game = first_seen(1, read_news(news))
        except SeaBattleError as error:
            refusals.add(error.code)
        else:
            assert all((report(game, game.events), next_command(game), game_json(game)))

    refusals = set()
    check()
    assert refusals == {"bad_host", "other_version"}
