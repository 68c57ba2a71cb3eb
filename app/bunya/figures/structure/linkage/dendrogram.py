"""A tree drawn as a dendrogram: whole if it is small, and otherwise its top."""

from dataclasses import dataclass

import numpy as np

from bunya.algorithms.arrays import Floats, Ints
from bunya.algorithms.trees import Tree
from bunya.data.table import Table
from bunya.kit.plot import Axis, Panel, clipped
from bunya.kit.theme import CLUSTERS, GRID, MUTED, cluster_marks
from bunya.locales import _

MOST_LEAVES = 24
TOP_LEAVES = 14  # of a tree with more than that


def first_rows(tree: Tree) -> list[int]:
    first = list(range(tree.n))
    for a, b in tree.children.tolist():
        first.append(min(first[a], first[b]))
    return first


def node_colors(tree: Tree) -> Ints:
    """A colour number for each node. A merge keeps its larger child's, and K clusters get 0 to K − 1."""
    first, sizes = first_rows(tree), tree.sizes.tolist()
    colors = [0] * len(sizes)
    for fresh, pair in enumerate(tree.children[::-1].tolist(), 1):
        larger, smaller = sorted(pair, key=lambda node: (-sizes[node], first[node]))
        colors[larger], colors[smaller] = colors[-fresh], fresh
    return np.array(colors)


@dataclass(frozen=True)
class Dendrogram:
    tree: Tree
    first_merge: int  # the merges before this one are inside the leaves
    leaves: list[int]
    x: Floats  # of each node
    y: Floats

    @classmethod
    def of(cls, tree: Tree, first: list[int], flip: int) -> "Dendrogram":
        """Bit i of `flip` swaps the branches of every eighth merge, counting i from the top."""
        n = tree.n
        first_merge = n - TOP_LEAVES if n > MOST_LEAVES else 0
        x, y = np.zeros(2 * n - 1), np.zeros(2 * n - 1)
        y[n + first_merge :] = tree.heights[first_merge:]
        leaves: list[int] = []

        def place(node: int) -> None:
            if node < n + first_merge:
                x[node] = len(leaves)
                leaves.append(node)
                return
            swapped = bool(flip >> ((2 * n - 2 - node) % 8) & 1)
            pair = sorted(tree.children[node - n].tolist(), key=first.__getitem__, reverse=swapped)
            for child in pair:
                place(child)
            x[node] = x[pair].mean()

        place(2 * n - 2)
        return cls(tree, first_merge, leaves, x, y)

    @property
    def note(self) -> str:
        return _("Brackets count a branch’s rows.") if self.first_merge else ""

    def _leaf_name(self, table: Table, leaf: int) -> str:
        """Among counts of rows, a row's number would read as one more count."""
        if leaf < self.tree.n and (table.names or not self.first_merge):
            return clipped(table.name(leaf), 12)
        return f"({self.tree.sizes[leaf]})"

    def links(self, merges: Ints) -> tuple[Floats, Floats]:
        """The ⊓ of each merge, as one line with gaps."""
        a, b = self.tree.children[merges].T
        top, gap = self.tree.heights[merges], np.full(len(merges), np.nan)
        x, y = self.x, self.y
        return np.column_stack([x[a], x[a], x[b], x[b], gap]), np.column_stack([y[a], top, top, y[b], gap])

    def panel(self, table: Table, colors: Ints, done: int, building: bool) -> Panel:
        """`colors` has each node's colour number, or -1. Merges from `done` on are grey or still to come."""
        tree = self.tree
        names = [self._leaf_name(table, leaf) for leaf in self.leaves]
        highest = float(tree.heights.max(initial=0)) or 1.0
        panel = Panel(
            _("Top of the tree") if self.first_merge else _("The tree"),
            Axis(-0.7, len(names) - 0.3 + len(names) / 14, ticks=dict(enumerate(names)), grid_lines=False),
            Axis(-0.04 * highest, 1.22 * highest, _("Merge height")),
        )
        merges = np.arange(self.first_merge, tree.n - 1)
        panel.line(*self.links(merges[merges >= done]), GRID if building else MUTED, 2)
        made = merges[merges < done]
        for number, color in enumerate(CLUSTERS):
            panel.line(*self.links(made[colors[tree.n + made] % len(CLUSTERS) == number]), color)
        shown = colors[self.leaves].tolist()
        fills, shapes = cluster_marks(shown)
        panel.dots(self.x[self.leaves], self.y[self.leaves], fills, 10 if len(shown) < 15 else 8, shapes)
        return panel
