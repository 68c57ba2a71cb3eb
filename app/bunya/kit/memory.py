"""Remembering work between jobs, within bounds of size and time. With no Memory in use, nothing is kept."""

import contextlib
import dataclasses
import hashlib
import sys
import threading
import time
from collections.abc import Callable, Hashable, Iterator
from contextvars import ContextVar
from functools import lru_cache, wraps
from typing import Any, ParamSpec, TypeVar

import numpy as np
from cachetools import TTLCache

from bunya.locales import language

P = ParamSpec("P")
R = TypeVar("R")

MOST_BYTES = 12 * 2**20
MOST_PIECES = 640  # of each kind
SECONDS = 295  # readers are promised five minutes
_ENTRY_BYTES = 1024  # for the key and the cache's own records


def _weight(value: Any) -> int:
    if isinstance(value, np.ndarray):
        return 128 + max(value.nbytes, getattr(value.base, "nbytes", 0))
    if dataclasses.is_dataclass(value):
        return 256 + sum(_weight(getattr(value, field.name)) for field in dataclasses.fields(value))
    if isinstance(value, dict):
        return sys.getsizeof(value) + sum(map(_weight, value.values()))
    if isinstance(value, list | tuple):
        return sys.getsizeof(value) + sum(map(_weight, value))
    return sys.getsizeof(value)


def _key(argument: Any) -> Hashable:
    if isinstance(argument, np.ndarray):
        return argument.shape, argument.dtype.str, hashlib.sha256(argument.tobytes()).digest()
    key: Hashable = argument
    return key


class Memory:
    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self.runs = TTLCache[Hashable, Any](
            MOST_BYTES, SECONDS, clock, lambda run: _ENTRY_BYTES + _weight(run)
        )
        self.lock = threading.Lock()
        self.pieces: dict[Hashable, Callable[..., Any]] = {}
        self._clock, self._emptied = clock, clock()

    @contextlib.contextmanager
    def in_use(self) -> Iterator[None]:
        token = _in_use.set(self)
        try:
            yield
        finally:
            _in_use.reset(token)

    def forget_old(self) -> None:
        """To be called every few seconds."""
        with self.lock:
            self.runs.expire()
        if self._clock() - self._emptied > SECONDS:
            self.pieces, self._emptied = {}, self._clock()


_in_use: ContextVar[Memory | None] = ContextVar("memory", default=None)


def remember(function: Callable[P, R]) -> Callable[P, R]:
    """Cache a function of arrays and hashable values. Callers share the result, so must not change it."""

    @wraps(function)
    def remembering(*args: P.args, **kwargs: P.kwargs) -> R:
        if (memory := _in_use.get()) is None:
            return function(*args, **kwargs)
        key = (function, *map(_key, args), *((name, _key(value)) for name, value in kwargs.items()))
        with memory.lock:
            result: R | None = memory.runs.get(key)
        if result is None:
            result = function(*args, **kwargs)
            with memory.lock, contextlib.suppress(ValueError):  # larger than the whole cache
                memory.runs[key] = result
        return result

    return remembering


def per_language(function: Callable[P, R]) -> Callable[P, R]:
    """Cache a small piece of a view, which may hold translated text. Its arguments must be hashable."""

    @wraps(function)
    def in_this_language(*args: P.args, **kwargs: P.kwargs) -> R:
        if (memory := _in_use.get()) is None:
            return function(*args, **kwargs)
        key = function, language.get()
        cached = memory.pieces.get(key) or memory.pieces.setdefault(key, lru_cache(MOST_PIECES)(function))
        piece: R = cached(*args, **kwargs)
        return piece

    return in_this_language
