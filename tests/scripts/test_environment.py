"""The set-up behind scripts/start.py. The environments are real, and only pip's downloads are left out."""

import shutil
import subprocess
import venv

import pytest

from scripts import environment


@pytest.fixture
def set_up(tmp_path, monkeypatch):
    """Prepares an environment, and says whether anything had to be installed."""
    folder, installs = tmp_path / ".venv", []
    monkeypatch.setattr(environment, "PYTHON", folder / environment.PYTHON.relative_to(environment.VENV))
    monkeypatch.setattr(environment, "VENV", folder)

    def run(problem, *command):
        if "venv" in command:
            venv.create(folder, clear="--clear" in command, symlinks=True)
        else:
            installs.append(command)
            install = "import site; open(site.getsitepackages()[0] + '/pip.py', 'w')"
            subprocess.run([environment.PYTHON, "-c", install], check=True)

    def prepare():
        installs.clear()
        environment.prepare("requirements.txt")
        return bool(installs)

    monkeypatch.setattr(environment, "_run", run)
    return prepare


def python_removed():
    environment.PYTHON.unlink()
    environment.PYTHON.symlink_to("gone")


def python_upgraded():
    shutil.rmtree(environment.VENV / "lib")  # a newer one looks for packages under its own number


@pytest.mark.parametrize("change", [python_removed, python_upgraded])
def test_it_sets_up_once_and_again_after_the_systems_python_changes(set_up, change):
    assert (set_up(), set_up()) == (True, False)
    change()
    assert (set_up(), set_up()) == (True, False)
