"""The manual describes what exists."""

import re
from pathlib import Path

import pytest

from scripts import reference
from seabattle.store.codec import EVENT_TYPES

ROOT = Path(__file__).parent.parent
PAGES = [*ROOT.glob("README*.md"), *ROOT.glob("docs/*.md")]


def text_of(page):
    return (ROOT / page).read_text("utf-8")


@pytest.mark.parametrize("page", reference.PAGES, ids=lambda page: page.name)
def test_a_generated_page_is_up_to_date(page):
    assert text_of(page) == reference.PAGES[page]()


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_scripts_and_tests_that_a_page_names_exist(page):
    text = text_of(page)
    for target, anchor in re.findall(r"\]\(([^)#:]*)#?([^):]*)\)", text):
        linked = page.parent / target if target else page
        assert linked.exists(), target
        if anchor:
            headings = re.findall("^#+ (.*)", text_of(linked), re.M)
            assert anchor in [re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in headings]
    for path, test in re.findall(r"\b((?:scripts|tests)/[\w/]+\.py)(?:::(\w+))?", text):
        assert not test or f"def {test}(" in text_of(path), test
        assert (ROOT / path).exists(), path
    for module in re.findall(r"-m (scripts[\w.]+)", text):
        assert (ROOT / f"{module.replace('.', '/')}.py").exists(), module


def test_every_event_type_and_error_code_is_documented():
    manual = "".join(map(text_of, PAGES))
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
