import array
import copy
import pickle

import numpy
import pandas
import pytest
import sudolab
from samples import MODERN, SMALL, SMALL_ROWS, SMALL_SOLVED

FLAT = [cell for row in SMALL_ROWS for cell in row]
INTEGERS = ["int8", "uint8", "int16", ">u2", "int32", "int64", "uint64"]


@pytest.mark.parametrize(
    "puzzle",
    [
        SMALL,
        SMALL.encode("utf-16"),
        "\ufeff0 4 1 3\r\n0 3 0 0\r\n4 0 3 1\r\n0 0 4 0\r\n",
        str(SMALL_ROWS),
        SMALL_ROWS,
        tuple(map(tuple, SMALL_ROWS)),
        FLAT,
        array.array("q", FLAT),
        [".413\n", ".3..\n", "4.31\n", "..4.\n"],
        [".413", ".3..", "4.31", "..4.", ""],
        [list(row) for row in [".413", ".3..", "4.31", "..4."]],
        list(SMALL),
        sudolab.Givens(SMALL_ROWS),
        list(numpy.array(SMALL_ROWS)),
        [list(row) for row in numpy.array(SMALL_ROWS)],
        numpy.asfortranarray(SMALL_ROWS),
        pandas.DataFrame(SMALL_ROWS),
        sudolab.Puzzle(SMALL),
        *(numpy.array(SMALL_ROWS, dtype) for dtype in INTEGERS),
    ],
)
def test_every_spelling_of_a_puzzle_gives_the_same_rows(puzzle):
    assert sudolab.solve(puzzle) == SMALL_SOLVED


def with_first(cell):
    return [[cell, *SMALL_ROWS[0][1:]], *SMALL_ROWS[1:]]


@pytest.mark.parametrize(
    ("puzzle", "error", "words"),
    [
        ([*SMALL_ROWS[:3], [0]], ValueError, "row 4 of puzzle has 1 cells"),
        (SMALL_ROWS[:3], ValueError, "there are 3 rows"),
        ([], ValueError, "side from 2"),
        ([0] * 80, ValueError, "80 cells"),
        ([SMALL_ROWS] * 4, ValueError, "three dimensions"),
        ([sudolab.Puzzle(SMALL)], ValueError, "list of puzzles"),
        ("missing.txt", ValueError, "pathlib.Path"),
        (with_first(5), ValueError, "r1c1 of puzzle is 5"),
        (with_first(-1), ValueError, "is -1"),
        (with_first(258), ValueError, "is 258"),
        (with_first(10**30), ValueError, "out of range"),
        ("", ValueError, "no puzzle"),
        ("@hard", ValueError, "one"),
        ("@hrad", ValueError, "hard"),
        ("\ud800", ValueError, "surrogate"),
        (with_first(None), TypeError, "0 for a blank"),
        (with_first(2.5), TypeError, "float"),
        (with_first(True), TypeError, "bool"),
        (numpy.zeros((4, 4)), TypeError, "float"),
        (numpy.ma.masked_equal(SMALL_ROWS, 4), TypeError, "None"),
        (None, TypeError, "not None"),
        (81, TypeError, "not int"),
        ({0: 1}, TypeError, "not dict"),
    ],
)
def test_bad_input_says_what_is_wrong(puzzle, error, words):
    with pytest.raises(error, match=words):
        sudolab.solve(puzzle)


@pytest.mark.parametrize(
    ("keywords", "error"),
    [
        ({"engine": "quick"}, ValueError),
        ({"engine": 3}, TypeError),
        ({"timeout": -1}, ValueError),
        ({"timeout": float("nan")}, ValueError),
        ({"timeout": "1s"}, TypeError),
        ({"max_steps": -1}, ValueError),
        ({"max_steps": 2**64}, ValueError),
        ({"max_steps": 1.5}, TypeError),
    ],
)
def test_bad_keywords(keywords, error):
    with pytest.raises(error):
        sudolab.solve(SMALL, **keywords)


def test_a_path_is_read_and_its_name_is_not(tmp_path):
    path = tmp_path / "puzzle.txt"
    path.write_text(SMALL)
    assert sudolab.solve(path) == SMALL_SOLVED
    with pytest.raises(ValueError, match="pathlib.Path"):
        sudolab.solve(str(path))


def test_keywords_add_rules_to_text_rows_and_puzzles():
    for blank in ["." * 16, [[0] * 4] * 4]:
        assert sudolab.count(blank) == 288
        assert sudolab.count(sudolab.Puzzle(blank, rules="diagonal")) == 48
        assert sudolab.count(sudolab.Puzzle(blank, box="none")) == 576
    assert sudolab.count(sudolab.Puzzle(sudolab.Puzzle.empty(4), rules=["diagonal"])) == 48


def test_a_puzzle_survives_its_repr_and_pickling():
    for puzzle in map(sudolab.Puzzle, [SMALL, MODERN]):
        assert {eval(repr(puzzle)), pickle.loads(pickle.dumps(puzzle)), copy.deepcopy(puzzle)} == {puzzle}
    assert sudolab.Puzzle(SMALL) != sudolab.Puzzle(SMALL, rules="diagonal")


def test_the_smallest_puzzles_and_traces_pickle():
    for value in [sudolab.Puzzle.empty(2), sudolab.Puzzle.empty(3), sudolab.trace(SMALL)]:
        assert pickle.loads(pickle.dumps(value)) == value


def test_an_array_neither_drops_rules_nor_is_guessed_at():
    diagonal = sudolab.Puzzle.empty(4, rules="diagonal")
    with pytest.raises(ValueError, match="lose this puzzle's rules"):
        numpy.array([diagonal])
    assert sudolab.check(diagonal, sudolab.solve_many(numpy.array([diagonal.rows]), rules={"diagonal"})[0])
    for doubtful in [numpy.zeros((16, 16), int), [[0] * 16] * 16]:
        with pytest.raises(ValueError, match="one (16×16|puzzle)"):
            sudolab.solve_many(doubtful)
    assert len(sudolab.solve_many(["@hard", SMALL])) == len(sudolab.read("@hard")) + 1


def test_a_puzzle_draws_itself():
    puzzle = sudolab.Puzzle(SMALL)
    blanks = puzzle.draw(SMALL_SOLVED)._repr_svg_().count("<text") - puzzle._repr_svg_().count("<text")
    assert blanks == SMALL.count(".")


def test_a_rule_that_was_not_read_is_never_lost():
    text = "Sudoku X\n1..............."
    puzzle = sudolab.Puzzle(text)
    assert puzzle.unread == ["Sudoku X"]
    solution = sudolab.solve(sudolab.Puzzle(text, as_read=True))
    for kept in [text, puzzle, pickle.loads(pickle.dumps(puzzle)), puzzle.with_givens("2" + "." * 15)]:
        for call in [sudolab.solve, sudolab.count, sudolab.grade, sudolab.encode, sudolab.check, sudolab.solve_many]:
            with pytest.raises(ValueError, match=r'"Sudoku X".*rules="diagonal".*as_read=True'):
                call(kept)
    with pytest.raises(ValueError, match="Sudoku X"):
        sudolab.check(puzzle, solution)
    assert sudolab.count(sudolab.Puzzle(puzzle, rules="diagonal")) == 12
    assert sudolab.count(sudolab.read(text, as_read=True)[0]) == 72
    assert "Sudoku X" in str(sudolab.explain(puzzle))
    assert sudolab.count("Killer\n.413.3..4.31..4.") == 1


def test_a_built_in_needs_no_at_sign():
    assert sudolab.solve("wikipedia") == sudolab.solve("@wikipedia")
    assert len(sudolab.solve_many(["hard", "small-easy"])) == 31


def test_the_formats_of_setters_go_in_and_out():
    puzzle = sudolab.Puzzle(".Shape~4x4.~R1C1_1.Thermo~R2C1~R2C2", format="iss")
    assert sudolab.count(puzzle) == 36
    assert puzzle.to_text("link").startswith("https://sudokupad.app/fpuzzlesN4I")
    for form in ["fpuzzles", "link"]:
        assert sudolab.Puzzle(puzzle.to_text(form)) == puzzle
    with pytest.raises(ValueError, match="cannot carry the linear sum"):
        sudolab.Puzzle(".Sum~5~R1C1~R1C2").to_text("link")
    maker = '{"formatVersion": "1.5.0", "puzzle": {"cells": [{"given": true, "value": 1}, {}, {}, {}]}}'
    assert sudolab.count(sudolab.Puzzle(maker, format="sudokumaker")) == 1
