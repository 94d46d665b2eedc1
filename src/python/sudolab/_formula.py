"""A puzzle as clauses, and clauses as DIMACS."""

import json
import os
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Any, SupportsIndex, TypeAlias

from . import _native
from ._puzzle import Puzzle, PuzzleLike, answer_cells, native, wrapped
from ._values import Rows, Source, items, text_of, whole, word

HIGHEST_VARIABLE = 2**31 - 1
MAX_CLAUSES = 50_000_000


@dataclass(frozen=True)
class Family:
    """The clauses that state one kind of rule.

    Attributes:
        name: The rule, in words.
        variables: How many variables these clauses are the first to use.
        clauses: How many clauses there are.
    """

    name: str
    variables: int
    clauses: int


class Formula:
    """A puzzle's clauses, as `encode` makes them. It prints as its size by family.

    Attributes:
        puzzle: The puzzle.
        variables: The number of the highest variable.
    """

    __module__ = "sudolab"

    def __init__(self, puzzle: Puzzle, settings: "_native.EncodeSettings") -> None:
        self._native = _native.Formula(puzzle._native, settings)
        self._settings = settings
        self.puzzle = puzzle
        self.variables = self._native.size()[0]

    @cached_property
    def clauses(self) -> list[list[int]]:
        """Lists of literals, as PySAT takes them."""
        return self._native.clauses()

    @property
    def families(self) -> list[Family]:
        """Its size, by kind of rule."""
        return [Family(**family) for family in json.loads(self._native.summary()[0])]

    def decode(self, model: Iterable[SupportsIndex]) -> Rows:
        """The checked solution that a model stands for. Variables past the formula's own are passed over.

        Raises:
            ValueError: The model gives no solution of the puzzle.
        """
        return self._native.decode(_literals("model", items("model", model, "a list of literals")))

    def literals(self, cell: str, digit: int) -> list[int] | None:
        """The literals that together say that a cell, such as ``"r1c2"``, has a digit.

        There is one, except under ``binary``. A reduction may leave none for what it has proved, and None
        for what it has ruled out.
        """
        return self._native.conditions(word("cell", cell), whole("digit", digit, 1, 255))

    def meaning(self, variable: int) -> tuple[str, int] | None:
        """The cell and digit that a variable stands for, or None if it stands for something else."""
        return self._native.meaning(whole("variable", variable, 1, HIGHEST_VARIABLE))

    def exclude(self, solution: PuzzleLike) -> list[int]:
        """A clause that rules out this solution and no other."""
        return self._native.exclusion(answer_cells("solution", solution, self.puzzle._native))

    def to_dimacs(self, *, annotate: bool = False) -> str:
        """The text that ``sudolab encode`` writes. ``annotate`` adds each clause in words."""
        return self._native.dimacs(bool(annotate))

    def __str__(self) -> str:
        return self._native.summary()[1].rstrip("\n")

    def __repr__(self) -> str:
        return "<sudolab.Formula: {} variables, {} clauses>".format(*self._native.size())

    def __reduce__(self) -> tuple[Any, ...]:
        return Formula, (self.puzzle, self._settings)


def encode(
    puzzle: PuzzleLike,
    encoding: str = "extended",
    *,
    amo: str = "pairwise",
    reduce: str = "none",
    pair: str = "support",
    sum: str = "combinations",
    rules_only: bool = False,
    max_clauses: int = MAX_CLAUSES,
) -> Formula:
    """A puzzle's clauses: the same as those of ``sudolab encode``, whose flags the keywords are.

    Args:
        puzzle: As for `solve`.
        encoding: Such as ``minimal``, ``efficient``, ``extended`` or ``triad``.
        amo: How "at most one" becomes clauses.
        reduce: What is deduced before encoding.
        pair: How a relation between two cells becomes clauses.
        sum: How a sum does.
        rules_only: Leave the givens out.
        max_clauses: A larger formula is a `ValueError`.
    """
    inner = native(puzzle)
    if rules_only:
        inner = inner.with_givens(bytes(len(inner.rows()) ** 2))
    return Formula(wrapped(inner), encode_settings(encoding, amo, reduce, pair, sum, max_clauses))


def encode_settings(
    encoding: str, amo: str, reduce: str, pair: str, sum: str, max_clauses: int
) -> "_native.EncodeSettings":
    return {
        "encoding": word("encoding", encoding),
        "amo": word("amo", amo),
        "reduce": word("reduce", reduce),
        "pair": word("pair", pair),
        "sum": word("sum", sum),
        "max_clauses": whole("max_clauses", max_clauses),
    }


Clauses: TypeAlias = Iterable[Iterable[SupportsIndex]] | Formula | Source


def dimacs_of(name: str, clauses: Clauses) -> tuple[bytes, str]:
    """Clauses as DIMACS text, and what messages call it. Line n of a list's text is its nth clause."""
    if isinstance(clauses, str | bytes | os.PathLike):
        return text_of(clauses), os.fspath(clauses) if isinstance(clauses, os.PathLike) else name
    if isinstance(clauses, Formula):
        if clauses.clauses == clauses._native.clauses():
            # Its header says what the variables mean.
            return clauses.to_dimacs().encode(), name
        clauses = clauses.clauses
    lines = []
    for index, clause in enumerate(items(name, clauses, "a list of clauses")):
        place = f"{name}[{index}]"
        literals = _literals(place, items(place, clause, "a list of literals"))
        if 0 in literals:
            raise ValueError(f"{place} holds 0: variables start at 1, and only DIMACS text ends a clause with 0")
        lines.append(" ".join(map(str, [*literals, "0\n"])))
    return "".join(lines).encode(), name


def _literals(name: str, numbers: list[Any]) -> list[int]:
    return [whole(f"each literal of {name}", number, -HIGHEST_VARIABLE, HIGHEST_VARIABLE) for number in numbers]
