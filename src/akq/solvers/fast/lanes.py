"""Sixteen numbers at once: a vector type for Numba, which has none of its own.

These are LLVM's generic vectors, which it lowers to whatever the processor has: AVX-512, AVX2, SSE or NEON.
An array is read as a run of *rows* of sixteen, whatever its shape. Nothing checks that a row is within it.
"""

# mypy: disable-error-code="no-untyped-def, no-untyped-call, untyped-decorator, misc"

import operator

from llvmlite import ir
from numba import types
from numba.extending import intrinsic, lower_builtin, models, register_model, type_callable

from akq.solvers.fast.seat import LANES

_INDEX = ir.IntType(32)


class Lanes(types.Type):
    def __init__(self, dtype):
        self.dtype = dtype
        super().__init__(f"Lanes({dtype})")


@register_model(Lanes)
class _LanesModel(models.PrimitiveModel):
    def __init__(self, manager, lanes):
        number = manager.lookup(lanes.dtype).get_value_type()
        super().__init__(manager, lanes, ir.VectorType(number, LANES))


def _shuffle(builder, left, right, picks):
    return builder.shuffle_vector(left, right, ir.Constant(ir.VectorType(_INDEX, len(picks)), picks))


def _as_lanes(context, builder, value, kind, lanes):
    """A row in the precision asked for, or a single number in every lane."""
    vector = context.get_value_type(lanes)
    if kind == lanes:
        return value
    if isinstance(kind, Lanes):
        return (builder.fpext if kind.dtype < lanes.dtype else builder.fptrunc)(value, vector)
    empty = ir.Constant(vector, ir.Undefined)
    first = builder.insert_element(empty, context.cast(builder, value, kind, lanes.dtype), _INDEX(0))
    return _shuffle(builder, first, empty, [0] * LANES)


def _operands(context, builder, signature, values):
    pairs = zip(values, signature.args, strict=True)
    return [_as_lanes(context, builder, value, kind, signature.return_type) for value, kind in pairs]


def _address(context, builder, kind, array, row):
    data = context.make_array(kind)(context, builder, array).data
    rows = builder.bitcast(data, context.get_value_type(Lanes(kind.dtype)).as_pointer())
    return builder.gep(rows, [row], inbounds=True)


@intrinsic
def load(_, array, row):
    def generate(context, builder, _, values):
        return builder.load(_address(context, builder, array, *values), align=4)

    return Lanes(array.dtype)(array, types.intp), generate


@intrinsic
def store(_, array, row, value):
    def generate(context, builder, _, values):
        lanes = _as_lanes(context, builder, values[2], value, Lanes(array.dtype))
        builder.store(lanes, _address(context, builder, array, *values[:2]), align=4)

    return types.none(array, types.intp, value), generate


@intrinsic
def zeros(_, array):
    """A row of zeros in the array's precision."""
    lanes = Lanes(array.dtype)
    return lanes(array), lambda context, *_: ir.Constant(context.get_value_type(lanes), None)


@intrinsic
def above(_, row, bar, then, otherwise):
    """`then if row > bar else otherwise`, lane by lane. All but `row` may be single numbers."""

    def generate(context, builder, signature, values):
        row, bar, then, otherwise = _operands(context, builder, signature, values)
        return builder.select(builder.fcmp_ordered(">", row, bar), then, otherwise)

    return row(row, bar, then, otherwise), generate


def _arithmetic(symbol, instruction):
    """Let an operator take a row on its left, and a row or a single number on its right."""

    @type_callable(symbol)
    def typer(_):
        return lambda left, right: left if isinstance(left, Lanes) else None

    @lower_builtin(symbol, Lanes, types.Any)
    def generate(context, builder, signature, values):
        operands = _operands(context, builder, signature, values)
        return getattr(builder, instruction)(*operands, flags=("contract",))  # a * b + c may be one step


for _symbol, _instruction in {
    operator.add: "fadd",
    operator.iadd: "fadd",
    operator.sub: "fsub",
    operator.isub: "fsub",
    operator.mul: "fmul",
    operator.truediv: "fdiv",
}.items():
    _arithmetic(_symbol, _instruction)


def _transposed(builder, addresses):
    """Yield the columns of the sixteen rows at these addresses.

    They are made four at a time, from quarters of rows, since a whole square would not fit in the registers.
    """
    quarter = ir.VectorType(addresses[0].type.pointee.element, 4).as_pointer()
    for place in map(_INDEX, range(4)):
        quarters = [
            builder.load(builder.gep(builder.bitcast(address, quarter), [place]), align=4)
            for address in addresses
        ]
        a, b, c, d = (_joined(builder, quarters[first::4]) for first in range(4))
        for ab, cd in zip(_interleaved(builder, a, b, 1), _interleaved(builder, c, d, 1), strict=True):
            yield from _interleaved(builder, ab, cd, 2)


def _joined(builder, parts):
    if len(parts) == 1:
        return parts[0]
    left, right = _joined(builder, parts[: len(parts) // 2]), _joined(builder, parts[len(parts) // 2 :])
    return _shuffle(builder, left, right, list(range(2 * left.type.count)))


def _interleaved(builder, left, right, run):
    """Two rows of runs taken in turn from these two: from each quarter's first half, then its second."""
    first_halves = [
        side + quarter + start + lane
        for quarter in range(0, LANES, 4)
        for start in range(0, 2, run)
        for side in (0, LANES)
        for lane in range(run)
    ]
    return [_shuffle(builder, left, right, [pick + half for pick in first_halves]) for half in (0, 2)]


def _squares(context, builder, signature, values):
    """The addresses of sixteen rows in a run, and of sixteen that are listed."""
    (run_kind, _, array_kind, rows_kind, _), (run, first, array, rows, start) = signature.args, values
    data = context.make_array(rows_kind)(context, builder, rows).data
    in_run, listed = [], []
    for lane in map(first.type, range(LANES)):
        row = builder.zext(builder.load(builder.gep(data, [builder.add(start, lane)])), first.type)
        listed.append(_address(context, builder, array_kind, array, row))
        in_run.append(_address(context, builder, run_kind, run, builder.add(first, lane)))
    return in_run, listed


@intrinsic
def gather_transposed(_, run, first, array, rows, start):
    """Fill sixteen rows of `run` from `first` on, so that lane i comes from `array`'s `rows[start + i]`."""

    def generate(context, builder, signature, values):
        in_run, listed = _squares(context, builder, signature, values)
        for address, row in zip(in_run, _transposed(builder, listed), strict=True):
            builder.store(row, address, align=4)

    return types.none(run, types.intp, array, rows, types.intp), generate


@intrinsic
def add_transposed(_, run, first, array, rows, start):
    """The way back: add lane i of those sixteen rows to `array`'s `rows[start + i]`."""

    def generate(context, builder, signature, values):
        in_run, listed = _squares(context, builder, signature, values)
        for address, row in zip(listed, _transposed(builder, in_run), strict=True):
            builder.store(builder.fadd(builder.load(address, align=4), row), address, align=4)

    return types.none(run, types.intp, array, rows, types.intp), generate
