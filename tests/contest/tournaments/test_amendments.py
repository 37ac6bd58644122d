"""A tournament that is amended, moved, exported or damaged."""

import json
import shutil

import pytest

from tests.contest.bots import PATIENT, WATER, has_sandbox, make_bot, needs_sh
from tests.samples import sql

pytestmark = [needs_sh, pytest.mark.usefixtures("no_waiting")]


def resubmit(folder, version=2):
    """A bot that gives up at its first move, so that its games are short."""
    return make_bot(folder, move=f"exit 1 # {folder.name} {version}", shots=WATER)


@pytest.fixture
def pupils(tmp_path):
    for name in ("anna", "boris", "vera"):
        resubmit(tmp_path / "class" / name, 1)
    return tmp_path / "class"


@pytest.fixture
def run(sb, pupils):
    """`sb tournament`, after it has played the games 1 to 3."""

    def tournament(*options, folder=pupils):
        outcome = sb("tournament", folder, "--jobs", 1, "--json", *options)
        assert outcome.status == 0, outcome.err
        return outcome.json

    assert ids(tournament("--games", 1, *PATIENT)) == [1, 2, 3]
    return tournament


def ids(report):
    return sorted(game["id"] for game in report["games"])


def changes(report):
    return [{k: v for k, v in each.items() if v and k != "at"} for each in report["amendments"]]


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


@pytest.mark.parametrize("option", [["--update", "--strict"], ["--update", "--time-limit", 1]])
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


def test_a_renamed_class_and_a_note_restart_nothing(run, pupils):
    (pupils / "anna" / "README.md").write_text("Late, but accepted.")
    moved = pupils.rename(pupils.with_name("7b"))
    report = run("--games", 1, *PATIENT, folder=moved)
    assert (ids(report), changes(report)) == ([1, 2, 3], [{"moved": True}])
    resubmit(moved / "vera")
    assert ids(run("--update", folder=moved.rename(pupils.with_name("7c")))) == [1, 4, 5]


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


@pytest.mark.parametrize(
    ("table", "change"),
    [
        ("tournaments", "plan = 'nonsense'"),
        ("tournaments", "plan = '[]'"),
        (
            "tournaments",
            """plan = '{"entrants": {"a": "1", "b": "2"}, "settings": {"games": 1}}'""",
        ),
        ("tournaments", """plan = '{"entrants": 5, "settings": {}}'"""),
        ("tournaments", "uuid = 'nonsense'"),
        ("notes", "data = '{}'"),
    ],
)
def test_a_damaged_plan_is_found_and_named(sb, db, run, pupils, table, change):
    if table == "notes":
        run("--annul", 1)
    guard = f"CREATE TRIGGER {table}_no_update BEFORE UPDATE ON {table} BEGIN SELECT 1; END"
    sql(db, f"DROP TRIGGER {table}_no_update; UPDATE {table} SET {change}; {guard}")
    verified = sb("verify")
    assert (verified.status, "plan of tournament 1 is damaged" in verified.out) == (1, True)
    for command in (["tournament", pupils], ["standings"], ["export", "--all"]):
        assert sb(*command, "--json").error == "damaged_tournament"
    assert len(run("--fresh", "--games", 1)["games"]) == 3
