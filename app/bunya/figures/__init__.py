"""The figures. Each module here defines one, as FIGURE."""

import importlib
import pkgutil
from typing import Any, NamedTuple

from bunya.kit.figure import Figure
from bunya.locales import N_


class Lesson(NamedTuple):
    title: str
    summary: str


LESSONS = {
    "structure": Lesson(
        N_("Structure without labels"),
        N_(
            "Components, clusters and trees, and why nothing inside the data settles the choices behind them."
        ),
    ),
    "kmeans": Lesson(
        N_("k-means"),
        N_(
            "Assign, update, repeat. Then how to start it, how to choose K, where it fails and how it scales."
        ),
    ),
    "learning": Lesson(
        N_("Learning the numbers in a model"),
        N_(
            "With complete data, maximum likelihood is counting. With hidden data, EM counts what it expects."
        ),
    ),
}

_found: list[Figure[Any]] = [
    importlib.import_module(f"{__name__}.{module.name}").FIGURE
    for module in pkgutil.iter_modules(__path__)
    if not module.ispkg
]
FIGURES = {f.id: f for f in sorted(_found, key=lambda f: (list(LESSONS).index(f.lesson), f.place))}
