"""The processes that are measured, and their memory."""

import sys
import urllib.request
from pathlib import Path

import psutil

from tools.server import Process, free_port


def dash() -> Process:
    port = free_port()
    options = [
        "--bind",
        f"127.0.0.1:{port}",
        "--threads",
        "4",
        "--keep-alive",
        "75",
        "--log-level",
        "warning",
    ]
    return Process([sys.executable, "-m", "gunicorn", *options, "bench.peer:server"], port)


def delayed(server: Process, round_trip: float, bits: float = 0) -> Process:
    port = free_port()
    return Process(
        [sys.executable, "-m", "bench.proxy", *map(str, (port, server.port, round_trip, bits))], port
    )


def fetch(address: str, body: bytes | None = None) -> bytes:
    request = urllib.request.Request(address, body, {"Accept-Encoding": "br"})
    with urllib.request.urlopen(request, timeout=120) as reply:
        return bytes(reply.read())


def family(server: Process) -> list[psutil.Process]:
    parent = psutil.Process(server.child.pid)
    return [parent, *parent.children(recursive=True)]


def megabytes(server: Process) -> float:
    """Resident in its largest process."""
    return max(process.memory_info().rss for process in family(server)) / 1e6


def peak_megabytes(server: Process) -> float:
    """The most that a one-process server has held. Linux only."""
    status = Path(f"/proc/{server.child.pid}/status").read_text()
    return int(status.partition("VmHWM:")[2].split()[0]) * 1024 / 1e6
