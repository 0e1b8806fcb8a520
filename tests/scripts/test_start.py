"""scripts/start.py, where it waits for the bot instead of becoming it, as on Windows."""

import os
import signal
import subprocess
import sys
from pathlib import Path

SLOW_TO_STOP = """
import time
try:
    time.sleep(0.3)
    print("started", flush=True)
    time.sleep(30)
except KeyboardInterrupt:
    time.sleep(1)
    print("saved")
    raise SystemExit(7)
"""
LAUNCHER = """
import signal, start, sys
signal.signal(signal.SIGINT, signal.default_int_handler)
sys.exit(start.run_and_wait(sys.argv[1:]))
"""


def test_ctrl_c_lets_the_bot_finish_its_work():
    command = [sys.executable, "-c", LAUNCHER, sys.executable, "-c", SLOW_TO_STOP]
    scripts = Path(__file__).parents[2] / "scripts"
    with subprocess.Popen(command, cwd=scripts, stdout=subprocess.PIPE, text=True, start_new_session=True) as launcher:
        assert launcher.stdout.readline() == "started\n"
        os.killpg(launcher.pid, signal.SIGINT)
        assert (launcher.stdout.read(), launcher.wait()) == ("saved\n", 7)
