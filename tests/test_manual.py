"""The manual describes what exists, and says the same in both languages."""

import re
import shlex
from functools import cache
from urllib.parse import unquote

import pytest
import typer
from markdown_it import MarkdownIt

from scripts import reference
from scripts.guides import GUIDES, ROOT, language_of
from seabattle.cli.app import build_app
from seabattle.store.codec import EVENT_TYPES

PAGES = sorted([*ROOT.glob("README*.md"), ROOT / "CHANGELOG.md", *ROOT.glob("docs/**/*.md")])
RUSSIAN_PAGES = [page for page in PAGES if language_of(page) == "ru"]
TO_LATIN = str.maketrans("АБВГДЕЖЗИК", "ABCDEFGHIJ")


def name_of(page):
    return page.relative_to(ROOT).as_posix()


def text_of(page):
    return (ROOT / page).read_text("utf-8")


@cache
def tokens_of(page):
    """All the Markdown tokens of a page in order, with those inside paragraphs and tables."""
    blocks = MarkdownIt().enable("table").parse(text_of(page))
    return [token for block in blocks for token in (block, *(block.children or ()))]


def anchors_of(page):
    """The anchors that GitHub gives to the headings of a page."""
    tokens = tokens_of(page)
    titles = [
        tokens[n + 1].content for n, token in enumerate(tokens) if token.type == "heading_open"
    ]
    return {re.sub(r"[^\w -]", "", title).lower().replace(" ", "-") for title in titles}


def links_of(page):
    """The targets of a page's links and pictures, except those on other sites."""
    found = (token.attrGet("href") or token.attrGet("src") for token in tokens_of(page))
    return [unquote(link) for link in found if link and "://" not in link]


def leads_somewhere(link, start):
    path, _, anchor = link.partition("#")
    target = start.parent / path if path else start
    return target.exists() and (not anchor or anchor in anchors_of(target.resolve()))


def commands_of(page):
    """The `sb` commands that a page tells its reader to type, in blocks and in sentences."""
    code = [
        token for token in tokens_of(page) if token.type in ("fence", "code_block", "code_inline")
    ]
    lines = [line for token in code for line in token.content.splitlines()]
    typed = (re.fullmatch(r"(?:\$ )?(sb [a-z-].*)", line) for line in lines)
    return [shlex.split(found[1], comments=True) for found in typed if found]


@pytest.mark.parametrize("page", reference.PAGES, ids=name_of)
def test_a_generated_page_is_up_to_date(page):
    assert text_of(page) == reference.PAGES[page]()


@pytest.mark.parametrize("page", PAGES, ids=name_of)
def test_every_link_anchor_and_picture_leads_somewhere(page):
    assert [link for link in links_of(page) if not leads_somewhere(link, page)] == []


def test_every_page_and_picture_has_a_link_to_it():
    linked = {
        (page.parent / link.split("#")[0]).resolve() for page in PAGES for link in links_of(page)
    }
    assert {*PAGES, *ROOT.glob("docs/images/*.*")} - linked == set()


def test_the_pages_that_messages_and_comments_name_exist():
    kinds = (".py", ".js", ".css", ".html", ".po")
    files = [path for top in ("seabattle", "scripts") for path in (ROOT / top).rglob("*")]
    source = "\n".join(text_of(path) for path in files if path.suffix in kinds)
    named = set(re.findall(r"\b[\w/.]+\.md\b(?:#[\w-]+)?", source))
    starts = (ROOT / "README.md", ROOT / "docs" / "commands.md")
    assert named
    assert {name for name in named if not any(leads_somewhere(name, s) for s in starts)} == set()


@pytest.mark.parametrize("page", PAGES, ids=name_of)
def test_the_scripts_and_tests_that_a_page_names_exist(page):
    text = text_of(page)
    for path, test in re.findall(r"\b((?:scripts|tests)/[\w/]+\.py)(?:::(\w+))?", text):
        assert not test or f"def {test}(" in text_of(path), test
        assert (ROOT / path).exists(), path
    for module in re.findall(r"-m (scripts[\w.]+)", text):
        assert (ROOT / f"{module.replace('.', '/')}.py").exists(), module


def test_the_commands_and_options_in_the_guides_sentences_exist():
    """The commands in a guide's blocks are run by tests/test_guides.py, but these are not."""
    options = {
        path: {name for each in command.params for name in (*each.opts, *each.secondary_opts)}
        for path, command in reference.commands(typer.main.get_command(build_app()), "sb")
    }
    for page in GUIDES:
        for words in commands_of(page):
            path = " ".join(words[: 3 if words[1] == "bot" else 2])
            assert {word for word in words if word.startswith("--")} <= options[path] | options[
                "sb"
            ]


def in_any_language(words):
    """A command without what belongs to one language: its letters, its names and its cells."""
    command = re.sub(r" --(letters|lang|name) \S+", "", " ".join(words))
    return command.replace("ССЫЛКА", "LINK").translate(TO_LATIN)


@pytest.mark.parametrize("page", RUSSIAN_PAGES, ids=name_of)
def test_a_russian_page_has_the_commands_of_the_english_one(page):
    english = ROOT / re.sub(r"[./]ru\b", "", name_of(page))
    ours, theirs = ([*map(in_any_language, commands_of(each))] for each in (page, english))
    assert ours == theirs


def test_every_event_type_and_error_code_is_documented():
    manual = "".join(map(text_of, ROOT.glob("docs/*.md")))
    source = "".join(map(text_of, ROOT.glob("seabattle/**/*.py")))
    codes = set(re.findall(r'\bcode ?= ?"(\w+)"', source))
    never_printed = {
        "error",
        "save_file",
        "bad_event",
        "broken_record",
        "bad_level",
        "bad_argument",
    }
    names = (codes - never_printed) | {name for name, _version in EVENT_TYPES}
    assert sorted(name for name in names if f"`{name}`" not in manual) == []
