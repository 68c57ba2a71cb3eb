"""The cell of each centroid: the part of the plot that is nearer to it than to any other."""

import numpy as np

from bunya.algorithms.arrays import Floats
from bunya.kit.plot import Panel
from bunya.kit.theme import cluster_color, fade

Polygon = list[tuple[float, float]]
_REACH = 6  # in spans of an axis: the page may widen one to keep the scales equal


def _clipped(polygon: Polygon, a: float, b: float, c: float) -> Polygon:
    """The part of a convex polygon where ax + by ≤ c."""
    sides = [a * x + b * y - c for x, y in polygon]
    if max(sides, default=0) <= 0:
        return polygon
    kept = []
    for i, (x, y) in enumerate(polygon):
        if (sides[i - 1] <= 0) != (sides[i] <= 0):
            (x0, y0), share = polygon[i - 1], sides[i - 1] / (sides[i - 1] - sides[i])
            kept.append((x0 + share * (x - x0), y0 + share * (y - y0)))
        if sides[i] <= 0:
            kept.append((x, y))
    return kept


def cells(centroids: Floats, width: float, height: float) -> list[Polygon]:
    """The Voronoi cells of (k, 2) centroids within ±width and ±height.

    Qhull refuses the cases that a reader drags into: two centroids, centroids in line, or one on another.
    """
    places, found = centroids.tolist(), []
    for own, (x, y) in enumerate(places):
        polygon = [(-width, -height), (width, -height), (width, height), (-width, height)]
        for u, v in places:
            polygon = _clipped(polygon, u - x, v - y, ((u - x) * (u + x) + (v - y) * (v + y)) / 2)
        found.append([] if places.index([x, y]) < own else polygon)  # a tie goes to the lower centroid
    return found


def draw_cells(panel: Panel, x: Floats, y: Floats) -> None:
    middle = np.array([panel.x.at(0.5), panel.y.at(0.5)])
    reach = _REACH * panel.x.span, _REACH * panel.y.span
    for cluster, polygon in enumerate(cells(np.column_stack([x, y]) - middle, *reach)):
        across, up = (np.reshape(polygon + polygon[:1], (-1, 2)) + middle).T
        panel.area(across, up, fade(cluster_color(cluster), 0.1), fade(cluster_color(cluster), 0.45))
