"""A game told in sentences instead of boards, for a screen reader."""

from collections.abc import Sequence
from itertools import groupby

from seabattle.rules.cells import Cell, cells_in
from seabattle.rules.chart import Mark
from seabattle.rules.events import Player
from seabattle.rules.ships import Ship, ship_over
from seabattle.rules.view import View
from seabattle.text.language import N_, _
from seabattle.text.naming import player_name

_MARKS = {
    Mark.UNKNOWN: N_("not shot"),
    Mark.MISS: N_("miss"),
    Mark.HIT: N_("hit"),
    Mark.DECK: N_("ship"),
    Mark.SUNK: N_("sunk"),
    Mark.CLEARED: N_("surely empty"),
}

_brief = False


def use_brief(wanted: bool) -> None:
    """Turn the sentences on or off for the whole program, as `--brief` does."""
    global _brief
    _brief = wanted


def is_brief() -> bool:
    return _brief


def line_text(rows: Sequence[str], cells: Sequence[Cell], letters: str) -> str:
    """Tell what these cells of a row or a column show. Equal neighbours are told together."""
    parts = []
    for mark, alike in groupby(cells, lambda cell: rows[cell.y][cell.x]):
        first, *rest = (cell.name(letters) for cell in alike)
        span = _("{first} to {last}").format(first=first, last=rest[-1]) if rest else first
        parts.append(f"{span} {_(_MARKS[Mark(mark)])}")
    return "; ".join(parts) + "."


def cells_text(view: View, owner: Player, cells: Sequence[Cell]) -> str:
    return f"{_whose(view, owner)} {line_text(view.boards[owner].rows, cells, view.setup.letters)}"


def count_text(view: View, owner: Player) -> str:
    """Tell which ships are left to place or to sink, and where they are hit."""
    board = view.boards[owner]
    if board.unplaced:
        parts = [_("lengths to place: {lengths}").format(lengths=_listed(board.unplaced))]
    elif afloat := board.chart.afloat:
        parts = [_("lengths afloat: {lengths}").format(lengths=_listed(afloat))]
    else:
        parts = [_("all ships are sunk")]
    if hits := [cell.name(view.setup.letters) for cell in cells_in(board.chart.hits)]:
        parts.append(_("hit at {cells}").format(cells=_listed(hits)))
    return f"{_whose(view, owner)} {'; '.join(parts)}."


def fleet_lines(view: View) -> list[str]:
    """Tell each fleet, with the ships in it that the viewer knows of."""

    def named(ships: Sequence[Ship]) -> str:
        return _listed([ship.name(view.setup.letters) for ship in ships])

    lines = []
    for owner in view.setup.defenders:
        board = view.boards[owner]
        lines.append(count_text(view, owner))
        if afloat := [ship for ship in board.ships or () if ship.mask & ~board.chart.sunk]:
            lines.append(_("Ships: {ships}.").format(ships=named(afloat)))
        if sunk := list(filter(None, map(ship_over, board.chart.sunk_ships))):
            lines.append(_("Sunk: {ships}.").format(ships=named(sunk)))
    return lines


def _whose(view: View, owner: Player) -> str:
    if owner is view.viewer:
        return _("Your board:")
    return _("The board of {who}:").format(who=player_name(view.setup, owner))


def _listed(items: Sequence[object]) -> str:
    return ", ".join(map(str, items))
