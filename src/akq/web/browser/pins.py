"""What the solver runs on in a browser, to the byte."""

from typing import NamedTuple

PYTHON = "3.14"  # Pyodide's
WASM = "pyemscripten_2026_0_wasm32"


class Pin(NamedTuple):
    name: str
    version: str
    sha256: str
    platform: str | None  # of a wheel. None is a package from npm
    licence: str
    source: str
    texts: tuple[str, ...] = ()  # in `licences/`, for a package that does not carry its own


PYODIDE = Pin(
    "pyodide",
    "314.0.8",
    "9a52704e0ae5b07aaacb8e4fed9f1658e8024694a078695ea45ac79dee4cefcb",
    platform=None,
    licence="MPL-2.0. It holds CPython (PSF-2.0), compiled with Emscripten (MIT)",
    source="https://github.com/pyodide/pyodide",
    texts=("MPL-2.0", "PSF-2.0"),
)
HIGHS = Pin(
    "highs",
    "1.15.4",
    "a4a0b519778019c0ac31a66358348e4361afc5576576cad782e606633281def1",
    platform=None,
    licence="MIT. It holds HiGHS (MIT)",
    source="https://github.com/lovasoa/highs-js",
    texts=("HiGHS",),
)
NUMPY = Pin(
    "numpy",
    "2.6.0",
    "25d2d483a1f15de63ea4a840f2ba0995bcf6e752a51394d67d3460632022a7fc",
    platform=WASM,
    licence="BSD-3-Clause, and others for parts",
    source="https://github.com/numpy/numpy",
)
FLINT = Pin(
    "python-flint",
    "0.9.0",
    "b31f5c00e0e36040ab58d00b3025156e20869b990d776e4bf90f870b1ee11ad3",
    platform=WASM,
    licence="MIT. It holds FLINT, GMP and MPFR (LGPL-3.0-or-later), as shared libraries",
    source="https://github.com/flintlib/python-flint",
)
PHEVALUATOR = Pin(
    "phevaluator",
    "0.5.3.1",  # the last in pure Python
    "b8fe0760293e9af70342c9d07a0d0091d030288af12abb585eff9ef864d8bfe1",
    platform="any",
    licence="Apache-2.0",
    source="https://github.com/HenryRLee/PokerHandEvaluator",
    texts=("Apache-2.0",),
)
JINJA = Pin(
    "jinja2",
    "3.1.6",
    "85ece4451f492d0c13c5dd7c13a64681a86afae63a5f347908daf103ce6d2f67",
    platform="any",
    licence="BSD-3-Clause",
    source="https://github.com/pallets/jinja",
)
MARKUPSAFE = Pin(
    "markupsafe",
    "3.0.4",
    "a8e9f292fcda89b324f2f5c91d13f1424a153e40fc2756f38ee23b15835ff300",
    platform="manylinux_2_28_x86_64",  # it has no wheel for WebAssembly, and works without its compiled part
    licence="BSD-3-Clause",
    source="https://github.com/pallets/markupsafe",
)
TOMLI_W = Pin(
    "tomli-w",
    "1.2.0",
    "188306098d013b691fcadc011abd66727d3c414c571bb01b1a174ba8c983cf90",
    platform="any",
    licence="MIT",
    source="https://github.com/hukkin/tomli-w",
)
LIBRARIES = (NUMPY, PHEVALUATOR, JINJA, MARKUPSAFE, TOMLI_W)
PINS = (PYODIDE, HIGHS, *LIBRARIES, FLINT)
