"""Reads the authors' pickles without letting them run anything."""

import io
import pickle
from typing import Any

import numpy as np

from llm_decay.core.errors import UserError

# NumPy's own functions for pickles, which it has moved between private modules.
_ALLOWED = {
    ("numpy", "dtype"): np.dtype,
    ("numpy", "ndarray"): np.ndarray,
    ("numpy.core.multiarray", "scalar"): np.float64().__reduce__()[0],
    ("numpy.core.multiarray", "_reconstruct"): np.empty(0).__reduce__()[0],
}


class _OnlyNumbers(pickle.Unpickler):
    def find_class(self, module: str, name: str) -> Any:
        if (module, name) not in _ALLOWED:
            raise pickle.UnpicklingError(f"it asks for {module}.{name}")
        return _ALLOWED[module, name]


def unpickle_numbers(content: bytes, name: str) -> Any:
    """Python's containers, and NumPy's numbers and arrays."""
    try:
        return _OnlyNumbers(io.BytesIO(content)).load()
    except (pickle.UnpicklingError, EOFError, ValueError, TypeError) as error:
        raise UserError(f"{name} is not a pickle of plain numbers ({error}). Fetch it again.") from error
