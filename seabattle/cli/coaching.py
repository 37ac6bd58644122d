"""The commands to get better: `hint`, `review`, `train`, `replay` and `stats`.

Each command imports its part of the coach when it runs. A plain `sb replay` needs none of the
coach, and would start slowly if it loaded the computer's tables with the others.
"""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from seabattle.cli.option_groups import with_groups
from seabattle.cli.options import (
    AsJson,
    EncodingOption,
    GameOption,
    GameOrFile,
    PlayerOption,
    home_expanded,
    open_game_or_file,
    open_saves,
    open_session,
    open_store,
    require_terminal,
    store_path,
)
from seabattle.cli.output import note, painter, progress, say, say_json
from seabattle.cli.rule_options import RuleOptions
from seabattle.errors import BadFileError
from seabattle.games.forms import boards_json, entry_json
from seabattle.games.snapshot import Snapshot
from seabattle.rules.cells import Letters
from seabattle.rules.events import Mode, Shot
from seabattle.rules.fleet import Fleet
from seabattle.text.boards import boards_lines
from seabattle.text.escaping import inert
from seabattle.text.language import N_, _, spoken, usual_letters
from seabattle.text.move_log import protocol_line

if TYPE_CHECKING:
    from seabattle.coach.review import Recall
    from seabattle.games.memory import Recollection
    from seabattle.games.session import Session


@with_groups()
def hint(
    context: typer.Context,
    rule_options: RuleOptions,
    chart: Annotated[
        Path | None,
        typer.Option(
            metavar="FILE",
            readable=False,
            allow_dash=True,
            help=N_(
                "A file with the chart of a game on paper, in rows of . (unknown), o (miss), "
                "x (hit) and # (sunk). With -, the chart is read from standard input."
            ),
        ),
    ] = None,
    paper: Annotated[
        bool,
        typer.Option(
            "--paper",
            help=N_("Follow a game on paper: type each shot, as e5 miss, and get advice."),
        ),
    ] = False,
    marks: Annotated[
        str | None,
        typer.Option(
            metavar="TEXT", help=N_("What the chart's marks are, as in '~=unknown,.=miss,*=hit'.")
        ),
    ] = None,
    letters: Annotated[
        Letters | None,
        typer.Option(metavar="en|ru", help=N_("The columns' alphabet, for a game on paper.")),
    ] = None,
    exact: Annotated[
        bool,
        typer.Option("--exact", help=N_("Count every fleet, even if that takes some seconds.")),
    ] = False,
    encoding: EncodingOption = None,
    game: GameOption = None,
    player: PlayerOption = None,
    as_json: AsJson = False,
) -> None:
    if marks and not chart:
        raise typer.BadParameter(_("it goes with --chart."), param_hint="--marks")
    if paper and chart == Path("-"):
        raise typer.BadParameter(_("--paper reads the shots from stdin."), param_hint="--chart -")
    if not (chart or paper):
        if letters or rule_options.given:
            option = "--letters" if letters else "--rules"
            raise typer.BadParameter(_("a saved game keeps its own."), param_hint=option)
        _hint_in_game(open_session(context, game, player=player), exact=exact, as_json=as_json)
        return

    from seabattle.cli.paper_loop import ChartFile, hint_on_paper

    file = ChartFile(chart, marks) if chart else None
    rules = rule_options.rules()
    hint_on_paper(file, rules, letters, encoding, loop=paper, exact=exact, as_json=as_json)


def _hint_in_game(session: "Session", *, exact: bool, as_json: bool) -> None:
    from seabattle.cli.paper_loop import print_hint
    from seabattle.coach.advice import take_hint
    from seabattle.notation.labels import Labels

    found, game = take_hint(session, exact=exact), session.snapshot
    if not as_json:
        say(_("Game {game}: this hint is noted in the protocol.").format(game=game.id))
    labels = Labels.usual(game.setup.letters, game.setup.rules.size)
    print_hint(found, labels, as_json=as_json, game=game.id)


@with_groups()
def review(
    context: typer.Context,
    rule_options: RuleOptions,
    game_id: GameOrFile = None,
    fleet: Annotated[
        Path | None,
        typer.Option(metavar="FILE", readable=False, help=N_("Grade this fleet, with no game.")),
    ] = None,
    name: Annotated[
        str | None,
        typer.Option(metavar="TEXT", help=N_("Whose fleet it is, for the computer's memory.")),
    ] = None,
    watch: Annotated[
        bool, typer.Option("--watch", help=N_("Go through the review on the board, full screen."))
    ] = False,
    game: GameOption = None,
    encoding: EncodingOption = None,
    as_json: AsJson = False,
) -> None:
    if fleet and (game_id or watch):
        raise typer.BadParameter(_("a fleet is graded with no game."), param_hint="--fleet")
    if fleet:
        from seabattle.cli.typed import read_fleet

        read = read_fleet(fleet, usual_letters(), rule_options.rules(), encoding)
        _grade_fleet(context, read, (name or "").strip() or None, as_json=as_json)
        return
    if name is not None or rule_options.given:
        option = "--rules" if name is None else "--name"
        raise typer.BadParameter(_("a saved game keeps its own."), param_hint=option)

    from seabattle.coach import review as reviews
    from seabattle.coach.review_words import review_lines

    saved = open_game_or_file(context, game_id, game, encoding=encoding)
    recall = partial(_recollection, context, saved, game_id)
    if watch and not as_json:
        require_terminal("--watch")
        reviews.review_shots(saved.open_events)  # It refuses a game that is not over.
        from seabattle.tui.application import watch_game  # Textual is slow to load.

        raise typer.Exit(watch_game(saved, review=True, recall=recall))
    found = reviews.review(saved.open_events, recall())
    if as_json:
        say_json(reviews.review_json(saved, found))
    else:
        say(_("Review of game {game}").format(game=saved.id), "", *review_lines(found, painter()))


def _grade_fleet(context: typer.Context, fleet: Fleet, name: str | None, *, as_json: bool) -> None:
    from seabattle.coach.concealment import concealment_of
    from seabattle.coach.concealment_words import placement_json, placement_sentences
    from seabattle.games.memory import NO_RECOLLECTION, recollection
    from seabattle.text.columns import wrapped

    recalled = NO_RECOLLECTION
    if store_path(context).exists():
        recalled = recollection(open_store(context), name, fleet)
    found = concealment_of(fleet, recalled)
    if as_json:
        say_json(placement_json(found))
    else:
        say(*(line for each in placement_sentences(found) for line in wrapped(each)))


def _recollection(
    context: typer.Context, game: Snapshot, source: str | None
) -> "Recollection | None":
    """Give what the computer remembered in a saved game. An export holds no earlier games."""
    if game.setup.remembered and (source or "0").isdigit():
        return open_saves(context).open(game.id).recollection()
    return None


@with_groups()
def train(
    context: typer.Context,
    chosen: RuleOptions,
    cell: Annotated[
        list[str] | None,
        typer.Argument(metavar="[CELL]", help=N_("Answer the position that is waiting, and stop.")),
    ] = None,
    name: Annotated[
        str | None, typer.Option(metavar="TEXT", help=N_("Train on this person's games."))
    ] = None,
    letters: Annotated[
        Letters | None,
        typer.Option(help=N_("The columns' letters in the positions that are made up.")),
    ] = None,
    as_json: AsJson = False,
) -> None:
    from seabattle.cli.training_loop import answer_typed, training_loop
    from seabattle.coach.training import Training, training_json
    from seabattle.coach.training_words import position_lines, score_lines

    rules = chosen.rules() if chosen.given else None
    training = Training(
        open_saves(context), name, rules, letters or usual_letters(Letters(spoken()))
    )
    if not (cell or as_json):
        training_loop(training)
        return
    position = training.position()
    answer = answer_typed(training, position, " ".join(cell), as_json=as_json) if cell else None
    following = training.position() if answer else position
    if as_json:
        say_json(training_json(answer, following))
    elif answer:
        say(*score_lines(answer, painter()), "", *position_lines(following, painter()))
        say(_("Next: “sb train” with the cell that is likeliest to hit."))


def replay(
    context: typer.Context,
    game_id: GameOrFile = None,
    boards: Annotated[
        bool, typer.Option("--boards", help=N_("Add the boards after each shot."))
    ] = False,
    until: Annotated[
        int | None, typer.Option(metavar="N", min=1, help=N_("Stop at event N."))
    ] = None,
    watch: Annotated[
        bool,
        typer.Option("--watch", help=N_("Step through the game full screen, forward and back.")),
    ] = False,
    html: Annotated[
        Path | None,
        typer.Option(
            metavar="FILE",
            readable=False,
            help=N_("Write a page that steps through the game with its review."),
        ),
    ] = None,
    game: GameOption = None,
    player: PlayerOption = None,
    encoding: EncodingOption = None,
    as_json: AsJson = False,
) -> None:
    found, paint = open_game_or_file(context, game_id, game, player, encoding), painter()
    recall = partial(_recollection, context, found, game_id)
    if html:
        if game_id and html.exists() and html.resolve() == home_expanded(game_id).resolve():
            raise BadFileError("{path} is the export itself. Name another file.", path=html)
        _write_page(found, html, until, recall, as_json=as_json)
        return
    if watch and not as_json:
        require_terminal("--watch")
        from seabattle.tui.application import watch_game

        status = watch_game(found, until, recall=recall)
        if status == 0 and (game_id or "0").isdigit():  # An export's game has no number here.
            say(_("Game {game}: “sb replay {game} --watch” shows it again.").format(game=found.id))
        raise typer.Exit(status)
    rulings = None
    if found.setup.mode is Mode.CONTEST:
        from seabattle.contest.referee.rulings import ruling_text

        rulings = ruling_text
    for entry, then in zip(found.entries[:until], found.views(), strict=False):
        with_boards = boards and isinstance(entry.event, Shot)
        if as_json:
            say_json(entry_json(found.id, entry) | (boards_json(then) if with_boards else {}))
        else:
            say(protocol_line(entry, found.view, paint, rulings))
            if with_boards:
                say("", *boards_lines(then, paint, [entry.event]), "")


def _write_page(
    game: Snapshot, path: Path, until: int | None, recall: "Recall", *, as_json: bool
) -> None:
    from seabattle.cli.output_files import replacing, require_writable
    from seabattle.coach.page import replay_page
    from seabattle.coach.review import review

    require_writable(path)
    page = replay_page(
        game, review(game.open_events, recall()) if game.view.ending else None, until
    )
    with replacing(path) as stream:
        stream.write(page)
    if as_json:
        say_json({"game": game.id, "html": str(path)})
    else:
        say(_("Wrote {path}. Open it in any browser.").format(path=inert(str(path))))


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
    from seabattle.coach.stats import Progress, progress_json
    from seabattle.coach.stats_words import stats_lines

    # A program that names no rules means the Russian ones; a person, those that they have played.
    chosen = rules.rules() if rules.given or as_json else None
    record = Progress(open_saves(context), name)
    found = record.stats(chosen)
    if due := found.due_for_review(review):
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
