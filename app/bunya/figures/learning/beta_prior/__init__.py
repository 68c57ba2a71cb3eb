"""Beta prior, posterior and MAP."""

from bunya.kit.figure import Figure, Layout
from bunya.locales import N_

from . import model, teaching, view

FIGURE = Figure(
    id="beta-prior",
    title=N_("Not seen is not impossible"),
    summary=N_("A Beta prior keeps a few candies from ruling a flavour out, and updating it is addition."),
    prompt=N_("Unwrap candies one at a time, or change the prior."),
    about=N_(
        "A prior Beta(a, b) is a belief about θ before any candy is seen. Multiplying it by the likelihood adds "
        "the cherries to a and the limes to b. The MLE is the likelihood's peak, the MAP is the posterior's "
        "peak, and the posterior mean is the chance that the next candy is cherry. The MAP can be 0 or 1, and is "
        "undefined where the posterior is flat or rises to both ends. The three curves are drawn equally high, "
        "and one that rises without limit at an end is cut off there."
    ),
    state=model.BetaPrior,
    compute=model.compute,
    view=view.view,
    tables=view.tables,
    tour=teaching.tour,
    challenges=teaching.CHALLENGES,
    main="a",
    layout=Layout("aaabb", "a/a/a/a/b/b/b", narrow_below=420, phone_height=450),
)
