"""Every command works under every rule set."""

import pytest

from seabattle import Ship

RULE_SETS = {
    "--rules quick": (7, [3, 2, 2, 1, 1], False, "again"),
    "--rules western": (10, [5, 4, 3, 3, 2], True, "one"),
    "--rules salvo --size 6": (6, [5, 4, 3, 3, 2], True, "salvo"),
    "--size 5 --ships 5,5,5 --turns one": (5, [5, 5, 5], False, "one"),
    "--rules western --no-touching --size 7 --ships 2,4": (7, [4, 2], False, "one"),
}


@pytest.mark.slow
@pytest.mark.parametrize("options", RULE_SETS)
def test_a_game_is_placed_played_told_and_moved(sb, tmp_path, options):
    size, ships, *_ = expected = RULE_SETS[options]
    game = sb("new", "--manual", "--level", "normal", *options.split(), "--json").json
    assert tuple(game["rules"].values()) == expected
    assert [len(row) for row in game["boards"]["2"]] == [size] * size
    assert sb("place", "--auto").status == 0
    assert len(sb("hint", "--json").json["chances"]) == size * size

    hidden = [e for e in sb("export", "--reveal").json_lines if e.get("player") == 2]
    fleet = [Ship.parse(e["ship"]) for e in hidden if e["type"] == "ship_placed"]
    assert [ship.length for ship in fleet] == ships
    for cell in fleet[-1].cells:
        shot = sb("fire", cell, "--json").json_lines[0]
    assert (shot["result"], shot["ship"]) == ("sunk", str(fleet[-1]))
    assert ("-" in "".join(sb("show", "--json").json["boards"]["2"])) != game["rules"]["touching"]

    assert sb("play", "--plain", stdin="surrender").status == 0
    for command in ("show", "replay --boards", "review", "list", "stats", "verify"):
        assert sb(*command.split(), "--lang", "ru").status == 0
    sb("export", "--output", tmp_path / "game.jsonl")
    elsewhere = ["--db", tmp_path / "other.db"]
    sb("import", tmp_path / "game.jsonl", *elsewhere)
    assert sb("replay", 1, "--json", *elsewhere) == sb("replay", "--json")


@pytest.mark.parametrize("name", ["quick", "western", "salvo"])
def test_two_computers_play_to_the_end(sb, name):
    game = sb("new", "--mode", "cvc", "--level2", "easy", "--rules", name, "--json").json
    assert game["reason"] == "fleet_sunk"


def test_the_computer_answers_when_the_salvo_is_over(sb):
    assert "Shots left in this salvo: 5." in sb("new", "--rules", "salvo", "--level", "easy").out
    shooters = [
        [e["player"] for e in sb("fire", f"{x}{n}", "--json").json_lines]
        for n, x in enumerate("ACEGI", 1)
    ]
    assert shooters == [[1], [1], [1], [1], [1, 2, 2, 2, 2, 2]]


@pytest.mark.parametrize(
    ("options", "error"),
    [
        ("--size 5", "bad_rules"),
        ("--ships 6", "bad_rules"),
        ("--ships 3,x", "usage"),
        ("--size 11", "usage"),
        ("--rules chess", "usage"),
    ],
)
def test_rules_that_cannot_be_played_start_no_game(sb, options, error):
    assert sb("new", *options.split(), "--json").error == error
    assert sb("show", "--json").error == "no_game"


def test_a_cell_beyond_a_small_board_is_refused_in_its_terms(sb):
    sb("new", "--rules", "quick")
    assert "from A to G and a number from 1 to 7" in sb("fire", "H1").err


def test_the_statistics_are_in_the_players_own_letters_and_rules(sb):
    sb("new", "--mode", "hvh", "--size", 5, "--ships", "2,1", "--letters", "ru", "--manual")
    sb("place", "А1-Б1", "Д5")
    sb("surrender", "--player", 1)
    told = sb("stats").out
    assert told.startswith("Rules: 5×5; ships 2,1; apart; a hit keeps the turn\n")
    assert "А   Б   В   Г   Д\n" in told


@pytest.mark.parametrize("lang", ["en", "ru"])
def test_the_rules_fit_80_columns(sb, lang):
    assert max(map(len, sb("rules", "--rules", "salvo", "--lang", lang).out.splitlines())) <= 80
