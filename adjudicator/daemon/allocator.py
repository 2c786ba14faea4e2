"""Keeping the C allocator from holding on to the memory that large letters and files have passed through."""

import ctypes
import platform

_MMAP_THRESHOLD, _ARENA_MAX = -3, -8  # From glibc's malloc.h.
_LARGE = 256 * 1024


def keep_lean() -> None:
    """Call this before any thread starts. By default each thread keeps the most that it has ever needed."""
    if platform.libc_ver()[0] == "glibc":
        mallopt = ctypes.CDLL(None).mallopt
        mallopt(_ARENA_MAX, 1)
        mallopt(_MMAP_THRESHOLD, _LARGE)
