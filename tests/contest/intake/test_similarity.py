from random import Random

import pytest

from scripts.contest.simulate_similarity import all_four, corpus, renamed
from seabattle.contest.intake.similarity import similar_entries
from seabattle.contest.starters.writing import starter_sources

BOTS = corpus("measured")


@pytest.fixture
def compare(tmp_path):
    """Give a function that compares entries, each given as its files' texts by their names."""

    def similar(**entries):
        for key, files in entries.items():
            (tmp_path / key).mkdir()
            for name, text in files.items():
                (tmp_path / key / name).write_bytes(
                    text if isinstance(text, bytes) else text.encode()
                )
        sources = {key: list((tmp_path / key).iterdir()) for key in entries}
        return similar_entries(sources, starter_sources())

    return similar


@pytest.mark.parametrize(
    ("name", "other"),
    [
        ("school.py", "beginner.py"),
        ("course.cpp", "binary.cpp"),
        ("Plain.java", "Player.java"),
        ("Program.cs", "Game.cs"),
        ("boy.pas", "battle.pas"),
    ],
)
def test_a_disguised_copy_is_found_and_a_bot_written_apart_is_not(compare, name, other):
    suffix = name[name.index(".") :]
    copy = {f"mine{suffix}": all_four(BOTS[name], suffix, Random(1)), "more.py": BOTS["masks.py"]}
    found = compare(author={name: BOTS[name]}, copier=copy, honest={other: BOTS[other]})
    [like] = found["author"]
    assert (like.folder, like.files, like.their_files) == ("copier", (name,), (f"mine{suffix}",))
    assert like.share > 0.7
    assert ([each.folder for each in found["copier"]], found["honest"]) == (["author"], ())


@pytest.mark.parametrize("starter", starter_sources(), ids=lambda path: path.name)
def test_a_starter_does_not_count_but_what_is_added_to_it_does(compare, starter):
    text = starter.read_text()
    plain = {starter.name: renamed(text, starter.suffix, Random(1))}
    grown = {starter.name: text, "own.py": BOTS["density.py"]}
    found = compare(a=plain, b=plain, c=grown, d=grown)
    assert (found["a"], found["b"]) == ((), ())
    assert [(each.folder, each.share, each.files) for each in found["c"]] == [("d", 1, ("own.py",))]


def test_what_nearly_all_of_a_large_class_has_is_the_teachers_sample(compare):
    found = compare(**{f"pupil{n}": {"sample.py": BOTS["school.py"]} for n in range(11)})
    assert not any(found.values())


def test_odd_sources_are_compared_without_harm(compare):
    odd = {
        "empty.c": "",
        "bytes.kt": bytes(range(256)),
        "open.py": '"""',
        "a.vb": "Dim x",
        "x.h": "/*",
    }
    windows = {"bot.cpp": BOTS["course.cpp"].replace("\n", "\r\n").encode("utf-16")}
    found = compare(odd=odd, none={}, a=windows, b={"bot.cpp": BOTS["course.cpp"]})
    assert [[each.folder for each in likes] for likes in found.values()] == [[], [], ["b"], ["a"]]
