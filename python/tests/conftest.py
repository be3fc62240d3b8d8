import json
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


@pytest.fixture(scope="session")
def root():
    return ROOT


@pytest.fixture(scope="session")
def command():
    """Runs `corpuscle run` and returns its summary."""

    def run(*arguments):
        words = [ROOT / "target/debug/corpuscle", "run", *map(str, arguments), "--json"]
        return json.loads(subprocess.run(words, check=True, stdout=subprocess.PIPE).stdout)

    return run


@pytest.fixture
def binary():
    """Two unit masses a unit apart on a circle, with a period of 2π/√2."""
    speed = 0.5**0.5
    return {
        "gravity": {"G": 1},
        "bodies": [
            {"name": "a", "position": [-0.5, 0], "velocity": [0, -speed]},
            {"name": "b", "position": [0.5, 0], "velocity": [0, speed]},
        ],
    }


@pytest.fixture
def head_on():
    """Two point masses that fall together from rest, and meet at time π/4."""
    return {
        "gravity": {"G": 1},
        "bodies": [{"name": "a", "position": [-0.5, 0]}, {"name": "b", "position": [0.5, 0]}],
    }
