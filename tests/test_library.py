"""The public library, as docs/library.md describes it."""

import doctest
import subprocess
import sys
from pathlib import Path

import pytest

import seabattle
from seabattle import Cell, Chart, Fleet, Rules, measure, odds, play
from seabattle.ai.styles import generate

PAGE = Path(__file__).parent.parent / "docs" / "library.md"


def test_the_manuals_examples_run():
    text = PAGE.read_text("utf-8").replace("```", "\n")
    examples = doctest.DocTestParser().get_doctest(text, {}, PAGE.name, str(PAGE), 0)
    failed, attempted = doctest.DocTestRunner().run(examples)
    assert (failed, attempted > 20) == (0, True)


def test_every_exported_name_exists_and_is_in_the_manual():
    for name in seabattle.__all__:
        assert getattr(seabattle, name).__name__ == name
        assert f"`{name}" in PAGE.read_text("utf-8")


@pytest.mark.slow
def test_a_whole_game_needs_only_the_standard_library():
    program = """
from seabattle import Chart, advise, computer, measure
measure(lambda chart: advise(chart).cell, games=1)
player, fleet, chart = computer(seed=1), computer(seed=2).place(), Chart()
while chart.afloat:
    cell = player.aim(chart)
    chart = chart.after(cell, fleet.answer(chart, cell))
print(chart.sunk == fleet.mask)
"""
    root = Path(seabattle.__file__).parent.parent
    start = f"import sys; sys.path.append({str(root)!r})"
    spy = "print(sorted({n.split('.')[0] for n in sys.modules} - set(sys.stdlib_module_names)))"
    command = [sys.executable, "-I", "-S", "-B", "-c", f"{start}\n{program}\n{spy}"]
    done = subprocess.run(command, capture_output=True, text=True, check=True)
    assert done.stdout.splitlines() == ["True", "['__main__', 'seabattle']"]


def first_unknown(chart):
    return chart.unknown_cells()[0]


def test_one_seed_gives_every_shooter_the_fleets_of_the_benchmark():
    quick, seen = Rules.named("quick"), []

    def watching(chart):
        seen.append(chart)
        return first_unknown(chart)

    found = measure(watching, games=3, seed=4, style="rim", rules=quick)
    fleets = [generate("rim", 4, number, quick) for number in range(3)]
    assert len(seen) == 3 * found.value == sum(len(play(first_unknown, each)) for each in fleets)
    assert found.error > 0


@pytest.mark.parametrize(
    ("call", "code"),
    [
        (lambda: play(lambda chart: Cell(0, 0), Fleet.random(1)), "already_shot"),
        (lambda: play(lambda chart: "A1", Fleet.random(1)), "bad_argument"),
        (lambda: play("hard", Fleet.random(1)), "bad_argument"),
        (lambda: measure(first_unknown, games=0), "bad_argument"),
        (lambda: measure(first_unknown, style="odd"), "bad_argument"),
        (lambda: Fleet.random(1.5), "bad_argument"),
        (lambda: seabattle.advise("A1"), "bad_argument"),
        (lambda: seabattle.advise(Chart(sunk=Fleet.random(1).mask)), "game_over"),
    ],
)
def test_a_students_slip_is_refused_clearly(call, code):
    with pytest.raises(seabattle.SeaBattleError) as refusal:
        call()
    assert refusal.value.code == code


def test_the_best_cells_are_all_the_likeliest_that_are_not_yet_shot():
    chart = Chart(rules=Rules(5, [2])).after(Cell.parse("A1"), "hit")
    assert list(map(str, odds(chart).best)) == ["B1", "A2"]
    assert odds(chart.after(Cell.parse("B1"), "sunk")).best == ()
