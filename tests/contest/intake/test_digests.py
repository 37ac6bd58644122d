"""Whatever a bot can read counts as a change to its entry."""

import shutil
from pathlib import Path

import pytest

from seabattle.contest.intake.loading import entry_digests, load_bot
from seabattle.contest.intake.workshop import Workshop
from tests.contest.bots import make_bot, needs_sh

pytestmark = needs_sh


@pytest.mark.parametrize(
    ("name", "is_same"),
    [
        ("notes.txt", False),
        ("README.md", False),
        ("docs/отчёт.docx", False),
        ("late.txt", False),
        ("helper.py", False),
        (".settings", False),
        ("draft.txt", False),
        ("data/result.txt", False),
        ("result.txt", True),
        (".git/HEAD", True),
    ],
)
def test_a_file_counts_exactly_if_the_bot_gets_it(tmp_path, name, is_same):
    entry, copy = make_bot(tmp_path / "bot"), tmp_path / "copy"
    (entry / "notes.txt").write_text("hide in the middle")
    copy.mkdir()
    with Workshop() as workshop:
        before = load_bot(entry, workshop)
        (entry / name).parent.mkdir(exist_ok=True)
        (entry / name).write_text("hide along the rim")
        after = load_bot(entry, workshop)
        after.install(copy)
    assert (after.digests.whole == before.digests.whole) is before.is_unchanged() is is_same
    assert (copy / name).exists() is not is_same


def test_an_empty_folder_counts(tmp_path):
    before = entry_digests(make_bot(tmp_path))
    (tmp_path / "cautious").mkdir()
    assert entry_digests(tmp_path).whole != before.whole


def test_a_program_that_the_entry_links_to_counts(tmp_path):
    entry, build = make_bot(tmp_path / "class" / "bot"), make_bot(tmp_path / "build")
    (entry / "bin").mkdir()
    (entry / "bin" / "engine").symlink_to(build / "Client.exe")
    before = entry_digests(entry)
    make_bot(build, move="exit 1")
    assert entry_digests(entry).whole != before.whole


def test_a_zip_has_the_digests_of_its_files(tmp_path):
    entry = make_bot(tmp_path / "bot")
    shutil.make_archive(entry, "zip", entry)
    assert entry_digests(tmp_path / "bot.zip") == entry_digests(entry)


@pytest.mark.parametrize("name", ["Craft.txt", "result.txt", "command.txt/a", ".git/HEAD"])
@pytest.mark.parametrize("is_zipped", [False, True])
def test_a_build_cannot_read_what_does_not_count(tmp_path, name, is_zipped):
    build = f'build = ["sh", "-c", "cat {name} > seen; true"]'
    entry = make_bot(tmp_path / "bot", toml=build)
    (entry / name).parent.mkdir(exist_ok=True)
    (entry / name).write_text("hide along the rim")
    if is_zipped:
        entry = Path(shutil.make_archive(entry, "zip", entry))
    with Workshop() as workshop:
        assert (load_bot(entry, workshop).source / "seen").read_text() == ""
