"""The sentence that says why a cell is good or bad: how many of a ship's places cross it."""

from collections.abc import Callable
from typing import NamedTuple

from seabattle.ai.berths import covering, of_lengths
from seabattle.coach.hints import Hint
from seabattle.notation.labels import Labels
from seabattle.rules.cells import Cell, Letters, cells_in
from seabattle.text.language import _, ngettext


class _Places(NamedTuple):
    """The places in which a wounded ship can lie, or else a ship of one length."""

    berths: int
    hit: Cell | None = None
    length: int = 0
    ships: int = 1
    """How many ships afloat share these places."""

    def crossing(self, cell: Cell) -> int:
        return (self.berths & covering(cell.mask)).bit_count()

    def weight(self, cell: Cell) -> float:
        """Return roughly how much these ships add to the cell's chance."""
        return self.ships * self.crossing(cell) / (self.berths.bit_count() or 1)


def why_text(
    hint: Hint, cell: Cell, better: Cell | None = None, labels: Labels | Letters = Letters.EN
) -> str:
    """Explain the chance of a cell, and if a `better` cell is given, why that one is likelier."""
    chart = hint.chart
    named = labels if isinstance(labels, Labels) else Labels.usual(labels, chart.rules.size)

    def name(each: Cell) -> str:
        return named.name(each.x, each.y)

    if cell.mask & chart.shot:
        return _("{cell} had been shot already.").format(cell=name(cell))
    if not hint.at(cell) and cell.mask & chart.rules.zone(chart.sunk):
        return _("{cell} is next to a sunk ship, and ships cannot touch.").format(cell=name(cell))
    if not hint.at(cell):
        return _("No fleet that fits the chart has a ship on {cell}.").format(cell=name(cell))
    kinds = [_Places(hint.berths & covering(hit.mask), hit) for hit in cells_in(chart.hits)]
    lengths = [
        _Places(hint.berths & of_lengths((length,)), None, length, chart.afloat.count(length))
        for length in sorted(set(chart.afloat), reverse=True)
    ]
    if better and better != cell and max(chart.afloat) > 1:
        return _compared(kinds, lengths, cell, better, name)
    crossed = [each for each in kinds if each.crossing(cell)]
    places = max(crossed, key=lambda each: each.weight(cell), default=None)
    places = places or next((each for each in lengths if each.crossing(cell)), lengths[-1])
    return _sentence(places, _crossing(places, cell, name), name)


def _compared(
    wounded: list[_Places],
    lengths: list[_Places],
    cell: Cell,
    better: Cell,
    name: Callable[[Cell], str],
) -> str:
    """Tell of the ship whose places favour the better cell most, a wounded ship before others."""
    for kinds in (wounded, lengths):
        if favouring := [each for each in kinds if each.crossing(better) > each.crossing(cell)]:
            places = max(favouring, key=lambda each: each.weight(better) - each.weight(cell))
            count, crossing = places.crossing(cell), _crossing(places, better, name)
            if count:
                words = _("{crossing}, against {count} for {cell}")
            else:
                words = _("{crossing}, but none crosses {cell}")
            against = words.format(crossing=crossing, count=count, cell=name(cell))
            return _sentence(places, against, name)
    words = _("A ship on {better} leaves the other ships more room than one on {cell}.")
    return words.format(better=name(better), cell=name(cell))


def _crossing(places: _Places, cell: Cell, name: Callable[[Cell], str]) -> str:
    count = places.crossing(cell)
    if places.berths.bit_count() == count == 1:
        words = _("it covers {cell}")
    elif places.length == 1:
        words = _("{cell} is one of them")
    else:
        words = ngettext("{count} of them crosses {cell}", "{count} of them cross {cell}", count)
    return words.format(count=count, cell=name(cell))


def _sentence(places: _Places, crossing: str, name: Callable[[Cell], str]) -> str:
    if places.hit:
        ship = _("The ship that was hit at {cell}").format(cell=name(places.hit))
    elif places.ships == 1:
        ship = _("The {length}-cell ship").format(length=places.length)
    else:
        ship = _("A {length}-cell ship").format(length=places.length)
    words = ngettext(
        "{ship} can lie in {count} place, and {crossing}.",
        "{ship} can lie in {count} places, and {crossing}.",
        count := places.berths.bit_count(),
    )
    return words.format(ship=ship, count=count, crossing=crossing)
