from seabattle.rules.events import Mode
from tests.samples import FLEET, FLEET2, battle, decks


def test_stats_count_a_persons_finished_games(sb, store, fleets):
    battle(Mode.HVC, decks(FLEET2)).save(store)
    battle(Mode.SOLO, ["B1", "B2", *decks(FLEET2)]).save(store)
    for mode in (Mode.CONTEST, Mode.CVC):
        battle(mode, decks(FLEET2)).save(store)
    sb("new", *fleets)
    sb("surrender")
    sb("new")
    stats = sb("stats", "--json").json
    assert (stats["games"], stats["wins"], stats["mean_shots"], stats["fleets"]) == (3, 2, 21, 2)
    assert stats["levels"] == {
        "normal": {"games": 1, "wins": 1, "mean_shots": 20},
        "hard": {"games": 1, "wins": 0, "mean_shots": None},
    }
    assert stats["heat"] == [list(map(int, row)) for row in FLEET.grid().splitlines()]
    lines = sb("stats").out.splitlines()
    assert lines[1].split() == ["Computer,", "normal", "1", "1", "100%", "20.0"]
    assert "Where you put your ships, in % of 2 fleets:" in lines


def test_stats_with_no_games_say_so(sb):
    assert "No finished games" in sb("stats").out
    assert sb("stats", "--json").json["mean_shots"] is None
