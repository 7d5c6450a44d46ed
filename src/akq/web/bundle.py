"""Putting the templates, styles, scripts and data together as one HTML file."""

import base64
import hashlib
from functools import cache
from pathlib import Path
from typing import Any

import jinja2

from akq import __version__
from akq.web.linker import link
from akq.web.words import words

HERE = Path(__file__).parent
STYLES = (
    "theme",
    "shell",
    "transcript",
    "controls",
    "actions",
    "cards",
    "charts",
    "tree",
    "explorer",
    "play",
    "exploit",
    "lesson",
    "lesson-pictures",
    "lab",
    "lab-solver",
    "lab-sweep",
)
INDEX_STYLES = ("theme", "shell", "controls", "cards", "index")
# The views that a page may do without. Each has the style sheets of its name, and starts from this script.
OPTIONAL = {"lesson": "lesson/steps.js", "exploit": "exploit/view.js", "lab": "lab/lab.js"}

_TEMPLATES = jinja2.Environment(
    loader=jinja2.FileSystemLoader(HERE / "templates"),
    autoescape=True,
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
)


def _digest(script: str) -> str:
    """What the page's security policy knows a script by."""
    return base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()


_TEMPLATES.filters["digest"] = _digest


def render(template: str, without: tuple[str, ...] = (), **blanks: Any) -> str:
    """`without` names the OPTIONAL views that the page will never show."""
    sheets = tuple(name for name in STYLES if name.partition("-")[0] not in without)
    return _render(template, style=_style(sheets), script=_script("main.js", without), **blanks)


def render_index(**blanks: Any) -> str:
    return _render("index.html", style=_style(INDEX_STYLES), script=_script("index.js"), **blanks)


def _render(template: str, **blanks: Any) -> str:
    shared = {"theme": _script("theme.js"), "version": __version__, "words": words("interface")}
    return _TEMPLATES.get_template(template).render(**shared, **blanks)


@cache
def _style(names: tuple[str, ...]) -> str:
    sheets = (HERE / "styles" / f"{name}.css" for name in names)
    return "".join(sheet.read_text(encoding="utf-8") for sheet in sheets)


@cache
def _script(entry: str, without: tuple[str, ...] = ()) -> str:
    return link(HERE / "scripts" / entry, [OPTIONAL[view] for view in without])
