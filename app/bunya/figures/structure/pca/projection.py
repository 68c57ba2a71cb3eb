"""A line through the mean of a table, in the plane of its two drawn columns, and the pictures of it."""

from dataclasses import dataclass

import numpy as np

from bunya.algorithms import pca
from bunya.algorithms.arrays import Floats, centre
from bunya.figures.structure.shared.pca_tables import component_name
from bunya.kit.memory import remember
from bunya.kit.numbers import short
from bunya.kit.plot import Axis, Panel, square_axes
from bunya.kit.scatter import Scatter
from bunya.kit.theme import BLUE, INK, MUTED, ORANGE, PAPER, PURPLE, fade
from bunya.locales import _

ANGLES = np.linspace(0, 180, 91)
BAR = 7  # half its width, in degrees


@dataclass(frozen=True)
class Plane:
    """The drawn columns. Where there is only one, the second is all zeros."""

    mean: Floats  # (2,)
    centred: Floats  # (n, 2)
    covariance: Floats  # (2, 2)
    undrawn: float  # the variance of the other columns
    radius: float
    best_angle: float
    curve: Floats  # the captured variance at ANGLES


@remember
def plane_of(rows: Floats, columns: tuple[int, ...]) -> Plane:
    centred, mean = centre(rows)
    undrawn = float((np.delete(centred, columns, axis=1) ** 2).sum()) / (len(rows) - 1)
    missing = (0, 2 - len(columns))
    flat = np.pad(centred[:, columns], ((0, 0), missing))
    covariance = flat.T @ flat / (len(rows) - 1)
    radius = float(np.hypot(*flat.T).max()) or 1.0
    best, curve = pca.widest_angle(covariance), pca.variance_along(covariance, ANGLES)
    return Plane(np.pad(mean[list(columns)], missing), flat, covariance, undrawn, radius, best, curve)


@dataclass(frozen=True)
class Line:
    plane: Plane
    angle: float
    direction: Floats  # (2,)
    scores: Floats  # (n,)
    captured: float
    across: float  # the part of the residual variance that lies in the plane

    @classmethod
    def at(cls, plane: Plane, angle: float) -> "Line":
        direction = pca.direction_at(angle)
        scores, misses = plane.centred @ direction, plane.centred @ [-direction[1], direction[0]]
        freedom = len(scores) - 1
        captured, across = (float(lengths @ lengths) / freedom for lengths in (scores, misses))
        return cls(plane, angle, direction, scores, captured, across)

    @property
    def residual(self) -> float:
        return self.across + self.plane.undrawn

    def reach(self, radii: float) -> Floats:
        """The two places on the line that are this many of the data's radii from the mean."""
        return self.plane.mean + np.outer([radii, -radii], self.direction) * self.plane.radius


def points_panel(scatter: Scatter, line: Line, length: int) -> Panel:
    """The points, their projections and residuals, and the direction as an arrow where it fits."""
    plane = line.plane
    titles = [*scatter.titles, ""][:2]
    panel = Panel(
        _("Points and their projections"), *square_axes(plane.mean, 1.27 * plane.radius, titles), True
    )
    feet = plane.mean + np.outer(line.scores[scatter.rows], line.direction)
    few = len(scatter.rows) <= 60
    ends = line.reach(9)
    panel.line(ends[:, 0], ends[:, 1], BLUE, 2)
    panel.segments(
        *scatter.xy, feet[:, 0], feet[:, 1], ORANGE if few else fade(ORANGE, 0.5), 2.5 if few else 1.2
    )
    tip = plane.mean + line.direction * length * (1 < plane.radius < 15)
    panel.arrow(plane.mean, tip, PURPLE, 3.5)
    panel.dots(feet[:, 0], feet[:, 1], BLUE, scatter.size * 0.75, "diamond", name=_("Projections"))
    panel.dots(*scatter.xy, INK, scatter.size * 0.85, name=_("Points"))
    return panel


def variance_panel(line: Line, total: float, length: int) -> Panel:
    """Captured variance against the angle, with the one bar that captured and residual variance share."""
    plane, stretch = line.plane, length**2
    peak = float(pca.variance_along(plane.covariance, np.array([plane.best_angle]))[0])
    top = max(total, stretch * peak)
    degrees = Axis(-12, 192, _("Angle of the line"), {at: f"{at}°" for at in range(0, 181, 45)}, False)
    levels = [total, top] if top > 1.15 * total else [total]
    heights = Axis(-0.15 * top, 1.17 * top, ticks={0: "0", **{level: short(level) for level in levels}})
    panel = Panel(_("One total, split in two"), degrees, heights)
    panel.under(ANGLES, plane.curve, fade(BLUE, 0.1))
    panel.under(ANGLES, plane.curve, fade(ORANGE, 0.1), total)
    panel.line([0, 180], [total, total], MUTED, 1.5)
    left, right, seen = line.angle - BAR, line.angle + BAR, line.captured + line.across
    panel.boxes(left, 0, right, line.captured, fade(BLUE, 0.85))
    panel.boxes(left, line.captured, right, seen, fade(ORANGE, 0.85))
    panel.boxes(left, seen, right, total, fade(ORANGE, 0.4))
    panel.line(ANGLES, plane.curve, BLUE, 2.5, name=_("Captured variance"))
    panel.dots([plane.best_angle], [peak], BLUE, 13, "star", edge_width=0.5)
    panel.dots([line.angle], [line.captured], PAPER, 8, edge=INK, edge_width=1.5)
    middle = min(max(line.angle, 22), 158)
    panel.labels([middle], [0], [_("captured")], BLUE, "bottom center")
    if length > 1:
        panel.line(ANGLES, stretch * plane.curve, PURPLE, 2.5, "dash", name=_("Variance of the scores"))
        panel.dots([line.angle], [stretch * line.captured], PURPLE)
        panel.labels([90], [top], [_("length 2: four times as much")], PURPLE, gap=4)
        return panel
    panel.labels([middle], [total], [_("residual")], ORANGE, gap=10)
    named = not plane.undrawn and abs(line.angle - plane.best_angle) > 35
    name = component_name(0) if named else ""
    panel.labels([plane.best_angle], [peak], [name], BLUE, "bottom center", gap=48)
    return panel
