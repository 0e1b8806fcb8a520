"""Set Turnpost up and start it: on Discord or by mail if either is set, and otherwise at this terminal.

Any arguments go to the turnpost command instead.
"""

import os
import signal
import subprocess
import sys
from pathlib import Path

from environment import PYTHON, VENV, prepare

PRACTICE = ["play", "iberia", "--players", "Ana,Ben", "--db", "practice.db", "--picture", "board.png"]


def start() -> int:
    """Run the turnpost command, or a practice game if nothing is set up, and return the exit status."""
    from bot.cli.main import main
    from config.settings import NO_TOKEN, BadSetting, load_settings

    if arguments := sys.argv[1:]:
        return main(arguments)
    try:
        settings = load_settings(os.environ)
        serving = bool(settings.discord_token or settings.mail)
    except BadSetting:
        serving = True  # run says what is wrong
    if serving:
        return main(["run"])
    print(f"{NO_TOKEN} docs/admin.md has the steps.\n")
    print("Meanwhile, here is a game at this terminal. It is saved in practice.db and drawn in board.png.\n")
    return main(PRACTICE)


def run_and_wait(command: list[str]) -> int:
    """Run a command and return its exit status, even after Ctrl+C.

    The console gives Ctrl+C to the command too. `subprocess.call` would kill it before it had finished its work.
    """
    with subprocess.Popen(command) as process:
        signal.signal(signal.SIGINT, signal.SIG_IGN)  # only now, or the command would inherit this
        return process.wait()


if __name__ == "__main__":
    prepare("requirements.txt")
    if Path(sys.prefix).resolve() == VENV.resolve():
        sys.exit(start())
    command = [str(PYTHON), *sys.argv]
    if os.name == "nt":  # where exec would give the console back too soon
        sys.exit(run_and_wait(command))
    os.execv(PYTHON, command)
