"""These tests are of the installed wheel. `.ci/run` builds it, and runs them from outside the checkout."""

import subprocess
import sys
from pathlib import Path

import pytest


@pytest.fixture
def command():
    def run(*words, stdin=None):
        program = Path(sys.executable).with_name("sudolab")
        return subprocess.run([program, *map(str, words)], input=stdin, capture_output=True, text=True, check=False)

    return run


@pytest.fixture
def root():
    return Path(__file__).parents[2]
