"""The contest commands: `bot build`, `bot check`, `match` and `tournament`."""

import math
from pathlib import Path
from typing import Annotated, Any

import typer

from seabattle.cli.options import AsJson, open_store
from seabattle.cli.output import say, say_json
from seabattle.contest.entry.systems import System
from seabattle.contest.terms import Terms
from seabattle.rules.levels import Level
from seabattle.text.language import N_, _
from seabattle.text.safe import inert

_USUAL = Terms()
_LONGEST = 3600
_MOST_GAMES = 10_000


def _a_number(value: float) -> float:
    if math.isnan(value):  # It passes every range check.
        raise typer.BadParameter(_("give a number of seconds, such as 0.5."))
    return value


_SECONDS: dict[str, Any] = {"metavar": "SECONDS", "max": _LONGEST, "callback": _a_number}
TimeLimit = Annotated[
    float, typer.Option(min=0.001, help=N_("The time from a launch to its exit."), **_SECONDS)
]
Margin = Annotated[float, typer.Option(min=0, help=N_("Extra time for every launch."), **_SECONDS)]
WarmUp = Annotated[
    float, typer.Option(min=0, help=N_("Extra time for a game's first launch."), **_SECONDS)
]
Strict = Annotated[
    bool, typer.Option("--strict", help=N_("A repeated shot is a forfeit, not a miss."))
]
_FOLDER: dict[str, Any] = {"metavar": "DIR", "readable": False}


def build(
    folder: Annotated[Path, typer.Argument(help=N_("The entry's folder."), **_FOLDER)],
    level: Annotated[
        Level, typer.Option(case_sensitive=False, help=N_("How well it plays."))
    ] = Level.HARD,
    system: Annotated[
        System | None,
        typer.Option(
            "--for", case_sensitive=False, help=N_("The system it will run on, if not this one.")
        ),
    ] = None,
    python: Annotated[
        str | None,
        typer.Option(
            metavar="PATH",
            help=N_("The Python it should use there: a name, a path, or a path inside DIR."),
        ),
    ] = None,
    as_json: AsJson = False,
) -> None:
    from seabattle.contest.entry.building import build_entry
    from seabattle.text.entries import entry_note

    system = system or System.here()
    program, *others = build_entry(folder, level, system, entry_note(level), python)
    if as_json:
        files = [str(path) for path in (program, *others)]
        say_json({"folder": str(folder), "level": level, "for": system, "files": files})
        return
    say(_("Built {path}, with a note and the sources.").format(path=inert(str(program))))
    if (system is System.WINDOWS) == (System.here() is System.WINDOWS):
        say(_("Next: “sb bot check” with the same folder plays it through a game."))


def check(
    folder: Annotated[Path, typer.Argument(help=N_("The bot's folder."), **_FOLDER)],
    time_limit: TimeLimit = _USUAL.time_limit,
    margin: Margin = _USUAL.margin,
    warm_up: WarmUp = _USUAL.warm_up,
    strict: Strict = False,
    as_json: AsJson = False,
) -> None:
    from seabattle.cli.contest_json import verdict_json
    from seabattle.contest.bots import load_bot
    from seabattle.contest.checking import check_bot
    from seabattle.text.entries import step_lines, steps_header, verdict_lines

    bot, terms = load_bot(folder), Terms(time_limit, margin, warm_up, strict)
    if as_json:
        verdict = check_bot(bot, terms, lambda step: None)
        say_json(verdict_json(verdict))
    else:
        say(steps_header())
        verdict = check_bot(bot, terms, lambda step: say(*step_lines(step)))
        say("", *verdict_lines(verdict, terms))
    if verdict.forfeit:
        raise typer.Exit(1)


def match(
    context: typer.Context,
    folder: Annotated[
        Path, typer.Argument(help=N_("The folder with a bot in its subfolders 1 and 2."), **_FOLDER)
    ],
    games: Annotated[
        int, typer.Option(metavar="N", min=1, max=_MOST_GAMES, help=N_("How many games to play."))
    ] = 1,
    time_limit: TimeLimit = _USUAL.time_limit,
    margin: Margin = _USUAL.margin,
    warm_up: WarmUp = _USUAL.warm_up,
    strict: Strict = False,
    as_json: AsJson = False,
) -> None:
    from seabattle.cli.contest_json import results_json
    from seabattle.contest.match import load_pair, match_games
    from seabattle.contest.standings import outcome_of, standings
    from seabattle.rules.events import Player
    from seabattle.text.matches import outcome_lines, replay_advice
    from seabattle.text.standings import standings_lines

    bots, store, outcomes = load_pair(folder), open_store(context), []
    with match_games(bots, games, Terms(time_limit, margin, warm_up, strict)) as drafts:
        for draft in drafts:
            outcomes.append(outcome_of(draft.save(store)))
            if not as_json:
                say(*outcome_lines(outcomes[-1]))
    unnamed = "{number}" if as_json else _("Player {number}")
    names = [bot.name or unnamed.format(number=at) for at, bot in zip(Player, bots, strict=True)]
    rows = standings(names, outcomes)
    if as_json:
        say_json(results_json(outcomes, rows))
    else:
        say("", *standings_lines(rows), "", replay_advice(outcomes))


def tournament(
    context: typer.Context,
    folder: Annotated[
        Path, typer.Argument(help=N_("The folder with a bot in each subfolder."), **_FOLDER)
    ],
    games: Annotated[
        int, typer.Option(metavar="N", min=1, max=_MOST_GAMES, help=N_("Games for each pair."))
    ] = 2,
    jobs: Annotated[
        int | None,
        typer.Option(
            metavar="J",
            min=1,
            max=64,
            help=N_("Games at once; by default half the cores, up to 4."),
        ),
    ] = None,
    levels: Annotated[
        list[Level] | None,
        typer.Option(
            "--level", case_sensitive=False, help=N_("Enter this level of ours too. Repeatable.")
        ),
    ] = None,
    fresh: Annotated[
        bool, typer.Option("--fresh", help=N_("Start anew, rather than resume."))
    ] = False,
    csv: Annotated[
        Path | None,
        typer.Option(
            metavar="FILE", readable=False, help=N_("Also write the standings for a spreadsheet.")
        ),
    ] = None,
    time_limit: TimeLimit = _USUAL.time_limit,
    margin: Margin = _USUAL.margin,
    warm_up: WarmUp = _USUAL.warm_up,
    strict: Strict = False,
    as_json: AsJson = False,
) -> None:
    from seabattle.cli import tournaments
    from seabattle.contest.tournament import load_entrants, open_tournament

    entrants, store = load_entrants(folder, levels or ()), open_store(context)
    if csv:
        tournaments.check_csv(csv, entrants.values())
    terms = Terms(time_limit, margin, warm_up, strict)
    event = open_tournament(store, folder, entrants, games, terms, fresh=fresh)
    tournaments.play(store, event, jobs, quiet=as_json)
    tournaments.report(store, event, csv, as_json=as_json)


COMMANDS = (
    ("match", match, N_("Referee the bots in DIR/1 and DIR/2.")),
    ("tournament", tournament, N_("Play a round robin of the bots in DIR's subfolders.")),
)
BOT_COMMANDS = (
    ("build", build, N_("Make DIR a contest entry, with our Client.exe.")),
    ("check", check, N_("Play the bot in DIR through a game, and say what is wrong.")),
)
