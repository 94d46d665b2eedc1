"""Timing engines on the same puzzles."""

from __future__ import annotations

import json
import os
from collections.abc import Iterable, Mapping
from typing import Any, TypeAlias, TypedDict, cast

from . import _native
from ._engine import EngineFunction, adapted, seed_parameter
from ._errors import shaping_partial
from ._puzzle import PuzzleLike, natives, set_name, warn_of_unread
from ._shown import framed
from ._values import Source, items, kind, limits, optional_whole, text_of, whole, word

Puzzles: TypeAlias = PuzzleLike | Iterable[PuzzleLike]
Entrant: TypeAlias = str | EngineFunction | tuple[str, str | EngineFunction]


class Record(TypedDict):
    """One engine on one puzzle. The keys are the columns of ``results.csv``, and what an engine lacks is None."""

    index: int
    shuffle: int
    set: str
    puzzle: str
    side: int
    fill: float | None
    engine: str
    status: str
    solutions: int | None
    seconds: float | None
    encode_seconds: float | None
    load_seconds: float | None
    solve_seconds: float | None
    nodes: int | None
    guesses: int | None
    conflicts: int | None
    propagations: int | None
    variables: int | None
    clauses: int | None
    settled_by_reduction: bool
    note: str | None
    limit_seconds: float | None
    par2_seconds: float | None
    seed: int | None
    trial: int
    engine_seed: int | None
    grade: str | None
    imported: bool
    clock: str
    wall_seconds: float | None
    disturbed: bool
    full_name: str | None


_ABSENT = dict.fromkeys(Record.__annotations__) | {
    "settled_by_reduction": False,
    "trial": 0,
    "imported": False,
    "disturbed": False,
}


class Comparison(list[Record]):
    """The records of a comparison, as ``pandas.DataFrame`` takes them.

    It prints as the command does, and a notebook shows its report. Those are of the run as it was: changing the
    list does not change them.

    Args:
        results: The path or the text of a ``results.jsonl``, to open a stored run.
    """

    __module__ = "sudolab"

    def __init__(self, results: Source | _native.Results) -> None:
        if isinstance(results, str | bytes | os.PathLike):
            results = _native.Results(text_of(results))
        if not isinstance(results, _native.Results):
            raise TypeError(f"results must be a path or text, not {kind(results)}")
        self._native = results
        super().__init__(
            cast(Record, {key: record.get(key, absent) for key, absent in _ABSENT.items()})
            for record in json.loads(results.records())
        )

    @property
    def answer(self) -> str:
        """Which engine won, in a few sentences."""
        return self._native.answer()

    def to_text(self, *, full: bool = False) -> str:
        """The answer and one table. With ``full``, every table and finding."""
        return self._native.text(bool(full)).rstrip("\n")

    def to_html(self) -> str:
        """The report, as a page that needs nothing else."""
        return self._native.html()

    def to_jsonl(self) -> str:
        """The text of ``results.jsonl``, which ``sudolab report`` reads."""
        return self._native.jsonl().decode()

    def __str__(self) -> str:
        return self.to_text()

    def __repr__(self) -> str:
        return f"<sudolab.Comparison: {len(self)} records>"

    def _repr_html_(self) -> str:
        return framed(self.to_html(), "The report of a comparison")

    def __reduce__(self) -> tuple[Any, ...]:
        return Comparison, (self.to_jsonl(),), (list(self),)

    def __setstate__(self, state: tuple[list[Record]]) -> None:
        self[:] = state[0]


def compare(
    puzzles: Puzzles | Mapping[str, Puzzles],
    engines: str | EngineFunction | Iterable[Entrant] | Mapping[str, str | EngineFunction] | None = None,
    *,
    mode: str = "first",
    timeout: float | None = None,
    clock: str | None = None,
    max_steps: int | None = None,
    repeats: int | None = None,
    shuffles: int = 0,
    seeds: int | None = None,
    seed: int = 1,
) -> Comparison:
    """Times engines on the same puzzles, one at a time, and checks every answer.

    Args:
        puzzles: A list or an array of puzzles, or a text, a path or a ``"@name"`` that holds them. A dict names
            several sets.
        engines: Names as on the command line, functions, and pairs of a label and either; or a dict of such
            pairs. Speed-ups are over the first. A function gets `Givens`, and returns a solution or None. For
            ``mode="unique"`` it yields each one. It is on neither side, unless its label starts with ``sat:`` or
            ``backtracking:``.
        mode: ``first`` to find a solution, or ``unique`` to go on and prove that there is no other.
        timeout: Seconds for each run: by default 1, or 2 with an outside program.
        clock: What the times and the limit measure: ``cpu`` or ``wall``. The default is CPU time, where the platform
            tells it. A function's CPU time is that of the whole process, with the child processes that it waits for.
        max_steps: Steps for each run. A function has none to count.
        repeats: Timed runs after the warm-up: by default 3, or 1 for a run of 20 ms or more.
        shuffles: Also run this many shuffled copies of each puzzle, to see how much is luck.
        seeds: Run each engine under the seeds from 1 to this. A function gets them if it has a parameter ``seed``.
        seed: For the shuffles, and the report's bootstrap.
    """
    entrants = None if engines is None else _entrants(engines)
    if max_steps is not None and entrants is not None and any(_is_function(entrant) for entrant in entrants):
        raise ValueError("a function has no steps for max_steps= to count; use timeout=")
    terms: _native.Terms = {
        "mode": word("mode", mode),
        "clock": None if clock is None else word("clock", clock),
        "repeats": optional_whole("repeats", repeats, 1, 2**32 - 1),
        "shuffles": whole("shuffles", shuffles, 0, 2**16 - 1),
        "seeds": optional_whole("seeds", seeds, 1, 2**16 - 1),
        "seed": whole("seed", seed),
    }
    cases = []
    for name, members in _sets(puzzles):
        for number, puzzle in enumerate(natives("puzzles", members), 1):
            cases.append((name, puzzle.title() or f"{name}:{number}", puzzle))
    warn_of_unread(puzzle for _, _, puzzle in cases)
    with shaping_partial(Comparison):
        return Comparison(_native.run_comparison(cases, entrants, terms, limits(timeout, max_steps)))


def _sets(puzzles: Any) -> list[tuple[str, object]]:
    """Each set's name, with whatever holds its puzzles."""
    if isinstance(puzzles, Mapping):
        return [(word("the name of a set", name), members) for name, members in puzzles.items()]
    if isinstance(puzzles, list | tuple) and puzzles and all(map(set_name, puzzles)):
        return [named for members in puzzles for named in _sets(members)]
    return [(set_name(puzzles) or "puzzles", puzzles)]


def _is_function(entrant: _native._Entrant) -> bool:
    return isinstance(entrant, tuple) and callable(entrant[1])


def _entrants(engines: Any) -> list[_native._Entrant]:
    """The engines as the extension module takes them: a name, a label with a name, or a wrapped function."""
    is_pair = isinstance(engines, tuple) and len(engines) == 2 and isinstance(engines[0], str) and callable(engines[1])
    if is_pair:
        raise ValueError("engines could be two engines or one with its name; put them, or the pair, in a list")
    if isinstance(engines, str) or callable(engines):
        engines = [engines]
    entrants: list[_native._Entrant] = []
    names: list[str] = []
    for engine in engines.items() if isinstance(engines, Mapping) else items("engines", engines, "a list"):
        if isinstance(engine, str):
            entrants.append(engine)
            continue
        if isinstance(engine, tuple) and len(engine) == 2:
            name, engine = engine
        else:
            name = getattr(engine, "__name__", kind(engine)).strip("<>")
        names.append(word("the name of an engine", name))
        if isinstance(engine, str):
            entrants.append((name, engine))
        elif callable(engine):
            # Functions can share a name, as all lambdas do, so the later ones are numbered.
            unique_name = f"{name}-{names.count(name)}" if names.count(name) > 1 else name
            entrants.append((unique_name, adapted(engine), seed_parameter(engine) is not None))
        else:
            raise TypeError(f"an engine must be a function or a name, not {kind(engine)}")
    return entrants
