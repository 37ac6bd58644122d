"""Reading a fleet from a user's text. `notation` offers the readings, and the rules judge them.

The module is imported only when a file is read, since a move has no need of it.
"""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from itertools import islice
from typing import NamedTuple

from seabattle.errors import BadFileError, IllegalFleetError, Phrase, SeaBattleError
from seabattle.notation.grids import Table, find_tables, misshapen, refuse_loose_edges
from seabattle.notation.lists import Reading, readings
from seabattle.notation.marks import deck_marks
from seabattle.notation.plain_text import clean_lines
from seabattle.rules.cells import mask_of
from seabattle.rules.cutting import fleet_faults, fleet_over
from seabattle.rules.placement import refuse_faults
from seabattle.rules.ruleset import Rules
from seabattle.rules.ships import Ship, positions, ship_between
from seabattle.rules.written_chart import marked, may_fill_a_row, refuse_ruled_line, ships_beside

_Failures = dict[SeaBattleError, float]
"""Each reading's refusal, with the share of the fleet that it got wrong. The least is reported."""


class WrittenFleet(NamedTuple):
    ships: frozenset[Ship]
    choices: tuple[Phrase, ...]
    """What had to be assumed, such as which number is the column. They name no ship."""


def written_fleet(text: str, letters: str, rules: Rules) -> WrittenFleet:
    """Return the one legal fleet that the text can mean, as a grid or else as a list."""
    lines, failures = clean_lines(text), _Failures()
    groups = readings(lines, letters, rules.size, rules.ships)
    if len(lines) == 1 and (fleet := _listed(next(groups), rules, failures)):
        return fleet  # A file of layouts has thousands of these, so no grid is looked for.
    try:
        tables = find_tables(lines, rules.size)
    except BadFileError as error:  # What looks like a spoilt grid may yet be a list.
        tables, failures[error] = [], 0.1
    if fleet := _drawn(tables, lines, rules, failures):
        return fleet
    for group in groups:
        if fleet := _listed(group, rules, failures):
            return fleet
    if not tables and (shape := misshapen(lines, rules.size)):
        failures[shape] = 0.499
    if failures:
        raise min(failures, key=failures.__getitem__)
    raise BadFileError(
        "This is no fleet: it needs a grid of {size} rows of {size} marks, such as 0 and 1, "
        "or a list of ships such as A1-A4 C1.",
        size=rules.size,
    )


def _drawn(
    tables: list[Table], lines: Sequence[str], rules: Rules, failures: _Failures
) -> WrittenFleet | None:
    """Try each board with each set of marks that could be its decks."""
    fleets: dict[frozenset[Ship], tuple[Table, set[str]]] = {}
    whole = sum(rules.ships)
    for table in tables:
        for marks in islice(deck_marks(Counter(table.marks), whole), 20):
            decks = marked(table, marks, rules)
            hints = ships_beside(table, lines, rules) if rules.touching else []
            if len(marks) >= len(set(rules.ships)) and all(map(_may_name_a_ship, marks)):
                hints.append(_ships_within([marked(table, {m}, rules) for m in marks], rules))
            try:
                ships = frozenset(fleet_over(decks, rules, hints))
            except IllegalFleetError as error:
                failures[error] = abs(decks.bit_count() / whole - 1) / 2 + (len(marks) / 12) ** 3
            else:
                fleets.setdefault(ships, (table, marks))
    if len(fleets) > 1:
        (table, marks), (rival, others) = islice(fleets.values(), 2)
        if table is not rival:
            refuse_loose_edges([table, rival])
            raise BadFileError("Both boards hold a whole fleet. Keep only the one you mean.")
        raise BadFileError(
            "The grid is one fleet if its decks are {one}, and another if they are {other}. "
            "Take the misses off it.",
            one=sorted(marks),
            other=sorted(others),
        )
    for ships, (table, marks) in fleets.items():
        refuse_ruled_line(table, marks, rules)
        choice = Phrase("the grid is taken as it is drawn, with A1 at the top left")
        return WrittenFleet(ships, (choice,) if table.is_turned else ())
    for table in tables:
        refuse_ruled_line(table, {"#", "*"} if may_fill_a_row(rules) else (), rules)
    return None


def _may_name_a_ship(mark: str) -> bool:
    """Whether the mark is a letter or a number, other than the cross of a hit."""
    return mark.isalnum() and mark not in "xXхХ"


def _listed(group: Iterable[Reading], rules: Rules, failures: _Failures) -> WrittenFleet | None:
    """Return the fleet of these readings, if they give exactly one."""
    fleets: dict[frozenset[Ship], Reading] = {}
    for reading in group:
        try:
            fleets.setdefault(_judged(reading, rules), reading)
        except SeaBattleError as error:
            refusal, distance = _blame(reading, error, rules)
            refusal.letters = reading.letters
            failures[refusal] = min(distance, failures.get(refusal, distance))
    if len(fleets) > 1:
        one, other = islice(fleets.values(), 2)
        raise BadFileError(
            "The list is one fleet if read in one way ({one}), and another in another ({other}). "
            "Write the ships by their ends, such as A1-A4 C1.",
            one=_difference(one, other),
            other=_difference(other, one),
        )
    for ships, reading in fleets.items():
        if reading.slip:
            raise reading.slip
        return WrittenFleet(ships, reading.choices)
    return None


def _judged(reading: Reading, rules: Rules) -> frozenset[Ship]:
    """Return the reading's ships if they are a legal fleet, and otherwise refuse them."""
    if reading.fault:
        raise reading.fault
    for number, ends in enumerate(reading.ships, 1):
        if not all(0 <= at < rules.size for end in ends for at in end):
            raise IllegalFleetError("Ship {number} of the list runs off the board.", number=number)
    ships: Sequence[Ship] = sorted(map(ship_between, reading.ships), key=lambda s: s.bow.index)
    if _are_decks(reading, rules):
        layers: Counter[object] = Counter()
        for owner, ends in zip(reading.owners, reading.ships, strict=True):
            layers[owner] |= ship_between(ends).mask
        if twice := [ship for ship, count in Counter(ships).items() if count > 1]:
            raise IllegalFleetError("The list has {cells} more than once.", cells=twice)
        decks = mask_of(ship.bow for ship in ships)
        ships = fleet_over(decks, rules, [_ships_within(layers.values(), rules)])
    refuse_faults(fleet_faults(ships, rules))
    return frozenset(ships)


def _are_decks(reading: Reading, rules: Rules) -> bool:
    """Whether the reading is of single decks, and has about as many as the fleet."""
    counts = (len(reading.ships), len(set(reading.ships)))
    return bool(reading.owners) and all(abs(n / sum(rules.ships) - 1) <= 0.1 for n in counts)


def _blame(reading: Reading, error: SeaBattleError, rules: Rules) -> tuple[SeaBattleError, float]:
    """Return the best refusal of a failed reading, and how far the reading is from a fleet."""
    count = len(rules.ships)
    lengths = Counter(abs(x - a) + abs(y - b) + 1 for (x, y), (a, b) in reading.ships)
    if lengths == {1: count} and max(rules.ships) > 1:
        return BadFileError(
            "The list gives one cell of each ship, and does not make clear where the rest lies. "
            "Write both ends, such as B2-E2, or a direction and a length, such as B2 h 4."
        ), 0.25
    wrong = ((lengths - Counter(rules.ships)) + (Counter(rules.ships) - lengths)).total() / 2
    far = sum(max(*bow, *stern) > 2 * rules.size for bow, stern in reading.ships)
    faults = error.phrase.values.get("faults")
    distance = 0.2 if _are_decks(reading, rules) else wrong / count
    distance += (far + 0.1 * bool(reading.fault or reading.slip)) / count
    distance += (len(faults) if isinstance(faults, list) else 2) / 1000
    return reading.fault or (len(reading.ships) < count and reading.note) or error, distance


def _difference(reading: Reading, rival: Reading) -> object:
    """Return the choices that tell a reading from its rival, or else two ships that do."""
    shared = {choice.fill() for choice in rival.choices}
    choices = [choice for choice in reading.choices if choice.fill() not in shared]
    return choices or [ship_between(ends) for ends in reading.ships if ends not in rival.ships][:2]


def _ships_within(layers: Collection[int], rules: Rules) -> set[Ship]:
    """Return every ship that lies wholly in one of these masks, to tell touching ships apart."""
    lengths = set(rules.ships) if rules.touching else ()
    every = (ship for length in lengths for ship in positions(length, rules.size))
    return {ship for ship in every if any(not ship.mask & ~layer for layer in layers)}
