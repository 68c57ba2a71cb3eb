"""The choices that can be ticked for a clustering, and their names."""

from typing import Any, NamedTuple

from bunya.algorithms.consensus import EUCLIDEAN_ONLY, Choices, Recipe
from bunya.algorithms.starts import distinct
from bunya.data.table import Table
from bunya.kit.plot import clipped
from bunya.locales import N_, _, listed


class Tick(NamedTuple):
    field: str  # of the state
    label: str


CHOICES = {
    "scaled": N_("Scaling"),
    "components": N_("Components kept"),
    "method": N_("Method and linkage"),
    "dissimilarity": N_("Dissimilarity"),
    "k": N_("Clusters, K"),
}
TICKS: dict[str, dict[Any, Tick]] = {
    "scaled": {False: Tick("raw", N_("As measured")), True: Tick("scaled", N_("Standardised"))},
    "components": {
        0: Tick("all_columns", N_("No PCA")),
        2: Tick("two_components", N_("2 PCs")),
        1: Tick("one_component", N_("1 PC")),
    },
    "method": {
        "kmeans": Tick("kmeans", N_("k-means")),
        "ward": Tick("ward", N_("Ward")),
        "complete": Tick("complete", N_("Complete")),
        "average": Tick("average", N_("Average")),
        "single": Tick("single", N_("Single")),
    },
    "dissimilarity": {
        "euclidean": Tick("euclidean", N_("Euclidean")),
        "manhattan": Tick("manhattan", N_("Manhattan")),
        "correlation": Tick("correlation", N_("Correlation")),
    },
    "k": {k: Tick(f"k{k}", str(k)) for k in (2, 3, 4, 5)},
}


def option_names(recipe: Recipe) -> list[str]:
    return [_(TICKS[choice][value].label) for choice, value in recipe._asdict().items()]


def described(recipe: Recipe) -> str:
    return listed([*option_names(recipe)[:-1], f"K\u00a0=\u00a0{recipe.k}"])


def obstacle(table: Table, choices: Choices, recipes: list[Recipe]) -> str:
    """The first reason why a ticked option has none of these runs; empty if each has one."""
    if (count := distinct(table.rows, max(choices.k))) < max(choices.k):
        return _("K cannot exceed the number of distinct points, which is {count}.", count=count)
    if True in choices.scaled and (constant := table.constant_column()) is not None:
        return _("Column “{name}” is constant, so it cannot be standardised.", name=clipped(constant))
    if max(choices.components) >= min(table.rows.shape):
        return _("The components kept must be fewer than both the columns and the rows.")
    means = [method in EUCLIDEAN_ONLY for method in choices.method]
    euclidean = [dissimilarity == "euclidean" for dissimilarity in choices.dissimilarity]
    if (any(means) and not any(euclidean)) or (all(means) and not all(euclidean)):
        return _("k-means and Ward take only Euclidean distance.")
    used = {recipe.dissimilarity for recipe in recipes}
    if "correlation" in set(choices.dissimilarity) - used or (
        choices.dissimilarity == ("correlation",) and any(choices.components)
    ):
        return _("Correlation needs three columns, and no row whose values are all equal.")
    return "" if recipes else _("The components leave fewer distinct points than K.")
