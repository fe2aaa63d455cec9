"""Numba's decorators, wrapped so that mypy still sees the types of the functions."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

from numba import njit

Function = TypeVar("Function", bound=Callable[..., Any])


def compiled(function: Function) -> Function:
    return cast(Function, njit(fastmath=True, error_model="numpy")(function))


def inlined(function: Function) -> Function:
    """Compiles a function into its callers, which saves counting references. The function must create no array."""
    return cast(Function, njit(fastmath=True, error_model="numpy", forceinline=True)(function))
