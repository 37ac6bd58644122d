import pytest
from textual import events

from seabattle.tui.terminal import QuietParser

NOISE = [
    "\x1b[<32;NaN;NaNM",
    "\x1b[<0;NaN;NaNm",
    "\x1b[M mM",
    "\x1b[M \ufffd0",
    "\x1b[32;10;10M",
    "\x1b[?64;1;2;6;9;15;16;17;18;21;22;28;29c",
    "\x1b[8;24;80t",
    "\x1b[97:65:1114112u",
    "\x1b]11;rgb:0000/0000/0000\x07",
    "\x1bP>|tmux 3.3a\x1b\\",
]


def read(*pieces):
    parser = QuietParser()
    return [message for piece in pieces for message in parser.feed(piece)]


@pytest.mark.parametrize("noise", NOISE)
def test_an_unknown_sequence_presses_no_key_wherever_it_is_split(noise):
    for cut in range(2, len(noise) + 1):
        keys = read("a" + noise[:cut], noise[cut:] + "b\x1b[A")
        assert [key.key for key in keys] == ["a", "b", "up"], cut


def test_keys_clicks_and_pastes_get_through():
    key, click, paste, _next = read("\x1b[6~\x1b[<0;100", ";3M\x1b[200~c3\x1b[201~", "x")
    assert (key.key, type(click), click.x, paste.text) == ("pagedown", events.MouseDown, 99, "c3")


@pytest.mark.parametrize("text", ["c", "c3", "б10", "длинное имя из многих букв"])
def test_a_kitty_report_types_every_one_of_its_characters(text):
    report = f"\x1b[0;;{':'.join(str(ord(character)) for character in text)}u"
    for cut in range(2, len(report) + 1):
        keys = read(report[:cut], report[cut:] + "x")
        assert "".join(key.character for key in keys) == text + "x", cut
