"""The points beside their tree, in the same colours."""

import numpy as np
from markupsafe import Markup
from scipy.spatial.distance import cdist

from bunya.kit import html
from bunya.kit.controls import Setting
from bunya.kit.numbers import as_sum, measure, short
from bunya.kit.plot import Panel
from bunya.kit.result import Cells, ResultTable
from bunya.kit.scatter import Scatter
from bunya.kit.theme import INK, RED, fade
from bunya.kit.view import Action, Handle, Readout, Section, View, sentences
from bunya.locales import N_, _

from .dendrogram import MOST_LEAVES, dendrogram, node_colors
from .model import Clustering, Growth, Linkage

MEASURES = {
    "single": N_("the distance between their closest points"),
    "complete": N_("the distance between their farthest points"),
    "average": N_("the mean distance between their points"),
    "centroid": N_("the distance between their centroids"),
    "ward": N_("the distance between their centroids, weighted by their sizes"),
}


def _draw_distance(panel: Panel, scatter: Scatter, found: Clustering, linkage: str) -> None:
    """What the linkage measured for the latest merge, or for the next one above the cut."""
    rows, tree, merge = found.table.rows, found.growth.tree, found.done - found.building
    starts = ends = centres = rows[:0]
    if 0 <= merge < tree.n - 1:
        first, second = (rows[tree.members(node)] for node in tree.children[merge])
        if linkage in ("single", "complete"):
            apart = cdist(first, second)
            i, j = divmod(apart.argmin() if linkage == "single" else apart.argmax(), len(second))
            starts, ends = first[[i]], second[[j]]
        elif linkage == "average" and len(first) * len(second) <= 60:
            starts, ends = np.repeat(first, len(second), axis=0), np.tile(second, (len(first), 1))
        elif linkage == "average":
            pairs = np.arange(60)
            starts, ends = first[pairs * len(first) // 60], second[pairs * 37 % len(second)]
        else:
            centres = np.array([first.mean(axis=0), second.mean(axis=0)])
            starts, ends = centres[:1], centres[1:]
    color, width = (fade(INK, 0.4), 1.2) if linkage == "average" else (INK, 2.5)
    panel.segments(*scatter.place(starts), *scatter.place(ends), color, width)
    panel.dots(*scatter.place(centres), INK, 11, "x")


def _sizes(sizes: list[int], room: int = 30, newest: int = 0) -> str:
    """Where some must be left out, the size of the newest group comes first, and then the largest."""
    if "…" not in (text := as_sum(sizes, room)):
        return text
    ordered = sorted(sizes, reverse=True)
    ordered.insert(0, ordered.pop(ordered.index(newest) if newest else 0))
    return as_sum(ordered, room)


def _narrate_merge(growth: Growth, linkage: str, merge: int) -> str:
    if merge < 0:
        return _("Every point starts as a cluster of its own. The two closest will merge first.")
    sizes = growth.tree.sizes[growth.tree.children[merge]]
    text = _(
        "Groups of {a} and {b} merge at height {height}: {measure}.",
        a=sizes.max(),
        b=sizes.min(),
        height=short(growth.tree.heights[merge], 4),
        measure=_(MEASURES[linkage]),
    )
    if growth.inversions[merge]:
        text += " " + _("That is lower than the merge before it: an inversion.")
    if growth.ties[merge]:
        text += " " + _("Another pair was just as close, so a tie decided this merge.")
    return text


def _narrate_cut(found: Clustering, linkage: str) -> str:
    if found.inversion:
        merge = np.flatnonzero(found.growth.inversions)[-1]  # the one that the tree labels
        first, second = found.heights[merge - 1 : merge + 1]
        digits = next((d for d in range(4, 16) if short(first, d) != short(second, d)), 16)
        return _(
            "The cut gives {sizes}. A merge at {first} is followed by a lower one, at {second}: "
            "an inversion, so the tree is cut by merge order.",
            sizes=_sizes(found.sizes),
            first=short(first, digits),
            second=short(second, digits),
        )
    if found.clusters == 1:
        return _("The cut is above every merge, so all the points form one cluster.")
    return _(
        "The cut gives {sizes}. The next two groups would merge at {height}: {measure}.",
        sizes=_sizes(found.sizes),
        height=short(found.heights[found.done], 4),
        measure=_(MEASURES[linkage]),
    )


def _remark_on_cut(state: Linkage, found: Clustering) -> str:
    ties, own = found.growth.ties[: found.done if found.clusters > 1 else 0], state.points is not None
    if ties[-1:].any():
        return _(
            "A tie decided the last merge under the cut, so another order of the rows may give another answer."
        )
    if own and ties.any() and state.linkage != "single":  # single ends the same either way
        return _("A tie decided a merge under the cut, so another order of the rows may give another answer.")
    if state.flip:
        return _("Flipping branches moves the leaves, but changes no height and no cluster.")
    as_given = not own and not state.standardize
    if as_given and (state.dataset, state.linkage, found.clusters) == ("bridge", "single", 2):
        return _("One close pair is enough to join, so the whole bridge is chained to one side.")
    return ""


def _merges(growth: Growth, first: int = 0) -> dict[str, Cells]:
    tree, remarked = (
        growth.tree,
        zip(growth.ties[first:].tolist(), growth.inversions[first:].tolist(), strict=True),
    )
    return {
        _("Merge"): range(first + 1, tree.n),
        _("Sizes"): [f"{max(pair)} + {min(pair)}" for pair in tree.sizes[tree.children[first:]].tolist()],
        _("Height"): tree.heights[first:],
        _("Remark"): [" · ".join([_("tie")] * tie + [_("inversion")] * lower) for tie, lower in remarked],
    }


def _merge_list(found: Clustering) -> Markup:
    first = max(len(found.table) - MOST_LEAVES, 0)
    columns = _merges(found.growth, first)
    columns[_("Height")] = list(map(measure, found.heights[first:]))
    current = found.done - 1 - first if found.building else None
    return html.table(list(columns), zip(*columns.values(), strict=True), current)


def view(state: Linkage, found: Clustering) -> View:
    n, k, done, colors = len(found.table), int(found.cut.max()) + 1, found.done, node_colors(found)
    scatter = Scatter.of(found.table, state.drawn(), found.cut)
    points = scatter.panel(_("The points"), pad=0.05)
    _draw_distance(points, scatter, found, state.linkage)
    scatter.draw(points, colors[:n], numbered=True)
    tree, level = dendrogram(found, colors, state.flip)
    if found.building:
        narration = _narrate_merge(found.growth, state.linkage, done - 1)
        stage = _("Merge {number} of {count}", number=done, count=n - 1) if done else _("Start")
    else:
        narration = sentences(_narrate_cut(found, state.linkage), _remark_on_cut(state, found))
        stage = _("The cut")
    newest = found.growth.tree.sizes[n + done - 1] if found.building else 0
    answer, color = (_("Yes"), RED) if found.inversion else (_("No"), None)
    large = n > MOST_LEAVES
    return View(
        panels=[points, tree],
        handles=[] if found.building else [Handle("cut", _("The cut"), tree.x.at(0.96), level, 1, "y")],
        editable=scatter.editable(),
        settings={
            "linkage": Setting(details={name: _sizes(s, 13) for name, s in found.sizes_by_linkage.items()}),
            "k": Setting(k, high=max(min(n, 12), k)),
            "dataset": Setting(hidden=state.points is not None),
            "step": Setting(done if found.building else n, high=n, text=stage),
        },
        readouts=[
            Readout("sizes", _("Cluster sizes"), _sizes(found.sizes, 17, newest)),
            Readout("clusters", _("Clusters"), str(found.clusters)),
            Readout("inversion", _("Inversion"), answer, color),
        ],
        actions=[Action(_("Flip the branches"), {"flip": (state.flip * 5 + 43) % 256})],
        narration=narration,
        note=sentences(scatter.note, _("Brackets count a branch’s rows.") * large),
        work=[
            Section(
                _("The last merge heights") if large else _("The merge heights"), lambda: _merge_list(found)
            )
        ],
    )


def tables(state: Linkage, found: Clustering) -> list[ResultTable]:
    return [
        ResultTable.of_rows(state.table(), {_("Cluster"): found.labels + 1}),
        ResultTable.of(_("Merges"), _merges(found.growth)),
    ]
