"""Finding a model, and counting the models."""

import os
import warnings

from .._values import kind, limits, optional_whole, word
from ._formula import FormulaLike, Shown, as_cnf

_LARGEST_COUNT = 2**64 - 1


def solve(
    formula: FormulaLike,
    engine: str = "cdcl",
    *,
    proof: str | os.PathLike[str] | None = None,
    timeout: float | None = None,
    max_steps: int | None = None,
) -> list[int] | None:
    """A checked model, as its true literals by rising variable, or None if there is none.

    A formula without variables has the model ``[]``, so test the result with ``is None``.

    Args:
        formula: Lists of literals, a PySAT ``CNF``, DIMACS text, a path, a `sudolab.Formula`, or a `Cnf`.
        engine: ``cdcl``, ``dpll`` or ``varisat``, with any keys, as in ``"dpll:branch=mom"``.
        proof: A file for a DRAT proof, with which a checker can verify that there is no model.
        timeout: The limit in seconds.
        max_steps: The limit in conflicts, or for ``dpll`` in guesses.

    Raises:
        GaveUp: A limit ran out.
    """
    if not isinstance(proof, str | os.PathLike | None):
        raise TypeError(f"proof must be the path of a file, not {kind(proof)}")
    inner = as_cnf("formula", formula)._native
    if isinstance(formula, os.PathLike) and proof and os.path.exists(proof) and os.path.samefile(formula, proof):
        raise ValueError("proof= would overwrite the formula")
    return inner.solve(word("engine", engine), proof, limits(timeout, max_steps))


def count(
    formula: FormulaLike,
    limit: int | None = None,
    *,
    show: Shown | None = None,
    engine: str = "cdcl",
    timeout: float | None = None,
    max_steps: int | None = None,
) -> int:
    """The number of models that differ on the shown variables, or ``limit`` if there are that many or more.

    Those variables are ``show``, or else the formula's own `Cnf.shown`, or else all from 1 to the highest that is
    in a clause or in a header. The rest is as for `solve`.

    Raises:
        GaveUp: A limit ran out.
        OverflowError: There is no ``limit``, and the count is too large for 64 bits.
    """
    most = optional_whole("limit", limit, 1)
    inner = as_cnf("formula", formula, show)._native
    found = inner.count(word("engine", engine), most or _LARGEST_COUNT, limits(timeout, max_steps))
    if most is None and found == _LARGEST_COUNT:
        raise OverflowError("there are at least 2**64 - 1 models; each shown variable in no clause doubles them")
    if found and show is None and (unused := inner.shown_but_unused()):
        doubling = "each variable that is in no clause doubles the count"
        warnings.warn(f"{doubling}, and these are in none: {unused}; show= chooses the variables", stacklevel=2)
    return found
