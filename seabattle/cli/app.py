"""The table of commands, and the options of the program as a whole."""

from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Annotated

import typer

from seabattle.cli import advice, bench, contest, looking, moves, saves, starting, transfer
from seabattle.cli.output import say
from seabattle.cli.usage import TranslatedCommand, TranslatedGroup
from seabattle.text import language
from seabattle.text.language import N_, _

Commands = Iterable[tuple[str, Callable[..., None], str]]

COMMANDS: Commands = (
    ("play", starting.play, N_("Play interactively: full screen, or in a prompt loop.")),
    ("new", starting.new, N_("Start a game and make it the current one.")),
    ("place", moves.place, N_("Place ships in a game started with --manual.")),
    ("fire", moves.fire, N_("Fire one shot, and see the computer's answer.")),
    ("show", looking.show, N_("Show the boards, the last moves and whose turn it is.")),
    ("surrender", moves.surrender, N_("Give up the game and reveal the ships.")),
    ("step", moves.step, N_("Make the next shots of a paused game between computers.")),
    ("hint", advice.hint, N_("Show the best shots, and a heat map of the chances.")),
    ("review", advice.review, N_("Weigh each shot of a finished game against the best one.")),
    ("bench", bench.bench, N_("Measure how strong a computer player is.")),
    ("replay", looking.replay, N_("Print a game's protocol: a line for each event.")),
    ("list", looking.list_games, N_("List the saved games, newest first.")),
    ("resume", looking.resume, N_("Make a saved game the current one.")),
    ("stats", saves.stats, N_("Show your results, and where you tend to put your ships.")),
    ("export", transfer.export, N_("Write games as JSON Lines, for another machine.")),
    ("import", transfer.import_games, N_("Add the games of an export: all of them, or none.")),
    ("verify", saves.verify, N_("Check the save file, and replay every game in it.")),
    *contest.COMMANDS,
)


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
    version: Annotated[
        bool,
        typer.Option(
            "--version", is_eager=True, callback=_print_version, help=N_("Print the version.")
        ),
    ] = False,
) -> None:
    context.obj = db
    _help_if_no_command(context)


def _help_if_no_command(context: typer.Context) -> None:
    if context.invoked_subcommand is None:
        say(context.get_help())


def _group(description: str, commands: Commands, *, root: bool = False) -> typer.Typer:
    group = typer.Typer(
        cls=TranslatedGroup,
        help=description,
        callback=_program if root else _help_if_no_command,
        invoke_without_command=True,
        add_completion=root,
        rich_markup_mode=None,
        pretty_exceptions_enable=False,  # Its tracebacks can print local variables: hidden fleets.
        context_settings={"help_option_names": ["--help", "-h"]},
    )
    for name, function, summary in commands:
        epilog = N_("Every command also takes --db PATH and --lang en|ru.")
        group.command(name, cls=TranslatedCommand, help=summary, epilog=epilog)(function)
    return group


def build_app() -> typer.Typer:
    description = N_("Sea Battle by Russian rules. Begin with “sb play”, or with “sb new”.")
    app = _group(description, COMMANDS, root=True)
    app.add_typer(_group(N_("Build or check a contest entry."), contest.BOT_COMMANDS), name="bot")
    return app
