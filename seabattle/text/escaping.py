"""Keeping other people's text from acting on the terminal."""

import unicodedata

# Controls, invisible formatting (such as a change of writing direction), lone surrogates, breaks.
_ACTIVE = {"Cc", "Cf", "Cs", "Zl", "Zp"}


def inert(text: str) -> str:
    """Make text safe to print on one line: each control character is spelled as an escape."""
    if text.isprintable():
        return text
    return "".join(
        ascii(char)[1:-1] if unicodedata.category(char) in _ACTIVE else char for char in text
    )
