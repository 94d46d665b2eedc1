"""Marking a formula against a reference."""

import json
from dataclasses import dataclass
from typing import Any

from .. import _native
from .._formula import dimacs_of, is_text
from .._shown import Worded
from .._values import limits
from ._formula import FormulaLike, Shown, as_cnf


@dataclass(frozen=True)
class Audit(Worded):
    """A formula's mark against a reference. It is true if it passes, and prints with its evidence.

    Attributes:
        verdict: ``equivalent``, ``too-weak``, ``too-strict``, ``malformed`` or ``undecided``.
        passes: Whether the verdict is ``equivalent``; None if it is ``undecided``.
        feedback: A line for its author.
        extra_model: Values of the shown variables that it accepts and the reference rejects, if any were found.
        lost_model: Values that the reference accepts and it rejects, if any were found.
        blamed: The lines of its clauses that together reject ``lost_model``. Line n of a list is its nth clause.
        propagation: If it is right, how it propagates beside the reference: ``weaker``, ``as-strong`` or
            ``no-gap-found``. It is None if the time ran out first.
        variables: How many variables it uses.
        clauses: How many clauses it has.
    """

    verdict: str
    passes: bool | None
    feedback: str
    extra_model: list[int] | None
    lost_model: list[int] | None
    blamed: list[int]
    propagation: str | None
    variables: int
    clauses: int

    def __bool__(self) -> bool:
        return self.passes is True


def audit(
    formula: FormulaLike,
    reference: FormulaLike,
    *,
    show: Shown | None = None,
    strict: bool = False,
    timeout: float | None = 20,
) -> Audit:
    """Proves that a formula has the reference's models on the shown variables, or shows one that it gets wrong.

    Args:
        formula: As for `solve`. Text that a solver would refuse, as for want of a header, is ``malformed``.
        reference: The formula that is known to be right.
        show: The variables that mean the same in both; the others are each formula's own auxiliaries. By default
            they are the reference's `Cnf.shown`, or else all of its variables.
        strict: If the reference has no model, leave undecided a formula that has none for another reason.
        timeout: The limit in seconds for each stage: each half of the proof, the check of a counterexample, and the
            comparison of propagation. What is not proved by then is undecided.
    """
    wanted = as_cnf("reference", reference, show)._native
    submission = *dimacs_of("formula", formula), is_text(formula)
    data, text = _native.cnf_audit(submission, wanted, bool(strict), limits(timeout))
    row, findings = json.loads(data)
    extra = _counterexample(findings["soundness"])
    lost = _counterexample(findings["completeness"])
    return Audit(
        verdict=row["verdict"],
        passes=row["passes"],
        feedback=row["feedback"],
        extra_model=extra.get("values"),
        lost_model=lost.get("values"),
        blamed=[clause["line"] for clause in lost.get("blamed", [])],
        propagation=row.get("propagation"),
        variables=row["variables"],
        clauses=row["clauses"],
        text=text,
    )


def _counterexample(finding: str | dict[str, Any]) -> dict[str, Any]:
    """A half of the proof is the word ``proved``, or an object that says why it is not."""
    return {} if isinstance(finding, str) else dict(finding.get("refuted", {}))
