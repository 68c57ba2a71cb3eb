"""What an engine remembers between jobs, and for how long."""

import numpy as np
import pytest

from bunya.kit.memory import Memory, per_language, remember
from bunya.locales import speaking


@pytest.mark.parametrize("cache", [remember, per_language])
def test_nothing_is_kept_for_five_minutes(cache):
    now, calls = [0], []
    memory, fit = Memory(lambda: now[0]), cache(lambda number: calls.append(number) or number)
    with memory.in_use():
        fit(7), fit(7)
        assert calls == [7]
        now[0] = 298
        memory.forget_old()
        assert not memory.runs
        assert not memory.pieces
        fit(7)
    assert calls == [7, 7]


def test_engines_languages_and_arrays_are_kept_apart():
    calls = []
    total, piece = remember(lambda rows: calls.append(1) or rows.sum()), per_language(lambda: calls.append(1))
    for memory in (Memory(), Memory()):
        with memory.in_use():
            assert [total(np.array([1, n])) for n in (2, 3, 2)] == [3, 4, 3]
            for lang in ("en", "ar", "en"):
                with speaking(lang):
                    piece()
    assert len(calls) == 8
