"""The program that compiles the loops: Numba turns them into LLVM's IR, and LLVM that into one object.

Its arguments are a precision and a target. It prints the object in hexadecimal.
"""

# mypy: disable-error-code="no-untyped-def, no-untyped-call, untyped-decorator, call-arg"
# mypy: disable-error-code="attr-defined, method-assign, call-overload"

import sys
from importlib import import_module
from itertools import count

import llvmlite.binding as llvm
import numpy as np
from numba import from_dtype, njit, types
from numba.core.codegen import JITCPUCodegen, JitEngine
from numba.extending import intrinsic

from akq.solvers.fast import loops
from akq.solvers.fast.cache import BROWSER, Target
from akq.solvers.fast.compiling import OPTIONS

_SIGNATURE = types.float64(types.CPointer(types.int64))
# A function of Numba's is given a place for its result and one for an exception, which no loop raises.
_EXPORT = """
define double @{name}(ptr %frame) "wasm-export-name"="{name}" {{
  %result = alloca double
  %exception = alloca ptr
  call i32 @{inner}(ptr %result, ptr %exception, ptr %frame)
  %value = load double, ptr %result
  ret double %value
}}
"""


def build(precision: np.dtype, target: Target) -> bytes:
    entries = {loop.name: loop for loop in vars(loops).values() if isinstance(loop, loops.Loop)}
    module, *others = (_module(loop, precision) for loop in entries.values())
    for other in others:
        module.link_in(other)
    for symbol in (*module.functions, *module.global_variables):
        if not symbol.is_declaration and symbol.name not in entries:
            symbol.linkage = "internal"  # so that it can be inlined or dropped
    machine = _machine(target)
    module.triple, module.data_layout = machine.triple, str(machine.target_data)
    _optimise(module, machine)
    _check_stands_alone(module)
    return bytes(machine.emit_object(module))


def _machine(target: Target) -> llvm.TargetMachine:
    llvm.initialize_all_targets()
    llvm.initialize_all_asmprinters()
    how = {"codemodel": "default"} if target == BROWSER else {"codemodel": "jitdefault", "jit": True}
    family = llvm.Target.from_triple(target.triple)
    return family.create_target_machine(target.processor, target.features, opt=3, **how)


def _optimise(module: llvm.ModuleRef, machine: llvm.TargetMachine) -> None:
    tuning = llvm.create_pipeline_tuning_options(speed_level=3)
    # The loops are in vectors already, and most go round only two or three times.
    tuning.loop_unrolling = tuning.loop_vectorization = tuning.loop_interleaving = False
    passes = llvm.create_pass_builder(machine, tuning)
    passes.getModulePassManager().run(module, passes)


def _check_stands_alone(module: llvm.ModuleRef) -> None:
    """Nothing will link the object, so it can have no data, and call nothing outside itself."""
    called = [each.name for each in module.functions if each.is_declaration]
    needed = [name for name in called if not name.startswith("llvm.")]
    needed += [each.name for each in module.global_variables]
    if needed:
        raise RuntimeError(f"a loop may raise, allocate or call a library: it needs {', '.join(needed)}")


def _module(loop: loops.Loop, precision: np.dtype) -> llvm.ModuleRef:
    """A module that exports the loop under its name, as a function of a frame."""
    home, name = loop.name.split(".")
    function = getattr(import_module(f"akq.solvers.fast.{home}"), name)
    kinds = types.Tuple([_numba_type(kind, precision) for kind in loop.kinds])

    @intrinsic
    def unpack(_, frame):
        def generate(context, builder, _, values):
            return _read(context, builder, kinds, *values, count())

        return kinds(frame), generate

    @njit(_SIGNATURE, no_cpython_wrapper=True, no_cfunc_wrapper=True, **OPTIONS)
    def entry(frame):
        result = function(*unpack(frame))
        return 0.0 if result is None else result

    [compiled] = entry.overloads.values()
    export = _EXPORT.format(name=loop.name, inner=compiled.fndesc.mangled_name)
    return llvm.parse_assembly(compiled.library.get_llvm_str() + export)


def _numba_type(kind, precision):
    if kind in (int, float):
        return types.int64 if kind is int else types.float64
    if isinstance(kind, type):
        fields = [_numba_type(field, precision) for field in kind.__annotations__.values()]
        return types.BaseTuple.from_types(fields, kind)
    [declared] = kind.__metadata__
    return types.Array(from_dtype(declared.dtype_in(precision)), declared.dimensions, "C")


def _read(context, builder, kind, frame, places):
    """The value of this type whose words come next in the frame."""
    if isinstance(kind, types.BaseTuple):
        fields = [_read(context, builder, each, frame, places) for each in kind]
        return context.make_tuple(builder, kind, fields)
    word = builder.load(builder.gep(frame, [context.get_constant(types.intp, next(places))]))
    if not isinstance(kind, types.Array):
        return builder.bitcast(word, context.get_value_type(kind))
    shape = [_read(context, builder, types.int64, frame, places) for _ in range(kind.ndim)]
    strides = [word.type(context.get_abi_sizeof(context.get_data_type(kind.dtype)))]
    for length in reversed(shape[1:]):
        strides.insert(0, builder.mul(strides[0], length))
    array = context.make_array(kind)(context, builder)
    data = builder.inttoptr(word, array.data.type)
    context.populate_array(array, data=data, shape=shape, strides=strides, itemsize=strides[-1], meminfo=None)
    return array._getvalue()


if __name__ == "__main__":
    # Only Numba's IR is wanted. It would spend a third of the time making machine code that is never run.
    JitEngine.finalize_object = JitEngine.get_function_address = JITCPUCodegen.set_env = lambda *_: 0
    print(build(np.dtype(sys.argv[1]), Target(*sys.argv[2:])).hex())
