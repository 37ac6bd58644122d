"""Reading a terminal's input.

Textual takes an escape sequence that it does not know for typed keys, so a garbled mouse report
that ends in `M` would take a hint. Here such a sequence is dropped.
"""

import re
from collections.abc import Iterable
from contextlib import suppress
from time import monotonic

from textual._xterm_parser import BRACKETED_PASTE_END, BRACKETED_PASTE_START, XTermParser
from textual.message import Message

# The kinds of sequence are those of https://invisible-island.net/xterm/ctlseqs/ctlseqs.html
_WHOLE = re.compile(
    r"""\x1b(?: \[M [^\x1b]{0,3}                            # an old-style mouse report
              | \[< [^Mm\x1b]* [Mm]?                        # a mouse report, perhaps with NaN in it
              | \[\[? [0-?]* [ -/]* [@-~]?                  # a key, or any other report
              | [\]P_^] [^\x07\x1b]* (?: \x07 | \x1b\\ )    # a string
            )""",
    re.VERBOSE,
)
_BEGUN = re.compile(
    r"\x1b(?:\[(?:M[^\x1b]{0,2}|<[^Mm\x1b]*|\[?[0-?]*[ -/]*)|[\]P_^][^\x07\x1b]*\x1b?)\Z"
)
_PATIENCE = 0.3
"""Seconds for the rest of a sequence to arrive."""


class QuietParser(XTermParser):
    _begun = ""
    _begun_at = 0.0

    def feed(self, data: str) -> Iterable[Message]:
        text = self._begun + data if monotonic() - self._begun_at < _PATIENCE else data
        cut = begun.start() if (begun := _BEGUN.search(text)) else len(text)
        self._begun, self._begun_at = text[cut:], monotonic()
        clean = _WHOLE.sub(lambda found: found[0] if _is_known(found[0]) else "", text[:cut])
        return super().feed(clean) if clean else ()  # To Textual, no text is the end of the input.


def _is_known(sequence: str) -> bool:
    if sequence in (BRACKETED_PASTE_START, BRACKETED_PASTE_END):
        return True
    with suppress(ValueError, OverflowError):
        return len(list(XTermParser().feed(sequence))) == 1
    return False
