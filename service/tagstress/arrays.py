"""The array types that every layer shares, and the decorator for loops over them."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar, cast

import numba
import numpy as np
from numba.cpython.unsafe import numbers
from numpy.typing import NDArray

Chars = NDArray[np.uint32]  # code points
Ids = NDArray[np.int32]  # rows of a table; -1 is none
Offsets = NDArray[np.int64]  # positions and counts
Hashes = NDArray[np.uint64]
Flags = NDArray[np.bool_]
Bytes = NDArray[np.uint8]
Shorts = NDArray[np.int16]
Scores = NDArray[np.float32]
Floats = NDArray[np.float64]
Integer = Any  # inside a kernel, an integer of any width

trailing_zeros: Any = numbers.trailing_zeros  # for kernels: the place of the lowest set bit

_Loop = TypeVar("_Loop", bound=Callable[..., Any])


def kernel(loop: _Loop) -> _Loop:
    """Compile a loop on first use. It does not check its indices: the caller must."""
    compiled = numba.njit(error_model="numpy")(loop)
    with suppress(RuntimeError):  # no folder is writable, so every start compiles
        compiled.enable_caching()
    return cast(_Loop, compiled)


def bounds_of(lengths: Any) -> Offsets:
    """The n + 1 boundaries of n runs laid end to end."""
    bounds = np.zeros(len(lengths) + 1, np.int64)
    np.add.accumulate(lengths, dtype=np.int64, out=bounds[1:])
    return bounds
