"""Export and import."""

import json
import re

import pytest
from freezegun import freeze_time
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from seabattle.games import export_file
from seabattle.games.own_games import note_seat
from seabattle.rules.events import Mode, Player
from tests.samples import battle, mode_of, needs_modes

FIXTURE = '{"tournament": "bdf90a5b-1b90-4ae0-bb03-d1eceba41575", "number": %d}'


@pytest.fixture
def there(sb, tmp_path):
    """`sb` on another machine."""
    return lambda *arguments: sb(*arguments, "--db", tmp_path / "there.db")


@pytest.fixture
def send(there, tmp_path):
    def imported(content):
        (tmp_path / "in.jsonl").write_bytes(
            content.encode() if isinstance(content, str) else content
        )
        return there("import", tmp_path / "in.jsonl", "--json")

    return imported


@pytest.fixture
def export(sb, fleets, prepared):
    """Two games: the first is finished, and the second is not."""

    def build():
        with freeze_time("2027-05-09 10:00:00.123456"):
            sb("new", "--mode", "hvh", "--name", "Щука", *fleets)
            sb("fire", "A1")
            sb("surrender")
        sb("new", "--mode", "hvh", *fleets)
        sb("fire", "A1")
        return sb("export", "--all", "--reveal").out

    return prepared(build)


def test_an_export_is_a_header_and_the_events_of_replay(sb, export):
    header, *events = sb("export", 1).json_lines
    assert header == {"format": "seabattle", "version": 1}
    assert events == sb("replay", 1, "--json").json_lines


def test_an_unfinished_game_needs_reveal(sb, export):
    for options in ([], ["--all"]):
        refused = sb("export", *options, "--json")
        assert (refused.status, refused.out, refused.error) == (1, "", "unfinished")
    assert sb("export", "--all", "--finished").out == sb("export", 1).out


def test_games_arrive_whole_with_their_times_and_can_go_on(there, send, export):
    assert send(export).json == {
        "added": [1, 2],
        "continued": [],
        "skipped": [],
        "records": {"": [2], "Щука": [1]},
    }
    assert there("export", "--all", "--reveal").out == export
    assert there("fire", "A2", "--game", 2, "--json").json["result"] == "sunk"


def test_import_says_whose_record_the_games_have_joined(there, export, tmp_path):
    (tmp_path / "in.jsonl").write_text(export)
    told = there("import", tmp_path / "in.jsonl").out
    assert "the record of Щука: 1." in told
    assert "the record of the player with no name: 1." in told
    assert "record" not in there("import", tmp_path / "in.jsonl").out


@needs_modes
@pytest.mark.parametrize("old_mode", [None, 0o644])
@pytest.mark.parametrize(
    ("options", "mode"),
    [("2 --reveal", 0o600), ("--all --reveal", 0o600), ("1 --reveal", 0o644)],
)
def test_an_export_that_reveals_a_fleet_is_private(sb, export, tmp_path, options, mode, old_mode):
    if old_mode:
        (tmp_path / "out").touch(old_mode)
    sb("export", *options.split(), "--output", tmp_path / "out")
    assert mode_of(tmp_path / "out") == mode


@needs_modes
def test_an_export_that_the_shell_sends_to_a_file_is_private_too(sb_process, export, tmp_path):
    with (tmp_path / "out").open("w") as file:
        assert sb_process("export", "--reveal", stdout=file).status == 0
    assert mode_of(tmp_path / "out") == 0o600


def test_a_known_game_is_skipped_or_continued(sb, there, send, export):
    there("new")
    send(export)
    sb("fire", "A2")
    later = sb("export", "--all", "--reveal").out
    assert send(later).json == {"added": [], "continued": [3], "skipped": [2], "records": {"": [3]}}
    assert send(export + later).json["skipped"] == [2, 3, 2, 3]
    assert there("replay", 3).out == sb("replay", 2).out


def test_a_divergence_refuses_the_whole_file(sb, there, send, export):
    send(sb("export", 2, "--reveal").out)
    there("fire", "B1", "--game", 1)
    sb("fire", "B2")
    assert send(sb("export", "--all", "--reveal").out).error == "diverged"
    assert len(there("list", "--json").json_lines) == 1


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be", "cp866"])
def test_a_file_saved_by_windows_reads_the_same(there, send, export, encoding):
    lines = [json.dumps(json.loads(line), ensure_ascii=False) for line in export.splitlines()]
    assert send("\r\n\r\n".join(lines).encode(encoding)).status == 0
    assert there("export", "--all", "--reveal").out == export


def test_a_name_is_never_garbled_by_a_guess_at_its_encoding(there, send, export, tmp_path):
    lines = [json.dumps(json.loads(line), ensure_ascii=False) for line in export.splitlines()]
    assert "--encoding" in send("\n".join(lines).encode("cp1251")).err
    assert there("import", tmp_path / "in.jsonl", "--encoding", "cp1251").status == 0
    assert there("export", "--all", "--reveal").out == export


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('"result": "hit"', '"result": "miss"', "Line 25 .* event 24 breaks the rules"),
        ('"ship": "C1-C3"', '"ship": "B1-B3"', "breaks the rules"),
        ('"ship": "A1-A4"', '"ship": null', "Line 3 .*“ship”"),
        ('"winner": 2', '"winner": 1', "breaks the rules"),
        ('"player": 1', '"player": true', "“player”"),
        ('"seq": 5', '"seq": 6', "Line 6: an event is missing"),
        ('"type": "shot"', '"type": "torpedo"', "type or version is unknown"),
        ('123456Z"', '123456"', "“at”"),
        ('"mode": "hvh"', '"mode": "hvc"', "event 1 breaks"),
        ('"seabattle", "version": 1', '"seabattle", "version": 2', "upgrade sb"),
        ('"format": "seabattle"', '"format": "chess"', "not an export"),
        ('"cell": "A1"', '"cell": "A1', "Line 25 is not a whole JSON"),
        ('"cell": "A1"', '"cell": ' + "[" * 5000, "Line 25 is not a whole JSON"),
        ('"cell": "A1"', '"cell": "A1"' + " " * 70_000, "too long"),
        ("2027-05-09T10:00:00.123456Z", "1971-01-01T00:00:00+14:00", "Line 2 .*“at”"),
        ("2027-05-09T10:00:00.123456Z", "2999-12-31T23:00:00-05:00", "Line 2 .*“at”"),
        ('"name": null', f'"name": "{"x" * 60_000}"', "“name” is longer than 255"),
        ('"fixture": null', f'"fixture": {FIXTURE % 2**63}', "“number” is negative or too"),
        ('"fixture": null', f'"fixture": {FIXTURE % -1}', "“number” is negative or too"),
        ('"fixture": null', f'"memory": "{"ж" * 20_000}"', "Line 2 .* too long"),
    ],
    ids=range(20),
)
def test_a_bad_line_is_named_and_nothing_is_taken(sb, there, send, export, old, new, cause):
    good = sb("export", 2, "--reveal").out
    assert old in export
    refused = send(export.replace(old, new, 1) + good)
    assert re.search(cause, json.loads(refused.err)["message"])
    assert there("list", "--json").out == ""


def test_a_file_cut_in_the_middle_of_a_move_is_refused(sb, send, export):
    assert send("".join(sb("export", 1).out.splitlines(keepends=True)[:-1])).error == "bad_file"


def test_a_file_past_the_limit_is_refused_unread(there, tmp_path, monkeypatch):
    monkeypatch.setattr(export_file, "SIZE_LIMIT", 2**20)
    (tmp_path / "huge").write_bytes(b"\n" * (2**20 + 1))
    assert there("import", tmp_path / "huge", "--json").error == "file_too_large"


def test_output_goes_to_a_file_but_never_over_a_database(sb, db, export, tmp_path):
    assert sb("export", 1, "--output", tmp_path / "out", "--json").json["games"] == 1
    assert (tmp_path / "out").read_text() == sb("export", 1).out
    before = db.read_bytes()
    assert sb("export", 1, "--output", db).status == 1
    assert sb("export", 1, "--output", tmp_path / "absent" / "out").status == 1
    assert db.read_bytes() == before
    assert not list(tmp_path.glob("*.partial"))


values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=5),
    lambda inner: (
        st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=5), inner, max_size=2)
    ),
    max_leaves=4,
)


@pytest.mark.slow
@settings(max_examples=100, suppress_health_check=list(HealthCheck))
@given(data=st.data())
def test_any_changed_field_is_refused_or_leaves_a_sound_file(there, send, export, tmp_path, data):
    lines = [json.loads(line) for line in export.splitlines()]
    line = lines[data.draw(st.sampled_from([0, 1, 2, 12, 24, 25, 26]))]
    line[data.draw(st.sampled_from(sorted(line)))] = data.draw(values)
    outcome = send("\n".join(map(json.dumps, lines)))
    if outcome.status == 0:
        assert [there(*c).status for c in (["verify"], ["list"], ["replay", 1])] == [0, 0, 0]
        (tmp_path / "there.db").unlink()
    else:
        assert outcome.error in ("bad_file", "newer_file")


def test_only_an_unfinished_game_takes_the_computers_memory_along(sb, store, send):
    battle(Mode.HVC, remembered=1, memory="habits").save(store)
    unfinished = sb("export", "--reveal").out
    sb("surrender")
    assert ("habits" in unfinished, "habits" in sb("export").out) == (True, False)
    assert send(unfinished + sb("export").out).json["continued"] == [1]


@pytest.mark.slow
def test_an_export_is_replayed_and_reviewed_without_being_imported(
    sb, there, export, tmp_path, monkeypatch
):
    one, both = tmp_path / "one.jsonl", tmp_path / "both.jsonl"
    one.write_text(sb("export", 1).out)
    both.write_text(export)
    monkeypatch.setenv("SB_GAME", "7")
    assert there("replay", one) == sb("replay", 1)
    assert there("review", one, "--json") == sb("review", 1, "--json")
    assert there("replay", both, "--game=2", "--json") == sb("replay", 2, "--json")
    assert there("review", both, "--game=2", "--json").error == "game_not_over"
    assert "with --game: 1, 2." in there("replay", both).err
    assert there("replay", tmp_path / "absent").status == 2
    assert not (tmp_path / "there.db").exists()


def test_a_version_turned_into_text_is_not_blamed_on_a_newer_sb(send, export):
    assert send(export.replace('"version": 1', '"version": "1"')).error == "bad_file"
    assert send(export.replace('"version": 1', '"version": 2', 1)).error == "newer_file"


def test_a_whole_export_keeps_what_counts_as_ours(sb, store, there, send, export):
    with store.writing() as log:
        note_seat(log, log.uuid(1), Player.TWO)
    sb("exclude", 2)
    assert json.loads(sb("export", 1).out.splitlines()[0]).keys() == {"format", "version"}
    whole = sb("export", "--all", "--reveal").out
    send(whole)
    assert there("list", "--excluded", "--json").json["id"] == 2
    assert there("stats", "--json", "--review", 0).json["recent"][0]["player"] == 2
    there("exclude", 2, "--undo")
    send(whole)
    assert there("list", "--excluded", "--json").out == ""


def test_a_page_does_not_replace_the_export_that_it_is_made_from(sb, export, tmp_path):
    (path := tmp_path / "games.jsonl").write_text(export)
    assert sb("replay", path, "--game", 1, "--html", path, "--json").error == "bad_file"
    assert path.read_text() == export
