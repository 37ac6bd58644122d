"""All that a program can depend on, as data. `data/release-1/surface.json` is the release's."""

import inspect
import json
import re
from enum import Enum
from pathlib import Path

import typer

import seabattle
from seabattle.cli.app import build_app

DATA = Path(__file__).parent.parent / "data" / "release-1"

FILES = {
    "one.txt": "A1-A4 C1-C3 E1-E3 G1-G2 I1-I2 A6-B6 D6 F6 H6 J6",
    "two.txt": "G10-J10 J1-J3 A10-C10 A1-A2 D4-E4 G7-H7 C1 F1 B6 E8",
    "chart.txt": "oooooooooo\n" * 2 + "..........\n" * 8,
    "impossible.txt": "oooooooooo\n" * 10,
    "prose.txt": "Nothing to read here.\n" * 40,
    "huge.txt": " " * (2**20 + 1),
    "newer.jsonl": '{"format": "seabattle", "version": 1000}',
    "taken/Client.exe": "somebody's work",
}
SCRIPT = """
verify
show
new --mode hvh --manual --name Ann --name2 Bob --first 2 --seed 1
fire A1
place A1-A4 --player 1
place B1
place A1-B2
place --remove J10
place --remove A2
place F2 B6 C9 F8 B2-B3 I4-I5 E5-F5 I7-I9
place --file one.txt --player 1
place --auto --player 1
place --file two.txt --player 2
fire A1 --player 1
fire D6
fire D6
fire Z9
fire Б1
fire J10
step
show --player 2
replay --boards --until 30
review
export
export --reveal --output live.jsonl
import live.jsonl --db other.db
fire J9 --db other.db --game 1
surrender
fire A1
review 1
export 1 --output over.jsonl
import over.jsonl --db other.db
import over.jsonl
import newer.jsonl
new --mode hvc --level easy --letters ru --fleet one.txt --fleet2 two.txt --seed 2
fire A1 --player 2
fire A1
hint
surrender
new --mode solo --paused
new --fleet prose.txt
new --fleet huge.txt
new --mode cvc --paused --level easy --level2 normal --seed 3
step 3
resume 1
list --all --limit 5
stats
verify
export --all --finished --output all.jsonl
show --db prose.txt
show --db taken
hint --chart chart.txt --exact --letters ru
hint --chart impossible.txt
bench --level easy --style rim --games 2 --seed 1 --jobs 1
bench --level easy --versus easy --games 2 --seed 1 --jobs 1
bot build entry --level easy --for windows --python py
bot build taken
bot build prose.txt/entry --python "
bot check class/sharp --time-limit 60
bot check class/crasher --time-limit 60 --margin 1 --warm-up 1 --strict
bot check taken
match nowhere
match pair --games 2 --time-limit 60
tournament class/sharp
tournament class --games 1 --jobs 1 --time-limit 60 --csv table.csv
tournament class --games 1 --time-limit 59
replay 7
"""
BOTS = {
    **{f"class/{name}": name for name in ("blunt", "crasher", "sharp")},
    "pair/1": "sharp",
    "pair/2": "blunt",
}


def lay_out(folder):
    """Put the files that the script names into a folder."""
    programs = {f"{at}/Client.exe": (DATA / f"{bot}.sh").read_text() for at, bot in BOTS.items()}
    for name, text in (FILES | programs).items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, "utf-8")
    for name in programs:
        (folder / name).chmod(0o755)


def answers(sb):
    """Each line of the script, with its status, its error code and the keys that it printed."""
    for line in SCRIPT.strip().splitlines():
        outcome = sb(*line.split(), "--json")
        keys = {key for each in outcome.json_lines for key in _keys(each, each.get("type", ""))}
        error = outcome.error if outcome.err else None
        yield {"command": line, "status": outcome.status, "error": error, "keys": sorted(keys)}


def _keys(value, path):
    """Each key's path, and again with its type unless the value is null."""
    yield path
    if value is not None:
        yield f"{path}: {'float' if type(value) is int else type(value).__name__}"
    if isinstance(value, dict) and not path.endswith("histogram"):
        for key, item in value.items():
            yield from _keys(item, f"{path}.{key}")
    elif isinstance(value, list):
        for item in value:
            yield from _keys(item, f"{path}[]")


def parameters(command=None, path="sb"):
    """A line for each command, and for each thing that is promised of its parameters."""
    command = command or typer.main.get_command(build_app())
    yield path
    arguments = [each for each in command.params if each.param_type_name == "argument"]
    for each in command.params:
        for name in [f"#{arguments.index(each)}"] if each in arguments else each.opts:
            traits = [f"choice {choice}" for choice in getattr(each.type, "choices", ())]
            traits += ["flag" if getattr(each, "is_flag", False) else "value"]
            traits += [f"variable {each.envvar}"] * bool(each.envvar)
            traits += ["optional"] * (not each.required) + ["repeatable"] * each.multiple
            yield from (f"{path} {name} {trait}" for trait in traits)
    for name in getattr(command, "commands", ()):
        yield from parameters(
            command.resolve_command(typer.Context(command), [name])[1], f"{path} {name}"
        )


def library():
    """For each public name and member: its bases, its value or its parameters."""
    found = {}
    for name in seabattle.__all__:
        thing = getattr(seabattle, name)
        found[name] = _described(thing)
        for owner in getattr(thing, "__mro__", ()):
            if owner.__module__.startswith("seabattle"):
                members = {*vars(owner), *getattr(owner, "__dataclass_fields__", ())}
                for member in (each for each in members if not each.startswith("_")):
                    found[f"{name}.{member}"] = _described(getattr(thing, member, None))
    return found


def _described(thing):
    if isinstance(thing, str):
        return {"value": str(thing)}
    if isinstance(thing, type) and issubclass(thing, Enum | Exception):
        return {"bases": [base.__name__ for base in thing.__mro__]}
    if not callable(thing):
        return {}
    listed = inspect.signature(thing).parameters.values()
    return {"parameters": [[p.name, p.kind.name, _default(p)] for p in listed]}


def _default(parameter):
    return None if parameter.default is parameter.empty else str(parameter.default)


def error_codes():
    source = Path(seabattle.__file__).parent.rglob("*.py")
    return set(re.findall(r'\bcode ?= ?"(\w+)"', "".join(p.read_text("utf-8") for p in source)))


def released():
    return json.loads((DATA / "surface.json").read_text("utf-8"))
