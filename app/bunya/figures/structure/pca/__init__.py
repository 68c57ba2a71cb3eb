"""Principal component analysis."""

from bunya.kit.figure import Figure, Layout
from bunya.locales import N_

from . import model, teaching, view

FIGURE = Figure(
    id="pca",
    title=N_("The direction of most variance"),
    summary=N_("The line that spreads the points most is also the line that lies nearest to them."),
    prompt=N_("Turn the line by either end, and make the blue part of the bar as tall as you can."),
    about=N_(
        "Each point drops at right angles onto a line through the mean. The variance of these projections is "
        "captured; the squared distances to the line are residual. By Pythagoras the two always add up to the "
        "total, so the line of most variance is the nearest line: the first principal component. Its loadings "
        "give each variable a weight, and its scores give each point a place along it. Variances divide by "
        "n − 1, and a direction is signed so that its largest loading is positive."
    ),
    state=model.Pca,
    compute=model.compute,
    view=view.view,
    tables=view.tables,
    tour=teaching.tour,
    challenges=teaching.CHALLENGES,
    main="angle",
    layout=Layout("aaaabbb", "a/a/a/a/b/b/b", phone_height=500),
    drag=model.drag,
    program=teaching.program,
)
