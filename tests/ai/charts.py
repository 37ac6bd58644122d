"""Charts to test on."""

import json
from pathlib import Path

from seabattle import Cell, Chart

_LINES = (Path(__file__).parent.parent / "data" / "odds.jsonl").read_text().splitlines()

REFERENCE = [
    (Chart.parse("\n".join(each["chart"])), each["layouts"], each["chances"])
    for each in map(json.loads, _LINES)
]
"""Forty charts with their counts and chances, from two programs written apart from this one."""


def marked(misses="", hits="", sunk=""):
    """Return a chart from the names of its cells of each kind."""
    return Chart(*(sum(Cell.parse(n).mask for n in each.split()) for each in (misses, hits, sunk)))


def charts_of(fleet, shots):
    """Yield the chart before each of these shots at the fleet."""
    chart = Chart(rules=fleet.rules)
    for cell in shots:
        yield chart
        chart = chart.after(cell, fleet.answer(chart, cell), fleet.ship_at(cell))
