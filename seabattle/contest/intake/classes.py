"""A class's folder. Everything in it becomes a bot, a broken entry, or a thing passed over."""

from dataclasses import dataclass, field
from pathlib import Path

from seabattle.contest.errors import BadBotError, RefereeError
from seabattle.contest.intake.archives import OTHER_ARCHIVES, is_zip
from seabattle.contest.intake.bots import Bot, require_folder
from seabattle.contest.intake.languages import language_of
from seabattle.contest.intake.loading import EntryLoader
from seabattle.contest.intake.workshop import Workshop
from seabattle.errors import BadFileError, Lines, Phrase, SeaBattleError

_LEFT_BY_TOOLS = ("__MACOSX", "__pycache__")


@dataclass(frozen=True, slots=True)
class ClassFolder:
    """What was found in a class's folder. Each thing is listed under its name there."""

    path: Path
    bots: dict[str, Bot] = field(default_factory=dict)
    broken: dict[str, SeaBattleError] = field(default_factory=dict)
    written_in: dict[str, tuple[str | None, bool]] = field(default_factory=dict)
    """Each broken entry's language, and whether it has sources, as far as could be seen."""
    passed_over: dict[str, Phrase] = field(default_factory=dict)
    """The things that are not entries, each with the reason."""

    def require_sound(self) -> None:
        """Refuse if any entry cannot run, and list them all, so that all can be mended at once."""
        if self.broken:
            raise BadBotError(
                "No game was played. Mend these entries, or leave them out with --skip-broken:"
                "\n{faults}",
                faults=Lines(
                    error.phrase.within(self.path / key) for key, error in self.broken.items()
                ),
            )


def list_class(folder: Path) -> tuple[dict[str, Path], dict[str, Phrase]]:
    """Give the entries' paths, and for everything else why it is no entry, each by its name."""
    require_folder(folder)
    entries, others = {}, {}
    for path in sorted(folder.iterdir(), key=lambda path: path.name):
        if reason := _why_no_entry(path):
            others[path.name] = reason
        else:
            entries[path.name] = path
    return entries, others


def require_logs_outside(folder: Path, logs: Path | None) -> None:
    if logs and logs.resolve().is_relative_to(folder.resolve()):
        raise BadFileError(
            "{path} would be taken for an entry. Keep the logs outside the class's folder.",
            path=logs,
        )


def load_class(folder: Path, workshop: Workshop) -> ClassFolder:
    """Load every entry. One that cannot run is noted with its cause, and the rest go on."""
    entries, others = list_class(folder)
    group = ClassFolder(folder, passed_over=others)
    for name, path in entries.items():
        entry = EntryLoader(path, workshop)
        try:
            group.bots[name] = entry.load()
        except RefereeError:
            raise
        except SeaBattleError as error:
            group.broken[name] = error
            group.written_in[name] = (entry.language, entry.has_sources)
    return group


def _why_no_entry(path: Path) -> Phrase | None:
    if path.name.startswith("."):
        return Phrase("it is hidden")
    if path.name in _LEFT_BY_TOOLS:
        return Phrase("a tool has left it")
    if path.is_dir() or is_zip(path):
        return None
    if path.suffix.lower() in OTHER_ARCHIVES:
        return Phrase("only zip archives are opened, so unpack this one yourself")
    if language_of(path) or path.suffix.lower() in (".exe", ".jar"):
        return Phrase("if it is an entry, put it in a folder of its own")
    return Phrase("it is neither a folder nor a zip archive")
