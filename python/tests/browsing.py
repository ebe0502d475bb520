"""Drives the pages in Chromium."""

import re
from contextlib import contextmanager
from html import unescape

# What lies beyond the edge of the page. Only on a wide screen may a table scroll by itself.
OVERFLOWING = """() => [...document.querySelectorAll('main *')].filter(element => {
    const box = element.getBoundingClientRect();
    const scrolls = innerWidth > 1000 && element.closest('.scroll table');
    return box.width && !scrolls && element.checkVisibility() && box.right > innerWidth + 1;
}).map(element => element.outerHTML.slice(0, 80))"""
SMALLEST_TEXT = """() => Math.min(...[...document.querySelectorAll('main *')]
    .filter(element => element.checkVisibility() && element.textContent.trim())
    .map(element => parseFloat(getComputedStyle(element).fontSize)
        * (element.getScreenCTM && element.tagName === 'text' ? element.getScreenCTM().a : 1)))"""
# The width of A4 within the pages' margins, in CSS pixels.
PAPER, PHONE, DESK = 703, 360, 1280


class Tab:
    """A browser tab that notes every console message, and every request beyond `home`."""

    def __init__(self, context, home):
        self.page, self.home, self.events = context.new_page(), home, []
        self.page.set_default_timeout(60_000)
        self.page.on("request", lambda r: r.url.startswith(home) or self.events.append(r.url))
        for kind in ("console", "pageerror"):
            self.page.on(kind, lambda message: self.events.append(str(message)))

    def open(self, path):
        self.status = self.page.goto(self.home + path).status
        return self

    def press(self, key):
        """Press a key that leads to another page."""
        with self.page.expect_navigation():
            self.page.keyboard.press(key)

    def follow(self, selector):
        with self.page.expect_navigation():
            self.page.locator(selector).first.click()

    def tab_to(self, selector):
        for _ in range(120):
            self.page.keyboard.press("Tab")
            if self.page.evaluate("selector => document.activeElement.matches(selector)", selector):
                return
        raise AssertionError(f"The Tab key never reaches {selector}")

    @property
    def lead(self):
        return self.page.inner_text(".lead")

    def fact(self, name):
        return (
            self.page.locator(f".facts div:has(dt:text-is('{name}')) dd").first.inner_text().split()
        )

    def cells(self, table):
        rows = self.page.locator(f"#{table} tbody tr")
        return rows.evaluate_all(
            "rows => rows.map(row => [...row.cells].map(c => c.innerText.trim()))"
        )

    def assert_legible(self):
        for width, media in [(PHONE, "screen"), (PAPER, "print"), (DESK, "screen")]:
            self.page.set_viewport_size({"width": width, "height": 800})
            self.page.emulate_media(media=media)
            where = f"{self.page.url} at {width}"
            assert self.page.evaluate(OVERFLOWING) == [], where
            # 12 pixels are 9 points.
            assert self.page.evaluate(SMALLEST_TEXT) >= 12, where
            assert self.page.evaluate("document.querySelector('header').offsetHeight") < 130, where


@contextmanager
def serving(warehouse, browser):
    """Runs `pvmart serve`, and gives a tab that has opened its address. It ends with a kill."""
    process = warehouse.start_pvmart("serve", "--port", "0")
    try:
        first_line = process.stdout.readline()
        assert first_line.startswith("Open http://127.0.0.1:"), first_line
        home, token = first_line.split()[1].split("/?")
        with browser.new_context() as context:
            yield Tab(context, home).open(f"/?{token}")
    finally:
        process.kill()
        process.communicate()


def text_of(html):
    return " ".join(unescape(re.sub(r"<style>.*?</style>|<[^>]+>", " ", html, flags=re.S)).split())
