"""One bot in one game: launching it, and ruling on the files that each launch leaves."""

import signal
from collections.abc import Callable
from contextlib import suppress
from enum import StrEnum

from seabattle.contest.faults import Fault, ProtocolError
from seabattle.contest.file_protocol import report_text, shot_text
from seabattle.contest.process.launching import Launch, Resource
from seabattle.contest.referee import bot_files as files
from seabattle.contest.referee.crashes import with_crash_site
from seabattle.contest.referee.launch_logs import LaunchLog
from seabattle.contest.referee.used_fleets import UsedFleets
from seabattle.contest.referee.working_copy import WorkingCopy
from seabattle.contest.terms import MOST_SHOTS, Terms
from seabattle.notation.files import decode
from seabattle.rules.cells import Cell
from seabattle.rules.chart import Result
from seabattle.rules.events import Clocked, Forfeited, Reason, Shot, Warned
from seabattle.rules.fleet import Fleet

_QUOTED_BYTES = 2000
_NOTHING_WRITTEN = (Fault.MISSING, Fault.STALE, Fault.EMPTY)
_UTF8_CONTINUATIONS = bytes(range(0x80, 0xC0))


class WarningCode(StrEnum):
    """What a bot can be warned of. The last three show only over several games, in the results."""

    REPEATED_SHOT = "repeated_shot"
    EXIT_STATUS = "exit_status"
    FLEET_NAME = "fleet_name"
    FLEET_CHANGED = "fleet_changed"
    FIRST_SHOT_IGNORED = "first_shot_ignored"
    LEFT_CHILDREN = "left_children"
    SAME_FLEET = "same_fleet"
    SAME_PROGRAM = "same_program"
    IMPROBABLE_LUCK = "improbable_luck"


class ForfeitError(Exception):
    """A bot has forfeited, in the way that `event` records."""

    def __init__(self, event: Forfeited) -> None:
        self.event = event


class Program:
    """A side of a game that is played by launching a bot."""

    def __init__(self, copy: WorkingCopy, terms: Terms, used: UsedFleets, log: LaunchLog) -> None:
        self.launches: list[Launch] = []
        self.last_report: str | None = None
        """The text of the `result.txt` that the last launch was given."""
        self.first_shot: Cell | None = None
        """The shot that the first launch left, if it left one."""
        self.fleet: Fleet | None = None
        self.has_forfeited = False
        self._copy, self._terms, self._used, self._log = copy, terms, used, log
        self._bot, self._player, self._folder = copy.bot, copy.player, copy.folder
        self._move = 0
        self._fired: set[Cell] = set()
        self._last_result: Result | None = None
        self._unreported: list[Cell] = []
        self._warnings: list[WarningCode] = []
        self._warned: set[WarningCode] = set()
        self._fleet_changed: Callable[[], bool] = lambda: False

    def place(self) -> Fleet:
        launch = self._launch(None)
        try:
            paths = files.fleet_files(self._folder)
            fleet = files.read_fleet(paths)
        except ProtocolError as error:
            # A fleet that is written and wrong is the cause, whatever the bot did afterwards.
            status = launch.status if error.fault in _NOTHING_WRITTEN else 0
            raise self._failure(Reason.BAD_FLEET, error, status) from None
        if self._used.forbids(self._bot, fleet.mask):
            raise self._forfeit(Reason.BAD_FLEET, Fault.SAME_FLEET)
        self._used.add(self._bot, fleet.mask)
        self.fleet = fleet
        self._warn(WarningCode.FLEET_NAME, not files.has_proper_name(paths[0]))
        self._warn(WarningCode.EXIT_STATUS, launch.status != 0)
        self._fleet_changed = files.watch_fleet(paths, fleet)
        try:
            self.first_shot = files.take_shot(self._folder)
        except ProtocolError as error:
            self._warn(WarningCode.FIRST_SHOT_IGNORED, error.fault not in _NOTHING_WRITTEN)
        return fleet

    def shoot(self) -> Cell:
        self._move += 1
        cell = self.first_shot if self.first_shot and self._move == 1 else self._ask_for_shot()
        if self._move > MOST_SHOTS:
            raise self._forfeit(Reason.TOO_MANY_SHOTS, evidence=str(MOST_SHOTS))
        if cell in self._fired:
            if self._terms.strict:
                raise self._forfeit(Reason.REPEATED_SHOT, evidence=shot_text(cell))
            self._warnings.append(WarningCode.REPEATED_SHOT)
        self._fired.add(cell)
        return cell

    def hear(self, shot: Shot) -> None:
        if shot.player is self._player:
            self._last_result = shot.result
        else:
            self._unreported.append(shot.cell)

    def warnings(self) -> list[Warned]:
        """Return the warnings that have come up since the last call."""
        warnings, self._warnings = self._warnings, []
        return [Warned(self._player, code.value) for code in warnings]

    def clock(self) -> Clocked:
        times = [launch.ms for launch in self.launches]
        return Clocked(self._player, len(times), max(times, default=0), sum(times))

    def _ask_for_shot(self) -> Cell:
        report = None
        if self._last_result or self._bot.first_result:
            result = self._last_result or Result.MISS
            report = report_text(result, self._unreported)
            if result is Result.MISS:
                self._unreported = []
        launch = self._launch(report)
        try:
            cell = files.take_shot(self._folder)
        except ProtocolError as error:
            reason = Reason.NO_SHOT if error.fault in _NOTHING_WRITTEN else Reason.BAD_SHOT
            raise self._failure(reason, error, launch.status) from None
        self._warn(WarningCode.EXIT_STATUS, launch.status != 0)
        if WarningCode.FLEET_CHANGED not in self._warned:
            self._warn(WarningCode.FLEET_CHANGED, self._fleet_changed())
        return cell

    def _launch(self, report: str | None) -> Launch:
        """Launch the bot with this `result.txt`. It forfeits if it is late or passes a limit."""
        limit = self._terms.allowed(first=not self.launches)
        try:
            files.put_report(self._folder, report)
            self._log.before_launch(self._folder)
            launch = self._copy.launch(limit)
        except ProtocolError as error:
            raise self._forfeit(Reason.CRASH, error.fault, error.evidence) from None
        self.launches.append(launch)
        self.last_report = report
        self._log.after_launch(self._folder, self._move, launch)
        if launch.exceeded and (sandbox := self._copy.order.confinement):
            most = sandbox.limit_of(launch.exceeded)
            raise self._forfeit(Reason.OVER_LIMIT, launch.exceeded, str(most))
        if launch.late:
            raise self._forfeit(Reason.TIMEOUT, evidence=str(round(limit * 1000)))
        # Under Wine, a child that the bot has waited for may still be on its way out.
        is_sure = not self._copy.order.preparation
        self._warn(WarningCode.LEFT_CHILDREN, launch.left_children and is_sure)
        return launch

    def _warn(self, code: WarningCode, applies: bool) -> None:
        """Give the warning if it applies, but only once in a game."""
        if applies and code not in self._warned:
            self._warned.add(code)
            self._warnings.append(code)

    def _failure(self, reason: Reason, error: ProtocolError, status: int) -> ForfeitError:
        """Make the forfeit for a launch that left no valid file, and ended with this status."""
        if status:
            copy = self._copy
            self.launches[-1] = with_crash_site(self.launches[-1], copy.order, copy.runner)
        if status < 0:
            return self._forfeit(Reason.CRASH, Fault.SIGNAL, _signal_name(-status))
        if status:  # Windows reports a fault as a status that is known by its hexadecimal form.
            shown = f"0x{status:X}" if status > 0xFFFF else str(status)
            return self._forfeit(Reason.CRASH, Fault.EXIT_STATUS, shown)
        if error.fault is Fault.FOLDER_LOST:
            reason = Reason.CRASH
        return self._forfeit(reason, error.fault, error.evidence)

    def _forfeit(
        self, reason: Reason, fault: Fault | Resource | None = None, evidence: str | None = None
    ) -> ForfeitError:
        if fault is not Resource.DISK:
            self._copy.require_room()
        self.has_forfeited = True
        self._copy.is_spoilt = fault in (Fault.FOLDER_LOST, Fault.CANNOT_START, Resource.DISK)
        last = self.launches[-1] if self.launches else Launch(0, 0)
        detail = fault.value if fault else None
        return ForfeitError(
            Forfeited(
                self._player,
                reason,
                self._move,
                last.ms,
                detail,
                evidence,
                printed(last),
                last.cpu_ms,
            )
        )


def printed(launch: Launch) -> str:
    """Return the end of a launch's output as text."""
    tail = launch.output[-_QUOTED_BYTES:]
    with suppress(UnicodeDecodeError):  # The cut may have gone through a character.
        return (tail.lstrip(_UTF8_CONTINUATIONS) if tail != launch.output else tail).decode()
    return decode(tail)


def _signal_name(number: int) -> str:
    try:
        return signal.Signals(number).name
    except ValueError:
        return str(number)
