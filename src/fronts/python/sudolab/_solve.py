"""Solving, counting, grading and checking."""

from __future__ import annotations

import json
import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from types import EllipsisType
from typing import TYPE_CHECKING, Any, overload

from . import _native
from ._errors import shaping_partial
from ._puzzle import Puzzle, PuzzleLike, answer_cells, grid_settings, native, natives
from ._shown import Worded
from ._values import LARGEST_SIDE, MOST_THREADS, Rows, Source, cells_of, is_array, limits, optional_whole, whole, word

if TYPE_CHECKING:
    from numpy.typing import NDArray


def solve(
    puzzle: PuzzleLike,
    engine: str = "auto",
    *,
    threads: int | None = None,
    timeout: float | None = None,
    max_steps: int | None = None,
    smallest: bool = False,
) -> Rows | None:
    """A checked solution, or None if there is none.

    Args:
        puzzle: Text in any format, a link, ``"@name"``, a path, rows of ints, an array, or a `Puzzle`.
        engine: As on the command line, such as ``"mrv"`` or ``"sat:encoding=minimal"``.
        threads: For a puzzle that ``"auto"`` finds hard. By default, one for each core. The answer is the same on any.
        timeout: The limit in seconds.
        max_steps: The limit in steps, which is the same on any machine.
        smallest: Of several solutions, give the first in reading order.

    Raises:
        GaveUp: A limit ran out, or the engine is stuck.
        ValueError: The puzzle is ill-formed, or the engine cannot take it.
    """
    threads = optional_whole("threads", threads, 1, MOST_THREADS)
    return _native.solve(native(puzzle), word("engine", engine), bool(smallest), threads, limits(timeout, max_steps))


def count(
    puzzle: PuzzleLike,
    limit: int | None = None,
    *,
    engine: str = "auto",
    threads: int | None = None,
    timeout: float | None = None,
    max_steps: int | None = None,
) -> int:
    """The number of solutions, or ``limit`` if there are that many or more.

    A long count of a classic 9×9 uses ``threads`` too. The rest is as for `solve`.

    Raises:
        GaveUp: Its ``partial`` is the number found by then.
    """
    most = optional_whole("limit", limit, 1) or 2**64 - 1
    threads = optional_whole("threads", threads, 1, MOST_THREADS)
    return _native.count(native(puzzle), word("engine", engine), most, threads, limits(timeout, max_steps))


def solutions(
    puzzle: PuzzleLike,
    limit: int,
    *,
    engine: str = "auto",
    threads: int | None = None,
    timeout: float | None = None,
    max_steps: int | None = None,
) -> list[Rows]:
    """Up to ``limit`` different solutions. The rest is as for `solve`.

    Raises:
        GaveUp: Its ``partial`` is a sequence of the solutions found by then.
    """
    inner = native(puzzle)
    most = whole("limit", limit, 1, 2**32 - 1)
    threads = optional_whole("threads", threads, 1, MOST_THREADS)
    with shaping_partial(lambda cells: Grids(cells, side=len(inner.rows()))):
        return _native.solutions(inner, word("engine", engine), most, threads, limits(timeout, max_steps))


class Grids(Sequence[Rows]):
    """Grids that become lists only when asked for. A second's search can find a million, and must still end on time."""

    def __init__(self, cells: bytes, side: int) -> None:
        self._cells = cells
        self._side = side

    def __len__(self) -> int:
        return len(self._cells) // self._side**2

    def __getitem__(self, index: Any) -> Any:
        if isinstance(index, slice):
            return [self[position] for position in range(len(self))[index]]
        side = self._side
        start = range(len(self))[index] * side**2
        return [list(self._cells[row : row + side]) for row in range(start, start + side**2, side)]

    def __repr__(self) -> str:
        return f"<a sequence of {len(self)} solutions>"


@overload
def solve_many(  # type: ignore[overload-overlap]
    puzzles: NDArray[Any],
    engine: str = ...,
    *,
    box: str | None = ...,
    rules: str | Iterable[str] = ...,
    threads: int | None = ...,
    timeout: float | None = ...,
    max_steps: int | None = ...,
) -> NDArray[Any]: ...
@overload
def solve_many(
    puzzles: Source | Puzzle | Iterable[PuzzleLike],
    engine: str = ...,
    *,
    box: str | None = ...,
    rules: str | Iterable[str] = ...,
    threads: int | None = ...,
    timeout: float | None = ...,
    max_steps: int | None = ...,
) -> list[Rows | None]: ...
def solve_many(
    puzzles: Any,
    engine: str = "auto",
    *,
    box: str | None = None,
    rules: str | Iterable[str] = (),
    threads: int | None = None,
    timeout: float | None = None,
    max_steps: int | None = None,
) -> Any:
    """Solves many puzzles, much faster than a loop does. The limits are for each.

    Args:
        puzzles: An array of integers, of the shape (N, 81) or (N, 9, 9), or likewise for another side. Or a list of
            puzzles, or a text or a path that holds them.
        engine: As for `solve`.
        box: As for `Puzzle`.
        rules: As for `Puzzle`.
        threads: By default, one for each core.
        timeout: As for `solve`.
        max_steps: As for `solve`.

    Returns:
        For an array of numbers, a new one of the same shape and type, in which an unsolvable puzzle is all zeros.
        Otherwise a list of what `solve` gives.

    Raises:
        GaveUp: On the first puzzle that is left without a verdict, which the message names. Its ``partial`` is the
            result for the puzzles before that one.
    """
    engine = word("engine", engine)
    threads = optional_whole("threads", threads, 1, MOST_THREADS)
    budget = limits(timeout, max_steps)
    if is_array(puzzles) and not isinstance(puzzles, Puzzle):
        import numpy

        array = numpy.asanyarray(puzzles)
        # An array of objects or of strings is treated as a list of puzzles.
        if array.dtype.kind not in "OSUT":
            side = _side_of_each(array)

            def as_array(cells: bytes) -> NDArray[Any]:
                return numpy.frombuffer(cells, "uint8").reshape(-1, *array.shape[1:]).astype(array.dtype)

            with shaping_partial(as_array):
                cells = _as_bytes(array, side)
                return as_array(_native.solve_cells(cells, grid_settings(side, box, rules), engine, threads, budget))
    listed = natives("puzzles", puzzles, grid_settings(None, box, rules))
    return _native.solve_puzzles(listed, engine, threads, budget)


def _side_of_each(array: NDArray[Any]) -> int:
    """The side of an array's puzzles. It must be of integers, and have the shape of many puzzles."""
    import numpy

    if array.dtype.kind not in "iu":
        raise TypeError(f"puzzles must hold integers, with 0 for a blank, not {array.dtype}")
    if hasattr(array, "mask") and numpy.any(array.mask):
        raise TypeError("puzzles must hold integers, with 0 for a blank, not a masked array")
    side = math.isqrt(math.prod(array.shape[1:]))
    is_square = array.shape[1:] == (side, side)
    # An array of the shape (9, 9) is one puzzle, and not nine of side 3.
    is_flat = array.shape[1:] == (side * side,) and side > 3
    if not (is_square or is_flat) or not 2 <= side <= LARGEST_SIDE:
        raise ValueError(f"puzzles must have a shape such as (N, 81) or (N, 9, 9), not {array.shape}")
    if array.shape == (16, 16):
        raise ValueError("puzzles could be one 16×16 or sixteen 4×4s; reshape it to (1, 16, 16) or (16, 4, 4)")
    return side


def _as_bytes(array: NDArray[Any], side: int) -> bytes:
    """The cells of all the puzzles, a byte each. A number that is no digit is refused.

    It works in blocks that stay in the cache, so that an array of wide integers is read from memory only once.
    """
    import numpy

    # Seen as unsigned, a negative number is larger than any that the type can hold.
    unsigned = array.dtype.str.replace("i", "u")
    largest = min(side, numpy.iinfo(array.dtype).max)
    step = max(1, 2**17 // side**2)
    blocks = []
    for start in range(0, len(array), step):
        block = numpy.asarray(array[start : start + step]).view(unsigned)
        if block.max() > largest:
            index = start + numpy.argwhere(block > largest)[0][0]
            # This raises the error, which names the cell.
            cells_of(f"puzzles[{index}]", array[index])
        blocks.append(numpy.ascontiguousarray(block, "uint8").data)
    return b"".join(blocks)


def grade(puzzle: PuzzleLike, *, timeout: float | None = None) -> str | None:
    """The weakest deduction that finishes a puzzle, or None if it has no solution.

    That is ``naked-singles``, ``hidden-singles``, ``locked``, ``matching``, ``probing``, or else ``search``. A puzzle with
    more than one solution is ``several``.
    """
    return _native.grade(native(puzzle), limits(timeout))


def effort(puzzle: PuzzleLike, *, timeout: float | None = None) -> float:
    """The mean number of guesses that a search of the puzzle takes. It tells apart puzzles of one `grade`."""
    return _native.effort(native(puzzle), limits(timeout))


@dataclass(frozen=True)
class Violation:
    """One broken rule.

    Attributes:
        kind: The way in which it is broken, in a word.
        cells: The cells at fault, such as ``"r1c2"``.
        message: A sentence that names the rule.
    """

    kind: str
    cells: list[str]
    message: str


@dataclass(frozen=True)
class Check(Worded):
    """The checker's verdict. It is true if no rule is broken.

    Attributes:
        violations: Each rule that is.
    """

    violations: list[Violation]

    def __bool__(self) -> bool:
        return not self.violations


def check(puzzle: PuzzleLike, solution: PuzzleLike | EllipsisType = ...) -> Check:
    """Judges a solution by the puzzle's givens and rules. Without one, it judges whether the givens break a rule."""
    inner = native(puzzle)
    # None, which `solve` gives for no solution, must not pass for a solution that was left out.
    cells = None if solution is ... else answer_cells("solution", solution, inner)
    found = json.loads(_native.check(inner, cells))
    broken = [Violation(fault["kind"], fault["cells"], fault["message"]) for fault in found]
    return Check(broken, text="\n".join(violation.message for violation in broken) or "ok")
