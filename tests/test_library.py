"""The public library, as docs/library.md describes it."""

import doctest
import subprocess
import sys
from pathlib import Path

import seabattle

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


def test_a_whole_game_needs_only_the_standard_library():
    program = """
from seabattle import Chart, computer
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
