"""Where work runs, so that costly requests cannot hold up ordinary ones.

Quick views run on the event loop. The rest waits in one of two bounded queues, each with one thread.
"""

import asyncio
import contextvars
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from bunya.kit.figure import Figure, S
from bunya.kit.own_data import DataState
from bunya.locales import _
from bunya.refusal import Refusal

R = TypeVar("R")

HEAVY_CELLS = 2000
HEAVY_ROWS = 400


def busy() -> Refusal:
    return Refusal(_("The server is busy. Try again in a moment."), status=503)


class Lane:
    def __init__(self, most_waiting: int) -> None:
        self.most_waiting = most_waiting
        self.waiting = 0
        self._thread = ThreadPoolExecutor(1)

    async def run(self, work: Callable[[], R]) -> R:
        if self.waiting >= self.most_waiting:
            raise busy()
        self.waiting += 1
        try:
            return await asyncio.wrap_future(self._thread.submit(contextvars.copy_context().run, work))
        finally:
            self.waiting -= 1


SLOW = Lane(most_waiting=64)
HEAVY = Lane(most_waiting=3)


def lane_for(figure: Figure[S], state: S) -> Lane | None:
    """None is the event loop."""
    rows = state.points.rows if isinstance(state, DataState) and state.points is not None else None
    large = rows is not None and (rows.size > HEAVY_CELLS or len(rows) > HEAVY_ROWS)
    if large or (figure.heavy and figure.heavy(state)):
        return HEAVY
    return SLOW if figure.costly or rows is not None else None


async def run_in(lane: Lane | None, work: Callable[[], R]) -> R:
    return await lane.run(work) if lane else work()
