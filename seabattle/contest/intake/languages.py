"""The languages that entries are written in. To add one, add a row to `LANGUAGES`.

In a command, `{main}` is the file where the program starts, `{sources}` are the files to compile,
`{neighbours}` are those of them that lie beside `{main}`, `{package}` is the folder of `{main}`,
`{includes}` are the folders of the headers, and `{class}` is the full name of Java's main class.
Words such as `NAME=value` before the program set variables. A build that leaves a `Client.exe`
needs no `run`.
"""

from dataclasses import dataclass
from pathlib import PurePath

from seabattle.contest.file_protocol import PROGRAM_FILE


@dataclass(frozen=True, slots=True)
class Toolchain:
    """How the sources of one language are recognised, built and run."""

    name: str
    suffixes: str
    lexer: str = "text"
    """The name of its lexer in Pygments."""
    starts: tuple[str, ...] = ()
    """The signs that a program starts in a file. Each is a row of tokens with spaces between them.

    A `^` before the first token says that it must stand at the very beginning of a line.
    """
    library: str = ""
    """A file that begins with this word is never a program."""
    imports: tuple[str, ...] | None = ()
    """The words that begin an import. None says that a file's name is simply used, as in Java."""
    includes_text: bool = False
    """Whether an import pastes the other file in, so that it must not be compiled by itself."""
    heeds_case: bool = True
    builds: tuple[str, ...] = ()
    """The commands that build it. Those whose compiler is installed are tried until one works."""
    windows_builds: tuple[str, ...] = ()
    """The commands that build it on Linux for Windows, as a last resort. Wine runs the result."""
    run: str = PROGRAM_FILE
    needs_utf8: bool = False
    """Whether its compiler refuses other encodings, even in a comment."""

    @property
    def is_script(self) -> bool:
        """Say whether a source file is run as it is, with no build."""
        return not self.builds and self.run != PROGRAM_FILE


HEADERS = (".h", ".hpp", ".hh", ".inc")
"""The suffixes of files that other sources include, and that are not compiled by themselves."""

_C_STARTS = tuple(
    f"{before}{main} ("
    for before in ("^", "int ", "void ", "auto ", "signed ", "int32_t ", "__cdecl ")
    for main in ("main", "wmain", "_tmain")
)
_C_FILES = "-O2 -g1 -o Client.exe {includes} {sources} -lm"
_MINGW = "x86_64-w64-mingw32"
_GO = "GOPROXY=off GOTOOLCHAIN=local CGO_ENABLED=0 go build -o Client.exe"
# A launch is too short for Java's optimising compiler or its parallel collector to pay.
_JAVA = "java -XX:TieredStopAtLevel=1 -XX:+UseSerialGC -XX:-UsePerfData"

JAR = Toolchain("Java", ".jar", run=_JAVA + " -jar {main}")
SHELL = Toolchain("Shell", ".sh")
LANGUAGES = (
    Toolchain(
        "Python",
        ".py .pyw",
        "python",
        starts=("^if __name__ = =", "^if ( __name__ = ="),
        imports=("import", "from"),
        run="{python} {main}",
    ),
    Toolchain(
        "JavaScript",
        ".js .mjs .cjs",
        "javascript",
        imports=("require", "import", "from"),
        run="node {main}",
    ),
    Toolchain(
        "Ruby", ".rb", "ruby", imports=("require", "require_relative", "load"), run="ruby {main}"
    ),
    Toolchain(
        "C",
        ".c",
        "c",
        starts=_C_STARTS,
        imports=("include",),
        includes_text=True,
        builds=(f"gcc {_C_FILES}", f"clang {_C_FILES}"),
        windows_builds=(f"{_MINGW}-gcc -static {_C_FILES}",),
    ),
    Toolchain(
        "C++",
        ".cpp .cc .cxx",
        "cpp",
        starts=_C_STARTS,
        imports=("include",),
        includes_text=True,
        # Older programs use `byte`, `size` and other names that the standard has since taken.
        builds=tuple(
            f"{cc} -std=gnu++{year} {_C_FILES}" for cc in ("g++", "clang++") for year in (20, 14)
        ),
        windows_builds=tuple(
            f"{_MINGW}-g++ -static -fpermissive -std=gnu++{year} {_C_FILES}" for year in (20, 14)
        ),
    ),
    Toolchain(
        "Pascal",
        ".pas .pp .dpr .lpr",
        "delphi",
        starts=("program", "end ."),
        library="unit",
        imports=("uses",),
        heeds_case=False,
        builds=tuple(
            f"fpc -M{mode} -O2 -gl -oClient.exe {{main}}" for mode in ("objfpc", "delphi")
        ),
    ),
    Toolchain(
        "Java",
        ".java",
        "java",
        starts=("void main (",),
        imports=None,
        builds=("javac -encoding UTF-8 -d classes {sources}",),
        run=_JAVA + " -cp classes {class}",
        needs_utf8=True,
    ),
    Toolchain(
        "C#",
        ".cs",
        "csharp",
        starts=("void Main (", "int Main (", "Task Main (", "> Main ("),
        imports=None,
        builds=(
            "mcs -debug -optimize -unsafe -langversion:latest -r:System.Numerics "
            "-out:Client.exe {sources}",
        ),
        needs_utf8=True,
    ),
    Toolchain(
        "Go",
        ".go",
        "go",
        starts=("func main (",),
        # The second does without go.mod, which may be missing or ask for a newer Go.
        builds=(f"{_GO} {{package}}", f"GO111MODULE=off {_GO} {{neighbours}}"),
        needs_utf8=True,
    ),
    Toolchain(
        "Rust",
        ".rs",
        "rust",
        starts=("fn main (",),
        builds=tuple(
            f"rustc --edition {year} -O -Cdebuginfo=1 --crate-name bot -o Client.exe {{main}}"
            for year in (2021, 2024)
        ),
        needs_utf8=True,
    ),
    # These are known by name only. An entry needs its Client.exe, or a bot.toml.
    Toolchain("Haskell", ".hs"),
    Toolchain("Kotlin", ".kt"),
    Toolchain("Lua", ".lua"),
    Toolchain("Perl", ".pl"),
    Toolchain("PHP", ".php"),
    Toolchain("Visual Basic", ".vb"),
    SHELL,
)

PACKAGES = {
    "node": "nodejs",
    "fpc": "fp-compiler",
    "java": "default-jre-headless",
    "javac": "default-jdk-headless",
    "mcs": "mono-mcs",
    "go": "golang-go",
    f"{_MINGW}-gcc": "gcc-mingw-w64-x86-64",
    f"{_MINGW}-g++": "g++-mingw-w64-x86-64",
}
"""The package of Debian and Ubuntu that has each tool, unless it is named as the tool is."""


def language_of(path: PurePath) -> Toolchain | None:
    suffix = path.suffix.lower()
    return next((each for each in LANGUAGES if suffix in each.suffixes.split()), None)


def language_run_by(interpreter: str) -> Toolchain | None:
    """Return the language of a script whose first line names this program, such as `python3.12`."""
    suffixes = {"python": ".py", "node": ".js", "ruby": ".rb", "sh": ".sh", "bash": ".sh"}
    suffix = suffixes.get(interpreter.rstrip("0123456789."), "")
    return language_of(PurePath(f"script{suffix}"))
