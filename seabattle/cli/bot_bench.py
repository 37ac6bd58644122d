"""The `bot bench` command: how well a bot shoots and hides, beside our own levels."""

import os
from collections.abc import Sequence
from dataclasses import asdict
from typing import Annotated

import typer

from seabattle.ai.styles import generate
from seabattle.cli.contest_options import GAMES, NOT_FOR_PRACTICE, BotFolder, TermOptions
from seabattle.cli.option_groups import with_groups
from seabattle.cli.options import AsJson
from seabattle.cli.output import progress, say, say_json
from seabattle.contest.intake.bots import Bot
from seabattle.contest.intake.loading import load_bot
from seabattle.contest.intake.workshop import Workshop
from seabattle.contest.practice.skill import Skill, level_skills
from seabattle.contest.practice.skill_words import bench_lines
from seabattle.contest.practice.trials import Script, Trial, run_trial
from seabattle.contest.process.runner import Runner
from seabattle.contest.referee.refereeing import Referee
from seabattle.contest.terms import Terms
from seabattle.contest.tournaments.planning import entrant_of
from seabattle.rules.events import Player
from seabattle.rules.fleet import Fleet
from seabattle.text.language import N_, _


@with_groups(without=NOT_FOR_PRACTICE)
def bench(
    folder: BotFolder,
    games: Annotated[int, typer.Option(help=N_("How many games to play."), **GAMES)] = 40,
    seed: Annotated[
        int | None, typer.Option(metavar="N", help=N_("The same seed gives the same fleets."))
    ] = None,
    *,
    terms: TermOptions,
    as_json: AsJson = False,
) -> None:
    seed = int.from_bytes(os.urandom(3)) if seed is None else seed
    targets = [generate("uniform", seed, number) for number in range(games)]
    with Workshop(sandbox=terms.sandbox) as workshop:
        bot = load_bot(folder, workshop)
        trials = _play(bot, terms, targets)
    fleets = [Fleet.over(trial.decks) for trial in trials if trial.decks]
    with progress(_("Counting"), None):
        skill = Skill.of([len(trial.shots) for trial in trials if not trial.forfeit], fleets, seed)
        levels = level_skills(targets, seed)
    forfeits = [trial.forfeit for trial in trials if trial.forfeit]
    if as_json:
        ours = {"levels": {level: asdict(each) for level, each in levels.items()}}
        about = {"games": games, "seed": seed, "different_fleets": len(set(fleets))}
        say_json(asdict(skill) | about | ours | {"forfeits": [asdict(each) for each in forfeits]})
    else:
        say(*bench_lines(entrant_of(bot.title, bot).label, skill, levels, trials, seed))
    if forfeits:
        raise typer.Exit(1)


def _play(bot: Bot, terms: Terms, targets: Sequence[Fleet]) -> list[Trial]:
    referee, trials = Referee(terms), []
    with Runner() as runner, progress(_("Playing"), len(targets)) as advance:
        for number, target in enumerate(targets):
            script = Script(first=Player(1 + number % 2), fleet=target)
            trials.append(run_trial(referee, runner, bot, script))
            advance(1)
    return trials
