from itertools import product
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from seabattle.contest.errors import BadBotError
from seabattle.contest.faults import Fault, ProtocolError, parse_fleet, parse_shot, text_of
from seabattle.contest.file_protocol import Report, parse_report, report_text
from seabattle.contest.intake.manifest import Manifest, parse_manifest
from seabattle.notation.files import decode
from seabattle.rules.cells import CELLS, Cell
from seabattle.rules.chart import Result
from tests.samples import FLEET

GRID = FLEET.grid()
SPELLINGS = [
    lambda text: text.encode(),
    lambda text: (text + "\n\n").encode("utf-8-sig"),
    lambda text: (text + "\n").replace("\n", "\r\n").encode("utf-16"),
    lambda text: text.encode("utf-16-be"),
    lambda text: (" " + text.replace(",", " , ").replace("\n", " \r") + "\x1a").encode(),
]
NEARLY_RIGHT = st.text("0123456789,-+ \n\r\t\0x\ufeff٣²", max_size=30) | st.binary().map(text_of)


@pytest.mark.parametrize("spell", SPELLINGS)
def test_every_spelling_is_read_alike(spell):
    assert parse_shot(text_of(spell("3,7"))) == Cell(3, 7)
    assert parse_fleet(text_of(spell(GRID))) == FLEET
    report = Report(Result.MISS, (Cell(1, 2), Cell(3, 4)))
    assert parse_report(text_of(spell("0\n2\n1,2\n3,4"))) == report


def test_the_last_line_is_the_shot_and_digits_may_be_spaced():
    assert parse_shot("1,1\n2,2\n9,0\n") == Cell(9, 0)
    assert parse_fleet("\n".join(" ".join(row) for row in GRID.split())) == FLEET


@pytest.mark.parametrize(
    ("parse", "text", "fault"),
    [
        (parse_shot, " \n", Fault.EMPTY),
        (parse_shot, "B1", Fault.NOT_A_SHOT),
        (parse_shot, "3 7", Fault.NOT_A_SHOT),
        (parse_shot, "3,7,1", Fault.NOT_A_SHOT),
        (parse_shot, "٣,7", Fault.NOT_A_SHOT),
        (parse_shot, "9" * 5000 + ",1", Fault.NOT_A_SHOT),
        (parse_shot, "10,0", Fault.OFF_BOARD),
        (parse_shot, "0,-1", Fault.OFF_BOARD),
        (parse_fleet, str(FLEET), Fault.NOT_A_ROW),
        (parse_fleet, GRID + "0", Fault.NOT_A_ROW),
        (parse_fleet, GRID[:-11], Fault.ROW_COUNT),
        (parse_fleet, GRID[:-1] + "1", Fault.ILLEGAL_FLEET),
    ],
    ids=lambda value: str(getattr(value, "__name__", value))[:20],
)
def test_each_fault_has_its_name(parse, text, fault):
    with pytest.raises(ProtocolError) as raised:
        parse(text)
    assert raised.value.fault is fault


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32"])
@pytest.mark.parametrize("text", ["−1,5", "1,５", "б1,5", "1,5ж", "1;5", "(1,5)"])
def test_no_decoding_makes_a_shot_of_what_is_none(text, encoding):
    with pytest.raises(ProtocolError) as raised:
        parse_shot(text_of(text.encode(encoding)))
    assert (raised.value.fault, raised.value.evidence) == (Fault.NOT_A_SHOT, text)


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be", "utf-32-le", "cp1251"])
@pytest.mark.parametrize("text", ["“1,5”", "†1,5", "1,‰", "1,5М", "а1,5"])
def test_other_characters_in_a_file_with_no_mark_make_no_shot(text, encoding):
    assert ruling(parse_shot, text.encode(encoding)) is Fault.NOT_A_SHOT


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "utf-16-le", "cp1251", "cp866"])
def test_words_before_the_last_line_do_not_cost_the_shot(encoding):
    assert parse_shot(text_of("1 ход: стреляю\r\n3,7\r\n".encode(encoding))) == Cell(3, 7)


@pytest.mark.parametrize(
    "text",
    [
        GRID.replace("0", ".").replace("1", "S"),
        "My fleet\n" + GRID,
        "\n".join(",".join(row) for row in GRID.split()),
        "\n".join(f"{number} {row}" for number, row in enumerate(GRID.split())),
        "".join(GRID.split()),
    ],
    ids=range(5),
)
def test_the_other_ways_to_write_a_fleet_are_not_the_contests(text):
    with pytest.raises(ProtocolError) as raised:
        parse_fleet(text)
    assert raised.value.fault is Fault.NOT_A_ROW


RULINGS = {
    # As the first release ruled.
    parse_shot: {
        **dict.fromkeys(["3,7", " 3 , 7", "+3,07", "1,1\n3,7", "3,\xa07", "ход\n3,7"], Cell(3, 7)),
        **dict.fromkeys(["−1,5", "1,5ж", "б1,5", "3;7", "3,7\nготово"], Fault.NOT_A_SHOT),
        "10,3": Fault.OFF_BOARD,
        "  ": Fault.EMPTY,
    },
    parse_fleet: {
        **dict.fromkeys([GRID, GRID.replace("0", " 0"), GRID.replace("0", "0\xa0")], FLEET),
        **dict.fromkeys(["Флот\n" + GRID, GRID.replace("0", "о", 1)], Fault.NOT_A_ROW),
        GRID[:-11]: Fault.ROW_COUNT,
        GRID[:-1] + "1": Fault.ILLEGAL_FLEET,
    },
}
UNICODE = ["utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"]


def ruling(parse, data):
    try:
        return parse(text_of(data))
    except ProtocolError as error:
        return error.fault


@pytest.mark.parametrize("parse", RULINGS)
def test_the_ruling_does_not_depend_on_the_encoding_or_on_how_the_file_ends(parse):
    for text, expected in RULINGS[parse].items():
        ways = [("\ufeff", encoding) for encoding in UNICODE] + [("", "utf-8")]
        ways += [("", encoding) for encoding in UNICODE if text.isascii()]
        ways += [("", page) for page in ("cp1251", "cp866") if not {"−", "\xa0"} & set(text)]
        ends = ["", "\n", "\n\x1a", "\0", "\n\0"]
        for (mark, encoding), end, newline in product(ways, ends, ("\n", "\r\n")):
            data = (mark + text + end).replace("\n", newline).encode(encoding)
            assert ruling(parse, data) == expected, data


@pytest.mark.parametrize("encoding", UNICODE)
@pytest.mark.parametrize("text", ["\t9, 3\x1a", "9,3\0\0\0", " 9,3\x0c"])
def test_blanks_around_a_short_answer_do_not_cost_the_shot(text, encoding):
    assert ruling(parse_shot, text.encode(encoding)) == Cell(9, 3)


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("text", ["9,\xa03", "\xa09,3\xa0\n"])
def test_a_no_break_space_is_a_space_in_utf_16_with_no_mark(text, encoding):
    assert ruling(parse_shot, text.encode(encoding)) == Cell(9, 3)


@pytest.mark.parametrize("earlier", [b"", b"1,1\r\n", b"1,1\n", b"a\n", "ход\r\n".encode("cp866")])
@pytest.mark.parametrize("encoding", UNICODE)
def test_a_shot_may_be_appended_in_another_encoding(earlier, encoding):
    assert ruling(parse_shot, earlier + "3,7\r\n".encode(encoding)) == Cell(3, 7)


@pytest.mark.parametrize("parse", RULINGS)
def test_stray_bytes_never_make_another_shot_or_fleet(parse):
    rng = Random(1)
    for text, expected in [*RULINGS[parse].items()] * 30:
        data = (rng.choice(["", "\ufeff"]) + text).encode(rng.choice(UNICODE))
        found = ruling(parse, data + bytes(rng.choices(b"\0\n\x1a\xa0\xff", k=rng.randint(1, 2))))
        assert found == expected or isinstance(found, Fault), data


def test_only_a_miss_lists_the_shots():
    shots = [Cell(3, 4), Cell(0, 9)]
    assert report_text(Result.MISS, shots) == "0\n2\n3,4\n0,9"
    assert report_text(Result.MISS, []) == "0\n0"
    assert [report_text(each, shots) for each in (Result.HIT, Result.SUNK)] == ["1", "2"]


@given(st.sampled_from(Result), NEARLY_RIGHT)
def test_lines_that_cannot_be_read_never_cost_the_answer(result, rest):
    report = parse_report(f"{report_text(result, [Cell(1, 2)])}\n{rest}")
    assert report.result is result
    assert result is not Result.MISS or report.shots[0] == Cell(1, 2)


@given(NEARLY_RIGHT)
def test_any_text_is_a_shot_or_a_named_fault(text):
    parse_report(text)
    try:
        outcome = parse_shot(text)
    except ProtocolError as error:
        outcome = error.fault
    assert outcome in (*CELLS, Fault.EMPTY, Fault.NOT_A_SHOT, Fault.OFF_BOARD)


@given(st.integers(0, len(GRID)), st.integers(0, 3), NEARLY_RIGHT)
def test_an_edited_grid_is_the_fleet_that_its_digits_show_or_a_fault(at, cut, insert):
    text = GRID[:at] + insert + GRID[at + cut :]
    try:
        fleet = parse_fleet(text)
    except ProtocolError:
        return
    assert [char for char in text if char.isalnum()] == list("".join(fleet.grid().split()))


def test_a_manifest_from_notepad():
    text = 'name = " Вася "\r\ncommand = ["python3", "бот.py"]\r\nfirst_result = false'
    for encoding in ("utf-8-sig", "utf-16", "cp1251"):
        assert parse_manifest(decode(text.encode(encoding))) == Manifest(
            "Вася", ("python3", "бот.py"), first_result=False
        )


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ("name = “x”", "straight quotes"),
        ('command = ["C:\\Users\\bot.exe"]', "write / in paths"),
        ('comand = ["x"]', "comand"),
        ('command = "python3 bot.py"', "list of words"),
        ("command = []", "list of words"),
        ('command = ["a\\u0000"]', "list of words"),
        ("name = 5", "“name”"),
        ('first_result = "no"', "true or false"),
        ("name = " + "[" * 5000, "not TOML"),
    ],
    ids=lambda value: value[:20],
)
def test_a_bad_manifest_is_refused_with_its_cause(text, named):
    with pytest.raises(BadBotError) as raised:
        parse_manifest(text)
    assert named in str(raised.value)


WORDS = [
    "name",
    "command",
    "first_result",
    "=",
    '"a"',
    '""',
    "[",
    "]",
    ",",
    "\n",
    "1",
    "true",
    "{}",
]


@given(st.lists(st.sampled_from(WORDS), max_size=9).map(" ".join) | st.text())
def test_any_manifest_is_usable_or_refused(text):
    try:
        manifest = parse_manifest(text)
    except BadBotError:
        return
    assert manifest.command is None or manifest.command[0]
    assert manifest.name is None or manifest.name.strip()
