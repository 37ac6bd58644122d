"""Finding the program that a bot's command names, and seeing that it can start on this machine.

This looks and does not launch: a trial launch would be one that the bot cannot tell from a game's.
"""

import os
import re
import sys
from collections.abc import Sequence
from itertools import dropwhile
from pathlib import Path

from seabattle.contest.errors import BadBotError
from seabattle.contest.file_protocol import PROGRAM_FILE
from seabattle.contest.process.launching import Order
from seabattle.contest.process.sandbox import in_sandbox, is_installed

Command = tuple[str | Path, ...]
"""A word that is a `Path` names a file of the bot, and is taken from the folder of each copy."""

_SCRIPT = re.compile(r"\w[^\s=:]*\.(py|pyz|exe|jar|js|sh|rb|pl|php|lua|dll|ps1|bat)", re.I)
_PYTHONS = ("python", "python3", "py")
_PYTHON_VERSION = re.compile(r"-3[-.0-9]*|-V:.*")
_BATCH_FILES = (".bat", ".cmd")
_WINDOWS, _ELF = b"MZ", b"\x7fELF"
_MACH_O = (b"\xcf\xfa\xed\xfe", b"\xca\xfe\xba\xbe")
_ELF_MACHINE = slice(18, 20)
_X86, _X86_64 = b"\x03\0", b"\x3e\0"


def resolve(words: Sequence[str], folder: Path, *, sandbox: bool = False) -> Command:
    """The command with its program found. `folder` is absolute, with no links in it."""
    program, arguments = _find(words[0], folder, sandbox=sandbox), words[1:]
    if words[0] == "py" and program == Path(sys.executable):  # Only `py` knows such as -3.12.
        arguments = list(dropwhile(_PYTHON_VERSION.fullmatch, arguments))
    if program != Path(sys.executable):
        require_runnable(program)
    command = tuple(_portable(word, folder) for word in (str(program), *arguments))
    if sandbox and isinstance(command[0], str) and not is_installed(program):
        raise BadBotError(
            "{name} is neither in the folder nor on the PATH, so the sandbox would hide it.",
            name=words[0],
        )
    return command


def require_named_files(command: Command, folder: Path) -> None:
    for word in map(str, command[1:]):
        if _SCRIPT.fullmatch(word) and not os.path.exists(folder / word):  # noqa: PTH110
            raise BadBotError("The command names {name}, which is not in the folder.", name=word)


def words_in(command: Command, folder: Path) -> tuple[str, ...]:
    """The command that runs the copy in this folder."""
    return tuple(str(folder / word) if isinstance(word, Path) else word for word in command)


def order_for(command: Command, folder: Path, limit: float, *, sandbox: bool) -> Order:
    words = words_in(command, folder)
    if not sandbox:
        return Order(words, str(folder), limit)
    program = Path(words[0])
    interpreter = interpreter_of(program) or ""
    tools = [program, None if interpreter in _PYTHONS else on_path(interpreter)]
    return Order(in_sandbox(words, folder, filter(None, tools)), str(folder), limit, sandboxed=True)


def _portable(word: str, folder: Path) -> str | Path:
    """An absolute path into the folder would run the original, and let the bot write there."""
    path = Path(word)
    if path.is_absolute():
        path = Path(os.path.realpath(path.parent), path.name)
        if path.is_relative_to(folder):
            return path.relative_to(folder)
    return word


def _find(name: str, folder: Path, *, sandbox: bool) -> Path:
    if found := _program_at(folder / name):
        return found
    if Path(name).name != name or name.lower() == PROGRAM_FILE.lower():
        raise BadBotError(
            "There is no file {path}. Build the bot, or give its command in bot.toml.", path=name
        )
    found = on_path(name)
    if name in _PYTHONS:
        # On Windows `python` is often the Store's advertisement. Elsewhere it may be a script
        # that picks a version by the organiser's own files, which the sandbox hides.
        is_advertisement = sys.platform == "win32" and name != "py"
        if not found or is_advertisement or (sandbox and interpreter_of(found)):
            return Path(sys.executable)
    if not found:
        raise BadBotError("There is no program {name} in the folder or on the PATH.", name=name)
    return found


def on_path(name: str) -> Path | None:
    """Unlike `shutil.which`, this never looks in the organiser's working folder."""
    folders = filter(Path.is_absolute, map(Path, os.get_exec_path()))
    found = filter(None, (_program_at(folder / name) for folder in folders))
    return next((path for path in found if os.access(path, os.X_OK)), None)


def _program_at(path: Path) -> Path | None:
    spellings = [str(path)]
    if sys.platform == "win32":  # A script for Unix with no suffix often lies beside `name.cmd`.
        suffixed = [f"{path}{suffix}" for suffix in (".exe", *_BATCH_FILES)]
        spellings = spellings + suffixed if path.suffix else suffixed + spellings
    # os.path answers False where pathlib would raise, as for a name that is too long.
    return next(map(Path, filter(os.path.isfile, spellings)), None)


def require_runnable(program: Path) -> None:
    name, head = program.name, _head(program)
    # A program that cannot be read may still run, as Windows' own `py` and `python` do.
    is_native = head is None or _is_native(head)
    if sys.platform == "win32":
        is_native = is_native or program.suffix.lower() in _BATCH_FILES
    else:
        if head and head.startswith(_WINDOWS) and not _runs_windows_programs():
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
        if head and head.startswith(b"#!"):
            _require_interpreter(program, head)
            return
    if not is_native:
        raise BadBotError(
            "{name} is not a program for this system. Build it here, or name its interpreter "
            "in the “command” of bot.toml.",
            name=name,
        )


def interpreter_of(program: Path) -> str | None:
    """What a script's `#!` line runs: a path, or a name for `env` to look up."""
    head = _head(program)
    if not head or not head.startswith(b"#!"):
        return None
    interpreter, *arguments = os.fsdecode(head[2:].partition(b"\n")[0]).split() or [""]
    if Path(interpreter).name == "env":
        return next((word for word in arguments if word[0] != "-" and "=" not in word), "env")
    return interpreter


def _require_interpreter(script: Path, head: bytes) -> None:
    line = head.partition(b"\n")[0]
    if line.endswith(b"\r"):
        raise BadBotError(
            "{name} has Windows line ends, so its #! line does not work. Save it with LF.",
            name=script.name,
        )
    wanted = interpreter_of(script) or ""
    if "/" in wanted or b"env" not in line:
        found = _program_at(script.parent / wanted)
    else:  # A bot's PATH ends with the folder of our own Python.
        found = on_path(wanted) or _program_at(Path(sys.executable).parent / wanted)
    if not found:
        raise BadBotError(
            "{name} needs “{interpreter}”, which is not installed.",
            name=script.name,
            interpreter=wanted,
        )


def _is_native(head: bytes) -> bool:
    if sys.platform == "win32":
        return head.startswith(_WINDOWS)
    if sys.platform == "darwin":
        return head.startswith(_MACH_O)
    ours = _head(Path(sys.executable)) or b""
    machines = {ours[_ELF_MACHINE], _X86 if ours[_ELF_MACHINE] == _X86_64 else None}
    if head.startswith(_ELF):
        return head[_ELF_MACHINE] in machines or not ours.startswith(_ELF)
    return head.startswith(_WINDOWS)


def _runs_windows_programs() -> bool:
    """Linux can be set up to, as it is under WSL."""
    handlers = Path("/proc/sys/fs/binfmt_misc").glob("*")
    heads = filter(None, map(_head, handlers))
    return any(b"magic 4d5a" in head and head.startswith(b"enabled") for head in heads)


def _head(path: Path) -> bytes | None:
    try:
        with path.open("rb") as file:
            return file.read(256)
    except OSError:
        return None
