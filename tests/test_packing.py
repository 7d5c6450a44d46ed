"""A page's data comes back as it went in."""

import json

import pytest
from browsing import chromium
from packed import unpack

import akq
from akq.web.bundle import HERE
from akq.web.data.game import game_data
from akq.web.data.packing import LONG, packed, to_json
from akq.web.linker import link

FIGURES = ["0", "−0.000001", "99999999.999999", "−12.5", "1000", "0.1"]
NOT_FIGURES = ["−0", "-1", "+1", "1.50", "01", "1.", "1e5", "0.0000001", "123456789", "1\n2", "", "5%", "٣"]
SHAPES = [{}, [], [[]], {"a": [1, "2"]}, (1, None), "−0.5%", True]


@pytest.fixture(scope="module")
def data():
    return {
        "game": game_data(akq.solve("river-blockers", method="fast")),
        "figures": [[*FIGURES * LONG, odd] for odd in ["7", *NOT_FIGURES]],
        "shapes": [[shape] * LONG for shape in SHAPES] + [SHAPES * LONG],
    }


def test_in_python(data):
    assert unpack(packed(data)) == json.loads(to_json(data))


@pytest.mark.browser
def test_in_a_browser(data):
    script = link(HERE / "scripts/store.js") + 'globalThis.store = modules["store.js"];'
    with chromium() as browser:
        tab = browser.new_page()
        tab.set_content(f'<script id="data" type="application/octet-stream">{packed(data)}</script>')
        tab.add_script_tag(content=script)
        text = tab.evaluate("store.unpack().then(() => JSON.stringify(store.page))")
    assert json.loads(text) == json.loads(to_json(data))
