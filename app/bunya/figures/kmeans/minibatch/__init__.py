"""A little worse, much sooner."""

from bunya.kit.figure import Figure, Layout
from bunya.locales import N_

from . import model, teaching, view

FIGURE = Figure(
    id="minibatch",
    title=N_("A little worse, much sooner"),
    summary=N_("Mini-batch k-means nears Lloyd's answer before Lloyd has seen all the points once."),
    prompt=N_("Play the race from the start, then change the number of points or the batch."),
    about=N_(
        "Lloyd's algorithm visits every point before it moves a centre. Mini-batch k-means draws a small "
        "random batch, and keeps each centre as the running mean of all the points that it has won, with step "
        "1/count. It never forgets its early mistakes, so it usually ends a little worse. Both start from the "
        "same k-means++ centres. Mini-batch runs 100 batches; Lloyd stops when a pass gains less than 0.01%, "
        "or after 20 passes. Work is counted in distances from a point to a centre, on a logarithmic axis; "
        "measuring the inertia for the plot is not counted."
    ),
    state=model.Minibatch,
    compute=model.compute,
    view=view.view,
    tables=view.tables,
    tour=teaching.tour,
    challenges=teaching.CHALLENGES,
    main="step",
    layout=Layout("aaaabbbbb", "a/b", phone_height=470),
    program=teaching.program,
    costly=True,
    heavy=model.is_heavy,
)
