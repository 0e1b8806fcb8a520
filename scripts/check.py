"""Set up, then run the linters, the type checker and the tests. Other arguments, such as --full, go to pytest."""

import subprocess
import sys
from argparse import ArgumentParser

from environment import PROGRAMS, ROOT, prepare

LINTERS = (["ruff", "check"], ["ruff", "format", "--check"], ["mypy"], ["lint-imports"])
PYTEST = ["pytest", "-q", "--numprocesses", "auto", "--maxprocesses", "4", "--dist", "worksteal"]

if __name__ == "__main__":
    parser = ArgumentParser(description=__doc__, allow_abbrev=False)
    parser.add_argument("--quick", action="store_true", help="leave out the tests marked slow")
    given, for_pytest = parser.parse_known_args()
    selection = ["-m", "not slow"] if given.quick else []
    prepare("requirements-dev.txt")
    checks = (*LINTERS, [*PYTEST, *selection, *for_pytest])
    failed = [name for name, *arguments in checks if subprocess.call([PROGRAMS / name, *arguments], cwd=ROOT)]
    sys.exit(f"Failed: {', '.join(failed)}" if failed else 0)
