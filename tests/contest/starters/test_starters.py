"""`sb bot new` writes a bot that works as it is."""

import shutil

import pytest

from seabattle.contest.intake.loading import load_bot
from seabattle.contest.intake.workshop import Workshop
from seabattle.contest.practice.trials import Script, run_trial
from seabattle.contest.referee.refereeing import Referee
from seabattle.contest.starters.writing import StarterLanguage
from seabattle.contest.terms import Terms
from seabattle.rules.chart import Result
from tests.contest.bots import PATIENT

TOOLS = {"cpp": "g++", "csharp": "mcs", "pascal": "fpc", "java": "javac"}
WHOLE_GAME = ("python", "cpp", "pascal")
"""The others start slowly, so they play only an opening here."""


@pytest.mark.slow
@pytest.mark.parametrize("language", StarterLanguage)
def test_a_starter_plays_and_places_a_new_fleet_each_time(sb, tmp_path, runner, language):
    if language in TOOLS and not shutil.which(TOOLS[language]):
        pytest.skip(f"there is no {TOOLS[language]}")
    assert sb("bot", "new", tmp_path / "мой бот", "--language", language).status == 0
    referee = Referee(Terms(time_limit=60, strict=True))
    with Workshop() as workshop:
        bot = load_bot(tmp_path / "мой бот", workshop)
        placing = run_trial(referee, runner, bot, Script(last_move=0))
        last_move = None if language in WHOLE_GAME else 2
        game = run_trial(referee, runner, bot, Script(last_move=last_move))
    assert 0 != placing.decks != game.decks
    assert (game.forfeit, game.warnings) == (None, [])
    assert last_move or [shot.result for shot in game.shots].count(Result.SUNK) == 10


def test_a_single_source_file_is_a_bot(sb, tmp_path):
    if not shutil.which("fpc"):
        pytest.skip("there is no fpc")
    [file] = sb("bot", "new", tmp_path / "a", "--language", "pascal", "--json").json["files"]
    report = sb("bot", "check", file, "--strict", "--json", *PATIENT).json
    assert (report["ok"], report["warnings"], report["first_result"]) == (True, [], "either")


def test_it_never_writes_among_someones_files(sb, tmp_path):
    (tmp_path / "mine").mkdir()
    assert sb("bot", "new", tmp_path / "mine").status == 0
    (tmp_path / "mine" / "bot.py").write_text("my own")
    for place in ("mine", "mine/bot.py"):
        assert sb("bot", "new", tmp_path / place, "--json").error == "file_exists"
    assert (tmp_path / "mine" / "bot.py").read_text() == "my own"
