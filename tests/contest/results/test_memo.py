"""What the standings keep in the save file saves time, and can change nothing else."""

import pytest

from seabattle.contest.results import efficiency, memo, standings
from tests.contest.bots import PATIENT, make_bot, needs_sh
from tests.samples import sql

pytestmark = [needs_sh, pytest.mark.usefixtures("no_waiting")]


@pytest.fixture
def report(sb, tmp_path):
    for name in ("anna", "boris"):
        make_bot(tmp_path / "class" / name, move="exit 1")
    return sb("tournament", tmp_path / "class", "--json", *PATIENT).json


@pytest.fixture
def work(report, monkeypatch):
    """The costly functions that have been called since the tournament was played."""
    calls = []

    def watch(module, name):
        real = getattr(module, name)
        monkeypatch.setattr(module, name, lambda *given: calls.append(name) or real(*given))

    watch(standings, "outcome_of")
    watch(efficiency, "shots_to_sink")
    return calls


def test_nothing_is_worked_out_or_written_twice_until_the_code_changes(
    sb, db, report, work, monkeypatch
):
    before = db.read_bytes()
    assert (sb("standings", "--json").json, work, db.read_bytes()) == (report, [], before)
    monkeypatch.setattr(memo, "_package_hash", lambda: "another release")
    assert (sb("standings", "--json").json, set(work)) == (report, {"outcome_of", "shots_to_sink"})


@pytest.mark.parametrize(
    "data", ["x'ff'", "'{}'", """replace(data, '"winner": 2', '"winner": 1')"""]
)
def test_damage_to_what_is_kept_costs_time_once(sb, db, report, work, data):
    sql(db, f"DROP TRIGGER notes_no_update; UPDATE notes SET data = {data}")
    shown = sb("standings", "--json")
    assert (shown.status, shown.json, "outcome_of" in work) == (0, report, True)
    work.clear()
    assert (sb("standings").err, work) == ("", [])


def test_a_game_that_is_damaged_later_is_still_found(sb, db, report):
    sql(db, "DROP TRIGGER events_no_update; UPDATE events SET at = '?' WHERE game = 2 AND seq = 9")
    assert "Game 2 is damaged" in sb("standings").err
    assert [game["id"] for game in sb("standings", "--json").json["games"]] == [1]
