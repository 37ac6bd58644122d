"""The page to play on. It is the same for every link: its script asks the host for the rest."""

from seabattle.play.saves import NAME_LIMIT
from seabattle.web.pages import render


def game_page() -> str:
    scripts = ["link.js", "placing.js", "battle.js", "game.js"]
    return render("game.html", ["game.css", *scripts], live=True, name_limit=NAME_LIMIT)
