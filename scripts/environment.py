"""Keeps .venv in step with the pinned requirements. It runs before anything is installed."""

import hashlib
import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
PROGRAMS = VENV / ("Scripts" if os.name == "nt" else "bin")
PYTHON = PROGRAMS / ("python.exe" if os.name == "nt" else "python")
OLDEST_PYTHON = (3, 11)


def _run(problem: str, *command: object) -> None:
    """Run a command, and exit with `problem` if it fails."""
    if subprocess.run([str(part) for part in command], stdin=subprocess.DEVNULL, stdout=sys.stderr).returncode:
        sys.exit(problem)


def _outlived_its_python() -> bool:
    """Whether a system upgrade has removed or replaced the Python that .venv was made with."""
    if not any(VENV.glob("*.installed")):
        return False
    return not PYTHON.exists() or subprocess.run([PYTHON, "-c", "import pip"], capture_output=True).returncode != 0


def prepare(requirements: str) -> None:
    """Make .venv and install these requirements in it, unless that has been done since they last changed."""
    if sys.version_info < OLDEST_PYTHON:
        sys.exit(f"Turnpost needs Python 3.11 or newer, and this is {sys.version.split()[0]}.")
    recipe = (ROOT / requirements).read_bytes() + (ROOT / "pyproject.toml").read_bytes() + bytes(ROOT)
    digest, stamp = hashlib.sha256(recipe).hexdigest(), VENV / f"{requirements}.installed"
    afresh = _outlived_its_python()
    if not afresh and stamp.exists() and stamp.read_text() == digest:
        return
    print(f"Setting up {VENV}. This takes a minute, once.", file=sys.stderr)
    no_venv = "Could not make a virtual environment. On Debian or Ubuntu, install the python3-venv package."
    _run(no_venv, sys.executable, "-m", "venv", *(["--clear"] if afresh else []), VENV)
    install = (PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check")
    no_packages = "Could not install the dependencies. Check the internet connection and run this again."
    _run(no_packages, *install, "--requirement", ROOT / requirements)
    _run(no_packages, *install, "--no-deps", "--editable", ROOT)
    stamp.write_text(digest)
