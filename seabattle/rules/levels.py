"""The names of the computer players. `seabattle.ai` says how each of them plays."""

from enum import StrEnum


class Level(StrEnum):
    EASY = "easy"
    NORMAL = "normal"
    HARD = "hard"
