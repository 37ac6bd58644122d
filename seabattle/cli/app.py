"""The program as a whole: its own options, and loading the module of the command that is run."""

from functools import partial
from importlib import import_module
from pathlib import Path
from typing import Annotated, Any

import typer

from seabattle.cli import completion
from seabattle.cli.commands import BOT_COMMANDS, COMMANDS, Sections
from seabattle.cli.output import say
from seabattle.cli.usage import TranslatedCommand, TranslatedGroup
from seabattle.text import language
from seabattle.text.brief import use_brief
from seabattle.text.language import N_, _

_SETTINGS: dict[str, Any] = {
    "rich_markup_mode": None,
    "pretty_exceptions_enable": False,  # Its tracebacks can print local variables: hidden fleets.
    "context_settings": {"help_option_names": ["--help", "-h"]},
}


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
        return name, name and typer.main.get_command(self._load(name)), rest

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
        help=N_("Sea Battle by Russian rules. Begin with “sb play”, or with “sb new”."),
        callback=_program,
        invoke_without_command=True,
        **_SETTINGS,
    )
