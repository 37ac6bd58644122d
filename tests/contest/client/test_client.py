"""The client plays under every kind of server, and no damage to its files costs it a move."""

import shutil
from dataclasses import replace
from itertools import product
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from seabattle.ai.past_games import REMEMBERED
from seabattle.ai.players import computer
from seabattle.ai.styles import generate
from seabattle.contest.client import one_launch as launching
from seabattle.contest.client.boundaries import Sight
from seabattle.contest.client.decisions import move, new_heading
from seabattle.contest.client.journal import (
    MEMORY_FILE,
    PAST_FILE,
    Answer,
    Journal,
    Turn,
    parse_journal,
    parse_turns,
)
from seabattle.contest.client.remembering import Archive
from seabattle.contest.file_protocol import FLEET_FILES, Report
from seabattle.rules.cells import BOARD, CELLS, Cell, cells_in
from seabattle.rules.chart import Chart, Result
from tests.contest.client.servers import CLEANINGS, Game, Server, launch_client
from tests.samples import FLEET, FLEET2

MISSED = Report(Result.MISS, (Cell(9, 9),))
KEEPING = Server(cleans="protocol", level="hard")


def never():
    return False


def fleet_in(folder):
    return (folder / "Craft.txt").read_text()


def answer(folder, text):
    (folder / "result.txt").write_text(text)
    return launch_client(folder)


def servers():
    """Yield a server for each way to open and to clean. The other points are chosen at random."""
    rng = Random(1)
    openings = [Server(), *(Server(False, each) for each in ("none", "empty", "bare", "full"))]
    for opening, cleans in product(openings, CLEANINGS):
        yield replace(
            opening,
            cleans=cleans,
            lists_all_shots=rng.random() < 0.5,
            tells_the_end=rng.random() < 0.5,
            takes_fleet=rng.choice(["never", "once", "always"]),
            encoding=rng.choice(["ascii", "utf-8-sig", "utf-16"]),
            line_end=rng.choice(["\n", "\r\n", " \r\n"]),
        )


@pytest.mark.parametrize(
    "server", list(servers()), ids=lambda s: "-".join(map(str, vars(s).values()))
)
def test_it_plays_several_games_in_one_folder_under_every_server(server, tmp_path):
    games = [
        Game(server, tmp_path, client_loses=True).play(),
        Game(server, tmp_path, client_starts=False).play(),
        Game(server, tmp_path, client_loses=True).play(),
    ]
    assert games[1].chart.sunk == FLEET2.mask
    assert len({game.fleet for game in games}) == 3


def test_it_places_and_fires_as_its_level_does():
    journal, chart = move(None, Sight(None), "hard", never), Chart()
    player = computer("hard", journal.heading.seed)
    assert journal.heading.decks == player.place().mask
    for _ in range(4):
        cell = journal.turns[-1].shot
        assert cell == player.aim(chart)
        chart = chart.after(cell, Result.MISS)
        journal = move(journal, Sight(MISSED), "hard", never)


def test_it_passes_its_deadline_on_to_the_player():
    asked = []
    move(None, Sight(None), "hard", lambda: asked.append(True) or True)
    assert asked


@pytest.mark.parametrize("text", [None, "", "0", "0\n0\n", "\ufeff0\r\n 0 \r\n"])
def test_a_first_shot_that_was_not_counted_is_sent_again(text, tmp_path):
    first, fleet = launch_client(tmp_path), fleet_in(tmp_path)
    assert (launch_client(tmp_path) if text is None else answer(tmp_path, text)) == first
    assert fleet_in(tmp_path) == fleet


@pytest.mark.parametrize("text", ["1", "2", "0\n1\n5,5", "0\n2\nnonsense\n77,1", "0\n3"])
def test_a_first_shot_that_may_have_been_counted_is_not_sent_again(text, tmp_path):
    first = launch_client(tmp_path)
    assert answer(tmp_path, text) != first


@pytest.mark.parametrize("deck", ["A2", "D6"])
def test_it_comes_back_to_an_ignored_first_shot_when_nothing_else_fits(deck):
    journal, ignored = move(None, Sight(None), "easy", never), Cell.parse(deck)
    journal = journal._replace(turns=(journal.turns[0]._replace(shot=ignored),))
    chart, report = Chart(), MISSED
    while chart.afloat:
        journal = move(journal, Sight(report), "easy", never)
        cell = journal.turns[-1].shot
        result = FLEET.answer(chart, cell)  # It refuses a repeated shot.
        chart, report = chart.after(cell, result), MISSED._replace(result=result)
    assert chart.sunk == FLEET.mask


@pytest.mark.parametrize("result", [Result.MISS, Result.HIT, None])
def test_answers_that_fit_no_fleet_still_get_new_shots(result):
    journal = Journal(new_heading("easy", "0", FLEET))
    for _ in range(100):
        journal = move(journal, Sight(MISSED._replace(result=result)), "easy", never)
    # It may ask again about a cell whose answer it is not sure of.
    assert len({turn.shot for turn in journal.turns}) >= (99 if result else 50)
    assert len(move(journal, Sight(MISSED), "easy", never).turns) == 101


def test_a_report_left_from_the_game_before_does_not_end_this_one():
    decks = cells_in(FLEET.mask)
    journal = Journal(new_heading("easy", "0", FLEET))
    journal = move(journal, Sight(Report(Result.MISS, tuple(decks[:10]))), "easy", never)
    going_on = Report(Result.MISS, (*decks[10:], cells_in(BOARD & ~FLEET.mask)[0]))
    assert move(journal, Sight(going_on), "easy", never).heading == journal.heading
    final = Report(Result.MISS, tuple(decks[10:]))
    assert move(journal, Sight(final), "easy", never).heading != journal.heading


def test_a_copy_of_an_entry_that_was_tried_once_gets_a_new_fleet(tmp_path):
    tried, copy = tmp_path / "tried", tmp_path / "copy"
    tried.mkdir()
    copy.mkdir()
    launch_client(tried)
    (copy / "Client.log").write_bytes((tried / "Client.log").read_bytes())
    launch_client(copy)
    assert fleet_in(copy) != fleet_in(tried)


def test_a_journal_cut_at_any_byte_keeps_every_whole_line():
    journal = None
    for report in (None, MISSED, Report(Result.HIT), Report(Result.SUNK)):
        journal = move(journal, Sight(report), "easy", never)
    text = journal.text()
    assert parse_journal(text) == journal
    for end in range(len(text)):
        whole_lines = text[: end + 1].count("\n")
        read = parse_journal(text[:end])
        assert (read and read.heading) == (journal.heading if whole_lines else None)
        assert parse_turns(text[:end]) == journal.turns[: max(whole_lines - 1, 0)]


@pytest.mark.parametrize(
    "damage",
    [lambda data: b"", lambda data: data[:-3], lambda data: data[9:], lambda data: b"\xff\0" * 999],
)
def test_a_damaged_journal_costs_neither_the_move_nor_the_fleet(damage, tmp_path, capsys):
    launch_client(tmp_path)
    fleet, log = fleet_in(tmp_path), tmp_path / "Client.log"
    answer(tmp_path, "0\n1\n0,0")
    log.write_bytes(damage(log.read_bytes()))
    shots = [answer(tmp_path, "0\n1\n0,0") for _ in range(5)]
    assert len(set(shots)) == 5
    assert fleet_in(tmp_path) == fleet
    assert capsys.readouterr().err == ""


@pytest.mark.parametrize(
    "name", ["Client.log", PAST_FILE, MEMORY_FILE, "result.txt", FLEET_FILES[1]]
)
def test_a_folder_in_the_place_of_a_file_does_not_stop_it(name, tmp_path):
    (tmp_path / name).mkdir()
    assert launch_client(tmp_path) in CELLS
    assert len(fleet_in(tmp_path).split()) == 10


def test_a_fault_of_its_own_still_leaves_a_shot(tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(launching, "move", lambda *_: 1 / 0)
    assert launch_client(tmp_path) in CELLS
    assert "ZeroDivisionError" in capsys.readouterr().err


@pytest.mark.slow
@given(st.lists(st.sampled_from([Result.MISS, Result.HIT, Result.SUNK, None]), max_size=12))
def test_any_answers_get_a_shot_that_has_had_no_sure_answer(results):
    journal = move(Journal(new_heading("easy", "0", FLEET)), Sight(None), "easy", never)
    for result in results:
        journal = move(journal, Sight(MISSED._replace(result=result)), "easy", never)
        assert journal.turns[-1].shot not in [cell for cell, sure in journal.answers if sure]


def test_it_remembers_a_fleet_from_game_to_game_in_one_folder(tmp_path, monkeypatch):
    # The client never hears where the last ship was, so some seeds take long to find that one.
    seeds = (f"{number:032x}" for number in range(99))
    monkeypatch.setattr("seabattle.contest.client.decisions._new_seed", lambda: next(seeds))
    games = [Game(KEEPING, tmp_path).play() for _ in range(4)]
    assert games[-1].chart.shot.bit_count() < 32
    past = Archive(str(tmp_path)).games()
    assert [game.own for game in past] == [game.fleet for game in games[:3]]
    assert list(past[0].shots) == list(dict.fromkeys(games[0].enemy))


@pytest.fixture(scope="module")
def remembering(tmp_path_factory):
    """A folder in which the client has played two games."""
    folder = tmp_path_factory.mktemp("remembering")
    for _ in range(2):
        Game(KEEPING, folder, client_loses=True).play()
    return folder


@pytest.mark.parametrize("name", [PAST_FILE, MEMORY_FILE])
@pytest.mark.parametrize(
    "damage",
    [lambda data: data[:-40], lambda data: data.replace(b"1", b"0"), lambda _: b"\xff" * 99],
)
def test_a_damaged_memory_costs_no_move(name, damage, remembering, tmp_path, capsys):
    for path in remembering.iterdir():
        shutil.copy(path, tmp_path)
    (tmp_path / name).write_bytes(damage((tmp_path / name).read_bytes()))
    (tmp_path / "result.txt").write_text("1")
    launch_client(tmp_path, "hard")
    assert Game(KEEPING, tmp_path, client_loses=True).play().launches > 1
    assert not capsys.readouterr().err


def test_the_archive_keeps_the_last_games_once_each(tmp_path):
    fleets = [generate("sequential", 1, number) for number in range(REMEMBERED + 2)]
    for fleet in fleets:
        turn = Turn(Answer(CELLS[0], Result.MISS), (), 0, CELLS[1])
        journal = Journal(new_heading("hard", "0", fleet), (turn,))
        for _again_after_a_kill in range(2):
            Archive(str(tmp_path)).add(journal)
    assert [game.own for game in Archive(str(tmp_path)).games()] == fleets[2:]
