"""Nearer is not likelier."""

from bunya.kit.figure import Figure, Layout
from bunya.locales import N_

from . import model, teaching, view

FIGURE = Figure(
    id="em-vs-kmeans",
    title=N_("Nearer is not likelier"),
    summary=N_(
        "k-means asks which centre is nearest. A mixture also asks how wide and how heavy each one is."
    ),
    prompt=N_("Drag the probe, then switch off width and weight to see what each adds."),
    about=N_(
        "k-means gives each point to the nearest centroid, so its border lies halfway between the two. On a line "
        "its optimum is found exactly, by trying every split. A mixture gives a point to the curve that is higher "
        "there, and a curve's height depends on its width and weight as well as on distance. With width off, both "
        "curves get their pooled σ; with weight off, one half each. The switches change only how points are "
        "judged, and leave the fitted means where they are."
    ),
    state=model.EmVsKmeans,
    compute=model.compute,
    view=view.view,
    tables=view.tables,
    tour=teaching.tour,
    challenges=teaching.CHALLENGES,
    main="x",
    layout=Layout(phone_height=360),
    program=teaching.program,
)
