"""The rules' part in reading a fleet: of all that `notation` can make of it, which is legal.

It is imported only when a file is read, since a move has no need of it.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import islice

from seabattle.errors import BadFileError, IllegalFleetError, SeaBattleError
from seabattle.notation import lists, patterns
from seabattle.notation.blanks import refuse_loose_edges
from seabattle.notation.blocks import misshapen
from seabattle.notation.labels import Table
from seabattle.notation.marks import deck_marks
from seabattle.notation.rows import clean_lines
from seabattle.notation.tables import find_tables
from seabattle.rules.cells import mask_of
from seabattle.rules.cutting import fleet_faults, fleet_over
from seabattle.rules.placement import refuse_faults
from seabattle.rules.ruleset import Rules
from seabattle.rules.ships import Ship, positions, ship_between
from seabattle.rules.written_chart import marked, ships_beside

_Ships = frozenset[Ship]
_Failures = dict[SeaBattleError, float]
"""The refusal of each reading, and how far it is from a fleet, as a share of the ships."""


def written_fleet(text: str, letters: str, rules: Rules) -> _Ships:
    """The one fleet that the text can mean: as a grid, as our own list, or as any other list."""
    lines, failures = clean_lines(text), _Failures()
    typed = lists.typed_list(lines, letters, rules.size)
    own = _listed([typed] if typed else [], rules, failures)
    if own and len(lines) == 1:
        return own
    try:
        tables = find_tables(lines, rules.size)
    except BadFileError as error:  # What looked like a spoilt grid may yet be a list.
        tables, failures[error] = [], 0.1
    if fleet := _drawn(tables, lines, rules, failures) or own:
        return fleet
    named = lists.mentioned(lines, letters, rules.size)
    if not typed and max(rules.ships) > 1 and _are_bows(named, rules):
        no_lengths = BadFileError(
            "The list gives one cell of each ship, and does not make clear where the rest lies. "
            "Write both ends, such as B2-E2, or a direction and a length, such as B2 h 4."
        )
        failures[no_lengths] = 0.25
    others = patterns.readings(lines, rules.size, len(rules.ships))
    if fleet := _listed([named, *others], rules, failures):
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


def _are_bows(reading: lists.Reading, rules: Rules) -> bool:
    return len(reading.ships) == len(rules.ships) and all(a == b for a, b in reading.ships)


def _listed(readings: Iterable[lists.Reading], rules: Rules, failures: _Failures) -> _Ships | None:
    fleets: dict[_Ships, lists.Reading] = {}
    for reading in filter(lambda each: each.ships, readings):
        lengths = Counter(abs(x - a) + abs(y - b) + 1 for (x, y), (a, b) in reading.ships)
        wrong = (lengths - Counter(rules.ships)) + (Counter(rules.ships) - lengths)
        far = sum(max(*bow, *stern) > 2 * rules.size for bow, stern in reading.ships)
        distance = (wrong.total() / 2 + far + 0.1 * (not reading.is_whole)) / len(rules.ships)
        try:
            ships = _on_board(reading, rules)
            if lengths == {1: sum(rules.ships)} and len(set(ships)) == len(ships):
                distance = 0.2  # These are the decks, and not the ships.
                ships = fleet_over(mask_of(ship.bow for ship in ships), rules)
            refuse_faults(fleet_faults(sorted(ships, key=lambda ship: ship.bow.index), rules))
            if reading.skipped and not reading.is_whole:
                raise reading.skipped
            fleets.setdefault(frozenset(ships), reading)
        except SeaBattleError as error:
            faults, refusal = error.phrase.values.get("faults"), reading.skipped or error
            refusal.letters = reading.letters
            distance += (len(faults) if isinstance(faults, list) else 2) / 1000
            failures[refusal] = min(distance, failures.get(refusal, distance))
    if len(fleets) < 2:
        return next(iter(fleets), None)
    one, other = islice(fleets.values(), 2)
    raise BadFileError(
        "The list is one fleet if read in one way ({one}), and another in another ({other}). "
        "Write the ships by their ends, such as A1-A4 C1.",
        one=_difference(one, other),
        other=_difference(other, one),
    )


def _on_board(reading: lists.Reading, rules: Rules) -> Sequence[Ship]:
    for number, ends in enumerate(reading.ships, 1):
        if not all(0 <= at < rules.size for end in ends for at in end):
            raise IllegalFleetError("Ship {number} of the list runs off the board.", number=number)
    return list(map(ship_between, reading.ships))


def _difference(reading: lists.Reading, rival: lists.Reading) -> object:
    shared = {choice.fill() for choice in rival.choices}
    choices = [choice for choice in reading.choices if choice.fill() not in shared]
    return choices or [ship_between(ends) for ends in reading.ships if ends not in rival.ships][:2]


def _drawn(
    tables: list[Table], lines: Sequence[str], rules: Rules, failures: _Failures
) -> _Ships | None:
    fleets: dict[_Ships, tuple[Table, set[str]]] = {}
    for table in tables:
        for marks in islice(deck_marks(Counter(table.marks), sum(rules.ships)), 20):
            decks = marked(table, marks, rules)
            try:
                hints = _hints(table, marks, lines, rules) if rules.touching else []
                fleets.setdefault(frozenset(fleet_over(decks, rules, hints)), (table, marks))
            except IllegalFleetError as error:
                wrong = abs(decks.bit_count() - sum(rules.ships)) / sum(rules.ships)
                failures[error] = wrong / 2 + (len(marks) / 12) ** 3
    if len(fleets) < 2:
        return next(iter(fleets), None)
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


def _hints(table: Table, marks: set[str], lines: Sequence[str], rules: Rules) -> list[set[Ship]]:
    """Ships to cut a grid into: those listed beside it, or those that have one mark each."""
    hints = ships_beside(table, lines, rules)
    if len(marks) >= len(set(rules.ships)) and all(m.isalnum() and m not in "xXхХ" for m in marks):
        layers = [marked(table, {mark}, rules) for mark in marks]
        every = (ship for length in set(rules.ships) for ship in positions(length, rules.size))
        hints.append({ship for ship in every if any(not ship.mask & ~each for each in layers)})
    return hints
