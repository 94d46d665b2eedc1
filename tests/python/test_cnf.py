import pickle
import random
from itertools import product

import numpy
import pytest
import sudolab
from pysat.card import CardEnc, EncType
from pysat.formula import CNF
from pysat.solvers import Cadical153
from sudolab import cnf

ONE_MODEL = [[1], [-1, -2], [2, 3]]
EXERCISE = [[-1, 4], [-2, 5], [-3, 6], [-3, -5, -6, 7], [-7, 8], [-4, -7, 9], [-8, -9, 10], [-8, -9, -10]]


def test_a_formula_comes_in_any_form(tmp_path):
    text = "p cnf 3 3\n1 0\n-1 -2 0\n2 3 0\n"
    path = tmp_path / "f.cnf"
    path.write_text(text, encoding="utf-16")
    arrays = [numpy.array(clause) for clause in ONE_MODEL]
    sets = {frozenset(clause) for clause in ONE_MODEL}
    for formula in [ONE_MODEL, iter(ONE_MODEL), arrays, sets, CNF(from_clauses=ONE_MODEL), text, path, cnf.Cnf(text)]:
        assert cnf.solve(formula) == [1, -2, 3]
    sudoku = sudolab.encode("@wikipedia", numbering="rcd")
    assert sudoku.decode(cnf.solve(sudoku)) == sudolab.solve("@wikipedia")
    assert cnf.Cnf(sudoku).names[123] == "r1c2=3"
    assert (cnf.solve([]), cnf.solve([[]]), cnf.solve([[1], []])) == ([], None, None)


@pytest.mark.parametrize("engine", ["cdcl", "dpll", "varisat"])
def test_answers_agree_with_pysat_and_counts_with_brute_force(engine):
    draw = random.Random(1)
    for _ in range(60):
        clauses = [[draw.choice([-1, 1]) * draw.randint(1, 7) for _ in range(3)] for _ in range(draw.randint(1, 35))]
        assert (cnf.solve(clauses, engine) is not None) == Cadical153(bootstrap_with=clauses).solve()
        assignments = product(*[(variable, -variable) for variable in range(1, 8)])
        models = [model for model in assignments if all(set(clause) & set(model) for clause in clauses)]
        assert cnf.count(clauses, show=range(1, 5), engine=engine) == len({model[:4] for model in models})


def test_the_families_are_those_of_the_command(command):
    assert cnf.count(cnf.queens(6, amo="product")) == 4
    assert cnf.count(cnf.queens(8), 10) == 10
    assert Cadical153(bootstrap_with=cnf.queens(5)).solve()
    assert cnf.pigeonhole(3).clauses == cnf.Cnf(command("cnf", "make", "pigeonhole", "3").stdout).clauses
    assert cnf.count(cnf.colouring(3, [(1, 2), (2, 3), (3, 1)], vertices=4)) == 18
    with pytest.warns(UserWarning, match="the header says"):
        assert cnf.count(cnf.colouring(2, "p edge 2 9\ne 1 2")) == 2


def test_a_formula_keeps_its_names_and_shown_variables():
    formula = cnf.Cnf([[-1, 2], [3, 4]], names={1: "rain", 2: "wet\n1 0"}, show=[1, 2])
    for copy in [formula, cnf.Cnf(formula.to_dimacs()), pickle.loads(pickle.dumps(formula))]:
        assert (copy.clauses, copy.names, copy.shown) == ([[-1, 2], [3, 4]], {1: "rain", 2: "wet 1 0"}, "1-2")
        assert cnf.count(copy) == 3
    assert cnf.Cnf(formula, names={1: "wet 1 0", 2: "rain"}).names == {1: "wet 1 0", 2: "rain"}
    assert cnf.count(cnf.queens(6, amo="sequential") + [[2]]) == 1
    with pytest.warns(UserWarning, match="in none: 1-10"):
        assert cnf.count([[11, 12]]) == 3 * 2**10
    assert cnf.count(cnf.Cnf(cnf.Cnf([[1, 2]], show=[]).to_dimacs())) == 1


def test_a_proof_goes_to_a_file_but_never_over_the_formula(tmp_path):
    proof = tmp_path / "proof.drat"
    assert cnf.solve(cnf.pigeonhole(3), proof=proof) is None
    assert proof.read_text().endswith("\n0\n")
    proof.write_text("1 0\n")
    with pytest.raises(ValueError, match="overwrite"):
        cnf.solve(proof, proof=proof)
    with pytest.raises(ValueError, match="no clause"):
        cnf.solve("", proof=proof)
    assert proof.read_text() == "1 0\n"


def test_propagation_and_a_search_show_each_step_with_its_clause():
    found = cnf.propagate(cnf.Cnf([[-1, 2], [-2, 3]], names={1: "rain"}), ["rain"])
    assert (found.ending, found.literals) == ("fixpoint", [1, 2, 3])
    forced = [(step.literal, step.clause, step.clause_number) for step in found.steps if step.kind == "forced"]
    assert forced == [(2, [-1, 2], 1), (3, [-2, 3], 2)]
    assert "¬rain ∨ x2" in str(found)
    assert cnf.propagate(cnf.Cnf([[1, 2]], names={1: "q_1,2"}), ["-q_1,2"]).literals == [-1, 2]
    assert cnf.propagate([[-1, 2]], [1, -2]).ending == "conflict"

    search = cnf.trace(EXERCISE, decide=[1, 2, 3])
    assert next(set(step.clause) for step in search.steps if step.kind == "learn") == {-4, -7}
    assert search.ending == "satisfiable"
    assert search.to_html().lower().startswith("<!doctype html>")
    assert cnf.trace(cnf.pigeonhole(5), "dpll", limit=9).ending == "cut"


def test_an_audit_gives_its_evidence_as_values():
    exactly_one = [[1, 2, 3], [-1, -2], [-1, -3], [-2, -3]]
    with_a_counter = CardEnc.equals([1, 2, 3], encoding=EncType.seqcounter)
    assert cnf.audit(with_a_counter, exactly_one)
    assert cnf.audit(exactly_one, with_a_counter, show=[1, 2, 3])

    too_weak = cnf.audit(exactly_one[:-1], exactly_one)
    assert (too_weak.verdict, too_weak.extra_model, too_weak.lost_model) == ("too-weak", [-1, 2, 3], None)
    too_strict = cnf.audit([*exactly_one, [1, 3]], exactly_one)
    assert (too_strict.passes, too_strict.lost_model, too_strict.blamed) == (False, [-1, 2, -3], [5])
    assert cnf.audit([[1, 2, 4], [1, 2, -4]], [[1, 2]]).propagation == "weaker"
    assert cnf.audit("1 2 0", [[1, 2]]).verdict == "malformed"
    assert cnf.audit([[1], [-1]], cnf.pigeonhole(3), strict=True).passes is None


def test_formulas_can_be_raced():
    records = sudolab.compare([cnf.queens(5), cnf.pigeonhole(3)], ["cdcl"])
    assert [record["status"] for record in records] == ["solved", "unsolvable"]
    records = sudolab.compare([[[1], [-1]], ONE_MODEL], ["dpll"], formulas=True)
    assert [record["status"] for record in records] == ["unsolvable", "solved"]


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda: cnf.solve([1, 2]), TypeError, r"formula\[0\] must be a list of literals"),
        (lambda: cnf.solve([[1, 0]]), ValueError, "holds 0"),
        (lambda: cnf.solve([[1.0]]), TypeError, "must be an int"),
        (lambda: cnf.solve("queens.cnf"), ValueError, "pathlib.Path"),
        (lambda: cnf.solve(""), ValueError, "found no clause"),
        (lambda: cnf.solve("1 x 0"), ValueError, "1:3"),
        (lambda: cnf.solve([[1]], "mrv"), ValueError, "cannot take a formula"),
        (lambda: cnf.solve(cnf.pigeonhole(9), max_steps=5), sudolab.GaveUp, "steps"),
        (lambda: cnf.count([[1]], show="3-1"), ValueError, "rising range"),
        (lambda: cnf.count([[100]]), OverflowError, "at least"),
        (lambda: cnf.queens(10**6), ValueError, "the limit"),
        (lambda: cnf.colouring(3, [(0, 1)]), ValueError, "at least 1"),
        (lambda: cnf.colouring(3, [(1, 5)], vertices=4), ValueError, "from 1 to 4"),
        (lambda: cnf.propagate([[1, 2]], [3]), ValueError, "no variable 3"),
    ],
)
def test_a_mistake_is_named(call, error, message):
    with pytest.raises(error, match=message):
        call()
