"""k-means++."""

from bunya.kit.figure import Figure, Layout
from bunya.locales import N_

from . import model, teaching, view

FIGURE = Figure(
    id="kmeans-init",
    title=N_("A better start: k-means++"),
    summary=N_("Draw each centre with a chance that grows with its squared distance from the others."),
    prompt=N_("Step forward to place the centres one by one. Tap a point to make it the first."),
    about=N_(
        "k-means++ draws the first centre at random, and each later one with a chance in proportion to its "
        "squared distance from the nearest centre so far. This is the plain algorithm of Arthur and "
        "Vassilvitskii (2007), whose expected inertia is within a factor O(log K) of the optimum. "
        "scikit-learn runs a greedy variant, and since version 1.4 runs it once by default, not ten times. "
        "The histograms show where Lloyd's algorithm ends from each kind of start; with r above 1, they show "
        "the best of r runs drawn from those."
    ),
    state=model.KMeansInit,
    compute=model.compute,
    view=view.view,
    tables=view.tables,
    tour=teaching.tour,
    challenges=teaching.CHALLENGES,
    main="step",
    layout=Layout("aaabb", "a/a/a/a/b/b/b", phone_height=520),
    program=teaching.program,
    costly=True,
    most_rows=model.MOST_ROWS,
)
