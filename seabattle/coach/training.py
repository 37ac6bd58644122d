"""Training: a person tries again the positions of their own mistakes, or else made-up ones.

Like a game, it is rebuilt from its log. That is a stream of notes which say which games were
searched for mistakes, which positions were dealt, and how each was answered.
"""

import json
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import chain
from random import Random, SystemRandom
from statistics import median
from uuid import UUID

from seabattle.ai.players import computer
from seabattle.coach.explaining import why_text
from seabattle.coach.finished_games import HumanSide
from seabattle.coach.hints import Hint, hint_for
from seabattle.coach.review import review_shots
from seabattle.coach.stats import Progress
from seabattle.errors import SeaBattleError
from seabattle.games.saved_game import load
from seabattle.games.saves import Saves
from seabattle.games.session import snapshot_of
from seabattle.rules.cells import Cell, Letters
from seabattle.rules.chart import Chart
from seabattle.rules.fleet import uniform_fleet
from seabattle.rules.ruleset import RUSSIAN, Rules
from seabattle.store.errors import BadEventError
from seabattle.store.json_values import Json, fields_of, from_json, to_json
from seabattle.store.notes import Note

GOOD_ENOUGH = 0.9
"""The share of the best chance that a right answer has."""
_GAP = 2
"""A position that was failed comes back after this many others, or at the next sitting."""
_MISTAKES_A_GAME = 5
_GAMES_A_DEAL = 3
"""How many games are searched for mistakes before a deal. Each takes a second or two."""
_MADE_UP_GAMES = 20
"""If so many made-up games have no position with a lesson, the rules are taken to allow none."""


_SPARSE = {"sparse": True}


@dataclass(frozen=True, slots=True)
class PositionSource:
    """What a position is rebuilt from: a shot of a saved game, or a seed and the rules."""

    game: UUID | None = field(default=None, metadata=_SPARSE)
    seq: int = field(default=0, metadata=_SPARSE)
    seed: int = field(default=0, metadata=_SPARSE)
    rules: Rules | None = field(default=None, metadata=_SPARSE)


@dataclass(frozen=True, slots=True)
class _Searched:
    """The note that a game was searched for mistakes, with the event numbers of those found."""

    game: UUID
    mistakes: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class _Dealt:
    position: PositionSource


@dataclass(frozen=True, slots=True)
class _Answered:
    position: PositionSource
    cell: Cell | None
    right: bool


_Record = _Searched | _Dealt | _Answered
_RECORDS: dict[str, type[_Record]] = {"reviewed": _Searched, "dealt": _Dealt, "answered": _Answered}
"""The types of the training's notes, as they are named in the save file."""


@dataclass(frozen=True, slots=True)
class Position:
    """A chart on which the person is asked for the best shot."""

    chart: Chart
    letters: Letters
    source: PositionSource
    again: bool
    """Whether the person has answered this position before."""
    game: int | None = None
    seq: int | None = None
    played: Cell | None = None
    """The mistake that was made in that game."""


@dataclass(frozen=True, slots=True)
class Attempt:
    """An answer to a position, and its score."""

    position: Position
    cell: Cell | None
    """None if the person gave up."""
    hint: Hint

    @property
    def chance(self) -> float:
        return self.hint.of_hit(self.cell) if self.cell else 0.0

    @property
    def best(self) -> Cell:
        return self.hint.best[0]

    @property
    def best_chance(self) -> float:
        return self.hint.at(self.best)

    @property
    def accuracy(self) -> float:
        if self.cell and self.hint.is_best(self.cell):
            return 1.0
        return self.chance / self.best_chance

    @property
    def right(self) -> bool:
        return self.accuracy >= GOOD_ENOUGH

    @property
    def why(self) -> str:
        """A sentence that explains the best cell, beside the answer if that was wrong."""
        if self.cell and self.chance:
            better = None if self.right else self.best
            return why_text(self.hint, self.cell, better, self.position.letters)
        return why_text(self.hint, self.best, labels=self.position.letters)


class Training:
    """One sitting of one person's training. It deals positions, and scores and saves answers."""

    def __init__(
        self,
        saves: Saves,
        name: str | None = None,
        rules: Rules | None = None,
        letters: Letters = Letters.EN,
    ) -> None:
        """With `rules`, only their positions are dealt. `letters` label the made-up positions."""
        progress, store = Progress(saves, name, quick=True), saves.store
        played = [rules] if rules else progress.rule_sets
        sides = [side for each in played for side in progress.stats(each).sides]
        self._sides = {s.uuid: s for s in sorted(sides, key=lambda s: s.ended, reverse=True)}
        self._store, self._stream = store, f"training/{json.dumps(progress.name or '')}"
        self._rules, self._letters = rules, letters
        self._mistakes: dict[UUID, tuple[int, ...]] = {}
        self._answered: list[_Answered] = []
        self._waiting: PositionSource | None = None
        with store.reading() as log:
            self._length = log.notes.length(self._stream)
            for note in log.notes.read(self._stream):
                try:
                    self._apply(from_json(_RECORDS[note.type], note.data))
                except (KeyError, BadEventError):
                    log.notes.pass_over(self._stream, note.seq)
        self._earlier = len(self._answered)
        self.answers: list[Attempt] = []
        """The answers of this sitting."""

    def position(self) -> Position:
        """Return the position that awaits an answer. If there is none, deal the next one."""
        waiting = [self._waiting] if self._waiting else []
        sources = chain(waiting, self._due(), self._untried(), self._made_up())
        if not (found := next(filter(None, map(self._rebuilt, sources)), None)):
            raise SeaBattleError(
                "Under these rules one cell is as good as another, so there is nothing to train.",
                code="no_lesson",
            )
        if found.source != self._waiting:
            self._save("dealt", _Dealt(found.source))
        return found

    def answer(self, position: Position, cell: Cell | None) -> Attempt:
        """Score a shot in the position. A cell already shot is refused, and costs nothing."""
        if cell:
            position.chart.require_unshot(cell)
        answer = Attempt(position, cell, hint_for(position.chart))
        self._save("answered", _Answered(position.source, cell, answer.right))
        self.answers.append(answer)
        return answer

    def _due(self) -> Iterator[PositionSource]:
        """Yield the positions whose last answer was wrong, and was given long enough ago."""
        answers = self._answered
        latest = {each.position: at for at, each in enumerate(answers)}
        for at in sorted(latest.values()):
            if not answers[at].right and at < max(len(answers) - _GAP, self._earlier):
                yield answers[at].position

    def _untried(self) -> Iterator[PositionSource]:
        """Yield the mistakes that were never answered: the newest game and the worst shot first."""
        tried = {each.position for each in self._answered}
        fresh = [uuid for uuid in self._sides if uuid not in self._mistakes][:_GAMES_A_DEAL]
        for uuid, side in self._sides.items():
            if uuid in fresh:
                self._save("reviewed", _Searched(uuid, self._worst_shots(side)))
            sources = (PositionSource(uuid, seq) for seq in self._mistakes.get(uuid, ()))
            yield from (source for source in sources if source not in tried)

    def _worst_shots(self, side: HumanSide) -> tuple[int, ...]:
        with suppress(SeaBattleError):  # A damaged game has no lesson.
            shots = review_shots(load(self._store, side.game).events, side.player)
            mistakes = [shot for shot in shots if shot.mistake and has_lesson(shot.hint)]
            mistakes.sort(key=lambda shot: -shot.cost)
            # One oversight, such as a wounded ship left alone, can last for many shots.
            first_for_each_best = {shot.best: shot for shot in reversed(mistakes)}
            distinct = [shot for shot in mistakes if first_for_each_best[shot.best] is shot]
            return tuple(shot.seq for shot in distinct[:_MISTAKES_A_GAME])
        return ()

    def _made_up(self) -> Iterator[PositionSource]:
        seeds = (1 + SystemRandom().getrandbits(32) for _game in range(_MADE_UP_GAMES))
        return (PositionSource(seed=seed, rules=self._rules or RUSSIAN) for seed in seeds)

    def _rebuilt(self, source: PositionSource) -> Position | None:
        """Return the position, or None if it is a toss-up, has other rules or is not counted."""
        again = any(each.position == source for each in self._answered)
        with suppress(SeaBattleError, LookupError):
            if source.game:
                game = snapshot_of(load(self._store, self._sides[source.game].game))
                chart, played = game.chart_before(source.seq), game.shots[source.seq].cell
                if has_lesson(hint_for(chart)):
                    letters = game.setup.letters
                    return Position(chart, letters, source, again, game.id, source.seq, played)
            if source.rules and self._rules in (None, source.rules):
                made_up = generated_position(source.seed, source.rules)
                return Position(made_up, self._letters, source, again) if made_up else None
        return None

    def _save(self, note_type: str, record: _Record) -> None:
        with self._store.writing() as log:
            log.notes.append(self._stream, [Note(note_type, to_json(record))], after=self._length)
        self._length += 1
        self._apply(record)

    def _apply(self, record: _Record) -> None:
        match record:
            case _Searched():
                self._mistakes[record.game] = record.mistakes
            case _Dealt():
                self._waiting = record.position
            case _Answered():
                self._answered.append(record)
                self._waiting = None


_TRIES = 6
_STANDS_OUT = 1.5
"""How many times likelier than the usual cell the best must be, for there to be a lesson."""


def has_lesson(hint: Hint) -> bool:
    """Say whether the position is no toss-up, and its best cell stands out from the usual one."""
    usual = median(map(hint.at, hint.possible))
    return not hint.toss_up and hint.at(hint.best[0]) >= _STANDS_OUT * usual


def generated_position(seed: int, rules: Rules) -> Chart | None:
    """Find a chart with a lesson in the middle of a careless game, if it has one."""
    if rules.ships[0] == 1 or sum(rules.ships) == len(rules.cells):  # Every chart is a toss-up.
        return None
    rng = Random(seed)
    fleet, shooter = uniform_fleet(rng, rules), computer("easy", seed, rules=rules)
    charts = [Chart(rules=rules)]
    while charts[-1].afloat:
        cell = shooter.aim(chart := charts[-1])
        charts.append(chart.after(cell, fleet.answer(chart, cell), fleet.ship_at(cell)))
    middle = charts[len(charts) // 3 : -1]
    tried = rng.sample(middle, min(_TRIES, len(middle)))
    return next((chart for chart in tried if has_lesson(hint_for(chart))), None)


def training_json(answer: Attempt | None, waiting: Position) -> Json:
    """Return the JSON form of an answer, if one was given, and of the position that now waits."""
    position = fields_of(waiting, "game", "seq", "again") | {"chart": waiting.chart.rows()}
    position |= fields_of(waiting.chart, "rules", "afloat")
    if not answer:
        return {"answer": None, "position": position}
    scored = fields_of(answer, "cell", "chance", "accuracy", "right", "best", "best_chance")
    scored |= fields_of(answer.position, "played") | fields_of(answer.hint, "chances")
    scored["why"] = answer.why
    return {"answer": scored, "position": position}
