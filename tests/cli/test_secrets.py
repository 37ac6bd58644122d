"""Two games that differ only in what the viewer may not know give the same output."""

import re
from random import Random

import pytest
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st

from seabattle.games.saves import Saves
from seabattle.rules.cells import mask_of
from seabattle.rules.fleet import Fleet
from seabattle.rules.placement import uniform_ships
from seabattle.rules.ruleset import NAMED, Rules
from seabattle.rules.scattering import scatter
from tests.release import surface
from tests.samples import FLEET2, sql

SEATED = [
    "show",
    "show fleet",
    "replay",
    "replay --boards",
    "replay --html {page}",
    "resume 1",
    "show --brief",
]
UNSEATED = ["list", "stats", "export", "export --all", "review", "verify", "rules"]


def twins(rules, rng):
    """Two fleets, and shots that cannot tell them apart: some sink, and some only wound."""
    one = uniform_ships(rng, rules)
    found = rng.sample(one, 2)
    shots = [*found[0].cells, *found[1].cells[1:]]
    shots += [cell for cell in rng.sample(rules.cells, 4) if not Fleet(one, rules).ship_at(cell)]
    kept = sum(ship.mask for ship in found)
    free = rules.board & ~rules.zone(kept) & ~mask_of(shots)
    lengths = rules.lengths_left(ship.length for ship in found)
    other = found + scatter(lengths, free, rules, rng)
    return Fleet(one, rules), Fleet(other, rules), shots


def everything_shown(sb, folder, mode, own, hidden, seed, shots):
    db, page = folder / "secrets.db", folder / "page.html"
    db.unlink(missing_ok=True)
    (folder / "one").write_text(str(own))
    (folder / "two").write_text(str(hidden))
    new = ["new", "--mode", mode, "--rules", own.rules.name, "--seed", seed, "--level", "easy"]
    new += ["--fleet2", folder / "two", *([] if mode == "solo" else ["--fleet", folder / "one"])]
    outcomes = [sb(*new, "--db", db)]
    spare = (cell for cell in own.rules.cells if not own.ship_at(cell))
    for cell in shots:
        while sb("show", "--json", "--db", db).json["turn"] == 2:
            outcomes.append(sb("fire", next(spare), "--db", db))
        outcomes.append(sb("fire", cell, "--json", "--db", db))
    commands = [*UNSEATED, *SEATED, *(f"{command} --player 1" for command in SEATED)]
    for command in commands:
        words = [word.format(page=page) for word in command.split()]
        outcomes += [sb(*words, *form, "--db", db) for form in ([], ["--json"])]
    outcomes.append(sb("play", "--db", db, stdin="show\nrow 1\nmy row 1\nfleet\nquit"))
    shown = page.read_text("utf-8") + "".join(each.out + each.err for each in outcomes)
    assert str(seed) not in shown
    return re.sub(r"\d{4}-\d\d-\d\d[ T][\d:.]+|[\da-f-]{36}", "", shown)


@pytest.mark.parametrize("mode", ["solo", "hvc", "hvh"])
@settings(max_examples=2, phases=[Phase.generate], suppress_health_check=list(HealthCheck))
@given(st.sampled_from(list(NAMED)), st.integers())
def test_no_command_tells_twin_fleets_apart(sb, tmp_path, mode, name, number):
    rules, rng = Rules.named(name), Random(f"{mode}/{number}")
    own, (one, other, shots) = Fleet(uniform_ships(rng, rules), rules), twins(rules, rng)
    # The seed is a secret too, but the computer's shots follow from it.
    seeds = (918273645, 918273645 + (mode != "hvc"))
    assert everything_shown(sb, tmp_path, mode, own, one, seeds[0], shots) == everything_shown(
        sb, tmp_path, mode, own, other, seeds[1], shots
    )


def test_a_front_end_is_handed_no_secret(sb, store, fleets):
    sb("new", "--seed", 918273645, *fleets)
    sb("fire", "C1")
    held = Saves(store).open().snapshot
    assert "918273645" not in repr(held)
    assert [str(ship) for ship in FLEET2.ships if repr(ship) in repr(held)] == ["C1"]


def test_a_game_saved_by_the_release_keeps_its_secrets(sb, db):
    sql(db, (surface.DATA / "unfinished.sql").read_text())
    events = sb("replay", 2, "--json").json_lines
    assert [(e["type"], e["ship"]) for e in events if e.get("ship") == "H5"] == [("shot", "H5")]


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
