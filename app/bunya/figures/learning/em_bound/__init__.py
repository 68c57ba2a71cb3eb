"""Why the likelihood never falls."""

from bunya.kit.figure import Figure, Layout
from bunya.locales import N_

from . import model, teaching, view

FIGURE = Figure(
    id="em-bound",
    title=N_("Why it never falls"),
    summary=N_(
        "The E step lays a bound that touches the log-likelihood from below, and the M step climbs it."
    ),
    prompt=N_("Step forward: each bound touches the curve higher up. Drag the ring to start elsewhere."),
    about=N_(
        "Here EM moves one mean only. Every other parameter is held where the full EM leaves it, or at its start "
        "if that run collapses. The E step's responsibilities give a lower bound on the log-likelihood, which "
        "along a mean is a parabola and touches the curve at the current value. The M step jumps to the top of "
        "that parabola. The curve is at least as high there, so it cannot have fallen. The same argument holds "
        "when all the parameters move at once."
    ),
    state=model.EmBound,
    compute=model.compute,
    view=view.view,
    tables=view.tables,
    tour=teaching.tour,
    challenges=teaching.CHALLENGES,
    main="step",
    layout=Layout("aab", "a/a/a/b/b", phone_height=440),
    program=teaching.program,
)
