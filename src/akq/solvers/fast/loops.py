"""The compiled loops as Python calls them, whether they are machine code or WebAssembly.

Each is exported as `double loop(void *frame)`. The *frame* holds the arguments in words of eight bytes: a
number as itself, an array as its address and then its shape, and a named tuple as its fields.
"""

import struct
import sys
from collections.abc import Callable, Iterable
from functools import cache, partial
from typing import Any

import numpy as np

from akq.solvers.fast.seat import Flat, Gate, Seat, Tables

if sys.platform == "emscripten":
    from akq.solvers.fast.wasm import exported
else:
    from akq.solvers.fast.native import exported

_Packer = Callable[[Any], bytes]


class Loop:
    """A compiled function, by its `module.name` here and its arguments' types. A seat comes first."""

    def __init__(self, name: str, *kinds: Any) -> None:
        self.name, self.kinds = name, kinds

    def __call__(self, *arguments: Any) -> float:
        return self.given(*arguments)()

    def given(self, *first: Any) -> Callable[..., float]:
        """The loop with its first arguments in place. They are packed just once."""
        precision = first[0].regret.dtype
        loop, packers = exported(self.name, precision), [_packer(kind, precision) for kind in self.kinds]
        start = _packed(packers[: len(first)], first)

        def call(*rest: Any) -> float:
            # `start` has only the arrays' addresses. It is `first`, named here, that keeps them alive.
            frame = np.frombuffer(start + _packed(packers[len(first) :], rest), np.int64)
            return loop(frame.ctypes.data)

        return call


sweep = Loop("kernel.sweep", Seat, Seat, int, int)
walk = Loop("kernel.walk", Seat, int, int, int, int)
iterate = Loop("kernel.iterate", Seat, Seat, int, int)
measure = Loop("kernel.measure", Seat, Seat, int, int, float)
deter = Loop("gate.iterate", Seat, Seat, Gate, int, int, int)
appraise = Loop("gate.appraise", Seat, Seat, Flat, Flat)
lean = Loop("leaning.iterate", Seat, Seat, Tables, int, int)


def _packed(packers: list[_Packer], values: Iterable[Any]) -> bytes:
    return b"".join([pack(value) for pack, value in zip(packers, values, strict=True)])


@cache
def _packer(kind: Any, precision: np.dtype) -> _Packer:
    """What turns a value of this kind into its words."""
    if kind in (int, float):
        return struct.Struct("q" if kind is int else "d").pack
    if isinstance(kind, type):
        fields = [_packer(field, precision) for field in kind.__annotations__.values()]
        return partial(_packed, fields)
    [declared] = kind.__metadata__
    dtype, words = declared.dtype_in(precision), struct.Struct(f"{1 + declared.dimensions}q")

    def pack(array: np.ndarray) -> bytes:
        if array.dtype != dtype or not array.flags.c_contiguous:  # the loops would read it as if it were
            raise TypeError(f"the kernel needs a contiguous array of {dtype}")
        return words.pack(array.ctypes.data, *array.shape)

    return pack
