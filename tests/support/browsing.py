"""Chromium, with one browser context for each person."""

import os
import shutil
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support.server import session_cookie

LAPTOP = {"width": 1366, "height": 800}
PHONE = {"width": 360, "height": 740}
PATIENCE = 20_000

expect.set_options(timeout=PATIENCE)


@contextmanager
def launched_chromium():
    # The headless shell comes first: the full browser builds a whole window for every visitor.
    usual = ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"]
    names = [os.environ["CHROMIUM"]] if "CHROMIUM" in os.environ else usual
    path = next(filter(None, map(shutil.which, names)), None)
    if path is None:
        pytest.skip("Skipped the browser tests: Chromium is not on PATH (or set CHROMIUM).")
    with sync_playwright() as playwright:
        # Emulating a graphics card that is not there takes more time than the tests do.
        browser = playwright.chromium.launch(executable_path=path, args=["--disable-gpu"])
        yield browser
        browser.close()


class Visitors:
    def __init__(self, browser, server):
        self._browser, self._server = browser, server
        self._contexts, self.faults = [], []

    def __enter__(self):
        return self

    def __exit__(self, *_):
        for context in self._contexts:
            context.close()
        assert self.faults == []

    def open(self, user=None, path=None, *, phone=False, **options):
        context = self._browser.new_context(
            base_url=self._server.url,
            viewport=PHONE if phone else LAPTOP,
            has_touch=phone,
            reduced_motion="reduce",
            **options,
        )
        context.set_default_timeout(PATIENCE)
        context.on("weberror", lambda error: self.faults.append(str(error.error)))
        context.on("console", self._note_blocked)
        context.on("response", self._note_crash)
        context.on("dialog", lambda question: question.accept())
        self._contexts.append(context)
        if user:
            cookie = {"name": "sessionid", "value": session_cookie(user), "url": self._server.url}
            context.add_cookies([cookie])
        page = context.new_page()
        if path:
            page.goto(path)
        return page

    def _note_blocked(self, message):
        if "Content Security Policy" in message.text:
            self.faults.append(message.text)

    def _note_crash(self, response):
        if response.status == 500:
            self.faults.append(f"500 from {response.url}")


def press(page, name, within=None):
    """Press a button or follow a link, and wait until htmx has put the answer in place."""
    scope = within or page
    named = {"name": name, "exact": isinstance(name, str)}
    scope.get_by_role("button", **named).or_(scope.get_by_role("link", **named)).first.click()
    settle(page)


def settle(page):
    page.wait_for_load_state()
    expect(page.locator(".htmx-request, .htmx-swapping, .htmx-settling")).to_have_count(0)


def show_pane(page, name):
    """On a phone, the table's panes are tabs."""
    if page.viewport_size == PHONE:
        page.locator(f"[name=pane][value={name}]").check()


def fits_the_screen(page):
    return page.evaluate("document.documentElement.scrollWidth <= innerWidth")
