"""Races `solve_many` on an array against the command line on the same puzzles, taking turns.

Usage: pip install . numpy; python3 benches/solve_many.py SUDOLAB FILE

SUDOLAB is the release build, timed as a whole process that reads FILE and writes to nowhere.
"""

import os
import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy
import sudolab

TURNS = 21


def seconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def main(program: str, path: str) -> None:
    puzzles = numpy.array([puzzle.rows for puzzle in sudolab.read(Path(path))]).reshape(-1, 81)
    printed = subprocess.run([program, "solve", path, "--to", "line"], capture_output=True, check=True).stdout
    if sudolab.solve_many(puzzles).tolist() != [[digit - ord("0") for digit in line] for line in printed.split()]:
        sys.exit("the two disagree")
    for threads in sorted({1, os.cpu_count() or 1}):
        words = [program, "solve", path, "--threads", str(threads)]
        command = partial(subprocess.run, words, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, check=True)
        for dtype in ["uint8", "int64"]:
            call = partial(sudolab.solve_many, puzzles.astype(dtype), threads=threads)
            turns = [(seconds(call), seconds(command)) for _ in range(TURNS)]
            ours, theirs = sorted(turns, key=lambda turn: turn[0] / turn[1])[TURNS // 2]
            spread = statistics.quantiles([ours / theirs for ours, theirs in turns])
            print(
                f"{threads} threads, {dtype}: {ours / theirs:.2f}× the command's time "
                f"({1e3 * ours:.1f} / {1e3 * theirs:.1f} ms; quartiles {spread[0]:.2f} and {spread[2]:.2f})"
            )


if __name__ == "__main__":
    main(*sys.argv[1:])
