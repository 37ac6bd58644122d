"""A program written against the release keeps working. Later versions may only add."""

import pytest

from tests.contest.bots import needs_sh
from tests.release import surface

RELEASED = surface.released()
CORRECTED = {"replay --boards --until 30": ["ship_placed.ship: str"]}
"""What the release was wrong to print: here, a sunk ship in its place among the hidden ones."""


def test_every_command_and_option_is_still_taken():
    assert set(RELEASED["parameters"]) - set(surface.parameters()) == set()


def test_every_error_code_is_still_raised():
    assert set(RELEASED["error_codes"]) - surface.error_codes() == set()


@needs_sh
@pytest.mark.slow
def test_a_script_gets_the_same_statuses_error_codes_and_keys(sb, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    surface.lay_out(tmp_path)
    for old, new in zip(RELEASED["answers"], surface.answers(sb), strict=True):
        assert new | {"keys": []} == old | {"keys": []}
        lost = [key for key in old["keys"] if key not in new["keys"]]
        assert lost == CORRECTED.get(old["command"], []), old["command"]


@pytest.mark.parametrize(("name", "old"), RELEASED["library"].items())
def test_every_call_of_the_library_is_still_taken(name, old):
    new = surface.library()[name]
    assert new.get("value") == old.get("value")
    assert set(new.get("bases", ())) >= set(old.get("bases", ()))
    was, now = old.get("parameters", []), new.get("parameters", [])
    assert [each for each in now if each in was] == was
    in_order = [each for each in was if each[1] != "KEYWORD_ONLY"]
    assert now[: len(in_order)] == in_order
    assert [each for each in now if each not in was and each[2] is None] == []
