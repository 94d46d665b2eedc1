"""A Python function as an engine."""

import inspect
from collections.abc import Callable, Iterator
from functools import partial
from itertools import islice
from typing import Any, TypeAlias

from . import _native
from ._deadline import Countdown, OutOfTime, call_within
from ._errors import GaveUp, NoGrid
from ._puzzle import Givens, answer_cells, wrapped
from ._values import is_full

EngineFunction: TypeAlias = Callable[..., Any]


def seed_parameter(function: EngineFunction) -> inspect.Parameter | None:
    """The function's parameter ``seed``, unless `functools.partial` has already filled it."""
    if isinstance(function, partial) and "seed" in function.keywords:
        return None
    try:
        _, *after_the_givens = inspect.signature(function).parameters.values()
    except (TypeError, ValueError):
        # A function written in C may have no signature to look at.
        return None
    by_keyword = (inspect.Parameter.POSITIONAL_OR_KEYWORD, inspect.Parameter.KEYWORD_ONLY)
    for parameter in after_the_givens:
        if parameter.name == "seed" and parameter.kind in by_keyword:
            return parameter
    return None


def adapted(function: EngineFunction) -> Callable[[_native.Puzzle, int, int | None, Countdown], list[bytes]]:
    """The function as the extension module calls it: up to ``limit`` solutions, before the countdown ends."""
    parameter = seed_parameter(function)
    needs_seed = parameter is not None and parameter.default is inspect.Parameter.empty

    def call(puzzle: _native.Puzzle, limit: int, seed: int | None, countdown: Countdown) -> list[bytes]:
        givens = Givens(puzzle.rows())
        givens.puzzle = wrapped(puzzle)
        if seed is None and needs_seed:
            seed = 1
        seeded = function if seed is None else partial(function, seed=seed)
        try:
            return call_within(countdown, lambda: _solutions(seeded, givens, limit))
        except OutOfTime:
            raise GaveUp(reason="time") from None
        except NotImplementedError as error:
            raise NotImplementedError(str(error).strip() or "it raised NotImplementedError") from None
        except (KeyboardInterrupt, GaveUp, NoGrid):
            raise
        except BaseException as error:  # noqa: BLE001 - even sys.exit() is only a crash
            # PySAT hears Ctrl-C itself, and raises an error of its own.
            if str(error) == "Caught keyboard interrupt":
                raise KeyboardInterrupt from None
            raise RuntimeError(f"{type(error).__name__}: {error}".removesuffix(": ")) from None

    return call


def _solutions(function: EngineFunction, givens: Givens, limit: int) -> list[bytes]:
    """Calls the function. It may yield grids, return one, or fill the givens in place and return True."""
    answer = function(givens)
    if isinstance(answer, Iterator):
        # Each is copied at once, since a generator may go on to change it.
        return [_cells(grid, givens) for grid in islice(answer, limit)]
    if limit > 1:
        raise NotImplementedError("to prove uniqueness, the function must yield each solution")
    if answer is None and is_full(givens) and givens != givens.puzzle.rows:
        raise NoGrid("it fills the grid in place, but returns None, which means no solution; return the grid")
    # NumPy has a Boolean type of its own.
    if getattr(answer, "dtype", None) == "bool" and answer.ndim == 0:
        answer = bool(answer)
    if answer is None or answer is False:
        return []
    return [_cells(givens if answer is True else answer, givens)]


def _cells(grid: object, givens: Givens) -> bytes:
    try:
        return answer_cells("its answer", grid, givens.puzzle._native)
    except (TypeError, ValueError) as error:
        raise NoGrid(error) from None
