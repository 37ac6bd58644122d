"""One run of `sb`: from the arguments to the exit status."""

import os
from collections.abc import Sequence
from itertools import islice

import typer

from seabattle.cli import output
from seabattle.cli.app import build_app
from seabattle.cli.usage import usage_error_text
from seabattle.errors import SeaBattleError
from seabattle.store import appended, passed_over
from seabattle.text import language
from seabattle.text.language import _
from seabattle.text.refusals import refusal_text

DONE, REFUSED, USAGE, FAILED_AFTER_SAVING, INTERRUPTED = 0, 1, 2, 3, 130


def run(arguments: Sequence[str]) -> int:
    """Run `sb` with these arguments, and give its exit status."""
    output.prepare_streams()
    language.use(language.language_of(os.environ.get("SB_LANG", "")))
    appended.clear()
    passed_over.clear()
    try:
        return _status(arguments, as_json="--json" in arguments)
    finally:
        output.abandon_streams()


def _status(arguments: Sequence[str], *, as_json: bool) -> int:
    try:
        status = build_app()(args=_arranged(arguments), prog_name="sb", standalone_mode=False)
        _name_damage(as_json=as_json)
        with output.stdout():  # Leaving it writes out what is still in the buffer.
            return status or DONE
    except SeaBattleError as error:
        return _refuse(error, as_json=as_json)
    except typer.TyperException as error:
        if as_json:
            output.note_json({"error": "usage", "message": error.format_message()})
        else:
            output.note(usage_error_text(error))
        return USAGE
    except BrokenPipeError:  # The reader has had enough, and needs no message.
        return _failed()
    except SystemExit as error:  # Typer's own answer to a closed pipe.
        if error.code != REFUSED:
            raise
        return _failed()
    except OSError as error:
        failure = SeaBattleError("The system refused: {cause}", code="system", cause=error)
        _refuse(failure, as_json=as_json)
        if appended.is_set() and not as_json:
            output.note(_("What this command did before that has been saved."))
        return _failed()
    except KeyboardInterrupt:
        return INTERRUPTED


def _failed() -> int:
    """Give the exit status after a failure of the system, which may come after a move was saved."""
    return FAILED_AFTER_SAVING if appended.is_set() else REFUSED


def _name_damage(*, as_json: bool) -> None:
    """Tell on stderr what the command has left out because it was damaged."""
    for damage in passed_over.values():
        if as_json:
            output.note_json({"warning": damage.code, "message": str(damage)})
        else:
            output.note(refusal_text(damage))


def _refuse(error: SeaBattleError, *, as_json: bool) -> int:
    if as_json:  # A refusal is one object, so its message names the damage too.
        output.note_json({"error": error.code, "message": " ".join([*passed_over, str(error)])})
    else:
        _name_damage(as_json=False)
        output.note(refusal_text(error))
    return USAGE if error.code == "usage" else REFUSED


def _arranged(arguments: Sequence[str]) -> list[str]:
    """Let the common options stand on either side of the command's name.

    `--lang`, `--db` and `--brief` belong to the program and move to the front; `--game`, `--player`
    and `--json` belong to the commands and move behind the name.
    """
    front: list[str] = []
    behind: list[str] = []
    rest: list[str] = []
    words = iter(arguments)
    for word in words:
        name, has_value, _value = word.partition("=")
        if word == "--":
            behind += [word, *words]
        elif word == "--brief":
            front.append(word)
        elif name in ("--lang", "--db") or (not rest and name in ("--game", "--player")):
            option = [word] if has_value else [word, *islice(words, 1)]
            if len(option) == 1 and not has_value:
                return option  # Alone, Typer says that its value is missing.
            (front if name in ("--lang", "--db") else behind).extend(option)
        else:
            (behind if word == "--json" and not rest else rest).append(word)
    return front + rest + behind
