"""Which forfeits are told together, as having one cause."""

import pytest

from seabattle.contest.faults import Fault
from seabattle.contest.referee.rulings import cause_key
from seabattle.rules.events import Forfeited, Player, Reason


def key(reason, detail=None, evidence=None, move=1, cpu_ms=None):
    return cause_key(Forfeited(Player.ONE, reason, move, 5, detail, evidence, cpu_ms=cpu_ms))


def fleet(*rows):
    digits = "".join(row.ljust(10, "0") for row in rows).ljust(100, "0")
    return key(Reason.BAD_FLEET, Fault.ILLEGAL_FLEET, digits, move=0)


def test_different_mistakes_are_different_causes():
    keys = [
        key(Reason.CRASH, Fault.SIGNAL, "SIGSEGV"),
        key(Reason.CRASH, Fault.SIGNAL, "SIGABRT"),
        key(Reason.CRASH, Fault.EXIT_STATUS, "3"),
        key(Reason.CRASH, Fault.EXIT_STATUS, "1"),
        key(Reason.BAD_SHOT, Fault.OFF_BOARD, "10,3"),
        key(Reason.BAD_SHOT, Fault.NOT_A_SHOT, "hello"),
        key(Reason.OVER_LIMIT, "memory", "1024"),
        key(Reason.OVER_LIMIT, "disk", "1024"),
        fleet("1"),
        fleet("11", "1"),
    ]
    assert len(set(keys)) == len(keys)


@pytest.mark.parametrize(
    ("one", "two"),
    [
        ((Reason.CRASH, Fault.SIGNAL, "SIGSEGV", 0), (Reason.CRASH, Fault.SIGNAL, "SIGSEGV", 7)),
        ((Reason.BAD_SHOT, Fault.OFF_BOARD, "10,3"), (Reason.BAD_SHOT, Fault.OFF_BOARD, "4,11")),
        ((Reason.REPEATED_SHOT, None, "1,1"), (Reason.REPEATED_SHOT, None, "2,2")),
        ((Reason.TIMEOUT, None, "1000", 1, 990), (Reason.TIMEOUT, None, "1000", 2, 970)),
    ],
)
def test_the_cell_the_move_and_the_time_do_not_make_another_cause(one, two):
    assert key(*one) == key(*two)


def test_the_same_mistake_in_two_fleets_is_one_cause():
    assert fleet("11", "1") == fleet("", "0011", "001")
