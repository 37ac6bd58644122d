"""Textual's driver of a Unix terminal, made to bear any bytes and the terminal's loss."""

import os
from codecs import getincrementaldecoder
from select import select
from signal import SIGHUP

from textual.drivers.linux_driver import LinuxDriver

from seabattle.tui.parser import QuietParser


class UnixDriver(LinuxDriver):
    def run_input_thread(self) -> None:
        parser, decoder = QuietParser(), getincrementaldecoder("utf-8")("replace")
        while not self.exit_event.is_set():
            text = decoder.decode(self._read()) if select([self.fileno], [], [], 0.1)[0] else ""
            for message in (*(parser.feed(text) if text else ()), *parser.tick()):
                self.process_message(message)

    def stop_application_mode(self) -> None:
        # After a resize, tmux spills what is left on this screen into the shell's.
        self.write("\x1b[0m\x1b[2J")
        super().stop_application_mode()

    def _read(self) -> bytes:
        try:
            if data := os.read(self.fileno, 4096):
                return data
        except OSError:
            pass
        # The terminal is gone. Every move is saved, and an orderly exit would hang in drawing.
        os._exit(128 + SIGHUP)
