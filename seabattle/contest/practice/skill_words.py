"""A bot's figures beside those of our own levels."""

from collections.abc import Mapping, Sequence

from seabattle.ai.sparring import Mean
from seabattle.contest.practice.skill import Skill
from seabattle.contest.practice.trials import Trial
from seabattle.contest.results.words import forfeit_lines
from seabattle.rules.levels import Level
from seabattle.text.columns import table
from seabattle.text.language import _
from seabattle.text.safe import inert


def bench_lines(
    name: str, skill: Skill, levels: Mapping[Level, Skill], trials: Sequence[Trial], seed: int
) -> list[str]:
    players = [(inert(name), skill), *((f"sb-{level}", each) for level, each in levels.items())]
    rows = [[who, _figure(each.shooting), _figure(each.hiding)] for who, each in players]
    lines = [
        *table([[_("Bot"), _("Shooting"), _("Hiding")], *rows], right={1, 2}),
        "",
        _("Shooting: the shots that it needs to sink a random fleet. Fewer is better."),
        _("Hiding: the shots that sb-normal needs to sink its fleet. More is better."),
        _(
            "Games: {games}. ± is the standard error. For the same fleets again, add --seed {seed}."
        ).format(games=len(trials), seed=seed),
    ]
    fleets = [trial.decks for trial in trials if trial.decks]
    if len(set(fleets)) < len(fleets):
        sentence = _("Its fleets repeat (different ones: {count}), so its hiding is less certain.")
        lines.append(sentence.format(count=len(set(fleets))))
    if forfeits := [trial.forfeit for trial in trials if trial.forfeit]:
        sentence = _("Games forfeited, which its shooting leaves out: {count}. The first:")
        lines += [
            "",
            sentence.format(count=len(forfeits)),
            *forfeit_lines(forfeits[0], _("The bot")),
        ]
    return lines


def _figure(mean: Mean | None) -> str:
    figures = [mean.value, mean.error] if mean else []
    return " ± ".join(f"{figure:.1f}" for figure in figures if figure is not None) or "-"
