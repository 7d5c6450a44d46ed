"""Sixteen numbers at once: a vector type for Numba, which has none of its own.

These are LLVM's generic vectors, which it lowers to whatever the processor has: one AVX-512 register, two
of AVX2, four of SSE or NEON. An array is read as a run of *rows* of sixteen numbers, whatever its shape.
Nothing checks that a row is within its array.
"""

# mypy: disable-error-code="no-untyped-def, no-untyped-call, untyped-decorator, misc"

import operator

from llvmlite import ir
from numba import types
from numba.extending import intrinsic, models, overload, register_model

LANES = 16
_INDEX = ir.IntType(32)


class Lanes(types.Type):
    def __init__(self, dtype):
        self.dtype = dtype
        super().__init__(f"Lanes({dtype})")


@register_model(Lanes)
class _LanesModel(models.PrimitiveModel):
    def __init__(self, manager, lanes):
        super().__init__(manager, lanes, ir.VectorType(manager.lookup(lanes.dtype).get_value_type(), LANES))


def _shuffle(builder, left, right, picks):
    return builder.shuffle_vector(left, right, ir.Constant(ir.VectorType(_INDEX, LANES), picks))


def _widen(context, builder, value, kind, lanes):
    """A row as it is, or a single number in every lane."""
    if kind == lanes:
        return value
    empty = ir.Constant(context.get_value_type(lanes), ir.Undefined)
    first = builder.insert_element(empty, context.cast(builder, value, kind, lanes.dtype), _INDEX(0))
    return _shuffle(builder, first, empty, [0] * LANES)


def _address(context, builder, kind, array, row):
    vector = context.get_value_type(Lanes(kind.dtype))
    data = context.make_array(kind)(context, builder, array).data
    return builder.gep(builder.bitcast(data, vector.as_pointer()), [row], inbounds=True)


@intrinsic
def load(_, array, row):
    def generate(context, builder, _, values):
        return builder.load(_address(context, builder, array, *values), align=4)

    return Lanes(array.dtype)(array, types.intp), generate


@intrinsic
def store(_, array, row, value):
    def generate(context, builder, _, values):
        widened = _widen(context, builder, values[2], value, Lanes(array.dtype))
        builder.store(widened, _address(context, builder, array, *values[:2]), align=4)

    return types.none(array, types.intp, value), generate


@intrinsic
def zeros(_, array):
    """A row of zeros, of the array's precision."""
    lanes = Lanes(array.dtype)
    return lanes(array), lambda context, *_: ir.Constant(context.get_value_type(lanes), None)


@intrinsic
def above(_, row, bar, then, otherwise):
    """`then if row > bar else otherwise`, lane by lane. All but `row` may be single numbers."""

    def generate(context, builder, signature, values):
        wide = [_widen(context, builder, *each, row) for each in zip(values, signature.args, strict=True)]
        return builder.select(builder.fcmp_ordered(">", *wide[:2]), *wide[2:])

    return row(row, bar, then, otherwise), generate


def _arithmetic(instruction, *symbols):
    @intrinsic
    def apply(_, left, right):
        lanes = left if isinstance(left, Lanes) else right

        def generate(context, builder, signature, values):
            wide = [
                _widen(context, builder, *each, lanes) for each in zip(values, signature.args, strict=True)
            ]
            return getattr(builder, instruction)(*wide, flags=("contract",))  # lets a * b + c be one step

        return lanes(left, right), generate

    def choose(left, right):
        if isinstance(left, Lanes) or isinstance(right, Lanes):
            return lambda left, right: apply(left, right)
        return None

    for symbol in symbols:
        overload(symbol)(choose)


_arithmetic("fadd", operator.add, operator.iadd)
_arithmetic("fsub", operator.sub, operator.isub)
_arithmetic("fmul", operator.mul, operator.imul)
_arithmetic("fdiv", operator.truediv)


def _transpose(builder, rows):
    """Interleave pairs of rows by single numbers, then by twos, fours and eights, as processors do best."""
    for run, span in ((1, 4), (2, 4), (4, 16), (8, 16)):
        # Each pair of rows is cut into spans. One row gets the spans' first halves, and one their second.
        low = [
            side + start + place + lane
            for start in range(0, LANES, span)
            for place in range(0, span // 2, run)
            for side in (0, LANES)
            for lane in range(run)
        ]
        high = [pick + span // 2 for pick in low]
        rows = [
            _shuffle(builder, rows[first + place], rows[first + place + run], picks)
            for first in range(0, LANES, 2 * run)
            for place in range(run)
            for picks in (low, high)
        ]
    return [rows[4 * (lane % 4) + lane // 4] for lane in range(LANES)]


def _listed(context, builder, kind, array, start):
    """Sixteen row numbers from an array of them."""
    data = context.make_array(kind)(context, builder, array).data
    places = (builder.gep(data, [builder.add(start, start.type(lane))]) for lane in range(LANES))
    return [context.cast(builder, builder.load(place), kind.dtype, types.intp) for place in places]


@intrinsic
def copy_transposed(_, square, first, array, rows, start):
    """Fill the sixteen rows of `square` from `first`, so that lane i comes from `array`'s `rows[start + i]`."""

    def generate(context, builder, _, values):
        listed = _listed(context, builder, rows, *values[3:])
        read = [builder.load(_address(context, builder, array, values[2], row), align=4) for row in listed]
        for lane, row in enumerate(_transpose(builder, read)):
            at = builder.add(values[1], values[1].type(lane))
            builder.store(row, _address(context, builder, square, values[0], at), align=4)

    return types.none(square, types.intp, array, rows, types.intp), generate


@intrinsic
def add_transposed(_, square, first, array, rows, start):
    """The way back: add lane i of those sixteen rows to `array`'s `rows[start + i]`."""

    def generate(context, builder, _, values):
        places = (builder.add(values[1], values[1].type(lane)) for lane in range(LANES))
        read = [builder.load(_address(context, builder, square, values[0], at), align=4) for at in places]
        listed = _listed(context, builder, rows, *values[3:])
        for at, row in zip(listed, _transpose(builder, read), strict=True):
            address = _address(context, builder, array, values[2], at)
            builder.store(builder.fadd(builder.load(address, align=4), row), address, align=4)

    return types.none(square, types.intp, array, rows, types.intp), generate
