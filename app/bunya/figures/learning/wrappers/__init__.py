"""Maximum likelihood in a Bayesian network."""

from bunya.kit.figure import Figure, Layout
from bunya.locales import N_

from . import model, teaching, view

FIGURE = Figure(
    id="wrappers",
    title=N_("Three parameters, three separate problems"),
    summary=N_("With complete data, the log-likelihood splits into one term for each parameter."),
    prompt=N_("Drag one θ, and watch the other two curves stay still."),
    about=N_(
        "Each candy has a flavour, and a wrapper whose colour depends on the flavour. The chance of the whole "
        "table is a product of θ, θ₁, θ₂ and their complements, so its logarithm is a sum of three terms with "
        "one parameter each. Each term peaks at a ratio of counts. The sliders move in steps of 0.01, so only "
        "the button reaches a value such as 2/7 exactly."
    ),
    state=model.Wrappers,
    compute=model.compute,
    view=view.view,
    tables=view.tables,
    tour=teaching.tour,
    challenges=teaching.CHALLENGES,
    main="theta",
    layout=Layout("abc", "a/b/c", narrow_below=420, phone_height=370),
)
