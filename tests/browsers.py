"""Pages are tried in a real Chromium. With none installed, those tests are skipped."""

import os
import shutil
import subprocess

import pytest

PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}
SIDEWAYS = {"width": 640, "height": 360}
PHONES = pytest.mark.parametrize(
    ("lang", "viewport"),
    [(lang, size) for lang in ("en", "ru") for size in (PHONE["viewport"], SIDEWAYS)],
    ids=["en-upright", "en-sideways", "ru-upright", "ru-sideways"],
)
_QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]


@pytest.fixture(scope="module")
def browser():
    program = shutil.which("chromium") or shutil.which("chromium-browser")
    if not os.environ.get("SB_TEST_BROWSER"):  # CI sets it, so that nothing is skipped there.
        pytest.importorskip("playwright")
        if not program:
            pytest.skip("it needs Chromium")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=_QUIET)


@pytest.fixture
def visit(browser):
    """Open a file or a link. The test fails if the page breaks, or calls any other address."""
    contexts, faults = [], []

    def open_page(target, *, phone=False, **options):
        url = target if isinstance(target, str) else target.as_uri()
        is_file = url.startswith("file:")
        home = url.partition("#")[0] if is_file else "/".join(url.split("/")[:3]) + "/"
        contexts.append(browser.new_context(**(PHONE if phone else {}) | options))
        page = contexts[-1].new_page()
        page.set_default_timeout(60_000)
        page.on("pageerror", faults.append)
        page.on("console", lambda line: "Security Policy" in line.text and faults.append(line.text))
        page.on("request", lambda asked: asked.url.startswith(home) or faults.append(asked.url))
        page.goto(url)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert faults == []


def box(page, selector):
    """The left, top, right and bottom of an element, in whole pixels from the screen's corner."""
    edges = page.locator(selector).evaluate("element => element.getBoundingClientRect().toJSON()")
    return tuple(round(edges[side]) for side in ("left", "top", "right", "bottom"))


def in_view(page, selector):
    """Whether an element is wholly on the screen, and nothing covers it or cuts it off."""
    return page.locator(selector).evaluate(
        """element => {
          const { left, top, width, height } = element.getBoundingClientRect();
          const spots = (start, size) => [start + 4, start + size / 2, start + size - 4];
          const isSeen = (x, y) => element.contains(document.elementFromPoint(x, y));
          return spots(left, width).every(x => spots(top, height).every(y => isSeen(x, y)));
        }"""
    )


def is_whole(page, selector):
    """Whether all that is in an element is seen without scrolling it."""
    return page.locator(selector).evaluate("box => box.scrollHeight <= box.clientHeight")


def overflowing(page):
    """The text of everything that sticks out past the screen's sides, unless it can be scrolled."""
    return page.evaluate(
        """width => [...document.querySelectorAll("body *:not(.scroll *, .graph *)")]
          .filter(element => {
            const { left, right } = element.getBoundingClientRect();
            return left < -1 || right > width + 1;
          })
          .map(element => element.textContent)""",
        page.viewport_size["width"],
    )


def printed(page):
    """Print a page to A4, and give the text on the paper, with single spaces between the words."""
    if not shutil.which("pdftotext") and not os.environ.get("SB_TEST_BROWSER"):
        pytest.skip("it needs pdftotext")
    read = ["pdftotext", "-raw", "-enc", "UTF-8", "-", "-"]
    text = subprocess.run(read, input=page.pdf(format="A4"), capture_output=True, check=True).stdout
    return " ".join(text.decode().split())


def as_on_paper(page):
    """Lay a page out as it is printed, at the width of A4 between its margins."""
    page.set_viewport_size({"width": 703, "height": 1032})
    page.emulate_media(media="print")
