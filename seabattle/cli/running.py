"""One run of `sb`: from the arguments to the exit status."""

import os
import sys
from collections.abc import Sequence
from itertools import islice

import typer

from seabattle.cli import output
from seabattle.cli.app import build_app
from seabattle.cli.usage import usage_error_text
from seabattle.errors import SeaBattleError
from seabattle.text import language
from seabattle.text.refusals import refusal_text

DONE, REFUSED, USAGE, INTERRUPTED = 0, 1, 2, 130


def run(arguments: Sequence[str]) -> int:
    output.prepare_streams()
    language.use(language.language_of(os.environ.get("SB_LANG", "")))
    as_json = "--json" in arguments
    try:
        status = build_app()(args=_arranged(arguments), prog_name="sb", standalone_mode=False)
        sys.stdout.flush()
    except SeaBattleError as error:
        return _refuse(error, as_json=as_json)
    except typer.TyperException as error:
        if as_json:
            output.note_json({"error": "usage", "message": error.format_message()})
        else:
            output.note(usage_error_text(error))
        return USAGE
    except BrokenPipeError:
        output.abandon_stdout()
        return REFUSED
    except OSError as error:
        output.abandon_stdout()
        failure = SeaBattleError("The system refused: {cause}", code="system", cause=error)
        return _refuse(failure, as_json=as_json)
    except KeyboardInterrupt:
        return INTERRUPTED
    return status or DONE


def _refuse(error: SeaBattleError, *, as_json: bool) -> int:
    if as_json:
        output.note_json({"error": error.code, "message": str(error)})
    else:
        output.note(refusal_text(error))
    return USAGE if error.code == "usage" else REFUSED


def _arranged(arguments: Sequence[str]) -> list[str]:
    """Let the common options stand on either side of the command's name.

    `--lang` and `--db` belong to the program and move to the front; `--game`, `--player` and
    `--json` belong to the commands and move behind the name.
    """
    front: list[str] = []
    behind: list[str] = []
    rest: list[str] = []
    words = iter(arguments)
    for word in words:
        name, has_value, _value = word.partition("=")
        if word == "--":
            behind += [word, *words]
        elif name in ("--lang", "--db") or (not rest and name in ("--game", "--player")):
            option = [word] if has_value else [word, *islice(words, 1)]
            if len(option) == 1 and not has_value:
                return option  # Alone, Typer says that its value is missing.
            (front if name in ("--lang", "--db") else behind).extend(option)
        else:
            (behind if word == "--json" and not rest else rest).append(word)
    return front + rest + behind
