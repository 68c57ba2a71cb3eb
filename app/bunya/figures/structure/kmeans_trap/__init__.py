"""Converged is not correct."""

from bunya.kit.figure import Figure, Layout
from bunya.locales import N_

from . import model, teaching, view

FIGURE = Figure(
    id="kmeans-trap",
    title=N_("Converged is not correct"),
    summary=N_("k-means stops when nothing changes, which can be far from the best answer."),
    prompt=N_("Drag the rings to start the centroids elsewhere, and see where the run ends."),
    about=N_(
        "k-means looks for the clusters with the least W: in each cluster, the squared distances between "
        "ordered pairs, divided by the cluster's size. It takes turns assigning points and moving centroids, "
        "and stops when no point changes cluster. That is only a local optimum. With seven points every "
        "assignment can be tried; with real data it cannot, so run several starts and keep the best. The "
        "best W falls with every added cluster, down to zero, so the objective cannot choose K."
    ),
    state=model.Trap,
    compute=model.compute,
    view=view.view,
    tables=view.tables,
    tour=teaching.tour,
    challenges=teaching.CHALLENGES,
    main="start",
    layout=Layout("aaaaabb", "a/a/a/a/a/b/b/b", phone_height=430),
    drag=model.drag,
    program=teaching.program,
)
