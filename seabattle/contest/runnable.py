"""Finding the program that a bot's command names, and seeing that it can start on this machine.

This looks and does not launch: a trial launch would be one that the bot cannot tell from a game's.
"""

import os
import re
import sys
from collections.abc import Sequence
from pathlib import Path

from seabattle.contest.errors import BadBotError
from seabattle.contest.protocol import PROGRAM_FILE

Command = tuple[str | Path, ...]
"""A word that is a `Path` names a file of the bot, and is taken from the folder of each copy."""

_SCRIPT = re.compile(r"\w[^\s=:]*\.(py|pyz|exe|jar|js|sh|rb|pl|php|lua|dll|ps1|bat)", re.I)
_WINDOWS, _ELF = b"MZ", b"\x7fELF"
_MACH_O = (b"\xcf\xfa\xed\xfe", b"\xca\xfe\xba\xbe")
_ELF_MACHINE = slice(18, 20)
_X86, _X86_64 = b"\x03\0", b"\x3e\0"


def resolve(words: Sequence[str], folder: Path) -> Command:
    """The command with its program found. `folder` is absolute, with no links in it."""
    program = _find(words[0], folder)
    _require_runnable(program)
    for word in words[1:]:
        if _SCRIPT.fullmatch(word) and not os.path.exists(folder / word):  # noqa: PTH110
            raise BadBotError("The command names {name}, which is not in the folder.", name=word)
    return tuple(_portable(word, folder) for word in (str(program), *words[1:]))


def _portable(word: str, folder: Path) -> str | Path:
    """An absolute path into the folder would run the original, and let the bot write there."""
    path = Path(word)
    if path.is_absolute():
        path = Path(os.path.realpath(path.parent), path.name)
        if path.is_relative_to(folder):
            return path.relative_to(folder)
    return word


def _find(name: str, folder: Path) -> Path:
    if found := _program_at(folder / name):
        return found
    is_bare = Path(name).name == name
    if is_bare and name.lower() != PROGRAM_FILE.lower():
        if name in ("python", "python3") and sys.platform == "win32":
            return Path(sys.executable)  # Those on the PATH are often the Store's advertisements.
        if found := _on_path(name):
            return found
        if name in ("python", "python3"):
            return Path(sys.executable)
        raise BadBotError("There is no program {name} in the folder or on the PATH.", name=name)
    raise BadBotError(
        "There is no file {path}. Build the bot, or give its command in bot.toml.", path=name
    )


def _on_path(name: str) -> Path | None:
    """Unlike `shutil.which`, this never looks in the organiser's working folder."""
    folders = filter(Path.is_absolute, map(Path, os.get_exec_path()))
    found = filter(None, (_program_at(folder / name) for folder in folders))
    return next((path for path in found if os.access(path, os.X_OK)), None)


def _program_at(path: Path) -> Path | None:
    spellings = [str(path), f"{path}.exe"] if sys.platform == "win32" else [str(path)]
    # os.path answers False where pathlib would raise, as for a name that is too long.
    return next(map(Path, filter(os.path.isfile, spellings)), None)


def _require_runnable(program: Path) -> None:
    name, head = program.name, _head(program)
    if sys.platform == "win32":
        is_native = head.startswith(_WINDOWS) or program.suffix.lower() in (".bat", ".cmd")
    else:
        if head.startswith(_WINDOWS) and not _runs_windows_programs():
            raise BadBotError(
                '{name} is a Windows program. To run it under Wine, put command = ["wine", '
                '"{name}"] in bot.toml.',
                name=name,
            )
        if not os.access(program, os.X_OK):
            raise BadBotError(
                "{name} is not marked as executable, as happens after unzipping. "
                "Mend it with “chmod +x”.",
                name=name,
            )
        if head.startswith(b"#!"):
            _require_interpreter(name, os.fsdecode(head[2:].partition(b"\n")[0]), program.parent)
            return
        is_native = not os.access(program, os.R_OK) or _is_native(head)
    if not is_native:
        raise BadBotError(
            "{name} is not a program for this system. Build it here, or name its interpreter "
            "in the “command” of bot.toml.",
            name=name,
        )


def _require_interpreter(name: str, line: str, folder: Path) -> None:
    if line.endswith("\r"):
        raise BadBotError(
            "{name} has Windows line ends, so its #! line does not work. Save it with LF.",
            name=name,
        )
    interpreter, *arguments = line.split() or [""]
    found = _program_at(folder / interpreter)
    if found and found.name == "env":
        wanted = next((word for word in arguments if word[0] != "-" and "=" not in word), "env")
        interpreter = wanted
        found = _program_at(folder / wanted) if "/" in wanted else _on_path(wanted)
    if not found:
        raise BadBotError(
            "{name} needs “{interpreter}”, which is not installed.",
            name=name,
            interpreter=interpreter,
        )


def _is_native(head: bytes) -> bool:
    if sys.platform == "darwin":
        return head.startswith(_MACH_O)
    ours = _head(Path(sys.executable))
    machines = {ours[_ELF_MACHINE], _X86 if ours[_ELF_MACHINE] == _X86_64 else None}
    if head.startswith(_ELF):
        return head[_ELF_MACHINE] in machines or not ours.startswith(_ELF)
    return head.startswith(_WINDOWS)


def _runs_windows_programs() -> bool:
    """Linux can be set up to, as it is under WSL."""
    handlers = Path("/proc/sys/fs/binfmt_misc").glob("*")
    return any(
        b"magic 4d5a" in head and head.startswith(b"enabled") for head in map(_head, handlers)
    )


def _head(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            return file.read(256)
    except OSError:
        return b""
