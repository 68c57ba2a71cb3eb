"""Step through EM."""

from bunya.kit.figure import Figure, Layout
from bunya.locales import N_

from . import model, teaching, view

FIGURE = Figure(
    id="em",
    title=N_("Step through EM"),
    summary=N_("Share out the points, refit the curves, and repeat: the likelihood never falls."),
    prompt=N_("Step forward to see E and M take turns. Drag the rings to change the start."),
    about=N_(
        "Each point came from one of several Gaussians, but its label is hidden. The E step gives each "
        "component a share of each point, called its responsibility. The M step counts as if those shares "
        "were data. The likelihood never falls, but it has several summits and no upper limit, so a result is "
        "only ever the best found. The figure stops at the first iterate that one more update would move by "
        "less than 5e-8; a count that includes this confirming update is one higher."
    ),
    state=model.Em,
    compute=model.compute,
    view=view.view,
    tables=view.tables,
    tour=teaching.tour,
    challenges=teaching.CHALLENGES,
    main="step",
    layout=Layout("aab", "a/a/a/b/b", phone_height=440),
    drag=model.drag,
    program=teaching.program,
)
