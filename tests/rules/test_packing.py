"""Tight fleets. scripts/rules/check_packing.py times every rule set."""

from collections import Counter
from random import Random

import pytest

from seabattle import BadRulesError, Fleet, Rules, Ship
from seabattle.rules import scattering
from seabattle.rules.cells import square
from seabattle.rules.packing import Packer
from seabattle.rules.placement import completion, uniform_ships


@pytest.mark.parametrize(
    ("size", "ships", "touching"),
    [
        (10, (5,) * 11, False),
        (10, (5, 5, 5, 5, 5, 4, 3, 3, 3, 3, 2, 1), False),
        (8, (5, 3, 3, 3, 3, 1, 1, 1, 1, 1, 1), False),
        (7, (4, 4, 4, 4, 3, 1, 1, 1), False),
        (6, (4,) * 9, True),
    ],
)
def test_a_fleet_that_nearly_fits_is_refused_after_a_short_search(size, ships, touching):
    packer = Packer(touching=touching)
    assert packer.pack(ships, square(size)) is None
    assert len(packer._known) < 10_000
    with pytest.raises(BadRulesError, match="do not fit"):
        Rules(size, ships, touching)


@pytest.mark.parametrize(
    "rules", [Rules(9, (5, 5, 4, 4, 4, 4, 4, 3, 3, 2, 1)), Rules(6, (3,) * 12, touching=True)]
)
def test_a_fleet_with_no_room_to_spare_is_placed_and_completed(rules):
    fleet = Fleet(uniform_ships(Random(1), rules), rules)
    some = list(fleet.ships[3::3])
    assert set(some) < set(Fleet(some + completion(some, rules=rules), rules).ships)


def test_stirring_makes_every_fleet_as_likely(monkeypatch):
    monkeypatch.setattr(scattering, "_MOST_THROWS", 0)
    monkeypatch.setattr(scattering, "_STIRS", 2)
    rules, rng = Rules(5, (5, 5)), Random(1)
    found = Counter(Fleet(uniform_ships(rng, rules), rules) for _ in range(2400))
    assert len(found) == 12
    assert 155 < min(found.values()) <= max(found.values()) < 245


def test_a_random_completion_favours_no_place():
    rules, rng, first = Rules(5, (5, 5)), Random(1), [Ship.parse("A1-E1")]
    found = Counter(str(*completion(first, rng, rules)) for _ in range(300))
    assert set(found) == {"A3-E3", "A4-E4", "A5-E5"}
    assert min(found.values()) > 75
