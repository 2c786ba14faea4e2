"""Keeping the C allocator from holding on to the memory that large letters and files have passed through."""

import ctypes
import platform

_MMAP_THRESHOLD, _ARENA_MAX = -3, -8  # From glibc's malloc.h.
_LARGE = 128 * 1024
_GLIBC = ctypes.CDLL(None) if platform.libc_ver()[0] == "glibc" else None


def keep_lean() -> None:
    """Call this before any thread starts. By default each thread keeps the most that it has ever needed."""
    if _GLIBC:
        _GLIBC.mallopt(_ARENA_MAX, 1)
        _GLIBC.mallopt(_MMAP_THRESHOLD, _LARGE)


def give_back() -> None:
    """Return the free pages that lie between those in use."""
    if _GLIBC:
        _GLIBC.malloc_trim(0)
