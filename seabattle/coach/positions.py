"""Made-up positions to train on, for a person who has no mistakes on record."""

from random import Random
from statistics import median

from seabattle.ai.players import computer
from seabattle.coach.hints import advise
from seabattle.rules.chart import Chart
from seabattle.rules.fleet import uniform_fleet
from seabattle.rules.ruleset import Rules

_TRIES = 6
_STANDS_OUT = 1.5
"""How many times likelier than the usual cell the best must be, for there to be a lesson."""


def generated_position(seed: int, rules: Rules) -> Chart:
    """A chart from the middle of a careless player's game, in which the choice of cell matters."""
    rng = Random(seed)
    fleet, shooter = uniform_fleet(rng, rules), computer("easy", seed, rules=rules)
    charts = [Chart(rules=rules)]
    while charts[-1].afloat:
        cell = shooter.aim(chart := charts[-1])
        charts.append(chart.after(cell, fleet.answer(chart, cell), fleet.ship_at(cell)))
    middle = charts[len(charts) // 3 : -1]
    for chart in rng.sample(middle, min(_TRIES, len(middle))):
        hint = advise(chart)
        usual = median(hint.at(cell) for cell in rules.cells if cell.mask & chart.unknown)
        if hint.at(hint.best[0]) >= _STANDS_OUT * usual:
            break
    return chart
