"""The page of `trace --html`."""

import subprocess

import pytest
from playwright.sync_api import expect

SMALLEST_TEXT = """() => Math.min(...[...document.querySelectorAll('.board text')].map(
    (text) => parseFloat(getComputedStyle(text).fontSize) * text.getBoundingClientRect().width / text.getBBox().width))"""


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
