"""Where k-means fails."""

from bunya.kit.figure import Figure, Layout
from bunya.locales import N_

from . import model, teaching, view

FIGURE = Figure(
    id="kmeans-limits",
    title=N_("Where k-means fails"),
    summary=N_("It expects round, similar groups on one scale. Break each assumption in turn."),
    prompt=N_("Choose a case and slide it from fine to broken. Then try another method."),
    about=N_(
        "k-means gives each point to the nearest centroid, so it suits round groups of similar size and "
        "spread, with no outliers and with columns on one scale. The figure keeps the best of many starts: "
        "where that has less inertia than the true groups, the fault is in the objective and not in the "
        "search. A Gaussian mixture allows ellipses of any size, and single linkage follows any shape that "
        "has a gap around it; each fails in its own way. Categories and text have no Euclidean distance to "
        "offer, and no mean, so they need another method or must first be turned into meaningful numbers."
    ),
    state=model.Limits,
    compute=model.compute,
    view=view.view,
    tables=view.tables,
    tour=teaching.tour,
    challenges=teaching.CHALLENGES,
    main="amount",
    layout=Layout("ab", "a/b", phone_height=470),
    drag=model.drag,
    program=teaching.program,
    costly=True,
    most_rows=model.MOST_ROWS,
)
