"""One case for each assumption of k-means: its points, and what goes wrong."""

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from bunya.data import shapes
from bunya.data.table import Table
from bunya.kit.memory import remember
from bunya.kit.numbers import short
from bunya.kit.plot import Axis
from bunya.locales import N_, _

Place = tuple[float, float]


class Case(NamedTuple):
    name: str
    k: int
    cause: str  # of a failure of k-means
    shape: Callable[[float, int], Table]


def outlier_place(amount: float) -> Place:
    return 5 + 9 * amount, 1.5 + 12 * amount


def income_unit(amount: float) -> float:
    """From 100,000 dollars down to one."""
    return float(f"{10 ** (5 - 5 * amount):.1g}")


CASES = {
    "stretched": Case(
        N_("Stretched groups"),
        2,
        N_("It prefers round clusters, so it cuts across the bands."),
        shapes.stretched,
    ),
    "curved": Case(
        N_("Curved groups"),
        2,
        N_("Its borders are straight, so they cannot follow a curve."),
        shapes.curved,
    ),
    "sizes": Case(
        N_("Unequal sizes"),
        2,
        N_("Its border lies halfway between centroids, so it cuts into the large group."),
        shapes.unequal_sizes,
    ),
    "densities": Case(
        N_("Unequal densities"),
        3,
        N_("It treats all clusters as equally wide, so it cuts the wide group."),
        shapes.unequal_densities,
    ),
    "outlier": Case(
        N_("One outlier"),
        2,
        N_("Distances are squared, so one far point can outweigh a whole group."),
        lambda amount, seed: shapes.with_outlier(outlier_place(amount), seed),
    ),
    "scales": Case(
        N_("Different scales"),
        2,
        N_("Income has the larger numbers, so it dominates the distances."),
        lambda amount, seed: shapes.customers(income_unit(amount), seed),
    ),
}


@remember
def _generated(case: str, amount: float, outlier: Place | None, seed: int) -> Table:
    return shapes.with_outlier(outlier, seed) if outlier else CASES[case].shape(amount, seed)


def income_axis(amount: float, title: str) -> Axis:
    """The same incomes in any unit, so that the points hold still and only the numbers change."""
    unit = income_unit(amount)
    ticks = {dollars / unit: short(dollars / unit) for dollars in (30_000, 60_000, 90_000)}
    return Axis(14_000 / unit, 106_000 / unit, title, ticks)


def example(case: str, amount: float, outlier: Place | None, seed: int) -> Table:
    table = _generated(case, amount, outlier if case == "outlier" else None, seed)
    if case != "scales":
        return table
    income = _("Income, in units of ${unit}", unit=short(income_unit(amount)))
    return replace(table, columns=(income, _("Number of purchases")))
