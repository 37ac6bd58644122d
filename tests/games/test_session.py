"""What a session lets its viewer do."""

from functools import partial
from unittest.mock import Mock

import pytest

from seabattle import Cell, Rules, SeaBattleError
from seabattle.coach.advice import take_hint
from seabattle.games import saved_game as saved
from seabattle.games.saves import Options, Saves
from seabattle.games.session import Placement
from seabattle.games.snapshot import Action
from seabattle.rules.events import HintTaken, Mode, Player, Shot
from tests.samples import battle

ONE, TWO = Player


def refusal(call, *arguments):
    with pytest.raises(SeaBattleError) as refused:
        call(*arguments)
    return refused.value.code


def test_a_move_gives_the_events_that_it_caused(store):
    battle(Mode.HVC).save(store)
    session = Saves(store).open()
    before = session.snapshot.version
    caused = session.fire(Cell.parse("B1"))
    assert [entry.seq for entry in caused] == list(range(before + 1, session.snapshot.version + 1))
    assert [entry.event.player for entry in caused] == [ONE, *[TWO] * (len(caused) - 1)]
    assert len(caused) > 1
    assert all(isinstance(entry.event, Shot) for entry in caused)


def test_each_seat_is_told_what_is_due_and_hears_the_others_move(store):
    Saves(store).start(Options(Mode.HVH, manual=True, first=TWO))
    one, two, both = (Saves(store, seat).open() for seat in (ONE, TWO, None))

    def due():
        return [(each.refresh(), each.snapshot.action)[1] for each in (one, two, both)]

    assert due() == [Action.PLACE] * 3
    caused = one.place(Placement(auto=True))
    assert [entry.seq for entry in two.refresh()] == [entry.seq for entry in caused]
    assert due() == [Action.WAIT, Action.PLACE, Action.PLACE]
    both.place(Placement(auto=True))
    assert due() == [Action.WAIT, Action.FIRE, Action.FIRE]
    one.surrender()
    assert due() == [Action.NONE] * 3


def test_only_a_shared_session_may_act_or_look_for_either_player(store):
    battle().save(store)
    second, shared = Saves(store, TWO).open(), Saves(store).open()
    assert refusal(second.look, ONE) == refusal(second.fire, Cell(0, 0), ONE) == "not_your_seat"
    assert refusal(second.fire, Cell(0, 0)) == "not_your_turn"
    assert [bool(shared.look(TWO).view.boards[each].ships) for each in Player] == [False, True]


def test_a_hint_is_granted_off_turn_and_is_on_record(store):
    Saves(store).start(Options(Mode.HVH, rules=Rules.named("quick")))
    session = Saves(store, TWO).open()
    hint = take_hint(session)
    assert Saves(store).open().snapshot.events[-1] == HintTaken(TWO, hint.cell)


def test_both_players_asking_for_a_rematch_get_one_game_with_the_same_rules(store):
    Saves(store).start(Options(Mode.HVH, rules=Rules.named("salvo"))).surrender()
    sessions = [Saves(store, seat).open() for seat in Player]
    one, two = (session.rematch().snapshot for session in sessions)
    assert (one.id, two.id, one.setup.first, one.setup.rules.name) == (2, 2, TWO, "salvo")


def test_a_rematch_keeps_the_placing_by_hand_unless_told_otherwise(sb):
    sb("new", "--manual", "--rules=quick", "--level=easy"), sb("place", "--auto")
    phases = []
    for options in ((), (), ("--no-manual",), (), ("--manual",)):
        sb("surrender")
        phases.append(sb("rematch", "--json", *options).json["phase"])
    assert phases == ["placing", "placing", "battle", "battle", "placing"]


def test_the_rules_are_told_by_their_name(sb):
    assert sb("rules", "Western").out == sb("rules", "--rules=western").out != sb("rules").out
    assert sb("rules", "quick", "--size=8", "--json").json["rules"]["ships"] == [3, 2, 2, 1, 1]
    assert sb("rules", "quick", "--rules=salvo").status == sb("rules", "chess").status == 2


def test_the_farewell_names_the_seat(sb):
    sb("new", "--mode", "hvh")
    assert "sb play --game 1 --player 2" in sb("play", "--player", 2, stdin="quit").err


def test_only_the_ships_that_a_person_chose_are_marked_as_theirs(sb):
    sb("new", "--manual")
    sb("place", "A1-A4", "--auto")
    sb("surrender")
    assert [e["ship"] for e in sb("export").json_lines if e.get("by_hand")] == ["A1-A4"]
    assert sb("verify").status == 0


def test_the_current_game_is_replayed_once_and_not_at_all_to_leave_it(store, sb, monkeypatch):
    battle().save(store)
    monkeypatch.setattr(saved, "audit", audit := Mock(wraps=saved.audit))
    assert "Game 1 is left unfinished" in sb("new", "--mode", "hvh").out
    assert Saves(store, TWO).current(strict=True).snapshot.view.viewer is TWO
    assert audit.call_count == 1


def test_a_seat_that_no_person_holds_is_refused_only_if_the_game_goes_on(store):
    battle(Mode.HVC).save(store)
    assert refusal(partial(Saves(store, TWO).current, strict=True)) == "not_human"
    Saves(store).open().surrender()
    assert Saves(store, TWO).current(strict=True) is None
