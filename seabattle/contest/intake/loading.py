"""Making a bot of one entry, as it was handed in. The entry itself is never written to."""

import os
import re
import sys
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from seabattle.contest.errors import BadBotError
from seabattle.contest.file_protocol import PROGRAM_FILE
from seabattle.contest.intake.archives import is_archive, unpack
from seabattle.contest.intake.bots import Bot, is_entry_file, require_folder
from seabattle.contest.intake.compiling import prepare
from seabattle.contest.intake.digests import Digests, digests_of
from seabattle.contest.intake.environments import adopt_packages, environments_in, python_script
from seabattle.contest.intake.folders import (
    contents,
    copy_file,
    is_protocol_file,
    is_python,
    leads_out,
    reading,
    require_small,
)
from seabattle.contest.intake.languages import SHELL, language_of
from seabattle.contest.intake.manifest import MANIFEST_FILE, Manifest, parse_manifest
from seabattle.contest.intake.program_search import (
    FoundProgram,
    choose_ready_program,
    find_program,
    may_be_a_bot,
    ready_programs,
    several_programs,
)
from seabattle.contest.intake.runnable import BotCommand, is_foreign, require_named_files
from seabattle.contest.intake.sources import (
    COMPILED,
    likeness,
    main_language,
    own_files,
    sources_among,
)
from seabattle.contest.intake.workshop import Workshop
from seabattle.contest.process.removal import remove
from seabattle.contest.process.sandbox import is_installed
from seabattle.errors import BadFileError, Phrase
from seabattle.notation.files import SIZE_LIMIT, decode, naming_file, too_large

_Ready = tuple[Path, BotCommand, Path | None]
"""A bot's folder, its command, and its program's file unless `bot.toml` gives the command."""
_FOR_WINDOWS = re.compile(r"windows\.h|conio\.h|tchar\.h|\w_s\b", re.I)
"""A compiler's complaint that has one of these is about sources that were written for Windows."""


def load_bot(path: Path, workshop: Workshop) -> Bot:
    """Load the bot in a folder, an archive or a single file. A refusal names the path."""
    if not is_entry_file(path):
        if os.path.isfile(path):  # noqa: PTH113 - pathlib raises in a locked folder
            raise BadBotError(
                "{path} is neither an archive nor a program. Name the bot's folder.",
                code="no_folder",
                path=path,
            )
        require_folder(path)
    with naming_file(path):
        return EntryLoader(path, workshop).load()


def entry_digests(path: Path) -> Digests:
    """Hash an entry without building it. One that cannot be read gets a digest that nothing has."""
    with suppress(BadBotError), TemporaryDirectory() as unpacked:
        if is_entry_file(path):
            _lay_out(path, Path(unpacked))
            path = Path(unpacked)
        return digests_of(path.resolve())
    return Digests("unreadable")


def _lay_out(file: Path, folder: Path) -> int:
    """Unpack an archive into an empty folder, or copy a program there. Return the size in bytes."""
    if is_archive(file):
        size = unpack(file, folder)
    else:
        with reading(file):
            require_small(1, size := file.stat().st_size)
            copy_file(file, folder / file.name)
        (folder / file.name).chmod(0o755)
    # The digests leave these files out, so a build must not be able to read them.
    for path in filter(is_protocol_file, list(folder.iterdir())):
        remove(path)
    return size


class EntryLoader:
    """Unpacks and builds one entry. Its `language` stays known even if the entry is refused."""

    def __init__(self, path: Path, workshop: Workshop, *, was_packed: bool = False) -> None:
        """`was_packed` says that the entry has come out of a class's archive."""
        self.unpacked_size = 0
        self._was_packed = was_packed
        self.language: str | None = None
        self.has_sources = False
        self._path, self._workshop = path, workshop
        self._folder, self._is_ours = path.resolve(), False
        """The folder to work in. It is the original, until something has to be written."""
        self._inner = Path()
        """The subfolder that holds `bot.toml`."""
        self._note: Phrase | None = None

    def load(self) -> Bot:
        if is_entry_file(self._path):
            self._folder, self._is_ours = self._workshop.new_folder(), True
            self.unpacked_size += _lay_out(self._path, self._folder)
        self._require_no_way_out()
        digests = digests_of(self._folder)
        self._unpack_inner_archives()
        handed_in, files = self._folder, own_files(self._folder)
        sources = sources_among(files)
        self.language, self.has_sources = main_language(sources, files), bool(sources)
        manifest = self._read_manifest()
        home, command, main = self._make_ready(manifest)
        named = [main] if main else map(Path, command)
        known = (each.name for each in map(language_of, named) if each and each is not SHELL)
        language = next(known, None)
        # Beside a program that runs from source, compiled files are only its libraries or tools.
        compiled = [] if language else files
        return Bot(
            manifest.name,
            home,
            command,
            digests,
            manifest.first_result,
            origin=Path(os.path.abspath(self._path)),  # noqa: PTH100 - a link keeps its own name
            program=main.as_posix() if main else " ".join(manifest.command or ()),
            language=language or self.language,
            has_sources=self.has_sources,
            note=self._note,
            likeness=likeness(sources, compiled, main and handed_in / main),
        )

    def _own_copy(self, *, anew: bool = False) -> None:
        if anew or not self._is_ours:
            self._folder, self._is_ours = self._workshop.copy_of(self._folder), True

    def _require_no_way_out(self, top: Path | None = None) -> None:
        """Refuse a link that leads out of the entry.

        `top` is the folder that will be copied. A copy follows the links at its top, and no others.
        """
        top = top or self._folder
        for path in contents(top):
            is_in_venv = path.parent != top and is_python(path)
            if leads_out(path, self._folder) and not is_in_venv and not self._is_harmless(path):
                raise BadBotError(
                    "{name} is a link that leads out of the entry. Put the file itself there.",
                    name=path.relative_to(self._folder).as_posix(),
                )

    def _is_harmless(self, link: Path) -> bool:
        """Whether a link leads to an installed program or, with no sandbox, to the author's own."""
        target = Path(os.path.realpath(link))
        if not (target.is_file() and os.access(target, os.X_OK)):
            return False
        if self._workshop.sandbox or self._is_ours or self._was_packed:
            return is_installed(target)
        return not target.is_relative_to(self._path.resolve().parent)

    def _unpack_inner_archives(self) -> None:
        """Unpack the archives of an entry that holds no program, as a course's site lays it out.

        Several go into a subfolder each. The archives that come out of them are not opened.
        """
        files = own_files(self._folder)
        archives = list(filter(is_archive, files))
        has_program = sources_among(files) or any(
            path.suffix.lower() in (*COMPILED, ".toml") for path in files
        )
        if has_program or not archives:
            return
        handed_in = self._folder
        self._folder, self._is_ours = self._workshop.new_folder(), True
        for archive in archives:
            target = self._folder / (archive.relative_to(handed_in) if archives[1:] else "")
            target.mkdir(parents=True, exist_ok=True)
            with naming_file(Path(archive.name)):
                self.unpacked_size += _lay_out(archive, target)
            self._require_no_way_out()  # It also holds them all to the limits of one entry.

    def _read_manifest(self) -> Manifest:
        """Read the `bot.toml` at the top.

        If the top has neither that nor a `Client.exe`, read the only one further down.
        """
        files = own_files(self._folder)
        found = [path for path in files if path.name.lower() == MANIFEST_FILE]
        if (at_top := [path for path in found if path.parent == self._folder]) or self._client():
            found = at_top
        if len(found) == 1:
            outside = (path for path in files if not path.is_relative_to(found[0].parent))
            found += filter(may_be_a_bot, outside)
        if len(found) > 1:
            raise several_programs(self._folder, found)
        if not found:
            return Manifest()
        name = found[0].relative_to(self._folder)
        if found[0].stat().st_size > SIZE_LIMIT:
            raise too_large(name, SIZE_LIMIT)
        self._inner = name.parent
        if "\0" in (text := decode(found[0].read_bytes())):
            raise BadFileError("{path} is not a text file. Save it as plain text.", path=name)
        with naming_file(name):
            return parse_manifest(text)

    def _make_ready(self, manifest: Manifest) -> _Ready:
        """Do what `bot.toml` says, or take the `Client.exe` at the top, or else search."""
        if manifest.build or self._inner.parts:
            self._own_copy()
        if manifest.build:
            self._workshop.build([self._resolve(manifest.build)], self._top)
            self._require_no_way_out()  # The build may have made a link.
        if manifest.command:
            return self._checked(self._top, self._resolve(manifest.command), None)
        if (client := self._client()) and (manifest.build or not is_foreign(client)):
            try:
                command = self._resolve([client.name])
            except BadBotError:  # It may be for another system, with the sources beside it.
                if set(sources_among(own_files(self._top))) <= {client}:
                    raise
            else:
                return self._checked(self._top, command, client)
        return self._search()

    def _search(self) -> _Ready:
        """Find the program and build it. If that fails, fall back on what else the entry has.

        That is a ready program that came with the sources, or else a build for Windows.
        """
        original, ready = self._folder, ready_programs(own_files(self._top))
        self._own_copy(anew=bool(ready))  # A build can overwrite the ready program.
        built_in, found = self._folder, None
        try:
            found = find_program(self._top, own_files(self._top))
            return self._prepared(found, needs_trial=bool(ready and found.language))
        except BadBotError as error:
            cause = failure = error
        language = found.language if found else None
        if ready:
            self._folder = original
            try:
                return self._ready_program(cause)
            except BadBotError as error:
                failure = _joined(cause, error) if language else error
        if found and language and language.windows_builds and sys.platform == "linux":
            self._folder = built_in
            self._note = Phrase(
                "Its sources were built for Windows, and it runs under Wine. {cause}",
                cause=cause.phrase,
            )
            try:
                return self._prepared(found, needs_trial=True, for_windows=True)
            except BadBotError as error:
                failure = _joined(failure, error) if _FOR_WINDOWS.search(str(cause)) else failure
        raise failure

    def _ready_program(self, cause: BadBotError) -> _Ready:
        """Take the program that was handed in. If there are sources, note why they are not used."""
        self._own_copy(anew=True)
        files = own_files(self._top)
        found = choose_ready_program(self._top, files, self._workshop)
        if set(sources_among(files)) - {found.main}:
            self._note = Phrase(
                "{program} is run, since the sources that came with it cannot be used here. "
                "{cause}",
                program=found.main.relative_to(self._folder).as_posix(),
                cause=cause.phrase,
            )
        return self._prepared(found, needs_trial=is_foreign(found.main))

    def _prepared(
        self, found: FoundProgram, *, needs_trial: bool, for_windows: bool = False
    ) -> _Ready:
        files = own_files(self._top)
        home, command = prepare(found, self._top, files, self._workshop, for_windows=for_windows)
        return self._checked(home, command, found.main, needs_trial=needs_trial)

    def _checked(
        self, home: Path, command: BotCommand, main: Path | None, *, needs_trial: bool = False
    ) -> _Ready:
        """Give a bot its Python packages, and refuse it if it leads out or cannot start.

        Without the sandbox, it gets a trial launch only if it `needs_trial`.
        """
        self._require_no_way_out(home)
        require_named_files(command, home)
        main = main and main.relative_to(self._folder)
        if (script := python_script(command, home)) and environments_in(self._folder):
            inner = home.relative_to(self._folder)
            self._own_copy()
            home = self._folder / inner
            adopt_packages(self._folder, home / script.parent)
            self._require_no_way_out(home)
        if needs_trial or self._workshop.sandbox:
            self._workshop.require_start(command, home)
        return home, command, main

    @property
    def _top(self) -> Path:
        return self._folder / self._inner

    def _resolve(self, words: Sequence[str]) -> BotCommand:
        return self._workshop.resolve(words, self._top)

    def _client(self) -> Path | None:
        paths = sorted(self._top.iterdir(), key=lambda path: path.name != PROGRAM_FILE)
        named = (path for path in paths if path.name.lower() == PROGRAM_FILE.lower())
        return next(filter(Path.is_file, named), None)


def _joined(first: BadBotError, second: BadBotError) -> BadBotError:
    return BadBotError(
        "{first} (Another way has failed too. {second})", first=first.phrase, second=second.phrase
    )
