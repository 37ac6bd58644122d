import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from seabattle.text.columns import table, width
from seabattle.text.escaping import inert

ZWJ, ZWNJ, AS_EMOJI = "\u200d", "\u200c", "\ufe0f"
SCOTLAND = "🏴" + "".join(chr(0xE0000 + ord(letter)) for letter in "gbsct\x7f")
EMOJI = [
    f"🏴{ZWJ}☠{AS_EMOJI}",
    ZWJ.join("👨👩👧👦"),
    f"👩🏽{ZWJ}💻",
    f"🏳{AS_EMOJI}{ZWJ}🌈",
    f"🙂{ZWJ}↔{AS_EMOJI}",
    SCOTLAND,
]
WORDS = [f"علی{ZWNJ}رضا", f"ශ්{ZWJ}රී", f"क्{ZWNJ}ष", f"അവന്{ZWJ}", "ᠬᠠᠷ\u180eᠠ"]


@pytest.mark.parametrize("name", EMOJI + WORDS)
def test_the_joiners_of_emoji_and_of_words_are_kept_even_beside_a_control(name):
    assert inert(name) == name
    assert inert(f"\x1b{name}\u202e") == rf"\x1b{name}\u202e"


@pytest.mark.parametrize(
    ("name", "shown"),
    [
        (f"an{ZWJ}na", r"an\u200dna"),
        (f"ан{ZWNJ}на", r"ан\u200cна"),
        (f"🐙{ZWJ}", r"🐙\u200d"),
        (f"🐙{ZWJ}{ZWJ}🐙", r"🐙\u200d\u200d🐙"),
        (f"a{SCOTLAND[-2:]}", r"a\U000e0074\U000e007f"),
        ("ع\u061c\u200f\u2067", r"ع\u061c\u200f\u2067"),
    ],
)
def test_an_invisible_character_that_joins_nothing_is_spelled_out(name, shown):
    assert inert(name) == shown


@given(st.lists(st.sampled_from([*EMOJI, *WORDS, ZWJ]) | st.characters(categories=["C", "Z"])))
def test_no_control_and_no_change_of_direction_is_left(parts):
    shown = inert("".join(parts))
    left = {char for char in shown if unicodedata.category(char) in ("Cc", "Cf", "Zl", "Zp")}
    assert all(char in f"{ZWJ}{ZWNJ}\u180e" or char > "\U000e0020" for char in left)
    assert inert(shown) == shown


def test_a_joined_emoji_takes_two_cells_in_a_table():
    lines = table([[inert(name), "|"] for name in ("ab", *EMOJI)], headed=False)
    assert {width(line) for line in lines} == {5}
