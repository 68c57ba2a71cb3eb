"""Same points, different answers."""

from dataclasses import replace
from typing import Annotated, Any, Literal

import numpy as np
from pydantic import Field

from bunya.algorithms import trees
from bunya.algorithms.arrays import by_first_row
from bunya.data.fixed import numeric
from bunya.data.table import Table
from bunya.figures.structure.linkage.dendrogram import Dendrogram
from bunya.figures.structure.linkage.linkage_trees import LINKAGES, Growth, grown, sizes_by_linkage
from bunya.kit import html
from bunya.kit.bridge import Figure, Goal, Prediction
from bunya.kit.challenge import Challenge
from bunya.kit.controls import Choice, Control, Setting, Slider, Stepper, Switch, resolve_step
from bunya.kit.figure import Layout, Stop
from bunya.kit.gestures import unknown_handle
from bunya.kit.numbers import as_sum, measure, short
from bunya.kit.own_data import ScalableState
from bunya.kit.plot import Panel
from bunya.kit.scatter import Scatter
from bunya.kit.state import Patch, Step
from bunya.kit.theme import INK, MUTED, RED, fade
from bunya.kit.view import Action, Handle, Readout, Section, View, sentences
from bunya.locales import N_, _
from bunya.refusal import Refusal

MOST_ROWS = 2000
MOST_LISTED = 23
DATASETS = {"bridge": N_("Bridge"), "inversion": N_("Three points")}
MEASURES = {
    "single": N_("the distance between their closest points"),
    "complete": N_("the distance between their farthest points"),
    "average": N_("the mean distance between their points"),
    "centroid": N_("the distance between their centroids"),
    "ward": N_("the distance between their centroids, weighted by their sizes"),
}


class Linkage(ScalableState):
    linkage: Annotated[
        Literal["single", "complete", "average", "centroid", "ward"],
        Choice(N_("Linkage"), LINKAGES, stacked=True),
    ] = "single"
    k: Annotated[
        int | None, Field(ge=1, le=MOST_ROWS), Slider(N_("Clusters, K"), 1, 10, resets=("step",))
    ] = None
    dataset: Annotated[Literal["bridge", "inversion"], Choice(N_("Data"), DATASETS, resets=("k", "step"))] = (
        "bridge"
    )
    standardize: Annotated[bool, Switch(N_("Standardise the columns"), folded=True)] = False
    step: Annotated[Step, Stepper()] = -1
    flip: Annotated[int, Field(ge=0, le=255), Control(N_("Which branches are flipped"))] = 0

    def example(self) -> Table:
        return replace(numeric(self.dataset), note=_("These points are constructed to show the effect."))

    def clusters(self) -> int:
        rows = len(self.table())
        if self.k and self.k > rows:
            raise Refusal(_("There cannot be more clusters than rows, which number {rows}.", rows=rows), "k")
        return self.k or min(2, rows)


def _draw_distance(panel: Panel, scatter: Scatter, tree: trees.Tree, linkage: str, merge: int | None) -> None:
    """What the linkage measured between the two groups of a merge."""
    rows = scatter.table.rows
    starts = ends = centres = rows[:0]
    if merge is not None:
        first, second = (rows[tree.members(node)] for node in tree.children[merge])
        if linkage in ("single", "complete"):
            i, j = trees.deciding_pair(first, second, linkage)
            starts, ends = first[[i]], second[[j]]
        elif linkage == "average" and len(first) * len(second) <= 60:
            starts, ends = np.repeat(first, len(second), axis=0), np.tile(second, (len(first), 1))
        elif linkage == "average":
            pairs = np.arange(60)
            starts, ends = first[pairs * len(first) // 60], second[pairs * 37 % len(second)]
        else:
            centres = np.array([first.mean(axis=0), second.mean(axis=0)])
            starts, ends = centres[:1], centres[1:]
    many = linkage == "average"
    panel.segments(
        *scatter.place(starts), *scatter.place(ends), fade(INK, 0.4) if many else INK, 1.2 if many else 2.5
    )
    panel.dots(*scatter.place(centres), INK, 11, "x")


def _cut_level(tree: trees.Tree, done: int, top: float) -> float:
    """Midway between the merges made and the rest, so that it parts them wherever a level can."""
    return float(tree.heights[:done].max(initial=0) + tree.heights[done:].min(initial=top)) / 2


def _mark_tree(
    panel: Panel, drawing: Dendrogram, growth: Growth, done: int, merge: int | None, level: float
) -> None:
    """The latest merge or the cut, and the inversions so far."""
    tree, first = growth.tree, drawing.first_merge
    latest = np.array([merge] if merge is not None and merge >= first else [], dtype=np.int64)
    panel.line(*drawing.links(latest), fade(INK, 0.25), 9)
    panel.line([panel.x.low, panel.x.high], [level, level], INK, 1.5, "dash")
    inverted = first + np.flatnonzero(growth.inversions[first : done if np.isnan(level) else None])
    x, y = drawing.x[tree.n + inverted], tree.heights[inverted]
    panel.dots(x, y, RED, 12, "triangle-down")
    above_tree = np.full(len(x[-1:]), panel.y.at(0.92))
    panel.segments(x[-1:], y[-1:], x[-1:], above_tree, RED, 1.5, "dot")
    panel.labels(x[-1:], above_tree, [_("inversion")], RED)
    nodes = tree.n + np.arange(first, tree.n - 1)
    panel.dots(drawing.x[nodes], drawing.y[nodes], fade(MUTED, 0), 0, edge_width=0, name=_("Merges"))


def _narrate_merge(growth: Growth, linkage: str, merge: int) -> str:
    tree = growth.tree
    text = _(
        "Groups of {a} and {b} merge at height {height}: {measure}.",
        a=tree.sizes[tree.children[merge]].max(),
        b=tree.sizes[tree.children[merge]].min(),
        height=short(tree.heights[merge], 4),
        measure=_(MEASURES[linkage]),
    )
    if growth.inversions[merge]:
        text += " " + _("That is lower than the merge before it: an inversion.")
    if growth.ties[merge]:
        text += " " + _("Another pair was just as close, so a tie decided this merge.")
    return text


def _narrate_cut(state: Linkage, growth: Growth, sizes: list[int]) -> str:
    tree, done = growth.tree, growth.tree.n - len(sizes)
    if growth.inversions.any():
        merge = np.flatnonzero(growth.inversions)[-1]  # the one that the tree labels
        return _(
            "The cut gives {sizes}. A merge at {first} is followed by a lower one, at {second}: "
            "an inversion, so the tree is cut by merge order.",
            sizes=as_sum(sizes),
            first=short(tree.heights[merge - 1], 4),
            second=short(tree.heights[merge], 4),
        )
    if len(sizes) == 1:
        return _("The cut is above every merge, so all the points form one cluster.")
    return _(
        "The cut gives {sizes}. The next two groups would merge at {height}: {measure}.",
        sizes=as_sum(sizes),
        height=short(tree.heights[done], 4),
        measure=_(MEASURES[state.linkage]),
    )


def _remark_on_cut(state: Linkage, growth: Growth, k: int) -> str:
    ties = growth.ties[: growth.tree.n - k if k > 1 else 0]
    if ties[-1:].any():
        return _(
            "A tie decided the last merge under the cut, so another order of the rows may give another answer."
        )
    if (
        state.points is not None and state.linkage != "single" and ties.any()
    ):  # single ends the same either way
        return _("A tie decided a merge under the cut, so another order of the rows may give another answer.")
    if state.flip:
        return _("Flipping branches moves the leaves, but changes no height and no cluster.")
    as_given = state.points is None and not state.standardize
    if as_given and (state.dataset, state.linkage, k) == ("bridge", "single", 2):
        return _("One close pair is enough to join, so the whole bridge is chained to one side.")
    return ""


def _merge_list(growth: Growth, merge: int | None) -> Section:
    tree = growth.tree
    first = max(tree.n - 1 - MOST_LISTED, 0)
    rows = []
    for i in range(first, tree.n - 1):
        remarks = [_("tie")] * int(growth.ties[i]) + [_("inversion")] * int(growth.inversions[i])
        sizes = sorted(tree.sizes[tree.children[i]].tolist(), reverse=True)
        rows.append((i + 1, as_sum(sizes), measure(tree.heights[i]), " · ".join(remarks)))
    header = [_("Merge"), _("Sizes"), _("Height"), _("Remark")]
    title = _("The last merge heights") if first else _("The merge heights")
    return Section(title, html.table(header, rows, None if merge is None else merge - first))


def view(state: Linkage) -> View:
    table, k = state.prepared(), state.clusters()
    growth = grown(table.rows, state.linkage)
    tree, n = growth.tree, len(table)
    step = resolve_step(state.step, n)  # n − 1 merges, and then the cut
    building = step < n
    done = step if building else n - k
    latest = step - 1 if building and step else None
    measured = latest if building else done if k > 1 else None

    tops = tree.tops(done)
    colors = np.where(building & (tops < n), -1, growth.colors[tops])
    colors[n + done :] = -1  # groups still to come, which the top of a large tree has as leaves
    labels = by_first_row(tops[:n])
    sizes = np.bincount(labels).tolist()

    scatter = Scatter.of(table, state.drawn(), tree.tops(n - k)[:n])
    points = scatter.panel(_("The points"), pad=0.05)
    _draw_distance(points, scatter, tree, state.linkage, measured)
    scatter.draw(points, colors[:n], numbered=True)
    drawing = Dendrogram.of(tree, growth.first, state.flip)
    dendrogram = drawing.panel(table, colors, done, building)
    level = np.nan if building else _cut_level(tree, done, dendrogram.y.high)
    _mark_tree(dendrogram, drawing, growth, done, latest, level)

    if not building:
        narration = sentences(_narrate_cut(state, growth, sizes), _remark_on_cut(state, growth, k))
        stage = _("The cut")
    elif latest is None:
        narration, stage = (
            _("Every point starts as a cluster of its own. The two closest will merge first."),
            _("Start"),
        )
    else:
        narration = _narrate_merge(growth, state.linkage, latest)
        stage = _("Merge {number} of {count}", number=step, count=n - 1)
    every_linkage = sizes_by_linkage(table.rows, k)
    inversion = bool(growth.inversions.any())
    return View(
        values={
            "heights": tree.heights,
            "labels": labels,
            "sizes": sizes,
            "clusters": len(sizes),
            "inversion": inversion,
            "tie": growth.ties.any(),
            "sizes_by_linkage": every_linkage,
        },
        panels=[points, dendrogram],
        handles=[] if building else [Handle("cut", _("The cut"), dendrogram.x.at(0.96), level, 1, "y")],
        editable=scatter.editable(),
        settings={
            "linkage": Setting(details={name: as_sum(found, 13) for name, found in every_linkage.items()}),
            "k": Setting(k, high=max(min(n, 12), k)),
            "dataset": Setting(hidden=state.points is not None),
            "step": Setting(step, high=n, text=stage),
        },
        readouts=[
            Readout("sizes", _("Cluster sizes"), as_sum(sizes, 17)),
            Readout("clusters", _("Clusters"), str(len(sizes))),
            Readout(
                "inversion", _("Inversion"), _("Yes") if inversion else _("No"), RED if inversion else None
            ),
        ],
        actions=[Action(_("Flip the branches"), {"flip": (state.flip * 5 + 43) % 256})],
        narration=narration,
        note=sentences(scatter.note, drawing.note),
        work=[_merge_list(growth, latest)],
    )


def drag_cut(state: Linkage, handle: str, x: float, y: float) -> Patch:
    if handle != "cut":
        raise unknown_handle()
    heights = grown(state.prepared().rows, state.linkage).tree.heights
    return {"k": 1 + int((heights > y).sum()), "step": None}


def program(state: Linkage) -> dict[str, Any]:
    return {"state": state, "table": state.table(), "k": view(state).values["clusters"]}


def tour() -> list[Stop]:
    return [
        Stop(_("Single linkage chains along the bridge"), {}),
        Stop(_("One close pair is enough to join"), {"step": 8}),
        Stop(_("Complete linkage cuts the bridge in the middle"), {"linkage": "complete"}),
        Stop(_("Flipped branches, and the same clusters"), {"linkage": "complete", "flip": 43}),
        Stop(_("One tree answers every K"), {"linkage": "complete", "k": 4}),
        Stop(
            _("Centroid linkage can merge lower the second time"),
            {"dataset": "inversion", "linkage": "centroid"},
        ),
    ]


def challenges() -> list[Challenge]:
    return [
        Goal(
            id="invert",
            task=_("Find a tree in which a later merge is lower than an earlier one."),
            hint=_("The centre of two points can be nearer to a third than either of them is."),
            explanation=_(
                "Only centroid linkage can do this: a merge makes a new centre, which may lie nearer to "
                "another group than both old ones did."
            ),
            reached=lambda state, values: values["inversion"],
            solution={"dataset": "inversion", "linkage": "centroid"},
        ),
        Prediction(
            id="complete",
            task=_("Complete linkage looks at the farthest pair. Where will it cut these points in two?"),
            start={"step": 0},
            options={"end": _("At one end of the bridge"), "middle": _("In the middle of the bridge")},
            reveal={"linkage": "complete", "step": -1},
            answer=lambda values: "middle" if len(set(values["sizes"])) == 1 else "end",
            hint=_("A long cluster has two points that are far apart."),
            explanation=_(
                "Complete linkage charges a cluster for its whole width, so it prefers compact ones."
            ),
        ),
    ]


FIGURE = Figure(
    id="linkage",
    lesson="structure",
    place=4,
    title=N_("Same points, different answers"),
    summary=N_("The rule for the distance between two groups decides what a tree finds."),
    prompt=N_("Switch the linkage and watch the colours move, or drag the cut."),
    about=N_(
        "A tree is built by merging the two closest groups until one is left. The linkage says what “closest” "
        "means. Single linkage chains: one close pair is enough, so a bridge drags a whole group along, which "
        "is why complete and average linkage are usually preferred. Only height means anything; the order of "
        "the leaves does not. One tree answers every K, but its cuts are nested, so if the true groups are "
        "not nested, no cut recovers them."
    ),
    state=Linkage,
    view=view,
    tour=tour,
    challenges=challenges,
    main="linkage",
    layout=Layout("aaaaaabbbbb", "a/a/b/b/b", phone_height=380),
    drag=drag_cut,
    program=program,
    most_rows=MOST_ROWS,
    per_row=("labels",),
)
