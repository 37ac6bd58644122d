"""Corrections to the way in which Textual reads a terminal.

Left to itself, Textual has three faults that a player would meet:

- It takes an escape sequence that it does not know for typed keys. A garbled mouse report ends in
  `M`, and so would take a hint.
- It crashes on a byte that is not UTF-8.
- It keeps a core busy for ever if the terminal is closed and no signal says so.

Textual has no public way to change any of this, so `pyproject.toml` pins the tested version.
"""

import os
import re
import signal
import sys
from codecs import getincrementaldecoder
from collections.abc import Iterable
from contextlib import suppress
from select import select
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
_KITTY_TEXT = re.compile(r"(\x1b\[[\d:]*;[\d:]*;)([\d:]+)u")
"""A key report of kitty's protocol, and the code points of the text that the key types."""
_PATIENCE = 0.3
"""How many seconds the rest of a sequence may take to arrive."""


class QuietParser(XTermParser):
    """Textual's parser of input, which is given only the escape sequences that it understands."""

    _begun = ""
    _begun_at = 0.0

    def feed(self, data: str) -> Iterable[Message]:
        text = self._begun + data if monotonic() - self._begun_at < _PATIENCE else data
        cut = begun.start() if (begun := _BEGUN.search(text)) else len(text)
        self._begun, self._begun_at = text[cut:], monotonic()
        whole = _KITTY_TEXT.sub(_one_report_a_character, text[:cut])
        clean = _WHOLE.sub(lambda found: found[0] if _is_known(found[0]) else "", whole)
        return super().feed(clean) if clean else ()  # To Textual, no text is the end of the input.


def _one_report_a_character(report: re.Match[str]) -> str:
    """Split a report of several characters, since Textual gives up on a long sequence."""
    return "".join(f"{report[1]}{code}u" for code in report[2].split(":"))


def _is_known(sequence: str) -> bool:
    if sequence in (BRACKETED_PASTE_START, BRACKETED_PASTE_END):
        return True
    with suppress(ValueError, OverflowError):
        return len(list(XTermParser().feed(sequence))) == 1
    return False


if sys.platform == "win32":
    from textual.drivers import win32
    from textual.drivers.windows_driver import WindowsDriver

    win32.XTermParser = QuietParser  # This driver has no other place for a parser.
    TerminalDriver = WindowsDriver
else:
    from textual.drivers.linux_driver import LinuxDriver

    class TerminalDriver(LinuxDriver):
        """Textual's driver of a Unix terminal, with a loop of our own that reads the input."""

        def run_input_thread(self) -> None:
            parser, decoder = QuietParser(), getincrementaldecoder("utf-8")("replace")
            while not self.exit_event.is_set():
                text = decoder.decode(self._read()) if select([self.fileno], [], [], 0.1)[0] else ""
                for message in (*parser.feed(text), *parser.tick()) if text else parser.tick():
                    self.process_message(message)

        def stop_application_mode(self) -> None:
            # After a resize, tmux spills what is left on this screen into the shell's.
            self.write("\x1b[0m\x1b[2J")
            super().stop_application_mode()

        def _read(self) -> bytes:
            with suppress(OSError):
                if data := os.read(self.fileno, 4096):
                    return data
            # The terminal is gone. Every move is saved, and an orderly exit would hang in drawing.
            os._exit(128 + signal.SIGHUP)
