"""One run of `sb`, from its arguments to its exit status.

This file has the options of the program as a whole, loads the module of the one command that is
run, and turns errors into messages.
"""

import os
from collections.abc import Sequence
from functools import partial
from importlib import import_module
from itertools import islice
from pathlib import Path
from typing import Annotated, Any

import typer

from seabattle.cli import completion, output
from seabattle.cli.command_table import BOT_COMMANDS, COMMANDS, Sections
from seabattle.cli.help_pages import TranslatedCommand, TranslatedGroup, usage_error_text
from seabattle.cli.output import say
from seabattle.errors import SeaBattleError
from seabattle.store import appended, passed_over
from seabattle.text import language
from seabattle.text.brief import use_brief
from seabattle.text.language import N_, _
from seabattle.text.refusals import refusal_text

DONE, REFUSED, USAGE, FAILED_AFTER_SAVING, INTERRUPTED = 0, 1, 2, 3, 130


_SETTINGS: dict[str, Any] = {
    "rich_markup_mode": None,
    "pretty_exceptions_enable": False,  # Its tracebacks can print local variables: hidden fleets.
    "context_settings": {"help_option_names": ["--help", "-h"]},
}


def run(arguments: Sequence[str]) -> int:
    """Run `sb` with these arguments, and give its exit status."""
    output.prepare_streams()
    language.use(language.language_of(os.environ.get("SB_LANG", "")))
    appended.clear()
    passed_over.clear()
    try:
        return _status(arguments, as_json="--json" in arguments)
    finally:
        output.abandon_streams()


def _status(arguments: Sequence[str], *, as_json: bool) -> int:
    try:
        status = build_app()(args=_arranged(arguments), prog_name="sb", standalone_mode=False)
        _name_damage(as_json=as_json)
        with output.stdout():  # Leaving it writes out what is still in the buffer.
            return status or DONE
    except SeaBattleError as error:
        return _refuse(error, as_json=as_json)
    except typer.TyperException as error:
        if as_json:
            output.note_json({"error": "usage", "message": error.format_message()})
        else:
            output.note(usage_error_text(error))
        return USAGE
    except BrokenPipeError:  # The reader has had enough, and needs no message.
        return _failed()
    except SystemExit as error:  # Typer's own answer to a closed pipe.
        if error.code != REFUSED:
            raise
        return _failed()
    except OSError as error:
        failure = SeaBattleError("The system refused: {cause}", code="system", cause=error)
        _refuse(failure, as_json=as_json)
        if appended.is_set() and not as_json:
            output.note(_("What this command did before that has been saved."))
        return _failed()
    except KeyboardInterrupt:
        return INTERRUPTED


def _failed() -> int:
    """Give the exit status after a failure of the system, which may come after a move was saved."""
    return FAILED_AFTER_SAVING if appended.is_set() else REFUSED


def _name_damage(*, as_json: bool) -> None:
    """Tell on stderr what the command has left out because it was damaged."""
    for damage in passed_over.values():
        if as_json:
            output.note_json({"warning": damage.code, "message": str(damage)})
        else:
            output.note(refusal_text(damage))


def _refuse(error: SeaBattleError, *, as_json: bool) -> int:
    if as_json:  # A refusal is one object, so its message names the damage too.
        output.note_json({"error": error.code, "message": " ".join([*passed_over, str(error)])})
    else:
        _name_damage(as_json=False)
        output.note(refusal_text(error))
    return USAGE if error.code == "usage" else REFUSED


def _arranged(arguments: Sequence[str]) -> list[str]:
    """Let the common options stand on either side of the command's name.

    `--lang`, `--db` and `--brief` belong to the program and move to the front; `--game`, `--player`
    and `--json` belong to the commands and move behind the name.
    """
    front: list[str] = []
    behind: list[str] = []
    rest: list[str] = []
    words = iter(arguments)
    for word in words:
        name, has_value, _value = word.partition("=")
        if word == "--":
            behind += [word, *words]
        elif word == "--brief":
            front.append(word)
        elif name in ("--lang", "--db") or (not rest and name in ("--game", "--player")):
            option = [word] if has_value else [word, *islice(words, 1)]
            if len(option) == 1 and not has_value:
                return option  # Alone, Typer says that its value is missing.
            (front if name in ("--lang", "--db") else behind).extend(option)
        else:
            (behind if word == "--json" and not rest else rest).append(word)
    return front + rest + behind


def _use_language(name: str | None) -> None:
    if name is not None:
        if not (chosen := language.language_of(name)):
            raise typer.BadParameter(_("sb speaks en and ru."))
        language.use(chosen)


def _print_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        say(f"sb {version('seabattle')}")
        raise typer.Exit


def _program(
    context: typer.Context,
    db: Annotated[
        Path | None,
        typer.Option(
            envvar="SB_DB",
            metavar="PATH",
            readable=False,
            help=N_("The save file, in place of the one in your user data folder."),
        ),
    ] = None,
    lang: Annotated[
        str | None,
        typer.Option(
            envvar="SB_LANG",
            metavar="en|ru",
            is_eager=True,
            callback=_use_language,
            help=N_("The language, in place of the system's."),
        ),
    ] = None,
    brief: Annotated[
        bool,
        typer.Option(
            "--brief", envvar="SB_BRIEF", help=N_("Sentences and no boards, for a screen reader.")
        ),
    ] = False,
    version: Annotated[
        bool,
        typer.Option(
            "--version", is_eager=True, callback=_print_version, help=N_("Print the version.")
        ),
    ] = False,
) -> None:
    context.obj = db
    use_brief(brief)
    language.usual_letters()  # A wrong value is refused now, and not in the middle of a game.
    _help_if_no_command(context)


def _help_if_no_command(context: typer.Context) -> None:
    if context.invoked_subcommand is None:
        say(context.get_help())


class _LazyGroup(TranslatedGroup):
    """A group that lists its commands from the table, and imports only the one that is run."""

    sections: Sections

    def __init__(self, **settings: Any) -> None:
        super().__init__(**settings)
        self._rows = {row.name: row for rows in self.sections.values() for row in rows}
        for row in self._rows.values():
            self.add_command(TranslatedCommand(row.name, help=row.summary))

    def resolve_command(self, ctx: Any, args: list[str]) -> tuple[str | None, Any, list[str]]:
        name, _listed, rest = super().resolve_command(ctx, args)
        if not name:
            return name, None, rest
        command: Any = typer.main.get_command(self._load(name))
        command.example = self._rows[name].example
        return name, command, rest

    def _load(self, name: str) -> typer.Typer:
        row, app = self._rows[name], typer.Typer(add_completion=False, **_SETTINGS)
        if row.function is None:
            group = app.callback(cls=_Bot, help=row.summary, invoke_without_command=True)
            group(_help_if_no_command)
        else:
            module, _dot, function = row.function.partition(".")
            epilog = N_("Every command also takes --db PATH, --lang en|ru and --brief.")
            command = app.command(name, cls=TranslatedCommand, help=row.summary, epilog=epilog)
            command(getattr(import_module(f"seabattle.cli.{module}"), function))
        return app

    def format_commands(self, ctx: Any, formatter: Any) -> None:
        for title, rows in self.sections.items():
            with formatter.section(_(title)):
                formatter.write_dl([(row.name, _(row.summary)) for row in rows])


class _Program(_LazyGroup):
    sections = COMMANDS
    example = "sb play"

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        for option in self.params:
            if option.name == "install_completion":
                option.callback = partial(completion.install, option.callback)
        return super().parse_args(ctx, args)


class _Bot(_LazyGroup):
    sections = BOT_COMMANDS


def build_app() -> typer.Typer:
    return typer.Typer(
        cls=_Program,
        help=N_("Sea Battle by Russian rules. “sb help COMMAND” explains each command."),
        callback=_program,
        invoke_without_command=True,
        **_SETTINGS,
    )
