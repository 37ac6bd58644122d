"""The guides' commands work, and print what the pages show, in both languages."""

import pytest

from scripts import guides
from scripts.guides import GUIDES, ROOT, GuideError, steps_of


@pytest.mark.slow
@pytest.mark.parametrize("page", GUIDES, ids=lambda page: page.relative_to(ROOT).as_posix())
def test_a_guide_can_be_followed_in_an_empty_folder(page, tmp_path):
    """If the program's words have changed, `python -m scripts.guides` mends the page."""
    text = page.read_text("utf-8")
    assert steps_of(text)
    assert text == guides.refreshed(page, tmp_path)


def step(shown, flags=""):
    (found,) = steps_of(f"```console {flags}\n$ sb show\n{shown}```\n")
    return found


@pytest.mark.parametrize(
    ("shown", "flags", "output", "is_true"),
    [
        ("a\nb\n", "", "a\nb", True),
        ("a\n", "", "a\nb", False),
        ("b\na\n", "", "a\nb", False),
        ("", "", "a", False),
        ("...\nb\n...\n", "", "a\nb", True),
        ("...\nc\n...\n", "", "a\nb", False),
        ("a ... c\n", "", "a b c", True),
        ("a ... c\n", "", "a b\nb c", False),
        ("a\n> typed\nb\n", "", "a\nb", True),
        ("won 1\n", "", "won 2", False),
        ("a  1.5 ±2  -\nb 1..2\n", "varies", "b 3\na 10.25 ±1 14", True),
        ("won 1\n...\n", "varies", "lost 1", False),
        ("won 1\n", "varies", "won 2\nwarning", False),
        ("", "varies", "won 1", False),
    ],
)
def test_shown_output_is_compared_with_the_real_one(shown, flags, output, is_true):
    assert step(shown, flags).shows(output.split("\n")) == is_true


def test_refreshing_mends_the_shown_lines_and_leaves_out_what_was_left_out():
    shown = step("Game 1 at ...\nYou miss\n...\n> b1\nIt is your turn now\n...\n")
    output = ["Game 1 at 10:15", "You hit", "A B C", "1 . x", "It is your move now", "Next: fire"]
    mended = ["Game 1 at ...", "You hit", "...", "> b1", "It is your move now", "..."]
    assert shown.refreshed(output) == mended


@pytest.mark.parametrize(
    "passage",
    [["Bot Wins Shots", "ann 1 50", "kim 0 61"], ["Bot Wins Shots", "ann 2 55", "new", "bob 1 60"]],
)
def test_refreshing_keeps_a_line_that_has_changed_and_takes_in_a_new_one(passage):
    shown = step("...\nBot Wins Shots\nann 2 55\nbob 1 60\n...\n")
    assert shown.refreshed(["Results", *passage, "", "Next"]) == ["...", *passage, "..."]


@pytest.mark.slow
def test_a_command_that_is_refused_stops_the_guide(tmp_path):
    page = tmp_path / "page.md"
    page.write_text("```sh\nsb fire B1\n```\n")
    with pytest.raises(GuideError, match="exited with status 1"):
        guides.refreshed(page, tmp_path)
