"""The lesson on maximum likelihood, naive Bayes and EM."""

from bunya.kit.figure import Lesson
from bunya.locales import N_

LESSON = Lesson(
    title=N_("Learning the numbers in a model"),
    summary=N_(
        "With complete data, maximum likelihood is counting. With hidden data, EM counts what it expects."
    ),
    figures=(
        "likelihood",
        "wrappers",
        "gaussian",
        "least-squares",
        "beta-prior",
        "naive-bayes",
        "em",
        "em-bound",
        "em-restarts",
        "em-vs-kmeans",
        "hmm",
    ),
)
