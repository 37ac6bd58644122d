"""Boards as lines of text."""

from collections.abc import Iterable, Sequence
from itertools import zip_longest
from textwrap import wrap

from seabattle.rules.cells import Cell, Letters
from seabattle.rules.chart import Chart, Mark
from seabattle.rules.events import Mode, Player, Shot
from seabattle.rules.game import Phase
from seabattle.rules.ships import ship_over
from seabattle.rules.view import SeenEvent, View
from seabattle.text.brief import count_text, is_brief
from seabattle.text.columns import clipped, width
from seabattle.text.ink import Ink, Paint, plain
from seabattle.text.language import _
from seabattle.text.naming import player_title

_COLUMN_WIDTH = 36
_CLASSIC = str.maketrans(Mark.SUNK + Mark.CLEARED, Mark.HIT + Mark.UNKNOWN)
_INKS = {
    Mark.UNKNOWN: Ink.FAINT,
    Mark.CLEARED: Ink.FAINT,
    Mark.MISS: Ink.WATER,
    Mark.DECK: Ink.SHIP,
    Mark.HIT: Ink.HIT,
    Mark.SUNK: Ink.SUNK,
}


def board_lines(
    rows: Sequence[str], letters: Letters, paint: Paint = plain, fresh: Sequence[Cell] = ()
) -> list[str]:
    """Draw a board with its column letters and row numbers. The `fresh` cells stand out."""

    def painted(mark: str, cell: Cell) -> str:
        return paint(mark, _INKS[Mark(mark)], *([Ink.FRESH] if cell in fresh else []))

    return ["   " + " ".join(letters.columns[: len(rows)])] + [
        f"{y + 1:<2} " + " ".join(painted(mark, Cell(x, y)) for x, mark in enumerate(row))
        for y, row in enumerate(rows)
    ]


def player_board_lines(
    view: View, owner: Player, paint: Paint = plain, news: Iterable[SeenEvent] = ()
) -> list[str]:
    """Draw one player's board, on which the shots among `news` stand out."""
    rows = view.boards[owner].rows
    if view.setup.mode is Mode.SOLO:
        rows = tuple(row.translate(_CLASSIC) for row in rows)
    fresh = [event.cell for event in news if isinstance(event, Shot) and event.player is not owner]
    return board_lines(rows, view.setup.letters, paint, fresh)


def boards_lines(view: View, paint: Paint = plain, news: Sequence[SeenEvent] = ()) -> list[str]:
    """Draw the boards side by side, with the owner's name above each and its ships below."""
    if is_brief():
        return [count_text(view, owner) for owner in view.setup.defenders]
    if view.setup.mode is Mode.SOLO:
        board = player_board_lines(view, Player.TWO, paint, news)
        return [*board, _tally(view, Player.TWO), *filter(None, [_ship_list(view, Player.TWO)])]
    captions = [clipped(_caption(view, owner), _COLUMN_WIDTH - 2) for owner in Player]
    tallies = [_tally(view, owner) for owner in Player]
    lists = [wrap(_ship_list(view, o), _COLUMN_WIDTH - 2, break_on_hyphens=False) for o in Player]
    left, right = (player_board_lines(view, owner, paint, news) for owner in Player)

    def joined(first: str, second: str, first_width: int) -> str:
        return (first + " " * (_COLUMN_WIDTH - first_width) + second).rstrip()

    return [
        joined(paint(captions[0], Ink.STRONG), paint(captions[1], Ink.STRONG), width(captions[0])),
        *(
            joined(one, two, 2 + 2 * view.setup.rules.size)
            for one, two in zip(left, right, strict=True)
        ),
        joined(tallies[0], tallies[1], width(tallies[0])),
        *(joined(one, two, len(one)) for one, two in zip_longest(*lists, fillvalue="")),
    ]


def afloat_text(chart: Chart) -> str:
    return _("Afloat: {lengths}").format(lengths=" ".join(map(str, chart.afloat)))


def _caption(view: View, owner: Player) -> str:
    title = player_title(view.setup, owner)
    return _("{who} (you)").format(who=title) if owner is view.viewer else title


def _ship_list(view: View, owner: Player) -> str:
    """List the ships that the marks alone do not tell apart.

    Those are ships that touch, and in solo play the sunk ones, which are drawn like hits.
    """
    board, setup = view.boards[owner], view.setup
    sunk = list(filter(None, map(ship_over, board.chart.sunk_ships)))
    if setup.rules.touching and board.ships:
        text, ships = _("Ships: {ships}"), list(board.ships)
    elif sunk and (setup.rules.touching or setup.mode is Mode.SOLO):
        text, ships = _("Sunk: {ships}"), sunk
    else:
        return ""
    return text.format(ships=" ".join(ship.name(setup.letters) for ship in ships))


def _tally(view: View, owner: Player) -> str:
    board = view.boards[owner]
    if board.unplaced and view.phase is Phase.PLACING:
        return _("To place: {lengths}").format(lengths=" ".join(map(str, board.unplaced)))
    if board.unplaced:  # The game ended before this fleet was whole.
        return ""
    return afloat_text(board.chart) if board.chart.afloat else _("All ships sunk")
