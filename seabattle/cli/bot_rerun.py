"""The `bot rerun` command: from a lost game to the launch that failed."""

from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from seabattle.cli.contest_options import NOT_FOR_PRACTICE, BotFolder, TermOptions
from seabattle.cli.option_groups import with_groups
from seabattle.cli.options import AsJson, open_store
from seabattle.cli.output import say, say_json
from seabattle.contest.intake.loading import load_bot
from seabattle.contest.intake.runnable import words_in
from seabattle.contest.intake.workshop import Workshop
from seabattle.contest.practice import rerunning
from seabattle.contest.practice.check_words import kept_lines, move_lines, moves_header, rerun_lines
from seabattle.contest.practice.forms import trial_json
from seabattle.contest.practice.trials import CheckedMove
from seabattle.games.saved import load
from seabattle.rules.events import Player
from seabattle.text.language import N_


@with_groups(without=NOT_FOR_PRACTICE)
def rerun(
    context: typer.Context,
    game: Annotated[int, typer.Argument(metavar="ID", help=N_("A saved game between bots."))],
    folder: BotFolder,
    player: Annotated[
        int, typer.Option(min=1, max=2, metavar="1|2", help=N_("The seat that the bot takes."))
    ],
    keep: Annotated[
        Path | None,
        typer.Option(
            metavar="FOLDER",
            readable=False,
            help=N_("Put the bot's files here, as its last launch found them."),
        ),
    ] = None,
    *,
    terms: TermOptions,
    as_json: AsJson = False,
) -> None:
    def show(move: CheckedMove) -> None:
        if not as_json:
            say(*([] if move.number else [moves_header()]), *move_lines(move))

    saved = load(open_store(context), game)
    rerunning.require_contest_game(saved)
    with Workshop(sandbox=terms.sandbox) as workshop:
        bot = load_bot(folder, workshop)
        if keep:
            rerunning.make_empty_folder(keep, bot)
        result = rerunning.rerun(saved, bot, Player(player), terms, show, keep)
    command = words_in(bot.command, keep.resolve()) if keep else None
    if as_json:
        recorded = result.recorded_forfeit
        comparison = {"recorded_forfeit": recorded and asdict(recorded)}
        kept = {"kept": keep and str(keep), "command": command}
        say_json(trial_json(result.trial) | comparison | {"differs_at": result.differs_at} | kept)
    else:
        say("", *rerun_lines(result), *(kept_lines(keep, command) if keep and command else []))
    if result.trial.forfeit:
        raise typer.Exit(1)
