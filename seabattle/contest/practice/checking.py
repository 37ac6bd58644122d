"""Checking one bot: a whole game, the opening of another, and then a search for what is wrong."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from enum import StrEnum
from pathlib import Path

from seabattle.contest.errors import BadBotError
from seabattle.contest.faults import Fault
from seabattle.contest.intake.bots import Bot
from seabattle.contest.intake.classes import ClassFolder
from seabattle.contest.practice.mistakes import (
    Mistake,
    counts_from_one,
    leftover_state,
    swaps_x_and_y,
)
from seabattle.contest.practice.trials import CheckedMove, Script, Trial, run_trial
from seabattle.contest.process.runner import Runner
from seabattle.contest.referee.launch_logs import BotLog, LaunchLog
from seabattle.contest.referee.program import WarningCode
from seabattle.contest.referee.refereeing import Referee
from seabattle.rules.events import Forfeited, Player, Reason

_OPENING_SHOTS = 4
_REPEATS = 3
"""A failure is put down to a cause only if it comes this many times in a row."""


class FirstResult(StrEnum):
    """Which value of `first_result` in `bot.toml` suits a bot."""

    UNUSED = "unused"
    """The bot's first launch also shoots, so the setting does not matter."""
    EITHER = "either"
    WRITTEN = "written"
    LEFT_OUT = "left_out"
    UNKNOWN = "unknown"
    """The bot fails with either value."""


@dataclass(frozen=True, slots=True)
class CheckReport:
    """What `sb bot check` has found out about one bot."""

    game: Trial
    """The whole game, in which the bot starts."""
    reply: Trial | None = None
    """The opening of a game that its opponent starts, or None if the bot placed no fleet."""
    first_result: FirstResult = FirstResult.UNKNOWN
    mistakes: list[Mistake] = field(default_factory=list)
    leftovers: list[Path] = field(default_factory=list)
    """The files of `Mistake.LEFTOVER_STATE`."""

    @property
    def forfeit(self) -> Forfeited | None:
        return self.game.forfeit or (self.reply.forfeit if self.reply else None)

    @property
    def warnings(self) -> list[str]:
        codes = self.game.warnings + (self.reply.warnings if self.reply else [])
        if self.reply and self.reply.decks == self.game.decks:
            codes.append(WarningCode.SAME_FLEET.value)
        return list(dict.fromkeys(codes))


def check_bot(
    bot: Bot, referee: Referee, on_move: Callable[[CheckedMove], None] = lambda move: None
) -> CheckReport:
    """Play a bot through its trials, and explain what goes wrong. `on_move` is told each move."""

    def log(name: str) -> LaunchLog | None:
        folder = referee.new_logs(f"{bot.title}-{name}")
        return BotLog(folder) if folder else None

    with Runner() as runner:
        game, reply = run_trial(referee, runner, bot, Script(), on_move, log("game")), None
        if game.decks:
            script = Script(first=Player.TWO, last_move=_OPENING_SHOTS)
            reply = run_trial(referee, runner, bot, script, log=log("reply"))
        inquiry = _Inquiry(Referee(replace(referee.terms, fresh_fleets=False)), runner)
        return inquiry.explain(bot, CheckReport(game, reply))


def check_class(
    group: ClassFolder, referee: Referee, on_checked: Callable[[], None]
) -> dict[str, CheckReport]:
    """Check every entry of a class. One that cannot be started is added to the broken ones."""
    if not group.bots and not group.broken:
        raise group.with_faults(
            BadBotError(
                "There are no entries in {path}: each is a folder, an archive or a program. "
                "To check one bot, leave out --all.",
                path=group.path,
            )
        )
    reports = {}
    for key, bot in group.bots.items():
        try:
            reports[key] = check_bot(bot, referee)
        except BadBotError as error:
            group.broken[key], group.written_in[key] = error, (bot.language, bot.has_sources)
        on_checked()
    return reports


class _Listing(LaunchLog):
    """A log that only notes which files the bot has at the end of its game."""

    def __init__(self) -> None:
        self.names: set[Path] = set()

    def close(self, copy: Path, *, failed: bool) -> None:
        self.names = {path.relative_to(copy) for path in copy.rglob("*")} if not failed else set()


@dataclass(frozen=True, slots=True)
class _Inquiry:
    """The search for the cause of a failure, by further trials that each change one thing."""

    referee: Referee
    runner: Runner

    def explain(self, bot: Bot, report: CheckReport) -> CheckReport:
        trials = [each for each in (report.game, report.reply) if each]
        from_one = any(map(counts_from_one, trials))
        suits = self._first_result(bot, report)
        needs_other = FirstResult.LEFT_OUT if bot.first_result else FirstResult.WRITTEN
        is_explained = from_one or suits is needs_other
        leftovers = [] if is_explained else self._leftovers(bot, report)
        found = {
            Mistake.COUNTS_FROM_ONE: from_one,
            Mistake.SWAPPED_XY: swaps_x_and_y(report.game.shots),
            Mistake.LEFTOVER_STATE: bool(leftovers),
            Mistake.FIRST_RESULT: suits is needs_other and report.forfeit is not None,
        }
        mistakes = [mistake for mistake, applies in found.items() if applies]
        return replace(report, first_result=suits, mistakes=mistakes, leftovers=leftovers)

    def _first_result(self, bot: Bot, report: CheckReport) -> FirstResult:
        if not report.reply:
            return FirstResult.UNKNOWN
        if report.game.shoots_at_once:
            return FirstResult.UNUSED
        written, left_out = (
            (value == bot.first_result and not report.forfeit)
            or self._opens_well(replace(bot, first_result=value))
            for value in (True, False)
        )
        if written:
            return FirstResult.EITHER if left_out else FirstResult.WRITTEN
        return FirstResult.LEFT_OUT if left_out else FirstResult.UNKNOWN

    def _opens_well(self, bot: Bot) -> bool:
        scripts = (Script(first=first, last_move=_OPENING_SHOTS) for first in Player)
        return not any(self._always_fails(bot, script) for script in scripts)

    def _always_fails(self, bot: Bot, script: Script) -> bool:
        """Tell whether the bot fails every time, and neither at random nor by counting from 1."""
        moves = set()
        for _ in range(_REPEATS):
            trial = run_trial(self.referee, self.runner, bot, script)
            if not trial.forfeit or counts_from_one(trial):
                return False
            moves.add(trial.forfeit.move)
        return len(moves) == 1 or script.last_move is None or max(moves) <= 2

    def _leftovers(self, bot: Bot, report: CheckReport) -> list[Path]:
        forfeit = report.game.forfeit
        if not forfeit or forfeit.detail == Fault.SAME_FLEET or forfeit.reason is Reason.TIMEOUT:
            return []
        script = Script(last_move=_OPENING_SHOTS if forfeit.move <= _OPENING_SHOTS else None)

        def attempt(cleaned: Bot) -> set[Path]:
            listing = _Listing()
            trial = run_trial(self.referee, self.runner, cleaned, script, log=listing)
            return set() if trial.forfeit else listing.names

        names = leftover_state(bot, attempt)
        return names if names and self._always_fails(bot, script) else []
