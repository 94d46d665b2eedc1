import pytest
import sudolab
from samples import MODERN, SMALL, SMALL_ROWS


def test_copies_have_the_representative_of_their_puzzle():
    copies = sudolab.shuffled("@wikipedia", 5, seed=1)
    assert len(set(copies)) == 5
    assert sudolab.canonical_many(copies, threads=2) == [sudolab.canonical("@wikipedia")] * 5
    assert sudolab.canonical(SMALL_ROWS) == sudolab.canonical(SMALL)


def test_the_full_4x4_grids_make_two_classes():
    grids = sudolab.solutions(sudolab.Puzzle.empty(4), 1000)
    assert len(grids) == 288
    assert len(set(sudolab.canonical_many(grids))) == 2


def test_a_seed_gives_the_copies_of_the_command_line(command):
    printed = command("convert", "@hard", "--shuffle", 3, "--seed", 7, "--to", "line").stdout
    assert [str(copy) for copy in sudolab.shuffled("@hard", 3, seed=7, threads=1)] == printed.split()


def test_what_has_no_class_is_refused():
    with pytest.raises(ValueError, match="up to side 16"):
        sudolab.canonical(sudolab.Puzzle.empty(25))
    with pytest.raises(ValueError, match=r"puzzles\[1\]: .*other rules"):
        sudolab.canonical_many([SMALL, MODERN])
    with pytest.raises(ValueError, match="as_read=True"):
        sudolab.shuffled("Killer Sudoku\n1...............")
