"""Maximum likelihood."""

from bunya.kit.figure import Figure, Layout
from bunya.locales import N_

from . import model, teaching, view

FIGURE = Figure(
    id="likelihood",
    title=N_("Write it, differentiate it, set it to zero"),
    summary=N_("The chance of cherry that best explains a handful of candies is their share of cherries."),
    prompt=N_("Drag θ until the tangent lies flat. Then multiply the counts."),
    about=N_(
        "A bag gives a cherry candy with an unknown chance θ, and otherwise a lime. The likelihood is the chance "
        "of the very sequence that was seen, read as a function of θ: a factor θ for each cherry and 1 − θ for "
        "each lime. Its natural logarithm peaks at the same place, and is a sum, which is easier to "
        "differentiate and safe to compute. The likelihood is drawn to the height of its own peak, whose value "
        "is written above it."
    ),
    state=model.Candies,
    compute=model.compute,
    view=view.view,
    tables=view.tables,
    tour=teaching.tour,
    challenges=teaching.CHALLENGES,
    main="theta",
    layout=Layout("ab", "a/b", narrow_below=420, phone_height=380),
)
