"""Keeping a worker process prompt and small over a long day."""

import ctypes
import gc
import sys

# glibc keeps what a large table once took unless it is asked to give it back.
_libc = ctypes.CDLL(None) if sys.platform == "linux" else None
_M_ARENA_MAX = -8


def tune() -> None:
    gc.freeze()  # the imported modules never become garbage, and scanning them pauses every reader
    gc.set_threshold(20_000)  # a table is a list a row, and each collection would go through all its cells
    sys.setswitchinterval(0.0005)  # the event loop waits this long for a thread, many times a request
    if _libc is not None and hasattr(_libc, "malloc_trim"):
        _libc.mallopt(_M_ARENA_MAX, 1)


def give_back_memory() -> None:
    if _libc is not None and hasattr(_libc, "malloc_trim"):
        _libc.malloc_trim(0)
