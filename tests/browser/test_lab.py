import json
import re
import subprocess

import pytest
from playwright.sync_api import expect
from pysat.formula import CNF
from pysat.solvers import Minisat22

SMALL = ".413.3..4.31..4."
BLANK = "." * 16
MARKUP = "<img src=x onerror=alert(1)>"


def cell(page, name):
    return page.get_by_role("gridcell", name=re.compile(f"^{name},"))


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def says(page, selector, text):
    expect(page.locator(selector)).to_contain_text(text)


def test_a_first_visit_shows_sat_against_backtracking(lab):
    page = lab()
    # Which side wins depends on the machine, so either outcome will do.
    says(page, "#outcome", re.compile(r"On this puzzle .*(× as fast as|about level)"))
    says(page, "#lanes", re.compile(r"mrv.*solved in [1-9].*guesses.*sat.*encode.*load.*search.*conflicts"))


def test_typing_changes_the_verdict_and_the_address_and_can_be_undone(lab):
    page = lab(puzzle=SMALL, engines="mrv sat")
    cell(page, "r1c1").click()
    page.keyboard.press("4")
    says(page, "#verdict", "No solution")
    says(page, "#lanes", "no solution")
    expect(cell(page, "r1c1")).to_have_accessible_name("r1c1, given 4, in conflict")
    shared = page.url
    page.keyboard.press("Control+z")
    says(page, "#verdict", "One solution")
    page.goto("about:blank")
    page.goto(shared)
    says(page, "#verdict", "No solution")
    expect(page.locator("#lanes li")).to_have_count(2)


def test_an_address_from_another_site_can_be_pasted(lab):
    page = lab(view="puzzle")
    page.locator("#open textarea").fill(f"https://example.org/lab.html#puzzle={SMALL}&engines=mrv+dpll")
    press(page, "Open")
    expect(page.get_by_role("gridcell")).to_have_count(16)
    expect(page.locator("#lanes b")).to_have_text(["mrv", "dpll"])


def test_typing_goes_on_after_a_click_on_undo(lab):
    page = lab(puzzle=BLANK)
    cell(page, "r1c1").click()
    page.keyboard.press("1")
    press(page, "Undo")
    page.keyboard.press("2")
    expect(cell(page, "r1c1")).to_have_accessible_name("r1c1, given 2")


def test_keys_in_the_steps_go_where_they_are_meant(lab):
    page = lab(view="steps", watched="mrv", steps="200")
    says(page, "#position", "0 /")
    page.get_by_label("Most steps").press("End")
    expect(page.locator("#scrubber")).to_have_value("0")
    page.get_by_role("group", name="Engines to watch").get_by_text("varisat").click()
    expect(page.locator(".panels h2")).to_have_text(["mrv", "varisat"])
    page.keyboard.press("Space")
    says(page, "#play", "Pause")


def test_quick_typing_loses_no_digit(lab):
    page = lab(puzzle=BLANK)
    cell(page, "r1c1").focus()
    for key in ["1", "ArrowRight", "2", "ArrowRight", "3", "ArrowDown", "4"]:
        page.keyboard.press(key)
    expect(page).to_have_url(re.compile(r"123\.\.\.4\."))


def test_two_solutions_are_shown_where_they_differ(lab):
    page = lab(puzzle=".2.4.4.221434321")
    expect(page.get_by_role("gridcell", name=re.compile("(1 or 3|3 or 1)"))).to_have_count(4)


def test_rules_are_drawn_and_removed(lab):
    page = lab(view="puzzle", puzzle=BLANK)
    strokes = {"cage": "r1c1 r1c2", "thermometer": "r2c1 r2c2", "arrow": "r3c1 r3c2", "black dot": "r4c1 r4c2"}
    page.get_by_label("Sum", exact=True).fill("3")
    for count, (kind, cells) in enumerate(strokes.items(), 1):
        page.locator("#draw select").select_option(label=kind)
        first, second = (cell(page, name) for name in cells.split())
        first.drag_to(second)
        press(page, "Add")
        expect(page.locator("#rules li")).to_have_count(count)
    says(page, "#verdict", re.compile("No solution.*arrow"))
    page.get_by_role("button", name=re.compile("Remove .*arrow")).click()
    says(page, "#verdict", "Several")


def test_puzzles_come_built_in_generated_and_from_a_file(lab):
    page = lab(view="puzzle", puzzle=BLANK)
    page.locator("#built-in").select_option("wikipedia")
    expect(cell(page, "r1c1")).to_have_accessible_name("r1c1, given 5")
    page.locator("#generate [name=size]").fill("6")
    press(page, "Generate")
    expect(page.get_by_role("gridcell")).to_have_count(36)
    says(page, "#verdict", "One solution")
    saved = {"name": "two.txt", "mimeType": "text/plain", "buffer": f"{BLANK}\r\n{SMALL}\r\n".encode("utf-16")}
    page.get_by_label("Open a file").set_input_files(saved)
    says(page, "#which", "of 2")
    page.locator("#which input").fill("2")
    page.keyboard.press("Enter")
    expect(cell(page, "r1c2")).to_have_accessible_name("r1c2, given 4")


def test_bad_input_is_named_and_kept(lab):
    page = lab(puzzle="1" * 80)
    says(page, "#open-status", "80 cells")
    expect(page.locator("#open textarea")).to_have_value("1" * 80)
    page.get_by_role("link", name="Race").click()
    page.locator("[data-setting=engines]").fill("mrv sat:backend=minisat")
    page.keyboard.press("Enter")
    says(page, "#race-status", "built-in back end")


def test_text_from_an_address_stays_text(lab):
    page = lab(puzzle=json.dumps({"puzzle": SMALL, "title": MARKUP}), engines=MARKUP)
    says(page, "#title", MARKUP)
    says(page, "#race-status", "unknown engine")
    expect(page.locator("img")).to_have_count(0)


def test_long_work_can_be_stopped(lab):
    page = lab(puzzle="." * 625, engines="naive", seconds=30)
    page.locator("#race-status").get_by_role("button", name="Stop").click()
    says(page, "#race-status", "Stopped")
    page.get_by_role("link", name="Learn").click()
    says(page, "#lesson", "Elimination")


def test_a_comparison_shows_its_report(lab):
    page = lab(engines="mrv sat", set="easy", seconds=20)
    press(page, "Compare on it")
    expect(page.frame_locator("#report").locator("table").first).to_contain_text("mrv")


def test_the_cnf_is_the_commands_and_makes_a_round_trip(lab, program):
    page = lab(view="clauses", puzzle=SMALL, encoding="minimal")
    says(page, "#propagation", "solves the puzzle")
    cell(page, "r2c1").click()
    says(page, "#excerpts", re.compile("r2c1.*17 18 19 20 0"))
    with page.expect_download() as download:
        press(page, "Download the CNF")
    text = download.value.path().read_text()
    assert text == subprocess.check_output([program, "encode", "--encoding", "minimal"], input=SMALL, text=True)

    solver = Minisat22(bootstrap_with=CNF(from_string=text))
    assert solver.solve()
    page.get_by_text("Decode a model").click()
    page.locator("#decode textarea").fill(" ".join(map(str, solver.get_model())))
    press(page, "Decode")
    says(page, "#decode output", "gives a solution")

    page.get_by_text("Audit a CNF of your own").click()
    page.locator("#audit textarea").fill(text)
    press(page, "Audit")
    says(page, "#audit output", "equivalent")


def test_a_conflict_is_shown_in_full(lab):
    page = lab(view="steps")
    press(page, "Next conflict")
    expect(page.locator(".node.uip")).to_have_count(1)
    says(page, ".derivation", re.compile("Learnt: .*Backjump: .*cut"))


def test_a_lesson_opens_its_example_and_marks_its_exercise(lab):
    page = lab(view="learn", lesson=4)
    page.locator("#exercise textarea").fill("7")
    press(page, "Mark it")
    says(page, "#exercise output", "Not yet")
    page.locator("[data-setting=lesson]").select_option("5")
    says(page, "#lesson h1", "5.")
    page.locator("[data-setting=lesson]").select_option("1")
    says(page, "#lesson h1", "1.")
    page.locator(".example").first.click()
    expect(page).to_have_url(re.compile("puzzle=@"))
    expect(page.locator("#lesson")).to_be_hidden()
    page.go_back()
    expect(page.locator("#lesson")).to_be_visible()


READY = {"puzzle": "#draw", "race": "#lanes li", "clauses": "#families tr", "steps": ".board", "learn": "#lesson h1"}


@pytest.mark.parametrize("view", READY)
def test_a_view_fits_a_projector_and_a_phone_and_names_its_controls(lab, view):
    page = lab(view=view, puzzle="@modern-killer")
    page.locator(f"[data-view={view}] {READY[view]}").first.wait_for()
    assert page.evaluate("document.documentElement.scrollHeight") <= 720
    page.set_viewport_size({"width": 360, "height": 740})
    page.wait_for_function("() => document.documentElement.scrollWidth <= 360")
    unnamed = re.findall(
        r"- (?:button|textbox|combobox|spinbutton|checkbox|slider)(?! \").*", page.locator("body").aria_snapshot()
    )
    assert unnamed == []
