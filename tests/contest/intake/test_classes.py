"""A class's hand-in is taken as the course's site gives it."""

import pytest

from seabattle.contest.errors import BadBotError
from seabattle.contest.intake import folders
from seabattle.contest.intake.classes import Student, load_class, open_class, student_of
from seabattle.contest.intake.loading import entry_digests
from seabattle.contest.intake.workshop import Workshop
from tests.contest.bots import PATIENT, make_bot, needs_sh
from tests.contest.packing import KINDS, Link, packed

pytestmark = needs_sh

BOT = "print('command.txt')"


def loaded(path):
    with open_class(path) as handin, Workshop() as workshop:
        return load_class(handin, workshop)


def bytes_of(tmp_path, files, kind=".zip"):
    return packed(tmp_path / f"inner{kind}", files).read_bytes()


@pytest.mark.parametrize(
    ("key", "student"),
    [
        ("Иванов Иван_48212_assignsubmission_file", Student("Иванов Иван", "48212")),
        ("Иванов Иван_48212_assignsubmission_file_", Student("Иванов Иван", "48212")),
        ("ПИ-21-Ли Ян_7_assignsubmission_file_bot_2_final.zip", Student("ПИ-21-Ли Ян", "7")),
        ("Ли Ян_7_assignsubmission_file.7z", Student("Ли Ян", "7")),
        ("petrov.TAR.gz", Student("petrov")),
        ("Сидоров А.В..cpp", Student("Сидоров А.В.")),
        ("v1.2", Student("v1.2")),
    ],
)
def test_an_entrys_name_tells_whose_it_is(key, student):
    assert student_of(key) == student


@pytest.mark.parametrize("joint", ["/", "_/", "_"], ids=["folders", "older folders", "flat"])
def test_moodles_download_gives_each_student_one_entry(tmp_path, joint):
    works = {
        "Иванов Иван_1_assignsubmission_file": {"a.zip": bytes_of(tmp_path, {"бот.py": BOT})},
        "Иванов Иван_1_assignsubmission_onlinetext": {"onlinetext.html": "Here it is"},
        "Иванов Иван_2_assignsubmission_file": {"main.py": "import ai", "ai.py": BOT, "a.pdf": ""},
        "Петрова Анна_3_assignsubmission_file": {
            "bot.zip": bytes_of(tmp_path, {"a.py": BOT, "bot.toml": 'name = "Kraken"'}),
            "report.zip": bytes_of(tmp_path, {"report.pdf": ""}),
        },
        "Орлов Олег_4_assignsubmission_onlinetext": {"onlinetext.html": "Tomorrow"},
        "Ким Юна_5_assignsubmission_file": {"report.pdf": ""},
    }
    files = {key + joint + name: data for key in works for name, data in works[key].items()}
    group = loaded(packed(tmp_path / "course.zip", files))
    assert {student_of(key).id: (bot.name, bot.program) for key, bot in group.bots.items()} == {
        "1": ("Иванов Иван (1)", "бот.py"),
        "2": ("Иванов Иван (2)", "main.py"),
        "3": ("Петрова Анна", "bot.zip/a.py"),
    }
    causes = {student_of(key).id: str(error)[:22] for key, error in group.broken.items()}
    assert causes == {"4": "Only online text was h", "5": "There is no Client.exe"}
    assert group.passed_over == {}


@pytest.mark.parametrize("kind", KINDS)
def test_a_class_of_any_kind_has_the_keys_and_digests_of_its_folder(tmp_path, kind):
    files = {"a/bot.py": BOT, f"b{kind}": bytes_of(tmp_path, {"b.py": BOT}, kind), "c.py": BOT}
    archive = packed(tmp_path / f"class{kind}", {f"7Б/{name}": files[name] for name in files})
    (tmp_path / "class" / "a").mkdir(parents=True)
    for name, data in files.items():
        (tmp_path / "class" / name).write_bytes(data if isinstance(data, bytes) else data.encode())
    with open_class(tmp_path / "class") as handin:
        digests = {key: entry_digests(path) for key, path in handin.entries.items()}
    assert {key: bot.digests for key, bot in loaded(archive).bots.items()} == digests
    assert [bot.title for bot in loaded(tmp_path / "class").bots.values()] == ["a", "b", "c"]


def test_no_link_leads_out_of_a_classs_archive(tmp_path):
    private = make_bot(tmp_path / "private")
    files = {"a": Link(private), "b/Client.exe": Link(private / "Client.exe"), "c/c.py": BOT}
    files |= {"d/d.py": Link("../c/c.py"), "E_1_assignsubmission_file_e.py": Link("c/c.py")}
    group = loaded(packed(tmp_path / "class.zip", files))
    assert list(group.bots) == ["c"]
    assert ["leads out" in str(error) for error in group.broken.values()] == [True] * 4


def test_archives_within_archives_have_limits_too(tmp_path, monkeypatch):
    monkeypatch.setattr(folders, "MOST_MEGABYTES", 1)
    large = bytes_of(tmp_path, {"a.py": BOT, "zeros": bytes(1_000_000)})
    nested = bytes_of(tmp_path, {"2.zip": bytes_of(tmp_path, {"3.zip": large})})
    files = {"one/a.zip": large, "two/a.zip": large, "two/b.zip": large, "deep.zip": nested}
    group = loaded(packed(tmp_path / "class.zip", files))
    assert list(group.bots) == ["one"]
    assert "1 MB" in str(group.broken["two"])
    assert "3.zip was not opened" in str(group.broken["deep.zip"])
    with pytest.raises(BadBotError, match="unpack to more than 10 MB"):
        loaded(packed(tmp_path / "class.zip", {f"{number}.zip": large for number in range(11)}))


@pytest.mark.slow
def test_a_tournament_goes_on_from_a_newer_download(sb, tmp_path, scratch):
    bot = (make_bot(tmp_path / "bot") / "Client.exe").read_text()
    files = {f"{name}_assignsubmission_file/Client.exe": bot for name in ("Аня_1", "Боря_2")}
    first = packed(tmp_path / "class.zip", files)

    def games(path, *options):
        outcome = sb("tournament", path, "--games", 1, "--json", *PATIENT, *options)
        return [game["id"] for game in outcome.json["games"]]

    assert games(first) == games(first) == [1]
    assert sb("tournament", first, "--csv", first, "--json").error == "bad_file"
    late = {"Вера_3_assignsubmission_file_Client.exe": bot}
    assert games(packed(tmp_path / "class (1).zip", files | late), "--update") == [1, 2, 3]
    assert {row["name"] for row in sb("standings", "--json").json["standings"]} == {
        "Аня",
        "Боря",
        "Вера",
    }
    assert list(scratch.iterdir()) == []


def test_a_classs_archive_is_checked_by_its_students_names(sb, tmp_path):
    files = {"Аня_1_assignsubmission_file/a.py": "exit(1)", "Боря_2_assignsubmission_file/a": ""}
    archive = packed(tmp_path / "class.zip", files)
    rows = sb("bot", "check", archive, "--all", *PATIENT).out.splitlines()[1:3]
    assert [row.split()[:2] for row in rows] == [["Аня", "(1)"], ["Боря", "(2)"]]
    entries = sb("bot", "check", archive, "--all", "--json", *PATIENT).json["entries"]
    assert [(each["student"], each["id"]) for each in entries] == [("Аня", "1"), ("Боря", "2")]


def test_a_refusal_for_too_few_entrants_lists_what_cannot_play(sb, tmp_path):
    archive = packed(tmp_path / "class.zip", {"a.py": BOT, "b.zip": "PK", "c.docx": ""})
    said = sb("tournament", archive, "--skip-broken").err
    assert ["two entrants" in said, "b.zip: This" in said, "c.docx: It was" in said] == [True] * 3


def test_a_file_that_is_no_archive_is_no_class(sb, tmp_path):
    (tmp_path / "marks.csv").touch()
    assert "marks.csv is no zip, 7z" in sb("tournament", tmp_path / "marks.csv").err
