"""Naive Bayes and Laplace smoothing."""

from bunya.kit.figure import Figure, Layout
from bunya.locales import N_

from . import model, teaching, view

FIGURE = Figure(
    id="naive-bayes",
    title=N_("One zero vetoes everything"),
    summary=N_("Naive Bayes multiplies counted chances, so one unseen feature rules out a class."),
    prompt=N_("Describe a paper to classify. Take away its benchmark, or raise α."),
    about=N_(
        "Naive Bayes scores each class by its prior times the chance of each feature, all found by counting. "
        "A feature that a class has never shown gives a factor of zero. In text, where most words miss most "
        "classes, such zeros are routine, and adding α to every count removes them. The assumption of "
        "independence is false here, since benchmarks come with datasets, so trust the class more than the "
        "number. By default α smooths the class prior too, which scikit-learn does not do."
    ),
    state=model.NaiveBayes,
    compute=model.compute,
    view=view.view,
    tables=view.tables,
    tour=teaching.tour,
    challenges=teaching.CHALLENGES,
    main="alpha",
    layout=Layout(phone_height=220),
    drag=model.drag,
    program=teaching.program,
)
