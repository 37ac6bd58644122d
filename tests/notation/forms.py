"""Many ways to write a board or a list of ships down, each chosen at random."""

import json

from seabattle.errors import BadRulesError
from seabattle.rules.chart import Chart
from seabattle.rules.fleet import Fleet
from seabattle.rules.placement import completion
from seabattle.rules.ruleset import Rules

LATIN, RUSSIAN = "ABCDEFGHIJ", "АБВГДЕЖЗИК"
NUMBERS = [str(number) for number in range(11)]
ROMAN = ["I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX", "X"]
ALPHABETS = [LATIN, LATIN.lower(), RUSSIAN, "АБВГДЕЁЖЗИ", "РЕСПУБЛИКА", "СНЕГУРОЧКА"]
COUNTS = [NUMBERS[1:], NUMBERS, list("1234567890"), [number.zfill(2) for number in NUMBERS[1:]]]
TITLES = ["", "", "My fleet\n", "Battleship\n\n", "Мой флот, 2026\n==========\n", "# Player 1\n"]
FOOTERS = ["", "\n", "\n", "\n\nGood luck!\n", "\nTotal: 10 ships\n"]


def any_rules(rng):
    if rng.random() < 0.6:
        return Rules.named(rng.choice(["russian", "russian", "quick", "western"]))
    size = rng.randint(5, 10)
    ships = [rng.randint(2, 4)] + [rng.randint(1, 4) for _ in range(rng.randint(1, size - 3))]
    try:
        return Rules(size, ships, touching=rng.random() < 0.4)
    except BadRulesError:
        return Rules()


def any_fleet(rng, rules):
    return Fleet(completion([], rng, rules), rules)


def any_chart(rng, fleet):
    chart = Chart(rules=fleet.rules)
    for cell in rng.sample(fleet.rules.cells, rng.randint(0, len(fleet.rules.cells) * 2 // 3)):
        if cell.mask & chart.unknown or rng.random() < 0.2:
            chart = chart.after(cell, fleet.answer(chart, cell), fleet.ship_at(cell))
    return chart


def any_labels(rng, size):
    pairs = [
        (ALPHABETS, COUNTS),
        (ALPHABETS, COUNTS),
        (COUNTS[:2], ALPHABETS),
        (COUNTS[:2], COUNTS),
    ]
    return [list(rng.choice(kind))[:size] for kind in rng.choice(pairs)]


def bare(rng, rows, labels):
    gap = rng.choice(["", " ", "  ", ",", ", ", ";", "\t", "|", " | "])
    start, end = rng.choice([("", ""), ("", ""), ("    ", ""), ("> ", ""), ('"', '",'), ("[", "]")])
    return rng.choice(["\n", "\n", "\n\n"]).join(start + gap.join(row) + end for row in rows)


def labelled(rng, rows, labels):
    columns, names = labels
    gap, dress = rng.choice([" ", "  "]), rng.choice(["", "", ".", ":", ")", " |"])
    align, right = rng.choice("<>"), rng.random() < 0.2
    header = " " * (3 + len(dress)) + gap.join(columns)
    lines = [
        f"{name + dress:{align}{2 + len(dress)}} {gap.join(mark or ' ' for mark in row)}"
        + f" {name}" * right
        for name, row in zip(names, rows, strict=True)
    ]
    return "\n".join([header, *lines, *[header] * (rng.random() < 0.2)])


def annotated(rng, rows, labels):
    lines = labelled(rng, rows, labels).split("\n")
    lines[2] += "     X - ship"
    lines[3] += "     water is all the rest"
    return "\n".join(lines)


def boxed(rng, rows, labels):
    columns, names = labels
    wall, cross, dash = rng.choice(["|+-", "│┼─", "║╬═"])
    rule = "   " + cross + (dash * 3 + cross) * len(rows)
    lines = [
        f"{name:>2} {wall}" + "".join(f" {mark or ' '} {wall}" for mark in row)
        for name, row in zip(names, rows, strict=True)
    ]
    body = rng.choice(["\n", f"\n{rule}\n"]).join(lines)
    return "\n".join(["     " + "   ".join(columns), rule, body, rule])


def bracketed(rng, rows, labels):
    return "\n".join("".join(f"[{mark or ' '}]" for mark in row) for row in rows)


def markdown(rng, rows, labels):
    columns, names = labels
    bold, gap = rng.choice(["", "**"]), rng.choice(["|", " | "])
    table = [["", *columns], [rng.choice(["---", ":-:", "-"])] * (len(rows) + 1)]
    table += [[bold + name + bold, *row] for name, row in zip(names, rows, strict=True)]
    return "\n".join(gap.join(["", *cells, ""]).strip() for cells in table)


def spreadsheet(rng, rows, labels):
    columns, names = labels
    gap, quote = rng.choice(",;\t"), rng.choice(["", "", '"'])
    left, right = [""] * rng.choice([0, 0, 1]), [""] * rng.choice([0, 0, 2])
    table = [[rng.choice(["", "row"]), *columns]]
    table += [[name, *row] for name, row in zip(names, rows, strict=True)]
    return "\n".join(gap.join(quote + c + quote for c in left + cells + right) for cells in table)


def array(rng, rows, labels):
    name, start, end, finish = rng.choice(
        [
            ("sea = [", "[", "]", "]"),
            ("int[,] field = new int[10, 10] {\n", "{", "}", "\n};"),
            ("auto field = {\n", "  std::vector<int> {", "}", "};"),
            ("val sea = arrayOf(", "intArrayOf(", ")", ")"),
            ("var sea = [10][10]int{\n", "{", "}", ",\n}"),
        ]
    )
    quote = rng.choice(["'", '"', *[""] * all(m.isalnum() for row in rows for m in row)])
    between = rng.choice([",\n", ", ", ", // a row\n"])
    lines = [start + ", ".join(quote + (m or " ") + quote for m in row) + end for row in rows]
    return name + between.join(lines) + finish


def as_json(rng, rows, labels):
    board = rng.choice([rows, [mark for row in rows for mark in row]])
    if all(all(row) for row in rows) and rng.random() < 0.3:
        board = ["".join(row) for row in rows]
    content = rng.choice([board, {"name": "Ann", "size": len(rows), "board": board}])
    return json.dumps(content, indent=rng.choice([None, 2]), ensure_ascii=False)


def framed(rng, rows, labels):
    gap = rng.choice(["", " "])
    lines = [gap + gap.join(mark or " " for mark in row) + gap for row in rows]
    corner, dash, wall = rng.choice(["+-|", "%%%"])
    rule = corner + dash * len(lines[0]) + corner
    return "\n".join([rule, *(wall + line + wall for line in lines), rule])


LABELLED = [labelled, boxed, markdown, spreadsheet]
WITH_BLANKS = [*LABELLED, bracketed, array, as_json, framed]
GRIDS = [*WITH_BLANKS, bare, annotated]


def any_grid(rng, rows, forms=None, labels=None):
    blanks = not all(all(row) for row in rows)
    form = rng.choice(forms or (WITH_BLANKS if blanks else GRIDS))
    return dressed(rng, form(rng, rows, labels or any_labels(rng, len(rows))))


def dressed(rng, text):
    text = rng.choice(TITLES) + text + rng.choice(FOOTERS)
    return text.replace("\n", rng.choice(["\n", "\n", "\r\n"]))


def fleet_rows(rng, fleet):
    """Return the fleet's rows, with one mark for all decks or with each ship's length or letter."""
    water, deck = rng.choice(
        [
            "01",
            ".#",
            "-#",
            "~S",
            "-*",
            ".■",
            "OX",
            "~O",
            "□■",
            "·к",
            "🌊🚢",
            "_@",
            ("", "X"),
            ("", "*"),
        ]
    )
    kinds = [lambda ship: deck] * 5
    kinds += [lambda ship: str(ship.length), lambda ship: "KLPQRTUVWYZN"[fleet.ships.index(ship)]]
    mark = rng.choice(kinds)
    marks = [mark(ship) if (ship := fleet.ship_at(cell)) else water for cell in fleet.rules.cells]
    size = fleet.rules.size
    return [marks[at : at + size] for at in range(0, size * size, size)]


def any_list(rng, fleet):
    """Return a list that names its cells by letters, or by numbers with the column first."""
    columns, first = rng.choice([LATIN, LATIN.lower(), RUSSIAN]), rng.choice([0, 1])
    lettered = rng.choice(["{}{}", "{}{}", "{}-{}", "{} {}", "{},{}", None, None, None])
    numeric = rng.choice(["{},{}", "({}, {})", "{} {}"])
    across, down = rng.choice(["hv", "HV", "гв", ("horizontal", "vertical"), ("вправо", "вниз")])
    gap = rng.choice([" ", " ", ", ", ";", "\t", " | "])

    def name(cell):
        if lettered:
            return lettered.format(columns[cell.x], cell.y + 1)
        return numeric.format(cell.x + first, cell.y + first)

    def way(ship):
        return across if ship.bow.y == ship.stern.y else down

    def keyed(ship):
        place = {"x": ship.bow.x + first, "y": ship.bow.y + first}
        return place | {"length": ship.length, "horizontal": way(ship) == across}

    forms = [
        lambda ship: [name(ship.bow), name(ship.stern)],
        lambda ship: [name(end) for end in dict.fromkeys((ship.stern, ship.bow))],
        lambda ship: [name(cell) for cell in ship.cells],
        lambda ship: [name(ship.bow), name(ship.stern), ship.length],
        lambda ship: [f"{ship.length}-deck:", *map(name, ship.cells)],
        lambda ship: [name(ship.bow), way(ship), ship.length],
        lambda ship: [name(ship.bow), ship.length, way(ship)],
        lambda ship: [ship.length, name(ship.bow), *[way(ship)] * (ship.length > 1)],
        lambda ship: [fleet.ships.index(ship) + 1, "ship", way(ship), name(ship.bow), ship.length],
    ]
    ships, indent = rng.sample(fleet.ships, len(fleet.ships)), rng.choice([None, 1])
    if (kind := rng.random()) < 0.08:
        return json.dumps({"ships": list(map(keyed, ships))}, indent=indent)
    if kind < 0.16:
        cells = [
            [name(c) if lettered else [c.x + first, c.y + first] for c in s.cells] for s in ships
        ]
        return json.dumps(cells, indent=indent, ensure_ascii=False)
    form = rng.choice(forms)
    header = rng.choice(["", "", "start, end\n", f"{len(ships)}\n"])
    return dressed(rng, header + "\n".join(gap.join(map(str, form(ship))) for ship in ships))


def spoilt(rng, text):
    for _ in range(rng.randint(1, 4)):
        at, start = rng.randrange(len(text) + 1), rng.randrange(len(text) + 1)
        odd = rng.choice([*"\n\n ,;|[]()0-²١ßİ\0\u0301", "", "10", text[start : start + 25]])
        text = text[:at] + odd + text[at + rng.choice([0, 1, 1, 20]) :]
    return text
