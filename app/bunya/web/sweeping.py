"""Serving sweeps. They are a luxury: one runs at a time, in windows, and gives way to other requests."""

import asyncio
import time
from collections.abc import Iterator
from weakref import WeakKeyDictionary

import orjson

from bunya.kit.figure import Figure, S
from bunya.kit.sweep import Sweep
from bunya.web.lanes import Lane, busy, lane_for, run_in
from bunya.web.replies import Content, as_json

MOST_BYTES = 400_000  # before compression
MOST_SECONDS = 0.25  # of the processor
MOST_WAITING = 12
SLICE_SECONDS = 0.002


class _Queue:
    def __init__(self) -> None:
        self.turn = asyncio.Lock()
        self.waiting = 0


_queues: WeakKeyDictionary[asyncio.AbstractEventLoop, dict[Lane | None, _Queue]] = WeakKeyDictionary()


class _Window:
    def __init__(self, sweep: Sweep, at: int, way: int) -> None:
        self.sweep = sweep
        self.wanted: Iterator[int] = iter(sweep.order(at, way))
        self.frames: dict[str, orjson.Fragment] = {}
        self.size = 0
        self.seconds = 0.0

    def fill(self) -> bool:
        """Add frames for one slice of time. True if there is room for more."""
        began = time.thread_time()
        for index in self.wanted:
            position, changes = self.sweep.changes(index)
            encoded = as_json(changes).body
            self.frames[position] = orjson.Fragment(encoded)
            self.size += len(encoded)
            if (spent := time.thread_time() - began) > SLICE_SECONDS or self.size > MOST_BYTES:
                self.seconds += spent
                return self.size <= MOST_BYTES and self.seconds < MOST_SECONDS
        return False


async def sweep(figure: Figure[S], state: S, control: str, at: int, way: int) -> Content:
    lane = lane_for(figure, state)
    queue = _queues.setdefault(asyncio.get_running_loop(), {}).setdefault(lane, _Queue())
    if queue.waiting >= MOST_WAITING:
        raise busy()
    queue.waiting += 1
    try:
        async with queue.turn:
            window = await run_in(lane, lambda: _Window(Sweep(figure, state, control), at, way))
            while await run_in(lane, window.fill):
                await asyncio.sleep(0)
    finally:
        queue.waiting -= 1
    return as_json({"base": window.sweep.base, "frames": window.frames})
