import itertools
import signal
from collections.abc import Callable, Iterator
from pathlib import Path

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


def test_one_puzzle_has_the_same_solutions_on_any_threads():
    empty = sudolab.Puzzle.empty(6)
    assert sudolab.solutions(empty, 5000, threads=1) == sudolab.solutions(empty, 5000, threads=3)
    assert sudolab.solve(empty, threads=1) == sudolab.solve(empty, threads=3)
    with pytest.raises(ValueError, match="threads"):
        sudolab.solve(empty, threads=0)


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


def test_a_puzzle_with_several_solutions_is_graded_so() -> None:
    assert sudolab.grade(sudolab.Puzzle.empty(4)) == "several"


def test_giving_up_keeps_the_puzzles_that_were_made() -> None:
    # Full 4×4 grids make only two classes.
    with pytest.raises(sudolab.GaveUp, match="classes") as raised:
        sudolab.generate(3, seed=1, size=4, fill=100, distinct=True)
    assert raised.value.partial == sudolab.generate(2, seed=1, size=4, fill=100, distinct=True)


def test_puzzles_are_made_to_order(command) -> None:
    made = sudolab.generate(2, seed=3, size=6, clues="cage,thermometer", threads=3)
    listed = command("generate", "-n", 2, "--seed", 3, "--size", 6, "--with", "cage,thermometer").stdout
    assert made == sudolab.read(listed)
    [puzzle] = sudolab.generate(seed=1, givens=30)
    assert numpy.count_nonzero(numpy.asarray(puzzle)) == 30
    assert sudolab.effort("@wikipedia") == 0 < sudolab.effort("@inkala-2012")
    with pytest.raises(ValueError, match="at least 17"):
        sudolab.generate(givens=16)


def test_giving_up_keeps_the_solutions_that_were_found() -> None:
    blank = sudolab.Puzzle.empty(4)
    with pytest.raises(sudolab.GaveUp) as listed:
        sudolab.solutions(blank, 1000, engine="mrv", max_steps=50)
    found = listed.value.partial
    assert list(found) == found[:] == sudolab.solutions(blank, len(found), engine="mrv")
    with pytest.raises(sudolab.GaveUp) as counted:
        sudolab.count(blank, engine="mrv", max_steps=50)
    assert counted.value.partial == len(found) > 1


def test_giving_up_keeps_the_puzzles_that_were_solved() -> None:
    solved = sudolab.solve("@wikipedia")
    puzzles = [solved, [[1] * 9] * 9, sudolab.Puzzle("@inkala-2012").rows, solved]
    with pytest.raises(sudolab.GaveUp) as raised:
        sudolab.solve_many(puzzles, "mrv", max_steps=3)
    assert raised.value.partial == [solved, None]
    with pytest.raises(sudolab.GaveUp) as raised:
        sudolab.solve_many(numpy.array(puzzles, "int16"), "mrv", max_steps=3)
    assert raised.value.partial.dtype == "int16"
    assert raised.value.partial.tolist() == [solved, [[0] * 9] * 9]


@pytest.fixture
def ctrl_c_soon() -> Iterator[None]:
    """Raises `KeyboardInterrupt` once the process has worked for a while, however busy the machine is."""
    handler = signal.signal(signal.SIGVTALRM, signal.default_int_handler)
    signal.setitimer(signal.ITIMER_VIRTUAL, 0.3)
    yield
    signal.setitimer(signal.ITIMER_VIRTUAL, 0)
    signal.signal(signal.SIGVTALRM, handler)


# The naive engine fills fourteen rows in every way before it finds that the last two cannot be filled.
STUCK = [[0] * 16] * 14 + [[*range(5, 17), 1, 2, 3, 0], [0] * 15 + [4]]


@pytest.mark.usefixtures("ctrl_c_soon")
@pytest.mark.parametrize(
    "call",
    [
        lambda: sudolab.generate(10**9),
        lambda: sudolab.solutions("." * 81, 10**9),
        lambda: sudolab.count("." * 81),
        lambda: sudolab.solve_many([SMALL, STUCK], "naive"),
    ],
)
def test_ctrl_c_keeps_the_finished_work(call: Callable[[], object]) -> None:
    with pytest.raises(KeyboardInterrupt) as raised:
        call()
    assert raised.value.partial


def test_an_array_of_a_puzzle_is_always_a_copy() -> None:
    puzzle = sudolab.Puzzle(SMALL)
    assert numpy.asarray(puzzle).tolist() == numpy.asarray(puzzle, copy=True).tolist() == SMALL_ROWS
    with pytest.raises(ValueError, match="copy"):
        numpy.asarray(puzzle, copy=False)


def test_a_solvers_output_is_decoded_and_checked() -> None:
    formula = sudolab.encode(SMALL, numbering="rcd")
    model = [f"{r}{c}{digit}" for r, row in enumerate(SMALL_SOLVED, 1) for c, digit in enumerate(row, 1)]
    assert formula.decode(f"s SATISFIABLE\nv {' '.join(model)} 0") == SMALL_SOLVED
    with pytest.raises(sudolab.GaveUp):
        formula.decode("s UNKNOWN")
    with pytest.raises(ValueError, match="satisfiable formula"):
        formula.decode("s UNSATISFIABLE")
    formula.clauses.append(formula.exclude(SMALL_SOLVED))
    assert formula.decode("s UNSATISFIABLE") is None


@pytest.mark.parametrize("call", [sudolab.solve, sudolab.solve_many])
def test_an_unsatisfiable_that_is_too_hard_to_check_is_a_warning(call: Callable[..., object], tmp_path: Path) -> None:
    solver = tmp_path / "solver"
    solver.write_text("#!/bin/sh\necho s UNSATISFIABLE\n")
    solver.chmod(0o755)
    [puzzle] = sudolab.generate(seed=1, size=30, fill=42, even=True)
    with pytest.warns(UserWarning, match="unchecked") as heard:
        call(puzzle, f"sat:reduce=singles,backend={solver}")
    assert heard[0].filename == __file__


@pytest.mark.parametrize(
    "call",
    [
        lambda: sudolab.encode(SMALL).decode(itertools.repeat(1)),
        lambda: sudolab.encode(SMALL).decode(Path("/dev/zero")),
        lambda: sudolab.check(SMALL, itertools.repeat(1)),
        lambda: sudolab.check(SMALL, [itertools.repeat(1)] * 4),
    ],
)
def test_an_endless_answer_is_refused(call: Callable[[], object]) -> None:
    with pytest.raises(ValueError, match="the limit"):
        call()
