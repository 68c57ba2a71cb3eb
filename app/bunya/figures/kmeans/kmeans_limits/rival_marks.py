"""A method's clusters drawn with what defines them: cells and centroids, or ellipses."""

import numpy as np

from bunya.algorithms.arrays import Ints
from bunya.algorithms.mixture_fit import Fit
from bunya.figures.kmeans.kmeans_limits.rival_methods import Result
from bunya.figures.kmeans.shared.centroids import draw_centroids
from bunya.figures.kmeans.shared.voronoi import draw_cells
from bunya.kit.plot import Panel
from bunya.kit.scatter import Scatter
from bunya.kit.theme import cluster_color, fade

_TURN = np.linspace(0, 2 * np.pi, 49)


def _draw_ellipses(panel: Panel, scatter: Scatter, fit: Fit, numbers: Ints) -> None:
    """Each component at two standard deviations, in the two columns drawn."""
    columns = list(scatter.columns)
    for number, component in enumerate(np.argsort(numbers).tolist()):
        covariance = fit.mixture.covariances[component][np.ix_(columns, columns)]
        (across, up), color = np.sqrt(covariance.diagonal()), cluster_color(number)
        angle = np.arccos(np.clip(covariance[0, 1] / (across * up), -1, 1))
        x, y = scatter.place(fit.mixture.means[component])
        panel.area(
            x + 2 * across * np.cos(_TURN), y + 2 * up * np.cos(_TURN - angle), fade(color, 0.1), color
        )


def draw_result(panel: Panel, scatter: Scatter, result: Result) -> None:
    centroids = result.centroids
    plane = len(set(scatter.columns)) == 2
    if centroids is not None and plane and len(scatter.table.columns) == 2:
        draw_cells(panel, *scatter.place(centroids))
    if result.fit and result.numbers is not None and plane:
        _draw_ellipses(panel, scatter, result.fit, result.numbers)
    scatter.draw(panel, result.labels)
    if centroids is not None:
        draw_centroids(panel, *scatter.place(centroids), size=14)
