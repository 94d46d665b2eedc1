import csv
import hashlib
import pickle

import pytest
import sudolab
from pysat.solvers import Minisat22
from samples import SMALL, SMALL_SOLVED, UNSOLVABLE

SEVERAL = "1..4.4..4..1.1.."


def test_the_uniqueness_formula_is_the_commands(command):
    formula = sudolab.encode(SMALL, numbering="rcd", uniqueness=True)
    written = command("encode", "--numbering", "rcd", "--uniqueness", "--projected", stdin=SMALL).stdout
    assert formula.to_dimacs(projected=True) == written
    assert formula.clauses[-1] == formula.exclude(SMALL_SOLVED)
    assert pickle.loads(pickle.dumps(formula)).clauses == formula.clauses
    with Minisat22(bootstrap_with=formula.clauses) as solver:
        assert not solver.solve()
    with pytest.raises(ValueError, match="no solution"):
        sudolab.encode(UNSOLVABLE, uniqueness=True)


def test_changed_clauses_can_be_projected():
    formula = sudolab.encode("." * 16, numbering="rcd")
    assert formula.cell_variables[:5] == [111, 112, 113, 114, 121]
    formula.clauses.append([111])
    assert sudolab.cnf.count(formula.to_dimacs(projected=True)) == 288 // 4


def test_encode_many_returns_the_manifest(tmp_path):
    rows = sudolab.encode_many([SMALL, SEVERAL], tmp_path, uniqueness=True, threads=2)
    assert [row["expected"] for row in rows] == ["unsat", "sat"]
    with open(tmp_path / "manifest.csv", newline="") as file:
        assert [row["sha256"] for row in csv.DictReader(file)] == [row["sha256"] for row in rows]
    assert hashlib.sha256((tmp_path / rows[1]["file"]).read_bytes()).hexdigest() == rows[1]["sha256"]
    with pytest.raises(ValueError, match="already holds"):
        sudolab.encode_many([SMALL], tmp_path)


def test_a_bad_puzzle_loses_no_other(tmp_path):
    with pytest.raises(ValueError, match=r"puzzles\[1\]: the puzzle has no solution") as raised:
        sudolab.encode_many([SMALL, UNSOLVABLE, SEVERAL], tmp_path, uniqueness=True)
    assert [row["file"] for row in raised.value.partial] == ["000001.cnf", "000003.cnf"]


def test_steps_leave_an_answer_unknown_and_time_gives_up(tmp_path):
    [row] = sudolab.encode_many("@inkala-2012", tmp_path / "steps", max_steps=0)
    assert row["expected"] == "unknown"
    with pytest.raises(sudolab.GaveUp) as raised:
        sudolab.encode_many("@hard", tmp_path / "time", timeout=0)
    assert raised.value.partial == []
