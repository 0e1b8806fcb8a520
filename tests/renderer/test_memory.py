import os
import platform
import subprocess
import sys

import pytest

LEAVES_GAPS = """
from pathlib import Path
from renderer.memory import release_free_memory

def pages():
    return int(Path("/proc/self/statm").read_text().split()[1])

kept = [b"x" * (50_000 if at % 2 else 1000) for at in range(2000)][::2]
before = pages()
release_free_memory()
print(before - pages())
"""


@pytest.mark.skipif(platform.libc_ver()[0] != "glibc", reason="only glibc keeps the gaps, and can be asked for them")
def test_the_gaps_between_blocks_in_use_are_given_back():
    released = int(subprocess.check_output([sys.executable, "-c", LEAVES_GAPS]))
    assert released * os.sysconf("SC_PAGESIZE") > 20_000_000
