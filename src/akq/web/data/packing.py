"""Data as it is sent to the lab, and as a page holds it. scripts/store.js unpacks it."""

import base64
import gzip
import json
import re

import numpy as np

LONG = 32  # entries in a list that is worth rearranging
# Each names a way of writing a list. No text of a game's has this character.
RECORDS, ROWS, FIGURES = "\0records", "\0rows", "\0figures"
# Decimals that a browser writes back letter for letter, each followed by the same unit and a line break.
_FIGURE = r"(?:−(?!0[^.]))?(?:0|[1-9][0-9]{0,7})(?:\.[0-9]{0,5}[1-9])?"
_FIGURES = re.compile(rf"{_FIGURE}(?P<unit>%?)\n(?:{_FIGURE}(?P=unit)\n)*+")
_NESTED = {dict, list, tuple}


def to_json(data: object) -> bytes:
    return json.dumps(data, separators=(",", ":"), allow_nan=False).encode()


def packed(data: object) -> str:
    """Data as the page holds it: small, and in an alphabet that cannot close a tag."""
    return base64.b64encode(gzip.compress(to_json(_rearranged(data)), compresslevel=6, mtime=0)).decode()


def _rearranged(data: object) -> object:
    """Like beside like compresses best, so long tables go by column, and figures by their differences."""
    if isinstance(data, dict):
        return {key: _rearranged(each) if type(each) in _NESTED else each for key, each in data.items()}
    if not isinstance(data, list | tuple):
        return data
    kinds = set(map(type, data))
    if len(data) >= LONG:
        if kinds == {dict} and _have_one_shape(set(map(tuple, data))):
            return {RECORDS: {key: _rearranged([each[key] for each in data]) for key in data[0]}}
        if kinds <= {list, tuple} and _have_one_shape(set(map(len, data))):
            return {ROWS: list(map(_rearranged, zip(*data, strict=True)))}
        if kinds == {str} and (figures := _differences(data)):
            return {FIGURES: figures}
    return list(map(_rearranged, data)) if kinds & _NESTED else data


def _have_one_shape(shapes: set[tuple[str, ...]] | set[int]) -> bool:
    """An empty one will not do, since it has no column to tell how many there were."""
    return len(shapes) == 1 and all(shapes)


def _differences(texts: list[str] | tuple[str, ...]) -> dict[str, object] | None:
    """Whole steps from each figure to the next, if all are plain decimals."""
    lines = "\n".join(texts) + "\n"
    found = _FIGURES.fullmatch(lines)
    if not found or lines.count("\n") != len(texts):
        return None
    scale = 10 ** max(map(len, re.findall(r"\.([0-9]+)", lines)), default=0)
    figures = np.array(lines.replace("−", "-").replace("%", "").split(), dtype=float)
    steps = np.diff((figures * scale).round().astype(np.int64), prepend=0)
    return {"steps": steps.tolist(), "scale": scale, "unit": found["unit"]}
