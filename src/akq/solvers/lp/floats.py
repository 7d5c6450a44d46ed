"""A linear program's parts as HiGHS takes them."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from akq.model.numbers import Vector


class Limits(NamedTuple):
    lower: Vector
    upper: Vector


class ByColumn(NamedTuple):
    """A sparse matrix. Column j's entries run from `starts[j]` up to `starts[j + 1]`."""

    starts: NDArray[np.int32]
    rows: NDArray[np.int32]
    values: Vector
