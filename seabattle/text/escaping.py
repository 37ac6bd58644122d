"""Keeping other people's text from acting on the terminal."""

import re
import unicodedata

# Controls, invisible formatting (such as a change of writing direction), lone surrogates, breaks.
_ACTIVE = {"Cc", "Cf", "Cs", "Zl", "Zp"}

_PICTURE = "[\u2190-\u2bff\U0001f000-\U0001faff]"
_TAG = "[\U000e0030-\U000e0039\U000e0061-\U000e007a]"
_SPELLING = (
    f"(?:(?<={_PICTURE})|(?<={_PICTURE}\ufe0f))\u200d(?={_PICTURE})"  # An emoji of several parts.
    f"|(?<=\U0001f3f4){_TAG}{{3,7}}\U000e007f"  # The flag of a region, such as Scotland.
    "|(?<=[\u0620-\u109f\u1780-\u18af])[\u200c\u200d]"  # Arabic, Persian, the scripts of India...
    "|(?<=[\u1820-\u18af])\u180e"  # The vowel separator of Mongolian.
)
"""Invisible characters in the places where they are a part of an emoji or of a word."""


def inert(text: str) -> str:
    """Make text safe to print on one line: each control character is spelled as an escape.

    A joiner is kept only where it changes how the text looks, so it cannot disguise a name.
    """
    if text.isprintable():
        return text
    kept = {at for found in re.finditer(_SPELLING, text) for at in range(*found.span())}
    return "".join(
        ascii(char)[1:-1] if at not in kept and unicodedata.category(char) in _ACTIVE else char
        for at, char in enumerate(text)
    )
