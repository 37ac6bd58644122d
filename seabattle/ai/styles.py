"""Fleets for the benchmark: generated in a style, or read from a file."""

from collections.abc import Callable
from random import Random

from seabattle.ai.berths import ACROSS, DOWN, EVERY, corners, covering, halves, members, rim, within
from seabattle.ai.hiding import crowd, fleet_in, hide, scatter, settle, water_beside
from seabattle.errors import BadFileError, Phrase, SeaBattleError
from seabattle.rules.fleet import Fleet, uniform_fleet
from seabattle.rules.ruleset import RUSSIAN, Rules

_TRIES = 5
"""Ships that are spread on purpose, or tight rules, may leave the singles no room."""


def _confined(rng: Random, rules: Rules, long: int, singles: int = EVERY) -> Fleet:
    """Place ship by ship, with the long ships kept to some berths and the singles to others."""
    ships = [(length, long if length > 1 else singles) for length in rules.ships]
    return fleet_in(scatter(rng, ships, rules), rules)


def _all_within(rng: Random, rules: Rules, berths: int) -> Fleet:
    return _confined(rng, rules, berths, berths)


def _crowded(rng: Random, rules: Rules, thrift: float, openness: float = 1) -> Fleet:
    """Crowd the long ships. A single is `openness` times likelier for each neighbour of water."""
    for _try in range(_TRIES):
        placed = crowd(rng, thrift, rules)
        water = water_beside(placed, rules)
        weights = {
            at: openness ** (rules.zone(1 << at) & water).bit_count() for at in members(water)
        }
        placed = settle(rng, placed, [1] * rules.ships.count(1), weights.__getitem__, rules, 0)
        if len(placed) == len(rules.ships):
            return fleet_in(placed, rules)
    return uniform_fleet(rng, rules)


def _in_open_water(rng: Random, rules: Rules) -> Fleet:
    """Hide the singles where a shooter by the chances comes last, and now and then less so."""
    [(thrift, openness)] = rng.choices([(2.5, 5), (2.5, 1.6), (2.5, 1), (1, 3)], [70, 15, 10, 5])
    return _crowded(rng, rules, thrift, openness)


def _inland(rules: Rules) -> int:
    return within(rules.board ^ rim(rules.size))


STYLES: dict[str, Callable[[Random, Rules], Fleet]] = {
    "uniform": uniform_fleet,
    "sequential": lambda rng, rules: _confined(rng, rules, EVERY),
    "centre": lambda rng, rules: _confined(rng, rules, _inland(rules)),
    "rim": lambda rng, rules: _confined(rng, rules, within(rim(rules.size))),
    "packed": lambda rng, rules: _crowded(rng, rules, thrift=rng.uniform(1, 2.5)),
    "spread": lambda rng, rules: _crowded(rng, rules, thrift=-0.6),
    "parallel": lambda rng, rules: _confined(rng, rules, rng.choice((ACROSS, DOWN))),
    "half": lambda rng, rules: _confined(
        rng, rules, within(rng.choice(halves((rules.size + 1) // 2, rules.size)))
    ),
    "corner": lambda rng, rules: _confined(
        rng, rules, within(rng.choice(corners(round(0.7 * rules.size), rules.size)))
    ),
    "coast": lambda rng, rules: _all_within(rng, rules, covering(rim(rules.size))),
    "inland": lambda rng, rules: _all_within(rng, rules, _inland(rules)),
    "open": _in_open_water,
    "hard": hide,
}


def generate(style: str, seed: int, number: int, rules: Rules = RUSSIAN) -> Fleet:
    """Return the fleet of this style, seed and number, whichever others were generated."""
    return STYLES[style](Random(f"{seed}/{style}/{number}"), rules)


def parse_layouts(
    text: str, rules: Rules = RUSSIAN, on_choice: Callable[[Phrase], object] = str
) -> list[Fleet]:
    """Read a fleet from each line, as digits or as ships; or read the whole text as one fleet."""
    fleets = []
    for number, line in enumerate(text.splitlines(), 1):
        if not line.strip() or line.lstrip().startswith("#"):
            continue
        try:
            fleets.append(Fleet.parse(line, rules=rules, on_choice=on_choice))
        except SeaBattleError as error:
            if not fleets and (whole := _one_fleet(text, rules, on_choice)):
                return [whole]
            error.phrase = Phrase("line {line}: {fault}", line=number, fault=error.phrase)
            raise
    if not fleets:
        raise BadFileError(
            "There are no layouts here. Put one on each line, as {count} digits or as ships.",
            count=len(rules.cells),
        )
    return fleets


def _one_fleet(text: str, rules: Rules, on_choice: Callable[[Phrase], object]) -> Fleet | None:
    try:
        return Fleet.parse(text, rules=rules, on_choice=on_choice)
    except SeaBattleError:
        return None
