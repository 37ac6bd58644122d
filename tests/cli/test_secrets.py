"""No view of a live game depends on where the hidden ships are."""

import re

from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st

from seabattle.rules.fleet import Fleet
from tests.samples import FLEET, FLEET2, decks, water

# The same fleet as FLEET2 in the top three rows, and another below them.
TWIN = Fleet.parse("A5-A8 J1-J3 C10-E10 A1-A2 G5-H5 J9-J10 C1 F1 E6 G8")
SHOTS = [cell for cell in decks(FLEET2) + water(FLEET2) if int(cell[1:]) <= 3]
VIEWS = ["show", "replay", "replay --boards", "list", "stats", "export", "export --all", "verify"]


def everything_printed(sb, tmp_path, mode, hidden, seed, shots):
    db = tmp_path / "secrets.db"
    db.unlink(missing_ok=True)
    (tmp_path / "one").write_text(str(FLEET))
    (tmp_path / "two").write_text(str(hidden))
    own = [] if mode == "solo" else ["--fleet", tmp_path / "one"]
    commands = [["new", "--mode", mode, "--seed", seed, *own, "--fleet2", tmp_path / "two"]]
    commands += [["fire", cell] for cell in shots]
    seats = [[], ["--player", 1]] + ([] if mode == "hvh" else [["--player", 2]])
    commands += [
        [*view.split(), *seat, *form]
        for view in VIEWS
        for seat in (seats if view.startswith(("show", "replay")) else [[]])
        for form in ([], ["--json"])
    ]
    outcomes = [sb(*command, "--db", db) for command in commands]
    printed = "".join(outcome.out + outcome.err for outcome in outcomes)
    assert str(seed) not in printed
    return re.sub(r"\d{4}-\d\d-\d\d[ T][\d:.]+|[\da-f-]{36}", "", printed)


@settings(max_examples=8, phases=[Phase.generate], suppress_health_check=list(HealthCheck))
@given(st.sampled_from(["solo", "hvc", "hvh"]), st.lists(st.sampled_from(SHOTS), max_size=8))
def test_two_games_that_differ_only_in_hidden_ships_print_the_same(sb, tmp_path, mode, shots):
    one, two = (
        everything_printed(sb, tmp_path, mode, hidden, 918273645, shots)
        for hidden in (FLEET2, TWIN)
    )
    assert one == two


def test_in_hvh_each_seat_sees_its_own_fleet_only(sb, fleets):
    sb("new", "--mode", "hvh", *fleets)

    def visible(*seat):
        boards = sb("show", "--json", *seat).json["boards"]
        return ["".join(rows).count("S") for rows in boards.values()]

    assert [visible(), visible("--player", 1), visible("--player", 2)] == [[0, 0], [20, 0], [0, 20]]


def test_a_sunk_ship_is_named_by_its_shot_and_not_by_its_place_in_the_order(sb, fleets):
    def placed():
        events = sb("replay", "--json").json_lines
        return [e["ship"] for e in events if e["type"] == "ship_placed" and e["player"] == 2]

    sb("new", *fleets)
    assert "ship" not in sb("fire", "A1", "--json").json
    assert sb("fire", "C1", "--json").json["ship"] == "C1"
    assert placed() == [None] * 10
    sb("surrender")
    assert placed() == str(FLEET2).split()


def test_a_ship_taken_back_is_secret_too(sb):
    sb("new", "--mode", "hvh", "--manual")
    outs = [sb("place", "D4-D7").out, sb("place", "--remove", "D4").out]
    outs += [sb("replay", "--player", 2, *form).out for form in ([], ["--json"])]
    assert not any("D4" in out for out in outs)
    assert "takes back D4-D7" in sb("replay", "--player", 1).out


def test_the_spectator_of_two_computers_sees_both_fleets(sb):
    boards = sb("new", "--mode", "cvc", "--paused", "--json").json["boards"]
    assert ["".join(rows).count("S") for rows in boards.values()] == [20, 20]
