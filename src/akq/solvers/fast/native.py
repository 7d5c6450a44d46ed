"""The loops as machine code for this processor, which llvmlite loads without Numba."""

import ctypes
import os
import threading
from collections.abc import Callable
from functools import cache

import llvmlite.binding as llvm
import numpy as np

from akq.solvers.fast.cache import Target, compiled

_LOOP = ctypes.CFUNCTYPE(ctypes.c_double, ctypes.c_void_p)  # which lets other threads run meanwhile
_loading = threading.Lock()


@cache
def exported(name: str, precision: np.dtype) -> Callable[[int], float]:
    with _loading:
        return _LOOP(_engine(precision).get_function_address(name))


@cache
def _engine(precision: np.dtype) -> llvm.ExecutionEngine:
    """The owner of the loaded code, which therefore has to be kept."""
    llvm.initialize_native_target()
    llvm.initialize_native_asmprinter()
    machine = llvm.Target.from_triple(llvm.get_process_triple()).create_target_machine(jit=True)
    engine = llvm.create_mcjit_compiler(llvm.parse_assembly(""), machine)
    engine.add_object_file(llvm.ObjectFileRef.from_data(compiled(_this_processor(), precision)))
    engine.finalize_object()
    return engine


def _this_processor() -> Target:
    """Or the one that Numba's settings name."""
    named = os.environ.get("NUMBA_CPU_NAME")
    features = os.environ.get("NUMBA_CPU_FEATURES", "" if named else llvm.get_host_cpu_features().flatten())
    return Target(llvm.get_process_triple(), named or llvm.get_host_cpu_name(), features)
