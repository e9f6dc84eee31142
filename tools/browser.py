"""Headless Chromium, in which the tests and the benchmark open the web player."""

from __future__ import annotations

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from playwright.sync_api import Browser, Page

SCREENS: dict[str, dict[str, Any]] = {
    "laptop": {"viewport": {"width": 1366, "height": 768}},
    "phone": {
        "viewport": {"width": 390, "height": 780},
        "device_scale_factor": 2,
        "is_mobile": True,
        "has_touch": True,
    },
}
_QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--no-first-run"]


def why_no_browser() -> str:
    """What is missing, and how to get it. Empty if a browser can be driven."""
    if not shutil.which("chromium"):
        return "needs chromium on the PATH. On Debian: sudo apt install chromium"
    if not find_spec("playwright"):
        return "needs the Python package playwright: pip install playwright"
    return ""


@contextmanager
def chromium() -> Iterator[Browser]:
    """The browser, which asks no server for anything of its own accord."""
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"), args=_QUIET)


def open_player(tab: Page, path: Path, fragment: str = "") -> None:
    """Open a player's file as a double click does, and wait until it shows its map."""
    tab.goto(path.as_uri() + fragment)
    tab.locator("#waiting").wait_for(state="hidden")
