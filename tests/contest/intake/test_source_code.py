"""Where a program starts is found in the tokens of its source, and not in strings or comments."""

import math
from pathlib import PurePath

import pytest

from seabattle.contest.intake import source_code
from seabattle.contest.intake.languages import language_of
from seabattle.contest.intake.program_search import find_program
from seabattle.contest.intake.source_code import (
    imported_names,
    main_class,
    starts_program,
    tokens_of,
)

MAIN = "int main(void) { return 0; }\n/* The end. */\n"
GUARD = 'if __name__ == "__main__": pass\n'


def read(suffix, text, deadline=math.inf):
    language = language_of(PurePath(f"a.{suffix}"))
    return tokens_of(text, language, deadline), language


@pytest.mark.parametrize(
    ("suffix", "text"),
    [
        ("c", 'const char *logs = "logs/*.txt";\n' + MAIN),
        ("c", '#define LOGS "logs/*.txt"\n' + MAIN),
        ("c", 'char *site = "http://a"; ' + MAIN),
        ("c", "char quote = '\"'; // /*\n" + MAIN),
        ("c", "static int\r\nmain\r\n(void) {}"),
        ("c", "#include <stdio.h>\nmain() {}"),
        ("c", "int table[] = {" + "1, 2,\n" * 100_000 + "};\n" + MAIN),
        ("cpp", 'auto logs = R"(logs/*.txt ")";\n' + MAIN),
        ("cpp", "int n = 1'000; int /* here */ _tmain() {}"),
        ("java", 'class A { String s = "/*"; static void main(String[] a) {} /* */ }'),
        ("pas", "{\nunit Old;\n}\nconst s = '/*'; BEGIN END."),
        ("py", '"""A bot."""\n# It plays.\n' + GUARD),
    ],
    ids=range(12),
)
def test_a_start_is_found(suffix, text):
    assert starts_program(*read(suffix, text))


@pytest.mark.parametrize(
    ("suffix", "text"),
    [
        ("c", 'char *help = "int main(void)";'),
        ("c", "#if 0\nint main() {}\n#endif\n"),
        ("c", "void again(void) {\n  main(); }"),
        ("cpp", 'auto s = R"(\nint main() {}\n)";'),
        ("java", 'class A { String s = "void main("; }'),
        ("pas", "(* program Old; *) UNIT Fleet; interface implementation end."),
        ("py", f"TEMPLATE = '''\n{GUARD}'''"),
    ],
    ids=range(7),
)
def test_a_start_in_a_string_or_a_comment_is_none(suffix, text):
    assert not starts_program(*read(suffix, text))


@pytest.mark.parametrize(
    ("suffix", "text"),
    [
        ("py", '"""\nimport no\n"""\nfrom . import (\n  a,\n  yes)\nno = 1  # import no'),
        ("js", "// require('./no')\nconst a = require('./yes.js')\nno()"),
        ("js", "import {\n a,\n b\n} from './yes.mjs';\nno()"),
        ("rb", "# require 'no'\nrequire_relative 'yes'\nno"),
        ("c", '#include "no.h"\n# include "yes.c" // Not no.c\n'),
        ("pas", "program A; USES\n  Crt,\n  Yes; { uses no; } var no: byte; begin end."),
        ("java", 'class A { Yes b; String s = "No"; /* No */ }'),
    ],
    ids=range(7),
)
def test_only_real_imports_count(suffix, text):
    assert imported_names(*read(suffix, text)) & {"yes", "no"} == {"yes"}


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("/*\nclass Old {}\n*/ package a.b; class Sea { class In {} void main() {} }", "a.b.Sea"),
        ("public class Game {} enum Sea { A; static void main(String[] a) {} }", "Sea"),
        ("void main() {}", "Game"),
    ],
)
def test_javas_main_class_is_the_outer_one_around_main(tmp_path, text, name):
    (path := tmp_path / "Game.java").write_text(text)
    assert main_class(path, language_of(path)) == name


def test_a_program_is_still_found_when_the_lexers_time_is_up(tmp_path, monkeypatch):
    monkeypatch.setattr(source_code, "LEXING_SECONDS", -1)
    files = {"a.c": "a " * 100_000 + '\n#include "b.c"\n' + MAIN, "b.c": "int b;", "c.c": "int c;"}
    for name, text in files.items():
        (tmp_path / name).write_text(text)
    found = find_program(tmp_path, sorted(tmp_path.iterdir()))
    assert (found.main.name, [path.name for path in found.sources]) == ("a.c", ["a.c", "c.c"])
