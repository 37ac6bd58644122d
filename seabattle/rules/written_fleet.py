"""Reading a fleet from a user's text. `notation` offers the readings, and the rules judge them.

The module is imported only when a file is read, since a move has no need of it.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice
from math import inf
from operator import itemgetter
from typing import NamedTuple

from seabattle.errors import BadFileError, IllegalFleetError, Phrase, SeaBattleError
from seabattle.notation.grids import Table, find_tables, misshapen, refuse_loose_edges
from seabattle.notation.lists import Reading, readings
from seabattle.notation.marks import deck_marks
from seabattle.notation.records import lone_gap
from seabattle.notation.tokens import clean_lines
from seabattle.rules.cells import mask_of
from seabattle.rules.cutting import fleet_faults, fleet_over
from seabattle.rules.placement import refuse_faults
from seabattle.rules.ruleset import Rules
from seabattle.rules.ships import Ship, positions, ship_between
from seabattle.rules.written_chart import ruled_line, ships_beside


class WrittenFleet(NamedTuple):
    ships: frozenset[Ship]
    choices: tuple[Phrase, ...]
    """What had to be assumed, such as which number is the column. They name no ship."""


def written_fleet(text: str, letters: str, rules: Rules) -> WrittenFleet:
    """Return the one legal fleet of the first group of readings that has any.

    If there is none, raise the refusal of the reading that came nearest to a fleet.
    """
    lines = clean_lines(text)
    nothing = BadFileError(
        "This is no fleet: it needs a grid of {size} rows of {size} marks, such as 0 and 1, "
        "or a list of ships such as A1-A4 C1.",
        size=rules.size,
    )
    failures: list[tuple[float, SeaBattleError]] = [(inf, nothing)]
    for group in _groups(lines, letters, rules):
        fleets: dict[frozenset[Ship], Reading] = {}
        for reading in group:
            try:
                fleets.setdefault(_judged(reading, lines, rules), reading)
            except SeaBattleError as error:
                error.letters = reading.letters
                failures.append(_blamed(reading, error, rules))
        if len(fleets) > 1:
            _refuse_rivals(*islice(fleets.values(), 2))
        for ships, reading in fleets.items():
            if reading.slip:
                raise reading.slip
            return WrittenFleet(ships, reading.choices)
    _, nearest = min(failures, key=itemgetter(0))
    raise (isinstance(nearest, IllegalFleetError) and lone_gap(lines)) or nearest


def _groups(lines: list[str], letters: str, rules: Rules) -> Iterator[list[Reading]]:
    """Yield a list as `sb` writes it, which has no rival, then the grids, then the other lists."""
    lists = readings(lines, letters, rules.size, rules.ships)
    yield next(lists)
    try:
        tables = find_tables(lines, rules.size)
        fault = None if tables else misshapen(lines, rules.size)
    except BadFileError as error:  # What looks like a spoilt grid may yet be a list.
        tables, fault = [], error
    yield [Reading([], fault=fault)] if fault else [r for t in tables for r in _drawn(t, rules)]
    yield from lists


def _drawn(table: Table, rules: Rules) -> Iterator[Reading]:
    """Yield a reading for each set of marks that could be the board's decks."""
    turned = Phrase("the grid is taken as it is drawn, with A1 at the top left")
    for marks in islice(deck_marks(Counter(table.marks), sum(rules.ships)), 20):
        decks = {(c.x, c.y): m for c, m in zip(rules.cells, table.marks, strict=True) if m in marks}
        yield Reading(
            [(point, point) for point in decks],
            choices=(turned,) * table.is_turned,
            fault=ruled_line(table, marks if len(decks) == sum(rules.ships) else "#*", (), rules),
            owners=list(decks.values()),
            table=table,
        )


def _judged(reading: Reading, lines: Sequence[str], rules: Rules) -> frozenset[Ship]:
    """Return the reading's ships if they are a legal fleet, and otherwise refuse them."""
    if reading.fault:
        raise reading.fault
    for number, ends in enumerate(reading.ships, 1):
        if not all(0 <= at < rules.size for end in ends for at in end):
            raise IllegalFleetError("Ship {number} of the list runs off the board.", number=number)
    ships: Sequence[Ship] = sorted(map(ship_between, reading.ships), key=lambda s: s.bow.index)
    if _are_decks(reading, rules):
        if twice := [ship for ship, count in Counter(ships).items() if count > 1]:
            raise IllegalFleetError("The list has {cells} more than once.", cells=twice)
        hints = _hints(reading, lines, rules) if rules.touching else []
        ships = fleet_over(mask_of(ship.bow for ship in ships), rules, hints)
    refuse_faults(fleet_faults(ships, rules))
    return frozenset(ships)


def _are_decks(reading: Reading, rules: Rules) -> bool:
    """Whether the reading is a grid, or a list of about as many single decks as the fleet has."""
    counts = (len(reading.ships), len(set(reading.ships)))
    enough = reading.owners and all(abs(n / sum(rules.ships) - 1) <= 0.1 for n in counts)
    return bool(reading.table or enough)


def _hints(reading: Reading, lines: Sequence[str], rules: Rules) -> list[set[Ship]]:
    """Tell touching ships apart: by a list beside their grid, or by the owners of their decks."""
    owners = dict(zip((bow for bow, _ in reading.ships), reading.owners, strict=True))
    every = (ship for length in set(rules.ships) for ship in positions(length, rules.size))
    owned = {ship for ship in every if len({owners.get((c.x, c.y)) for c in ship.cells}) == 1}
    if not reading.table:
        return [owned]
    marks = set(map(str, reading.owners))  # A cross is a hit, and names no ship.
    named = len(marks) >= len(set(rules.ships)) and all(
        m.isalnum() and m not in "xXхХ" for m in marks
    )
    return ships_beside(reading.table, lines, rules) + [owned] * named


def _blamed(reading: Reading, error: SeaBattleError, rules: Rules) -> tuple[float, SeaBattleError]:
    """Return the share of the fleet that a failed reading got wrong, and its best refusal."""
    count, whole = len(rules.ships), sum(rules.ships)
    lengths = Counter(abs(x - a) + abs(y - b) + 1 for (x, y), (a, b) in reading.ships)
    if reading.table:
        odd_marks = (len(set(reading.owners)) / 12) ** 3
        return 0 if reading.fault else abs(len(reading.ships) / whole - 1) / 2 + odd_marks, error
    if not reading.ships:  # The text is a spoilt grid, unless it is very nearly a list.
        return 0.15, error
    if lengths == {1: count} and max(rules.ships) > 1:
        return 0.25, BadFileError(
            "The list gives one cell of each ship, and does not make clear where the rest lies. "
            "Write both ends, such as B2-E2, or a direction and a length, such as B2 h 4."
        )
    are_decks, wanted = _are_decks(reading, rules), Counter(rules.ships)
    wrong = count / 5 if are_decks else ((lengths - wanted) + (wanted - lengths)).total() / 2
    wrong += sum(max(*bow, *stern) > 2 * rules.size for bow, stern in reading.ships)
    wrong += 0.1 * bool(reading.fault or reading.slip)
    faults = error.phrase.values.get("faults")
    wrong += (len(faults) if isinstance(faults, list) else 2) / 100
    is_short = len(reading.ships) < (whole if are_decks else count)
    return wrong / count, reading.fault or (is_short and reading.note) or error


def _refuse_rivals(one: Reading, other: Reading) -> None:
    """Refuse a text that has two legal readings, and say how they differ."""
    if one.table and other.table and one.table is not other.table:
        refuse_loose_edges([one.table, other.table])
        raise BadFileError("Both boards hold a whole fleet. Keep only the one you mean.")
    if one.table:
        raise BadFileError(
            "The grid is one fleet if its decks are {one}, and another if they are {other}. "
            "Take the misses off it.",
            one=sorted(set(map(str, one.owners))),
            other=sorted(set(map(str, other.owners))),
        )
    raise BadFileError(
        "The list is one fleet if read in one way ({one}), and another in another ({other}). "
        "Write the ships by their ends, such as A1-A4 C1.",
        one=_difference(one, other),
        other=_difference(other, one),
    )


def _difference(reading: Reading, rival: Reading) -> object:
    """Return the choices that tell a reading from its rival, or else two ships that do."""
    shared = {choice.fill() for choice in rival.choices}
    choices = [choice for choice in reading.choices if choice.fill() not in shared]
    return choices or [ship_between(ends) for ends in reading.ships if ends not in rival.ships][:2]
