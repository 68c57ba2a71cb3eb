"""Bunya beside Dash: alternating runs, and medians."""

from collections import defaultdict
from collections.abc import Awaitable, Callable
from contextlib import ExitStack
from statistics import median
from time import perf_counter

from playwright.async_api import Browser, async_playwright

from bench import reader, report, throughput
from bench.servers import dash, delayed, fetch
from bunya.figures import FIGURES
from tools.chromium import QUIET, find
from tools.server import bunya

ROUNDS = 5
EMBED = "/embed/wrappers"


async def _slide(browser: Browser, address: str, sweeps: bool = True) -> float:
    async with reader.opened(browser, address, sweeps=sweeps) as page:
        track = await reader.slider(page, "theta")
        return median(await reader.moves(page, track, reader.places(track, 20)))


async def _drag(browser: Browser, address: str) -> float:
    async with reader.opened(browser, address) as page:
        return await reader.redraws(page, await reader.slider(page, "theta"))


async def _drag_point(browser: Browser, site: str) -> float:
    async with reader.opened(browser, f"{site}/embed/em?step=2") as page:
        track = await reader.point(page)
        return median(await reader.moves(page, track, reader.places(track, 20)))


async def _load(browser: Browser, address: str, script: str, slowdown: int = 1) -> float:
    async with reader.opened(browser, address, slowdown) as page:
        return float(await page.evaluate(script))


def _start_up() -> float:
    began = perf_counter()
    with bunya() as server:
        fetch(f"{server.url}/healthz")
        return (perf_counter() - began) * 1000


async def _every_slider(browser: Browser, site: str, limit: float) -> None:
    rows = []
    for name in FIGURES:
        async with reader.opened(browser, f"{site}/embed/{name}") as page:
            await page.evaluate("document.querySelectorAll('.more').forEach(fold => { fold.open = true; })")
            sliders = await page.locator('[type="range"]:visible:enabled').evaluate_all(
                "all => all.map(i => i.name)"
            )
            times = {}
            for control in sliders:
                await page.locator('[data-do="reset"]').evaluate("button => button.click()")
                await page.locator(f'[name="{control}"]').scroll_into_view_if_needed()
                await page.wait_for_timeout(300)
                track = await reader.slider(page, control)
                if taken := await reader.moves(page, track, reader.places(track, 12)):
                    times[control] = median(taken)
            swept = "performance.getEntriesByType('resource').filter(r => r.name.includes('/sweep?'))"
            size = await page.evaluate(f"{swept}.reduce((sum, r) => sum + r.transferSize, 0) / 1000")
        listed = ", ".join(f"{control} {taken:.0f}" for control, taken in times.items())
        rows.append([f"`{name}`", listed, float(size), max(times.values(), default=0) <= limit])
    header = ["figure", "to paint, p50, ms", "all their sweeps, kB", f"within {limit:.0f} ms"]
    report.table("Every slider and stepper, 40 ms round trip", header, rows)


def _verdicts(found: dict[str, float]) -> None:
    def ratio(label: str, key: str, target: float, against: str = "", more: bool = False) -> list[object]:
        ours, theirs = found[f"bunya {key}"], found[f"dash {against or key}"]
        times = ours / theirs if more else theirs / ours
        return [label, ours, theirs, f"{times:.1f}×", f"{target}×", times >= target]

    def bound(label: str, key: str, most: float) -> list[object]:
        return [
            label,
            found[f"bunya {key}"],
            found.get(f"dash {key}", ""),
            "",
            f"≤ {most:,}",
            found[f"bunya {key}"] <= most,
        ]

    rows = [
        ratio("slider to paint, p50, local, ms", "local", 2.5),
        ratio("the same, 40 ms round trip", "far", 4),
        ["the same, before the sweep has arrived", found["bunya unswept"], found["dash far"], "", "", ""],
        ratio("redraws a second in a drag: Bunya at 40 ms, Dash local", "drag", 2, more=True),
        ratio("dragging a point, local, against Dash's slider, ms", "point", 1, "local"),
        bound("until the first plot, kB", "bytes", 450),
        bound("until controls, numbers and narration, kB", "text", 40),
        ratio("first plot at 1.6 Mbit/s, 150 ms, CPU ÷ 4, ms", "phone", 3.5),
        ratio("uncached views a second, one core", "rate", 3, more=True),
        ratio("the same, with every value between the sliders' ticks", "fresh", 3, "rate", more=True),
        bound("server ready, ms", "ready", 1500),
    ]
    report.table("Beside Dash", ["measure", "Bunya", "Dash", "ratio", "target", "met"], rows)


async def run() -> None:
    with ExitStack() as running:
        ours, theirs = running.enter_context(bunya()), running.enter_context(dash())
        far, slow = (
            [running.enter_context(delayed(server, *line)).url for server in (ours, theirs)]
            for line in ((0.04,), (0.15, 1.6e6))
        )
        async with async_playwright() as playwright:
            browser = await playwright.chromium.launch(executable_path=find(playwright.chromium), args=QUIET)
            size = f"({reader.BYTES})(probe.plotted) / 1000"
            measures: dict[str, Callable[[], Awaitable[float]]] = {
                "bunya bytes": lambda: _load(browser, ours.url + EMBED, size),
                "dash bytes": lambda: _load(browser, theirs.url, size),
                "bunya text": lambda: _load(browser, ours.url + EMBED, f"({reader.BEFORE_TEXT})() / 1000"),
                "bunya local": lambda: _slide(browser, ours.url + EMBED),
                "dash local": lambda: _slide(browser, theirs.url),
                "bunya far": lambda: _slide(browser, far[0] + EMBED),
                "dash far": lambda: _slide(browser, far[1]),
                "bunya unswept": lambda: _slide(browser, far[0] + EMBED, sweeps=False),
                "bunya drag": lambda: _drag(browser, far[0] + EMBED),
                "dash drag": lambda: _drag(browser, theirs.url),
                "bunya point": lambda: _drag_point(browser, ours.url),
                "bunya phone": lambda: _load(browser, slow[0] + EMBED, "probe.plotted", 4),
                "dash phone": lambda: _load(browser, slow[1], "probe.plotted", 4),
                "bunya rate": lambda: throughput.rate(ours, throughput.view_request, 4000),
                "bunya fresh": lambda: throughput.rate(
                    ours, lambda: throughput.view_request(on_ticks=False), 4000
                ),
                "dash rate": lambda: throughput.rate(theirs, throughput.dash_request, 2000),
            }
            samples = defaultdict(list)
            for _round in range(ROUNDS):
                for name, measure in measures.items():
                    samples[name].append(await measure())
                samples["bunya ready"].append(_start_up())
            found = {name: median(values) for name, values in samples.items()}
            _verdicts(found)
            await _every_slider(browser, far[0], found["dash far"] / 2)
