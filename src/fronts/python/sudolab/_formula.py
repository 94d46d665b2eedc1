"""A puzzle as clauses, and clauses as DIMACS."""

import json
import os
import warnings
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Any, SupportsIndex, TypeAlias, overload

from . import _native
from ._puzzle import Puzzle, PuzzleLike, answer_cells, native, wrapped
from ._values import Rows, Source, limits, members, text_of, whole, word

HIGHEST_VARIABLE = 2**31 - 1
# How many variables of the caller's own a model may have.
MOST_EXTRA_VARIABLES = 10_000_000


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

    def __init__(
        self,
        puzzle: Puzzle,
        settings: "_native.EncodeSettings",
        numbering: str,
        max_clauses: int,
        uniqueness: bool = False,
        timeout: float | None = None,
    ) -> None:
        self._native = _native.Formula(puzzle._native, settings, numbering, max_clauses, uniqueness, limits(timeout))
        self._made_from = puzzle, settings, numbering, max_clauses, uniqueness
        self.puzzle = puzzle
        self.variables = self._native.size()[0]

    @cached_property
    def clauses(self) -> list[list[int]]:
        """Lists of literals, as PySAT takes them. Changes to them count in `audit`, `propagate` and `to_dimacs`."""
        return self._native.clauses()

    @property
    def cell_variables(self) -> list[int]:
        """The variables that are no auxiliaries. A model counter that is projected on them counts solutions."""
        return self._native.cell_variables()

    @property
    def families(self) -> list[Family]:
        """Its size, by kind of rule."""
        return [Family(**family) for family in json.loads(self._native.summary()[0])]

    @overload
    def decode(self, model: Source) -> Rows | None: ...  # type: ignore[overload-overlap]
    @overload
    def decode(self, model: Iterable[SupportsIndex]) -> Rows: ...
    def decode(self, model: Source | Iterable[SupportsIndex]) -> Rows | None:
        """The checked solution that a model stands for. Variables past the formula's own are passed over.

        Args:
            model: Its literals; or a solver's output, as text or a path. If that says "unsatisfiable", the claim
                is checked against `clauses`, and the result is None.

        Raises:
            ValueError: The model gives no solution of the puzzle, or the formula is satisfiable after all.
            GaveUp: The solver stopped without an answer.
        """
        if not isinstance(model, str | bytes | os.PathLike):
            numbers = members("model", model, "a list of literals", self.variables + MOST_EXTRA_VARIABLES)
            return self._native.decode(_literals("model", numbers))
        literals = self._native.model_in(text_of(model))
        if literals is not None:
            return self._native.decode(literals)
        if doubt := self._native.check_unsatisfiable(self.to_dimacs().encode()):
            warnings.warn(doubt, stacklevel=2)
        return None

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

    def to_dimacs(self, *, annotate: bool = False, projected: bool = False) -> str:
        """The text that ``sudolab encode`` writes.

        Args:
            annotate: Add each clause in words.
            projected: Add the ``c p show`` lines, which give a model counter the `cell_variables`.
        """
        if not self._is_changed():
            return self._native.dimacs(bool(annotate), bool(projected))
        if annotate:
            raise ValueError("the clauses have been changed, so they cannot be annotated")
        body = dimacs_of("clauses", self.clauses)[0].decode()
        if projected:
            shown = " ".join(map(str, [*self.cell_variables, 0]))
            body = f"c t pmc\nc p show {shown}\n{body}"
        highest = max((abs(literal) for clause in self.clauses for literal in clause), default=0)
        return f"p cnf {max(highest, self.variables)} {len(self.clauses)}\n{body}"

    def _is_changed(self) -> bool:
        return "clauses" in vars(self) and self.clauses != self._native.clauses()

    def __str__(self) -> str:
        return self._native.summary()[1].rstrip("\n")

    def __repr__(self) -> str:
        return "<sudolab.Formula: {} variables, {} clauses>".format(*self._native.size())

    def __reduce__(self) -> tuple[Any, ...]:
        return Formula, self._made_from, {"clauses": self.clauses} if self._is_changed() else None


def encode(
    puzzle: PuzzleLike,
    encoding: str = "extended",
    *,
    amo: str = "pairwise",
    reduce: str = "none",
    pair: str = "support",
    sum: str = "combinations",
    numbering: str = "dense",
    rules_only: bool = False,
    uniqueness: bool = False,
    max_clauses: int = 50_000_000,
    timeout: float | None = None,
) -> Formula:
    """A puzzle's clauses: the same as those of ``sudolab encode``, whose flags the keywords are.

    Args:
        puzzle: As for `solve`.
        encoding: Such as ``minimal``, ``efficient``, ``extended`` or ``triad``.
        amo: How "at most one" becomes clauses.
        reduce: What is deduced before encoding.
        pair: How a relation between two cells becomes clauses.
        sum: How a sum does.
        numbering: Of the variables: ``dense``, or ``rcd`` for row, column and digit as decimal figures.
        rules_only: Leave the givens out.
        uniqueness: Find a solution and forbid it, so that the formula is unsatisfiable if there is no other. A puzzle
            without a solution is a `ValueError`.
        max_clauses: A larger formula is a `ValueError`.
        timeout: The seconds after which that search raises `GaveUp`.
    """
    inner = native(puzzle)
    if rules_only:
        inner = inner.with_givens(bytes(len(inner.rows()) ** 2))
    settings = encode_settings(encoding, amo, reduce, pair, sum)
    numbering = word("numbering", numbering)
    return Formula(wrapped(inner), settings, numbering, whole("max_clauses", max_clauses), bool(uniqueness), timeout)


def encode_settings(encoding: str, amo: str, reduce: str, pair: str, sum: str) -> "_native.EncodeSettings":
    return {
        "encoding": word("encoding", encoding),
        "amo": word("amo", amo),
        "reduce": word("reduce", reduce),
        "pair": word("pair", pair),
        "sum": word("sum", sum),
    }


Clauses: TypeAlias = Iterable[Iterable[SupportsIndex]] | Formula | Source


def is_text(clauses: object) -> bool:
    """Whether clauses come as DIMACS, which can have a wrong form, and not as lists."""
    return isinstance(clauses, str | bytes | os.PathLike | Formula)


def dimacs_of(name: str, clauses: Clauses) -> tuple[bytes, str]:
    """Clauses as DIMACS text, and what messages call it. Line n of a list's text is its nth clause."""
    if isinstance(clauses, str | bytes | os.PathLike):
        return text_of(clauses), os.fspath(clauses) if isinstance(clauses, os.PathLike) else name
    if isinstance(clauses, Formula):
        return clauses.to_dimacs().encode(), name
    lines = []
    for index, clause in enumerate(members(name, clauses, "a list of clauses")):
        place = f"{name}[{index}]"
        literals = _literals(place, members(place, clause, "a list of literals"))
        if 0 in literals:
            raise ValueError(f"{place} holds 0: variables start at 1, and only DIMACS text ends a clause with 0")
        lines.append(" ".join(map(str, [*literals, "0\n"])))
    return "".join(lines).encode(), name


def _literals(name: str, numbers: list[Any]) -> list[int]:
    return [whole(f"each literal of {name}", number, -HIGHEST_VARIABLE, HIGHEST_VARIABLE) for number in numbers]
