"""Checking one bot: a whole game against a sparring partner, and then the other openings."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from enum import StrEnum
from itertools import chain, cycle
from random import Random

from seabattle.contest.bots import Bot
from seabattle.contest.process.runner import Runner
from seabattle.contest.program import Program, Visit, WarningCode
from seabattle.contest.referee import new_draft, referee
from seabattle.contest.terms import Terms
from seabattle.games.draft import Draft
from seabattle.rules.cells import BOARD, Cell, cells_in
from seabattle.rules.events import Clocked, Forfeited, Player, Shot, Warned
from seabattle.rules.fleet import Fleet
from seabattle.rules.placement import uniform_ships

_BOT = Player.ONE
_OPENING_SHOTS = 4


class FirstResult(StrEnum):
    """Which value of `first_result` in `bot.toml` suits a bot."""

    UNUSED = "unused"
    """Its first launch shoots, so there is no launch before its first shot."""
    EITHER = "either"
    WRITTEN = "written"
    LEFT_OUT = "left_out"
    UNKNOWN = "unknown"
    """It fails both ways."""


@dataclass(frozen=True, slots=True)
class CheckedMove:
    """The placing, or one shot, with the launch that it took."""

    move: int
    visit: Visit | None
    """None for a shot that the first launch had left."""
    shot: Shot | None


@dataclass(frozen=True, slots=True)
class Trial:
    steps: list[CheckedMove]
    warnings: list[str]
    forfeit: Forfeited | None
    decks: int
    shoots_at_once: bool

    @property
    def opens_well(self) -> bool:
        return self.forfeit is None or self.forfeit.move > _OPENING_SHOTS


@dataclass(frozen=True, slots=True)
class CheckReport:
    game: Trial
    """The whole game, in which the bot starts."""
    reply: Trial | None
    """The opening of a game in which it does not; not tried if it has no fleet."""
    first_result: FirstResult

    @property
    def forfeit(self) -> Forfeited | None:
        return self.game.forfeit or (self.reply.forfeit if self.reply else None)

    @property
    def warnings(self) -> list[str]:
        codes = self.game.warnings + (self.reply.warnings if self.reply else [])
        if self.reply and self.reply.decks == self.game.decks:
            codes.append(WarningCode.SAME_FLEET.value)
        return list(dict.fromkeys(codes))

    @property
    def times(self) -> list[int]:
        return [step.visit.ms for step in self.game.steps if step.visit]


class SparringPartner:
    """Sees the bot's fleet and hits it in runs, but spares a deck: the bot gets its whole game."""

    def __init__(self, draft: Draft) -> None:
        self._draft, self._rng = draft, Random()
        self._plan: Callable[[], Cell] | None = None

    def place(self) -> Fleet:
        return Fleet(uniform_ships(self._rng))

    def shoot(self) -> Cell:
        if self._plan is None:
            mask = self._draft.game.board(_BOT).decks
            decks, water = cells_in(mask), cells_in(BOARD & ~mask)
            later = decks[3:] + water
            self._rng.shuffle(later)
            self._plan = chain(decks[1:3], later, cycle(water)).__next__
        return self._plan()

    def hear(self, shot: Shot) -> None:
        """It has no need to: it sees the game."""

    def warnings(self) -> list[Warned]:
        return []

    def clock(self) -> Clocked:
        return Clocked(_BOT.other, 0, 0, 0)


def check_bot(bot: Bot, terms: Terms, on_step: Callable[[CheckedMove], None]) -> CheckReport:
    """`on_step` hears each step of the whole game as it is made."""
    with Runner() as runner:

        def opening(bot: Bot, first: Player) -> Trial:
            return _trial(runner, bot, first, terms, lambda step: step.move >= _OPENING_SHOTS)

        def tell(step: CheckedMove) -> bool:
            on_step(step)
            return False

        game = _trial(runner, bot, _BOT, terms, tell)
        if not game.decks:
            return CheckReport(game, None, FirstResult.UNKNOWN)
        reply = opening(bot, _BOT.other)
        if game.shoots_at_once:
            return CheckReport(game, reply, FirstResult.UNUSED)
        changed = replace(bot, first_result=not bot.first_result)
        works = {
            bot.first_result: game.opens_well and reply.opens_well,
            changed.first_result: all(opening(changed, first).opens_well for first in Player),
        }
    suits = {
        (True, True): FirstResult.EITHER,
        (True, False): FirstResult.WRITTEN,
        (False, True): FirstResult.LEFT_OUT,
    }
    return CheckReport(game, reply, suits.get((works[True], works[False]), FirstResult.UNKNOWN))


def _trial(
    runner: Runner, bot: Bot, first: Player, terms: Terms, is_enough: Callable[[CheckedMove], bool]
) -> Trial:
    # The partner may repeat its shots even where the bot may not.
    draft = new_draft((bot.name, None), first, replace(terms, strict=False))
    steps: list[CheckedMove] = []
    with Program(bot, _BOT, runner, terms) as program:
        turn: Player | None = _BOT
        seen_records = seen_visits = 0
        for _ in referee(draft, {_BOT: program, _BOT.other: SparringPartner(draft)}):
            if turn is _BOT:
                events = (record.event for record in draft.records[seen_records:])
                shot = next((event for event in events if isinstance(event, Shot)), None)
                visit = next(iter(program.visits[seen_visits:]), None)
                steps.append(CheckedMove(len(steps), visit, shot))
                if is_enough(steps[-1]):
                    break
            turn, seen_records, seen_visits = (
                draft.game.turn,
                len(draft.records),
                len(program.visits),
            )
    history = [record.event for record in draft.records]
    return Trial(
        steps,
        [event.warning for event in history if isinstance(event, Warned)],
        next((event for event in history if isinstance(event, Forfeited)), None),
        draft.game.board(_BOT).decks,
        program.first_shot is not None,
    )
