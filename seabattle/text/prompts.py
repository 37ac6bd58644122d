"""What the prompt loop says, and the words that it understands in either language."""

from collections.abc import Sequence
from enum import Enum

from seabattle.rules.cells import Cell, Letters
from seabattle.rules.events import GameStarted, Mode, Player
from seabattle.rules.ruleset import Rules
from seabattle.rules.ships import Ship
from seabattle.rules.view import View
from seabattle.text.brief import is_brief
from seabattle.text.language import _
from seabattle.text.naming import player_name


class Word(Enum):
    """A word that can be typed at a prompt, with its spellings in both languages."""

    QUIT = ("quit", "exit", "q", "выход", "выйти")
    HELP = ("help", "?", "помощь", "справка")
    SURRENDER = ("surrender", "сдаюсь", "сдаться")
    ABANDON = ("abandon", "прервать")
    HINT = ("hint", "подсказка")
    SHOW = ("show", "поле")
    FLEET = ("fleet", "флот")
    AUTO = ("auto", "авто")
    REMOVE = ("remove", "убрать")
    UNDO = ("undo", "отмена")
    FILE = ("file", "файл")
    NAME = ("name", "имя")
    REMATCH = ("rematch", "реванш")
    ALL = ("all", "все", "всё")


def split_word(line: str) -> tuple[Word | None, str]:
    """Split a typed line into its command word, if it has one, and the rest."""
    first, _space, rest = line.partition(" ")
    word = next((word for word in Word if first.lower() in word.value), None)
    takes_more = word in (Word.REMOVE, Word.FILE, Word.NAME)
    return (word, rest.strip()) if word and (takes_more or not rest) else (None, line)


def placing_prompt(view: View, player: Player) -> str:
    who = player_name(view.setup, player)
    if not view.boards[player].unplaced:
        return _("{who}, all your ships are placed. Press Enter to confirm them:").format(who=who)
    example = Ship(Cell(0, 0), Cell(0, view.boards[player].unplaced[0] - 1)).name(
        view.setup.letters
    )
    return _("{who}, type a ship in the form {ship} (or auto, undo, help):").format(
        who=who, ship=example
    )


def firing_prompt(setup: GameStarted, player: Player) -> str:
    return _("{who}, your shot (or hint, surrender, help):").format(who=player_name(setup, player))


def loop_help(setup: GameStarted, *, placing: bool) -> list[str]:
    if placing:
        lines = [
            _("Type a ship by its two ends, or several ships on one line."),
            _("auto         place the remaining ships at random"),
            _("undo         take the last ship back"),
            _("remove CELL  take back the ship on that cell"),
            _("file PATH    read the whole fleet from a file"),
        ]
    else:
        lines = [_("Type a cell to fire at it."), _("hint         show the best shots")]
        if setup.mode is Mode.HVH or is_brief():
            lines.append(_("fleet        look at your own ships"))
    return [
        *lines,
        _("row 5, column C, cell C5, my row 5: tell what is there, in words"),
        _("show         print the boards again"),
        _("surrender    give up"),
        _("quit         leave; the game is saved"),
    ]


def singles_advice(ships: Sequence[Ship], letters: Letters, rules: Rules) -> str | None:
    """Explain how to write one ship, if two typed cells look like its two ends."""
    if all(ship.length == 1 for ship in ships):
        for one, other in zip(ships[::2], ships[1::2], strict=False):
            if one.bow.x == other.bow.x or one.bow.y == other.bow.y:
                whole = Ship(one.bow, other.bow)
                if whole.length > 1 and whole.length in rules.ships:
                    return _(
                        "{one} {other} means two ships of one cell. For one ship, write {whole}."
                    ).format(
                        one=one.name(letters), other=other.name(letters), whole=whole.name(letters)
                    )
    return None
