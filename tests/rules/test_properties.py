"""What holds for any sequence of commands, and for any text given to a parser."""

from contextlib import suppress
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from seabattle.errors import SeaBattleError
from seabattle.games.draft import Draft
from seabattle.notation.files import decode
from seabattle.rules.audit import BrokenRecordError, audit
from seabattle.rules.cells import CELLS, Cell, Letters
from seabattle.rules.chart import Chart, Result
from seabattle.rules.commands import Confirm, Fire, Place, Remove, Surrender, TakeHint
from seabattle.rules.events import Mode, Player, Shot
from seabattle.rules.fleet import Fleet
from seabattle.rules.game import Phase, replay
from seabattle.rules.placement import completion
from seabattle.rules.ships import Ship, parse_ships, positions
from seabattle.store.codec import from_row, to_row
from tests.samples import FLEET, FLEET2, battle, decks, setup

players, cells = st.sampled_from(Player), st.sampled_from(CELLS)
ships = st.integers(1, 5).flatmap(lambda length: st.sampled_from(positions(length)))
targets = cells | st.sampled_from([Cell.parse(c) for c in decks(FLEET) + decks(FLEET2)])
commands = st.one_of(
    st.builds(Place, players, st.tuples(ships)),
    st.builds(Remove, players, cells),
    st.builds(Confirm, players),
    st.builds(TakeHint, players, cells),
    st.builds(Fire, players, targets),
    st.tuples(st.just("fill"), players),
    st.tuples(st.just("volley"), st.lists(targets, min_size=10, max_size=40)),
)


def attempt(draft, command):
    match command:
        case ("fill", player):
            attempt(draft, Place(player, tuple(completion(draft.game.board(player).ships))))
            attempt(draft, Confirm(player))
        case ("volley", volley):
            for cell in volley:
                attempt(draft, Fire(draft.game.turn or Player.ONE, cell))
        case _:
            before = draft.game, len(draft.records)
            try:
                draft.play(command)
            except SeaBattleError:
                assert (draft.game, len(draft.records)) == before


@pytest.mark.slow
@settings(max_examples=60)
@given(st.booleans(), st.lists(commands, min_size=10, max_size=30), st.none() | players)
def test_any_commands_keep_the_invariants_and_replay_to_the_live_state(ready, moves, quitter):
    draft = battle() if ready else Draft(setup())
    for command in [*moves, *([Surrender(quitter)] if quitter else [])]:
        attempt(draft, command)
    game = draft.game
    for board in game.boards:
        chart = board.chart
        assert len(board.ships + tuple(completion(board.ships))) == 10
        assert not board.confirmed or Fleet(board.ships)
        assert (chart.hits | chart.sunk, chart.misses) == (
            chart.shot & board.decks,
            chart.shot & ~board.decks,
        )
        assert chart.sunk == sum(s.mask for s in board.ships if not s.mask & ~chart.shot)
        assert board.shots_taken == chart.shot.bit_count()
        assert not chart.shot or not game.placing
        assert chart.afloat or game.phase is Phase.OVER
    assert (game.turn is not None) == (game.phase is Phase.BATTLE)
    stored = [from_row(to_row(record)) for record in draft.records]
    assert stored == draft.records
    events = [record.event for record in stored]
    assert replay(events[0], events) == audit(events) == game


@given(st.integers(23, 30), st.sampled_from(Result), st.sampled_from([*Player, None]))
def test_the_audit_finds_any_changed_result_or_turn(index, result, turn):
    events = [
        r.event for r in battle(shots=["A1", "A2", "B1", "A1", "J10", "C1", "J5", "B9"]).records
    ]
    true = events[index]
    assert isinstance(true, Shot)
    events[index] = replace(true, result=result, turn=turn)
    if events[index] != true:
        with pytest.raises(BrokenRecordError, match=f"event {index + 1} "):
            audit(events)


@pytest.mark.parametrize(
    "draft", [battle(Mode.HVC, ["B1"]), battle(Mode.CONTEST), Draft(setup(Mode.SOLO))]
)
def test_the_audit_refuses_a_record_that_no_command_could_have_left(draft):
    with pytest.raises(BrokenRecordError, match="middle of a move"):
        audit([record.event for record in draft.records])


fragments = st.sampled_from([*"01.SXxo#-–,;\t\"' \n\rAJаВйKß²١_:", "10", "A1", "A1-A4", "\n" * 9])
noise = st.text() | st.lists(fragments).map("".join) | st.binary().map(decode)
samples = [FLEET.grid(), str(FLEET), str(Chart()), FLEET.grid().replace("0", ",")]


@st.composite
def damaged_samples(draw):
    text = draw(st.sampled_from(samples))
    at = draw(st.integers(0, len(text)))
    return text[:at] + draw(noise) + text[at + draw(st.integers(0, 12)) :]


@pytest.mark.slow
@settings(max_examples=400)
@given(noise | damaged_samples(), st.sampled_from(Letters))
def test_a_parser_refuses_or_gives_what_reads_back_the_same(text, letters):
    for kind in (Cell, Ship, Fleet):
        with suppress(SeaBattleError):
            value = kind.parse(text, letters)
            assert kind.parse(str(value)) == value
    with suppress(SeaBattleError):
        assert all(isinstance(ship, Ship) for ship in parse_ships(text, letters))
    with suppress(SeaBattleError):
        chart = Chart.parse(text)
        assert Chart.parse(str(chart)) == chart
