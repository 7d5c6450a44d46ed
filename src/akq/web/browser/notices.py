"""The licence notices that go with the runtime."""

import re
from collections.abc import Mapping
from pathlib import Path

from akq.web.browser.fetch import Files
from akq.web.browser.pins import Pin

_NOTICE = re.compile(r"(^|/)[^/]*(LICEN[CS]E|COPYING)[^/]*$")
_OPENING = """The lab runs on the software below. Its Python files are compiled to bytecode,
files that the lab does not use are left out, and nothing else is changed.
The source of each is at the address given."""


def notices(packages: Mapping[Pin, Files]) -> str:
    listing = [f"{pin.name} {pin.version}\n  {pin.licence}\n  {pin.source}" for pin in packages]
    texts = [
        f"{'=' * 79}\n{pin.name}: {title}\n{'=' * 79}\n\n{text.decode(errors='replace').strip()}"
        for pin, package in packages.items()
        for title, text in _texts(pin, package).items()
    ]
    return "\n\n".join([_OPENING, *listing, *texts]) + "\n"


def _texts(pin: Pin, package: Files) -> Files:
    folder = Path(__file__).with_name("licences")
    carried = {path: content for path, content in package.items() if _NOTICE.search(path)}
    return carried | {name: (folder / f"{name}.txt").read_bytes() for name in pin.texts}
