"""A loser plays on so that its shooting is measured, and that changes nothing in the game."""

import pytest

from seabattle.contest.errors import RefereeError
from seabattle.contest.referee import turns
from tests.contest.bots import DECKS, FIRE, PATIENT, WATER, make_bot, needs_sh

pytestmark = [needs_sh, pytest.mark.usefixtures("no_waiting")]


@pytest.fixture
def loser(sb, tmp_path):
    """Give a function that plays a bot against one that starts and never misses."""

    def play(*options, **bot):
        make_bot(tmp_path / "1")
        make_bot(tmp_path / "2", **bot)
        report = sb("match", tmp_path, "--json", *PATIENT, *options).json
        [game], row = report["games"], report["standings"][1]
        assert (game["winner"], game["reason"], game["shots"]) == (1, "fleet_sunk", [20, 0])
        assert (row["forfeits"], row["warnings"], sb("verify").status) == ({}, {}, 0)
        return row["shooting"] and row["shooting"]["value"]

    return play


def test_a_bot_that_never_wins_is_measured_by_its_own_shots(sb, loser):
    assert loser("--strict", shots=WATER[:3] + DECKS) == 23
    assert "shot on and sank the fleet. Further shots: 23" in sb("replay", 1).out


def test_one_that_fails_is_charged_with_every_cell_and_forfeits_nothing(loser):
    assert loser(shots=WATER[:1], move=f"[ $n -lt 4 ] && {FIRE}") == 3 + 99


def test_one_that_keeps_its_files_does_not_play_on(loser):
    assert loser("--keep-state") is None


def test_trouble_while_playing_on_does_not_cost_the_game(loser, monkeypatch):
    def fail(*_):
        raise RefereeError("The disk is full.")

    monkeypatch.setattr(turns, "_play_on", fail)
    assert loser() is None


def test_a_tournament_gives_shoots_with_its_error(sb, tmp_path):
    make_bot(tmp_path / "class" / "anna")
    make_bot(tmp_path / "class" / "boris", shots=WATER[:2] + DECKS)
    assert " 22.0 ±0.0 " in sb("tournament", tmp_path / "class", *PATIENT).out
