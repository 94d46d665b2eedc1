"""A formula with its variables' names, and the classic families."""

import os
import warnings
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, SupportsIndex, TypeAlias

from .. import _native
from .._formula import HIGHEST_VARIABLE, Clauses, dimacs_of, is_text
from .._values import Source, kind, members, optional_whole, text_of, whole, word

Shown: TypeAlias = str | Iterable[SupportsIndex]

_MOST_LISTED_VARIABLES = 10_000_000


class Cnf:
    """A formula that cannot be changed. It iterates over its clauses, so PySAT takes it as it is.

    ``formula + [[1, -2]]`` is a new one with a further clause.

    Args:
        formula: As for `solve`. In messages, line n of a list is its nth clause.
        names: Names for variables, by number, beside any that the formula has.
        show: The variables that `count` and `audit` are about, as numbers or as in ``"1-64,70"``.

    Attributes:
        name: What messages call it.
    """

    __module__ = "sudolab.cnf"

    def __init__(
        self, formula: "FormulaLike", *, names: Mapping[int, str] | None = None, show: Shown | None = None
    ) -> None:
        read = as_cnf("formula", formula, show)
        self._native: _native.Cnf = read._native if names is None else read._native.naming(_checked_names(names))
        self.name: str = read.name

    @property
    def clauses(self) -> list[list[int]]:
        """A new list of its clauses."""
        return self._native.clauses()

    @property
    def variables(self) -> int:
        """The number of the highest variable that it declares or uses."""
        return self._native.size()[0]

    @property
    def names(self) -> dict[int, str]:
        """The variables' names by number, as ``c var 12 NAME`` lines give them."""
        return self._native.names()

    @property
    def shown(self) -> str | None:
        """The variables that it shows, as in ``"1-64,70"``, or None if it does not say."""
        return self._native.shown()

    def to_dimacs(self) -> str:
        """Its text, with a true header, and comments for the names and the shown variables."""
        return self._native.dimacs()

    def __add__(self, more: "FormulaLike") -> "Cnf":
        """The formula with further clauses. It keeps its own names and shown variables."""
        clauses = self.clauses + as_cnf("the clauses that are added", more).clauses
        return Cnf(clauses, names=self.names, show=self.shown)

    def __iter__(self) -> Iterator[list[int]]:
        return iter(self.clauses)

    def __len__(self) -> int:
        return self._native.size()[1]

    def __repr__(self) -> str:
        return "<sudolab.cnf.Cnf: {} variables, {} clauses>".format(*self._native.size())

    def __reduce__(self) -> tuple[Any, ...]:
        return Cnf, (self.to_dimacs(),), {"name": self.name}


FormulaLike: TypeAlias = Cnf | Clauses


def as_cnf(argument: str, formula: FormulaLike, show: Shown | None = None) -> Cnf:
    """The formula that an argument holds. Messages call it by its file, or else by the argument's name."""
    if isinstance(formula, Cnf):
        inner = formula._native
        name = formula.name
    else:
        text, name = dimacs_of(argument, formula)
        inner = _native.Cnf(text, name, is_text(formula))
        if warning := inner.warning():
            warnings.warn(f"{name}: {warning}", stacklevel=3)
    return _made(inner if show is None else inner.showing(_as_ranges(show)), name)


def _checked_names(names: Mapping[int, str]) -> list[tuple[int, str]]:
    if not isinstance(names, Mapping):
        raise TypeError(f"names must be a dict from numbers to names, not {kind(names)}")
    return [
        (whole("each key of names", number, 1, HIGHEST_VARIABLE), word("each name", name))
        for number, name in names.items()
    ]


def _as_ranges(show: Shown) -> str:
    if isinstance(show, str):
        return show
    numbers = members("show", show, "a list of variables, or a str such as '1-64'", _MOST_LISTED_VARIABLES)
    return ",".join(str(whole("each variable of show", number, 1, HIGHEST_VARIABLE)) for number in numbers)


def _made(native: _native.Cnf, name: str) -> Cnf:
    formula = Cnf.__new__(Cnf)
    formula._native = native
    formula.name = name
    return formula


def queens(n: int, *, amo: str = "pairwise") -> Cnf:
    """``n`` queens that do not attack each other. Counting from 1, one in row r and column c is variable (r−1)n + c.

    ``amo`` says how "at most one" becomes clauses, as for `sudolab.encode`.
    """
    return _made(_native.Cnf.queens(whole("n", n, 1), word("amo", amo)), f"queens {n}")


def pigeonhole(holes: int, *, amo: str = "pairwise") -> Cnf:
    """One more pigeon than there are holes, which is unsatisfiable. Pigeon p in hole h is variable (p−1)·holes + h."""
    return _made(_native.Cnf.pigeonhole(whole("holes", holes, 1), word("amo", amo)), f"pigeonhole {holes}")


def colouring(
    colours: int,
    graph: Iterable[Iterable[SupportsIndex]] | Source,
    *,
    vertices: int | None = None,
    amo: str = "pairwise",
) -> Cnf:
    """The colourings of a graph. Counting from 1, vertex v with colour c is variable (v−1)·colours + c.

    Args:
        colours: How many there are.
        graph: Its edges, as pairs of vertices that are numbered from 1; or a DIMACS graph, as text or a path.
        vertices: With edges: how many vertices there are, if the last ones have no edge.
        amo: As for `queens`.
    """
    colours = whole("colours", colours, 1)
    if isinstance(graph, str | bytes | os.PathLike):
        if vertices is not None:
            raise ValueError("a DIMACS graph says how many vertices it has, so it does not go with vertices=")
        name = os.fspath(graph) if isinstance(graph, os.PathLike) else "graph"
        vertices, edges, remarks = _native.read_graph(text_of(graph), name)
        for remark in remarks:
            warnings.warn(f"{name}: {remark}", stacklevel=2)
    else:
        edges = [
            _edge(f"graph[{index}]", edge) for index, edge in enumerate(members("graph", graph, "a list of edges"))
        ]
        vertices = optional_whole("vertices", vertices)
        if vertices is None:
            vertices = max((max(edge) for edge in edges), default=0)
    return _made(_native.Cnf.colouring(colours, vertices, edges, word("amo", amo)), f"colouring {colours}")


def _edge(name: str, edge: object) -> tuple[int, int]:
    ends = [whole(f"each vertex of {name}", end, 1) for end in members(name, edge, "a pair of vertices", 100)]
    if len(ends) != 2:
        raise ValueError(f"{name} must be a pair of vertices, but has {len(ends)} items")
    return ends[0], ends[1]
