"""Set up, then run every check. Any arguments go to pytest, such as --full for the long playouts."""

import subprocess
import sys

from environment import PROGRAMS, ROOT, prepare

CHECKS = (
    ["ruff", "check"],
    ["ruff", "format", "--check"],
    ["mypy"],
    ["lint-imports"],
    ["pytest", "-q", "--numprocesses", "auto", "--maxprocesses", "4", "--dist", "worksteal", *sys.argv[1:]],
)

if __name__ == "__main__":
    prepare("requirements-dev.txt")
    failed = [name for name, *arguments in CHECKS if subprocess.call([PROGRAMS / name, *arguments], cwd=ROOT)]
    sys.exit(f"Failed: {', '.join(failed)}" if failed else 0)
