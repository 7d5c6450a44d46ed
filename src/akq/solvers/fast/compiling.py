"""How Numba is told to compile the loops."""

from typing import Any

from numba.extending import register_jitable

# Nothing that is compiled allocates, so nothing need count references.
OPTIONS: dict[str, Any] = {"_nrt": False, "error_model": "numpy"}
part = register_jitable(**OPTIONS)
inlined = register_jitable(forceinline=True, **OPTIONS)
