"""The commands to write a bot: the group `bot`, `match` and `bench`."""

import os
from collections.abc import Collection
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from seabattle.ai.sparring import SHOOTERS
from seabattle.ai.styles import STYLES, parse_layouts
from seabattle.cli.contest_options import (
    FOLDER,
    GAMES,
    JOBS,
    MATCH_ONLY,
    NOT_FOR_PRACTICE,
    BotFolder,
    Logs,
    TermOptions,
    note_too_many_jobs,
    settle_terms,
)
from seabattle.cli.option_groups import with_groups
from seabattle.cli.options import AsJson, EncodingOption, open_store, store_path
from seabattle.cli.output import progress, say, say_json
from seabattle.cli.rule_options import RuleOptions
from seabattle.cli.typed import read_noting_choices
from seabattle.coach.bench import (
    Benchmark,
    bench_json,
    run_benchmark,
)
from seabattle.coach.bench_words import (
    benchmark_lines,
    exploit_lines,
)
from seabattle.contest.entry.building import build_entry
from seabattle.contest.entry.bundle import System
from seabattle.contest.entry.runtime import chosen_runtime
from seabattle.contest.intake.bots import Bot
from seabattle.contest.intake.classes import load_class, open_class, require_logs_outside
from seabattle.contest.intake.loading import load_bot
from seabattle.contest.intake.runnable import words_in
from seabattle.contest.intake.workshop import Workshop
from seabattle.contest.practice import forms, rerunning, words
from seabattle.contest.practice.checking import check_bot, check_class
from seabattle.contest.practice.skill import play_trials, skill_report
from seabattle.contest.practice.trials import CheckedMove
from seabattle.contest.referee.refereeing import Referee
from seabattle.contest.results.forms import results_json
from seabattle.contest.results.outcomes import outcome_of
from seabattle.contest.results.standings import standings
from seabattle.contest.results.standings_table import standings_lines
from seabattle.contest.results.words import outcome_lines, replay_advice, sandbox_line, verdict_text
from seabattle.contest.starters.writing import StarterLanguage, write_starter
from seabattle.contest.terms import Terms
from seabattle.contest.tournaments.match import load_pair, load_server, match_games
from seabattle.contest.tournaments.plans import Entrant
from seabattle.contest.tournaments.sprt import USUAL_LIMIT, SequentialTest
from seabattle.contest.tournaments.tournament import entrant_of
from seabattle.games.saved_game import load
from seabattle.notation.files import SIZE_LIMIT
from seabattle.rules.events import Player
from seabattle.rules.levels import Level
from seabattle.rules.ruleset import Rules
from seabattle.store.json_values import to_json
from seabattle.text.escaping import inert
from seabattle.text.language import N_, _
from seabattle.text.refusals import phrase_text


def new(
    folder: Annotated[Path, typer.Argument(help=N_("A new or empty folder."), **FOLDER)],
    language: Annotated[
        StarterLanguage,
        typer.Option(case_sensitive=False, help=N_("The language to write the bot in.")),
    ] = StarterLanguage.PYTHON,
    as_json: AsJson = False,
) -> None:
    path = write_starter(folder, language)
    if as_json:
        say_json({"folder": str(folder), "language": language, "files": [str(path)]})
        return
    wrote = _("Wrote {path}. It plays already, and choosing its shots is the part to improve.")
    say(wrote.format(path=inert(str(path))))
    say(_("Next: “sb bot check” with the same folder plays it through a game."))


def build(
    folder: Annotated[Path, typer.Argument(help=N_("The entry's folder."), **FOLDER)],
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
    runtime: Annotated[
        Path | None,
        typer.Option(
            metavar="ZIP",
            readable=False,
            help=N_(
                "A Windows Python to put into the entry, such as python.org's embeddable package."
            ),
        ),
    ] = None,
    as_json: AsJson = False,
) -> None:
    system = system or (System.WINDOWS if runtime else System.here())
    if runtime and (python or system is not System.WINDOWS):
        raise typer.BadParameter(_("--runtime is for Windows, and cannot go with --python."))
    carried = chosen_runtime(system, python, runtime)
    note = words.entry_note(level, has_runtime=bool(carried))
    paths = build_entry(folder, level, system, note, python, carried)
    if as_json:
        about = {"folder": str(folder), "level": level, "for": system}
        say_json(about | {"files": list(map(str, paths)), "needs_python": not carried})
        return
    say(_("Built {path}, with a note and the sources.").format(path=inert(str(paths[0]))))
    say(words.runtime_line(system, has_runtime=bool(carried)))
    if (system is System.WINDOWS) == (System.here() is System.WINDOWS):
        say(_("Next: “sb bot check” with the same folder plays it through a game."))


@with_groups(without=MATCH_ONLY)
def check(
    context: typer.Context,
    folder: BotFolder,
    whole_class: Annotated[
        bool,
        typer.Option("--all", help=N_("DIR is a class's folder or archive: check every entry.")),
    ] = False,
    *,
    options: TermOptions,
    logs: Logs = None,
    as_json: AsJson = False,
) -> None:
    terms = settle_terms(
        options, store_path(context), folder, logs, one_bot=not whole_class, quiet=as_json
    )
    with Workshop(sandbox=terms.sandbox, memory_limit=terms.memory_limit) as workshop:
        passes = _check_class if whole_class else _check_one
        if not passes(folder, workshop, terms, logs, as_json=as_json):
            raise typer.Exit(1)


def _check_one(
    path: Path, workshop: Workshop, terms: Terms, logs: Path | None, *, as_json: bool
) -> bool:
    bot = load_bot(path, workshop)
    referee = Referee(terms, logs, [bot])
    if as_json:
        report = check_bot(bot, referee)
        say_json(forms.check_json(bot, report) | {"sandbox": terms.sandbox})
    else:
        say(*words.program_lines(bot), "", words.moves_header())
        report = check_bot(bot, referee, lambda move: say(*words.move_lines(move)))
        say("", *words.report_lines(report, terms))
    return not report.forfeit


def _check_class(
    folder: Path, workshop: Workshop, terms: Terms, logs: Path | None, *, as_json: bool
) -> bool:
    require_logs_outside(folder, logs)
    with open_class(folder) as handin:
        with progress(_("Building"), None):
            group = load_class(handin, workshop)
        referee = Referee(terms, logs, group.bots.values())
        with progress(_("Checking"), len(group.bots)) as advance:
            reports = check_class(group, referee, lambda: advance(1))
    if as_json:
        say_json(forms.class_check_json(group, reports) | {"sandbox": terms.sandbox})
    else:
        say(*words.class_check_lines(group, reports))
    return not group.broken and not any(report.forfeit for report in reports.values())


@with_groups(without=NOT_FOR_PRACTICE)
def bot_bench(
    context: typer.Context,
    folder: BotFolder,
    games: Annotated[int, typer.Option(help=N_("How many games to play."), **GAMES)] = 40,
    seed: Annotated[
        int | None, typer.Option(metavar="N", help=N_("The same seed gives the same fleets."))
    ] = None,
    *,
    options: TermOptions,
    as_json: AsJson = False,
) -> None:
    seed = int.from_bytes(os.urandom(3)) if seed is None else seed
    terms = settle_terms(options, store_path(context), folder, one_bot=True, quiet=as_json)
    with Workshop(sandbox=terms.sandbox, memory_limit=terms.memory_limit) as workshop:
        bot = load_bot(folder, workshop)
        with progress(_("Playing"), games) as advance:
            trials = play_trials(bot, Referee(terms), games, seed, lambda: advance(1))
    with progress(_("Counting"), None):
        report = skill_report(trials, seed)
    if as_json:
        say_json(forms.skill_json(report) | {"sandbox": terms.sandbox})
    else:
        say(*words.bench_lines(entrant_of(bot.title, bot).label, report))
    if report.forfeits:
        raise typer.Exit(1)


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
    options: TermOptions,
    as_json: AsJson = False,
) -> None:
    def show(move: CheckedMove) -> None:
        if not as_json:
            say(*([] if move.number else [words.moves_header()]), *words.move_lines(move))

    saved = load(open_store(context), game)
    rerunning.require_contest_game(saved)
    terms = settle_terms(options, store_path(context), folder, one_bot=True, quiet=as_json)
    with Workshop(sandbox=terms.sandbox, memory_limit=terms.memory_limit) as workshop:
        bot = load_bot(folder, workshop)
        if keep:
            rerunning.make_empty_folder(keep, bot)
        result = rerunning.rerun(saved, bot, Player(player), terms, show, keep)
    command = words_in(bot.command, keep.resolve()) if keep else None
    if as_json:
        say_json(forms.rerun_json(result, keep, command) | {"sandbox": terms.sandbox})
    else:
        say("", *words.rerun_lines(result))
        if keep and command:
            say(*words.kept_lines(keep, command))
    if result.trial.forfeit:
        raise typer.Exit(1)


@with_groups()
def match(
    context: typer.Context,
    folder: Annotated[
        Path,
        typer.Argument(
            help=N_("The folder with a bot in its subfolders 1 and 2; or the first of two bots."),
            **FOLDER,
        ),
    ],
    second: Annotated[
        Path | None,
        typer.Argument(
            metavar="[DIR2]",
            readable=False,
            help=N_("The second bot. Either may be a level: easy, normal or hard."),
        ),
    ] = None,
    games: Annotated[
        int | None,
        typer.Option(
            help=N_("How many games to play: 1 by default, or with --sprt at most 1000."), **GAMES
        ),
    ] = None,
    sprt: Annotated[
        bool, typer.Option("--sprt", help=N_("Stop as soon as it is clear which bot is stronger."))
    ] = False,
    jobs: Annotated[int, typer.Option(help=N_("How many games to play at once."), **JOBS)] = 1,
    *,
    options: TermOptions,
    logs: Logs = None,
    as_json: AsJson = False,
) -> None:
    if options.keep_state and jobs > 1:
        raise typer.BadParameter(_("--keep-state plays one game at a time, so leave out --jobs."))
    terms = settle_terms(options, store_path(context), folder, second, logs)
    games = games or (USUAL_LIMIT if sprt else 1)
    outcomes, test = [], SequentialTest()
    with Workshop(sandbox=terms.sandbox, memory_limit=terms.memory_limit) as workshop:
        named = load_pair((folder, second), workshop) if second else load_server(folder, workshop)
        bots = list(named.values())
        entrants = [
            entrant_of(key, bot) if second else _seated(key, bot, as_json=as_json)
            for key, bot in named.items()
        ]
        referee = Referee(terms, logs=logs, entries=bots, plays_on=True)
        if not as_json:
            note_too_many_jobs(jobs)
            for entrant, bot in zip(entrants, bots, strict=True):
                if bot.note:
                    say(f"{inert(entrant.label)}: {phrase_text(bot.note)}")
        with match_games(open_store(context), bots, referee, games, jobs) as played:
            for outcome in map(outcome_of, played):
                outcomes.append(outcome)
                if not as_json:
                    say(*outcome_lines(outcome, entrants))
                test.add(outcome.ending.winner)
                if sprt and test.is_over:
                    break
    rows = standings(entrants, outcomes)
    if as_json:
        verdict = {"verdict": test.verdict} if sprt else {}
        say_json(results_json(outcomes, rows) | verdict)
        return
    say("", *standings_lines(rows), "", sandbox_line(outcomes))
    say(replay_advice(outcomes))
    if sprt:
        say("", verdict_text(test, entrants))


def _seated(key: str, bot: Bot, *, as_json: bool) -> Entrant:
    """Make the entrant for a server folder's bot. It is not warned for playing its own copy."""
    title = key if bot.name or as_json else _("Player {number}").format(number=key)
    return Entrant(title, digest=key, name=bot.name)


_GAMES = 200
_MOST_GAMES = 100_000
_LONGEST_SERIES = 1000


@with_groups()
def bench(
    *,
    level: Annotated[
        str,
        typer.Option(
            metavar="LEVEL",
            help=N_("Who shoots: easy, normal, hard, or greedy, the slow exact baseline."),
        ),
    ] = "hard",
    style: Annotated[
        str | None,
        typer.Option(
            "--style",
            metavar="STYLE",
            help=N_(
                "The fleets to sink: uniform (the default), sequential, centre, rim, packed, "
                "spread, parallel, half, corner, coast, inland, open, "
                "or hard, as that level hides them."
            ),
        ),
    ] = None,
    layouts: Annotated[
        Path | None,
        typer.Option(
            metavar="FILE",
            readable=False,
            help=N_("Sink the fleets in this file: one on each line, as digits or ships."),
        ),
    ] = None,
    versus: Annotated[
        str | None,
        typer.Option(
            metavar="LEVEL", help=N_("Play head to head with this level, each placing its fleet.")
        ),
    ] = None,
    exploit: Annotated[
        bool,
        typer.Option(
            "--exploit",
            help=N_("Measure the level against a shooter and a hider who have read its code."),
        ),
    ] = False,
    games: Annotated[
        int | None,
        typer.Option(
            metavar="N",
            min=1,
            max=_MOST_GAMES,
            help=N_("How many games: by default 200, or one for each fleet in the file."),
        ),
    ] = None,
    series: Annotated[
        int | None,
        typer.Option(
            metavar="N",
            min=1,
            max=_LONGEST_SERIES,
            help=N_("Play the games in whole series of N, in which hard remembers its opponent."),
        ),
    ] = None,
    seed: Annotated[
        int | None, typer.Option(metavar="N", help=N_("The same seed plays the same games."))
    ] = None,
    jobs: Annotated[
        int | None,
        typer.Option(metavar="N", min=1, help=N_("How many cores to use: by default, all.")),
    ] = None,
    rule_options: RuleOptions,
    encoding: EncodingOption = None,
    as_json: AsJson = False,
) -> None:
    _check("--level", level, SHOOTERS)
    _check("--versus", versus, SHOOTERS)
    _check("--style", style, STYLES)
    if sum(each is not None for each in (style, layouts, versus)) > 1:
        raise typer.BadParameter(_("choose only one of --style, --layouts and --versus."))
    seed = int.from_bytes(os.urandom(3)) if seed is None else seed
    rules = rule_options.rules()
    if exploit:
        if any(each is not None for each in (style, layouts, versus, series)):
            raise typer.BadParameter(
                _("--exploit does not go with --style, --layouts, --versus or --series.")
            )
        _bench_exploit(level, rules, seed, games or _GAMES, jobs, as_json=as_json)
        return
    parse = partial(parse_layouts, rules=rules)
    fleets = read_noting_choices(layouts, parse, encoding, 10 * SIZE_LIMIT) if layouts else []
    games, name = games or len(fleets) or _GAMES, str(layouts or style or "uniform")
    benchmark = Benchmark(level, seed, rules, games, series, versus, name, fleets)
    with progress(_("Playing"), benchmark.series_count) as advance:
        result = run_benchmark(benchmark, jobs, advance)
    if as_json:
        say_json(bench_json(result))
    else:
        say(*benchmark_lines(result))


def _bench_exploit(
    level: str, rules: Rules, seed: int, games: int, jobs: int | None, *, as_json: bool
) -> None:
    from seabattle.coach.exploit import STEPS, exploit  # It loads numpy.

    with progress(_("Playing"), STEPS) as advance:
        result = exploit(level, rules, seed, games, jobs, advance)
    if as_json:
        say_json(to_json(result))
    else:
        say(*exploit_lines(result))


def _check(option: str, value: str | None, choices: Collection[str]) -> None:
    if value is not None and value not in choices:
        advice = _("choose one of: {choices}.").format(choices=", ".join(choices))
        raise typer.BadParameter(advice, param_hint=option)
