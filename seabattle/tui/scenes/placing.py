"""Placing a fleet. Each change is saved at once, and confirming is a step of its own."""

from contextlib import suppress
from dataclasses import replace
from functools import partial

from rich.text import Text

from seabattle.errors import BadShipError, IllegalFleetError
from seabattle.play.session import Placement
from seabattle.rules.cells import CELLS, DASHES, SIZE, Cell, Letters, around
from seabattle.rules.events import Player
from seabattle.rules.placement import check_partial
from seabattle.rules.ships import Ship
from seabattle.text.language import _, pgettext
from seabattle.text.refusals import refusal_text
from seabattle.tui import palette
from seabattle.tui.aim import Aim
from seabattle.tui.keys import Key
from seabattle.tui.live import LiveGame
from seabattle.tui.news import short_name
from seabattle.tui.picture import Notice, Panel, Picture, Question, Tone, sea
from seabattle.tui.scenes.scene import LiveScene


class Placing(LiveScene):
    takes_cells = True

    def __init__(self, session: LiveGame, player: Player) -> None:
        super().__init__(session)
        self.player = player
        self.aim = Aim(session.view.setup.letters, CELLS[0])
        self._upright = False
        self._wanted = 0
        """The length that the player chose; while none such is left, the longest is taken."""
        self._typed_end: Cell | None = None
        """The first half of a ship typed as `A1-A4`."""
        self._by_hand = set(self._ships)
        session.placed_by_hand = True
        self._find_room()

    @property
    def enter_is_final(self) -> bool:
        return not self._unplaced

    @property
    def _ships(self) -> tuple[Ship, ...]:
        return self.session.view.boards[self.player].ships or ()

    @property
    def _unplaced(self) -> tuple[int, ...]:
        return self.session.view.boards[self.player].unplaced

    @property
    def _length(self) -> int:
        return self._wanted if self._wanted in self._unplaced else self._unplaced[0]

    def _ghost_at(self, cell: Cell) -> Ship:
        """The ship in hand, slid back onto the board if it would stick out."""
        dx, dy = (0, self._length - 1) if self._upright else (self._length - 1, 0)
        bow = Cell(min(cell.x, SIZE - 1 - dx), min(cell.y, SIZE - 1 - dy))
        return Ship(bow, Cell(bow.x + dx, bow.y + dy))

    def _proposal(self) -> tuple[Ship, str]:
        """The ship that Enter would place, and what is wrong with it."""
        ship = self._ghost_at(self.aim.cell)
        try:
            if self._typed_end and self.aim.typed and not self.aim.fault:
                ship = Ship(self._typed_end, self.aim.cell)
            check_partial([*self._ships, ship])
        except (BadShipError, IllegalFleetError) as error:
            return ship, refusal_text(error, self.aim.letters)
        return ship, ""

    def picture(self) -> Picture:
        view = self.session.view
        own = replace(sea(view, self.player), active=True, cursor=self.aim.cell)
        panel = Panel(_("Placing ships"), prose=_rules())
        heading = Text(short_name(view, self.player), palette.FAINT)
        if not self._unplaced:
            state = Text(_("The fleet is ready. Enter confirms it."), palette.GOOD)
            tip = self.remark(_("Until then you may shuffle it, or take a ship back."))
            return Picture(view, [own], panel, Notice([heading, state, tip], Tone.GOOD))
        ship, fault = self._proposal()
        decks = sum(placed.mask for placed in self._ships)
        own = replace(own, ghost=ship.mask, ghost_fits=not fault, barred=around(decks) & ~decks)
        task = _("Place a {decks}-deck ship:").format(decks=ship.length)
        where = self.aim.typed + "_" if self.aim.fault else ship.name(self.aim.letters)
        state = Text.assemble((task, palette.STRONG), " ", (where, palette.ACCENT))
        if self.aim.fault:
            fault = "" if self.aim.half_typed else self.aim.fault
        elif ship.mask & around(decks):  # Enter gives the details.
            fault = _("Not here: it would touch another ship.")
        tip = self.remark(Text(fault, palette.BAD))
        notice = Notice([heading, state, tip], Tone.BAD if fault else Tone.URGENT)
        return Picture(view, [own], panel, notice)

    def shortcuts(self) -> list[Key]:
        in_hand = [
            Key("enter", self._place, pgettext("key", "Place")),
            Key("space", self._rotate, _("Rotate")),
            Key("tab", self._next_length, pgettext("key", "Size")),
            Key("o", lambda: self._change(auto=True), _("Fill in")),
        ]
        return [
            Key("←↑↓→", None, pgettext("key", "Move")),
            *(in_hand if self._unplaced else [Key("enter", self._confirm, _("Confirm"))]),
            Key("s", lambda: self._start_over(auto=True), _("Shuffle")),
            Key("z", self._take_back, _("Take back")),
            Key("backspace", self._take_back),
            Key("delete", self._take_back),
            Key("x", lambda: self._start_over(auto=False), _("Clear")),
            *self.aim.shortcuts(),
        ]

    def type(self, character: str) -> None:
        if not self.aim.typed:
            self._typed_end = None
        if character in DASHES and self.aim.typed and not self.aim.fault:
            self._typed_end = self.aim.cell
        elif character in "rR" and self.aim.letters is Letters.EN:
            self._rotate()  # A habit from other games; on a Russian board that key is a column.
        else:
            self.aim.type(character)

    def hover(self, cell: Cell) -> None:
        if not self.aim.typed:
            self.aim.point(cell)

    def click(self, owner: Player, cell: Cell, *, main_button: bool) -> None:
        self.aim.point(cell)
        if not main_button:
            self._rotate()
        elif any(ship.mask & cell.mask for ship in self._ships):
            self._take_back()
        elif self._unplaced:
            self._place()

    def _rotate(self) -> None:
        if not self.aim.half_typed:  # The space in “b 1” is part of the name.
            self._upright, self._typed_end = not self._upright, None

    def _next_length(self) -> None:
        shorter = [length for length in self._unplaced if length < self._length]
        self._wanted = (shorter or self._unplaced)[0]

    def _place(self) -> None:
        ship, fault = self._proposal()
        self.session.complaint = self.aim.fault or fault
        if not self.aim.fault:
            self.aim.forget()
        if not self.session.complaint:
            self._by_hand.add(ship)
            self._change(ships=(ship,))

    def _take_back(self) -> None:
        """Pick up the ship under the cursor, or else the one placed last."""
        pointed = [ship for ship in self._ships if ship.mask & self.aim.cell.mask]
        for ship in pointed or self._ships[-1:]:
            self.aim.point(ship.bow)
            self._wanted, self._upright = ship.length, ship.bow.y != ship.stern.y
            self._change(remove=(ship.bow,))

    def _start_over(self, *, auto: bool) -> None:
        """Ask first if it undoes the player's own work: S is beside the A and D of cells."""
        change = partial(self._change, clear=True, auto=auto)
        if self._by_hand.isdisjoint(self._ships):
            change()
        else:
            text = _("The ships that you have placed will be taken back.")
            self.question = Question(text, _("Shuffle") if auto else _("Clear"), _("Keep"), change)

    def _confirm(self) -> None:
        self._change(confirm=True)

    def _change(
        self,
        *,
        clear: bool = False,
        remove: tuple[Cell, ...] = (),
        ships: tuple[Ship, ...] = (),
        auto: bool = False,
        confirm: bool = False,
    ) -> None:
        session = self.session
        changes = Placement(clear, False, remove, ships, auto, confirm)

        def done(_news: object) -> None:
            session.adopt()
            self._find_room()

        session.run(lambda: session.play.place(changes, self.player), done)

    def _find_room(self) -> None:
        """Move the ship in hand on to free water, so that it does not start out as a fault."""
        taken = around(sum(ship.mask for ship in self._ships))
        start = self.aim.cell.index
        onward = CELLS[start:] + CELLS[:start] if self._unplaced else ()
        with suppress(StopIteration):
            self.aim.point(next(cell for cell in onward if not self._ghost_at(cell).mask & taken))


def _rules() -> list[Text]:
    return [
        Text(_("Ten straight ships. They may not touch, even at a corner.")),
        Text(),
        Text(_("Move a ship with the arrows, or type its first cell or both ends."), palette.FAINT),
        Text(),
        Text(
            _("With the mouse, a click places a ship or takes it back, and a right click rotates."),
            palette.FAINT,
        ),
    ]
