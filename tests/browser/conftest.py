"""The lab in Chromium, in both its forms. `SUDOLAB_LAB` is the path of the offline file, which `.ci/run` builds."""

import os
import shutil
import subprocess
import sys
from pathlib import Path
from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect, sync_playwright

expect.set_options(timeout=60_000)


@pytest.fixture(scope="session")
def program():
    return Path(sys.executable).with_name("sudolab")


@pytest.fixture(scope="session", params=["served", "offline"])
def address(request, program):
    if request.param == "offline":
        yield Path(os.environ["SUDOLAB_LAB"]).resolve().as_uri()
        return
    with subprocess.Popen([program, "lab", "--port", "0"], stdout=subprocess.PIPE, text=True) as server:
        yield server.stdout.readline().strip()
        server.kill()


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"))


@pytest.fixture
def page(browser):
    """The test also fails if a script does, or if anything is asked of the network."""
    page, faults = browser.new_page(viewport={"width": 1280, "height": 720}), []
    own = ("http://127.0.0.1:", "file:", "blob:", "data:")
    page.on("pageerror", faults.append)
    page.on("console", lambda message: "Content Security Policy" in message.text and faults.append(message.text))
    page.on("request", lambda request: request.url.startswith(own) or faults.append(request.url))
    yield page
    page.close()
    assert faults == []


@pytest.fixture
def lab(page, address):
    def visit(**settings):
        page.goto(f"{address}#{urlencode(settings)}")
        expect(page.locator("#verdict")).not_to_be_empty()
        return page

    return visit
