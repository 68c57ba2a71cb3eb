"""Remembering runs, so that stepping through one does not repeat it. Bounded in bytes and in time."""

import contextlib
import dataclasses
import hashlib
import sys
import threading
from collections.abc import Callable, Hashable
from functools import lru_cache, wraps
from typing import Any, ParamSpec, TypeVar

import numpy as np
from cachetools import TTLCache

from bunya.locales import language

P = ParamSpec("P")
R = TypeVar("R")

MOST_BYTES = 12 * 2**20
SECONDS = 300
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


_runs: TTLCache[Hashable, Any] = TTLCache(
    MOST_BYTES, SECONDS, getsizeof=lambda value: _ENTRY_BYTES + _weight(value)
)
_lock = threading.Lock()


def remember(function: Callable[P, R]) -> Callable[P, R]:
    """Cache a function of arrays and hashable values. Callers share the result, so must not change it."""

    @wraps(function)
    def remembering(*args: P.args, **kwargs: P.kwargs) -> R:
        key = (function, *map(_key, args), *((name, _key(value)) for name, value in kwargs.items()))
        with _lock:
            result: R | None = _runs.get(key)
        if result is None:
            result = function(*args, **kwargs)
            with _lock, contextlib.suppress(ValueError):  # larger than the whole cache
                _runs[key] = result
        return result

    return remembering


def per_language(function: Callable[P, R]) -> Callable[P, R]:
    """Cache a small piece of a view that holds translated text. Its arguments must be hashable."""

    def translated(_language: str, /, *args: Any, **kwargs: Any) -> R:
        return function(*args, **kwargs)

    cached: Callable[..., R] = lru_cache(maxsize=640)(translated)

    @wraps(function)
    def in_this_language(*args: P.args, **kwargs: P.kwargs) -> R:
        return cached(language.get(), *args, **kwargs)

    return in_this_language


def forget_old_runs() -> None:
    with _lock:
        _runs.expire()
