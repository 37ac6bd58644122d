"""Finding the program that a bot's command names, and seeing that it can start on this machine.

It only looks at files, since a bot that is not confined could take a trial launch for a game's.
"""

import os
import re
import sys
from collections.abc import Sequence
from itertools import dropwhile, takewhile
from pathlib import Path

from seabattle.contest.errors import BadBotError
from seabattle.contest.file_protocol import PROGRAM_FILE
from seabattle.contest.intake.windows_programs import WindowsKind, is_windows_program, windows_kind
from seabattle.contest.process.launching import Order
from seabattle.contest.process.sandbox import confinement, is_installed, read_start, real_program
from seabattle.contest.process.wine import WINE_NAMES, runs_32_bit_programs, under_wine
from seabattle.contest.terms import Terms

BotCommand = tuple[str | Path, ...]
"""A bot's command line. A word that is a `Path` names one of the bot's own files.

As in a shell, the words before the program may set variables, in the form `NAME=value`.
"""

VARIABLE = re.compile(r"[A-Z][A-Z0-9_]*=.*")
_SCRIPT = re.compile(r"\w[^\s=:]*\.(py|pyz|exe|jar|js|sh|rb|pl|php|lua|dll|ps1|bat)", re.I)
_PYTHONS = ("python", "python3", "py")
_PYTHON_VERSION = re.compile(r"-3[-.0-9]*|-V:.*")
_WINDOWS_ENVIRONMENT = re.compile(r".*[/\\]Scripts[/\\]python(\.exe)?", re.I)
_SHELLS = ("sh", "bash", "dash", "zsh", "env")
_BATCH_FILES = (".bat", ".cmd")
_WINDOWS, _ELF = b"MZ", b"\x7fELF"
_MACH_O = (b"\xcf\xfa\xed\xfe", b"\xca\xfe\xba\xbe")
_ELF_MACHINE = slice(18, 20)
_X86, _X86_64 = b"\x03\0", b"\x3e\0"


def resolve(words: Sequence[str], folder: Path, *, sandbox: bool = False) -> BotCommand:
    """Find the program of a command, or refuse. `folder` is absolute, with no links in it."""
    program, arguments = _find(words[0], folder), words[1:]
    if words[0] == "py" and program == Path(sys.executable):  # Only `py` knows such as -3.12.
        arguments = list(dropwhile(_PYTHON_VERSION.fullmatch, arguments))
    if is_foreign(program) and (sandbox or not _runs_windows_programs()):
        program, arguments = _stand_in_for(program, arguments)
    elif program != Path(sys.executable):
        require_runnable(program)
    command = tuple(_portable(word, folder) for word in (str(program), *arguments))
    for tool in (program, Path(interpreter_of(program) or program)):
        is_outside = tool.is_absolute() and isinstance(_portable(str(tool), folder), str)
        if sandbox and is_outside and not is_installed(tool):
            raise BadBotError(
                "{name} is neither in the folder nor on the PATH, so the sandbox would hide it.",
                name=tool,
            )
    return command


def is_foreign(program: Path) -> bool:
    """Tell whether this is a Windows program, and the system is not Windows."""
    return sys.platform != "win32" and is_windows_program(program)


def _stand_in_for(program: Path, arguments: Sequence[str]) -> tuple[Path, list[str]]:
    """Find what runs a Windows program on this system, and the arguments to give it."""
    kind, words = windows_kind(program), [str(program)]
    if kind is WindowsKind.DOTNET_FRAMEWORK:
        tool, package, words = on_path("mono"), "mono-complete", ["--debug", *words]
    elif kind is WindowsKind.DOTNET:
        tool, package = on_path("dotnet"), "dotnet-runtime"
        words = [str(program.with_suffix(".dll"))]
    elif sys.platform != "linux":
        raise BadBotError(
            "{name} is a Windows program, which sb can run only on Windows and Linux.",
            name=program.name,
        )
    else:
        tool, package = _find_wine(), "wine"
        if kind is WindowsKind.NATIVE_32 and not (tool and runs_32_bit_programs(tool)):
            tool, package = None, "wine32"
    if not tool:
        raise BadBotError(
            "{name} is a Windows program. To run it here, install the package {package}.",
            name=program.name,
            package=package,
        )
    return tool, [*words, *arguments]


def _find_wine() -> Path | None:
    # Debian's package wine64 puts nothing on the PATH.
    hidden = (Path(folder).parent / "lib/wine/wine64" for folder in os.get_exec_path())
    found = [*map(on_path, WINE_NAMES), *map(_program_at, filter(Path.is_absolute, hidden))]
    return next(filter(None, found), None)


def require_named_files(command: BotCommand, folder: Path) -> None:
    """Refuse a command that names a script which is not in the bot's folder."""
    for word in map(str, command[1:]):
        if _SCRIPT.fullmatch(word) and not os.path.exists(folder / word):  # noqa: PTH110
            raise BadBotError("The command names {name}, which is not in the folder.", name=word)


def words_in(command: BotCommand, folder: Path) -> tuple[str, ...]:
    """Spell out the command that runs the bot's copy in this folder."""
    return tuple(str(folder / word) if isinstance(word, Path) else word for word in command)


def order_for(command: BotCommand, folder: Path, terms: Terms) -> Order:
    """Make the order that runs the command in this folder, in the sandbox if the terms say so."""
    words = words_in(command, folder)
    settings = list(takewhile(VARIABLE.fullmatch, words))
    variables = dict(setting.split("=", 1) for setting in settings)
    program, arguments, sandbox = Path(words[len(settings)]), words[len(settings) + 1 :], None
    # Wine's prefix is made outside the sandbox, so only the organiser's own Wine counts as Wine.
    is_wine = program.name in WINE_NAMES and program in (on_path(program.name), _find_wine())
    if terms.sandbox:
        tools = _tools_of(program, arguments, folder)
        outside = [tool for tool in tools if not tool.is_relative_to(folder)]
        sandbox = confinement(folder, outside, terms.memory_limit)
        # Java sizes its first heap by the machine's memory, and fills it before collecting garbage.
        arguments = ("-Xms8m", *arguments) if program.name == "java" else arguments
        program = real_program(program)
    order = Order((str(program), *arguments), str(folder), terms.time_limit, sandbox, variables)
    return under_wine(order) if is_wine and sys.platform == "linux" else order


def _tools_of(program: Path, arguments: Sequence[str], folder: Path) -> list[Path]:
    """List the programs that a command is likely to run, so that the sandbox can show them.

    They are its own program, that program's interpreter, and any program that is named in its
    arguments or in a shell script.
    """
    tools, interpreter = [program], interpreter_of(program) or ""
    texts = [interpreter]
    if interpreter.endswith("sh") or program.name in _SHELLS:
        scripts = [program] if interpreter else [folder / word for word in arguments]
        texts += [*arguments, *(os.fsdecode(read_start(each, 2**14) or b"") for each in scripts)]
    for word in dict.fromkeys(re.findall(r"[\w./+-]+", " ".join(texts))):
        tools += filter(None, [_program_at(folder / word) if "/" in word else on_path(word)])
    # The Python of a bot's virtual environment is a link, or several, to an installed one.
    for tool in tools:
        if tool.is_relative_to(folder) and os.path.islink(tool):  # noqa: PTH114
            target = Path(os.path.normpath(tool.parent / tool.readlink()))
            tools += [] if target in tools else [target]
    return [Path(os.path.normpath(tool)) for tool in tools]


def _portable(word: str, folder: Path) -> str | Path:
    """Make a path into the bot's folder relative, so that it leads to the copy that is run."""
    path = Path(word)
    if path.is_absolute():
        path = Path(os.path.realpath(path.parent), path.name)
        if path.is_relative_to(folder):
            return path.relative_to(folder)
    return word


def _find(name: str, folder: Path) -> Path:
    if sys.platform != "win32" and _WINDOWS_ENVIRONMENT.fullmatch(name):
        return Path(sys.executable)
    if found := _program_at(folder / name):
        return found
    if Path(name).name != name or name.lower() == PROGRAM_FILE.lower():
        raise BadBotError(
            "There is no file {path}. Build the bot, or give its command in bot.toml.", path=name
        )
    found = on_path(name)
    # On Windows `python` is often the Store's advertisement.
    if name in _PYTHONS and (not found or (sys.platform == "win32" and name != "py")):
        return Path(sys.executable)
    if not found:
        raise BadBotError("There is no program {name} in the folder or on the PATH.", name=name)
    return found


def on_path(name: str) -> Path | None:
    """Find a program on the PATH. Unlike `shutil.which`, never look in the working folder."""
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
    """Refuse a file that this system cannot start, and say what to do about it."""
    name, head = program.name, read_start(program)
    # A program that cannot be read may still run, as Windows' own `py` and `python` do.
    is_native = head is None or _is_native(head)
    if sys.platform == "win32":
        is_native = is_native or program.suffix.lower() in _BATCH_FILES
    else:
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
    """Read what a script's `#!` line runs: a path, or a name for `env` to look up."""
    head = read_start(program)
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
    ours = read_start(Path(sys.executable)) or b""
    machines = {ours[_ELF_MACHINE], _X86 if ours[_ELF_MACHINE] == _X86_64 else None}
    if head.startswith(_ELF):
        return head[_ELF_MACHINE] in machines or not ours.startswith(_ELF)
    return head.startswith(_WINDOWS)


def _runs_windows_programs() -> bool:
    """Tell whether this Linux is set up to run Windows programs, as it is under WSL."""
    handlers = Path("/proc/sys/fs/binfmt_misc").glob("*")
    heads = filter(None, map(read_start, handlers))
    return any(b"magic 4d5a" in head and head.startswith(b"enabled") for head in heads)
