"""A sequence of candies, with the filtered and the smoothed belief about each one's bag beneath it."""

import numpy as np

from bunya.algorithms.arrays import Bools, Floats, Ints
from bunya.kit.numbers import chance, round_step
from bunya.kit.plot import Axis, Panel, whole_ticks
from bunya.kit.theme import BLUE, FAINT, INK, LIME, MUTED, ORANGE, RED, fade
from bunya.locales import _

BAGS = ("A", "B")
COLORS = (BLUE, ORANGE)

# Heights on the plot. A band of beliefs is one unit tall.
RAIL, SMOOTHED, FILTERED, LIMES, CHERRIES, TOP = -0.2, 0.0, 1.4, 2.92, 3.16, 3.4


def flavour_heights(candies: Bools) -> Floats:
    return np.where(candies, CHERRIES, LIMES)


def _band(panel: Panel, floor: float, chances: Floats, title: str) -> None:
    """A bar for each candy: up from even odds for the first bag, down for the second."""
    times, middle = np.arange(1, len(chances) + 1), floor + 0.5
    panel.segments(panel.x.low, [floor, floor + 1], panel.x.high, [floor, floor + 1], FAINT, 1, "dot")
    for color, own in zip(COLORS, (chances >= 0.5, chances < 0.5), strict=True):
        panel.boxes(times[own] - 0.4, middle, times[own] + 0.4, floor + chances[own], fade(color, 0.85))
    panel.line([panel.x.low, panel.x.high], [middle, middle], MUTED, 1)
    panel.labels([panel.x.low], [floor + 1.15], [title], INK, "middle right")


def timeline(candies: Bools, seen: int, filtered: Floats, smoothed: Floats, bags: Ints | None) -> Panel:
    """Beliefs are chances of the first bag. Candies after `seen` are grey, and `bags` shade the row."""
    n = len(candies)
    times, every = np.arange(1, n + 1), max(int(round_step(n, 4)), 1)
    across = Axis(0.2, n + 0.8, _("Candy"), whole_ticks(times[every - 1 :: every]), False)
    ticks = {CHERRIES: _("Cherry"), LIMES: _("Lime")}
    for floor in (FILTERED, SMOOTHED):
        ticks |= {
            floor + 1: _("Bag {bag}", bag=BAGS[0]),
            floor + 0.5: "50%",
            floor: _("Bag {bag}", bag=BAGS[1]),
        }
    panel = Panel(
        _("Which bag gave each candy?"), across, Axis(1.7 * RAIL, TOP, ticks=ticks, grid_lines=False)
    )
    for bag, color in enumerate(COLORS):
        own = times[:0] if bags is None else times[bags == bag]
        panel.boxes(own - 0.5, LIMES - 0.16, own + 0.5, CHERRIES + 0.16, fade(color, 0.22))
    _band(panel, FILTERED, filtered, _("Filtered: from the candies so far"))
    _band(panel, SMOOTHED, smoothed, _("Smoothed: from later ones too"))
    colors = np.where(times > seen, FAINT, np.where(candies, RED, LIME)).tolist()
    shapes = np.where(candies, "circle", "diamond").tolist()
    size = 10 if n <= 40 else 6
    panel.dots(times, flavour_heights(candies), colors, size, shapes, edge_width=0.5, name=_("Candy"))
    return panel


def mark_moment(panel: Panel, time: int, seen: int) -> None:
    """Frame one candy and its two bars, and underline the candies seen."""
    panel.line([0.6, seen], [RAIL, RAIL], INK, 2.5)
    floors = np.array([SMOOTHED, FILTERED, LIMES - 0.16])
    tops = np.array([SMOOTHED + 1, FILTERED + 1, CHERRIES + 0.16])
    panel.boxes(time - 0.55, floors, time + 0.55, tops, fade(INK, 0), INK)


def hindsight_panel(time: int, chances: Floats, seen: int, n: int) -> Panel:
    """The belief about one candy, from when it is seen until the last is."""
    up = Axis(-0.14, 1.14, ticks={0: BAGS[1], 0.5: "50%", 1: BAGS[0]})
    panel = Panel(_("The framed candy"), Axis(-0.04 * n, 1.08 * n, _("Candies seen")), up)
    times = np.arange(time, seen + 1)
    known = chances[: len(times)]
    panel.line(times, known, INK, name=_("Chance of bag {bag}", bag=BAGS[0]))
    ends = known[[0, -1]]
    panel.dots([time, seen], ends, [COLORS[int(end < 0.5)] for end in ends], 12)
    sides = "top center", "bottom center"
    texts = [chance(ends[0]), chance(ends[1]) if seen > time else ""]
    panel.labels([time, seen], ends, texts, INK, sides if ends[0] >= ends[1] else sides[::-1], gap=12)
    return panel
