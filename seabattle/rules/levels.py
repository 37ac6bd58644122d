"""The names of the computer players. How each one plays is `seabattle.ai`'s business."""

from enum import StrEnum


class Level(StrEnum):
    EASY = "easy"
    NORMAL = "normal"
    HARD = "hard"
