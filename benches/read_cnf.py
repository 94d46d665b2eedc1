"""Races `sudolab cnf solve` against CaDiCaL at reading a million clauses, taking turns.

Usage: python3 benches/read_cnf.py SUDOLAB

SUDOLAB is the release build. Each formula ends in two unit clauses that contradict each other, so a solver must read
and load all of it, and then has nothing to search. The times are the CPU times of the whole processes.
"""

import random
import resource
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

CLAUSES = 1_000_000
TURNS = 11
UNSATISFIABLE = 20

# What each formula is called, its number of variables, and the length of its clauses.
SHAPES = [("binary", 20_000, 2), ("ternary", 250_000, 3), ("long", 50_000, 12)]


def lines(variables: int, length: int) -> Iterator[str]:
    draw = random.Random(1)
    yield f"p cnf {variables} {CLAUSES}\n"
    for _ in range(CLAUSES - 2):
        # No clause has variable 1, so the unit clauses set nothing else.
        chosen = draw.sample(range(2, variables + 1), length)
        yield " ".join(str(draw.choice([variable, -variable])) for variable in chosen) + " 0\n"
    yield "1 0\n-1 0\n"


def cpu_seconds(command: list[str]) -> float:
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    finished = subprocess.run(command, stdout=subprocess.DEVNULL, check=False)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    if finished.returncode != UNSATISFIABLE:
        sys.exit(f"{command[0]} exits with {finished.returncode}")
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def main(program: str) -> None:
    with tempfile.TemporaryDirectory() as directory:
        for name, variables, length in SHAPES:
            path = Path(directory, f"{name}.cnf")
            path.write_text("".join(lines(variables, length)))
            sudolab = [program, "cnf", "solve", str(path)]
            cadical = ["cadical", "-q", str(path)]
            turns = [(cpu_seconds(sudolab), cpu_seconds(cadical)) for _ in range(TURNS)]
            ours, theirs = sorted(turns, key=lambda turn: turn[0] / turn[1])[TURNS // 2]
            spread = statistics.quantiles([ours / theirs for ours, theirs in turns])
            print(
                f"{name}: {ours / theirs:.2f}× CaDiCaL's time "
                f"({1e3 * ours:.0f} / {1e3 * theirs:.0f} ms; quartiles {spread[0]:.2f} and {spread[2]:.2f})"
            )


if __name__ == "__main__":
    main(*sys.argv[1:])
