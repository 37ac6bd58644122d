"""The fast copy of `hard`'s safe shooting, which is written in C, as seen from Python.

It needs GCC or Clang as `cc`, and is compiled for this machine's processor when it is first used.
A call lets go of Python's lock, so several threads can play at once.
"""

import ctypes
import subprocess
import tempfile
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from random import Random
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from seabattle.ai.berths import AREA
from seabattle.coach.exploit import Berths

Floats = NDArray[np.float32]

_SOURCE = Path(__file__).with_name("fast_game.c")
_OPTIONS = ("-O3", "-march=native", "-ffast-math", "-fno-strict-aliasing", "-fPIC", "-w", "-c")


class Played(NamedTuple):
    """The results of a batch of games."""

    lengths: NDArray[np.int32]
    orders: Floats
    """For each game and cell, the number of the shot at the cell, or a guess if there was none."""
    slope: Floats
    """The slope of the mean length in each weight. It is 0 unless a critic was given."""


@cache
def _library() -> ctypes.CDLL:
    with tempfile.TemporaryDirectory() as folder:
        compiled, library = Path(folder, "fast_game.o"), Path(folder, "fast_game.so")
        subprocess.run(["cc", *_OPTIONS, _SOURCE, "-o", compiled], check=True)
        # Linking with -ffast-math would change how the whole process rounds.
        subprocess.run(["cc", "-shared", compiled, "-o", library, "-lm"], check=True)
        return ctypes.CDLL(str(library))


def _address(array: NDArray[Any]) -> ctypes.c_void_p:
    return array.ctypes.data_as(ctypes.c_void_p)


def play(
    plan: Floats,
    fleets: Sequence[Berths],
    rng: Random,
    critic: Floats | None = None,
    careless: int = 0,
) -> Played:
    """Play one game against each fleet. The first `careless` shots of each are fired at random.

    A `critic` has the shape of a plan. It learns from the games, so each thread needs its own.
    """
    lengths, slope = np.empty(len(fleets), np.int32), np.zeros_like(plan)
    orders = np.empty((len(fleets), AREA), np.float32)
    learning = (None, None) if critic is None else (_address(critic), _address(slope))
    given = (_address(plan), _address(np.array(fleets, np.int32)), len(fleets), careless)
    seed = ctypes.c_uint64(rng.getrandbits(64))
    _library().play_games(*given, seed, _address(lengths), _address(orders), *learning)
    return Played(lengths, orders, slope / np.float32(len(fleets)))


def merits_after(plan: Floats, fleet: Berths, shots: Sequence[int]) -> dict[int, float]:
    """Return the merits, without the mood, of the cells that may be fired at after these shots."""
    merits = np.full(AREA, np.nan, np.float32)
    given = (_address(np.array(each, np.int32)) for each in (fleet, shots))
    _library().merits_after(_address(plan), *given, len(shots), _address(merits))
    return {cell: float(merit) for cell, merit in enumerate(merits) if not np.isnan(merit)}
