"""A compiled bot's crash names the function and the line."""

import shutil

import pytest

from seabattle.contest.intake.loading import load_bot
from seabattle.contest.intake.workshop import Workshop
from seabattle.contest.process.launching import Launch, Order
from seabattle.contest.referee.crashes import with_crash_site
from seabattle.contest.referee.program import ForfeitError
from seabattle.contest.referee.refereeing import Referee
from seabattle.contest.referee.rulings import ruling_text
from seabattle.contest.terms import Terms
from seabattle.rules.events import Player
from tests.contest.bots import has_sandbox, needs_linux

IN_A_LIBRARY = '#include <stdio.h>\nvoid aim(FILE *f) {\nfputs("1,1", f); fclose(f); }\n'
FULL_STACK = "int aim(int n) { volatile int a[99]; a[n % 99] = n; return aim(n + 1) * a[3]; }\n"


@needs_linux
@pytest.mark.skipif(not all(map(shutil.which, ("gcc", "addr2line"))), reason="it needs gcc")
@pytest.mark.parametrize(
    ("source", "site", "sandbox"),
    [
        (IN_A_LIBRARY + 'int main() { aim(fopen("no/such", "w")); }', "aim (bot.c:3)", True),
        (FULL_STACK + "int main() { return aim(0); }", "aim (bot.c:1)", False),
    ],
    ids=["in a library", "full stack"],
)
def test_a_crash_in_c_is_found_by_its_addresses(tmp_path, runner, source, site, sandbox):
    (tmp_path / "bot.c").write_text(source)
    referee = Referee(Terms(60, sandbox=sandbox and has_sandbox()))
    with (
        Workshop() as workshop,
        referee.seated(runner, load_bot(tmp_path, workshop), Player.ONE) as side,
        pytest.raises(ForfeitError) as raised,
    ):
        side.place()
    said = ruling_text(raised.value.event, "It")
    assert said.endswith(f"the signal SIGSEGV; its output ends: at {site}")


@pytest.mark.parametrize(
    ("trace", "site"),
    [
        (
            "  at System.Int32.Parse (System.String s) [0x00019] in <12b418a7>:0 \n"
            "  at Bot.Aim (System.String s) [0x00000] in /tmp/a/Bot.cs:12 \n",
            "Bot.Aim (Bot.cs:12)",
        ),
        (
            "\tat java.base/java.lang.Integer.parseInt(Integer.java:786)\n"
            "\tat Bot.aim(Bot.java:2)\n\tat Bot.main(Bot.java:3)\n",
            "Bot.aim (Bot.java:2)",
        ),
        (
            "panic({0x45, 0x46})\n\t/usr/lib/go/src/runtime/panic.go:884 +0x212\n"
            "main.aim(...)\n\t/tmp/a/bot.go:3\nmain.main()\n\t/tmp/a/bot.go:4 +0x1a\n",
            "main.aim (bot.go:3)",
        ),
        (
            "stack backtrace:\n   0: core::panicking::panic_fmt\n"
            "             at /rustc/598076/library/core/src/panicking.rs:80:14\n"
            "   1: bot::aim\n             at /tmp/a/main.rs:2:3\n",
            "bot::aim (main.rs:2)",
        ),
        ("Runtime error 216 at $40109A\n  $40109A  AIM,  line 3 of bot.pas\n", "AIM (bot.pas:3)"),
    ],
    ids=["C#", "Java", "Go", "Rust", "Pascal"],
)
def test_the_bots_own_call_is_taken_from_a_trace(runner, trace, site):
    order = Order(("bot",), "/nowhere", 1)
    launch = with_crash_site(Launch(0, 1, f"Oh no\n{trace}".encode()), order, runner)
    assert launch.output.startswith(b"Oh no\n")
    assert launch.output.endswith(f"\nat {site}\n".encode())


def test_other_output_is_left_as_it_is(runner):
    launch = Launch(0, 1, b"Fired at 3:4\nBegan at 12:30\n")
    assert with_crash_site(launch, Order(("bot",), "/nowhere", 1), runner) == launch
