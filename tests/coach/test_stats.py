import json
import re

import pytest
from freezegun import freeze_time

from seabattle.games.own_games import note_seat
from seabattle.rules.cells import Cell
from seabattle.rules.commands import Fire, Surrender, TakeHint
from seabattle.rules.events import Mode, Player, Seat
from seabattle.store.notes import Note
from seabattle.text.columns import width
from tests.games.test_damage import DAMAGE
from tests.samples import FLEET, FLEET2, battle, decks, sql, water


@pytest.fixture
def stats(sb):
    return lambda *options: sb("stats", "--json", "--review=0", *options).json


def won(store, misses=0, names=(None, None), hint=False):
    """Save a game between two people that player 1 wins."""
    both_miss = [c for pair in zip(water(FLEET2), water(FLEET), strict=True) for c in pair]
    draft = battle(shots=both_miss[: 2 * misses], seats=tuple(map(Seat, names)), by_hand=True)
    if hint:
        draft.play(TakeHint(Player.ONE, Cell.parse("A1")))
    for cell in decks(FLEET2):
        draft.play(Fire(Player.ONE, Cell.parse(cell)))
    return draft.save(store)


def lost(store, names=(None, None), shots=()):
    draft = battle(shots=shots, seats=tuple(map(Seat, names)), by_hand=True)
    draft.play(Surrender(Player.ONE))
    return draft.save(store)


def test_stats_count_a_persons_finished_games(sb, store, fleets):
    battle(Mode.HVC, decks(FLEET2), by_hand=True).save(store)
    battle(Mode.SOLO, ["B1", "B2", *decks(FLEET2)]).save(store)
    for mode in (Mode.CONTEST, Mode.CVC):
        battle(mode, decks(FLEET2)).save(store)
    sb("new", *fleets)
    sb("surrender")
    sb("new")
    stats = sb("stats", "--json", "--review=0").json
    assert (stats["games"], stats["wins"], stats["mean_shots"], stats["fleets"]) == (3, 2, 21, 2)
    assert stats["levels"] == {
        "normal": {"games": 1, "wins": 1, "mean_shots": 20},
        "hard": {"games": 1, "wins": 0, "mean_shots": None},
    }
    assert stats["heat"] == [list(map(int, row)) for row in FLEET.grid().splitlines()]
    lines = sb("stats", "--review=0").out.splitlines()
    assert lines[1].split() == ["Computer,", "normal", "1", "1", "100%", "20.0"]
    assert "Where you put your ships, in % of 2 fleets:" in lines
    brief = sb("stats", "--review=0", "--brief").out
    assert "fleets:\nA1 100%, C1 100%, E1 100%, G1 100%, I1 100%.\n" in brief


def test_stats_with_no_games_say_so(sb):
    assert "No finished games" in sb("stats").out
    assert sb("stats", "--json").json["mean_shots"] is None


def test_the_best_game_the_streak_and_the_trend_leave_out_games_with_hints(sb, store, stats):
    won(store, 5), won(store, 3), won(store, 4), lost(store), won(store, hint=True), won(store, 9)
    found = stats()
    assert (found["best"]["id"], found["best"]["shots"]) == (2, 23)
    assert found["streak"] == {"current": 1, "longest": 3}
    assert [period["mean_shots"] for period in found["trend"]] == [25, 23, 24, None, 29]
    assert found["with_hints"] == {"games": 1, "wins": 1, "mean_shots": 20}
    assert (found["games"], found["without_hints"]["games"]) == (6, 5)
    assert "23 shots, in game 2" in sb("stats", "--review=0").out


def test_many_games_fall_into_periods_by_the_time_that_they_ended(store, stats):
    for day in range(20, 0, -1):
        with freeze_time(f"2027-05-{day:02}"):
            lost(store)
    trend = stats()["trend"]
    assert [period["games"] for period in trend] == [2, 3] * 4
    assert (trend[0]["from"][:10], trend[-1]["to"][:10]) == ("2027-05-01", "2027-05-20")


def test_a_name_is_one_person_in_either_seat(sb, store, stats):
    won(store, names=("Аня", "Bob")), won(store, names=("Bob", "Аня")), lost(store, ("Bob", "Аня"))
    lost(store), won(store, names=("Bob", "Bob"))
    anya = stats("--name", "Аня")
    assert (anya["games"], anya["wins"], anya["heat"][0][:3]) == (3, 2, [1, 0, 1])
    assert anya["heat"][9][0] == 0.6667  # Only the second seat's fleet lies there.
    assert anya["scores"] == stats()["scores"] == [{"names": ["Аня", "Bob"], "wins": [2, 1]}]
    assert [stats(*o)["games"] for o in ([], ["--name=Bob"], ["--name="])] == [5, 4, 1]
    assert "mixed here: Аня, Bob, no name." in sb("stats", "--review=0").out
    assert "mixed" not in sb("stats", "--review=0", "--name=Аня").out
    assert "These names have some: Bob, Аня." in sb("stats", "--name=bob").out


def test_in_a_joined_game_the_guest_is_you(store, stats):
    saved = lost(store)
    assert stats()["wins"] == 0
    with store.writing() as log:
        note_seat(log, saved.game.setup.uuid, Player.TWO)
    assert stats()["wins"] == 1
    assert stats()["heat"] == [list(map(int, row)) for row in FLEET2.grid().splitlines()]


def test_the_map_counts_only_the_confirmed_ships_that_the_player_placed(sb, stats):
    sb("new", "--manual", "--level=easy"), sb("place", "A1")
    sb("place", "--remove=A1", "J10", "--auto"), sb("surrender")
    sb("new", "--manual", "--level=easy"), sb("place", "E5"), sb("surrender")
    sb("new", "--level=easy"), sb("surrender")
    assert (stats()["games"], stats()["fleets"]) == (3, 1)
    assert stats()["heat"] == [[0] * 10] * 9 + [[0] * 9 + [1]]


def test_the_trend_tells_a_date_once(sb, store):
    for day in (1, 1, 1, 2):
        with freeze_time(f"2027-05-0{day} 12:00"):
            lost(store)
    labels = re.findall(r"^No\. .*?(?=  )", sb("stats").out, re.MULTILINE)
    assert [re.sub(r"2027-\S+", "DATE", each) for each in labels] == [
        *("No. 1, to DATE", "No. 2", "No. 3", "No. 4, to DATE")
    ]


def test_an_accuracy_that_took_in_the_forced_shots_is_worked_out_again(sb, store, stats):
    uuid = lost(store, shots=["A1"]).game.setup.uuid
    with store.writing() as log:  # The note as version 1.1 wrote it.
        kept = {"game": str(uuid), "player": 1, "accuracy": 0.125}
        log.notes.append("accuracy", [Note("reviewed", kept)])
    assert stats()["accuracy"] is None
    fresh = sb("stats", "--json")
    assert (fresh.json["accuracy"] > 0.5, fresh.err) == (True, "")


def test_rule_sets_are_kept_apart(sb, store, stats):
    sb("new", "--rules=quick", "--level=easy", "--manual"), sb("place", "A1", "--auto")
    sb("surrender")
    assert (stats()["games"], len(stats()["heat"])) == (0, 10)
    assert "Where you put your ships" in sb("stats").out
    won(store)
    quick = stats("--rules=quick")
    assert (quick["games"], quick["wins"], len(quick["heat"]), stats()["wins"]) == (1, 0, 7, 1)
    assert [each["rules"]["size"] for each in stats()["rule_sets"]] == [10, 7]
    assert "Under other rules" in sb("stats", "--review=0").out


@pytest.mark.slow
def test_accuracy_is_the_reviews_and_is_worked_out_once(sb, store, stats, monkeypatch):
    lost(store, shots=["A1", "J5"])
    assert stats()["accuracy"] is None
    assert "no accuracy yet: 1." in sb("stats", "--review=0").err
    accuracy = sb("stats", "--json").json["trend"][0]["accuracy"]
    assert accuracy == sb("review", "--json").json["players"]["1"]["accuracy"]
    monkeypatch.delattr("seabattle.coach.stats.review_shots")
    assert sb("stats", "--json").json["accuracy"] == accuracy


@pytest.mark.parametrize(
    "damage", ["'{'", "'{}'", "json_set(data, '$.accuracy', 7.5)", "json_set(data, '$.player', 3)"]
)
def test_a_damaged_note_of_accuracy_costs_that_note_alone(sb, db, damage):
    for _game in range(2):
        sb("new", "--mode=solo", "--size=5", "--ships=3,1"), sb("fire", "A1"), sb("surrender")
    options = ("stats", "--json", "--size=5", "--ships=3,1")
    before = sb(*options).json
    row = "stream = 'accuracy' AND seq = 1"
    sql(db, f"DROP TRIGGER notes_no_update; UPDATE notes SET data = {damage} WHERE {row}")
    damaged = sb(*options, "--review=0")
    assert "note 1 of “accuracy”" in json.loads(damaged.err)["message"]
    assert [period["reviewed"] for period in damaged.json["trend"]] == [1, 0]
    assert sb(*options).json == before


def test_an_excluded_game_is_left_out_until_it_is_brought_back(sb, store, stats):
    won(store), lost(store)
    before = stats()
    assert sb("exclude", 1, "--json").json == {"id": 1, "excluded": True, "changed": True}
    assert (stats()["games"], stats()["wins"]) == (1, 0)
    assert sb("list", "--json").json["id"] == 2
    assert sb("list", "--excluded", "--json").json["id"] == 1
    assert sb("replay", 1).status == 0
    assert {line.get("game") for line in sb("export", "--all").json_lines} == {None, 1, 2}
    assert (sb("exclude", 1, "--undo").status, stats()) == (0, before)
    assert sb("exclude", 2**64, "--json").error == "no_game"


@pytest.mark.parametrize(
    "damage",
    [
        *(DAMAGE[kind] for kind in DAMAGE if kind not in ("a false result", "a blob")),
        "UPDATE events SET data = '{' WHERE game = 2 AND seq = 1",
    ],
)
def test_an_old_game_that_cannot_be_read_is_left_out(store, db, stats, monkeypatch, damage):
    monkeypatch.setattr("seabattle.coach.finished_games._REPLAYED", 0)
    won(store), won(store), won(store)
    sql(db, f"DROP TRIGGER events_no_update; DROP TRIGGER events_no_delete; {damage}")
    assert stats().items() >= {"games": 2, "damaged": [2]}.items()


@pytest.mark.parametrize("language", ["en", "ru"])
def test_the_list_and_the_statistics_fit_80_columns(sb, store, language):
    won(store, names=("Александра " * 20, "船" * 99)), won(store, names=("a", "b"), hint=True)
    sb("new", "--mode=cvc", "--level=easy"), sb("new", "--level=easy"), sb("surrender")
    sb("new", "--ships=1,1,1,1,1,1,1,1,1,1,1,1", "--touching", "--level=easy"), sb("surrender")
    listed = sb("list", "--lang", language).out
    lines = (listed + sb("stats", "--review=0", "--lang", language).out).splitlines()
    assert max(map(width, lines)) <= 80
    assert "Алекса" in listed
    assert "船船" in listed
    assert re.search(r"1 \(.*2 \(", listed)  # The two computers can be told apart.
