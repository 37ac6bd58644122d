"""Making a bot of one entry, as it was handed in. The entry itself is never written to."""

import os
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
from seabattle.contest.intake.program_search import find_program, may_be_a_bot, several_programs
from seabattle.contest.intake.runnable import BotCommand, require_named_files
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
from seabattle.errors import BadFileError
from seabattle.notation.files import SIZE_LIMIT, decode, naming_file, too_large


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
        self._require_no_way_out(home)
        require_named_files(command, home)
        self._workshop.require_start(command, home)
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
            likeness=likeness(sources, compiled, main and handed_in / main),
        )

    def _own_copy(self) -> None:
        if not self._is_ours:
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

    def _make_ready(self, manifest: Manifest) -> tuple[Path, BotCommand, Path | None]:
        """Build the bot, and give its folder, its command and the file of its program.

        The file is None if `bot.toml` gives the command.
        """
        if manifest.build or self._inner.parts:
            self._own_copy()
        if manifest.build:
            self._workshop.build([self._resolve(manifest.build)], self._top)
            self._require_no_way_out()  # The build may have made a link.
        if manifest.command:
            return self._top, self._resolve(manifest.command), None
        if client := self._client():
            try:
                return self._top, self._resolve([client.name]), self._inner / client.name
            except BadBotError:  # It may be for another system, with the sources beside it.
                if set(sources_among(own_files(self._top))) <= {client}:
                    raise
        self._own_copy()
        files = own_files(self._top)
        found = find_program(self._top, files)
        home, command = prepare(found, self._top, files, self._workshop)
        return home, command, found.main.relative_to(self._folder)

    @property
    def _top(self) -> Path:
        return self._folder / self._inner

    def _resolve(self, words: Sequence[str]) -> BotCommand:
        return self._workshop.resolve(words, self._top)

    def _client(self) -> Path | None:
        paths = sorted(self._top.iterdir(), key=lambda path: path.name != PROGRAM_FILE)
        named = (path for path in paths if path.name.lower() == PROGRAM_FILE.lower())
        return next(filter(Path.is_file, named), None)
