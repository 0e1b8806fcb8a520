import io
import sys

import pytest

from bot.cli.main import main


@pytest.fixture
def turnpost(capsys, monkeypatch, tmp_path):
    """Runs the command in an empty folder, and gives its status, output and errors."""
    monkeypatch.chdir(tmp_path)

    def run(arguments, piped=b""):
        monkeypatch.setattr(
            sys, "stdin", io.TextIOWrapper(io.BytesIO(piped.encode() if isinstance(piped, str) else piped))
        )
        return main(arguments.split()), *capsys.readouterr()

    return run
