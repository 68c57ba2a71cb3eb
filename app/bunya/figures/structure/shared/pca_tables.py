"""What the figures of principal components share: the fit, its numbers and its table."""

import numpy as np
from markupsafe import Markup

from bunya.algorithms.arrays import Floats
from bunya.algorithms.pca import Components, principal_components
from bunya.data.table import Table
from bunya.kit import html
from bunya.kit.memory import remember
from bunya.kit.numbers import fixed, measure, percent
from bunya.kit.plot import clipped
from bunya.kit.view import Section
from bunya.locales import _
from bunya.refusal import Refusal

PLACES = 4
MOST_LISTED = 8  # components in a table

_remembered = remember(principal_components)


def components_of(table: Table) -> Components:
    table.require_rows(2)
    found = _remembered(table.rows)
    if not found.total:
        raise Refusal(_("All the rows are the same, so there is no variance to explain."), "points")
    return found


def component_name(index: int) -> str:
    return f"PC{index + 1}"


def amount(value: float, scale: float) -> str:
    """A number in the data's units; 0 where, beside `scale`, it is only rounding."""
    return measure(value if abs(value) > scale * 1e-14 else 0, PLACES)


def share(part: float) -> str:
    """A percentage that does not round to all or to nothing unless it is."""
    nearest = min(part, 1 - part)
    if 1e-12 < nearest < 5e-7:
        return "<0.0001%" if part < 0.5 else ">99.9999%"
    return percent(part, next((places for places in range(1, 5) if nearest >= 0.5 / 10 ** (places + 2)), 0))


def components_section(table: Table, found: Components) -> Section:
    """The variance of each component and its loadings."""
    listed = range(min(len(found.eigenvalues), MOST_LISTED))
    rows: list[list[str | Markup]] = [
        [_("Variance (eigenvalue)"), *(measure(value, PLACES) for value in _cleaned(found)[listed])],
        [_("Share of variance"), *(fixed(part, PLACES) for part in found.pve[listed])],
        [_("Cumulative share"), *(fixed(part, PLACES) for part in found.pve.cumsum()[listed])],
    ]
    for name, loadings in zip(table.columns, found.loadings[listed].T.tolist(), strict=True):
        rows.append([_("Loading of {name}", name=clipped(name)), *(fixed(one, PLACES) for one in loadings)])
    whole = len(listed) == len(found.eigenvalues)
    title = _("The principal components") if whole else _("The first principal components")
    return Section(title, html.table(["", *map(component_name, listed)], rows))


def _cleaned(found: Components) -> Floats:
    """The eigenvalues, with 0 for one that is only the rounding left by columns that cancel."""
    uncancelled = found.loadings**2 @ found.covariance.diagonal()
    return np.where(found.eigenvalues > 1e-24 * uncancelled, found.eigenvalues, 0)
