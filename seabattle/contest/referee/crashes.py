"""Finding the function and the line in which a compiled bot has crashed.

Most languages print a trace of the calls, each in its own form. C and C++ print nothing, so a small
library, `crash_reporter.c`, is loaded into them to print the calls' addresses. Wine prints one
address too. The tool `addr2line` turns an address into a function and a line.
"""

import os
import re
import subprocess
import sys
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import cache
from pathlib import Path

from seabattle.contest.errors import RefereeError
from seabattle.contest.intake.runnable import on_path
from seabattle.contest.process.caching import made_once
from seabattle.contest.process.launching import Launch, Order
from seabattle.contest.process.runner import Runner, SupervisorLostError
from seabattle.contest.process.sandbox import read_start

_LOOK_UP_SECONDS = 10
_ADDRESSES = re.compile(
    rb"^(?:sb: crash|wine: Unhandled .{1,80}) at address((?: [0-9A-F]+\b)+)", re.M
)
_ASKED_FOR = re.compile(
    rb"\nsb: crash at address.*\n|^stack backtrace:\n(?:(?:  |note: ).*\n)*", re.M
)
"""The traces that the referee has asked for. They would push the bot's own words out of sight."""
_FILE, _LINE = r"(?P<file>[^\n:]{1,500}\.[A-Za-z]{1,4})", r"(?P<line>[1-9]\d{0,8})"
_TRACES = [
    re.compile(form, re.M)
    for form in (
        rf"^(?P<function>\S.{{0,500}}?) at (?=[/.]){_FILE}:{_LINE}",  # addr2line
        rf"^  at (?P<function>\S{{1,200}}) \(.{{0,500}}\] in {_FILE}:{_LINE}",  # Mono
        rf"^\tat (?P<function>[\w.$<>]{{1,200}})\({_FILE}:{_LINE}\)",  # Java
        rf"^(?P<function>\S{{1,200}})\(.{{0,500}}\)\n\t{_FILE}:{_LINE}",  # Go
        rf"^ {{1,9}}\d+: (?P<function>.{{1,200}})\n +at {_FILE}:{_LINE}",  # Rust
        rf"^  \$[0-9A-F]+  (?P<function>\S{{1,200}}),  line {_LINE} of {_FILE}",  # Free Pascal
    )
]
_LIBRARY_FILE = re.compile(r"/usr/|/rustc/|\?\?|.*/(include/c\+\+|src/runtime|mingw-w64[^/]*)/")


def reporting_crashes(order: Order) -> Order:
    """Make a bot's own compiled program say where it crashes, if the tools for that are here."""
    program = Path(order.command[0])
    if sys.platform != "linux" or not program.is_relative_to(order.folder):
        return order
    head = read_start(program, 2**16) or b""
    # The reporter is for 64-bit programs, and a sanitizer insists on being loaded first.
    if not head.startswith(b"\x7fELF\x02") or b"san.so" in head:
        return order
    order = replace(order, variables={**order.variables, "RUST_BACKTRACE": "1"})
    if reporter := _reporter():
        variables = {**order.variables, "LD_PRELOAD": str(reporter)}
        return replace(order, variables=variables).showing(reporter)
    return order


@cache
def _reporter() -> Path | None:
    """Build the reporter once for the user's cache. Without a C compiler, there is none."""
    source = Path(__file__).with_name("crash_reporter.c")

    def build(folder: Path) -> None:
        options = ["-shared", "-fPIC", "-O1", "-static-libgcc", "-o", f"{folder}/reporter.so"]
        subprocess.run(["cc", source, *options], capture_output=True, timeout=60, check=True)

    with suppress(OSError, subprocess.SubprocessError):
        version = os.uname().machine + source.read_text(encoding="utf-8")
        path = made_once("crash-reporter", version, build) / "reporter.so"
        return None if re.search("[ :]", str(path)) else path  # LD_PRELOAD splits at these.
    return None


def with_crash_site(launch: Launch, order: Order, runner: Runner) -> Launch:
    """End a failed launch's output with a line such as `at shoot (bot.cpp:12)`, if it is known."""
    output = _ASKED_FOR.sub(b"", launch.output)
    trace = _looked_up(launch.output, order, runner) + b"\n" + launch.output
    if site := next(_own_calls(trace.decode(errors="replace")), None):
        output = (output.rstrip() + f"\nat {site}\n".encode()).lstrip(b"\n")
    return replace(launch, output=output)


def _own_calls(trace: str) -> Iterator[str]:
    """Describe the calls in a trace that are not in a library, beginning with the innermost."""
    for form in _TRACES:
        for call in form.finditer(trace):
            if not _LIBRARY_FILE.match(call["file"]):
                yield f"{call['function']} ({Path(call['file']).name}:{call['line']})"


def _looked_up(output: bytes, order: Order, runner: Runner) -> bytes:
    """Have `addr2line` make a trace of the addresses in the output.

    It reads the bot's program, which cannot be trusted, so it runs as the bot does.
    """
    found, tool = _ADDRESSES.search(output), on_path("addr2line")
    named = (Path(order.folder, word) for word in order.command)
    own = [path for path in named if path.is_relative_to(order.folder) and read_start(path)]
    if found and tool and own:
        command = (str(tool), "-Cfipe", str(own[0]), *found[1].decode().split()[:100])
        look_up = replace(order, command=command, limit=_LOOK_UP_SECONDS, variables={})
        with suppress(RefereeError, SupervisorLostError):  # The bot may have ruined its folder.
            if isinstance(answer := runner.launch(look_up), Launch):
                return answer.output.replace(b" (inlined by) ", b"")
    return b""
