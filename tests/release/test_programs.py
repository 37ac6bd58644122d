"""A program written against the release keeps working. Later versions may only add."""

import pytest

from tests.contest.bots import needs_sh
from tests.release import surface

RELEASED = surface.released()


def test_every_command_and_option_is_still_taken():
    assert set(RELEASED["parameters"]) - set(surface.parameters()) == set()


def test_every_error_code_is_still_raised():
    assert set(RELEASED["error_codes"]) - surface.error_codes() == set()


@needs_sh
def test_a_script_gets_the_same_statuses_error_codes_and_keys(sb, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    surface.lay_out(tmp_path)
    for old, new in zip(RELEASED["answers"], surface.answers(sb), strict=True):
        assert new | {"keys": [key for key in new["keys"] if key in old["keys"]]} == old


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
