"""Count how often `similar_program` finds disguised copies, and how often it marks honest bots.

    python -m scripts.contest.simulate_similarity [tuning]

The bots in `similarity_corpus/` are model-written, each from nothing. The thresholds were chosen on
the tuning set, and the rates come from the other one. Every pair is compared as a class of two.
It exits 1 if a copy in one of the usual disguises is missed, or an honest pair is marked.
"""

import ast
import keyword
import re
import sys
import tempfile
from collections.abc import Callable, Iterable, Iterator
from functools import reduce
from itertools import combinations
from pathlib import Path
from random import Random

from seabattle.contest.intake.similarity import LEAST_SHARE, similar_entries
from seabattle.contest.starters.writing import starter_sources

Files = dict[str, str]
Disguise = Callable[[str, str, Random], str]
"""A disguise rewrites a source's text. It is also given the file's suffix."""

CORPUS = Path(__file__).with_name("similarity_corpus")
TRIES = 4
_TOKEN = re.compile(
    r"""\#.*|//.*|\"\"\"[\s\S]*?\"\"\"|f?"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|[\w.]+|[-+*/<>=!&|:%]+|\S"""
)
_RESERVED = """
    and array auto begin bool boolean break byte case catch char class const continue div do double
    downto else end exit false file final for foreach function if import in int integer long mod
    namespace new not null of or private procedure program public readonly repeat return set sizeof
    static static_cast string struct then throws to true try type until uses using var void while
    xor
"""
_KEPT = {*_RESERVED.split(), *keyword.kwlist}


def renamed(text: str, suffix: str, rng: Random) -> str:
    """Give a new name to everything but the reserved words. Names from libraries change too."""
    names: dict[str, str] = {}

    def word(found: re.Match[str]) -> str:
        name = found[0].lower() if suffix == ".pas" else found[0]
        return found[0] if name in _KEPT else names.setdefault(name, f"n{rng.getrandbits(24)}")

    def token(found: re.Match[str]) -> str:
        is_words = re.fullmatch(r"[\w.]+", found[0])
        return re.sub(r"\b[A-Za-z_]\w*", word, found[0]) if is_words else found[0]

    return _TOKEN.sub(token, text)


def reformatted(text: str, suffix: str, rng: Random) -> str:
    if suffix == ".py":
        return ast.unparse(ast.parse(text)) + "\n"
    tokens = _TOKEN.findall(text.upper() if suffix == ".pas" else text)
    return "".join(
        f"\n{each}\n" if each.startswith(("#", "//")) else each + rng.choice([" ", "  ", "\n\t"])
        for each in tokens
    )


def commented(text: str, suffix: str, rng: Random) -> str:
    sign = "#" if suffix == ".py" else "//"
    return "".join(f"{line}  {sign} step {rng.random()}\n" for line in text.splitlines())


def reordered(text: str, suffix: str, rng: Random) -> str:
    first, *functions, last = text.split("\n\n")
    order = rng.sample(functions, len(functions))
    return "\n\n".join([first, *(order[::-1] if order == functions else order), last])


def all_four(text: str, suffix: str, rng: Random) -> str:
    steps = (reordered, renamed, reformatted, commented)
    return reduce(lambda text, step: step(text, suffix, rng), steps, text)


def padded(every: int) -> Disguise:
    """Make a disguise that puts a useless statement before about one line in so many."""

    def disguise(text: str, suffix: str, rng: Random) -> str:
        def pad(line: re.Match[str]) -> str:
            junk = (
                f"junk{rng.randrange(9)} {':=' if suffix == '.pas' else '='} {rng.randrange(99)};"
            )
            return f"{line[1]}{junk}\n{line[0]}" if rng.randrange(every) == 0 else line[0]

        return re.sub(r"(?m)^( +)(?!else)\w.*", pad, renamed(text, suffix, rng))

    return disguise


USUAL: dict[str, Disguise] = {
    "renamed": renamed,
    "reformatted": reformatted,
    "with new comments": commented,
    "with its functions reordered": reordered,
    "all four": all_four,
}
HARDER = {f"renamed, with junk before 1 line in {every}": padded(every) for every in (6, 3, 1)}


def corpus(name: str) -> Files:
    _, *parts = re.split(r"(?m)^=== (.*)\n", (CORPUS / f"{name}.txt").read_text())
    return dict(zip(parts[::2], parts[1::2], strict=True))


def share(one: Files, other: Files) -> float:
    """Give the share that two entries have in common, or 0 if they share too few passages."""
    with tempfile.TemporaryDirectory() as top:
        sources: dict[str, list[Path]] = {"a": [], "b": []}
        for key, files in zip(sources, (one, other), strict=True):
            Path(top, key).mkdir()
            for name, text in files.items():
                sources[key].append(Path(top, key, name))
                sources[key][-1].write_text(text)
        found = similar_entries(sources, starter_sources(), least=0)["a"]
    return found[0].share if found else 0


def marked(title: str, pairs: Iterable[tuple[Files, Files]]) -> float:
    shares = [share(*pair) for pair in pairs]
    count = sum(each >= LEAST_SHARE for each in shares)
    print(f"  {title:<44}{count:>4} of {len(shares):<4} {min(shares):.2f} to {max(shares):.2f}")
    return count / len(shares)


def copies(bots: Files, disguise: Disguise, **added: str) -> Iterator[tuple[Files, Files]]:
    for name, text in bots.items():
        suffix = Path(name).suffix
        for seed in range(TRIES):
            yield {name: text}, {f"mine{suffix}": disguise(text, suffix, Random(seed)), **added}


def from_starters(bots: Files) -> list[Files]:
    """Make entries of the starters: as they are, tidied, and each with one bot's first function."""
    entries = []
    for path in starter_sources():
        # The opening comment goes, since its blank lines would be taken for gaps between functions.
        text = re.sub(
            r"(?s).*?\n(?=import |#include|using |program )", "", path.read_text(), count=1
        )
        suffix, (most, _, last) = path.suffix, text.rpartition("\n\n")
        tidied = [step(text, suffix, Random(1)) for step in (renamed, reordered, padded(10))]
        own = [bot.split("\n\n")[1] for name, bot in bots.items() if name.endswith(suffix)]
        grown = [f"{most}\n\n{function}\n\n{last}" for function in own]
        entries += [{path.name: each} for each in (text, *tidied, *grown)]
    return entries


def in_one_language(entries: Iterable[Files]) -> Iterator[tuple[Files, Files]]:
    pairs = combinations(entries, 2)
    return (pair for pair in pairs if len({Path(min(files)).suffix for files in pair}) == 1)


def main(name: str) -> bool:
    bots = corpus(name)
    apart = [{name: text} for name, text in bots.items()]
    print(f"{len(bots)} bots. Marked pairs, and their least and greatest share.")
    print("Copies (bar: all)")
    found = [marked(title, copies(bots, disguise)) for title, disguise in USUAL.items()]
    unrelated = {"extra.py": Path(__file__).read_text()}
    found.append(marked("all four, and a long file added", copies(bots, all_four, **unrelated)))
    print("Harder copies (no bar)")
    for title, disguise in HARDER.items():
        marked(title, copies(bots, disguise))
    print("Honest pairs (bar: none)")
    honest = [
        marked("written apart", combinations(apart, 2)),
        marked("  of those, in one language", in_one_language(apart)),
        marked("that share only a starter", in_one_language(from_starters(bots))),
    ]
    return min(found) == 1 and max(honest) == 0


if __name__ == "__main__":
    sys.exit(not main(sys.argv[1] if sys.argv[1:] else "measured"))
