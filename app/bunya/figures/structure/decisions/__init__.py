"""Consensus clustering."""

from bunya.kit.figure import Figure, Layout
from bunya.locales import N_

from . import model, teaching, view

FIGURE = Figure(
    id="decisions",
    title=N_("Small decisions, large consequences"),
    summary=N_("Run every reasonable combination of choices, and report what most runs agree on."),
    prompt=N_("Press play to see the runs disagree, or tick other options."),
    about=N_(
        "Every ticked combination is run. k-means and Ward take only Euclidean distance, and correlation needs "
        "three columns. The square has a row and a column for each point, shaded by how often that pair shares "
        "a cluster. Its outlined blocks are groups, found by complete linkage, in which every pair is together "
        "in most runs; a group needs 5% of the points. The bar beside a choice is the mean share of pairs on "
        "which two runs disagree when only that choice differs. Report what most runs agree on, and the "
        "options that you tried."
    ),
    state=model.Decisions,
    compute=model.compute,
    view=view.view,
    tables=view.tables,
    tour=teaching.tour,
    challenges=teaching.CHALLENGES,
    main="step",
    layout=Layout("ab", "a/b", phone_height=500),
    program=teaching.program,
    costly=True,
    most_rows=model.MOST_ROWS,
)
