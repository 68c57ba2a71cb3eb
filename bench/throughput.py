"""Many requests, none of them alike, from a client light enough not to be the limit."""

import asyncio
import os
import re
import time
from collections.abc import Callable, Iterator
from itertools import count, islice

import orjson

from bench import report
from bench.servers import family, megabytes
from tools.server import Process, bunya

CONNECTIONS = 8
HEADERS = "HTTP/1.1\r\nHost: bench\r\nAccept-Encoding: gzip, br\r\n"
_numbers = count(1)


def _thetas(on_ticks: bool = True) -> list[float]:
    """Positions of the three sliders. No state comes twice in 970,299; off the ticks, no position does."""
    number = next(_numbers) * 611_953 % 99**3
    past = 0 if on_ticks else number / 10**6
    return [round((number // 99**place % 99 + 1 + past) / 100, 8) for place in range(3)]


def view_request(on_ticks: bool = True) -> bytes:
    query = "theta={}&theta1={}&theta2={}".format(*_thetas(on_ticks))
    return f"GET /api/figures/wrappers?{query} {HEADERS}\r\n".encode()


def dash_request() -> bytes:
    outputs = [("chart", "figure"), ("readouts", "children"), ("narration", "children")]
    inputs = zip(("theta", "theta1", "theta2"), _thetas(), strict=True)
    body = orjson.dumps(
        {
            "output": ".." + "...".join(map(".".join, outputs)) + "..",
            "outputs": [{"id": name, "property": part} for name, part in outputs],
            "inputs": [{"id": name, "property": "value", "value": value} for name, value in inputs],
            "changedPropIds": ["theta.value"],
        }
    )
    head = (
        f"POST /_dash-update-component {HEADERS}Content-Type: application/json\r\nContent-Length: {len(body)}"
    )
    return f"{head}\r\n\r\n".encode() + body


async def _send(port: int, requests: Iterator[bytes]) -> None:
    reader, writer = await asyncio.open_connection("127.0.0.1", port)
    for request in requests:
        writer.write(request)
        head = await reader.readuntil(b"\r\n\r\n")
        length = re.search(rb"content-length: (\d+)", head, re.IGNORECASE)
        if not (length and head.startswith(b"HTTP/1.1 200")):
            raise RuntimeError(head.decode())
        await reader.readexactly(int(length[1]))
    writer.close()


async def rate(server: Process, request: Callable[[], bytes], total: int) -> float:
    """Replies a second, with the server on one core and the client on another."""
    cores = sorted(os.sched_getaffinity(0))
    threads = [thread.id for process in family(server) for thread in process.threads()]
    for thread in threads:
        os.sched_setaffinity(thread, cores[:1])
    os.sched_setaffinity(0, cores[-1:])
    requests, began = islice(iter(request, None), total), time.perf_counter()
    await asyncio.gather(*(_send(server.port, requests) for _ in range(CONNECTIONS)))
    seconds = time.perf_counter() - began
    for thread in (0, *threads):
        os.sched_setaffinity(thread, cores)
    return total / seconds


async def memory() -> None:
    with bunya() as server:
        sizes = [megabytes(server)]
        for _batch in range(5):
            await rate(server, view_request, 20_000)
            sizes.append(megabytes(server))
    report.table(
        "Memory over distinct states", ["states", *(f"{n * 20_000:,}" for n in range(6))], [["MB", *sizes]]
    )
