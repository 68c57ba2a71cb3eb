"""The lesson on PCA and clustering."""

from bunya.kit.figure import Lesson
from bunya.locales import N_

LESSON = Lesson(
    title=N_("Structure without labels"),
    summary=N_(
        "Components, clusters and trees, and why nothing inside the data settles the choices behind them."
    ),
    figures=("pca", "pca-scaling", "kmeans-trap", "linkage", "decisions"),
)
