"""PCA: scaling, the biplot and the scree plot."""

from bunya.kit.figure import Figure, Layout
from bunya.locales import N_

from . import model, teaching, view

FIGURE = Figure(
    id="pca-scaling",
    title=N_("The ruler picks the component"),
    summary=N_("Change one column’s unit, and the first principal component changes with it."),
    prompt=N_("Switch mass to grams and watch the arrows. Then standardise."),
    about=N_(
        "PCA follows variance, and variance depends on the unit: grams instead of kilograms multiply it by a "
        "million. Standardising gives every column variance 1, so that units drop out. It is the usual choice "
        "when units differ, and a loss when the columns share a unit and their variances mean something. In "
        "the biplot each dot is a row’s scores and each arrow a column’s loadings, all magnified alike. The "
        "scree plot shows what each component adds; no rule says where its elbow is."
    ),
    state=model.PcaScaling,
    compute=model.compute,
    view=view.view,
    tables=view.tables,
    tour=teaching.tour,
    challenges=teaching.CHALLENGES,
    main="unit",
    layout=Layout("aaaaabbb", "a/a/a/b/b", phone_height=470),
    program=teaching.program,
)
