from pathlib import Path

import pytest
from freezegun import freeze_time

from seabattle import Cell, Chart, Fleet, Letters, PastGame, Rules
from seabattle.ai.past_games import REMEMBERED
from seabattle.ai.styles import generate
from seabattle.games.memory import past_games
from seabattle.games.noticing import Claim, Observation, noticed
from seabattle.games.saved_game import load
from seabattle.games.saves import Saves
from seabattle.rules.cells import CELLS
from seabattle.rules.commands import Surrender
from seabattle.rules.events import Mode, Player
from seabattle.rules.ruleset import RUSSIAN
from seabattle.store.database import Store
from seabattle.text.computer_memory import noticed_lines
from tests.samples import FLEET, FLEET2, battle, sql, water


@pytest.fixture
def lose(sb, fleets):
    """A finished game in which the person chose the sample fleet."""

    def play(*options):
        sb("new", *fleets, "--level=easy", *options)
        return sb("surrender")

    return play


def setup_of(store):
    return load(store).game.setup


def test_hard_remembers_a_fleet_says_so_and_sinks_it(sb, store, fleets, lose):
    assert "remembers" not in sb("new").out
    for _ in range(3):
        lose()
    started = sb("new", *fleets).out
    assert "The computer remembers 3 games with you" in started
    assert "--no-memory" in started
    misses = iter(water(FLEET2))
    while not load(store).game.ending:
        last = sb("fire", next(misses)).out
        assert "remembers" not in last
    assert load(store).game.board(Player.ONE).shots_taken < 30
    assert "noticed that you repeat one fleet" in last
    assert "(4 of 4)" in " ".join(sb("stats", "--review=0").out.split())
    assert sb("stats", "--review=0", "--json").json["noticed"][0]["claim"] == "same_fleet"


def test_the_prompt_loop_says_both_too(sb, fleets, lose):
    lose()
    said = sb("play", "--plain", *fleets, stdin="surrender\n").out
    assert said.count("remembers 1 game ") == said.count("has noticed") == 1


@pytest.mark.parametrize(
    "option",
    ["--no-memory", "--seed=1", "--name=Аня", "--level=normal", "--mode=solo", "--turns=one"],
)
def test_it_remembers_nothing_if_asked_or_for_another_person_or_game(sb, store, lose, option):
    lose()
    assert "remembers" not in sb("new", option).out
    assert (setup_of(store).remembered, setup_of(store).memory) == (0, None)


def test_names_and_rule_sets_are_kept_apart(sb, store, lose):
    lose("--name=Аня")
    lose("--name=Аня", "--turns=one")
    lose("--name=Боря")
    lose("--name=Аня")
    assert len(past_games(store, "Аня", RUSSIAN)) == 2
    assert len(past_games(store, "Аня", Rules(turns="one"))) == 1
    assert past_games(store, None, RUSSIAN) == ()


def test_unfinished_excluded_and_damaged_games_are_left_out(sb, store, db, fleets, lose):
    for _ in range(3):
        lose()
    sb("new", *fleets)
    sb("new", "--manual")
    sb("surrender")
    sb("exclude", 1)
    sql(db, "DROP TRIGGER events_no_delete; DELETE FROM events WHERE game = 2 AND seq = 3")
    assert len(past_games(store, None, RUSSIAN)) == 1


def test_only_ships_that_the_person_chose_tell_of_their_habits(sb, store):
    sb("new", "--manual", "--level=easy")
    sb("place", "A1-A4", "J10")
    sb("place", "--auto")
    sb("surrender")
    sb("new", "--level=easy")
    sb("fire", "E5")
    sb("surrender")
    partly, automatic = past_games(store, None, RUSSIAN)
    assert (partly.chart, partly.fleet) == (Chart(sunk=FLEET.ships[0].mask | 1 << 99), None)
    assert (automatic.chart, automatic.fleet, automatic.shots) == (Chart(), None, (Cell(4, 4),))
    assert automatic.own == Fleet(load(store).game.board(Player.TWO).ships)


def test_a_game_that_the_release_saved_teaches_only_how_to_hide(db):
    sql(db, (Path(__file__).parents[1] / "data/format-1/games.sql").read_text("utf-8"))
    [game] = past_games(Store(db), "Щука", RUSSIAN)
    assert (game.chart, game.fleet) == (Chart(), None)
    assert game.own
    assert game.shots


def test_a_damaged_note_does_not_stand_in_the_way_of_a_new_game(sb, db, lose):
    lose()
    sql(db, "INSERT INTO notes VALUES ('exclusions', 1, 'x', 1, '2027-01-01T00:00:00Z', '[]')")
    assert sb("new").status == 0


def test_a_game_goes_on_unchanged_in_another_save_file(sb, store, tmp_path, fleets, lose):
    lose()
    lose()
    sb("new", *fleets)
    record, export, other = setup_of(store).memory, tmp_path / "game.jsonl", tmp_path / "other.db"
    assert sb("export", "--reveal", "--output", export).status == 0
    sb("--db", other, "import", export)
    sb("--db", other, "resume", 1)
    for cell in water(FLEET2)[:2]:
        here, there = (sb(*db, "fire", cell, "--json") for db in ((), ("--db", other)))
        assert [e.get("cell") for e in here.json_lines] == [e.get("cell") for e in there.json_lines]
    sb("surrender")
    for command in (["show", "--json"], ["replay", "--json"], ["export"], ["export", "--reveal"]):
        said = sb(*command).out
        assert said
        assert record[:20] not in said.replace("\\", "")


def claims(past, rules=RUSSIAN):
    return [(each.claim, each.count, each.total) for each in noticed(past, rules)]


def placed(style, seed=1, count=10, rules=RUSSIAN):
    return [PastGame(Chart(rules=rules), generate(style, seed, n, rules)) for n in range(count)]


def test_a_habit_is_told_with_its_count():
    assert claims(placed("centre")) == [(Claim.LONG_INLAND, 60, 60)]
    assert (Claim.SINGLES_ON_RIM, 40, 40) in claims(placed("coast"))
    assert claims(placed("centre", count=1)) == []


def test_a_way_of_shooting_is_told_in_the_games_letters():
    past = [PastGame(Chart(), own=FLEET, shots=map(Cell.parse, water(FLEET)))] * 10
    assert claims(past) == [(Claim.SAME_OPENING, 10, 10), (Claim.TOP_FIRST, 10, 10)]
    assert "first shot is often Б1" in noticed_lines(noticed(past, RUSSIAN), Letters.RU)[0]


@pytest.mark.parametrize("rules", [RUSSIAN, Rules(size=5, ships=(2,))], ids=["russian", "tiny"])
def test_nothing_is_claimed_of_people_with_no_habit(rules):
    assert sum(bool(claims(placed("sequential", seed, 8, rules), rules)) for seed in range(40)) <= 1


def test_every_claim_has_words():
    said = {" ".join(noticed_lines([Observation(each, 8, 10, 0, CELLS[0])])) for each in Claim}
    assert len(said) == len(Claim)
    assert all("8 of 10" in each for each in said)


def test_games_are_remembered_by_name_and_can_be_excluded(sb, store):
    for name in (["--name=Аня"], [], ["--name=Аня"], ["--name=Аня", "--mode=solo"]):
        sb("new", "--level=easy", *name)
        sb("fire", "A1")
        sb("surrender")
    sb("new", "--level=easy", "--name=Аня")
    first, second, third = (own_fleet(store, game) for game in (1, 2, 3))
    assert (remembered(store, "Аня"), remembered(store, None)) == ([first, third], [second])
    assert [sb("exclude", 3, "--json").json["changed"] for _ in range(2)] == [True, False]
    assert remembered(store, "Аня") == [first]
    assert sb("exclude", 3, "--undo", "--json").json["changed"]
    assert remembered(store, "Аня") == [first, third]


@pytest.mark.slow
def test_older_games_that_are_imported_do_not_push_out_the_recent_ones(sb, store, tmp_path):
    def play(at, count):
        for _ in range(count):
            draft = battle(Mode.HVC, ["G10"])
            draft.play(Surrender(Player.ONE))
            draft.save(at)

    sb("new", "--level=easy")
    sb("fire", "A1")
    sb("surrender")
    with freeze_time("2020-01-01"):
        play(Store(tmp_path / "old.db"), 2 * REMEMBERED + 1)
    sb("export", "--all", "--db", tmp_path / "old.db", "--output", tmp_path / "old.jsonl")
    sb("import", tmp_path / "old.jsonl")
    assert remembered(store, None) == [FLEET2] * (REMEMBERED - 1) + [own_fleet(store, 1)]
    assert Saves(store).last_chosen()[1]["", RUSSIAN].ships == load(store, 1).game.boards[0].ships


def own_fleet(store, game):
    return Fleet(load(store, game).game.board(Player.TWO).ships)


def remembered(store, name):
    """The computer's own fleets in the games that it remembers, oldest first."""
    return [game.own for game in past_games(store, name, RUSSIAN)]
