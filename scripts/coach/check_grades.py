"""Measure the yardsticks of coach/concealment.py, and count the grades that they give.

A yardstick is the mean figure of many fleets, each judged by the best of our shooters against it.
"""

import argparse
from collections import Counter

from seabattle import Rules
from seabattle.ai.sparring import Mean
from seabattle.ai.styles import generate
from seabattle.coach.concealment import concealment_of


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rules", nargs="+", default=["russian", "quick", "western"])
    parser.add_argument("--styles", nargs="+", default=["uniform", "hard"])
    parser.add_argument("--fleets", type=int, default=40, help="of each style")
    options = parser.parse_args()
    for name in options.rules:
        for style in options.styles:
            fleets = (generate(style, 1, at, Rules.named(name)) for at in range(options.fleets))
            found = list(map(concealment_of, fleets))
            mean = Mean.of([each.shots for each in found])
            grades = dict(Counter(each.grade.value for each in found))
            print(f"{name}, {style}: {mean.value:.1f} ± {mean.error:.1f}; {grades}", flush=True)


if __name__ == "__main__":
    main()
