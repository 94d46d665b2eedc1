"""A Python function as an engine."""

from collections.abc import Callable, Iterator
from itertools import islice
from typing import Any, TypeAlias

from . import _native
from ._deadline import OutOfTime, call_within
from ._errors import GaveUp, NoGrid
from ._puzzle import Givens, answer_cells, wrapped

EngineFunction: TypeAlias = Callable[[Givens], Any]


def adapted(function: EngineFunction) -> Callable[[_native.Puzzle, int, float | None], list[bytes]]:
    """The function as the extension module calls it: up to ``limit`` solutions, within ``seconds``."""

    def call(puzzle: _native.Puzzle, limit: int, seconds: float | None) -> list[bytes]:
        givens = Givens(puzzle.rows())
        givens.puzzle = wrapped(puzzle)
        try:
            return call_within(seconds, lambda: _solutions(function, givens, limit))
        except OutOfTime:
            raise GaveUp(reason="time") from None
        except (KeyboardInterrupt, GaveUp, NoGrid, NotImplementedError):
            raise
        except BaseException as error:  # noqa: BLE001 - even sys.exit() is only a crash
            # PySAT hears Ctrl-C itself, and raises an error of its own.
            if str(error) == "Caught keyboard interrupt":
                raise KeyboardInterrupt from None
            raise RuntimeError(f"{type(error).__name__}: {error}".removesuffix(": ")) from None

    return call


def _solutions(function: EngineFunction, givens: Givens, limit: int) -> list[bytes]:
    answer = function(givens)
    if isinstance(answer, Iterator):
        # Each is copied at once, since a generator may go on to change it.
        return [_cells(grid, givens) for grid in islice(answer, limit)]
    if limit > 1:
        raise NotImplementedError("to prove uniqueness, the function must yield each solution")
    if answer is None and all(map(all, givens)) and givens != givens.puzzle.rows:
        raise NoGrid("it fills the grid in place, but returns None, which means no solution; return the grid")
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
