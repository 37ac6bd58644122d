"""The prompt loop."""

import os
import re
import sys

import pytest

from tests.samples import FLEET, FLEET2, decks

PROMPT = "Enter the coordinates of the ship:"


def board(**rows):
    lines = [f"{n:<2} " + " ".join(rows.get(f"r{n}", "." * 10)) for n in range(1, 11)]
    return "\n".join(["   A B C D E F G H I J", *lines])


def typed(*lines):
    return "".join(f"{line}\n" for line in lines)


@pytest.fixture
def solo(sb, fleets):
    return lambda stdin, *more: sb(
        "play", "--mode=solo", "--plain", *fleets[2:], *more, stdin=stdin
    )


def test_solo_follows_the_assignment_to_the_letter(solo):
    played = solo(typed("d5", "d4"))
    assert played.status == 0
    assert played.out == typed(
        *(board(), "", "Game started!", PROMPT),
        *("", board(r5="...o......"), "", PROMPT),
        *("", board(r4="...x......", r5="...o......"), "", PROMPT),
    )
    assert "Game 1 is saved" in played.err


def test_solo_explains_a_bad_address_and_asks_again(solo):
    assert re.search(f"“z0” is not a cell.*\n{PROMPT}\n$", solo(typed("z0")).out)


def test_solo_ends_with_a_win(solo):
    out = solo(typed(*decks(FLEET2), "ignored")).out
    assert out.endswith("\nYou win!\n")
    assert (out.count(PROMPT), set(re.findall("[#-]", out))) == (20, set())


def test_solo_surrender_shows_the_ships_among_the_shots(solo):
    out = solo(typed("a1", "b1", "Surrender")).out
    assert "1  x o S . . S . . . S" in out.partition("What a shame…")[2]


def test_the_four_messages_are_russian_only_when_asked_by_name(solo, monkeypatch):
    monkeypatch.setenv("LANGUAGE", "ru")
    out = solo(typed("zz", "сдаюсь")).out
    assert all(text in out for text in ("Game started!", PROMPT, "What a shame…", "не клетка"))
    assert not re.search("[a-z]{3}", solo(typed("surrender"), "--lang", "ru").out)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_moves_may_come_from_a_file_as_windows_saves_it(solo, encoding):
    assert "1  . . x" in solo("в1\r\n".encode(encoding), "--letters", "ru").out


def test_a_lone_letter_that_cannot_be_guessed_needs_its_encoding_named(solo):
    move = "в1\r\n".encode("cp1251")
    assert "--encoding" in solo(move, "--letters", "ru").out
    assert "1  . . x" in solo(move, "--letters", "ru", "--encoding", "cp1251").out


def test_ships_are_placed_inside_the_loop(sb):
    lines = typed("A1-A4 C1", "B2", "undo", "J10", "remove j10", "help", "auto", "quit", "B1")
    out = sb("play", "--manual", stdin=lines).out
    assert "A1-A4 and B2 touch" in out
    events = sb("replay", "--json").json_lines
    assert [e["ship"] for e in events if e["type"] == "ship_removed"] == ["C1", "J10"]
    assert events[-1]["type"] == "fleet_confirmed"


def test_a_game_moves_between_the_loop_and_the_commands(sb, fleets):
    sb("new", *fleets)
    sb("fire", "A1")
    assert "fires at A2: sunk" in sb("play", stdin=typed("hint", "A2")).out
    assert [e["type"] for e in sb("replay", "--json").json_lines[-2:]] == ["hint_taken", "shot"]


def test_no_menu_goes_on_with_the_current_game_or_starts_another(sb):
    for lines in ("", "surrender", ""):
        sb("play", "--no-menu", stdin=lines)
    assert [game["phase"] for game in sb("list", "--json").json_lines] == ["battle", "over"]


def test_the_computers_seat_starts_no_game(sb):
    assert sb("play", "--mode", "hvc", "--player", 2).status == 1
    assert sb("list", "--json").out == ""


def test_two_people_on_one_pipe_never_see_a_fleet(sb):
    lines = typed(FLEET, FLEET2, "fleet", "B1", *decks(FLEET)[:-1])
    out = sb("play", "--mode", "hvh", "--manual", stdin=lines).out
    assert " S" not in out
    assert "G10-J10" not in out
    assert "Player 2 wins" in sb("play", stdin=decks(FLEET)[-1]).out


def test_computers_are_stepped_by_enter_or_play_at_once(sb):
    sb("play", "--mode", "cvc", "--level", "easy", "--paused", stdin=typed("", "3", "what"))
    assert sum(sb("show", "--json").json["shots"].values()) == 4
    assert " wins" in sb("play", stdin="all").out
    assert " wins" in sb("play", "--mode", "cvc", "--level", "easy").out


def read_until(stream, text):
    seen = ""
    while text not in seen:
        seen += (line := stream.readline())
        assert line, seen
    return seen


@pytest.mark.slow
def test_a_seat_waits_for_the_other_terminal_and_keeps_to_its_game(sb, start_sb, fleets):
    sb("new", "--mode", "hvh", *fleets)
    second = start_sb("play", "--player", 2)
    read_until(second.stdout, "Waiting for Player 1")
    sb("new")
    sb("fire", "B1", "--game", 1)
    assert "Player 1 fires at B1: miss" in read_until(second.stdout, "your shot")
    out, _err = second.communicate("J10\n", timeout=60)
    assert "Player 2 fires at J10: miss" in out
    assert second.returncode == 0


@pytest.mark.slow
def test_quitting_with_the_input_still_open_exits_cleanly(start_sb):
    loop = start_sb("play", "--mode", "solo")
    loop.stdin.write("quit\n")
    loop.stdin.flush()
    assert loop.wait(timeout=60) == 0


@pytest.mark.slow
@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
def test_at_one_keyboard_a_fleet_is_only_ever_on_a_screen_that_is_wiped(start_sb):
    ours, theirs = os.openpty()
    ends = dict.fromkeys(("stdin", "stdout", "stderr"), theirs)
    env = {"TERM": "xterm", "NO_COLOR": "1"}
    start_sb("play", "--plain", "--mode", "hvh", "--manual", env=env, **ends)
    os.close(theirs)
    seen = ""
    with os.fdopen(ours, encoding="utf-8", newline="\n") as screen:
        for prompt, answer in [
            *(("type a ship", line) for line in ("D4-D7", "auto", "auto")),
            ("your shot", "fleet"),
            ("to see", ""),
            ("to hide", ""),
            ("your shot", "quit"),
        ]:
            seen += read_until(screen, prompt)
            os.write(ours, f"{answer}\n".encode())
    private = r"\x1b\[\?1049h.*?\x1b\[2J.*?\x1b\[\?1049l"
    assert [" S" in part for part in re.findall(private, seen, re.S)] == [True] * 3
    assert not re.search(" S|D4", re.sub(private, "", seen, flags=re.S))
