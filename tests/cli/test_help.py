"""The help pages, and how a player finds the Russian column letters."""

import shlex

import pytest
import typer

from scripts import reference
from seabattle.cli.app import build_app
from seabattle.cli.help_pages import OPTION_GROUPS

COMMANDS = dict(reference.commands(typer.main.get_command(build_app()), "sb"))


@pytest.mark.parametrize("path", COMMANDS)
def test_help_begins_with_the_purpose_and_an_example_that_the_command_takes(sb, path):
    purpose, rest = sb(*path.split()[1:], "--help").out.split("\n\n", 1)
    assert " ".join(purpose.split()) == COMMANDS[path].help
    example = rest.splitlines()[0].removeprefix("Example: ")
    assert f"{example} ".startswith(f"{path} ")
    named = max((each for each in COMMANDS if f"{example} ".startswith(f"{each} ")), key=len)
    COMMANDS[named].make_context(named, shlex.split(example.removeprefix(named)))


def test_the_options_that_change_the_rules_stand_in_a_group_of_their_own(sb):
    for command in ("new", "play", "host", "hint", "bench"):
        blocks = sb(command, "--help").out.split("\n\n")
        (group,) = (each for each in blocks if each.startswith("Options that change the rules:"))
        flags = [line.split()[0] for line in group.splitlines() if line.startswith("  --")]
        assert flags == ["--rules", "--size", "--ships", "--touching", "--turns"]


def test_every_option_in_a_group_exists():
    real = {flag for each in COMMANDS.values() for option in each.params for flag in option.opts}
    assert set(" ".join(OPTION_GROUPS.values()).split()) - real == {"--help"}


def test_a_russian_letter_is_refused_with_the_way_to_russian_columns(sb):
    sb("new")
    refusal = sb("fire", "Б1", "--lang", "ru")
    assert refusal.status == 1
    assert "«sb new --letters ru»" in refusal.err
    assert "SB_LETTERS=ru" in refusal.err
    assert sb("fire", "Б1", "--json").error == "ambiguous_cell"


@pytest.mark.parametrize("value", ["ru", "RU "])
def test_the_letters_are_chosen_once_for_all_new_games(sb, monkeypatch, value):
    sb("new")
    monkeypatch.setenv("SB_LETTERS", value)
    assert "A B C" in sb("show").out
    assert "А Б В" in sb("new").out
    assert sb("fire", "Б1").status == 0
    assert "A B C" in sb("new", "--letters", "en").out


def test_chosen_letters_do_not_make_play_start_another_game(sb, monkeypatch):
    monkeypatch.setenv("SB_LETTERS", "ru")
    sb("new")
    before = sb("list", "--json").out
    assert sb("play", "--plain").status == 0
    assert sb("list", "--json").out == before


def test_letters_that_do_not_exist_are_refused(sb, monkeypatch):
    monkeypatch.setenv("SB_LETTERS", "russian")
    refusal = sb("new")
    assert refusal.status == 2
    assert "SB_LETTERS must be en or ru" in refusal.err
