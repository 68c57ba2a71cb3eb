"""Cherry and lime candies, drawn in two rows whose height never changes."""

import itertools
import math
from typing import Annotated, NamedTuple

from markupsafe import Markup
from pydantic import Field

from bunya.kit.memory import per_language
from bunya.kit.plot import Axis
from bunya.kit.templates import render
from bunya.kit.theme import LIME, RED
from bunya.locales import N_, _

MOST_CANDIES = 1_000_000
MOST_DRAWN = 30  # in a row
PITCH = 21  # from one candy to the next, until they have to overlap
WIDTH = 440

# Outlines about the current point, with a twist of wrapper at each end: a cherry is round, a lime is angular.
_TWISTS = "m3.5-6.1 -.8-6.4 7 4zm-7 12.2 .8 6.4-7-4zm3.5-6.1"
CHERRY_SHAPE = f"{_TWISTS}m-7 0a7 7 0 1 0 14 0a7 7 0 1 0-14 0z"
LIME_SHAPE = f"{_TWISTS}m-.5-8.4 8 4.6-7 12.2-8-4.6z"

Count = Annotated[int, Field(ge=0, le=MOST_CANDIES)]
CHERRY_LABEL, LIME_LABEL = N_("Cherry candies"), N_("Lime candies")
THETA_LABEL = N_("θ = P(cherry)")
THETA_AXIS = Axis(-0.05, 1.05, "θ", ticks={0: "0", 0.25: "0.25", 0.5: "0.5", 0.75: "0.75", 1: "1"})


class Row(NamedTuple):
    name: str
    color: str
    count_text: str
    imaginary: str  # SVG paths
    real: str


class Tray(NamedTuple):
    html: Markup
    note: str  # what a drawn candy stands for, when that is not one candy


def _unit(longest: int) -> int:
    """How many candies one drawing stands for: 1, 2, 5, 10, 20, …"""
    units = (digit * 10**power for power in itertools.count() for digit in (1, 2, 5))
    return int(next(unit for unit in units if longest <= unit * MOST_DRAWN))


def _path(shape: str, slots: range, pitch: float) -> str:
    return "".join(f"M{11 + slot * pitch:.0f} 14{shape}" for slot in slots)


@per_language
def tray(cherry: int, lime: int, imaginary: tuple[int, int] = (0, 0)) -> Tray:
    """For a view's stage. Imaginary candies are hollow, and come before the real ones."""
    real = cherry, lime
    unit = _unit(max(real[0] + imaginary[0], real[1] + imaginary[1]))
    drawn = [
        (math.ceil(made_up / unit), math.ceil(seen / unit))
        for made_up, seen in zip(imaginary, real, strict=True)
    ]
    pitch = min(PITCH, (WIDTH - 22) / max(*map(sum, drawn), 1))
    flavours = ((_("Cherry"), RED, CHERRY_SHAPE), (_("Lime"), LIME, LIME_SHAPE))
    rows = []
    for i, (name, color, shape) in enumerate(flavours):
        hollow, solid = drawn[i]
        text = f"{imaginary[i]:,} + {real[i]:,}" if imaginary[i] else f"{real[i]:,}"
        paths = _path(shape, range(hollow), pitch), _path(shape, range(hollow, hollow + solid), pitch)
        rows.append(Row(name, color, text, *paths))
    note = _("Each candy drawn stands for up to {count}.", count=f"{unit:,}") if unit > 1 else ""
    return Tray(render("learning/shared/candies.html", rows=rows, width=WIDTH), note)
