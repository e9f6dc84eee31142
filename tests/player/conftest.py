import os

import pytest

from venice_sim.tools.browser import SCREENS, chromium, open_player, why_no_browser


@pytest.fixture(scope="module", autouse=True)
def browser():
    """One Chromium for a whole file. Playwright keeps an event loop running, so it must not outlive that."""
    if reason := why_no_browser():
        if os.environ.get("VENICE_SIM_NEEDS_BROWSER") == "1":
            pytest.fail(f"VENICE_SIM_NEEDS_BROWSER is set, and this {reason}", pytrace=False)
        pytest.skip(reason)
    with chromium() as browser:
        yield browser


@pytest.fixture(scope="module")
def windows(browser):
    """An offline window of each size. A tab in one opens much sooner than a new window."""
    return {screen: browser.new_context(offline=True, **options) for screen, options in SCREENS.items()}


@pytest.fixture
def visit(browser, windows):
    """Opens a page in a tab of its own. The test fails if that makes any request, or reports any error."""
    tabs, opened, requests, errors = [], set(), [], []

    def open_tab(path, fragment="#time=10:00", screen="laptop", stop_clock=False):
        # A clock stops for a whole window, so such a tab gets its own.
        tab = browser.new_page(offline=True, **SCREENS[screen]) if stop_clock else windows[screen].new_page()
        tabs.append(tab)
        opened.add(path.as_uri())
        tab.on("request", lambda request: requests.append(request.url.partition("#")[0]))
        tab.on("pageerror", lambda error: errors.append(error.message))
        tab.on("console", lambda message: message.type == "error" and errors.append(message.text))
        if stop_clock:  # then time passes only by `tab.clock.run_for`
            tab.clock.install(time=0)
            tab.clock.pause_at(3600)
        open_player(tab, path, fragment)
        return tab

    yield open_tab
    for tab in tabs:
        tab.close()
    assert errors == []
    assert set(requests) == opened
