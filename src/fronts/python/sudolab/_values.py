"""Python's values, checked and put as the extension module takes them.

Most functions here take the ``name`` of an argument beside its value, so that an error can say which one is wrong.
"""

import math
import operator
import os
import re
import stat
from collections.abc import Iterable, Mapping
from collections.abc import Set as AbstractSet
from itertools import islice
from numbers import Real
from typing import Any, TypeAlias

Rows: TypeAlias = list[list[int]]
Source: TypeAlias = str | bytes | os.PathLike[str]

LARGEST_SIDE = 255
MOST_THREADS = 1024
# Cells, rows or lines of text. The largest grid has 65,025 cells.
MOST_GRID_ITEMS = 1_000_000
# A pipe or a device may never end, as a file on disk does.
_MOST_STREAM_BYTES = 256 << 20
_SEVERAL = "take one out of its list, or give them to solve_many"


def kind(value: object) -> str:
    """The name of a value's type, for a message."""
    return "None" if value is None else type(value).__name__


def whole(name: str, value: Any, least: int = 0, most: int = 2**64 - 1) -> int:
    """An integer within bounds. NumPy's integers count, but True and False do not."""
    if isinstance(value, bool) or not hasattr(value, "__index__"):
        raise TypeError(f"{name} must be an int, not {kind(value)}")
    number = operator.index(value)
    if number < least:
        raise ValueError(f"{name} must be at least {least}, not {number}")
    if number > most:
        raise ValueError(f"{name} must be at most {most}, not {number}")
    return number


def optional_whole(name: str, value: Any, least: int = 0, most: int = 2**64 - 1) -> int | None:
    return None if value is None else whole(name, value, least, most)


def word(name: str, value: object) -> str:
    if not isinstance(value, str):
        raise TypeError(f"{name} must be a str, not {kind(value)}")
    return value


def optional_word(name: str, value: object) -> str | None:
    return None if value is None else word(name, value)


def optional_amount(name: str, value: object) -> float | None:
    if value is None:
        return None
    if isinstance(value, bool) or not isinstance(value, Real):
        raise TypeError(f"{name} must be a number, not {kind(value)}")
    # Written so, the test refuses NaN too.
    if not float(value) >= 0:
        raise ValueError(f"{name} must be 0 or more, not {value}")
    return float(value)


def limits(timeout: float | None, max_steps: int | None = None) -> tuple[float | None, int | None]:
    return optional_amount("timeout", timeout), optional_whole("max_steps", max_steps)


def text_of(source: Source) -> bytes:
    """The bytes of a text, or the contents of the file at a path."""
    if isinstance(source, os.PathLike):
        return _contents(source)
    if isinstance(source, str) and re.fullmatch(r"[^\n]{1,255}\.(txt|csv|jsonl?|toml|cnf|col|dimacs|sdk|ss)", source):
        raise ValueError(f"{source!r} is taken as the text itself; for that file, pass pathlib.Path({source!r})")
    return source.encode() if isinstance(source, str) else source


def _contents(path: os.PathLike[str]) -> bytes:
    with open(path, "rb") as file:
        if stat.S_ISREG(os.fstat(file.fileno()).st_mode):
            return file.read()
        contents = file.read(_MOST_STREAM_BYTES + 1)
    if len(contents) > _MOST_STREAM_BYTES:
        raise ValueError(f"{os.fspath(path)} gives over {_MOST_STREAM_BYTES >> 20} MiB, the limit for a pipe or device")
    return contents


def is_array(value: object) -> bool:
    return hasattr(value, "__array__")


def is_full(rows: Rows) -> bool:
    """Whether a grid has no blank."""
    return all(all(row) for row in rows)


def items(name: str, value: Any, expected: str, most: int | None = None) -> list[Any]:
    """The items of anything that keeps them in order. An array's become Python's own. ``most`` ends an endless one."""
    if is_array(value):
        import numpy

        # A masked array gives None for what it hides, which is then refused.
        value = numpy.asanyarray(value).tolist()
    if isinstance(value, str | bytes | Mapping | AbstractSet) or not isinstance(value, Iterable):
        raise TypeError(f"{name} must be {expected}, not {kind(value)}")
    if most is None:
        return list(value)
    listed = list(islice(value, most + 1))
    if len(listed) > most:
        raise ValueError(f"{name} has over {most:,} items, the limit")
    return listed


def members(name: str, value: Any, expected: str, most: int | None = None) -> list[Any]:
    """As `items`, where the order does not matter, so that a set will do."""
    return list(value) if isinstance(value, AbstractSet) else items(name, value, expected, most)


def cells_of(name: str, grid: object) -> bytes:
    """The cells of rows of ints, or of one flat list, in reading order."""
    rows = items(name, grid, "text, rows of ints, an array or a Puzzle", MOST_GRID_ITEMS)
    # A Puzzle converts to an array but cannot be iterated. Nor can a NumPy integer, but that has a dtype.
    if rows and is_array(rows[0]) and _is_scalar(rows[0]) and not hasattr(rows[0], "dtype"):
        raise ValueError(f"{name} is a list of puzzles; {_SEVERAL}")
    if rows and _is_scalar(rows[0]):
        side = math.isqrt(len(rows))
        cells = rows
        if side * side != len(rows):
            raise ValueError(f"{name} has {len(rows)} cells, which make no square: a 9×9 has 81")
    else:
        side = len(rows)
        cells = _flattened(name, rows)
    if not 2 <= side <= LARGEST_SIDE:
        raise ValueError(f"{name} must have a side from 2 to {LARGEST_SIDE}, not {side}")
    # Plain ints within range are the usual case, and need no look at each cell.
    if set(map(type, cells)) != {int} or min(cells) < 0 or max(cells) > side:
        cells = [_digit(name, cell, *divmod(index, side), side) for index, cell in enumerate(cells)]
    return bytes(cells)


def _flattened(name: str, rows: list[Any]) -> list[Any]:
    """The cells of a square grid's rows, end to end."""
    side = len(rows)
    cells: list[Any] = []
    for number, row in enumerate(rows, 1):
        row = items(f"row {number} of {name}", row, "a list of ints", MOST_GRID_ITEMS)
        if row and not _is_scalar(row[0]):
            raise ValueError(f"{name} has three dimensions, and one grid has two; {_SEVERAL}")
        if len(row) != side:
            raise ValueError(f"row {number} of {name} has {len(row)} cells, but there are {side} rows")
        cells += row
    return cells


def _is_scalar(value: object) -> bool:
    return isinstance(value, str) or not isinstance(value, Iterable)


def _digit(name: str, cell: Any, row: int, column: int, side: int) -> int:
    place = f"r{row + 1}c{column + 1} of {name}"
    if isinstance(cell, bool) or not hasattr(cell, "__index__"):
        raise TypeError(f"{place} must be an int, with 0 for a blank, not {kind(cell)}")
    digit = operator.index(cell)
    if not 0 <= digit <= side:
        raise ValueError(f"{place} is {digit}, out of range: digits run from 1 to {side}, and 0 is a blank")
    return digit
