"""The lesson on k-means."""

from bunya.kit.figure import Lesson
from bunya.locales import N_

LESSON = Lesson(
    title=N_("k-means"),
    summary=N_(
        "Assign, update, repeat. Then how to start it, how to choose K, where it fails and how it scales."
    ),
    figures=("kmeans", "kmeans-init", "choose-k", "kmeans-limits", "minibatch"),
)
