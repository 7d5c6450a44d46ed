"""Using the lab's page, as its tests do. Its fixtures are in conftest.py."""

import json
import random
from contextlib import contextmanager
from pathlib import Path

from browsing import visit, watched_tab
from playwright.sync_api import expect

DESKTOP = {"viewport": {"width": 1280, "height": 800}}
SMALL_PHONE = {"viewport": {"width": 320, "height": 568}, "has_touch": True, "is_mobile": True}
FAILED_REQUEST = "Failed to load resource"
# Links that people hold, made by the first labs to write each format. None may ever change.
LINKS = json.loads(Path(__file__).with_name("lab_links.json").read_text(encoding="utf-8"))


@contextmanager
def opened_lab(browser, address, device=DESKTOP):
    with watched_tab(browser, address, allowed=[FAILED_REQUEST], **device) as tab:
        visit(tab, address)
        yield tab


def pasted_range(seed, count):
    """As PioSOLVER writes one, with nothing in it that can be guessed but the order."""
    rng = random.Random(seed)
    cards = [rank + suit for rank in "23456789TJQKA" for suit in "cdhs"]
    combos = [high + low for at, high in enumerate(cards) for low in cards[:at]]
    chosen = sorted(rng.sample(range(len(combos)), count))
    return ",".join(f"{combos[at]}:{rng.randint(1, 999) / 1000}" for at in chosen)


def field(tab, name):
    return tab.locator(f"form [name='{name}']")


def controls(tab, name):
    """A field with all that fills it in."""
    return tab.locator(f".field:has([name='{name}'])")


def press(within, name):
    within.get_by_role("button", name=name, exact=True).click()


def expect_value(tab, value):
    expect(tab.locator(".lab[data-state=solved] #value")).to_have_text(value)


def download(tab, label, path):
    with tab.expect_download() as started:
        tab.get_by_role("button", name=label).click()
    started.value.save_as(path)
    return path
