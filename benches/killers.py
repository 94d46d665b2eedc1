"""Races sudolab against OR-Tools CP-SAT on killer puzzles, taking turns on each.

Usage: pip install ortools; python3 benches/killers.py SUDOLAB FILE.toml...

sudolab is timed as a whole process. CP-SAT has one worker, and only its solve call is timed.
"""

import re
import statistics
import subprocess
import sys
import time
from typing import Any

import tomllib
from ortools.sat.python import cp_model


def cp_sat(puzzle: dict[str, Any]) -> tuple[float, str]:
    model = cp_model.CpModel()
    cells = [model.new_int_var(1, 9, f"cell{i}") for i in range(81)]
    for cell, given in zip(cells, "".join(puzzle["givens"].split()), strict=True):
        if given not in ".0":
            model.add(cell == int(given))
    units_of = [(i // 9, 9 + i % 9, 18 + i // 27 * 3 + i % 9 // 3) for i in range(81)]
    for unit in range(27):
        model.add_all_different([cell for cell, units in zip(cells, units_of, strict=True) if unit in units])
    for cage in puzzle["cages"]:
        members = [cells[9 * int(r) + int(c) - 10] for r, c in re.findall(r"r(\d)c(\d)", cage["cells"])]
        model.add_all_different(members)
        model.add(sum(members) == cage["sum"])
    solver = cp_model.CpSolver()
    solver.parameters.num_workers = 1
    start = time.perf_counter()
    solver.solve(model)
    return time.perf_counter() - start, "".join(str(solver.value(cell)) for cell in cells)


def sudolab(program: str, path: str) -> tuple[float, str]:
    start = time.perf_counter()
    run = subprocess.run([program, "solve", "--threads", "1", "--to", "line", path], capture_output=True, check=True)
    return time.perf_counter() - start, run.stdout.decode().strip()


def main(program: str, *paths: str) -> None:
    times = []
    for path in paths:
        with open(path, "rb") as file:
            theirs, expected = cp_sat(tomllib.load(file))
        ours, found = sudolab(program, path)
        if found != expected:
            sys.exit(f"the two disagree on {path}")
        times.append((theirs, ours))
    theirs, ours = map(statistics.median, zip(*times, strict=True))
    print(f"medians: CP-SAT {theirs * 1e3:.0f} ms, sudolab {ours * 1e3:.0f} ms, ratio {theirs / ours:.1f}")
    print(f"median of the ratios: {statistics.median(a / b for a, b in times):.1f}")


main(*sys.argv[1:])
