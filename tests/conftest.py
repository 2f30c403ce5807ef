import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    max_examples=60,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def shared():
    """The folder of public puzzles, which is not part of the project."""
    folder = Path(__file__).parents[2] / "shared" / "puzzles"
    if not folder.is_dir():
        pytest.skip("the public puzzles are not beside this checkout")
    return folder


@pytest.fixture
def run(tmp_path):
    """Run an installed command in an empty folder: run("durero", "verify", "-", stdin=text)."""

    def run(command, *arguments, stdin=""):
        return subprocess.run(
            [Path(sys.executable).with_name(command), *map(str, arguments)],
            input=stdin,
            capture_output=True,
            encoding="utf-8",
            cwd=tmp_path,
            timeout=300,
        )

    return run
