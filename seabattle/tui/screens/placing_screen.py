"""Placing a fleet. Each change is saved at once, and confirming is a step of its own."""

from collections import deque
from dataclasses import replace
from functools import partial
from typing import ClassVar

from rich.text import Text
from textual import events

from seabattle.games.session import Placement
from seabattle.rules.cells import Cell, Letters
from seabattle.rules.events import Player
from seabattle.rules.ruleset import Rules
from seabattle.rules.ships import ship_at
from seabattle.text.language import N_, _
from seabattle.text.rulebook import placing_rules
from seabattle.tui import palette
from seabattle.tui.hand import Hand
from seabattle.tui.keys import Bindings, bind
from seabattle.tui.live import LiveGame
from seabattle.tui.news import short_name
from seabattle.tui.picture import Panel, Picture, Tone, board_of
from seabattle.tui.screens.cursor import CursorScreen
from seabattle.tui.screens.game import HOSTED_KEYS, GameScreen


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
        game.placed_by_hand = True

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
            return Picture([own], panel, [who, state, tip], Tone.GOOD)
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
        """Ask first if it undoes the player's own work: S is beside the A and D of cells."""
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
