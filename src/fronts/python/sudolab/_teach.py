"""The calls that show how and why. Each result prints as the command of the same name does."""

import json
from collections.abc import Iterable
from dataclasses import dataclass, field, fields
from typing import Any

from . import _native
from ._formula import Clauses, dimacs_of, encode_settings, is_text
from ._puzzle import PuzzleLike, grid_settings, native, warn_of_unread
from ._shown import Worded, framed
from ._values import Rows, is_full, limits, optional_word, whole, word


@dataclass(frozen=True)
class Explanation(Worded):
    """Why a puzzle has no solution, one, or several. Givens are spelt as ``"r1c2=3"``.

    Attributes:
        verdict: ``unsolvable``, ``unique`` or ``several``.
        solutions: None of them, the one, or two.
        conflict: If it is unsolvable: givens that conflict, of which none can be spared under ``constraints``.
        constraints: And the rules that the conflict needs, beyond rows, columns and boxes.
        redundant: If it is unique: the givens of which any one could go.
        differ: If there are several: the cells in which the two differ.
        add: And givens that make the first the only one.
        cell: If a cell was asked about: its ``digits``, and ``by`` what they are found.
    """

    verdict: str
    solutions: list[Rows]
    conflict: list[str]
    constraints: list[str]
    redundant: list[str]
    differ: list[str]
    add: list[str]
    cell: dict[str, Any] | None


def explain(puzzle: PuzzleLike, cell: str | None = None, *, timeout: float | None = None) -> Explanation:
    """Says why a puzzle has no solution, one, or several; or why a cell, such as ``"r1c2"``, has its digit."""
    data, text = _native.explain(native(puzzle), optional_word("cell", cell), limits(timeout))
    found, solutions = json.loads(data)
    lists = {key: found.get(key, []) for key in ("conflict", "constraints", "redundant", "differ", "add")}
    return Explanation(found["verdict"], solutions, **lists, cell=found.get("cell"), text=text)


@dataclass(frozen=True)
class Propagation(Worded):
    """What unit propagation settles.

    Attributes:
        rows: The givens and the digits that it found, with 0 for a blank.
        conflict: A clause became false, so there is no solution.
        solved: It filled the grid, which has been checked.
    """

    rows: Rows
    conflict: bool
    solved: bool


def propagate(
    puzzle: PuzzleLike,
    encoding: str = "extended",
    *,
    amo: str = "pairwise",
    reduce: str = "none",
    pair: str = "support",
    sum: str = "combinations",
    clauses: Clauses | None = None,
    probe: bool = False,
    timeout: float | None = None,
) -> Propagation:
    """Runs unit propagation, with no search, on what `encode` writes for the same keywords.

    ``clauses`` are your own for the rules, in place of those. ``probe`` adds the failed-literal rule.
    """
    settings = encode_settings(encoding, amo, reduce, pair, sum)
    if clauses is not None and (encoding, amo, reduce, pair, sum) != _DEFAULT_ENCODING:
        raise ValueError("clauses= takes the place of an encoding, so it goes with none of encode's keywords")
    own = None if clauses is None else dimacs_of("clauses", clauses)
    data, text = _native.propagate(native(puzzle), settings, own, bool(probe), limits(timeout))
    found = json.loads(data)
    rows = found["grid"]
    conflict = found["has_conflict"]
    return Propagation(rows, conflict, solved=not conflict and is_full(rows), text=text)


_DEFAULT_ENCODING = "extended", "pairwise", "none", "support", "combinations"


@dataclass(frozen=True)
class Audit(Worded):
    """A formula's mark. It is true if it passes.

    Attributes:
        verdict: The mark: ``equivalent``, ``too-weak``, ``too-strict``, ``malformed`` or ``undecided``.
        rules: The same for the rules alone, with the givens taken out. ``None`` under ``models_only``.
        givens: With a puzzle: ``exact``, ``missing``, ``wrong`` or ``undecided``.
        numbering: How its variables were read, unless that could not be told.
        passes: Whether the verdict is ``equivalent``; ``None`` if it is ``undecided``.
        feedback: A line for its author.
        variables: How many variables it uses.
        clauses: How many clauses it has.
        propagation: What unit propagation finds with its rules: ``none``, ``naked-singles``, ``hidden-singles``
            or ``locked``.
    """

    verdict: str
    rules: str | None
    givens: str | None
    numbering: str | None
    passes: bool | None
    feedback: str
    variables: int = 0
    clauses: int = 0
    propagation: str | None = None

    def __bool__(self) -> bool:
        return self.passes is True


def audit(
    clauses: Clauses,
    puzzle: PuzzleLike | None = None,
    *,
    size: int | None = None,
    box: str | None = None,
    rules: str | Iterable[str] = (),
    numbering: str | None = None,
    strict: bool = False,
    models_only: bool = False,
    timeout: float | None = 20,
) -> Audit:
    """Proves that clauses accept exactly the valid grids, or shows a grid that they get wrong.

    Args:
        clauses: Lists of literals, a PySAT ``CNF``, a `Formula`, DIMACS text, or a path. In messages, line n of a
            list is its nth clause. Text that a solver would refuse, as for want of a header, is ``malformed``.
        puzzle: The puzzle that they should state. Without one, they are marked against the rules alone.
        size: Without a puzzle: the side, if that cannot be told.
        box: Without a puzzle: as for `Puzzle`.
        rules: Without a puzzle: as for `Puzzle`.
        numbering: What the variables mean, if that cannot be told.
        strict: Also demand each given as a positive unit clause, and the ``dense`` or ``rcd`` numbering unless
            ``numbering`` names another.
        models_only: Mark only whether the models are the solutions, which a stored answer passes too.
        timeout: The limit in seconds. What is not proved by then is undecided.
    """
    settings = grid_settings(size, box, rules)
    inner = None if puzzle is None else native(puzzle, settings)
    settings["numbering"] = optional_word("numbering", numbering)
    severity = {"strict": bool(strict), "models_only": bool(models_only), "is_text": is_text(clauses)}
    data, text = _native.audit(dimacs_of("clauses", clauses), inner, settings, severity, limits(timeout))
    row = json.loads(data)
    marks = {column.name: row.get(column.name) for column in fields(Audit) if column.name != "text"}
    return Audit(**marks, text=text)


@dataclass(frozen=True)
class Step:
    """One step of a search.

    Attributes:
        kind: ``start``, ``guess``, ``forced``, ``struck``, ``dead-end``, ``undo``, ``cause``, ``learned`` or ``end``.
        text: That in words.
        depth: How many guesses are in force.
        cells: The cells that it is about.
        clause: The clause that fired, as DIMACS.
    """

    kind: str
    text: str
    depth: int
    cells: list[str]
    clause: str | None


@dataclass(frozen=True)
class Trace(Worded):
    """A search, step by step. A notebook shows it in a player.

    Attributes:
        steps: The first is the start, and the last says how it ended.
        ending: ``solved``, ``unsolvable``, ``cut`` at the limit, or ``gave-up``.
        rows: The checked solution, or how the grid stood.
    """

    steps: list[Step] = field(repr=False)
    ending: str
    rows: Rows
    _page: str = field(repr=False, compare=False)

    def to_html(self) -> str:
        """The player, as a page that needs nothing else."""
        return self._page

    def _repr_html_(self) -> str:
        return framed(self.to_html(), "A search, step by step")


def trace(puzzle: PuzzleLike, engine: str = "mrv", *, limit: int = 2000, timeout: float | None = None) -> Trace:
    """Up to ``limit`` steps of an engine. If it cannot be traced, the error names those that can."""
    most = whole("limit", limit, 0, 200_000)
    draft = native(puzzle)
    warn_of_unread([draft])
    data, text, page = _native.run_trace(draft, word("engine", engine), most, limits(timeout))
    found = json.loads(data)
    steps = [
        Step(frame["kind"], frame["text"], frame["depth"], frame["subjects"], frame["clause"])
        for frame in found["frames"]
    ]
    conclusion = found["conclusion"]
    # An ending is a word, except for giving up, which comes as an object with the reason.
    ending = conclusion["ending"] if isinstance(conclusion["ending"], str) else "gave-up"
    return Trace(steps, ending, conclusion["grid"], page, text=text)
