"""A bot's working copy: the folder in which it is launched."""

import os
import tempfile
from contextlib import suppress
from functools import partial
from pathlib import Path

from seabattle.contest import files
from seabattle.contest.bots import Bot
from seabattle.contest.folders import MOST_MEGABYTES
from seabattle.contest.process.removal import is_real_folder, remove
from seabattle.contest.process.runner import Runner
from seabattle.contest.trouble import patiently
from seabattle.rules.events import Player


class WorkingCopy:
    """It lies in the runner's folders, so at the latest it is removed with the runner."""

    def __init__(self, bot: Bot, player: Player, runner: Runner) -> None:
        self.bot, self.player, self.runner = bot, player, runner
        # A random name in a folder that cannot be listed: no path leads the opponent here.
        parent = runner.folders[player - 1]
        parent.mkdir(0o700, exist_ok=True)  # The last bot may have removed it.
        parent.chmod(0o300)
        self.folder = Path(tempfile.mkdtemp(dir=parent)) / str(player.value)
        self.folder.mkdir()
        bot.install(self.folder)
        files.set_aside_lookalikes(self.folder)
        self.is_reused = False
        self.is_spoilt = False
        """The bot has destroyed its folder or its program."""

    def remove(self) -> None:
        remove(self.folder.parent)

    def clear_for_next_game(self) -> bool:
        """Take the last game's protocol files away. Tells whether the bot can play here again."""
        own = [word for word in self.bot.command if isinstance(word, Path)]
        if self.is_spoilt or not is_real_folder(self.folder):
            return False
        self.is_reused = True
        self.folder.chmod(0o700)
        for path in filter(files.is_protocol_file, list(self.folder.iterdir())):
            remove(path)
            if is_real_folder(path):
                return False
            patiently(partial(path.unlink, missing_ok=True))
        files.set_aside_lookalikes(self.folder)
        return all(os.path.exists(self.folder / word) for word in own)  # noqa: PTH110

    def is_bloated(self) -> bool:
        """Whether it has grown past the size that an entry may have."""
        size = 0
        for parent, _, names in os.walk(self.folder):
            for name in names:
                with suppress(OSError):
                    size += Path(parent, name).lstat().st_size
        return size > MOST_MEGABYTES * 2**20
