"""One bot in one game: its launches, and what each of them amounts to under the protocol."""

import signal
import tempfile
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path
from typing import Self

from seabattle.contest import files
from seabattle.contest.bots import Bot
from seabattle.contest.errors import BadBotError
from seabattle.contest.process.launching import OUTPUT_LIMIT, Launch, Order
from seabattle.contest.process.removal import remove
from seabattle.contest.process.runner import Runner, SupervisorLostError
from seabattle.contest.protocol import Fault, ProtocolError, report_text, shot_text
from seabattle.contest.terms import MOST_SHOTS, Terms
from seabattle.notation.files import decode
from seabattle.rules.cells import Cell
from seabattle.rules.chart import Result
from seabattle.rules.events import Clocked, Forfeited, Player, Reason, Shot, Warned
from seabattle.rules.fleet import Fleet

_NOTHING_WRITTEN = (Fault.MISSING, Fault.STALE, Fault.EMPTY)
_UTF8_CONTINUATIONS = bytes(range(0x80, 0xC0))


class WarningCode(StrEnum):
    """The codes of the referee's warnings."""

    REPEATED_SHOT = "repeated_shot"
    EXIT_STATUS = "exit_status"
    FLEET_NAME = "fleet_name"
    FLEET_CHANGED = "fleet_changed"
    FIRST_SHOT_IGNORED = "first_shot_ignored"
    LEFT_CHILDREN = "left_children"
    SAME_FLEET = "same_fleet"


class ForfeitError(Exception):
    def __init__(self, event: Forfeited) -> None:
        self.event = event


@dataclass(frozen=True, slots=True)
class Visit:
    """A launch, as the bot's author wants to see it."""

    report: str | None
    """The text of the `result.txt` that it was given."""
    ms: int
    output: str


class Program:
    """Use it in a `with` block, which removes the bot's copy at the end."""

    def __init__(self, bot: Bot, player: Player, runner: Runner, terms: Terms) -> None:
        self.visits: list[Visit] = []
        self.first_shot: Cell | None = None
        """The shot that the first launch left, if it left one."""
        self._bot, self._player, self._runner, self._terms = bot, player, runner, terms
        self._move = 0
        self._fired: set[Cell] = set()
        self._last_result: Result | None = None
        self._unreported: list[Cell] = []
        self._warnings: list[WarningCode] = []
        self._warned: set[WarningCode] = set()
        self._fleet_changed: Callable[[], bool] = lambda: False

    def __enter__(self) -> Self:
        # A random name in a folder that cannot be listed: no path leads the opponent here.
        parent = self._runner.folders[self._player - 1]
        parent.mkdir(0o700, exist_ok=True)  # The last bot may have removed it.
        parent.chmod(0o300)
        self._room = Path(tempfile.mkdtemp(dir=parent))
        self._folder = self._room / str(self._player.value)
        self._folder.mkdir()
        self._command = self._bot.install(self._folder)
        files.set_aside_lookalikes(self._folder)
        return self

    def __exit__(self, *_: object) -> None:
        remove(self._room)

    def place(self) -> Fleet:
        launch = self._launch(None)
        try:
            paths = files.fleet_files(self._folder)
            fleet = files.read_fleet(paths)
        except ProtocolError as error:
            # A fleet that is written and wrong is the cause, whatever the bot did afterwards.
            status = launch.status if error.fault in _NOTHING_WRITTEN else 0
            raise self._failure(Reason.BAD_FLEET, error, status) from None
        self._warn(WarningCode.FLEET_NAME, not files.has_proper_name(paths[0]))
        self._warn(WarningCode.EXIT_STATUS, launch.status != 0)
        self._fleet_changed = _watch(paths, fleet)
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
        """Those since the last call."""
        warnings, self._warnings = self._warnings, []
        return [Warned(self._player, code.value) for code in warnings]

    def clock(self) -> Clocked:
        times = [visit.ms for visit in self.visits]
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
        """A launch that ended in time."""
        limit = self._terms.allowed(first=not self.visits)
        try:
            files.put_report(self._folder, report)
            launch = self._runner.launch(Order(self._command, str(self._folder), limit))
        except ProtocolError as error:
            raise self._forfeit(Reason.CRASH, error.fault) from None
        except SupervisorLostError:
            raise self._forfeit(Reason.CRASH, Fault.SUPERVISOR_LOST) from None
        if isinstance(launch, OSError):
            if self.visits:  # It could start before, so it has done this to itself.
                raise self._forfeit(Reason.CRASH, Fault.CANNOT_START, launch.strerror)
            raise BadBotError(
                "The bot in {path} cannot be started: {cause}.",
                path=self._bot.source if isinstance(self._bot.source, Path) else self._bot.name,
                cause=launch.strerror,
            )
        self.visits.append(Visit(report, round(launch.seconds * 1000), _text_of(launch.output)))
        if launch.late:
            raise self._forfeit(Reason.TIMEOUT, evidence=str(round(limit * 1000)))
        self._warn(WarningCode.LEFT_CHILDREN, launch.left_children)
        return launch

    def _warn(self, code: WarningCode, applies: bool) -> None:
        """Warn, once in a game."""
        if applies and code not in self._warned:
            self._warned.add(code)
            self._warnings.append(code)

    def _failure(self, reason: Reason, error: ProtocolError, status: int) -> ForfeitError:
        if status < 0:
            return self._forfeit(Reason.CRASH, Fault.SIGNAL, _signal_name(-status))
        if status:  # Windows reports a fault as a status that is known by its hexadecimal form.
            shown = f"0x{status:X}" if status > 0xFFFF else str(status)
            return self._forfeit(Reason.CRASH, Fault.EXIT_STATUS, shown)
        if error.fault is Fault.FOLDER_LOST:
            reason = Reason.CRASH
        return self._forfeit(reason, error.fault, error.evidence)

    def _forfeit(
        self, reason: Reason, fault: Fault | None = None, evidence: str | None = None
    ) -> ForfeitError:
        last = self.visits[-1] if self.visits else Visit(None, 0, "")
        detail = fault.value if fault else None
        return ForfeitError(
            Forfeited(self._player, reason, self._move, last.ms, detail, evidence, last.output)
        )


def _watch(paths: list[Path], fleet: Fleet) -> Callable[[], bool]:
    """A test of whether the files now show another fleet. It reads them only once they change."""
    before = files.stamps(paths)

    def changed() -> bool:
        now = files.stamps(paths)
        written = [
            path for path, old, new in zip(paths, before, now, strict=True) if new and new != old
        ]
        try:
            return bool(written) and files.read_fleet(written) != fleet
        except ProtocolError:
            return True

    return changed


def _text_of(output: bytes) -> str:
    if len(output) == OUTPUT_LIMIT:  # The cut may have gone through a character.
        with suppress(UnicodeDecodeError):
            return output.lstrip(_UTF8_CONTINUATIONS).decode()
    return decode(output)


def _signal_name(number: int) -> str:
    try:
        return signal.Signals(number).name
    except ValueError:
        return str(number)
