SMALL = ".413.3..4.31..4."
SMALL_ROWS = [[0, 4, 1, 3], [0, 3, 0, 0], [4, 0, 3, 1], [0, 0, 4, 0]]
SMALL_SOLVED = [[2, 4, 1, 3], [1, 3, 2, 4], [4, 2, 3, 1], [3, 1, 4, 2]]
UNSOLVABLE = "12.." + "..3." + "..4." + "...."
MODERN = """
givens = "...................................."
rules = ["anti-king"]
cages = [{ sum = 9, cells = "r6c5 r6c6" }]
constraints = [{ kind = "thermometer", cells = "r1c1 r1c2 r1c3" }, { kind = "arrow", cells = "r3c1 r4c1 r5c1" }]
"""
