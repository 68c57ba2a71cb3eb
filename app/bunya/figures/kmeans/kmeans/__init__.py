"""Lloyd's algorithm, half a step at a time."""

from bunya.kit.figure import Figure, Layout
from bunya.locales import N_

from . import model, teaching, view

FIGURE = Figure(
    id="kmeans",
    title=N_("Lloyd's algorithm, half a step at a time"),
    summary=N_("Assign the points, move the centroids, and repeat: the inertia never rises."),
    prompt=N_("Step forward to see assign and update take turns. Drag the rings to change the start."),
    about=N_(
        "k-means looks for K centroids with the least inertia: the sum of squared distances from each point "
        "to its centroid. Lloyd's algorithm takes turns. With the centroids fixed, the best cluster for a "
        "point is the nearest; with the clusters fixed, the best centroid is the mean. Neither half-step can "
        "raise the inertia, and partitions are finite, so it must stop, though there are far too many to try "
        "and it may stop short of the best. A tie goes to the lower centroid, and an empty cluster takes the "
        "point farthest from its own centroid."
    ),
    state=model.KMeans,
    compute=model.compute,
    view=view.view,
    tables=view.tables,
    tour=teaching.tour,
    challenges=teaching.CHALLENGES,
    main="step",
    layout=Layout("aab", "a/a/b", phone_height=440),
    drag=model.drag,
    program=teaching.program,
)
