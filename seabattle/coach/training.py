"""Training: positions from a person's own mistakes, to try again.

Like a game, it is rebuilt from its log: a stream of notes that says which games were looked through
for mistakes, which positions were dealt, and how each was answered.
"""

import json
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import chain, count, islice
from random import SystemRandom

from seabattle.coach.hints import Hint, advise
from seabattle.coach.positions import generated_position
from seabattle.coach.progress import Progress
from seabattle.coach.review import review_shots
from seabattle.coach.sides import Side
from seabattle.errors import SeaBattleError
from seabattle.games.local import snapshot_of
from seabattle.games.saved import load
from seabattle.games.saves import Saves
from seabattle.rules.cells import Cell, Letters
from seabattle.rules.chart import Chart
from seabattle.rules.ruleset import RUSSIAN, Rules
from seabattle.store.json_values import Json, from_json, to_json
from seabattle.store.notes import Note

GOOD_ENOUGH = 0.9
"""The share of the best chance that a right answer has."""
_GAP = 2
"""A position that was failed comes back after this many others, or at the next sitting."""
_MISTAKES_A_GAME = 5
_GAMES_A_DEAL = 3
"""Looking through a game takes a second or two."""


@dataclass(frozen=True, slots=True)
class Position:
    chart: Chart
    letters: Letters
    source: Json
    """What it is rebuilt from: a `game` and a `seq`, or a `seed` and `rules`."""
    again: bool
    game: int | None = None
    seq: int | None = None
    played: Cell | None = None
    """The mistake that was made in that game."""


@dataclass(frozen=True, slots=True)
class Attempt:
    position: Position
    cell: Cell | None
    """None if the person gave up."""
    hint: Hint

    @property
    def chance(self) -> float:
        return self.hint.of_hit(self.cell) if self.cell else 0.0

    @property
    def accuracy(self) -> float:
        if self.cell and self.hint.is_best(self.cell):
            return 1.0
        return self.chance / self.hint.at(self.hint.best[0])

    @property
    def right(self) -> bool:
        return self.accuracy >= GOOD_ENOUGH


class Training:
    def __init__(
        self,
        saves: Saves,
        name: str | None = None,
        rules: Rules | None = None,
        letters: Letters = Letters.EN,
    ) -> None:
        """With `rules`, only positions under them. `letters` are for the made-up positions."""
        progress, store = Progress(saves, name, quick=True), saves.store
        played = [rules] if rules else progress.rule_sets
        sides = [side for each in played for side in progress.stats(each).sides]
        self._sides = {str(s.uuid): s for s in sorted(sides, key=lambda s: s.ended, reverse=True)}
        self._store, self._stream = store, f"training/{json.dumps(progress.name or '')}"
        self._rules, self._letters = rules, letters
        with store.reading() as log:
            self._notes, self._length = log.notes.read(self._stream), log.notes.length(self._stream)
        self._earlier = len(self._answers())
        self.answers: list[Attempt] = []
        """Those of this sitting."""

    def position(self) -> Position:
        """The position that awaits an answer. If there is none, the next is dealt."""
        turns = [note for note in self._notes if note.type != "reviewed"]
        waiting = turns[-1].data.get("position") if turns and turns[-1].type == "dealt" else None
        sources = chain(
            [waiting] if waiting else [], self._due(), self._mistakes(), self._made_up()
        )
        found = next(filter(None, map(self._rebuilt, sources)))
        if found.source != waiting:
            self._append("dealt", {"position": found.source})
        return found

    def answer(self, position: Position, cell: Cell | None) -> Attempt:
        """Score a shot in the position. A cell already shot is refused, and costs nothing."""
        if cell:
            position.chart.require_unshot(cell)
        answer = Attempt(position, cell, advise(position.chart))
        given = {"cell": cell and str(cell), "right": answer.right}
        self._append("answered", {"position": position.source, **given})
        self.answers.append(answer)
        return answer

    def _answers(self) -> list[Json]:
        return [note.data for note in self._notes if note.type == "answered"]

    def _due(self) -> Iterator[Json]:
        answers = self._answers()
        latest = {str(each.get("position")): at for at, each in enumerate(answers)}
        for at in sorted(latest.values()):
            if not answers[at].get("right") and at < max(len(answers) - _GAP, self._earlier):
                yield answers[at].get("position", {})

    def _mistakes(self) -> Iterator[Json]:
        """Those not yet tried: the newest game's first, and the worst of a game first."""
        tried = {str(each.get("position")) for each in self._answers()}
        known = {str(n.data.get("game")): n.data for n in self._notes if n.type == "reviewed"}
        fresh = set(islice((uuid for uuid in self._sides if uuid not in known), _GAMES_A_DEAL))
        for uuid, side in self._sides.items():
            if uuid in fresh:
                known[uuid] = {"game": uuid, "mistakes": self._worst_shots(side)}
                self._append("reviewed", known[uuid])
            sources = (
                {"game": uuid, "seq": seq} for seq in known.get(uuid, {}).get("mistakes", ())
            )
            yield from (source for source in sources if str(source) not in tried)

    def _worst_shots(self, side: Side) -> list[int]:
        with suppress(SeaBattleError):  # A damaged game has no lesson.
            shots = review_shots(load(self._store, side.game).events, side.player)
            mistakes = sorted((shot for shot in shots if shot.mistake), key=lambda shot: -shot.cost)
            # One oversight, such as a wounded ship left alone, can last for many shots.
            first_for_each_best = {shot.best: shot for shot in reversed(mistakes)}
            distinct = [shot for shot in mistakes if first_for_each_best[shot.best] is shot]
            return [shot.seq for shot in distinct[:_MISTAKES_A_GAME]]
        return []

    def _made_up(self) -> Iterator[Json]:
        rules = to_json(self._rules or RUSSIAN)
        return ({"seed": seed, "rules": rules} for seed in count(SystemRandom().getrandbits(32)))

    def _rebuilt(self, source: Json) -> Position | None:
        """None for one that does not suit: of other rules, or of a game that is left out now."""
        again = any(each.get("position") == source for each in self._answers())
        with suppress(SeaBattleError, LookupError, TypeError):
            if "seed" in source:
                if self._rules in (None, rules := from_json(Rules, source["rules"])):
                    chart = generated_position(source["seed"], rules)
                    return Position(chart, self._letters, source, again)
                return None
            game = snapshot_of(load(self._store, self._sides[source["game"]].game))
            seq, letters = source["seq"], game.setup.letters
            chart, played = game.chart_before(seq), game.shots[seq].cell
            return Position(chart, letters, source, again, game.id, seq, played)
        return None

    def _append(self, kind: str, data: Json) -> None:
        note = Note(kind, data)
        with self._store.writing() as log:
            log.notes.append(self._stream, [note], after=self._length)
        self._length += 1
        self._notes.append(note)


def position_json(position: Position) -> Json:
    chart = position.chart
    return {
        **{key: getattr(position, key) for key in ("game", "seq", "again")},
        "rules": to_json(chart.rules),
        "chart": chart.rows(),
        "afloat": chart.afloat,
    }


def answer_json(answer: Attempt) -> Json:
    best, played = answer.hint.best[0], answer.position.played
    return {
        "cell": answer.cell and str(answer.cell),
        **{key: getattr(answer, key) for key in ("chance", "accuracy", "right")},
        "best": str(best),
        "best_chance": answer.hint.at(best),
        "played": played and str(played),
        "chances": answer.hint.chances,
    }
