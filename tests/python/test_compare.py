import copy
import csv
import signal
from concurrent.futures import ThreadPoolExecutor

import numpy
import pandas
import pysolvers
import pytest
import sudolab
from samples import MODERN, SMALL, SMALL_SOLVED, UNSOLVABLE


def only(function, puzzle=SMALL, timeout=60, **keywords):
    [record] = sudolab.compare([puzzle], [function], timeout=timeout, **keywords)
    return record


def test_a_comparison_is_a_data_frame_and_a_stored_run(command, tmp_path):
    results = sudolab.compare({"one": [SMALL], "other": [UNSOLVABLE, MODERN]}, ["mrv", "sat"], timeout=60)
    frame = pandas.DataFrame(results)
    assert frame.groupby(["engine", "status"]).size()["sat"].to_dict() == {"solved": 2, "unsolvable": 1}
    assert frame.seconds.dtype == float
    assert list(frame.puzzle.unique()) == ["one:1", "other:1", "other:2"]

    stored = tmp_path / "results.jsonl"
    stored.write_text(results.to_jsonl())
    assert sudolab.Comparison(stored) == results
    assert command("report", stored, "--out", tmp_path / "out").returncode == 0
    with open(tmp_path / "out/results.csv") as file:
        assert next(csv.reader(file)) == list(frame.columns)


def test_names_stay_text_in_the_report():
    results = sudolab.compare({'"><b>': [SMALL]}, {"<i>": sudolab.solve}, timeout=60)
    assert "&lt;i&gt;" in results.to_html()
    assert results._repr_html_().count("<") == 2


def in_place(rows):
    rows[:] = SMALL_SOLVED
    return True


def forgets_to_return(rows):
    rows[:] = SMALL_SOLVED


def raising(error):
    def engine(rows):
        raise error

    return engine


@pytest.mark.parametrize(
    ("function", "status", "note"),
    [
        (sudolab.solve, "solved", ""),
        (in_place, "solved", ""),
        (lambda rows: numpy.bool_(in_place(rows)), "solved", ""),
        (lambda rows: "2413132442313142", "solved", ""),
        (lambda rows: rows, "wrong", "r1c1"),
        (lambda rows: None, "wrong", "misses a solution"),
        (lambda rows: 7, "wrong", "not int"),
        (lambda rows: [[1, 2], [2, 1]], "wrong", "4×4"),
        (forgets_to_return, "wrong", "in place"),
        (raising(KeyError(3)), "crashed", "KeyError: 3"),
        (raising(SystemExit()), "crashed", "SystemExit"),
        (raising(NotImplementedError("only 9×9")), "unsupported", "only 9×9"),
        (raising(sudolab.GaveUp()), "gave-up", ""),
    ],
)
def test_a_function_is_judged(function, status, note):
    record = only(function)
    assert record["status"] == status
    assert note in (record["note"] or "")


def test_a_function_sees_the_rules():
    assert only(lambda rows: sudolab.solve(copy.deepcopy(rows)), MODERN)["status"] == "solved"
    assert only(lambda rows: sudolab.solve(list(rows), smallest=True), MODERN)["status"] == "wrong"


def test_uniqueness_needs_a_generator():
    def each(rows):
        yield from sudolab.solutions(rows, 2)

    assert [only(each, puzzle, mode="unique")["solutions"] for puzzle in [UNSOLVABLE, SMALL, "." * 16]] == [0, 1, 2]
    assert only(sudolab.solve, mode="unique")["status"] == "unsupported"


def endless(rows):
    while True:
        try:
            sum(range(1000))
        except Exception:  # noqa: BLE001, S112
            continue


def test_an_endless_function_is_stopped_on_any_thread():
    handler = signal.getsignal(signal.SIGALRM)
    assert only(endless, timeout=0.1)["status"] == "gave-up"
    assert (signal.getsignal(signal.SIGALRM), signal.getitimer(signal.ITIMER_REAL)) == (handler, (0, 0))
    assert ThreadPoolExecutor().submit(only, endless, timeout=0.1).result()["status"] == "gave-up"


@pytest.mark.parametrize("error", [KeyboardInterrupt(), pysolvers.error("Caught keyboard interrupt")])
def test_ctrl_c_in_a_function_ends_the_comparison(error):
    with pytest.raises(KeyboardInterrupt):
        only(raising(error))


def test_a_name_puts_a_function_on_the_side_of_sat():
    results = sudolab.compare([SMALL], ["mrv", ("sat:mine", sudolab.solve)], timeout=60)
    assert "SAT" in results.answer and "sat:mine" in results.answer
    del results[0]
    assert [record["engine"] for record in copy.deepcopy(results)] == ["sat:mine"]
