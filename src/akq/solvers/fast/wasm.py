"""The loops as WebAssembly under Pyodide. They share its memory, so they work on NumPy's arrays in place."""

import pkgutil
from collections.abc import Callable
from functools import cache
from typing import Any

import numpy as np
import pyodide_js
from pyodide.code import run_js
from pyodide.ffi import to_js

# A module is LLVM's object as it stands, so what a linker would have given it is imported instead.
_INSTANTIATE = """(code, memory, stackTop) => {
  const env = {
    __linear_memory: memory,
    __stack_pointer: new WebAssembly.Global({ value: "i32", mutable: true }, stackTop),
  };
  return new WebAssembly.Instance(new WebAssembly.Module(code), { env }).exports;
}"""
_STACK = np.zeros(2**16, np.uint8)  # far more than is needed: no loop recurses


@cache
def exported(name: str, precision: np.dtype) -> Callable[[int], float]:
    loop: Callable[[int], float] = getattr(_exports(precision), name)
    return loop


@cache
def _exports(precision: np.dtype) -> Any:
    code = pkgutil.get_data("akq.solvers.fast", f"{precision.name}.wasm")
    stack_top = (_STACK.ctypes.data + _STACK.nbytes) // 16 * 16
    return run_js(_INSTANTIATE)(to_js(code), pyodide_js._module.memory, stack_top)
