"""Writing a starter: a short, working bot in the entrant's language."""

from enum import StrEnum
from pathlib import Path

from seabattle.contest.errors import BuildError

_TEMPLATES = Path(__file__).parent / "templates"


class StarterLanguage(StrEnum):
    PYTHON = "python"
    CPP = "cpp"
    CSHARP = "csharp"
    PASCAL = "pascal"
    JAVA = "java"

    @property
    def source(self) -> Path:
        """The starter's only file, in the installed package."""
        [path] = filter(Path.is_file, (_TEMPLATES / self).glob("[Bb]ot.*"))
        return path


def starter_sources() -> list[Path]:
    return [language.source for language in StarterLanguage]


def write_starter(folder: Path, language: StarterLanguage) -> Path:
    """Write the starter into a new or empty folder, and return its path."""
    path = folder / language.source.name
    try:
        if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
            raise BuildError(
                "{path} is not empty. Name a new folder.", code="file_exists", path=folder
            )
        folder.mkdir(parents=True, exist_ok=True)
        path.write_bytes(language.source.read_bytes())
    except OSError as error:
        raise BuildError(
            "{path} cannot be written: {cause}.", path=path, cause=error.strerror
        ) from None
    return path
