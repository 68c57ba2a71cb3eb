"""Where work runs, so that costly requests cannot hold up ordinary ones.

Quick views run on the event loop. The rest waits in one of three bounded queues, each with one thread.
"""

import asyncio
import contextvars
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from bunya.kit.figure import AnyFigure
from bunya.kit.own_data import DataState
from bunya.kit.state import State
from bunya.locales import _
from bunya.refusal import Refusal

R = TypeVar("R")

HEAVY_CELLS = 2000
HEAVY_ROWS = 400
CROWD = 20  # requests a second
LONGEST_REST = 3  # seconds
LONG_BODY, HEAVY_BODY = 20_000, 100_000  # bytes


def busy() -> Refusal:
    return Refusal(_("The server is busy. Try again in a moment."), status=503)


class Traffic:
    """Counts the requests that this worker has had."""

    requests = 0


class Lane:
    def __init__(self, most_waiting: int, rest: float = 0) -> None:
        """While the worker is crowded, the lane rests after each job for `rest` times as long as it took."""
        self.most_waiting, self.rest = most_waiting, rest
        self.waiting = 0
        self._thread = ThreadPoolExecutor(1)
        self._free_at = 0.0

    def _do(self, work: Callable[[], R]) -> R:
        if (pause := self._free_at - time.monotonic()) > 0:
            time.sleep(pause)
        began, before = time.monotonic(), Traffic.requests
        try:
            return work()
        finally:
            taken = time.monotonic() - began
            if Traffic.requests - before > max(CROWD * taken, 2):
                self._free_at = time.monotonic() + min(self.rest * taken, LONGEST_REST)

    async def run(self, work: Callable[[], R]) -> R:
        if self.waiting >= self.most_waiting:
            raise busy()
        self.waiting += 1
        try:
            return await asyncio.wrap_future(
                self._thread.submit(contextvars.copy_context().run, self._do, work)
            )
        finally:
            self.waiting -= 1


SLOW = Lane(most_waiting=128)
OWN = Lane(most_waiting=64)  # small tables, which no two readers share
HEAVY = Lane(most_waiting=6, rest=3)


def lane_for(figure: AnyFigure, state: State) -> Lane | None:
    """None is the event loop."""
    rows = state.points.rows if isinstance(state, DataState) and state.points is not None else None
    large = rows is not None and (rows.size > HEAVY_CELLS or len(rows) > HEAVY_ROWS)
    if large or (figure.heavy and figure.heavy(state)):
        return HEAVY
    return OWN if rows is not None else SLOW if figure.costly else None


def lane_for_body(body: bytes) -> Lane | None:
    """Where to parse it."""
    return HEAVY if len(body) > HEAVY_BODY else OWN if len(body) > LONG_BODY else None


async def run_in(lane: Lane | None, work: Callable[[], R]) -> R:
    return await lane.run(work) if lane else work()
