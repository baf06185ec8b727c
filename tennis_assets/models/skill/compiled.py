"""Numba's decorators for the replay's loops."""

import hashlib
from collections.abc import Callable
from importlib import resources
from typing import Any, TypeAlias

import numba

_MODULES = [file for file in resources.files(__package__).iterdir() if file.name.endswith(".py")]
_VERSION = hashlib.sha256(b"".join(sorted(file.read_bytes() for file in _MODULES))).hexdigest()[:12]

# One element of a structured array, whose fields the loops read as attributes.
Record: TypeAlias = Any

inlined = numba.njit(inline="always", error_model="numpy")


def compiled(function: Callable) -> Callable:
    """Numba's cache watches only a function's own file, so the cached name covers the whole package."""
    function.__qualname__ += _VERSION
    return numba.njit(cache=True, error_model="numpy")(function)
