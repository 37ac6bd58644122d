"""A trial: one bot against a stand-in for an opponent, a move at a time. Nothing is saved."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from itertools import chain, cycle
from random import Random

from seabattle.contest.intake.bots import Bot
from seabattle.contest.process.launching import Launch
from seabattle.contest.process.runner import Runner
from seabattle.contest.referee.launch_logs import LaunchLog
from seabattle.contest.referee.program import Program
from seabattle.contest.referee.refereeing import Referee
from seabattle.contest.referee.turns import Side, new_draft, place_fleets, play_move
from seabattle.games.draft import Draft
from seabattle.rules.cells import BOARD, Cell, cells_in
from seabattle.rules.events import Clocked, Forfeited, Player, Shot, Warned
from seabattle.rules.fleet import Fleet, uniform_fleet


@dataclass(frozen=True, slots=True)
class CheckedMove:
    """The placing, which is number 0, or one shot, with the launch that it took."""

    number: int
    launch: Launch | None
    """The launch, or None for a shot that the first launch had already written."""
    given: str | None
    """The text of the launch's `result.txt`."""
    shot: Shot | None


@dataclass(frozen=True, slots=True)
class Trial:
    """What one bot did in a game against the partner."""

    moves: list[CheckedMove]
    warnings: list[str]
    forfeit: Forfeited | None
    decks: int
    """The cells of the bot's own fleet as a mask, or 0 if it placed none."""
    shoots_at_once: bool

    @property
    def shots(self) -> list[Shot]:
        return [move.shot for move in self.moves if move.shot]

    @property
    def times(self) -> list[int]:
        return [move.launch.ms for move in self.moves if move.launch]


@dataclass(frozen=True, slots=True)
class Script:
    """How a trial goes. By default the bot starts, against a partner with a random fleet."""

    seat: Player = Player.ONE
    first: Player = Player.ONE
    fleet: Fleet | None = None
    """The partner's fleet."""
    shots: tuple[Cell, ...] | None = None
    """The partner's shots. By default it hits the bot's fleet in runs, but spares one deck."""
    target: Fleet | None = None
    """The fleet that those shots were fired at, which is used in place of the bot's own."""
    last_move: int | None = None


class _Partner:
    """The bot's opponent in a trial. It never wins by itself, so the bot plays a whole game."""

    def __init__(self, draft: Draft, script: Script) -> None:
        self._draft, self._script, self._rng = draft, script, Random()
        self._shots = self._plan()

    def _plan(self) -> Iterator[Cell]:
        mask = self._draft.game.board(self._script.seat).decks
        decks, water = cells_in(mask), cells_in(BOARD & ~mask)
        later = decks[3:] + water
        self._rng.shuffle(later)
        shots = decks[1:3] + later if self._script.shots is None else self._script.shots
        yield from chain(shots, (cell for cell in water if cell not in shots), cycle(water))

    def place(self) -> Fleet:
        return self._script.fleet or uniform_fleet(self._rng)

    def shoot(self) -> Cell:
        return next(self._shots)

    def hear(self, shot: Shot) -> None:
        """Ignore the shot, since the partner can see the whole game."""

    def warnings(self) -> list[Warned]:
        return []

    def clock(self) -> Clocked:
        return Clocked(self._script.seat.other, 0, 0, 0)


def run_trial(
    referee: Referee,
    runner: Runner,
    bot: Bot,
    script: Script,
    on_move: Callable[[CheckedMove], None] = lambda move: None,
    log: LaunchLog | None = None,
) -> Trial:
    """Play the bot against a partner as the script says. `on_move` is told each of its moves."""
    seat, moves = script.seat, list[CheckedMove]()
    # The partner may repeat its shots even where the bot may not.
    draft = new_draft(script.first, replace(referee.terms, strict=False))
    with referee.seated(runner, bot, seat, log) as program:
        sides: dict[Player, Side] = {seat: program, seat.other: _Partner(draft, script)}
        with referee.used_fleets.placing([bot]):
            place_fleets(draft, sides, instead={seat: script.target})
        for move in _moves(draft, sides, program):
            moves.append(move)
            on_move(move)
            if move.number == script.last_move:
                break
    history = [record.event for record in draft.records]
    return Trial(
        moves,
        [event.warning for event in history if isinstance(event, Warned)],
        next((event for event in history if isinstance(event, Forfeited)), None),
        program.fleet.mask if program.fleet else 0,
        program.first_shot is not None,
    )


def _moves(draft: Draft, sides: dict[Player, Side], program: Program) -> Iterator[CheckedMove]:
    """Play the game on, with a pause after each of the program's moves."""
    yield CheckedMove(0, next(iter(program.launches), None), None, None)
    number = 0
    while player := draft.game.turn:
        launches = len(program.launches)
        shot = play_move(draft, sides, player)
        if sides[player] is program:
            number += 1
            launch = next(iter(program.launches[launches:]), None)
            yield CheckedMove(number, launch, program.last_report if launch else None, shot)
