"""Returning freed memory to the operating system."""

import ctypes
import platform


def release_free_memory() -> None:
    """Have glibc give back the gaps that pictures leave in its heap, which grow to some 25 MB in a busy process."""
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).malloc_trim(0)
