import json
import subprocess
import sys
import textwrap

import pytest


@pytest.fixture(autouse=True)
def own_folder(tmp_path, tmp_path_factory, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("SLIDESPACE_CACHE", str(tmp_path_factory.getbasetemp() / "cache"))


@pytest.fixture
def tool():
    """What the command prints for some arguments."""

    def output(*arguments):
        command = [sys.executable, "-m", "slidespace", *arguments]
        done = subprocess.run(command, capture_output=True, text=True, check=False)
        assert done.returncode in (0, 1), done.stderr
        return done.stdout

    return output


@pytest.fixture
def tool_json(tool):
    return lambda *words: [json.loads(line) for line in tool(*words, "--format=json").splitlines()]


@pytest.fixture
def script():
    """What some code prints in an interpreter of its own, which must end well."""

    def output(code):
        command = [sys.executable, "-c", "import slidespace as ss\n" + textwrap.dedent(code)]
        done = subprocess.run(command, capture_output=True, text=True, timeout=120, check=False)
        assert done.returncode == 0, done.stderr
        return done.stdout.strip()

    return output


@pytest.fixture
def manhattan():
    """The Manhattan distance to the ordered goal, for boards of so many columns."""

    def for_columns(columns):
        def distance(tiles):
            places = [
                (divmod(cell, columns), divmod(tile - 1, columns))
                for cell, tile in enumerate(tiles)
                if tile
            ]
            return sum(abs(at[0] - home[0]) + abs(at[1] - home[1]) for at, home in places)

        return distance

    return for_columns
