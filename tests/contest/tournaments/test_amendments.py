"""A tournament that is amended, moved, exported or damaged."""

import json
import shutil
import sqlite3
from contextlib import closing

import pytest

from tests.contest.bots import PATIENT, WATER, has_sandbox, make_bot, needs_sh
from tests.samples import sql

pytestmark = [needs_sh, pytest.mark.usefixtures("no_waiting")]


def resubmit(folder, version=2):
    """Write a version of a bot that gives up at its first move, so that its games are short."""
    return make_bot(folder, move=f"exit 1 # {folder.name} {version}", shots=WATER)


@pytest.fixture
def pupils(tmp_path):
    for name in ("anna", "boris", "vera"):
        resubmit(tmp_path / "class" / name, 1)
    return tmp_path / "class"


@pytest.fixture(scope="module")
def dumps():
    """The save file after the games 1 to 3, as SQL. The first test that needs it plays them."""
    return []


@pytest.fixture
def run(sb, db, pupils, dumps):
    """A function that runs `sb tournament`, which has already played the games 1 to 3."""

    def tournament(*options, folder=pupils):
        outcome = sb("tournament", folder, "--jobs", 1, "--json", *options)
        assert outcome.status == 0, outcome.err
        return outcome.json

    if dumps:
        sql(db, dumps[0].replace("FOLDER", str(pupils.resolve())))
    else:
        assert ids(tournament("--games", 1, *PATIENT)) == [1, 2, 3]
        with closing(sqlite3.connect(db)) as connection:
            dumps.append("\n".join(connection.iterdump()).replace(str(pupils.resolve()), "FOLDER"))
    return tournament


def ids(report):
    return sorted(game["id"] for game in report["games"])


def changes(report):
    return [{k: v for k, v in each.items() if v and k != "at"} for each in report["amendments"]]


@pytest.mark.slow
def test_each_amendment_costs_only_its_own_games_and_is_shown(sb, run, pupils):
    resubmit(pupils / "alla")
    assert ids(run("--update")) == [1, 2, 3, 4, 5, 6]
    resubmit(pupils / "vera")
    assert ids(run("--update")) == [1, 4, 5, 7, 8, 9]
    shutil.rmtree(pupils / "anna")
    assert ids(run("--update")) == [5, 8, 9]
    report = run("--update", "--games", 2)
    assert ids(report) == [5, 8, 9, 10, 11, 12]
    assert len({(*game["players"], game["first"]) for game in report["games"]}) == 6
    assert changes(report) == [
        {"entered": ["alla"]},
        {"resubmitted": ["vera"]},
        {"withdrawn": ["anna"]},
        {"games": 2},
    ]
    assert (
        run("--update") == run("--games", 2, *PATIENT) == sb("standings", "--json").json == report
    )
    for said in ("entered late: alla", "resubmitted: vera", "withdrawn: anna", "pair: now 2"):
        assert said in sb("standings").out
    assert sb("verify").status == 0


def test_an_update_says_what_it_has_done(sb, run, pupils):
    def said(*options):
        return sb("tournament", pupils, *options).err.strip()

    assert said("--update") == "There is nothing to amend, so no games are played."
    assert said("--annul", 1) == "The tournament is amended. Games that stand: 2. To play: 1."
    shutil.rmtree(pupils / "anna")
    assert said("--update") == "The tournament is amended, and that needs no new games."
    assert said("--games", 1, *PATIENT).startswith("This tournament has been played.")


def test_an_entry_that_is_put_back_has_its_old_games_back(run, pupils):
    resubmit(pupils / "vera")
    assert ids(run("--update")) == [1, 4, 5]
    resubmit(pupils / "vera", 1)
    assert ids(run("--update")) == [1, 2, 3]


def test_an_annulled_game_is_played_again_once(sb, run, pupils):
    before, after = run("--update"), run("--annul", 2)
    assert (ids(after), changes(after)) == ([1, 3, 4], [{"annulled": [2]}])
    for key in ("players", "first"):
        assert after["games"][1][key] == before["games"][1][key]
    assert run("--annul", 2) == after
    assert ids(run("--annul", 4, "--annul", 1)) == [3, 5, 6]
    assert sb("tournament", pupils, "--annul", 99, "--json").error == "no_game"
    assert sb("replay", 2).status == 0


@pytest.mark.slow
def test_an_annulled_game_names_the_next_game_of_its_players(sb, run, pupils):
    run("--annul", 2)
    resubmit(pupils / "vera")
    report = run("--update", "--annul", 4)
    assert report["annulled_games"] == [
        {"id": 2, "players": ["anna", "vera"], "replaced_by": 4},
        {"id": 4, "players": ["anna", "vera"], "replaced_by": 5},
    ]
    (pupils / "boris").rename(pupils.parent / "boris")
    run("--update", "--annul", 1)
    assert "game 1 (anna vs boris) was annulled, and no game has replaced" in sb("standings").out


@pytest.mark.parametrize(
    "option",
    [
        ["--update", "--strict"],
        ["--update", "--time-limit", 1],
        ["--update", "--memory-limit", 8000],
    ],
)
def test_an_update_cannot_change_the_terms(sb, run, pupils, option):
    assert sb("tournament", pupils, *option, "--json").error == "tournament_changed"


def test_neither_an_appeal_nor_a_resumption_takes_in_a_changed_entry(sb, run, pupils):
    resubmit(pupils / "vera")
    for options in (["--annul", 1], ["--games", 1, *PATIENT]):
        refused = sb("tournament", pupils, *options)
        assert (refused.status, "vera has changed. Accept that with --update" in refused.err) == (
            1,
            True,
        )
    assert changes(sb("standings", "--json").json) == []


def test_the_games_for_a_pair_cannot_be_lowered(sb, run, pupils):
    run("--update", "--games", 2)
    assert "--games was 2" in sb("tournament", pupils, "--update", "--games", 1).err


def test_a_changed_note_is_a_resubmission(run, pupils):
    for settings, games in (("careful", [1, 4, 5]), ("bold", [1, 6, 7]), ("careful", [1, 4, 5])):
        (pupils / "vera" / "notes.txt").write_text(settings)
        assert ids(run("--update")) == games


def test_a_renamed_class_restarts_nothing(run, pupils):
    moved = pupils.rename(pupils.with_name("7b"))
    report = run("--games", 1, *PATIENT, folder=moved)
    assert (ids(report), changes(report)) == ([1, 2, 3], [{"moved": True}])
    resubmit(moved / "vera")
    assert ids(run("--update", folder=moved.rename(pupils.with_name("7c")))) == [1, 4, 5]


@pytest.mark.slow
def test_a_moved_class_is_known_before_it_is_built_so_no_option_need_be_repeated(
    sb, pupils, tmp_path
):
    shutil.make_archive(pupils / "vera", "zip", pupils / "vera")
    shutil.make_archive(pupils / "boris", "zip", pupils / "boris")
    shutil.rmtree(pupils / "boris")
    (pupils / "vera" / "Client.exe").unlink()
    options = ("--games", 1, "--level", "easy", "--skip-broken", *["--sandbox"] * has_sandbox())
    before = sb("tournament", pupils, *options, "--json", *PATIENT).json
    after = sb("tournament", pupils.rename(tmp_path / "7b"), "--update", "--json").json
    assert (changes(after), after["skipped"]) == ([{"moved": True}], ["vera"])
    assert (after["games"], after["sandbox"]) == (before["games"], has_sandbox())


def test_a_copy_of_the_class_is_another_tournament(sb, run, pupils):
    copy = shutil.copytree(pupils, pupils.with_name("copy"))
    assert ids(run("--games", 1, folder=copy)) == [4, 5, 6]
    assert [ids(sb("standings", *which, "--json").json) for which in ([1], [])] == [
        [1, 2, 3],
        [4, 5, 6],
    ]
    assert sb("standings", 3, "--json").error == "no_tournament"


def test_broken_entries_are_left_out_by_name_and_can_join_when_mended(sb, run, pupils):
    (pupils / "gleb").mkdir()
    assert sb("tournament", pupils, "--update", "--json").error == "bad_bot"
    report = run("--games", 1, *PATIENT, "--skip-broken")
    assert (ids(report), report["skipped"], changes(report)) == ([1, 2, 3], ["gleb"], [])
    assert "cannot run: gleb" in sb("standings").out
    assert run("--update") == report
    resubmit(pupils / "gleb")
    report = run("--update")
    assert (len(report["games"]), report["skipped"]) == (6, [])


def test_our_level_stays_in_until_it_is_withdrawn(run):
    entered = run("--update", "--level", "easy")
    assert (len(entered["games"]), run("--update")) == (6, entered)
    assert changes(run("--update", "--no-level")) == [
        {"entered": ["sb/easy"]},
        {"withdrawn": ["sb/easy"]},
    ]


@pytest.mark.slow
def test_a_tournament_travels_with_its_standings_and_goes_on(sb, run, pupils, tmp_path):
    file, other = tmp_path / "export.jsonl", ("--db", tmp_path / "other.db")
    sb("export", "--tournament", 1, "--output", file)
    assert sb("import", file, *other, "--json").json["tournaments"] == [1]
    resubmit(pupils / "vera")
    report = run("--update", "--annul", 1)
    sb("export", "--all", "--output", file)
    assert all("seq" in json.loads(line) for line in file.read_text().splitlines()[1:])
    for _ in range(2):
        assert sb("import", file, *other).status == 0
        assert sb("standings", *other, "--json").json == report

    assert ids(run("--annul", 4, *other)) == [5, 6, 7]
    run("--annul", 5)
    sb("export", "--all", "--output", file)
    assert sb("import", file, *other, "--json").error == "diverged"


@pytest.mark.parametrize(
    "spoil",
    [
        lambda plan: plan.update(editions=[]),
        lambda plan: plan.update(uuid="?"),
        lambda plan: plan["editions"][0].update(games=10**30),
        lambda plan: plan["editions"][0].update(at="0001-01-01T00:00:00+14:00"),
        lambda plan: plan["editions"][0].update(terms={"time_limit": "soon"}),
        lambda plan: plan["editions"][0]["entrants"][0].update(key="boris"),
        lambda plan: plan["editions"][0]["entrants"][0].update(name="x" * 60_000),
        lambda plan: plan["editions"][0]["entrants"].pop(),
    ],
)
def test_import_refuses_a_plan_that_would_not_load(sb, run, tmp_path, spoil):
    header, *events = sb("export", "--all").json_lines
    spoil(header["tournaments"][0])
    file, other = tmp_path / "export.jsonl", ("--db", tmp_path / "other.db")
    file.write_text("\n".join(map(json.dumps, [header, *events])))
    assert sb("import", file, *other, "--json").error in ("bad_file", "diverged")
    assert sb("list", "--all", "--json", *other).out == ""


def spoil(db, table, change):
    guard = f"CREATE TRIGGER {table}_no_update BEFORE UPDATE ON {table} BEGIN SELECT 1; END"
    sql(db, f"DROP TRIGGER {table}_no_update; UPDATE {table} SET {change}; {guard}")


@pytest.mark.parametrize(
    ("table", "change"),
    [
        ("tournaments", "plan = 'nonsense'"),
        ("tournaments", "plan = '[]'"),
        ("tournaments", "plan = CAST(x'ff' AS TEXT)"),
        (
            "tournaments",
            """plan = '{"entrants": {"a": "1", "b": "2"}, "settings": {"games": 1}}'""",
        ),
        ("tournaments", """plan = '{"entrants": 5, "settings": {}}'"""),
        ("tournaments", "uuid = 'nonsense'"),
    ],
)
def test_a_damaged_plan_is_found_and_named(sb, db, run, pupils, table, change):
    spoil(db, table, change)
    verified = sb("verify")
    assert (verified.status, "plan of tournament 1 is damaged" in verified.out) == (1, True)
    for command in (["tournament", pupils], ["standings"], ["export", "--all"]):
        assert sb(*command, "--json").error == "damaged_tournament"
    assert len(run("--fresh", "--games", 1)["games"]) == 3


@pytest.mark.slow
@pytest.mark.parametrize(
    ("table", "change", "named"),
    [
        ("tournaments", "plan = 'nonsense'", "the first plan of tournament 1"),
        ("notes", "data = '{}' WHERE seq = 1", "note 1 of"),
        ("notes", "data = x'ff' WHERE seq = 2", "note 2 of"),
        ("notes", "version = 7 WHERE seq = 3", "note 3 of"),
    ],
)
def test_a_damaged_edition_costs_only_itself(sb, db, run, pupils, tmp_path, table, change, named):
    resubmit(pupils / "vera")
    run("--update")
    run("--annul", 4)
    before = run("--annul", 1)
    spoil(db, table, change)
    verified, shown = sb("verify"), sb("standings")
    assert (verified.status, named in verified.out, named in shown.err) == (1, True, True)
    assert "an amendment may be missing" in shown.out
    assert run("--update")["games"] == before["games"]

    file, other = tmp_path / "rescue.jsonl", ("--db", tmp_path / "other.db")
    sb("export", "--all", "--output", file)
    assert sb("import", file, *other).status == sb("verify", *other).status == 0
    assert sb("standings", *other, "--json").json["standings"] == before["standings"]


def test_games_whose_amendment_is_lost_count_again_after_an_update(sb, db, run, pupils):
    resubmit(pupils / "alla")
    before = run("--update")
    spoil(db, "notes", "data = 'nonsense'")
    assert "no place in the plan, and are not counted: 4–6." in sb("standings").out
    assert run("--update")["games"] == before["games"]


def test_a_game_that_cannot_say_who_played_it_is_named_and_played_again(sb, db, run):
    spoil(db, "events", "data = 'nonsense' WHERE game = 2 AND seq = 1")
    assert "Game 2 is damaged" in sb("standings").err
    assert ids(run("--annul", 2)) == [1, 3, 4]
    assert sb("standings").err == ""
    assert "game 2 was annulled\n" in sb("standings").out


@pytest.mark.slow
@pytest.mark.skipif(not has_sandbox(), reason="there is no sandbox here")
@pytest.mark.usefixtures("by_default")
def test_a_tournament_goes_on_in_the_sandbox_and_tells_which_games_had_none(sb, pupils, tmp_path):
    sb("tournament", pupils, "--games", 1, "--no-sandbox", *PATIENT)
    told = sb("tournament", pupils, "--annul", 3, "--html", tmp_path / "page.html").out
    for form in (told, (tmp_path / "page.html").read_text("utf-8")):
        assert "Games played in a sandbox: 1 of 3." in form
        assert "fleet: 1–2." in form
    report = sb("standings", "--json").json
    assert [each["sandbox"] for each in (report, *report["games"])] == [False, False, False, True]
    assert sb("tournament", pupils, "--annul", 1, "--annul", 2, "--json").json["sandbox"] is True


@pytest.mark.usefixtures("by_default")
def test_with_no_sandbox_only_a_command_that_would_run_a_bot_is_refused(sb, pupils, monkeypatch):
    (pupils / "gleb").mkdir()
    command = ("tournament", pupils, "--games", 1, "--skip-broken", *PATIENT, "--json")
    report = sb(*command, "--no-sandbox").json
    monkeypatch.setenv("PATH", "")
    assert sb(*command).json == report
    for more in (["--annul", 1], ["--update", "--games", 2], ["--update"], ["--level", "easy"]):
        assert sb(*command, *more).error == "no_sandbox"
    for name in ("gleb", "anna"):
        shutil.rmtree(pupils / name)
    assert ids(sb(*command, "--update").json) == [3]
    resubmit(pupils / "vera")
    assert sb(*command, "--update").error == "no_sandbox"
