"""The screen for placing a fleet. Each change is saved at once, and confirming comes last."""

import asyncio
from collections import deque
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import ClassVar

from rich.text import Text
from textual import events, work

from seabattle.coach.concealment import Concealment, judging
from seabattle.coach.concealment_words import placement_sentences
from seabattle.errors import BadShipError, IllegalFleetError, SeaBattleError
from seabattle.games.memory import NO_RECOLLECTION
from seabattle.games.session import Placement
from seabattle.notation import DASHES
from seabattle.rules.cells import Cell, Letters
from seabattle.rules.events import Player
from seabattle.rules.fleet import Fleet
from seabattle.rules.placement import check_partial
from seabattle.rules.ruleset import Rules
from seabattle.rules.ships import Ship, ship_at
from seabattle.rules.view import SeenBoard
from seabattle.text.language import N_, _
from seabattle.text.refusals import refusal_text
from seabattle.text.rulebook import placing_rules
from seabattle.tui import palette
from seabattle.tui.keys import Bindings, bind
from seabattle.tui.live_game import LiveGame
from seabattle.tui.picture import Panel, Picture, Tone, board_of, short_name
from seabattle.tui.screens.base_screen import in_thread
from seabattle.tui.screens.cursor_screen import Aim, CursorScreen
from seabattle.tui.screens.game_screens import HOSTED_KEYS, GameScreen

_SETTLING = 0.3
"""The seconds for which a whole fleet must stand before the work of grading it begins."""


class Hand:
    """The ship that is being placed: its length, its direction, and where it would go."""

    def __init__(self, letters: Letters, board: Callable[[], SeenBoard]) -> None:
        """`board` gives the player's board as it stands."""
        self._board, self._rules = board, board().chart.rules
        self.aim = Aim(letters, self._rules.size)
        self._upright = False
        self._wanted = 0
        """The length that the player chose; while none such is left, the longest is taken."""
        self._typed_end: Cell | None = None
        """The first half of a ship typed as `A1-A4`."""
        self.aim.point(Cell(0, 0))
        self.find_room()

    @property
    def placed(self) -> tuple[Ship, ...]:
        return self._board().ships or ()

    @property
    def decks(self) -> int:
        return sum(ship.mask for ship in self.placed)

    @property
    def empty(self) -> bool:
        return not self._board().unplaced

    def proposal(self) -> tuple[Ship, str]:
        """Return the ship that Enter would place, and what is wrong with it, if anything."""
        ship = self._ship_at(self.aim.cell)
        try:
            if self._typed_end and self.aim.typed and not self.aim.fault:
                ship = Ship(self._typed_end, self.aim.cell)
            check_partial([*self.placed, ship], self._rules)
        except (BadShipError, IllegalFleetError) as error:
            return ship, refusal_text(error, self.aim.letters, advise=False)
        return ship, ""

    def type(self, character: str) -> None:
        if not self.aim.typed:
            self._typed_end = None
        if character in DASHES and self.aim.typed and not self.aim.fault:
            self._typed_end = self.aim.cell
        else:
            self.aim.type(character)

    def paste(self, text: str) -> None:
        """Take pasted text as a cell, or as a ship named by its two ends."""
        self._typed_end = None
        try:
            ship = Ship.parse(text, self.aim.letters)
            self._rules.require_on_board(ship.stern)
        except SeaBattleError:
            self.aim.paste(text)
        else:
            self._typed_end = ship.bow if ship.length > 1 else None
            self.aim.paste(ship.stern.name(self.aim.letters))

    def rotate(self) -> None:
        self._upright, self._typed_end = not self._upright, None

    def next_length(self) -> None:
        unplaced = self._board().unplaced
        self._wanted = next((each for each in unplaced if each < self._length), unplaced[0])

    def pick_up(self, ship: Ship) -> None:
        self.aim.point(ship.bow)
        self._wanted, self._upright = ship.length, ship.bow.y != ship.stern.y

    def find_room(self) -> None:
        """Move the cursor on to free water, so that the next ship starts in a legal place."""
        cells, start = self._rules.cells, self._rules.index(self.aim.cell)
        taken = self._rules.zone(self.decks)
        for cell in () if self.empty else cells[start:] + cells[:start]:
            if not self._ship_at(cell).mask & taken:
                self.aim.point(cell)
                return

    @property
    def _length(self) -> int:
        unplaced = self._board().unplaced
        return self._wanted if self._wanted in unplaced else unplaced[0]

    def _ship_at(self, cell: Cell) -> Ship:
        """Return the ship with its bow at the cell, slid back onto the board if it sticks out."""
        reach, last = self._length - 1, self._rules.size - 1
        dx, dy = (0, reach) if self._upright else (reach, 0)
        bow = Cell(min(cell.x, last - dx), min(cell.y, last - dy))
        return Ship(bow, Cell(bow.x + dx, bow.y + dy))


class PlacingScreen(GameScreen, CursorScreen):
    BINDINGS: ClassVar[Bindings] = [
        bind("right", "shift(1, 0)", N_("Move it"), label="←↑↓→"),
        bind("enter", "place", N_("Place it")),
        bind("enter", "confirm", N_("Confirm")),
        bind("space", "rotate", N_("Rotate")),
        bind("tab", "next_length", N_("Length")),
        bind("o", "fill_in", N_("Fill in")),
        bind("s", "start_over(True)", N_("Shuffle")),
        bind("backspace", "erase"),
        bind("backspace,delete", "take_back"),
        bind("z", "take_back", N_("Take back")),
        bind("x", "start_over(False)", N_("Clear")),
        *HOSTED_KEYS,
    ]

    def __init__(self, game: LiveGame) -> None:
        super().__init__(game)
        assert game.seen.mover
        self._player = player = game.seen.mover
        self._hand = Hand(self.letters, lambda: game.seen.view.boards[player])
        self.aim = self._hand.aim
        self._by_hand = set(self._hand.placed)
        self._typed_ahead: deque[tuple[events.Key | events.Paste, bool]] = deque()
        self._graded: tuple[Ship, ...] = ()
        """The ships that stood on the board when the grading was last begun."""
        self._grade: Concealment | None = None

    def redraw(self) -> None:
        if self._hand.placed != self._graded and not self.outdated:
            self._graded, self._grade = self._hand.placed, None
            self._work_out_grade()
        super().redraw()

    @work(exclusive=True, group="grading")
    async def _work_out_grade(self) -> None:
        """Grade a whole fleet, one game at a time, so that a change to it ends the work at once."""
        if not self._hand.empty:
            return
        fleet = Fleet(self._graded, self.rules)
        await asyncio.sleep(_SETTLING)
        with self.complaining():
            recalled = await in_thread(self.game.session.recollection)
            steps = judging(fleet, recalled or NO_RECOLLECTION)
            while not self._grade:
                self._grade = await in_thread(partial(next, steps))
            self.redraw()

    @property
    def enter_is_final(self) -> bool:
        return self._hand.empty

    def picture(self) -> Picture:
        view, hand = self.game.seen.view, self._hand
        own = replace(board_of(view, self._player), active=True, cursor=self.aim.cell)
        panel = Panel(_("Placing ships"), _advice(self.rules))
        who = Text(short_name(view, self._player), palette.FAINT)
        if hand.empty:
            state = Text(_("The fleet is ready. Enter confirms it."), palette.GOOD)
            tip = self.remark(_("Until then you may shuffle it, or take a ship back."))
            prose = [Text(_("Our shooters are trying this fleet…"), palette.FAINT)]
            if self._grade:
                verdict, *more = placement_sentences(self._grade)
                prose = [Text(verdict, palette.ACCENT), *map(Text, more)]
            return Picture([own], Panel(_("Your fleet"), prose), [who, state, tip], Tone.GOOD)
        ship, fault = hand.proposal()
        barred = self.rules.zone(hand.decks) & ~hand.decks
        own = replace(own, ghost=ship.mask, ghost_fits=not fault, barred=barred)
        task = _("Place a {decks}-deck ship:").format(decks=ship.length)
        where = self.aim.typed + "_" if self.aim.fault else ship.name(self.letters)
        state = Text.assemble((task, palette.STRONG), " ", (where, palette.ACCENT))
        if self.aim.fault:
            fault = "" if self.aim.half_typed else self.aim.fault
        elif ship.mask & barred:  # Enter gives the details.
            fault = _("Not here: it would touch another ship.")
        status = [who, state, self.remark(Text(fault, palette.BAD) if fault else "")]
        return Picture([own], panel, status, Tone.BAD if fault else Tone.URGENT)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        useless = (
            ("place", "rotate", "next_length", "fill_in") if self._hand.empty else ("confirm",)
        )
        return action not in useless and super().check_action(action, parameters)

    def intercept(self, event: events.Key | events.Paste, *, bounced: bool = False) -> bool:
        # Ships can be taken back, so their keys may wait for a save. A shot never waits.
        if self.busy:
            self._typed_ahead.append((event, bounced))
        return self.busy or super().intercept(event, bounced=bounced)

    async def after_call(self) -> None:
        while self._typed_ahead and not self.busy:
            event, bounced = self._typed_ahead.popleft()
            usable = self.is_active and not (self.outdated or self.complaint)
            if usable and not self.intercept(event, bounced=bounced):
                assert isinstance(event, events.Key)
                if bound := self.active_bindings.get(event.key):
                    await self.app.run_action(bound.binding.action, bound.node)

    def type(self, typed: str) -> None:
        if typed in "rR" and self.letters is Letters.EN:
            self._hand.rotate()  # A habit from other games; on a Russian board it is a column.
        else:
            self._hand.type(typed)

    def paste(self, text: str) -> None:
        self._hand.paste(text)

    def point(self, owner: Player, cell: Cell, button: int) -> None:
        if button or not self.aim.typed:
            self.aim.point(cell)
        if button > 1:
            self._hand.rotate()
        elif button and cell.mask & self._hand.decks:
            self.action_take_back()
        elif button and not self._hand.empty:
            self.action_place()

    def action_rotate(self) -> None:
        self._hand.rotate()

    def action_next_length(self) -> None:
        self._hand.next_length()

    def action_place(self) -> None:
        ship, fault = self._hand.proposal()
        self.complaint = self.aim.fault or fault
        if not self.aim.fault:
            self.aim.forget()
        if not self.complaint:
            self._by_hand.add(ship)
            self._change(Placement(ships=(ship,)))

    def action_take_back(self) -> None:
        """Pick up the ship under the cursor, or else the one placed last."""
        if placed := self._hand.placed:
            ship = ship_at(placed, self.aim.cell) or placed[-1]
            self._hand.pick_up(ship)
            self._change(Placement(remove=(ship.bow,)))

    def action_fill_in(self) -> None:
        self._change(Placement(auto=True))

    def action_start_over(self, auto: bool) -> None:
        """Clear the board, and with `auto` fill it at random.

        The player is asked first if ships placed by hand would be lost, since the key S lies
        between the columns' keys A and D.
        """
        change = partial(self._change, Placement(clear=True, auto=auto))
        if self._by_hand.isdisjoint(self._hand.placed):
            change()
        else:
            text = _("The ships that you have placed will be taken back.")
            self.ask(text, _("Shuffle") if auto else _("Clear"), _("Keep"), change)

    def action_confirm(self) -> None:
        self._change(Placement(), confirm=True)

    def _change(self, changes: Placement, *, confirm: bool = False) -> None:
        place = partial(self.game.session.place, replace(changes, confirm=confirm), self._player)
        self.move(place, lambda _news: self._hand.find_room())


def _advice(rules: Rules) -> list[Text]:
    mouse = _("With the mouse, a click places a ship or takes it back, and a right click rotates.")
    return [
        Text(" ".join(placing_rules(rules))),
        Text(),
        Text(_("Move a ship with the arrows, or type its first cell or both ends."), palette.FAINT),
        Text(),
        Text(mouse, palette.FAINT),
    ]
