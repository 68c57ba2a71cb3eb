"""Elbow and silhouette."""

from bunya.kit.figure import Figure, Layout
from bunya.locales import N_

from . import model, teaching, view

FIGURE = Figure(
    id="choose-k",
    title=N_("Elbow and silhouette"),
    summary=N_("Two guides to the number of clusters, which can disagree and which always give an answer."),
    prompt=N_("Slide K along the two curves, and pick a point to see its silhouette worked out."),
    about=N_(
        "Inertia, the sum of squared distances to the centroids, falls with every added cluster, so we look "
        "for an elbow after which it falls slowly. The ring marks the K farthest below the straight line "
        "between the curve's ends; your eye may judge otherwise. A point's silhouette compares a, its mean "
        "distance to the rest of its cluster, with b, its mean distance to the nearest other cluster. A "
        "cluster of one scores 0, and the silhouette is undefined for K = 1 and K = n. Knowledge of the "
        "subject chooses K; these two guides only check it."
    ),
    state=model.ChooseK,
    compute=model.compute,
    view=view.view,
    tables=view.tables,
    tour=teaching.tour,
    challenges=teaching.CHALLENGES,
    main="k",
    layout=Layout("aaaaaaabbbbbbcccc", "aaaaa/bbbcc", phone_height=460),
    program=teaching.program,
    costly=True,
    most_rows=model.MOST_ROWS,
)
