"""A player's skill as two figures: how soon it sinks a fleet, and how long its own fleets last."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache

from seabattle.ai.sparring import Mean, Task, own_style, play
from seabattle.ai.styles import generate
from seabattle.contest.intake.bots import Bot
from seabattle.contest.practice.trials import Script, Trial, run_trial
from seabattle.contest.process.runner import Runner
from seabattle.contest.referee.refereeing import Referee
from seabattle.rules.events import Forfeited, Player
from seabattle.rules.fleet import Fleet
from seabattle.rules.levels import Level

_MOST_LEVEL_GAMES = 40


@dataclass(frozen=True, slots=True)
class Skill:
    """How well a player shoots and hides, in shots. A figure is None if no game measured it."""

    shooting: Mean | None
    hiding: Mean | None
    """The shots that the level `normal` needs to sink this player's fleets."""


@dataclass(frozen=True, slots=True)
class SkillReport:
    """What `sb bot bench` has measured, for a bot and for our own levels."""

    skill: Skill
    levels: dict[Level, Skill]
    games: int
    seed: int
    fleets: list[Fleet]
    """The fleets that the bot placed."""
    forfeits: list[Forfeited]


def play_trials(
    bot: Bot, referee: Referee, games: int, seed: int, on_game: Callable[[], None]
) -> list[Trial]:
    """Let the bot fire at the random fleets of this seed. It starts every other game."""
    trials = []
    with Runner() as runner:
        for number, target in enumerate(_fleets("uniform", seed, games)):
            script = Script(first=Player(1 + number % 2), fleet=target)
            trials.append(run_trial(referee, runner, bot, script))
            on_game()
    return trials


def skill_report(trials: Sequence[Trial], seed: int) -> SkillReport:
    """Measure the bot by its trials, and our levels on the first of the same fleets."""
    shots = [len(trial.shots) for trial in trials if not trial.forfeit]
    fleets = [Fleet.over(trial.decks) for trial in trials if trial.decks]
    skill = Skill(Mean.of(shots) if shots else None, _mean_shots(Level.NORMAL, fleets, seed))

    @cache
    def against(level: Level, style: str) -> Mean | None:
        return _mean_shots(level, _fleets(style, seed, min(len(trials), _MOST_LEVEL_GAMES)), seed)

    levels = {
        level: Skill(against(level, "uniform"), against(Level.NORMAL, own_style(level)))
        for level in Level
    }
    forfeits = [trial.forfeit for trial in trials if trial.forfeit]
    return SkillReport(skill, levels, len(trials), seed, fleets, forfeits)


def _fleets(style: str, seed: int, count: int) -> list[Fleet]:
    return [generate(style, seed, number) for number in range(count)]


def _mean_shots(level: Level, fleets: Sequence[Fleet], seed: int) -> Mean | None:
    shots = [len(play(Task(level, fleet, seed, at)).shots) for at, fleet in enumerate(fleets)]
    return Mean.of(shots) if shots else None
