"""Hierarchical clustering."""

from bunya.kit.figure import Figure, Layout
from bunya.locales import N_

from . import model, teaching, view

FIGURE = Figure(
    id="linkage",
    title=N_("Same points, different answers"),
    summary=N_("The rule for the distance between two groups decides what a tree finds."),
    prompt=N_("Switch the linkage and watch the colours move, or drag the cut."),
    about=N_(
        "A tree is built by merging the two closest groups until one is left. The linkage says what “closest” "
        "means. Single linkage chains: one close pair is enough, so a bridge drags a whole group along, which "
        "is why complete and average linkage are usually preferred. Only height means anything; the order of "
        "the leaves does not. One tree answers every K, but its cuts are nested, so if the true groups are "
        "not nested, no cut recovers them."
    ),
    state=model.Linkage,
    compute=model.compute,
    view=view.view,
    tables=view.tables,
    tour=teaching.tour,
    challenges=teaching.CHALLENGES,
    main="linkage",
    layout=Layout("aaaaaabbbbb", "a/a/b/b/b", phone_height=380),
    drag=model.drag,
    program=teaching.program,
    most_rows=model.MOST_ROWS,
)
