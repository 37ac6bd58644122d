from functools import cache
from random import Random

import pytest

from seabattle.ai.quick_shooter import shots_to_sink
from seabattle.contest.results import efficiency


@cache
def sunk_once(fleet):
    return shots_to_sink(fleet, Random(0))


@pytest.fixture(autouse=True)
def quick_hiding(monkeypatch):
    """Nearly all the bots here have the same fleet, so the standings need to sink it only once."""
    monkeypatch.setattr(efficiency, "shots_to_sink", lambda fleet, _rng: sunk_once(fleet))
