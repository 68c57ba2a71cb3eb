"""Lloyd's algorithm, half a step at a time."""

from functools import cache
from typing import Annotated, Any, Literal

import numpy as np
from markupsafe import Markup
from pydantic import BeforeValidator, Field

from bunya.algorithms import lloyd, partitions, starts
from bunya.algorithms.arrays import Floats, Ints
from bunya.data import shapes
from bunya.data.table import MOST_COLUMNS, Table
from bunya.figures.kmeans.shared.centroids import ClusterState, clusters, draw_centroids
from bunya.figures.kmeans.shared.lloyd_step import Moment, run_from
from bunya.figures.kmeans.shared.voronoi import draw_cells
from bunya.kit import html
from bunya.kit.bridge import Figure, Goal, Prediction
from bunya.kit.challenge import Challenge
from bunya.kit.controls import Control, Menu, Setting, Slider, Stepper, Switch
from bunya.kit.figure import Layout, Stop
from bunya.kit.gestures import numbered
from bunya.kit.memory import remember
from bunya.kit.numbers import measure, short
from bunya.kit.plot import Axis, Panel, whole_ticks
from bunya.kit.progress import draw_progress
from bunya.kit.scatter import Scatter
from bunya.kit.state import Patch, Real, Seed, Step, next_seed
from bunya.kit.templates import render
from bunya.kit.theme import INK, cluster_color
from bunya.kit.view import Action, Handle, Readout, Section, View
from bunya.locales import N_, _
from bunya.refusal import Refusal

MOST_CLUSTERS = 100
MOST_LISTED = 12
INITS = {"rows": N_("Random rows"), "labels": N_("Random labels"), "plusplus": N_("k-means++")}
LINES = (
    N_("Place K centroids."),
    N_("Assign each point to its nearest centroid."),
    N_("If no point changed, stop."),
    N_("Update each centroid to its mean, and go to 2."),
)
RESTART = ("centroids", "step")
TRAPPED: Patch = {"centroids": ((1, 1), (2, 4), (8, 4))}

Centroid = Annotated[tuple[Real, ...], Field(min_length=1, max_length=MOST_COLUMNS)]


def _as_rows(centroids: object) -> object:
    """On a line, a centroid may be given as a bare number."""
    if isinstance(centroids, list | tuple):
        return [[each] if isinstance(each, int | float) else each for each in centroids]
    return centroids


@cache
def _groups() -> Table:
    return shapes.blobs([(2, 2.6), (6.4, 6.6), (8.4, 2.2)], 30, 0.95, seed=2)


@remember
def _drawn_start(points: Floats, k: int, init: str, seed: int) -> tuple[Floats, Ints | None]:
    if init == "labels":
        labels = starts.random_labels(len(points), k, 1, seed)[0]
        offsets, origin = lloyd.centred(points)
        return lloyd.update(offsets, labels, k) + origin, labels
    rows = (
        starts.random_rows(len(points), k, 1, seed)
        if init == "rows"
        else starts.plus_plus(points, k, 1, seed)
    )
    return points[rows[0]], None


class KMeans(ClusterState):
    k: Annotated[
        int | None, Field(ge=1, le=MOST_CLUSTERS), Slider(N_("Clusters, K"), 1, 8, resets=RESTART)
    ] = None
    init: Annotated[
        Literal["rows", "labels", "plusplus"], Menu(N_("Draw the start by"), INITS, resets=RESTART)
    ] = "rows"
    centroids: Annotated[
        Annotated[tuple[Centroid, ...], Field(min_length=1, max_length=MOST_CLUSTERS)] | None,
        BeforeValidator(_as_rows),
        Control(N_("Starting centroids")),
    ] = None
    standardize: Annotated[bool, Switch(N_("Standardise the columns"), resets=RESTART, folded=True)] = False
    seed: Seed = 37
    step: Annotated[Step, Stepper(stride=2)] = 0

    def example(self) -> Table:
        return _groups()

    def start(self) -> tuple[Floats, Ints | None]:
        """The starting centroids, and the labels whose means they are, if they came from labels."""
        points = self.prepared().rows
        if self.centroids is None:
            return _drawn_start(points, clusters(points, self.k), self.init, self.seed)
        given = self.centroids
        if points.shape[1] == len(given) == 1:  # a link reads 0,10 as one row
            given = tuple((place,) for place in given[0])
        k = clusters(points, self.k or len(given))
        if len(given) != k or any(len(row) != points.shape[1] for row in given):
            message = _(
                "Give one row for each cluster and one number for each column: {k} × {width}.",
                k=k,
                width=points.shape[1],
            )
            raise Refusal(message, "centroids")
        return np.array(given), None

    def moment(self) -> Moment:
        table = self.prepared()
        return Moment.of(table, run_from(table.rows, *self.start()), self.step)

    def pinned(self) -> Patch:
        return {"centroids": self.start()[0].tolist()}


def _holding(axis: Axis, places: Floats) -> Axis:
    """The axis, widened if a starting centroid lies beyond it."""
    if axis.low <= places.min() and places.max() <= axis.high:
        return axis
    return Axis.around([axis.low, axis.high, *places], axis.title, 0.03)


def _thinned(last: int, most: int) -> Ints:
    """Indices up to `last`: all of the early ones, where most happens, and a few of the rest."""
    return np.union1d(np.arange(min(last, most)), np.linspace(0, last, most // 2).astype(np.int64))


def _has_cells(scatter: Scatter) -> bool:
    return len(set(scatter.columns)) == len(scatter.table.columns)


def _points_panel(scatter: Scatter, now: Moment) -> Panel:
    panel = scatter.panel(_("Points, centroids and cells") if _has_cells(scatter) else _("The points"))
    x, y = scatter.place(now.run.offsets[2 * _thinned(now.step // 2, 20)] + now.run.origin)
    panel.x, panel.y = _holding(panel.x, x[0]), _holding(panel.y, y[0])
    if _has_cells(scatter):
        draw_cells(panel, x[-1], y[-1])
    scatter.draw(panel, now.labels if now.assigned else None)
    refill = now.step % 2 == 0  # its few points are ringed even if the sample leaves them out
    changed = scatter.table.rows[now.changed if refill else np.intersect1d(now.changed, scatter.rows)]
    ring = 32 if refill else scatter.size + 7  # wide enough to show around the centroid that lands there
    panel.rings(*scatter.place(changed), ring, width=1.5)
    panel.trails(x, y)
    panel.dots(x[:-1], y[:-1], INK, 5, edge_width=0)
    draw_centroids(panel, x[-1], y[-1])
    return panel


def _inertia_panel(now: Moment) -> Panel:
    inertias, last = now.run.inertias, now.run.last
    ticks = whole_ticks(range(0, last + 1, 2 if last > 3 else 1)) if last < 10 else None
    highest = float(inertias.max()) or 1.0
    across = Axis(-0.08 * last, 1.08 * last, _("Half-step"), ticks)
    panel = Panel(_("Inertia"), across, Axis(-0.03 * highest, 1.06 * highest))
    draw_progress(panel, inertias, _thinned(last, 60), now.step)
    return panel


def _algorithm(now: Moment) -> Markup:
    current = 0 if now.step == 0 else 2 if now.converged else 1 if now.step % 2 else 3
    return render("kmeans/kmeans/algorithm.html", lines=[_(line) for line in LINES], current=current)


def _narrate(now: Moment) -> str:
    if now.converged:
        text = _(
            "No point changes cluster, so the run stops, with inertia {value}.", value=short(now.inertia, 5)
        )
        if len(now.centroids) > 1 and now.inertia > 0:
            text += " " + _("It never rose on the way, but another start may end elsewhere.")
        return text
    fall = now.run.inertias[max(now.step - 1, 0)] - now.inertia
    if fall <= 1e-9 * now.inertia:
        return now.narrate()
    return now.narrate() + " " + _("The inertia falls by {fall}.", fall=short(fall))


def _two_objectives(now: Moment) -> Section:
    k = len(now.centroids)
    points = now.table.rows - now.run.origin
    sizes = lloyd.sizes(now.labels, k)
    own, about_mean = (
        np.bincount(now.labels, lloyd.squared_distances(points, centres, now.labels), k)
        for centres in (now.run.offsets[now.step], lloyd.update(points, now.labels, k))
    )
    rows = [
        [
            html.colored(str(c + 1), cluster_color(c)),
            sizes[c],
            *(measure(number, 3) for number in (own[c], 2 * sizes[c] * about_mean[c], 2 * about_mean[c])),
        ]
        for c in range(min(k, MOST_LISTED))
    ]
    rows.append([_("All clusters"), len(points), measure(own.sum(), 3), "", measure(2 * about_mean.sum(), 3)])
    header = [_("Cluster"), _("Size"), _("Inertia"), _("Sum over pairs"), "W"]
    rule = _(
        "Inertia adds the squared distances to the centroids. W adds those between a cluster's ordered pairs "
        "and divides by its size, so that a large cluster is not charged for its number of pairs. "
        "Whenever the centroids are the means, W is twice the inertia."
    )
    return Section(_("The two objectives"), html.paragraph(rule) + html.table(header, rows))


def _why_it_stops(n: int, k: int) -> Section:
    reason = _("The inertia keeps falling, so no partition comes back, and there are only finitely many:")
    if (power := partitions.log10_count(n, k)) is None:
        count = rf"\le K^n = {k}^{{{n}}}"
    else:
        size = rf"10^{{{power:.0f}}}" if power > 6 else f"{10**power:.0f}"
        count = rf"\approx \frac{{K^n}}{{K!}} = \frac{{{k}^{{{n}}}}}{{{k}!}} \approx {size}"
    return Section(_("Why it must stop"), html.paragraph(reason) + html.formulas(count))


def _start_menu(state: KMeans) -> Setting:
    methods = {name: _(label) for name, label in INITS.items()}
    if state.centroids is None:
        return Setting(options=methods)
    return Setting("", options={**methods, "": _("Placing by hand")})


def view(state: KMeans) -> View:
    now = state.moment()
    n, k = len(now.table), len(now.centroids)
    scatter = Scatter.of(now.table, state.drawn())
    start = zip(*scatter.place(now.run.offsets[0] + now.run.origin), strict=True)
    return View(
        values={
            "centroids": now.centroids,
            "labels": now.labels,
            "inertia": now.inertia,
            "w": 2 * now.inertia,
            "changed": len(now.changed),
            "sizes": lloyd.sizes(now.labels, k),
            "inertias": now.run.inertias,
            "iterations": now.run.iterations,
            "converged": now.converged,
            "log10_partitions": partitions.log10_count(n, k),
        },
        panels=[_points_panel(scatter, now), _inertia_panel(now)],
        handles=[
            Handle(
                f"centroid-{c}",
                _("Starting centroid {number}", number=c + 1),
                x,
                y,
                0,
                scatter.moves,
                cluster_color(c),
            )
            for c, (x, y) in enumerate(start)
        ],
        editable=scatter.editable(),
        settings={
            "k": Setting(k, high=max(starts.distinct(now.table.rows, 8), k)),
            "init": _start_menu(state),
            "step": now.stepper(),
        },
        board=_algorithm(now),
        readouts=[*now.objectives(), Readout("changed", _("Changed cluster"), f"{len(now.changed):,}")],
        actions=[
            Action(
                _("Draw a new start"),
                {"seed": next_seed(state.seed), "centroids": None, "k": k if state.centroids else state.k},
            )
        ],
        narration=_narrate(now),
        note=scatter.note,
        work=[_two_objectives(now), _why_it_stops(n, k)],
    )


def drag_centroid(state: KMeans, handle: str, x: float, y: float) -> Patch:
    start = state.start()[0].copy()
    moved = numbered(handle, len(start), "centroid")[1]
    for column, place in zip(state.drawn(), (x, y), strict=False):
        start[moved, column] = place
    return {"centroids": start.tolist()}


def program(state: KMeans) -> dict[str, Any]:
    return state.moment().program()


def tour() -> list[Stop]:
    return [
        Stop(_("Start from three random rows"), {}),
        Stop(_("Assign: each point joins the nearest centroid"), {"step": 1}),
        Stop(_("Update: each centroid moves to its mean"), {"step": 2}),
        Stop(_("Assign again: some points change cluster"), {"step": 3}),
        Stop(_("Repeat until no point changes"), {"step": -1}),
        Stop(_("Another start, and a worse optimum"), {**TRAPPED, "step": -1}),
        Stop(
            _("An empty cluster takes the farthest point"), {"centroids": ((2, 3), (7, 4), (0, 9)), "step": 2}
        ),
    ]


def challenges() -> list[Challenge]:
    return [
        Goal(
            id="trap",
            task=_("Drag the three starting centroids so that the run ends with two of them in one group."),
            start={"step": -1},
            hint=_("Put two rings in the group on the left, and the third between the other two groups."),
            explanation=_(
                "Each half-step only improves what is there. None can carry a spare centroid to where it is needed."
            ),
            reached=lambda state, values: (
                len(values["centroids"]) == 3
                and not state.standardize
                and values["inertias"][-1] > 1.5 * view(KMeans(step=-1)).values["inertia"]
            ),
            solution=TRAPPED,
        ),
        Prediction(
            id="more",
            task=_("There are three groups. What happens to the final inertia with a fourth centroid?"),
            start={"step": -1},
            options={"lower": _("It gets lower"), "higher": _("It gets higher")},
            reveal={"k": 4},
            answer=lambda values: (
                "lower" if values["inertia"] < view(KMeans(step=-1)).values["inertia"] else "higher"
            ),
            hint=_("Inertia knows nothing of groups, only of distances to the nearest centroid."),
            explanation=_(
                "Splitting a real group shortens distances too, so low inertia does not mean the right K."
            ),
        ),
    ]


FIGURE = Figure(
    id="kmeans",
    lesson="kmeans",
    place=1,
    title=N_("Lloyd's algorithm, half a step at a time"),
    summary=N_("Assign the points, move the centroids, and repeat: the inertia never rises."),
    prompt=N_("Step forward to see assign and update take turns. Drag the rings to change the start."),
    about=N_(
        "k-means looks for K centroids with the least inertia: the sum of squared distances from each point "
        "to its centroid. Lloyd's algorithm takes turns. With the centroids fixed, the best cluster for a "
        "point is the nearest; with the clusters fixed, the best centroid is the mean. Neither half-step can "
        "raise the inertia, and partitions are finite, so it must stop, though there are far too many to try "
        "and it may stop short of the best. A tie goes to the lower centroid, and an empty cluster takes the "
        "point farthest from its own centroid."
    ),
    state=KMeans,
    view=view,
    tour=tour,
    challenges=challenges,
    main="step",
    layout=Layout("aab", "a/a/b", phone_height=440),
    drag=drag_centroid,
    program=program,
    per_row=("labels",),
)
