"""The pages of `trace --html`, `cnf trace --html` and `cnf propagate --html`."""

import json
import subprocess

import pytest
from playwright.sync_api import expect

SMALLEST_TEXT = """() => Math.min(...[...document.querySelectorAll('.board text')].map(
    (text) => parseFloat(getComputedStyle(text).fontSize) * text.getBoundingClientRect().width / text.getBBox().width))"""
ROWS_AT_EACH_STEP = """() => Array.from({length: Number(scrubber.max) + 1}, () => {
    const having = (row, style) => [...row.querySelectorAll(`.${style}`)].map((chip) => Number(chip.dataset.literal));
    const read = (row) => Object.fromEntries(['true', 'false', 'watched'].map((style) => [style, having(row, style)]));
    const rows = [...document.querySelectorAll('.clauses li')].map((row) => [row.dataset.clause, read(row)]);
    document.querySelector('#forward').click();
    return Object.fromEntries(rows);
})"""
LESSON_18 = "-1 4 0\n-2 5 0\n-3 6 0\n-3 -5 -6 7 0\n-7 8 0\n-4 -7 9 0\n-8 -9 10 0\n-8 -9 -10 0\n"


@pytest.fixture
def play(page, program, tmp_path):
    def visit(puzzle, *engines):
        flags = [f"--engine={engine}" for engine in engines]
        subprocess.run([program, "trace", *flags, "--html", tmp_path / "page.html"], input=puzzle, check=True)
        page.goto((tmp_path / "page.html").as_uri())
        return page

    return visit


@pytest.mark.parametrize(
    "words", ["convert @inkala-2012", "convert @modern-killer", "generate --size 16 --fill 50 --seed 1"]
)
def test_it_fits_a_projector_and_is_legible_on_a_phone(play, program, words):
    page = play(subprocess.check_output([program, *words.split(), "--to", "jsonl"]), "mrv", "cdcl")
    assert page.evaluate("document.documentElement.scrollHeight") <= 720
    page.set_viewport_size({"width": 360, "height": 740})
    page.wait_for_function(f"() => ({SMALLEST_TEXT})() >= 9.5 && document.documentElement.scrollWidth <= 360")


def test_space_plays_after_a_click(play):
    page = play(b"." * 81, "naive")
    page.locator("#speed").select_option("2")
    for control in ["#forward", "#scrubber"]:
        page.locator(control).click()
        for label in ["Pause", "Play"]:
            page.keyboard.press(" ")
            expect(page.locator("#play")).to_have_text(label)


@pytest.fixture
def play_formula(page, program, tmp_path):
    """Opens the page of a `cnf` command, and returns the same trace as JSON."""

    def visit(formula, words):
        command = [program, "cnf", *words.split(), "--json", "--html", tmp_path / "page.html"]
        trace = json.loads(subprocess.check_output(command, input=formula.encode()))
        page.goto((tmp_path / "page.html").as_uri())
        return trace

    return visit


def test_the_conflict_of_lesson_18_has_its_cut(page, play_formula):
    play_formula(LESSON_18, "trace --decide 1,2,3")
    for _ in range(2):
        page.keyboard.press("ArrowRight")
    expect(page.locator(".node text")).to_have_text(["x1 @1", "x4 @1"])
    expect(page.locator(".move")).to_have_text("watch: ¬x4 → x9")

    page.locator("#next-conflict").click()
    expect(page.locator(".node.uip text")).to_have_text("x7 @3")
    expect(page.locator(".node.blamed text")).to_have_text(["x4 @1"])
    expect(page.locator(".node.implied text")).to_have_text(["x8 @3", "x9 @3", "x10 @3"])
    expect(page.locator(".cut-words")).to_contain_text("¬x4 ∨ ¬x7")
    expect(page.locator(".trail h3")).to_have_text(["Level 1", "Level 2", "Level 3"])


@pytest.mark.parametrize("engine", ["cdcl", "dpll"])
def test_each_step_shows_the_solvers_values_and_watches(page, play_formula, program, engine):
    formula = subprocess.check_output([program, "cnf", "make", "pigeonhole", "3"], text=True)
    steps = play_formula(formula, f"trace -e {engine}")["steps"]
    assert any(step["watches"] for step in steps)
    for step, rows in zip(steps, page.evaluate(ROWS_AT_EACH_STEP), strict=True):
        if step["kind"] in ("forced", "conflict"):
            row = rows[str(step["clause"]["number"])]
            true = [step["literal"]] if step["literal"] else []
            assert row["true"] == true
            assert sorted(row["false"] + true) == sorted(step["clause"]["literals"])
        for clause, move in {move["clause"]: move for move in step["watches"]}.items():
            assert sorted(rows[str(clause)]["watched"]) == sorted([move["to"], move["other"]])


def test_a_large_formula_with_odd_names_fits(page, play_formula):
    name = "</script><b>" + "long" * 17
    chain = "".join(f"-{var} -1 {var + 1} 0\n" for var in range(2, 100_000))
    play_formula(f"c var 1990 {name}\n{chain}", "propagate --assume 1,2")
    page.locator("#scrubber").fill("1990")
    expect(page.locator(".said")).to_contain_text(f"{name} is forced")
    expect(page.locator(".clauses [aria-current]")).to_be_in_viewport()
    expect(page.locator(".clauses")).to_contain_text("Only 100 of 99,998 clauses")
    assert page.evaluate("document.documentElement.scrollHeight") <= 720
    page.set_viewport_size({"width": 360, "height": 740})
    page.wait_for_function("() => document.documentElement.scrollWidth <= 360")
