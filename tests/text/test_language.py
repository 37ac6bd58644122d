import gettext
import io
import re

import pytest
import typer
from babel.messages.mofile import write_mo

from scripts import reference, translate
from seabattle.cli.app import build_app
from seabattle.text import language
from seabattle.text.language import Language, ngettext

COMMANDS = dict(reference.commands(typer.main.get_command(build_app()), "sb"))


def placeholders(text):
    return set(re.findall(r"\{(\w+)", text))


def test_every_message_has_a_russian_translation():
    catalogue = translate.read_catalogue()
    wanted = {(message.id, message.context) for message in translate.source_messages()}
    assert wanted == {(message.id, message.context) for message in catalogue}
    assert [message.id for message in translate.untranslated(catalogue)] == []


def test_a_translation_keeps_its_placeholders():
    for message in translate.read_catalogue():
        english = placeholders(translate.forms(message.id)[-1]) - {"rest"}
        for russian in translate.forms(message.string) if message.id else []:
            assert placeholders(russian) == english, message.id


def test_the_compiled_catalogue_is_up_to_date():
    compiled = io.BytesIO()
    write_mo(compiled, translate.read_catalogue())
    ours, saved = (
        {key: text for key, text in gettext.GNUTranslations(io.BytesIO(mo))._catalog.items() if key}
        for mo in (compiled.getvalue(), translate.PO.with_suffix(".mo").read_bytes())
    )
    assert ours == saved


@pytest.mark.parametrize(
    ("count", "word"),
    [(1, "партия"), (3, "партии"), (11, "партий"), (21, "партия"), (25, "партий")],
)
def test_plurals_are_russian(count, word):
    language.use(Language.RU)
    one, many = "Exported {count} game to {path}.", "Exported {count} games to {path}."
    assert ngettext(one, many, count).endswith(f"{word}.")


@pytest.mark.parametrize(
    ("environment", "options", "russian"),
    [
        ({"LANG": "ru_RU.UTF-8"}, [], True),
        ({"LANG": "ru_RU.UTF-8", "LC_ALL": "C"}, [], False),
        ({"LANGUAGE": "uk:ru:en"}, [], True),
        ({"LANG": "de_DE.UTF-8"}, [], False),
        ({"LANGUAGE": "en_GB:ru"}, [], False),
        ({"SB_LANG": "RU-ru"}, [], True),
        ({"LANG": "ru_RU.UTF-8", "SB_LANG": "en"}, [], False),
        ({"LANG": "en_GB.UTF-8", "SB_LANG": "ru"}, [], True),
        ({"SB_LANG": "ru"}, ["--lang", "en"], False),
        ({"SB_LANG": "en"}, ["--lang=ru"], True),
    ],
)
def test_the_option_then_the_variable_then_the_system_choose(
    sb, monkeypatch, environment, options, russian
):
    for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
        monkeypatch.delenv(name, raising=False)
    for name, value in environment.items():
        monkeypatch.setenv(name, value)
    assert ("партий" in sb("list", *options).out) == russian


def test_a_game_replays_in_either_language_and_json_in_neither(sb, fleets):
    sb("new", *fleets)
    for cell in ("A1", "A2", "B1"):
        sb("fire", cell, "--lang", "ru")
    assert "fires at A2: sunk" in sb("replay").out
    russian = sb("replay", "--lang", "ru").out
    assert all(shot in russian for shot in ("A1: ранен", "A2: убит", "B1: мимо"))
    assert not re.search("[a-z]", russian)
    for command in (["replay", "--json"], ["fire", "B1", "--json"]):
        assert sb(*command, "--lang", "ru") == sb(*command)


@pytest.mark.parametrize("path", COMMANDS)
def test_every_command_and_option_has_help_in_both_languages(sb, path):
    command = COMMANDS[path]
    english = [command.help, *(parameter.help for parameter in command.params)]
    assert all(english)
    page = " ".join(sb(*path.split()[1:], "--help", "--lang", "ru").out.split())
    assert "Пример: sb " in page
    assert "Вызов: " in page
    assert max(map(len, sb(*path.split()[1:], "-h", "--lang", "ru").out.splitlines())) <= 80
    assert [text for text in english if text in page] == []
    assert not re.search("Options|Commands|default|required|env var|Show this", page)


@pytest.mark.parametrize(
    "command",
    [
        "fier",
        "zzz",
        "fire",
        "show x",
        "show -z",
        "show --gam 1",
        "show --game",
        "show --game x",
        "show --json=1",
        "show --player 3",
        "step x",
        "new --first 3",
        "place",
        "match . --time-limit x",
    ],
)
def test_usage_errors_are_russian_too(sb, command):
    refused = sb(*command.split(), "--lang", "ru")
    assert refused.status == 2
    assert not re.search(r"\b(is|No|not|Missing|Got|Option|Invalid|mean)\b", refused.err)
