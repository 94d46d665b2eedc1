"""The exceptions that the extension module raises or looks for."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Any


class GaveUp(Exception):
    """A call ended without a verdict. That says nothing of whether the puzzle has a solution.

    Attributes:
        reason: ``"time"``, ``"steps"``, or ``"stuck"`` for an engine that has no way to go on.
        partial: The work that was finished, from `generate`, `solutions`, `solve_many`, `encode_many` or `count`;
            otherwise None. A `KeyboardInterrupt` from those calls, or from `compare`, has this attribute too.
    """

    __module__ = "sudolab"
    partial: Any = None

    def __init__(self, message: str = "gave up", reason: str = "stuck") -> None:
        super().__init__(message)
        self.reason = reason


class NoGrid(Exception):
    """A function in a comparison answered with something that is no grid."""


@contextmanager
def shaping_partial(shape: Callable[[Any], object]) -> Iterator[None]:
    """Gives the finished work that an exception carries the shape of the call's own result."""
    try:
        yield
    except BaseException as error:
        with suppress(AttributeError):
            error.partial = shape(error.partial)  # type: ignore[attr-defined]
        raise
