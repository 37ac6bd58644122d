"""Keeping other people's text from acting on the terminal."""

import unicodedata

# Controls, invisible formatting (such as a change of writing direction), lone surrogates, breaks.
_ACTIVE = {"Cc", "Cf", "Cs", "Zl", "Zp"}


def inert(text: str) -> str:
    """The text on one line, with each character that could do something spelled as an escape."""
    if text.isprintable():
        return text
    return "".join(
        ascii(char)[1:-1] if unicodedata.category(char) in _ACTIVE else char for char in text
    )
