"""Numba's decorator, with the types of what it compiles left visible."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

from numba import njit

Function = TypeVar("Function", bound=Callable[..., Any])


def compiled(function: Function) -> Function:
    return cast(Function, njit(fastmath=True, error_model="numpy")(function))


def lean(function: Function) -> Function:
    """For one that makes no array. It is compiled into its callers, which then need not count references for it."""
    return cast(Function, njit(fastmath=True, error_model="numpy", forceinline=True)(function))
