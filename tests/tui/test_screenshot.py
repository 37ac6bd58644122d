import re
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import pytest

SCRIPT = Path(__file__).parents[2] / "scripts" / "tui" / "screenshot.py"


@pytest.mark.slow
def test_the_picture_shows_a_battle_and_loads_nothing(tmp_path):
    picture = tmp_path / "battle.svg"
    subprocess.run([sys.executable, SCRIPT, tmp_path], check=True, timeout=120)
    words = " ".join(ElementTree.parse(picture).getroot().itertext()).split()
    assert {"Protocol", "sunk", "Target:"} <= set(words)
    assert "Протокол" in (tmp_path / "battle-ru.svg").read_text(encoding="utf-8")
    assert not re.search(r"href|url\(|@import", picture.read_text(encoding="utf-8"))
