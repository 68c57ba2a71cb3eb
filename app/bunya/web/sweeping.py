"""Serving sweeps. They are a luxury: one runs at a time, in windows, and gives way to other requests."""

import asyncio
from weakref import WeakKeyDictionary

from bunya.engine.files import File
from bunya.engine.jobs import SweepJob
from bunya.kit.figure import AnyFigure
from bunya.kit.state import State
from bunya.web.lanes import Lane, busy, lane_for, run_in

MOST_WAITING = 12


class _Queue:
    def __init__(self) -> None:
        self.turn = asyncio.Lock()
        self.waiting = 0


_queues: WeakKeyDictionary[asyncio.AbstractEventLoop, dict[Lane | None, _Queue]] = WeakKeyDictionary()


async def sweep(figure: AnyFigure, state: State, job: SweepJob) -> File:
    lane = lane_for(figure, state)
    queue = _queues.setdefault(asyncio.get_running_loop(), {}).setdefault(lane, _Queue())
    if queue.waiting >= MOST_WAITING:
        raise busy()
    queue.waiting += 1
    try:
        async with queue.turn:
            window = await run_in(lane, lambda: job.begin(figure, state))
            while await run_in(lane, window.advance):
                await asyncio.sleep(0)
    finally:
        queue.waiting -= 1
    return window.file()
