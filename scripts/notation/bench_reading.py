"""Measure how long `sb` takes to answer the hardest files of up to 1 MB.

It exits with 1 if a file takes more than two seconds of processor time, less the start of `sb`.
"""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from random import Random

from seabattle import Chart, Fleet, Rules, SeaBattleError
from seabattle.notation.files import SIZE_LIMIT, decode

LIMIT = 2.0
UNITS = [
    *'0 \n\t[(|-a"#é🟦\u0301',
    *["0,", "[0]", "A1 ", "A1-", "1\n", "1,1;", "  a", "//", "/*", "x\u200d", "b2 h 4\n", "  x\n"],
    *["0" * 10 + "\n", "1" + " ." * 10 + "\n", ". " * 140 + "\n", "," * 280 + "\n", "[0,0,0,0,0],"],
    *["x:1 y:2 ", "row", "rowRow=", "x = hit ", '"0000000000"', "0000000000/", "1 - ", "0:"],
    *["a,b,row,col\n", "11 ", "id=1 ", "{}\n", "A1 ab ", "ab "],
]


def files() -> Iterator[tuple[str, bytes]]:
    """Yield each unit repeated to the limit, and to lengths that are still read in full."""
    for unit in UNITS:
        for size in (SIZE_LIMIT, 49_000, min(1_900 * len(unit), 20_000)):
            yield f"{unit[:12]!r} to {size} bytes", unit.encode() * (size // len(unit.encode()))
    yield "cells in cp1251", "б1 ".encode("cp1251") * (SIZE_LIMIT // 3)
    rng = Random(1)
    yield "random bytes", rng.randbytes(SIZE_LIMIT)
    yield "random marks", "".join(rng.choices("01 ,\nA-[]|x.", k=SIZE_LIMIT)).encode()


def seconds(work: Callable[[], object]) -> float:
    start = time.process_time()
    with suppress(SeaBattleError):
        work()
    return time.process_time() - start


def answer(kind: type[Fleet] | type[Chart], data: bytes, rules: Rules) -> None:
    kind.parse(decode(data), rules=rules)


def main() -> int:
    print(f"loading the detector, once: {seconds(lambda: decode('б1'.encode())) * 1000:.0f} ms")
    slowest, name = max(
        (seconds(partial(answer, kind, data, rules)), name)
        for name, data in files()
        for kind, rules in ((Fleet, Rules()), (Fleet, Rules(5, (4, 3), True)), (Chart, Rules()))
    )
    print(f"the slowest file: {slowest:.2f} s (limit {LIMIT}), {name}")
    return int(slowest > LIMIT)


if __name__ == "__main__":
    sys.exit(main())
