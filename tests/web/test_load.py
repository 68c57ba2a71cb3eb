"""Sharing work, and refusing it past the queue."""

import asyncio
import dataclasses
import threading
from concurrent.futures import ThreadPoolExecutor

import httpx2
import pytest

from bunya.figures.learning import wrappers
from bunya.web import lanes
from bunya.web.app import create
from bunya.web.release import RELEASE


@pytest.fixture
def held(monkeypatch):
    """Makes `wrappers` heavy, with views that wait for a signal."""
    release, calls, figure = threading.Event(), [], wrappers.FIGURE

    def compute(state):
        calls.append(state)
        assert release.wait(20)
        return figure.compute(state)

    monkeypatch.setattr(
        wrappers, "FIGURE", dataclasses.replace(figure, compute=compute, heavy=lambda state: True)
    )
    yield release, calls
    release.set()


def visiting(scenario):
    async def run():
        async with httpx2.AsyncClient(
            transport=httpx2.ASGITransport(create()), base_url="http://load"
        ) as client:
            return await scenario(client)

    with ThreadPoolExecutor(1) as thread:  # Playwright may have a loop running in this one
        return thread.submit(asyncio.run, run()).result()


def test_identical_concurrent_work_is_done_once(held):
    release, calls = held

    async def scenario(client):
        asked = [asyncio.create_task(client.get("/api/figures/wrappers?theta=0.111")) for _ in range(20)]
        await asyncio.sleep(0.2)
        release.set()
        return await asyncio.gather(*asked)

    assert {reply.status_code for reply in visiting(scenario)} == {200}
    assert len(calls) == 1


def test_past_the_queue_costly_work_is_refused_and_the_rest_goes_on(held):
    release, _calls = held

    async def scenario(client):
        addresses = [f"/api/figures/wrappers?theta=0.2{n}1" for n in range(lanes.HEAVY.most_waiting)]
        queued = [asyncio.create_task(client.get(address)) for address in addresses]
        await asyncio.sleep(0.2)
        refused, ordinary = (
            await client.get("/api/figures/wrappers?theta=0.333"),
            await client.get("/api/figures/em"),
        )
        release.set()
        await asyncio.gather(*queued)
        return refused, ordinary, await client.get("/api/figures/wrappers?theta=0.333")

    refused, ordinary, later = visiting(scenario)
    assert (refused.status_code, refused.headers["retry-after"]) == (503, "2")
    assert (ordinary.status_code, later.status_code) == (200, 200)


def test_a_long_sweep_comes_in_windows(client):
    address = f"/live/{RELEASE}/em/sweep?means=1,1.1&k=2&_control=step"
    first = client.get(f"{address}&_at=0&_way=0")
    assert len(first.content) < 500_000
    assert {"0", "1", "-1"} <= first.json()["frames"].keys()
    assert "150" not in first.json()["frames"]
    assert next(iter(client.get(f"{address}&_at=150&_way=1").json()["frames"])) == "150"


def test_frames_do_not_repeat_the_points(client):
    reply = client.post(
        f"/live/{RELEASE}/linkage/sweep?_control=linkage", json={"points": "1.23456789,2;3,4;5,9"}
    )
    assert len(reply.json()["frames"]) == 5
    assert "1.23456789" not in reply.text
