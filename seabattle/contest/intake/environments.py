"""Giving a Python entry the packages of its own virtual environment.

An environment works only on the machine where it was made. But a pure package, which has no
compiled part, works anywhere. So those are moved to the bot's script, where Python looks first.
"""

import os
import sys
from pathlib import Path

from seabattle.contest.intake.folders import contents, is_python
from seabattle.contest.intake.runnable import BotCommand, interpreter_of
from seabattle.contest.process.removal import is_real_folder, remove

_COMPILED_PARTS = (".pyd", ".so", ".dylib")
_INSTALLERS = ("pip", "_distutils_hack", "__pycache__")


def python_script(command: BotCommand, folder: Path) -> Path | None:
    """Find the script that a command gives to an installed Python, as a path within the folder.

    With `-m`, the result is a name at the top of the folder. It is None for any other program.
    """
    program = command[0]
    if isinstance(program, Path):
        python = Path(interpreter_of(folder / program) or "")
        is_installed = python.is_absolute() or len(python.parts) == 1
        return program if is_python(python) and is_installed else None
    if program != sys.executable and not is_python(Path(program)):
        return None
    scripts = (Path(os.path.realpath(folder / word)) for word in command[1:])
    inside = (path for path in scripts if path.is_relative_to(folder) and os.path.isfile(path))  # noqa: PTH113
    return next(inside, folder / "__main__.py").relative_to(folder)


def environments_in(folder: Path) -> list[Path]:
    """List the virtual environments in an entry, by the file that marks each."""
    return [path.parent for path in contents(folder) if path.name == "pyvenv.cfg"]


def adopt_packages(folder: Path, target: Path) -> None:
    """Move the pure packages of the environments in our copy of an entry into `target`."""
    if not target.resolve().is_relative_to(folder):
        return
    environments = set(environments_in(folder))
    stores = [
        path
        for path in contents(folder)
        if path.name == "site-packages"
        and is_real_folder(path)
        and not environments.isdisjoint(path.parents)
    ]
    for store in filter(is_real_folder, stores):
        for package in sorted(store.iterdir()):
            name = package.name.removesuffix(".py")
            # The author's own modules and Python's come before an environment's.
            is_taken = name in sys.stdlib_module_names or any(
                os.path.lexists(target / each) for each in (name, f"{name}.py")
            )
            if not is_taken and name not in _INSTALLERS and _is_pure(package):
                package.rename(target / package.name)
        remove(store)  # The rest is of no use here, and would be copied for every game.


def _is_pure(package: Path) -> bool:
    if is_real_folder(package):
        return not any(path.suffix in _COMPILED_PARTS for path in package.rglob("*"))
    return package.suffix == ".py"
