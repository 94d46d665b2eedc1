"""The SAT tools, on any formula: the calls of ``sudolab cnf``.

A formula is a list of lists of literals, a PySAT ``CNF``, DIMACS text, a path, a `sudolab.Formula`, or a `Cnf`.

>>> from sudolab import cnf
>>> cnf.solve([[1, 2], [-1]])
[-1, 2]
>>> cnf.count(cnf.queens(8))
92
"""

from ._audit import Audit, audit
from ._formula import Cnf, FormulaLike, colouring, pigeonhole, queens
from ._solve import count, solve
from ._trace import Step, Trace, propagate, trace

__all__ = [
    "Audit",
    "Cnf",
    "FormulaLike",
    "Step",
    "Trace",
    "audit",
    "colouring",
    "count",
    "pigeonhole",
    "propagate",
    "queens",
    "solve",
    "trace",
]
