"""Classes: telling whether two puzzles are one in disguise, and making such disguises."""

from __future__ import annotations

import os
from collections.abc import Iterable

from . import _native
from ._errors import shaping_partial
from ._puzzle import Puzzle, PuzzleLike, native, natives, wrapped
from ._values import MOST_THREADS, Source, optional_whole, whole


def canonical(puzzle: PuzzleLike) -> Puzzle:
    """The one puzzle that stands for this one and for all its `shuffled` copies. It may have any number of solutions.

    Raises:
        ValueError: Its rules are not just rows, columns and boxes, or its side is above 16.
    """
    return wrapped(_native.canonical(native(puzzle)))


def canonical_many(puzzles: Source | Iterable[PuzzleLike], *, threads: int | None = None) -> list[Puzzle]:
    """As `canonical`, for each puzzle of a list, an array, a text or a file. By default it uses every core."""
    threads = optional_whole("threads", threads, 1, MOST_THREADS)
    listed = natives("puzzles", puzzles)
    with shaping_partial(_all_wrapped):
        return _all_wrapped(_native.canonical_many(listed, threads))


def shuffled(
    puzzles: Puzzle | Source | Iterable[PuzzleLike],
    copies: int = 1,
    *,
    seed: int | None = None,
    threads: int | None = None,
) -> list[Puzzle]:
    """Copies of each puzzle with the same logic: digits and lines are permuted as far as its rules allow.

    Args:
        puzzles: One `Puzzle`, or a list, an array, a text or a file of them.
        copies: How many of each. Those of the first puzzle come first.
        seed: By default, a new one. A seed gives the same copies as on the command line.
        threads: By default, one for each core. The copies are the same on any.
    """
    copies = whole("copies", copies, 0, 2**32 - 1)
    seed = int.from_bytes(os.urandom(8), "big") if seed is None else whole("seed", seed)
    threads = optional_whole("threads", threads, 1, MOST_THREADS)
    listed = natives("puzzles", puzzles)
    with shaping_partial(_all_wrapped):
        return _all_wrapped(_native.shuffled(listed, copies, seed, threads))


def _all_wrapped(puzzles: list[_native.Puzzle]) -> list[Puzzle]:
    return [wrapped(puzzle) for puzzle in puzzles]
