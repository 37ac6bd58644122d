"""Tournaments that version 1.1 amended and left half played open whole, and go on.

The first had a late entry, a resubmitted zip that was then put back, a withdrawal, an annulled
game and a second lap. The second ran in the sandbox, with a level and a skipped entry, and moved.
"""

import csv
import json
import shutil
from pathlib import Path

import pytest

from tests.contest.bots import needs_sh
from tests.samples import sql

pytestmark = needs_sh

DATA = Path(__file__).parents[1] / "data" / "release-2"
STANDINGS = [json.loads(line) for line in (DATA / "standings.jsonl").read_text().splitlines()]
OPTIONS = ("--time-limit", 60, "--jobs", 1, "--no-sandbox", "--json")


@pytest.fixture(autouse=True, params=["tournaments.sql", "tournaments.jsonl"])
def opened(request, sb, db, tmp_path):
    for name, text in json.loads((DATA / "classes.json").read_text()).items():
        path = tmp_path / name.replace(".zip/", "/")
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)
        path.chmod(0o755)
    vera = tmp_path / "amended" / "vera"
    shutil.make_archive(vera, "zip", vera)
    shutil.rmtree(vera)
    saved = (DATA / request.param).read_text().replace("FOLDER", str(tmp_path.resolve()))
    if request.param.endswith(".sql"):
        sql(db, saved)
    else:
        (tmp_path / "old.jsonl").write_text(saved)
        assert sb("import", tmp_path / "old.jsonl").status == 0


def holds(new, old):
    """Whether the new JSON says all that the old one said. Its objects may have more keys."""
    if isinstance(old, dict):
        return all(holds(new[key], part) for key, part in old.items())
    if isinstance(old, list):
        return len(new) == len(old) and all(map(holds, new, old))
    return new == old


def ids(report):
    return {game["id"] for game in report["games"]}


@pytest.mark.slow
def test_the_standings_are_the_same(sb, tmp_path):
    assert sb("verify").status == 0
    for old in STANDINGS:
        assert holds(sb("standings", old["id"], "--json").json, old)
    sb("standings", 1, "--csv", tmp_path / "standings.csv")
    new, old = (
        list(csv.reader((folder / "standings.csv").read_text("utf-8-sig").splitlines()))
        for folder in (tmp_path, DATA)
    )
    for row in old[1:]:
        assert int(row[9]) - int(row[8]) > 800
        row[8:10] = ["", ""]  # An interval that tells nothing is no longer shown.
    assert [row[: len(old[0])] for row in new] == old
    assert "The sources were not compared" in sb("standings", 1).out
    students = sb("standings", 2, "--json").json["handed_in"]
    assert [each["folder"] for each in students if each["status"] == "cannot_run"] == STANDINGS[1][
        "skipped"
    ]


@pytest.mark.slow
def test_it_resumes_is_amended_and_travels(sb, tmp_path):
    def run(*options):
        return sb("tournament", tmp_path / "amended", *OPTIONS, *options).json

    resumed = run()
    assert ids(resumed) == ids(STANDINGS[0]) | {23, 24, 25}
    assert resumed["amendments"] == STANDINGS[0]["amendments"]
    assert len({(*game["players"], game["first"]) for game in resumed["games"]}) == 12
    annulled = run("--annul", 5)
    assert ids(annulled) ^ ids(resumed) == {5, 26}

    notes = tmp_path / "amended" / "boris" / "notes.txt"  # Version 1.1 did not hash this file.
    notes.write_text("depth 2\n")
    assert ids(run("--update")) - ids(annulled) == set(range(27, 33))
    notes.write_text("depth 1\n")
    report = run("--update")
    assert report["games"] == annulled["games"]

    file, other = tmp_path / "export.jsonl", ("--db", tmp_path / "other.db")
    sb("export", "--all", "--output", file)
    assert sb("import", file, *other).status == 0
    assert run(*other) == report


@pytest.mark.slow
def test_the_games_that_were_confined_stay_so(sb, tmp_path):
    options = ("--level", "easy", "--skip-broken", *OPTIONS)
    report = sb("tournament", tmp_path / "confined", *options).json
    confined = {game["id"] for game in report["games"] if game["sandbox"]}
    assert (confined, ids(report) - confined) == (ids(STANDINGS[1]), {23, 24})
    assert (STANDINGS[1]["sandbox"], report["sandbox"]) == (True, False)
