"""The traits of a fleet that help a shooter or hinder one. They are the reasons for its grade."""

from collections.abc import Iterator
from enum import Enum, auto
from random import Random
from statistics import fmean
from typing import NamedTuple

from seabattle.ai.berths import decks_of, halves, rim
from seabattle.ai.estimates import even_fleets
from seabattle.ai.habits import singles_decide
from seabattle.ai.puzzle import puzzle_of
from seabattle.rules.cells import beside
from seabattle.rules.chart import Chart
from seabattle.rules.fleet import Fleet

_FEWEST = 3
"""Fewer ships than this may have something in common by mere chance."""
_MOST = 0.75
_RANDOM_FLEETS, _WATER_MARGIN = 40, 3


class FleetTrait(Enum):
    SINGLES_ON_RIM = auto()
    LONG_ON_RIM = auto()
    LONG_INLAND = auto()
    PARALLEL = auto()
    ONE_HALF = auto()
    TOUCHING = auto()
    LITTLE_WATER = auto()
    MUCH_WATER = auto()


class FoundTrait(NamedTuple):
    """A trait with its figures: so many ships of a total, or so many cells beside the usual."""

    trait: FleetTrait
    figure: int
    total: int

    @property
    def is_weakness(self) -> bool:
        return self.trait is not FleetTrait.MUCH_WATER


def traits_of(fleet: Fleet) -> tuple[FoundTrait, ...]:
    """Return the traits that this fleet has."""
    return (*_habits(fleet), *_water(fleet))


def _habits(fleet: Fleet) -> Iterator[FoundTrait]:
    size = fleet.rules.size
    edge, ships = rim(size), [ship.mask for ship in fleet.ships]
    singles = [ship.mask for ship in fleet.ships if ship.length == 1]
    long = [ship for ship in fleet.ships if ship.length > 1]
    across = sum(ship.bow.y == ship.stern.y for ship in long)
    in_half = max(sum(not each & ~half for each in ships) for half in halves(size // 2, size))
    touching = sum(bool(beside(each) & fleet.mask & ~each) for each in ships)
    counts = {  # Each count, its total, and the share of the total that makes it a habit.
        FleetTrait.SINGLES_ON_RIM: (
            sum(bool(each & edge) for each in singles),
            len(singles),
            _MOST,
        ),
        FleetTrait.LONG_ON_RIM: (sum(not ship.mask & ~edge for ship in long), len(long), 1),
        FleetTrait.LONG_INLAND: (sum(not ship.mask & edge for ship in long), len(long), _MOST),
        FleetTrait.PARALLEL: (max(across, len(long) - across), len(long), 1),
        FleetTrait.ONE_HALF: (in_half, len(ships), _MOST),
        FleetTrait.TOUCHING: (touching, len(ships), 0),
    }
    for trait, (count, total, share) in counts.items():
        if count >= max(_FEWEST, share * total):
            yield FoundTrait(trait, count, total)


def _water(fleet: Fleet) -> Iterator[FoundTrait]:
    """Compare the cells that the long ships leave for the singles with those of random fleets."""
    rules = fleet.rules
    if not singles_decide(rules):
        return
    long = len(rules.ships) - rules.ships.count(1)
    drawn = even_fleets(puzzle_of(Chart(rules=rules)), Random(0), _RANDOM_FLEETS)
    decks = [sum(ship.mask for ship in fleet.ships[:long]), *(decks_of(e[:long]) for e in drawn)]
    water, *others = ((rules.board & ~rules.zone(each)).bit_count() for each in decks)
    if abs(water - (usual := round(fmean(others)))) >= _WATER_MARGIN:
        trait = FleetTrait.MUCH_WATER if water > usual else FleetTrait.LITTLE_WATER
        yield FoundTrait(trait, water, usual)
