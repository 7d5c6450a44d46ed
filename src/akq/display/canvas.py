"""The look that every picture shares, and how one reaches a file.

    with canvas.figure(path, title, subtitle) as figure:
        figure.subplots().plot(...)

No pyplot and no display are involved, and the user's own Matplotlib settings are neither used nor changed.
"""

import io
import textwrap
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from typing import Any, Literal

import matplotlib as mpl
from matplotlib.axis import Axis, XAxis
from matplotlib.figure import Figure
from matplotlib.layout_engine import ConstrainedLayoutEngine

from akq import files
from akq.display.words import printable
from akq.errors import InputError, quoted

# By format, the metadata that would make the same picture different bytes on another day.
FORMATS: dict[str, dict[str, None]] = {"png": {}, "svg": {"Date": None}, "pdf": {"CreationDate": None}}
INK, MUTED, FAINT = "#1d2329", "#5b6570", "#e4e7ea"
BLUE, ORANGE, PURPLE, GREEN = "#1f6fb2", "#d9730d", "#a558b0", "#1b8a72"
HALO = {"facecolor": "white", "edgecolor": "none", "alpha": 0.85, "pad": 1.5}  # keeps lines out of a label
NO_DECISIONS = "Nobody has a choice to make in this game."

_LOOK: dict[Any, Any] = {
    "text.parse_math": False,  # a card called $x$ is a name, not a formula
    "svg.fonttype": "none",
    "svg.hashsalt": "akq",  # otherwise the ids in an SVG are random
    "pdf.fonttype": 42,  # TrueType, since many journals refuse Type 3
    "figure.dpi": 150,
    "font.size": 11,
    "font.sans-serif": ["DejaVu Sans", "Verdana", "Arial"],
    "text.color": INK,
    "axes.titlesize": 12,
    "axes.titleweight": "bold",
    "axes.titlelocation": "left",
    "axes.labelcolor": MUTED,
    "axes.edgecolor": "#aab1b8",
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.axisbelow": True,
    "axes.prop_cycle": f"cycler(color={[BLUE, ORANGE, PURPLE, GREEN, MUTED]})",
    "grid.color": FAINT,
    "xtick.color": "#aab1b8",
    "ytick.color": "#aab1b8",
    "xtick.labelcolor": INK,
    "ytick.labelcolor": INK,
    "lines.linewidth": 2.2,
    "legend.frameon": False,
    "legend.fontsize": 10,
}
_MARGIN, _TITLE_LINE, _SUBTITLE_LINE = 0.16, 0.3, 0.21  # inches


def picture_format(path: files.AnyPath) -> str:
    ending = Path(path).suffix.lower().removeprefix(".")
    if ending not in FORMATS:
        raise InputError(f"cannot draw to {quoted(path)}: a picture's name must end in .png, .svg or .pdf.")
    return ending


@contextmanager
def figure(
    path: files.AnyPath, title: str, subtitle: str = "", size: tuple[float, float] = (10, 5)
) -> Iterator[Figure]:
    """A figure to draw on, saved when the block ends. `size` is in inches, and the headings add to it."""
    picture_format(path)
    width, height = size
    titles = textwrap.wrap(printable(title), int(width * 7.2), max_lines=2, placeholder=" …")
    subtitles = textwrap.wrap(printable(subtitle), int(width * 12), max_lines=3, placeholder=" …")
    below_title = _MARGIN + _TITLE_LINE * len(titles)
    headings = below_title + _SUBTITLE_LINE * len(subtitles)
    total = height + headings
    with mpl.rc_context(), warnings.catch_warnings():
        mpl.rcdefaults()
        mpl.rcParams.update(_LOOK)
        warnings.filterwarnings("ignore", "Glyph .* missing")  # it shows as a box, which says as much
        layout = ConstrainedLayoutEngine(rect=(0, 0, 1, height / total), w_pad=_MARGIN, h_pad=0.12)
        drawn = Figure((width, total), layout=layout)
        left = _MARGIN / width
        drawn.text(left, 1 - _MARGIN / total, "\n".join(titles), va="top", size=15, weight="bold")
        drawn.text(left, 1 - below_title / total, "\n".join(subtitles), va="top", size=10.5, color=MUTED)
        yield drawn
        save(drawn, path)


def save(drawn: Figure, path: files.AnyPath) -> Path:
    """Write a figure, with no date in it, so that the same picture is the same bytes."""
    kind, content = picture_format(path), io.BytesIO()
    layout = drawn.get_layout_engine()
    if layout and drawn.axes:  # savefig would run it by drawing everything twice
        layout.execute(drawn)
        drawn.set_layout_engine(None)
    drawn.savefig(content, format=kind, metadata=FORMATS[kind])
    return files.write(path, content.getvalue())


def wrapped(text: str, width: int) -> str:
    return textwrap.fill(printable(text), width, max_lines=3, placeholder=" …")


def cut(name: str, width: int) -> str:
    return name if len(name) <= width else name[: width - 1] + "…"


def side_for(across: float) -> Literal["left", "center", "right"]:
    """How to align a label at this share of the way across a panel, so that it stays inside."""
    if across < 1 / 3:
        return "left"
    return "right" if across > 2 / 3 else "center"


def name_hands_along(axis: Axis, names: Sequence[str], room: int) -> None:
    """Label an axis that runs over a range with as many names as fit in so many characters."""
    names = [cut(name, 10) for name in names]
    most = room // (1 + max(map(len, names))) if isinstance(axis, XAxis) else room
    step = next(s * 10**k for k in count() for s in (1, 2, 5) if len(names) <= most * s * 10**k)
    axis.set_ticks(range(0, len(names), step), names[::step])
