"""The languages that entries are written in. To add one, add a row to `LANGUAGES`.

In a command, `{main}` is the file where the program starts, `{sources}` are the files to compile,
`{includes}` are the folders of its headers, and `{class}` is the full name of Java's main class.
A build that leaves a `Client.exe` needs no `run`.
"""

from dataclasses import dataclass
from pathlib import PurePath

from seabattle.contest.file_protocol import PROGRAM_FILE


@dataclass(frozen=True, slots=True)
class Toolchain:
    name: str
    suffixes: str
    start: str | None = None
    """A pattern for the sign that a program starts in this file."""
    imports: str | None = None
    """A pattern for the text in which one file names the others that it uses."""
    builds: tuple[str, ...] = ()
    """They are tried in turn, of those whose compiler is installed, until one succeeds."""
    run: str = PROGRAM_FILE
    needs_utf8: bool = False
    """Its compiler refuses even a comment in another encoding."""

    @property
    def is_script(self) -> bool:
        """Any of its files can be run as it is."""
        return not self.builds and self.run != PROGRAM_FILE


HEADERS = (".h", ".hpp", ".hh", ".inc")

_C_MAIN = r"(?:^|\b(?:int|void|auto|signed|int32_t)\s+)(?:_t|w)?main\s*\("
_C_INCLUDE = r"#\s*include.*\.(?:c|cc|cpp|cxx)\b"
_C_FILES = "-O2 -o Client.exe {includes} {sources} -lm"
# A launch is too short for Java's optimising compiler or its parallel collector to pay.
_JAVA = "java -XX:TieredStopAtLevel=1 -XX:+UseSerialGC -XX:-UsePerfData"

JAR = Toolchain("Java", ".jar", run=_JAVA + " -jar {main}")
SHELL = Toolchain("Shell", ".sh")
LANGUAGES = (
    Toolchain(
        "Python",
        ".py .pyw",
        start=r"^if\s+__name__\s*==",
        imports=r"^[ \t]*(?:from|import)\s.*",
        run="{python} {main}",
    ),
    Toolchain(
        "JavaScript", ".js .mjs .cjs", imports=r"\b(?:require|import|from)\b.*", run="node {main}"
    ),
    Toolchain("Ruby", ".rb", imports=r"\b(?:require|load).*", run="ruby {main}"),
    Toolchain("C", ".c", _C_MAIN, _C_INCLUDE, (f"gcc {_C_FILES}", f"clang {_C_FILES}")),
    Toolchain(
        "C++",
        ".cpp .cc .cxx",
        _C_MAIN,
        _C_INCLUDE,
        # Older programs use `byte`, `size` and other names that the standard has since taken.
        tuple(
            f"{cc} -std=gnu++{year} {_C_FILES}" for cc in ("g++", "clang++") for year in (20, 14)
        ),
    ),
    Toolchain(
        "Pascal",
        ".pas .pp .dpr .lpr",
        start=r"(?is)\A(?!.*^[ \t]*unit\s+[\w.]+\s*;)",
        imports=r"(?i)\buses\b[^;]*",
        builds=tuple(f"fpc -M{mode} -O2 -oClient.exe {{main}}" for mode in ("objfpc", "delphi")),
    ),
    Toolchain(
        "Java",
        ".java",
        start=r"\bvoid\s+main\s*\(",
        imports=r"\b[A-Z]\w*",
        builds=("javac -encoding UTF-8 -d classes {sources}",),
        run=_JAVA + " -cp classes {class}",
        needs_utf8=True,
    ),
    # These are known by name only. An entry needs its Client.exe, or a bot.toml.
    Toolchain("C#", ".cs"),
    Toolchain("Go", ".go"),
    Toolchain("Haskell", ".hs"),
    Toolchain("Kotlin", ".kt"),
    Toolchain("Lua", ".lua"),
    Toolchain("Perl", ".pl"),
    Toolchain("PHP", ".php"),
    Toolchain("Rust", ".rs"),
    Toolchain("Visual Basic", ".vb"),
    SHELL,
)


def language_of(path: PurePath) -> Toolchain | None:
    suffix = path.suffix.lower()
    return next((each for each in LANGUAGES if suffix in each.suffixes.split()), None)


def language_run_by(interpreter: str) -> Toolchain | None:
    """The language of a script whose first line names this program, such as `python3.12`."""
    suffixes = {"python": ".py", "node": ".js", "ruby": ".rb", "sh": ".sh", "bash": ".sh"}
    suffix = suffixes.get(interpreter.rstrip("0123456789."), "")
    return language_of(PurePath(f"script{suffix}"))
