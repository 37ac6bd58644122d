"""The referee of one match, tournament or check: it seats the bots, and plays their games."""

import os
import tempfile
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from itertools import count
from pathlib import Path
from uuid import UUID

from seabattle.contest.faults import Fault
from seabattle.contest.intake.bots import Bot
from seabattle.contest.process.removal import remove
from seabattle.contest.process.runner import Runner
from seabattle.contest.referee.launch_logs import BotLog, LaunchLog
from seabattle.contest.referee.program import Program
from seabattle.contest.referee.turns import new_draft, place_fleets, play_move
from seabattle.contest.referee.used_fleets import UsedFleets
from seabattle.contest.referee.working_copy import WorkingCopy
from seabattle.contest.terms import Terms
from seabattle.contest.trouble import patiently
from seabattle.errors import BadFileError
from seabattle.games.draft import Draft
from seabattle.games.saved_game import Saved
from seabattle.rules.events import Fixture, Forfeited, Player


class Referee:
    """Plays games between bots. Several threads may use it, each with a runner of its own."""

    def __init__(
        self,
        terms: Terms,
        logs: Path | None = None,
        entries: Iterable[Bot] = (),
        *,
        plays_on: bool = False,
    ) -> None:
        """Refuse a folder for `logs` that cannot be written, or lies in one of the `entries`.

        With `plays_on`, each game's loser goes on until it has sunk the fleet, for the standings.
        A bot that keeps its files never does, since it would learn from that for later games.
        """
        self._plays_on = plays_on and not terms.keep_state
        self.terms = terms
        self.used_fleets = UsedFleets(forbid_repeats=terms.fresh_fleets)
        self._logs = logs
        self._unfiled: dict[UUID, Path] = {}
        self._kept: dict[tuple[Runner, Player, Bot], WorkingCopy] = {}
        if logs:
            make_output_folder(logs, entries)

    def play(
        self, runner: Runner, bots: Sequence[Bot], first: Player, fixture: Fixture | None = None
    ) -> Draft:
        """Play a whole game, and return it unsaved."""
        draft = self._play(runner, bots, first, fixture)
        forfeits = [each.event for each in draft.records if isinstance(each.event, Forfeited)]
        if any(forfeit.detail == Fault.SUPERVISOR_LOST for forfeit in forfeits):
            # The system may have killed it. If that happens again, it is the bot that does it.
            if logs := self._unfiled.pop(draft.game.setup.uuid, None):
                remove(logs)
            return self._play(runner, bots, first, fixture)
        return draft

    def _play(
        self, runner: Runner, bots: Sequence[Bot], first: Player, fixture: Fixture | None
    ) -> Draft:
        logs = self.new_logs("unsaved")

        def log_of(player: Player) -> LaunchLog | None:
            return BotLog(logs / str(player.value)) if logs else None

        with ExitStack() as seats:
            sides = {
                player: seats.enter_context(self.seated(runner, bot, player, log_of(player)))
                for player, bot in zip(Player, bots, strict=True)
            }
            with self.used_fleets.placing(bots):
                draft = new_draft(first, self.terms, fixture, bots)
                place_fleets(draft, sides)
            while player := draft.game.turn:
                play_move(draft, sides, player, plays_on=self._plays_on)
        if logs:
            self._unfiled[draft.game.setup.uuid] = logs
        return draft

    @contextmanager
    def seated(
        self, runner: Runner, bot: Bot, player: Player, log: LaunchLog | None = None
    ) -> Iterator[Program]:
        """Give the bot a working copy for one game, and clear it away afterwards."""
        copy = self._kept.pop((runner, player, bot), None)
        if copy and not copy.clear_for_next_game():
            copy.remove()
            copy = None
        copy = copy or WorkingCopy(bot, player, runner, self.terms)
        log = log or LaunchLog()
        try:
            program = Program(copy, self.terms, self.used_fleets, log)
            yield program
            log.close(copy.folder, failed=program.has_forfeited)
        finally:
            if self.terms.keep_state:
                self._kept[runner, player, bot] = copy
            else:
                copy.remove()

    def new_logs(self, name: str) -> Path | None:
        """Make a new folder for one game's logs, if logs are kept."""
        for folder in self._free_names(name):
            with suppress(FileExistsError):
                folder.mkdir(parents=True)
                return folder
        return None

    def file_logs(self, game: Saved) -> Path | None:
        """Name a game's logs by the number that it was saved under, and give their folder."""
        if logs := self._unfiled.pop(game.game.setup.uuid, None):
            name = next(self._free_names(f"game-{game.id}"))
            return patiently(lambda: logs.rename(name))
        return None

    def _free_names(self, name: str) -> Iterator[Path]:
        if self._logs:
            paths = (self._logs / (f"{name}.{n}" if n > 1 else name) for n in count(1))
            yield from (path for path in paths if not os.path.lexists(path))


def make_output_folder(folder: Path, entries: Iterable[Bot]) -> None:
    """Make a folder for logs or kept files. Refuse one inside an entry, or that is read-only."""
    if any(bot.origin and folder.resolve().is_relative_to(bot.origin.resolve()) for bot in entries):
        raise BadFileError("{path} would change an entry. Name a folder elsewhere.", path=folder)
    try:
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError as error:
        raise BadFileError(
            "{path} cannot be written: {cause}.", path=folder, cause=error.strerror
        ) from None
