"""Reading a source file as tokens, and finding in them where a program starts and what it imports.

Pygments' lexers tell code from comments and strings. They are imported only when they are needed,
as they take a while to load.
"""

import re
import time
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import islice, pairwise
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple

from seabattle.contest.file_protocol import COMMAND_FILE
from seabattle.contest.intake.languages import Toolchain

if TYPE_CHECKING:
    from pygments.lexer import Lexer

LEXING_SECONDS = 2.0
"""The processor time that the lexers get for one entry, far more than a usual bot needs."""

_LARGEST_SOURCE = 2**20
_MOST_LINES, _LONGEST_LINE = 1000, 200
_PIECE = re.compile(r"\w+|\S")
_LONG_RUN = re.compile(r"[\d\s,.+-]{200,}|\w{200,}")
"""Such a run is a table of numbers or mere padding, and is slow to lex, so its middle is cut."""
_BRACKETS = frozenset(["(", ")", "{", "}", ",", ";", "\\", "begin", "end"])
"""A formatter may add or remove these. The two words are Pascal's."""
_JAVA_TYPES = ("class", "enum", "interface", "record")


class CodeToken(NamedTuple):
    """A word, one sign of punctuation, or a piece of a string."""

    text: str
    is_code: bool
    """This is False for a piece of a string or of a preprocessor line."""
    begins_line: bool
    is_indented: bool


def source_text(path: Path) -> str:
    """Return enough of a file's text to find keywords in, whatever its encoding is."""
    with path.open("rb") as file:
        data = file.read(_LARGEST_SOURCE).replace(b"\0", b"")
    return data.decode(errors="ignore").lstrip("\ufeff")


def lexing_deadline() -> float:
    """Return the value of `time.thread_time()` at which the lexing of an entry must stop."""
    return time.thread_time() + LEXING_SECONDS


def tokens_of(text: str, language: Toolchain, deadline: float) -> list[CodeToken]:
    """Split source text into tokens, leaving out comments and white space.

    Where the lexer has not come by the deadline, only the lines that could start a program or
    import a file are kept, and are taken for code. So a huge or odd source is searched quickly too.
    """
    tokens, begins_line, is_indented = [], True, False
    for value, is_code in _lexed(_tidied(text), language, deadline):
        if is_code is not None and not value.isspace():
            # A string stays in one piece, since it may be a file's name.
            for piece in _PIECE.findall(value) if is_code else [value]:
                word = piece if language.heeds_case else piece.lower()
                tokens.append(CodeToken(word, is_code, begins_line, is_indented))
                begins_line = False
        if value.rstrip(" \t").endswith("\n"):
            begins_line, is_indented = True, not value.endswith("\n")
        elif begins_line and value:
            is_indented = True
    return tokens


def _tidied(text: str) -> str:
    return _LONG_RUN.sub(_shortened, text.replace("\r\n", "\n").replace("\r", "\n")) + "\n"


def _shortened(run: re.Match[str]) -> str:
    return run[0][:20] + "\n" * ("\n" in run[0][20:-20]) + run[0][-20:]


def _lexed(text: str, language: Toolchain, deadline: float) -> Iterator[tuple[str, bool | None]]:
    """Yield the text in parts. With each goes True for code, None for a comment, or else False."""
    from pygments.token import Comment, String

    done = 0
    for _, kind, value in _lexer(language.lexer).get_tokens_unprocessed(text):
        if time.thread_time() > deadline:
            yield from _telling_lines(text[done:], language)
            return
        done += len(value)
        if kind in Comment:
            yield value, False if kind in (Comment.Preproc, Comment.PreprocFile) else None
        else:
            yield value, None if kind in String.Doc else kind not in String


def _telling_lines(text: str, language: Toolchain) -> Iterator[tuple[str, bool]]:
    """Yield the beginning of each line that holds the last word of a start, or an import's word."""
    words = {re.findall(r"\w+", sign)[-1] for sign in language.starts}
    words.update(language.imports or (), filter(None, [language.library, COMMAND_FILE]))
    telling = re.compile("|".join(map(re.escape, words)), re.IGNORECASE)
    for line in islice(filter(telling.search, text.split("\n")), _MOST_LINES):
        yield "\n" + " " * line[:1].isspace(), True
        yield line[:_LONGEST_LINE], True


def bare_tokens(text: str, lexer: str, deadline: float) -> Iterator[tuple[str, bool]]:
    """Yield the tokens that no formatter would change, each with whether it is a name.

    All strings become one token, and so do all the built-in types. It stops at the deadline.
    """
    from pygments.token import Comment, Keyword, Operator, String

    was_string, heeds_case = False, lexer not in ("delphi", "vb.net")
    for _, kind, value in _lexer(lexer).get_tokens_unprocessed(_tidied(text)):
        if time.thread_time() > deadline:
            return
        if kind in Comment or kind in String.Doc or not value.strip():
            continue
        if kind in String:
            yield from () if was_string else [('"', False)]
        elif kind in Keyword.Type:
            yield "int", False
        else:
            is_reserved = kind in Keyword or kind in Operator
            for piece in _PIECE.findall(value if heeds_case else value.lower()):
                if piece not in _BRACKETS or (heeds_case and piece.isalpha()):
                    yield piece, piece.isidentifier() and not is_reserved
        was_string = kind in String


@cache
def _lexer(name: str) -> "Lexer":
    from pygments.lexer import include, inherit
    from pygments.lexers import get_lexer_by_name
    from pygments.token import Comment, Punctuation

    lexer = get_lexer_by_name(name)
    if name not in ("c", "cpp"):
        return lexer

    class PlainLexer(type(lexer)):  # type: ignore[misc]
        """A lexer of C or C++ that does not look for functions, which can take minutes.

        It also knows that `/*` opens no comment inside a string of a `#define`.
        """

        tokens: ClassVar[dict[str, list[Any]]] = {
            "root": [include("whitespace"), include("statements"), (r"[;{}]", Punctuation)],
            "macro": [(r'"(\\.|[^"\\\n])*"|[^"/\n]+', Comment.Preproc), inherit],
        }

    return PlainLexer()


def starts_program(tokens: Sequence[CodeToken], language: Toolchain) -> bool:
    """Say whether a program starts in the file that these tokens are from."""
    first = next((token.text for token in tokens if token.is_code), None)
    return first != language.library and _start(tokens, language) is not None


def _start(tokens: Sequence[CodeToken], language: Toolchain) -> int | None:
    """Return the index of the first token of a sign from `language.starts`, if there is one."""
    signs: dict[str, list[list[str]]] = {}
    for first, *rest in map(str.split, language.starts):
        signs.setdefault(first, []).append(rest)
    for at, token in enumerate(tokens):
        rests = signs.get(token.text, [])
        if token.begins_line and not token.is_indented:
            rests = rests + signs.get(f"^{token.text}", [])
        for rest in rests if token.is_code else ():
            if [each.text for each in tokens[at + 1 : at + 1 + len(rest)]] == rest:
                return at
    return None


def imported_names(tokens: Sequence[CodeToken], language: Toolchain) -> set[str]:
    """Return the words, in lower case, by which these tokens may name other source files."""
    if language.imports is None:
        return {
            token.text.lower() for token in tokens if token.is_code and token.text[:1].isupper()
        }
    words, is_inside = [], False
    for before, token in pairwise([CodeToken(";", True, True, False), *tokens]):
        # A statement ends at a semicolon, or with a line that does not ask for more.
        goes_on = before.text.strip() in (",", "(", "\\", *language.imports)
        if token.text == ";" or (token.begins_line and not goes_on):
            is_inside = False
        if is_inside:
            words.append(token.text)
        is_inside |= token.text.strip() in language.imports
    if language.includes_text:  # `#include "ai.h"` does not use `ai.c`, so the suffix counts.
        return set(re.findall(r"([\w-]+)\.(?:c|cc|cpp|cxx)\b", "".join(words).lower()))
    return set(re.findall(r"[\w-]+", " ".join(words).lower()))


def main_class(path: Path, language: Toolchain) -> str:
    """Return the full name of the outer class in which a Java file's `main` stands."""
    tokens = tokens_of(source_text(path), language, lexing_deadline())
    words = [token.text for token in tokens[: _start(tokens, language)] if token.is_code]
    name, depth = path.stem, 0
    for word, following in pairwise(words):
        depth += (word == "{") - (word == "}")
        if not depth and word in _JAVA_TYPES and following.isidentifier():
            name = following
    package = words[1 : words.index(";")] if words[:1] == ["package"] and ";" in words else []
    return "".join([*package, "." * bool(package), name])
