import io

import pytest

from seabattle.errors import BadFileError
from seabattle.notation.files import SIZE_LIMIT, lines_of, parse_file, read_text
from seabattle.rules.fleet import Fleet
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


def test_the_rest_of_an_overlong_line_is_not_taken_for_another_line():
    assert list(lines_of(io.BytesIO(b"xxxxB1\nC2\n"), 4)) == ["xxxx", "C2\n"]


def test_a_file_over_the_limit_is_refused(tmp_path):
    (tmp_path / "f").write_bytes(FLEET.grid().encode().ljust(SIZE_LIMIT + 1))
    with pytest.raises(BadFileError, match="limit of 1 MB"):
        read_text(tmp_path / "f")


@pytest.mark.parametrize(
    ("name", "cause"), [("absent", "no file"), (".", "is a folder"), ("xlsx", "not a text file")]
)
def test_what_is_not_a_text_file_is_named(tmp_path, name, cause):
    (tmp_path / "xlsx").write_bytes(b"PK\x03\x04\x14\x00\x06\x00")
    with pytest.raises(BadFileError, match=cause):
        read_text(tmp_path / name)
