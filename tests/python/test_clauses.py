import copy

import pytest
import sudolab
from pysat.formula import CNF
from pysat.solvers import Minisat22
from samples import MODERN, SMALL, SMALL_SOLVED, UNSOLVABLE


@pytest.mark.parametrize("puzzle", ["@inkala-2012", MODERN])
@pytest.mark.parametrize(
    "keywords", [{}, {"encoding": "binary"}, {"numbering": "rcd"}, {"amo": "sequential", "reduce": "singles"}]
)
def test_a_round_trip_through_pysat(puzzle, keywords):
    formula, found = sudolab.encode(puzzle, **keywords), []
    with Minisat22(bootstrap_with=formula.clauses) as solver:
        while len(found) < 5 and solver.solve():
            found.append(formula.decode(solver.get_model()))
            solver.add_clause(formula.exclude(found[-1]))
    assert len({str(rows) for rows in found}) == sudolab.count(puzzle, 5) > 0
    assert all(sudolab.check(puzzle, rows) for rows in found)


def test_the_clauses_are_the_commands(command):
    formula = sudolab.encode(MODERN, "efficient")
    assert formula.to_dimacs() == command("encode", "--encoding", "efficient", stdin=MODERN).stdout
    assert CNF(from_string=formula.to_dimacs()).clauses == formula.clauses
    assert sum(family.clauses for family in formula.families) == len(formula.clauses)
    assert formula.meaning(*formula.literals("r2c3", 4)) == ("r2c3", 4)


def test_changed_clauses_count_everywhere():
    formula = sudolab.encode(SMALL)
    formula.clauses.append({-2})
    assert CNF(from_string=copy.deepcopy(formula).to_dimacs()).clauses[-1] == [-2]
    assert not sudolab.audit(formula, SMALL)


def test_decode_refuses_what_is_no_solution():
    formula = sudolab.encode(SMALL)
    for model in [[], range(1, 65), [1, -1], [2**31]]:
        with pytest.raises(ValueError):
            formula.decode(model)
    with pytest.raises(TypeError):
        formula.decode(None)


def test_audit_marks_a_list_of_clauses():
    clauses = sudolab.encode(SMALL, "minimal").clauses
    for spelling in [clauses, CNF(from_clauses=clauses), sudolab.encode(SMALL)]:
        assert sudolab.audit(spelling, SMALL).givens == "exact"
        assert sudolab.audit(spelling, SMALL)
    rules = sudolab.encode(SMALL, "minimal", rules_only=True)
    assert sudolab.audit(rules).verdict == "equivalent"
    rules.clauses.append([-1, -64])
    assert sudolab.audit(rules).verdict == "too-strict"
    with pytest.raises(ValueError, match=r"clauses\[1\] holds 0"):
        sudolab.audit([[1], [1, 0, 2]])


def test_audit_gives_one_mark():
    rules = sudolab.encode(SMALL, rules_only=True).clauses
    givens = [clause[0] for clause in sudolab.encode(SMALL).clauses if len(clause) == 1]
    struck = [
        [-other] for lit in givens for other in range(1, 65) if (other - 1) // 4 == (lit - 1) // 4 and other != lit
    ]
    marked = sudolab.audit(rules + struck, SMALL)
    assert (marked.passes, marked.variables, marked.propagation) == (True, 64, "hidden-singles")
    assert sudolab.audit(rules + struck, SMALL, strict=True).passes is False
    assert sudolab.audit(rules, SMALL).verdict == "too-weak"

    without_header = "".join(" ".join(map(str, clause)) + " 0\n" for clause in rules)
    assert sudolab.audit(without_header).verdict == "malformed"
    reduced = sudolab.encode(SMALL, reduce="givens")
    assert not sudolab.audit(reduced, SMALL)
    assert sudolab.audit(reduced, SMALL, models_only=True)

    undecided = sudolab.audit(sudolab.encode([[0] * 16] * 16), timeout=1e-6)
    assert (undecided.verdict, undecided.passes, bool(undecided)) == ("undecided", None, False)


def test_propagate_takes_an_encoding_or_clauses():
    assert sudolab.propagate(SMALL).rows == SMALL_SOLVED
    assert not sudolab.propagate("@inkala-2012").solved
    assert sudolab.propagate(UNSOLVABLE).conflict
    assert sudolab.propagate(SMALL, clauses=sudolab.encode(SMALL, rules_only=True).clauses).solved


def test_explanations_and_traces_print_as_the_commands_do(command):
    for puzzle, verdict, count in [(UNSOLVABLE, "unsolvable", 0), (SMALL, "unique", 1), ("." * 16, "several", 2)]:
        explanation = sudolab.explain(puzzle)
        assert (explanation.verdict, len(explanation.solutions)) == (verdict, count)
        assert str(explanation) == command("explain", stdin=puzzle).stdout.rstrip("\n")
    assert sudolab.explain(SMALL, "r1c1").cell["digits"] == [2]
    trace = sudolab.trace(SMALL, "dpll")
    assert (trace.ending, trace.rows, trace.steps[0].kind) == ("solved", SMALL_SOLVED, "start")
    assert str(trace) == command("trace", "-e", "dpll", stdin=SMALL).stdout.rstrip("\n")
    assert sudolab.trace("@inkala-2012", limit=5).ending == "cut"
