"""The client finds where a new game has begun, even if the folder shows no sign of it."""

import os
from dataclasses import dataclass, field
from itertools import product
from random import Random

import pytest

from seabattle.contest.client import decisions
from seabattle.contest.client.boundaries import Sight
from seabattle.contest.client.decisions import move, new_heading
from seabattle.contest.client.journal import Journal, parse_journal
from seabattle.contest.client.remembering import Archive
from seabattle.contest.file_protocol import Report
from seabattle.rules.cells import BOARD, CELLS, beside, cells_in, mask_of
from seabattle.rules.chart import Chart, Result
from seabattle.rules.fleet import uniform_fleet
from tests.contest.client.servers import Game, Server
from tests.samples import FLEET, FLEET2

SEEDS = range(int(os.environ.get("SB_TEST_SERIES", "4")))
"""Set `SB_TEST_SERIES` to play more series of each kind."""
SLIPS = {"careful": 0, "slipping": 0.05, "forgetful": 1}
"""How often each opponent chooses a cell with no regard to its earlier shots."""
DECKS, WATER = cells_in(FLEET.mask), cells_in(BOARD & ~FLEET.mask)


@pytest.fixture(autouse=True)
def _seeded(monkeypatch):
    rng = Random(0)
    monkeypatch.setattr(decisions, "_new_seed", lambda: f"{rng.getrandbits(64):x}")
    monkeypatch.setattr(decisions, "Random", lambda: rng)


@dataclass
class Series:
    """Games with no files, under a server that cleans nothing and counts a repeat as a miss."""

    rng: Random
    slips: float
    lists_all_shots: bool
    level: str = "easy"
    journal: Journal | None = None
    enemy: list = field(default_factory=list)

    def play(self, *, unannounced=False, enemy_may_win=True, most_shots=200):
        """Play a game whose end the client is not told, and return its chart and its shots."""
        target, chart, shots, self.enemy = uniform_fleet(self.rng), Chart(), [], []
        self.headings = set()
        if unannounced:
            self.decks = self.journal.heading.decks
            self.launch(self.enemy_turn(may_win=False))
        else:
            self.launch(None)
            self.decks = self.journal.heading.decks
        while True:
            shots.append(cell := self.journal.turns[-1].shot)
            result = Result.MISS
            if not cell.mask & chart.shot:
                chart = chart.after(cell, result := target.answer(chart, cell))
            report = self.enemy_turn(enemy_may_win) if result is Result.MISS else Report(result)
            if not chart.afloat or not self.afloat() or len(shots) == most_shots:
                return chart, shots
            self.launch(report)

    def launch(self, report):
        self.journal = move(self.journal, Sight(report), self.level, lambda: False)
        self.headings.add(self.journal.heading)

    def afloat(self):
        return self.decks & ~mask_of(self.enemy)

    def enemy_turn(self, may_win):
        """The opponent fires until it misses, and often next to a deck that it has hit."""
        before = len(self.enemy)
        while afloat := self.afloat():
            shot = mask_of(self.enemy)
            cells = BOARD if self.rng.random() < self.slips else BOARD & ~shot
            if not may_win and afloat.bit_count() == 1:
                cells &= ~afloat
            if self.rng.random() < 0.7:
                cells = cells & beside(shot & self.decks) or cells
            self.enemy.append(self.rng.choice(cells_in(cells or shot)))
            if not self.enemy[-1].mask & afloat:
                break
        return Report(Result.MISS, tuple(self.enemy[0 if self.lists_all_shots else before :]))


KINDS = pytest.mark.parametrize(("opponent", "lists_all"), list(product(SLIPS, [False, True])))


@KINDS
def test_an_honest_game_raises_no_alarm(opponent, lists_all):
    for seed in SEEDS:
        series = Series(Random(seed), SLIPS[opponent], lists_all)
        _, shots = series.play()
        assert (len(series.headings), len(series.journal.turns)) == (1, len(shots))
        assert len(set(shots[1:])) == len(shots[1:])


@KINDS
def test_it_sinks_the_whole_fleet_in_a_game_that_nothing_announced(opponent, lists_all):
    for seed in SEEDS:
        series = Series(Random(seed), SLIPS[opponent], lists_all)
        series.play(most_shots=200 if seed % 3 else 20)  # A game may also end early, by a forfeit.
        chart, shots = series.play(unannounced=True, enemy_may_win=False)
        assert not chart.afloat
        if lists_all:  # It notices at the first launch.
            assert [turn.shot for turn in series.journal.turns] == shots
            assert parse_journal(series.journal.text()) == series.journal


def after(*reports):
    journal = Journal(new_heading("easy", "0", FLEET))
    for report in (None, *reports):
        journal = move(journal, Sight(report), "hard", lambda: False)
    return journal


def missed(*shots):
    return Report(Result.MISS, shots)


OPENING = (missed(WATER[0]), missed(DECKS[0], WATER[1]), missed(WATER[2]), missed(WATER[3]))


@pytest.mark.parametrize(
    "reports",
    [
        [*OPENING, missed(DECKS[0], WATER[9])],
        [*OPENING, missed(*DECKS[1:], WATER[2])],
        [*(missed(*WATER[:count]) for count in (1, 2, 3)), missed(WATER[9])],
    ],
    ids=["a deck is hit twice", "every deck is hit", "the list begins again"],
)
def test_it_notices_at_once_when_the_opponents_shots_prove_a_new_game(reports):
    assert len(after(*reports[:-1]).turns) == len(reports)
    journal = after(*reports)
    assert len(journal.turns) < len(reports)
    assert journal.heading.decks == FLEET.mask


@pytest.mark.parametrize("shots", [[WATER[0]], [DECKS[0]], [DECKS[1], DECKS[0]]])
def test_a_repeated_shot_that_ends_the_opponents_turn_is_no_sign(shots):
    assert len(after(*OPENING, missed(*shots)).turns) == len(OPENING) + 2


def test_it_notices_at_the_first_answer_that_fits_no_fleet():
    singles = [Report(Result.SUNK)] * 4
    assert len(after(*singles, missed(WATER[0])).turns) == 6
    assert len(after(*singles, missed(WATER[0]), Report(Result.SUNK)).answers) <= 5


def test_a_fleet_file_that_is_taken_again_shows_that_the_launch_before_began_a_game():
    journal = before = after()
    for missing, shot in zip([1, 0, 0, 0, 1], WATER, strict=False):
        before, journal = (
            journal,
            move(journal, Sight(missed(shot), missing), "easy", lambda: False),
        )
    assert [answer.cell for answer in journal.answers] == [before.turns[-1].shot]
    assert journal.heading.decks == FLEET.mask


def test_a_cut_that_came_too_late_does_not_make_it_forget_the_game_again():
    chart, lost_ship = Chart(), max(FLEET.ships, key=lambda ship: ship.mask.bit_count())
    for cell in cells_in(lost_ship.mask):
        chart = chart.after(cell, FLEET.answer(chart, cell))
    journal, shots = after()._replace(was_cut=True), []
    while chart.afloat:
        shots.append(cell := journal.turns[-1].shot)
        result = Result.MISS
        if not cell.mask & chart.shot:
            chart = chart.after(cell, result := FLEET.answer(chart, cell))
        report = missed(WATER[0]) if result is Result.MISS else Report(result)
        journal = move(journal, Sight(report), "easy", lambda: False) if chart.afloat else journal
    assert len(shots[1:]) == len(set(shots[1:]))


def test_a_journal_in_doubt_is_read_back_as_it_was_written():
    journal = after(*OPENING)._replace(was_cut=True, doubt=3, careful=True)
    assert parse_journal(journal.text()) == journal


def test_a_damaged_line_in_a_list_of_all_the_shots_is_no_sign():
    lists = [missed(*CELLS[:count]) for count in (10, 20, 30)]
    assert len(after(*lists, missed(*CELLS[1:32])).turns) == 5


@pytest.mark.parametrize(
    "server",
    [
        Server(cleans="nothing", fires_before_launch=True),
        Server(cleans="nothing", fires_before_launch=True, lists_all_shots=True, level="hard"),
        Server(cleans="result", fires_before_launch=True, tells_the_end=True, takes_fleet="always"),
        Server(cleans="nothing", fires_before_launch=True, takes_fleet="once"),
    ],
    ids=["new shots", "all shots", "tells the end", "takes the fleet"],
)
def test_it_keeps_the_fleet_that_the_opponent_has_fired_at(server, tmp_path):
    first = Game(server, tmp_path, client_loses=True, target=FLEET).play()
    second = Game(server, tmp_path, client_starts=False).play()
    assert (second.chart.sunk, second.fleet) == (FLEET2.mask, first.fleet)
    assert len(Archive(str(tmp_path)).games()) == (server.level == "hard")
    assert Game(server, tmp_path, client_loses=True).play().fleet != first.fleet
