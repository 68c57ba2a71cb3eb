"""A tree drawn as a dendrogram: whole if it is small, and otherwise its top."""

import numpy as np

from bunya.algorithms.arrays import Floats, Ints
from bunya.kit.plot import Axis, Panel, clipped
from bunya.kit.theme import CLUSTERS, GRID, INK, MUTED, RED, cluster_marks, fade
from bunya.locales import _

from .model import Clustering

MOST_LEAVES = 24
TOP_LEAVES = 14  # of a tree with more than that


def node_colors(found: Clustering) -> Ints:
    """Each node's colour number, or -1 if it is in no group yet. A merge keeps its larger child's."""
    least = np.full(found.clusters, len(found.table))
    np.minimum.at(least, found.labels, found.growth.ranks)
    if found.building:
        least[np.equal(found.sizes, 1)] = -1
    colors = least[found.labels[found.growth.first_rows]]
    colors[len(found.table) + found.done :] = -1  # still to come: the top of a large tree has such leaves
    return colors


def _layout(found: Clustering, hidden: int, flip: int) -> tuple[list[int], Floats]:
    """The leaves in order, and each node's x. Bit i of `flip` swaps every eighth merge from the i-th highest."""
    n, growth = len(found.table), found.growth
    leaves: list[int] = []
    x = np.zeros(2 * n - 1)

    def place(node: int) -> None:
        if node < n + hidden:
            x[node] = len(leaves)
            leaves.append(node)
            return
        swapped = bool(flip >> ((2 * n - 2 - node) % 8) & 1)
        a, b = sorted(growth.tree.children[node - n].tolist(), key=growth.first_rows.item, reverse=swapped)
        place(a)
        place(b)
        x[node] = (x[a] + x[b]) / 2

    place(2 * n - 2)
    return leaves, x


def dendrogram(found: Clustering, colors: Ints, flip: int) -> tuple[Panel, float]:
    """The tree with its latest merge or its cut, and the level of that cut."""
    table, tree, done, n = found.table, found.growth.tree, found.done, len(found.table)
    hidden = n - TOP_LEAVES if n > MOST_LEAVES else 0  # merges that are inside the leaves
    leaves, x = _layout(found, hidden, flip)
    y = np.append(np.zeros(n + hidden), tree.heights[hidden:])

    def links(merges: Ints) -> tuple[Floats, Floats]:
        """The ⊓ of each merge, as one line with gaps."""
        a, b = tree.children[merges].T
        top, gap = tree.heights[merges], np.full(len(merges), np.nan)
        return np.column_stack([x[a], x[a], x[b], x[b], gap]), np.column_stack([y[a], top, top, y[b], gap])

    named = table.names or not hidden  # among counts of rows, a row's number would read as one more count
    names = [clipped(table.name(i), 12) if i < n and named else f"({tree.sizes[i]})" for i in leaves]
    highest = float(tree.heights.max(initial=0)) or 1.0
    panel = Panel(
        _("Top of the tree") if hidden else _("The tree"),
        Axis(-0.7, len(names) - 0.3 + len(names) / 14, ticks=dict(enumerate(names)), grid_lines=False),
        Axis(-0.04 * highest, 1.22 * highest, _("Merge height")),
    )
    merges = np.arange(hidden, n - 1)
    made = merges[merges < done]
    panel.line(*links(merges[merges >= done]), GRID if found.building else MUTED, 2)
    for number, color in enumerate(CLUSTERS):
        panel.line(*links(made[colors[n + made] % len(CLUSTERS) == number]), color)
    fills, shapes = cluster_marks(colors[leaves].tolist())
    panel.dots(x[leaves], y[leaves], fills, 10 if len(leaves) < 15 else 8, shapes)

    # Midway between the merges made and the rest, so that it parts them wherever a level can.
    level = float(tree.heights[:done].max(initial=0) + tree.heights[done:].min(initial=panel.y.high)) / 2
    panel.line(*links(made[-1:] if found.building else made[:0]), fade(INK, 0.25), 9)
    panel.line([panel.x.low, panel.x.high], [np.nan if found.building else level] * 2, INK, 1.5, "dash")
    inverted = n + hidden + np.flatnonzero(found.growth.inversions[hidden : done if found.building else None])
    last, above_tree = inverted[-1:], np.full(len(inverted[-1:]), panel.y.at(0.92))
    panel.dots(x[inverted], y[inverted], RED, 12, "triangle-down")
    panel.segments(x[last], y[last], x[last], above_tree, RED, 1.5, "dot")
    panel.labels(x[last], above_tree, [_("inversion")], RED)
    return panel, level
