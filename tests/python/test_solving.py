import numpy
import pytest
import sudolab
from samples import SMALL, SMALL_ROWS, SMALL_SOLVED, UNSOLVABLE


def test_the_three_outcomes_differ():
    assert sudolab.solve(UNSOLVABLE, "sat") is None
    for call in [sudolab.solve, sudolab.count]:
        with pytest.raises(sudolab.GaveUp) as raised:
            call("@inkala-2012", engine="mrv", max_steps=3)
        assert raised.value.reason == "steps"


def test_solutions_are_different_and_counted():
    blank = sudolab.Puzzle.empty(4)
    found = sudolab.solutions(blank, 1000)
    assert len({str(rows) for rows in found}) == 288
    assert sudolab.solve(blank, "sat", smallest=True) == min(found)
    assert sudolab.count(blank, limit=2) == 2


def test_check_names_what_is_broken():
    assert sudolab.check(SMALL, SMALL_SOLVED)
    verdict = sudolab.check(SMALL, [[1, 4, 1, 3], *SMALL_SOLVED[1:]])
    assert not verdict
    assert ["r1c1", "r1c3"] in [violation.cells for violation in verdict.violations]
    assert not sudolab.check("11" + "." * 14)
    with pytest.raises(TypeError):
        sudolab.check(UNSOLVABLE, sudolab.solve(UNSOLVABLE))


def test_generate_agrees_with_the_command(command):
    made = sudolab.generate(3, seed=7, symmetry="rotate180")
    listed = command("generate", "-n", 3, "--seed", 7, "--symmetry", "rotate180").stdout
    assert made == sudolab.read(listed)
    assert [sudolab.grade(puzzle) for puzzle in made] == [
        line.split()[0] for line in command("grade", stdin=listed).stdout.splitlines()
    ]


@pytest.mark.parametrize("dtype", ["uint8", "int8", ">i4", "int64"])
@pytest.mark.parametrize("shape", [(-1, 81), (-1, 9, 9)])
def test_solve_many_keeps_the_shape_and_type(dtype, shape):
    puzzles = sudolab.read("@hard") * 20
    array = numpy.array(puzzles, dtype).reshape(shape)[::-1]
    before = array.copy()
    solved = sudolab.solve_many(array)
    assert (solved.shape, solved.dtype) == (array.shape, array.dtype)
    assert solved.reshape(-1, 9, 9).tolist() == [sudolab.solve(puzzle) for puzzle in reversed(puzzles)]
    assert solved.flags.writeable
    assert (array == before).all()


def test_a_long_count_is_the_same_on_any_threads():
    rows = [[0] * 9] * 4 + sudolab.solve("@wikipedia")[4:]
    counts = {sudolab.count(rows, threads=threads) for threads in [1, 3, None]}
    assert counts == {sudolab.count(rows, engine="mrv")}
    assert sudolab.count("." * 81, 100_000, threads=2) == 100_000
    with pytest.raises(ValueError, match="threads"):
        sudolab.count(rows, threads=0)


def test_solve_many_marks_the_unsolvable():
    assert sudolab.solve_many([SMALL, UNSOLVABLE, SMALL_ROWS]) == [SMALL_SOLVED, None, SMALL_SOLVED]
    array = numpy.array([sudolab.Puzzle(UNSOLVABLE), SMALL_ROWS])
    assert sudolab.solve_many(array, "sat").tolist() == [[[0] * 4] * 4, SMALL_SOLVED]
    assert sudolab.solve_many(numpy.zeros((0, 81), int)).shape == (0, 81)
    with pytest.raises(sudolab.GaveUp, match=r"puzzles\[1\]"):
        sudolab.solve_many([SMALL_SOLVED, "@inkala-2012"], "mrv", max_steps=3)


@pytest.mark.parametrize(
    ("puzzles", "error", "words"),
    [
        (numpy.zeros((9, 9), int), ValueError, "shape"),
        (numpy.zeros(81, int), ValueError, "shape"),
        (numpy.zeros((2, 80), int), ValueError, "shape"),
        (numpy.zeros((2, 3, 27), int), ValueError, "shape"),
        (numpy.array([[0] * 81, [0] * 80 + [257]]), ValueError, r"r9c9 of puzzles\[1\] is 257"),
        (numpy.full((1, 81), -255), ValueError, "out of range"),
        (numpy.full((1, 144, 144), -128, "int8"), ValueError, "out of range"),
        (numpy.array([[0] * 81] * 2000 + [[10] * 81], ">i2", order="F"), ValueError, r"puzzles\[2000\] is 10"),
        (numpy.zeros((1, 81)), TypeError, "float64"),
        (SMALL_ROWS, ValueError, "one puzzle"),
        ([SMALL, None], TypeError, r"puzzles\[1\]"),
    ],
)
def test_solve_many_refuses_what_it_could_misread(puzzles, error, words):
    with pytest.raises(error, match=words):
        sudolab.solve_many(puzzles)
