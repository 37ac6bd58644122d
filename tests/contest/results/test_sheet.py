"""The sheet to mark by has every student, in every form, from the save file alone."""

import csv
import shutil
from dataclasses import replace
from random import Random

import pytest

from scripts.contest.simulate_similarity import all_four, corpus
from seabattle.contest.intake.loading import EntryLoader
from seabattle.errors import Phrase
from tests.browsers import box, overflowing, printed
from tests.contest.bots import PATIENT, make_bot, needs_sh

pytestmark = [needs_sh, pytest.mark.usefixtures("no_waiting")]

ANNA, BORIS, VERA = (
    f"{who}_assignsubmission_file" for who in ("Анна Ли_1", "Boris_2", "<b>Vera_3")
)


@pytest.fixture
def pupils(tmp_path):
    """Boris has copied Anna's source, Vera has no program, and Gleb has typed some text."""
    folder, source = tmp_path / "class", corpus("measured")["school.py"]
    (make_bot(folder / ANNA, move="exit 1") / "bot.py").write_text(source)
    (make_bot(folder / BORIS, move="exit 2") / "mine.py").write_text(
        all_four(source, ".py", Random(1))
    )
    for name in (VERA, "Gleb_4_assignsubmission_onlinetext"):
        (folder / name).mkdir()
        (folder / name / "onlinetext.html").write_text("Sorry")
    return folder


@pytest.mark.slow
def test_every_student_has_a_row_with_a_status_and_a_cause(sb, pupils, tmp_path, visit):
    archive, export = shutil.make_archive(pupils, "zip", pupils), tmp_path / "class.jsonl"
    report = sb("tournament", archive, "--skip-broken", "--json", *PATIENT).json
    assert [(each["name"], each["id"], each["status"]) for each in report["handed_in"]] == [
        ("<b>Vera", "3", "cannot_run"),
        ("Boris", "2", "played"),
        ("Gleb", "4", "cannot_run"),
        ("Анна Ли", "1", "played"),
    ]
    cause = "Only online text was handed in, and no file."
    assert [each["message"] for each in report["handed_in"][1:]] == [None, cause, None]
    [like] = next(row["similar_to"] for row in report["standings"] if row["name"] == "Boris")
    assert (like["folder"], like["files"][0], like["share"] > 0.8) == (ANNA, "mine.py", True)

    sb("export", "--tournament", 1, "--output", export)
    other = ("--db", tmp_path / "other.db")
    sb("import", export, *other)
    assert sb("standings", "--json", *other).json == report
    files = ("--csv", tmp_path / "marks.csv", "--html", tmp_path / "page.html")
    told = sb("standings", *files, *other).out
    assert f"Gleb (4): {cause}" in told
    assert "% of the code with Анна Ли (mine.py" in told
    assert "assignsubmission" not in told + sb("list", "--all").out
    rows = list(csv.DictReader(files[1].read_text("utf-8-sig").splitlines()))
    assert [row["Status"] for row in rows] == ["played"] * 2 + ["cannot run"] * 2
    keys = ("Place", "Student", "Student's number", "Cause or note")
    assert [rows[-1][key] for key in keys] == ["", "Gleb", "4", cause]

    sb("standings", *files, *other, "--lang", "ru")
    page = visit(files[3], phone=True)
    assert page.locator("#students th[scope=row]").all_inner_texts()[0] == "<b>Vera (3)"
    for text in (page.locator("#students tr").nth(3).inner_text(), files[1].read_text("utf-8-sig")):
        assert ("не запускается" in text, cause in text) == (True, False)
    assert overflowing(page) == []
    left, _, right, _ = box(page, "#students tbody tr:first-child .cause")
    assert right - left > 300  # On a phone, a cause has a line of its own.
    assert "Boris (2) участвует Gleb (4) не запускается" in printed(page)


def test_a_fallback_is_told_and_a_copy_that_has_left_is_not(sb, pupils, monkeypatch):
    load = EntryLoader.load
    monkeypatch.setattr(
        EntryLoader, "load", lambda self: replace(load(self), note=Phrase("Fell back."))
    )
    make_bot(pupils / VERA, move="exit 3")
    sb("tournament", pupils, "--skip-broken", "--games", 1, *PATIENT)
    assert "  Boris: Fell back." in sb("standings").out
    assert sb("match", pupils / BORIS, "easy", *PATIENT).out.startswith(f"{BORIS}: Fell back.")
    shutil.rmtree(pupils / ANNA)
    report = sb("tournament", pupils, "--update", "--json").json
    assert [report["handed_in"][1][key] for key in ("status", "message")] == [
        "played",
        "Fell back.",
    ]
    assert ANNA not in [like["folder"] for row in report["standings"] for like in row["similar_to"]]
