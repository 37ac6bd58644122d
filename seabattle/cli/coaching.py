"""The commands to get better: `hint`, `review`, `train`, `replay` and `stats`."""

import io
import sys
from contextlib import suppress
from functools import partial
from math import inf
from pathlib import Path
from typing import Annotated, NamedTuple

import typer

from seabattle.cli.game_options import RuleOptions
from seabattle.cli.keyboard import Keyboard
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
from seabattle.cli.output_files import replacing, require_writable
from seabattle.cli.paper_loop import Advisor, PaperLoop, naming_cells_as, print_hint
from seabattle.cli.typed import typed_cell
from seabattle.coach import review as reviews
from seabattle.coach.hint_words import meanings_lines
from seabattle.coach.hints import Hint, advise, take_hint
from seabattle.coach.review import review_json
from seabattle.coach.review_words import review_lines
from seabattle.coach.stats import Progress, progress_json
from seabattle.coach.stats_words import stats_lines
from seabattle.coach.training import Attempt, Position, Training, training_json
from seabattle.coach.training_words import asked_lines, position_lines, score_lines, sitting_text
from seabattle.errors import (
    AlreadyShotError,
    BadCellError,
    BadFileError,
    ImpossibleChartError,
    Phrase,
)
from seabattle.games.forms import boards_json, entry_json
from seabattle.games.session import Session
from seabattle.games.snapshot import Snapshot
from seabattle.notation.files import parse_file
from seabattle.notation.labels import Labels
from seabattle.notation.marks import Meaning, read_marks
from seabattle.rules.cells import Letters, naming_cells_in
from seabattle.rules.chart import Chart
from seabattle.rules.events import Shot
from seabattle.rules.ruleset import Rules
from seabattle.rules.written_chart import written_chart
from seabattle.text.boards import boards_lines
from seabattle.text.language import N_, _, spoken
from seabattle.text.move_log import protocol_line
from seabattle.text.prompts import Word, split_word
from seabattle.text.refusals import refusal_text
from seabattle.text.safe import inert

_STDIN = Path("-")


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
                "A game on paper: rows of . (unknown), o (miss), x (hit) and # (sunk). "
                "- reads stdin."
            ),
        ),
    ] = None,
    paper: Annotated[
        bool,
        typer.Option("--paper", help=N_("Advise after each shot of a game on paper, as e5 miss.")),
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
    if marks:
        read_marks(marks)  # Its refusal is not about the file.
    if paper and chart == _STDIN:
        raise typer.BadParameter(_("--paper reads the shots from stdin."), param_hint="--chart -")
    if not (chart or paper):
        if letters or rule_options.given:
            option = "--letters" if letters else "--rules"
            raise typer.BadParameter(_("a saved game keeps its own."), param_hint=option)
        _hint_in_game(open_session(context, game, player=player), exact=exact, as_json=as_json)
        return

    rules = rule_options.rules()
    advisor: Advisor = partial(advise, work=inf) if exact else advise
    start = _Start(Chart(rules=rules), None, {}, None)
    if chart:
        stdin = (sys.stdin.buffer if sys.stdin else io.BytesIO()) if chart == _STDIN else None
        read = partial(
            _read, rules=rules, marks=marks, letters=letters, advisor=advisor, quiet=as_json
        )
        start = parse_file(chart, read, encoding=encoding, stdin=stdin)
    labels = start.labels or Labels.usual(letters or Letters.EN, rules.size)
    if paper:
        loop = PaperLoop(start.chart, labels, advisor, as_json=as_json)
        loop.run(Keyboard(encoding), any_alphabet=not (letters or start.labels))
    else:
        about = {"game": None} | ({"marks": start.meanings} if start.meanings else {})
        print_hint(start.hint or advisor(start.chart), labels, about, as_json=as_json)


def _hint_in_game(session: Session, *, exact: bool, as_json: bool) -> None:
    found, game = take_hint(session, exact=exact), session.snapshot
    if not as_json:
        say(_("Game {game}: this hint is noted in the protocol.").format(game=game.id))
    labels = Labels.usual(game.setup.letters, game.setup.rules.size)
    print_hint(found, labels, {"game": game.id}, as_json=as_json)


class _Start(NamedTuple):
    chart: Chart
    labels: Labels | None
    """None if the chart has none."""
    meanings: dict[str, Meaning]
    hint: Hint | None
    """None if every ship is sunk."""


def _read(
    text: str,
    rules: Rules,
    marks: str | None,
    letters: Letters | None,
    advisor: Advisor,
    *,
    quiet: bool,
) -> _Start:
    """The hint is worked out here, so that the refusal of an impossible chart names the file."""
    fields, table, meanings, lucky = written_chart(text, rules, marks)
    if meanings and not quiet:  # Before any refusal, which a misread mark may have caused.
        say(*meanings_lines(meanings))
    if lucky and not quiet:
        note(
            _(
                "The chart has more ships hit than misses. "
                "If its crosses are the misses, add --marks x=miss."
            )
        )
    chart, labels = Chart(*fields), table.labels(letters or Letters.EN)
    if letters and labels.letters:  # Between our two alphabets, the option decides.
        labels = Labels.usual(letters, rules.size)
    try:
        with naming_cells_as(labels):
            found = advisor(chart) if chart.afloat else None
    except ImpossibleChartError as error:
        error.phrase = Phrase(
            "{sentence} If the marks mean something else, say so with --marks.",
            sentence=error.phrase,
        )
        raise
    return _Start(chart, labels if table.columns or table.rows else None, meanings, found)


def review(
    context: typer.Context,
    game_id: GameOrFile = None,
    watch: Annotated[
        bool, typer.Option("--watch", help=N_("Go through the review on the board, full screen."))
    ] = False,
    game: GameOption = None,
    encoding: EncodingOption = None,
    as_json: AsJson = False,
) -> None:
    saved = open_game_or_file(context, game_id, game, encoding=encoding)
    if watch and not as_json:
        require_terminal("--watch")
        reviews.review_shots(saved.open_events)  # It refuses a game that is not over.
        from seabattle.tui.application import watch_game  # Textual is slow to load.

        raise typer.Exit(watch_game(saved, review=True))
    found = reviews.review(saved.open_events)
    if as_json:
        say_json(review_json(saved, found))
    else:
        say(_("Review of game {game}").format(game=saved.id), "", *review_lines(found, painter()))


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
    rules = chosen.rules() if chosen.given else None
    training = Training(open_saves(context), name, rules, letters or Letters(spoken()))
    if not (cell or as_json):
        _loop(training)
        return
    position = training.position()
    answer = _answer(training, position, " ".join(cell), as_json=as_json) if cell else None
    following = training.position() if answer else position
    if as_json:
        say_json(training_json(answer, following))
    elif answer:
        say(*score_lines(answer, painter()), "", *position_lines(following, painter()))
        say(_("Next: “sb train” with the cell that is likeliest to hit."))


def _answer(training: Training, position: Position, line: str, *, as_json: bool = False) -> Attempt:
    if split_word(line)[0] in (Word.HINT, Word.SURRENDER):
        return training.answer(position, None)
    with naming_cells_in(position.letters):
        cell = typed_cell(line, position.letters, position.chart.rules, as_json=as_json)
        return training.answer(position, cell)


def _loop(training: Training) -> None:
    keyboard = Keyboard()
    with suppress(EOFError):
        while True:
            position = training.position()
            say(*position_lines(position, painter()))
            say(*score_lines(_ask(training, position, keyboard), painter()), "")
            if keyboard.is_terminal:  # The next board would push this one off a small screen.
                say(_("Press Enter for the next position (or quit):"))
                _typed_line(keyboard)
    if training.answers:
        say(sitting_text(training.answers))


def _ask(training: Training, position: Position, keyboard: Keyboard) -> Attempt:
    while True:
        say(_("Which cell is likeliest to hit? (or hint, quit):"))
        line = _typed_line(keyboard)
        try:
            if not (told := asked_lines(line, position, painter())):
                return _answer(training, position, line)
            say(*told)
        except (BadCellError, AlreadyShotError) as error:
            say(refusal_text(error))


def _typed_line(keyboard: Keyboard) -> str:
    if split_word(line := keyboard.read())[0] is Word.QUIT:
        raise EOFError
    return line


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
    if html:
        if game_id and html.exists() and html.resolve() == home_expanded(game_id).resolve():
            raise BadFileError("{path} is the export itself. Name another file.", path=html)
        _write_page(found, html, until, as_json=as_json)
        return
    if watch and not as_json:
        require_terminal("--watch")
        from seabattle.tui.application import watch_game

        status = watch_game(found, until)
        if status == 0 and (game_id or "0").isdigit():  # An export's game has no number here.
            say(_("Game {game}: “sb replay {game} --watch” shows it again.").format(game=found.id))
        raise typer.Exit(status)
    if (fixture := found.setup.fixture) and not as_json and store_path(context).exists():
        from seabattle.cli.fixtures import note_entrants  # It loads the contest.

        note_entrants(open_store(context), fixture)
    for entry, then in zip(found.entries[:until], found.views(), strict=False):
        with_boards = boards and isinstance(entry.event, Shot)
        if as_json:
            say_json(entry_json(found.id, entry) | (boards_json(then) if with_boards else {}))
        else:
            say(protocol_line(entry, found.view, paint))
            if with_boards:
                say("", *boards_lines(then, paint, [entry.event]), "")


def _write_page(game: Snapshot, path: Path, until: int | None, *, as_json: bool) -> None:
    from seabattle.coach.page import replay_page
    from seabattle.coach.review import review  # A plain replay waits for neither.

    require_writable(path)
    page = replay_page(game, review(game.open_events) if game.view.ending else None, until)
    with replacing(path) as stream:
        stream.write(page)
    if as_json:
        say_json({"game": game.id, "html": str(path)})
    else:
        say(_("Wrote {path}. Open it in any browser.").format(path=inert(str(path))))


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
    record = Progress(open_saves(context), name)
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
