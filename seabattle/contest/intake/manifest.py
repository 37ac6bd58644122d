"""Reading `bot.toml`, the file in which an entry says how it is to be built and run."""

import tomllib
from dataclasses import dataclass, fields

from seabattle.contest.errors import BadBotError
from seabattle.errors import excerpt

MANIFEST_FILE = "bot.toml"
NAME_LIMIT = 100

_MOST_DOTS = 1000  # The memory that tomllib needs grows as the square of the dots in one key.


@dataclass(frozen=True, slots=True)
class Manifest:
    """The settings of a `bot.toml`."""

    name: str | None = None
    command: tuple[str, ...] | None = None
    build: tuple[str, ...] | None = None
    """A command that is run once, in a copy of the folder, before any game."""
    first_result: bool = True
    """Whether a `result.txt` is written before the bot's first shot."""


def parse_manifest(text: str) -> Manifest:
    lines = text.strip("\ufeff\x1a").splitlines()
    if sum(line.count(".") for line in lines if not line.lstrip().startswith("#")) > _MOST_DOTS:
        raise BadBotError(
            "It has more than {limit} dots, which no setting needs.", limit=_MOST_DOTS
        )
    try:
        settings = tomllib.loads("\n".join(lines))
    except (ValueError, RecursionError) as error:
        raise BadBotError(
            "This is not TOML ({cause}). Put text in straight quotes, and write / in paths.",
            cause=excerpt(str(error), 100),
        ) from None
    known = [field.name for field in fields(Manifest)]
    if unknown := sorted(settings.keys() - known):
        raise BadBotError(
            "There is no setting “{name}”. The settings are: {known}.",
            name=excerpt(unknown[0]),
            known=known,
        )
    name, command = settings.get("name", ""), settings.get("command")
    if not isinstance(name, str) or len(name) > NAME_LIMIT:
        raise BadBotError(
            "“name” must be text in quotes, of at most {limit} characters.", limit=NAME_LIMIT
        )
    if command is not None and not _is_command(command):
        raise BadBotError('“command” must be a list of words, such as ["python3", "bot.py"].')
    if (build := settings.get("build")) is not None and not _is_command(build):
        raise BadBotError('“build” must be a list of words, such as ["make", "Client.exe"].')
    if not isinstance(first_result := settings.get("first_result", True), bool):
        raise BadBotError("“first_result” must be true or false, without quotes.")
    return Manifest(
        name.strip() or None, command and tuple(command), build and tuple(build), first_result
    )


def _is_command(value: object) -> bool:
    return (
        isinstance(value, list)
        and all(isinstance(word, str) and "\0" not in word for word in value)
        and bool(value and value[0].strip())
    )
