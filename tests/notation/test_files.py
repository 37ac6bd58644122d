"""Files and streams in every usual encoding are decoded, or refused with the option to use."""

import io
import subprocess
import sys
from random import Random

import pytest

from seabattle.errors import BadFileError, SeaBattleError
from seabattle.notation.files import SIZE_LIMIT, lines_of, parse_file
from seabattle.rules.fleet import Fleet
from seabattle.rules.placement import uniform_ships
from seabattle.text.prompts import Word
from tests.samples import FLEET

ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1251", "cp866"]
LIST = "\r\n".join(ship.name("ru") for ship in FLEET.ships)


@pytest.mark.parametrize("encoding", ENCODINGS)
@pytest.mark.parametrize(
    "text", [LIST, LIST.lower(), "Мой флот\r\n" + LIST, "ФЛОТ\n" + LIST.lower()]
)
def test_a_russian_list_reads_the_same_in_every_encoding(tmp_path, encoding, text):
    (tmp_path / "f").write_bytes(text.encode(encoding))
    assert parse_file(tmp_path / "f", Fleet.parse) == FLEET


@pytest.mark.parametrize("encoding", ENCODINGS)
def test_a_stream_is_decoded_like_a_file(encoding):
    stream = io.BytesIO("б1\r\nсдаюсь".encode(encoding))
    assert list(lines_of(stream, 100)) == ["б1\n", "сдаюсь"]


@pytest.mark.parametrize("encoding", ["cp1251", "cp866"])
def test_every_line_that_a_player_may_redirect_is_read(encoding):
    lines = [f"{letter}{row}\n" for letter in "абвгдежзикАБВГДЕЖЗИК" for row in (1, 10)]
    lines += [f"{spelling}\n" for word in Word for spelling in word.value]
    assert list(lines_of(io.BytesIO("".join(lines).encode(encoding)), 100)) == lines


@pytest.mark.parametrize("encoding", ["cp1251", "cp866"])
def test_a_short_list_is_its_fleet_or_the_refusal_names_the_option(tmp_path, encoding):
    refusals = []
    for seed in range(30):
        fleet = Fleet(uniform_ships(Random(seed)))
        text = " ".join(ship.name("ru") for ship in fleet.ships).lower()
        (tmp_path / "f").write_bytes(text.encode(encoding))
        try:
            assert parse_file(tmp_path / "f", Fleet.parse) == fleet
        except SeaBattleError as error:
            refusals.append(str(error))
        assert parse_file(tmp_path / "f", Fleet.parse, encoding=encoding) == fleet
    assert len(refusals) <= 2
    assert all("--encoding" in refusal for refusal in refusals)


def test_a_wrong_guess_is_named_and_can_be_put_right(sb, tmp_path):
    (tmp_path / "f").write_bytes(LIST.encode("koi8-r"))
    with pytest.raises(SeaBattleError, match=r"read as cp\d+: .* --encoding"):
        parse_file(tmp_path / "f", Fleet.parse)
    assert sb("new", "--fleet", str(tmp_path / "f"), "--encoding", "koi8-r").status == 0
    assert "not in utf-8" in sb("new", "--fleet", str(tmp_path / "f"), "--encoding", "utf-8").err
    assert sb("new", "--fleet", str(tmp_path / "f"), "--encoding", "hex").status == 2


def test_a_guess_is_named_for_a_short_text_with_the_end_mark_of_dos(tmp_path):
    (tmp_path / "f").write_bytes("б1-б4\r\n\x1a".encode("cp866"))
    with pytest.raises(SeaBattleError, match=r"read as \S+: .* --encoding"):
        parse_file(tmp_path / "f", Fleet.parse)


def test_no_guess_is_named_for_plain_ascii(tmp_path):
    (tmp_path / "f").write_text("#####.....\n" * 2 + "..........\n" * 8)
    with pytest.raises(SeaBattleError) as raised:
        parse_file(tmp_path / "f", Fleet.parse)
    assert "--encoding" not in str(raised.value)


def test_redirected_moves_take_an_encoding_too(sb):
    def play(*options):
        return sb("play", "--mode", "solo", "--letters", "ru", *options, stdin=moves)

    moves = "з1\n".encode("koi8-r")
    assert "--encoding" in play().out
    assert "--encoding" not in play("--encoding", "koi8-r").out
    assert "not in utf-8" in play("--encoding", "utf-8").err


@pytest.mark.parametrize("encoding", ["utf-8", "cp1251", "cp866"])
def test_the_zero_that_ends_a_string_in_c_is_passed_over(encoding):
    stream = io.BytesIO("б1\nсдаюсь\0".encode(encoding))
    assert list(lines_of(stream, 100, encoding)) == ["б1\n", "сдаюсь"]


def test_a_late_line_in_another_encoding_is_refused_or_reported():
    data, guesses = b"B1\n" * 5000 + "Аня\n".encode("cp1251"), []
    with pytest.raises(BadFileError, match="--encoding"):
        list(lines_of(io.BytesIO(data), 100))
    assert len(list(lines_of(io.BytesIO(data), 100, on_guess=guesses.append))) == 5001
    assert guesses == ["utf-8"]


def test_the_rest_of_an_overlong_line_is_not_taken_for_another_line():
    assert list(lines_of(io.BytesIO(b"xxxxB1\nC2\n"), 4)) == ["xxxx", "C2\n"]


def test_a_file_over_the_limit_is_refused(tmp_path):
    (tmp_path / "f").write_bytes(FLEET.grid().encode().ljust(SIZE_LIMIT + 1))
    with pytest.raises(BadFileError, match="limit of 1 MB"):
        parse_file(tmp_path / "f", str)


@pytest.mark.parametrize(
    ("name", "cause"), [("absent", "no file"), (".", "is a folder"), ("xlsx", "not a text file")]
)
def test_what_is_not_a_text_file_is_named(tmp_path, name, cause):
    (tmp_path / "xlsx").write_bytes(b"PK\x03\x04\x14\x00\x06\x00")
    with pytest.raises(BadFileError, match=cause):
        parse_file(tmp_path / name, str)


def test_the_detector_is_not_loaded_until_there_is_a_file():
    spy = "import sys, seabattle.cli.playing; sys.exit('chardet' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", spy], check=False).returncode == 0
