"""The image that a forum or a chat shows beside a link to one of the site's pages."""

import textwrap
from pathlib import Path

import matplotlib as mpl
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import FancyBboxPatch
from matplotlib.transforms import Affine2D

from akq.display import canvas

WIDTH, HEIGHT, DPI = 1200, 630, 100  # in pixels, which are also the units of the drawing
MARGIN = 72
FELT, PAPER, GILT, INK = "#27483f", "#fffefb", "#e3c27c", "#1b1a18"
CARD_WIDTH, CARD_HEIGHT = 190, 264
FAN = {"A": 16, "K": 0, "Q": -16}  # each card's turn in degrees, about a point below them all
FAN_CENTRE, FAN_RADIUS = (925, -80), 410


def draw(path: Path, title: str, label: str) -> Path:
    with mpl.rc_context():
        mpl.rcdefaults()
        figure = Figure((WIDTH / DPI, HEIGHT / DPI), dpi=DPI, facecolor=FELT)
        axes = figure.add_axes((0, 0, 1, 1), xlim=(0, WIDTH), ylim=(0, HEIGHT))
        axes.set_axis_off()
        axes.text(MARGIN, HEIGHT - MARGIN, label.upper(), color=GILT, size=20, weight="bold", va="top")
        lines = textwrap.fill(title, 16)
        axes.text(MARGIN, HEIGHT / 2, lines, color=PAPER, size=44, family="serif", va="center")
        axes.text(MARGIN, MARGIN, "akq", color=PAPER, size=30, family="serif", style="italic", weight="bold")
        for layer, (rank, turn) in enumerate(FAN.items()):
            _card(axes, rank, turn, layer)
        return canvas.save(figure, path)


def _card(axes: Axes, rank: str, turn: float, layer: int) -> None:
    placed = Affine2D().translate(0, FAN_RADIUS).rotate_deg(turn).translate(*FAN_CENTRE) + axes.transData
    left, top = -CARD_WIDTH / 2, CARD_HEIGHT / 2
    face = FancyBboxPatch((left, -top), CARD_WIDTH, CARD_HEIGHT, "round,pad=0,rounding_size=18")
    face.set(facecolor=PAPER, edgecolor=FELT, linewidth=1.5, transform=placed, zorder=layer)
    axes.add_patch(face)
    for mark, x, y, size in (
        (rank, left + 34, top - 42, 36),
        ("♠", left + 34, top - 88, 28),
        ("♠", 8, -36, 84),
    ):
        text = axes.text(x, y, mark, color=INK, size=size, family="serif", ha="center", va="center")
        text.set(rotation=turn, transform=placed, zorder=layer)
