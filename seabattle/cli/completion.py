"""Installing Tab completion in PowerShell.

Typer's own installer serves the other shells. In PowerShell it would allow every script to run, and
would misread the path of a profile that has Cyrillic letters in it.
"""

import codecs
from pathlib import Path
from typing import Any

import typer

from seabattle.cli.output import say
from seabattle.errors import SeaBattleError
from seabattle.text.escaping import inert
from seabattle.text.language import _

# As bytes, since the console's code page may lack the letters of the user's name.
_PRINT_PROFILE = (
    "$b = [Text.Encoding]::UTF8.GetBytes($PROFILE); "
    "[Console]::OpenStandardOutput().Write($b, 0, $b.Length)"
)
_WIDE = {codecs.BOM_UTF16_LE: "utf-16-le", codecs.BOM_UTF16_BE: "utf-16-be"}


def install(typers_own: Any, context: Any, option: Any, asked: bool | str | None) -> Any:
    """Handle `--install-completion` in PowerShell, and leave other shells to Typer's callback."""
    if asked and not context.resilient_parsing:
        shell = asked if isinstance(asked, str) else _shell()
        if shell in ("powershell", "pwsh"):
            _install_in_powershell(shell)
            raise typer.Exit
    return typers_own(context, option, asked)


def _shell() -> str:
    import shellingham

    try:
        return str(shellingham.detect_shell()[0])
    except shellingham.ShellDetectionFailure:
        return ""


def _install_in_powershell(shell: str) -> None:
    import subprocess

    from typer.completion import get_completion_script  # type: ignore[attr-defined]

    asked = subprocess.run([shell, "-NoProfile", "-Command", _PRINT_PROFILE], capture_output=True)
    if asked.returncode or not (name := asked.stdout.decode("utf-8-sig", "replace").strip()):
        raise SeaBattleError(
            "PowerShell did not say where its profile is. "
            "Add what “sb --show-completion” prints to the file that $PROFILE names.",
            code="system",
        )
    profile = Path(name)
    old = profile.read_bytes() if profile.exists() else b""
    encoding = _WIDE.get(old[:2], "ascii")
    script = get_completion_script(prog_name="sb", complete_var="_SB_COMPLETE", shell=shell)
    if "_SB_COMPLETE".encode(encoding) not in old:
        profile.parent.mkdir(parents=True, exist_ok=True)
        with profile.open("ab") as file:
            file.write(f"\n{script}\n".encode(encoding))
    say(
        _("Completion is installed in {path}. Restart the terminal.").format(path=inert(name)),
        _(
            "If PowerShell then refuses to run that file, you can allow your own scripts with "
            "“Set-ExecutionPolicy RemoteSigned -Scope CurrentUser”."
        ),
    )
