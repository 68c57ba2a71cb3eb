"""What the figures of principal components share: finding them, and writing their numbers."""

import numpy as np
from markupsafe import Markup

from bunya.algorithms.arrays import Floats
from bunya.algorithms.pca import Components, principal_components
from bunya.data.table import Table
from bunya.kit import html
from bunya.kit.memory import remember
from bunya.kit.numbers import chance, fixed, measure, percent
from bunya.kit.own_data import DataState
from bunya.kit.plot import clipped
from bunya.kit.result import ResultTable
from bunya.kit.view import Section
from bunya.locales import _
from bunya.refusal import Refusal

PLACES = 4
MOST_LISTED = 8  # components in the arithmetic

_remembered = remember(principal_components)


def components_of(state: DataState) -> tuple[Table, Components]:
    """The prepared table, and its components."""
    state.table().require_rows(2)
    table = state.prepared()
    if not (found := _remembered(table.rows)).total:
        raise Refusal(_("All the rows are the same, so there is no variance to explain."), "points")
    return table, found


def component_name(index: int) -> str:
    return f"PC{index + 1}"


def share(part: float) -> str:
    """A percentage that does not round to all or to nothing unless it is."""
    nearest = min(part, 1 - part)
    places = next((places for places in (1, 2, 3) if nearest >= 0.005 / 10**places), 4)
    return chance(part, places) if nearest > 1e-12 else percent(part)


def score_columns(found: Components) -> dict[str, Floats]:
    return {_("Score on {name}", name=component_name(i)): scores for i, scores in enumerate(found.scores.T)}


def _summary(table: Table, found: Components) -> list[tuple[str, Floats]]:
    """An eigenvalue is 0 if it is only the rounding left by columns that cancel."""
    rounding = 1e-24 * found.loadings**2 @ found.covariance.diagonal()
    loadings = zip(table.columns, found.loadings.T, strict=True)
    return [
        (_("Variance (eigenvalue)"), np.where(found.eigenvalues > rounding, found.eigenvalues, 0)),
        (_("Share of variance"), found.pve),
        (_("Cumulative share"), found.pve.cumsum().clip(max=1)),
        *((_("Loading of {name}", name=clipped(name)), column) for name, column in loadings),
    ]


def components_table(table: Table, found: Components) -> ResultTable:
    names = _("Principal component"), [component_name(index) for index in range(len(found.pve))]
    return ResultTable(_("The principal components"), [names, *_summary(table, found)])


def components_section(table: Table, found: Components) -> Section:
    def content() -> Markup:
        rows = [
            [name, *((fixed if row else measure)(number, PLACES) for number in numbers[:MOST_LISTED])]
            for row, (name, numbers) in enumerate(_summary(table, found))
        ]
        return html.table(["", *map(component_name, range(len(rows[0]) - 1))], rows)

    whole = len(found.pve) <= MOST_LISTED
    return Section(_("The principal components") if whole else _("The first principal components"), content)
