"""Fleets for the benchmark: generated in a style, or read from a file."""

from collections.abc import Callable
from random import Random

from seabattle.ai.berths import ACROSS, DOWN, EVERY, RIM, corners, halves, touching, within
from seabattle.ai.hiding import LONG_LENGTHS, SINGLE_LENGTHS, Plan, fleet_in, hide, lay_out, scatter
from seabattle.errors import BadFileError, Phrase, SeaBattleError
from seabattle.rules.cells import BOARD
from seabattle.rules.fleet import Fleet
from seabattle.rules.placement import uniform_ships


def _confined(rng: Random, long: int, singles: int = EVERY) -> Fleet:
    """Ship by ship, with the long ships kept to some berths and the singles to others."""
    ships = [(length, long) for length in LONG_LENGTHS] + [(1, singles) for _ in SINGLE_LENGTHS]
    return fleet_in(scatter(rng, ships))


def _all_within(rng: Random, berths: int) -> Fleet:
    return _confined(rng, berths, berths)


STYLES: dict[str, Callable[[Random], Fleet]] = {
    "uniform": lambda rng: Fleet(uniform_ships(rng)),
    "sequential": lambda rng: _confined(rng, EVERY),
    "centre": lambda rng: _confined(rng, within(BOARD ^ RIM)),
    "rim": lambda rng: _confined(rng, within(RIM)),
    "packed": lambda rng: lay_out(rng, Plan(thrift=rng.uniform(1, 2.5), openness=1)),
    "spread": lambda rng: lay_out(rng, Plan(thrift=-0.6, openness=1)),
    "parallel": lambda rng: _confined(rng, rng.choice((ACROSS, DOWN))),
    "half": lambda rng: _confined(rng, within(rng.choice(halves(5)))),
    "corner": lambda rng: _confined(rng, within(rng.choice(corners(7)))),
    "coast": lambda rng: _all_within(rng, touching(RIM)),
    "inland": lambda rng: _all_within(rng, within(BOARD ^ RIM)),
    "hard": hide,
}


def generate(style: str, seed: int, number: int) -> Fleet:
    """A style's fleet of this number. It does not depend on which others were generated."""
    return STYLES[style](Random(f"{seed}/{style}/{number}"))


def parse_layouts(text: str) -> list[Fleet]:
    """A fleet on each line, as 100 digits or a list of ships. Or one fleet, as a fleet file."""
    fleets = []
    for number, line in enumerate(text.splitlines(), 1):
        if not line.strip() or line.lstrip().startswith("#"):
            continue
        try:
            fleets.append(Fleet.parse(line))
        except SeaBattleError as error:
            if not fleets and (whole := _one_fleet(text)):
                return [whole]
            error.phrase = Phrase("line {line}: {fault}", line=number, fault=error.phrase)
            raise
    if not fleets:
        raise BadFileError("There are no layouts here. Put one on each line, as 100 digits.")
    return fleets


def _one_fleet(text: str) -> Fleet | None:
    try:
        return Fleet.parse(text)
    except SeaBattleError:
        return None
