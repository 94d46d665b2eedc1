"""Unit propagation and a whole search, step by step."""

import json
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any, SupportsIndex, TypeAlias

from .. import _native
from .._formula import HIGHEST_VARIABLE
from .._shown import Worded, framed
from .._values import items, limits, optional_whole, optional_word, whole
from ._formula import FormulaLike, as_cnf

Literals: TypeAlias = str | Iterable[SupportsIndex | str]

_MOST_STEPS = 200_000
_MOST_LITERALS = 1_000_000


@dataclass(frozen=True)
class Step:
    """One step of a `Trace`. Literals are the formula's own numbers.

    Attributes:
        kind: ``start``, ``assume``, ``decide``, ``forced``, ``conflict`` or ``end``. ``dpll`` adds ``flip``. ``cdcl``
            adds ``resolve``, ``first-uip``, ``shorten``, ``learn``, ``backjump``, ``restart`` and ``forget``.
        text: That in words, with the variables' names.
        level: How many decisions or assumptions are in force after it.
        literal: The literal that it sets, or is about.
        clause: The clause that forces, is false, is resolved with, is learned or is forgotten.
        clause_number: Which clause that is. The formula's are counted from 1, and the learned ones follow them.
        derived: While a conflict is analysed, the clause that has been derived so far.
        watches: The watches that move before the next step: each has a ``clause`` number, ``from``, ``to`` and the
            ``other`` watched literal.
    """

    kind: str
    text: str
    level: int
    literal: int | None
    clause: list[int] | None
    clause_number: int | None
    derived: list[int] | None
    watches: list[dict[str, int]]


@dataclass(frozen=True)
class Trace(Worded):
    """What `propagate` or `trace` saw. It prints as the command does, and a notebook shows it in the player.

    Attributes:
        steps: The first is the start, and the last says how it ended.
        ending: ``fixpoint`` or ``conflict`` for propagation, ``satisfiable`` or ``unsatisfiable`` for a search, ``cut``
            at the limit, or ``gave-up``.
        literals: Those that are true at the end, by rising variable.
    """

    steps: list[Step] = field(repr=False)
    ending: str
    literals: list[int]
    _page: str = field(repr=False, compare=False)

    def to_html(self) -> str:
        """The player, as a page that needs nothing else."""
        return self._page

    def _repr_html_(self) -> str:
        return framed(self.to_html(), "A formula, step by step")


def propagate(
    formula: FormulaLike, assume: Literals = (), *, limit: int | None = None, timeout: float | None = None
) -> Trace:
    """Runs unit propagation, and makes the literals of ``assume`` true one after another.

    Those are numbers or names, as in ``[1, "-queen(2,4)"]``. ``limit`` cuts the trace after so many steps.
    """
    most = optional_whole("limit", limit, 0, _MOST_STEPS)
    inner = as_cnf("formula", formula)._native
    return _trace_of(*_native.cnf_propagate(inner, _words("assume", assume), most, limits(timeout)))


def trace(
    formula: FormulaLike,
    engine: str | None = None,
    *,
    decide: Literals = (),
    limit: int = 2000,
    timeout: float | None = None,
) -> Trace:
    """Up to ``limit`` steps of ``cdcl`` or ``dpll``, whose first decisions are the literals of ``decide``.

    The default engine is ``cdcl:shorten=false,minimize=false``, which learns the clause that one finds by hand.
    """
    most = whole("limit", limit, 0, _MOST_STEPS)
    inner = as_cnf("formula", formula)._native
    decisions = _words("decide", decide)
    return _trace_of(*_native.cnf_trace(inner, optional_word("engine", engine), decisions, most, limits(timeout)))


def _words(name: str, literals: Literals) -> list[str]:
    if isinstance(literals, str):
        return [literals]
    words = []
    for literal in items(name, literals, "a list of literals", _MOST_LITERALS):
        if not isinstance(literal, str):
            literal = whole(f"each literal of {name}", literal, -HIGHEST_VARIABLE, HIGHEST_VARIABLE)
        words.append(str(literal))
    return words


def _trace_of(data: str, text: str, page: str) -> Trace:
    found = json.loads(data)
    steps = [_step_of(step) for step in found["steps"]]
    conclusion = found["conclusion"]
    return Trace(steps, conclusion["ending"], conclusion["literals"], page, text=text)


def _step_of(step: dict[str, Any]) -> Step:
    clause = step["clause"] or {}
    derived = step["derived"] or {}
    return Step(
        kind=step["kind"],
        text=step["text"],
        level=step["level"],
        literal=step["literal"],
        clause=clause.get("literals"),
        clause_number=clause.get("number"),
        derived=derived.get("literals"),
        watches=step["watches"],
    )
