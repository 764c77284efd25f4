"""A real Chromium, and a watch on every test.

A console error, a breach of the content security policy or a request to another origin fails it.
"""

import shutil
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect, sync_playwright

from curvebench.core.resources import DASHBOARD

_BROWSERS = ("chromium", "chromium-browser", "google-chrome")
_FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    # Even headless, each new window renders its toolbar as web pages and starts spare processes.
    "--disable-features=InitialWebUI,WebUIReloadButton,WebUIOmniboxPopup,WebUIOmniboxAimPopup,"
    "WebUIOmniboxFullPopup,PreloadTopChromeWebUI,SpareRendererForSitePerProcess,RenderDocument,"
    "BackForwardCache,PaintHolding,Translate,OptimizationHints,MediaRouter",
]
# Only keeps a failing test from hanging.
_PATIENCE_MS = 120_000
# A breach that the page's own code catches, such as a refused eval, reaches no console.
_REPORT_BREACHES = """addEventListener("securitypolicyviolation", (breach) =>
    reportError(new Error(`${breach.effectiveDirective} refused ${breach.blockedURI}`)))"""
_LONGEST_POLL_MS = 10_000


class Watch:
    def __init__(self, page):
        self.origins, self.errors, self._expected = set(), [], []
        page.on("request", lambda request: self.origins.add(urlsplit(request.url).netloc))
        page.add_init_script(_REPORT_BREACHES)
        page.on("pageerror", lambda error: self.errors.append(str(error)))
        page.on("console", self._on_console)

    def expect_error(self, words):
        """Chromium logs each failed request, also one that the test provokes."""
        self._expected.append(words)

    def _on_console(self, message):
        if message.type == "error" and not any(words in message.text for words in self._expected):
            self.errors.append(message.text)


# Not for the session: Playwright's event loop occupies the main thread while it lives.
@pytest.fixture(scope="package")
def browser():
    assert (DASHBOARD / "index.html").is_file(), "Build the dashboard first: make dashboard"
    executable = next(filter(None, map(shutil.which, _BROWSERS)), None)
    assert executable, f"None of {', '.join(_BROWSERS)} is on PATH. `make test` installs one."
    expect.set_options(timeout=_PATIENCE_MS)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=executable, args=_FLAGS)


@pytest.fixture
def page(browser):
    with browser.new_context(reduced_motion="reduce") as context:
        context.set_default_timeout(_PATIENCE_MS)
        yield context.new_page()


@pytest.fixture
def next_poll(page):
    """Moves the page's clock on, so that a test does not wait for its timers."""
    page.clock.install()
    return lambda: page.clock.fast_forward(_LONGEST_POLL_MS)


@pytest.fixture(autouse=True)
def watch(page):
    watch = Watch(page)
    yield watch
    assert watch.errors == []
    assert len(watch.origins) == 1, "The page must ask its own server, and no other."
