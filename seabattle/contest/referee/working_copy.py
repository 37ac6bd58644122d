"""A bot's working copy: the folder in which it is launched."""

import errno
import os
import tempfile
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path

from seabattle.contest.errors import BadBotError, RefereeError
from seabattle.contest.faults import Fault, ProtocolError
from seabattle.contest.intake.bots import Bot
from seabattle.contest.intake.folders import MOST_MEGABYTES, is_protocol_file
from seabattle.contest.intake.runnable import order_for
from seabattle.contest.process.launching import Launch, Order
from seabattle.contest.process.removal import is_real_folder, remove
from seabattle.contest.process.runner import Runner, SupervisorLostError
from seabattle.contest.referee import bot_files as files
from seabattle.contest.referee.crashes import reporting_crashes
from seabattle.contest.terms import Terms
from seabattle.contest.trouble import is_nearly_full, patiently, require_room
from seabattle.rules.events import Player

_FAULTS_OF_A_PROGRAM = (
    errno.ENOENT,
    errno.EACCES,
    errno.ENOEXEC,
    errno.ENOTDIR,
    errno.ELOOP,
    errno.E2BIG,
    errno.EINVAL,
)
_SHARING_VIOLATION = 32


class WorkingCopy:
    """A bot's copy for a game. It lies in the runner's folders, and cannot outlast them."""

    def __init__(self, bot: Bot, player: Player, runner: Runner, terms: Terms) -> None:
        self.bot, self.player, self.runner = bot, player, runner
        # It gets a random name in a folder that cannot be listed, to hide it from the opponent.
        parent = runner.folders[player - 1]
        parent.mkdir(0o700, exist_ok=True)  # The last bot may have removed it.
        parent.chmod(0o300)
        self.folder = Path(tempfile.mkdtemp(dir=parent)) / str(player.value)
        self.folder.mkdir()
        bot.install(self.folder)
        files.set_aside_lookalikes(self.folder)
        # It is worked out once, so that a bot cannot widen its sandbox by rewriting itself.
        self.order = reporting_crashes(order_for(bot.command, self.folder, terms))
        self._temporary = parent.parent  # A bot can remove our own folders, but not this one.
        self._has_started = False
        self.is_spoilt = False
        """Whether the bot has ruined or overfilled this copy, so that it cannot be used again."""

    def remove(self) -> None:
        remove(self.folder.parent)

    def clear_for_next_game(self) -> bool:
        """Remove the last game's protocol files, and tell whether the bot can play here again."""
        own = [word for word in self.bot.command if isinstance(word, Path)]
        if self.is_spoilt or not is_real_folder(self.folder):
            return False
        self.folder.chmod(0o700)
        for path in filter(is_protocol_file, list(self.folder.iterdir())):
            remove(path)
            if is_real_folder(path):
                return False
            patiently(partial(path.unlink, missing_ok=True))
        files.set_aside_lookalikes(self.folder)
        return all(os.path.exists(self.folder / word) for word in own)  # noqa: PTH110

    def launch(self, limit: float) -> Launch:
        """Run the bot once. Raises `ProtocolError` if the bot has made that impossible."""
        order = replace(self.order, limit=limit)
        try:
            launch = patiently(lambda: self._run(order))
        except SupervisorLostError:
            raise ProtocolError(Fault.SUPERVISOR_LOST) from None
        self._has_started = True
        # On a full disk the bot may have lost its notes, and would fail only later.
        if not launch.exceeded and is_nearly_full(self._temporary):
            self.require_room()
        return launch

    def _run(self, order: Order) -> Launch:
        """Try a launch. Raises OSError if the machine could not start the bot just now."""
        outcome = self.runner.launch(order)
        if isinstance(outcome, Launch):
            return outcome
        is_busy = getattr(outcome, "winerror", None) == _SHARING_VIOLATION
        if is_busy or outcome.errno not in _FAULTS_OF_A_PROGRAM:
            raise outcome
        if not self._has_started:
            raise BadBotError(
                "The bot in {path} cannot be started: {cause}.",
                path=self.bot.origin or self.bot.name,
                cause=outcome.strerror,
            )
        if isinstance(self.bot.command[0], Path):  # It has done this to its own program.
            raise ProtocolError(Fault.CANNOT_START, outcome.strerror)
        raise outcome

    def require_room(self) -> None:
        """Stop the contest if the disk is full, unless the bot has filled it itself."""
        try:
            require_room(self._temporary)
        except RefereeError:
            if not self._is_bloated():
                raise

    def _is_bloated(self) -> bool:
        size = 0
        for parent, _, names in os.walk(self.folder):
            for name in names:
                with suppress(OSError):
                    size += Path(parent, name).lstat().st_size
        return size > MOST_MEGABYTES * 2**20
