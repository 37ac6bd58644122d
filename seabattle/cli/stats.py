"""The commands about a person's record: `stats` and `exclude`."""

from typing import Annotated

import typer

from seabattle.cli.option_groups import with_groups
from seabattle.cli.options import AsJson, IdArgument, open_saves
from seabattle.cli.output import note, painter, progress, say, say_json
from seabattle.cli.rule_options import RuleOptions
from seabattle.coach.progress import progress_json
from seabattle.coach.stats_words import stats_lines
from seabattle.text.language import N_, _

_USUALLY_REVIEWED = 5
_GAMES_A_REVIEW = 500
"""For each so many games one review less is done unasked, so that a large file stays quick."""


@with_groups()
def stats(
    context: typer.Context,
    rules: RuleOptions,
    name: Annotated[
        str | None,
        typer.Option(
            "--name", metavar="NAME", help=N_("Only this person's games, in either seat.")
        ),
    ] = None,
    review: Annotated[
        int | None,
        typer.Option(
            metavar="N",
            min=0,
            help=N_("Work out the accuracy of the last N games, at about a second each."),
        ),
    ] = None,
    as_json: AsJson = False,
) -> None:
    # A program that names no rules means the Russian ones; a person, those that they have played.
    chosen = rules.rules() if rules.given or as_json else None
    record = open_saves(context).progress(name)
    found = record.stats(chosen)
    if review is None:
        review = max(0, _USUALLY_REVIEWED - len(found.sides) // _GAMES_A_REVIEW)
    latest = {side.game for side in found.unaided[::-1][:review]}
    if due := [side for side in found.unreviewed if side.game in latest]:
        with progress(_("Reviewing"), len(due)) as advance:
            for side in due:
                record.review(side)
                advance(1)
    if as_json:
        say_json(progress_json(record, found))
        return
    say(*stats_lines(record, found, painter()))
    if left := len(found.unreviewed):
        words = _("Games with no accuracy yet: {left}. --review N works it out for the last N.")
        note(words.format(left=left))
    if record.damaged:
        note(_("Damaged games are left out. “sb verify” names them."))


def exclude(
    context: typer.Context,
    game_id: IdArgument,
    undo: Annotated[bool, typer.Option("--undo", help=N_("Count the game again."))] = False,
    as_json: AsJson = False,
) -> None:
    changed = open_saves(context).exclude(game_id, undo=undo)
    if as_json:
        say_json({"id": game_id, "excluded": not undo, "changed": changed})
    elif undo:
        say(_("Game {game} counts like any other.").format(game=game_id))
    else:
        words = _(
            "Game {game} is left out of the list, the statistics and the computer's memory.\n"
            "It is still saved: “sb exclude {game} --undo” brings it back."
        )
        say(words.format(game=game_id))
