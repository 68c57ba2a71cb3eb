"""Converged is not correct."""

from dataclasses import dataclass
from functools import cache
from typing import Annotated, Any, Literal, NamedTuple

import numpy as np
from markupsafe import Markup
from pydantic import BeforeValidator, Field

from bunya.algorithms import lloyd, partitions
from bunya.algorithms.arrays import Floats, Ints, by_first_row
from bunya.data.fixed import numeric
from bunya.figures.kmeans.shared.centroids import draw_centroids
from bunya.figures.kmeans.shared.lloyd_step import Moment, run_from
from bunya.kit import html
from bunya.kit.bridge import Figure, Goal, Prediction
from bunya.kit.challenge import Challenge
from bunya.kit.controls import Choice, NumberList, Setting, Stepper
from bunya.kit.figure import Layout, Stop
from bunya.kit.gestures import numbered
from bunya.kit.numbers import measure, percent, short
from bunya.kit.only_example import ONLY_EXAMPLE
from bunya.kit.plot import Axis, Panel, whole_ticks
from bunya.kit.state import Patch, Real, Seed, State, Step, next_seed
from bunya.kit.theme import FAINT, INK, MUTED, RED, cluster_color, cluster_marks, fade
from bunya.kit.view import Action, Handle, Readout, Section, View
from bunya.locales import N_, _

K = 3
STUCK = (0, 0, 0, 0, 0, 1, 2)
STARTS = {"stuck": N_("Stuck"), "best": N_("Best"), "random": N_("Random")}
LINE = Axis(-1.5, 23.5, ticks={})
NUDGES = (0, 0, 0, -0.25, 0.25, -0.25, 0.25)  # keep neighbouring two-digit numbers apart
LANES = (0.78, 0.86, 0.94)  # of the handles, which would otherwise cover one another


class Band(NamedTuple):
    """The heights of one drawing of the line."""

    bottom: float
    points: float
    top: float


THIS_RUN, THE_BEST = Band(0.4, 0.6, 1), Band(0, 0.21, 0.36)


class Optimum(NamedTuple):
    labels: Ints
    w: float
    starts: int  # that end here


@dataclass(frozen=True)
class Census:
    """Every assignment of the seven points, and where Lloyd's algorithm goes from each."""

    assignments: int
    starts: Ints  # the assignments that use all three labels
    best: Ints
    best_w: float
    optima: list[Optimum]  # best first
    best_w_by_k: list[float]


@cache
def census() -> Census:
    points = numeric("seven").rows
    every = partitions.every_assignment(len(points), K)
    scores = partitions.within(points, every, K)
    starts = every[lloyd.sizes(every, K).all(axis=1)]
    ends = lloyd.finish(points, lloyd.update(points, starts, K)).labels
    together = (ends[:, :, None] == ends[:, None]).reshape(len(ends), -1)  # whatever the labels are called
    _pairs, first, counts = np.unique(together, axis=0, return_index=True, return_counts=True)
    found = [by_first_row(ends[one].astype(np.int64)) for one in first]
    optima = [
        Optimum(labels, float(partitions.within(points, labels, K)), int(count))
        for labels, count in zip(found, counts, strict=True)
    ]
    optima.sort(key=lambda optimum: (optimum.w, -optimum.starts))
    by_k = [partitions.least_on_a_line(points, k) for k in range(1, len(points) + 1)]
    return Census(len(every), starts, every[scores.argmin()], float(scores.min()), optima, by_k)


def _as_numbers(centroids: object) -> object:
    """A centroid may be given as a row of one number, as in the other k-means figures."""
    if isinstance(centroids, list | tuple):
        return [each[0] if isinstance(each, list | tuple) and len(each) == 1 else each for each in centroids]
    return centroids


class Trap(State):
    start: Annotated[
        Literal["stuck", "best", "random"],
        Choice(N_("Starting labels"), STARTS, resets=("centroids", "step")),
    ] = "stuck"
    centroids: Annotated[
        Annotated[tuple[Real, ...], Field(min_length=K, max_length=K)] | None,
        BeforeValidator(_as_numbers),
        NumberList(N_("Starting centroids"), folded=True),
    ] = None
    seed: Seed = 0
    step: Annotated[Step, Stepper(stride=2)] = -1
    dataset: Annotated[Literal["seven"], ONLY_EXAMPLE] = "seven"

    def run(self) -> lloyd.Run:
        points, known = numeric("seven").rows, census()
        if self.centroids:
            return run_from(points, np.array(self.centroids)[:, None], None)
        drawn = known.starts[int(np.random.default_rng(self.seed).random() * len(known.starts))]
        labels = {"stuck": np.array(STUCK), "best": known.best, "random": drawn}[self.start]
        return run_from(points, lloyd.update(points, labels, K), labels)


def _draw_band(panel: Panel, band: Band, centroids: Floats, labels: Ints | None) -> None:
    """The seven points, on the stretch of line that is nearest to each centroid."""
    x = numeric("seven").rows[:, 0]
    places, owners, ranks = np.unique(centroids, return_index=True, return_inverse=True)
    edges = np.concatenate([[LINE.low], (places[1:] + places[:-1]) / 2, [LINE.high]])
    for cluster, rank in enumerate(ranks):
        end = edges[rank + (owners[rank] == cluster)]  # of centroids in one place, the lowest takes all
        panel.boxes(edges[rank], band.bottom, end, band.top, fade(cluster_color(cluster), 0.11))
    y = np.full(len(x), band.points)
    panel.line([LINE.low, LINE.high], y[:2], FAINT, 1.5)
    colors, shapes = cluster_marks([-1] * len(x) if labels is None else labels.tolist())
    panel.dots(x, y, colors, 12, shapes, name=_("Points"))
    panel.labels(x + NUDGES, y, [short(value) for value in x], MUTED, "bottom center", size=12, gap=15)
    draw_centroids(panel, centroids, [band.points + 0.08] * K, 12)


def _line_panel(now: Moment, trapped: bool) -> Panel:
    known, points = census(), now.table.rows
    panel = Panel(_("Seven points, three clusters"), LINE, Axis(0, 1, ticks={}))
    start, centroids = now.run.centroids[0, :, 0], now.centroids[:, 0]
    _draw_band(panel, THE_BEST, lloyd.update(points, known.best, K)[:, 0], known.best)
    for c in range(K):
        heights = [LANES[c], THIS_RUN.points + 0.08]
        panel.line([start[c], centroids[c]], heights, cluster_color(c), 1.5, "dot")
    _draw_band(panel, THIS_RUN, centroids, now.labels if now.assigned else None)
    moved = points[now.changed, 0]
    panel.rings(moved, np.full(len(moved), THIS_RUN.points), 19, width=1.5)
    captions = [
        _("This run: {name} = {value}", name=now.w_name, value=short(2 * now.inertia, 4)),
        _("Best of all {count}: W = {value}", count=known.assignments, value=short(known.best_w, 4)),
    ]
    heights = [THIS_RUN.bottom + 0.045, THE_BEST.bottom + 0.045]
    panel.labels([LINE.at(0.5)] * 2, heights, captions, [RED if trapped else INK, INK], "middle center", 14)
    return panel


def _by_k_panel() -> Panel:
    best = census().best_w_by_k
    ks = list(range(1, len(best) + 1))
    across = Axis(0.4, len(best) + 0.6, "K", whole_ticks(ks), grid_lines=False)
    panel = Panel(_("Best W for each K"), across, Axis(-0.06 * best[0], 1.16 * best[0], ticks={0: ""}))
    panel.line(ks, best, MUTED, 2)
    panel.dots(ks, best, INK, [13 if k == K else 8 for k in ks], name=_("Best W for each K"))
    sides = ["middle right", "top right", *["top center"] * (len(ks) - 2)]
    places = [k + 0.2 * (k == K) for k in ks]  # clear of the line, which falls steeply there
    panel.labels(places, best, [short(w) for w in best], INK, sides, size=12, gap=10)
    return panel


def _spelt(labels: Ints) -> Markup:
    x = numeric("seven").rows[:, 0]
    groups = (" ".join(short(value) for value in x[labels == cluster]) for cluster in range(K))
    return Markup('<span dir="ltr" class="partition">{}</span>').format(" | ".join(groups))


def _optima_table(reached: int | None) -> Markup:
    known = census()
    rows = [
        (_spelt(optimum.labels), short(optimum.w, 4), percent(optimum.starts / len(known.starts), 1))
        for optimum in known.optima
    ]
    return html.table([_("Where runs end"), "W", _("Starts")], rows, reached)


def _narrate_end(now: Moment, reached: int) -> str:
    known = census()
    if reached == 0:
        return _(
            "No point changes cluster, so the run stops at W = {w}. This time it is the best of all {count} "
            "assignments, but only trying them all could show that.",
            w=short(known.best_w, 4),
            count=known.assignments,
        )
    return _(
        "Every point is already with its nearest centroid, so the run stops at W = {w}. It has converged, "
        "yet its W is {ratio} times the best, {best}.",
        w=short(2 * now.inertia, 4),
        ratio=short(2 * now.inertia / known.best_w),
        best=short(known.best_w, 4),
    )


def _pair_sums(now: Moment) -> Section:
    """W of the clusters shown, from its definition."""
    lines, terms = [], []
    for cluster in np.unique(now.labels).tolist():
        x = now.table.rows[now.labels == cluster, 0]
        pairs, name = ((x[:, None] - x) ** 2).sum(), html.tint(f"W_{cluster + 1}", cluster_color(cluster))
        terms.append(pairs / len(x))
        members = ", ".join(short(value) for value in x)
        lines.append(rf"\{{{members}\}}\!: {name} = \frac{{{pairs:.0f}}}{{{len(x)}}} = {short(terms[-1], 5)}")
    total = f"W = {' + '.join(short(term, 5) for term in terms)} = {short(sum(terms), 5)}"
    rule = _("For each cluster, add the squared distances between its ordered pairs and divide by its size.")
    return Section(_("W of these clusters"), html.paragraph(rule) + html.formulas(*lines, total))


def view(state: Trap) -> View:
    known, run = census(), state.run()
    now = Moment.of(numeric("seven"), run, state.step)
    start, partition = run.centroids[0, :, 0], by_first_row(now.labels)
    matches = (i for i, optimum in enumerate(known.optima) if np.array_equal(optimum.labels, partition))
    reached = next(matches) if now.converged else None
    another = {"start": "random", "seed": next_seed(state.seed), "centroids": None}
    return View(
        values={
            "w": 2 * now.inertia,
            "inertia": now.inertia,
            "centroids": now.centroids[:, 0],
            "labels": now.labels,
            "converged": now.converged,
            "best_w": known.best_w,
            "assignments": known.assignments,
            "starts": len(known.starts),
            "optima": [
                {"w": w, "labels": labels, "count": count, "share": count / len(known.starts)}
                for labels, w, count in known.optima
            ],
            "best_w_by_k": known.best_w_by_k,
        },
        panels=[_line_panel(now, bool(reached)), _by_k_panel()],
        handles=[
            Handle(f"centroid-{c}", _("Starting centroid {number}", number=c + 1), x, LANES[c], 0, "x", color)
            for c, (x, color) in enumerate(
                zip(start.clip(LINE.low, LINE.high), map(cluster_color, range(K)), strict=True)
            )
        ],
        settings={
            "start": Setting("" if state.centroids else None),  # dragged centroids are none of the three
            "centroids": Setting(start.round(6)),
            "step": now.stepper(),
        },
        board=_optima_table(reached),
        readouts=[*now.objectives()[::-1], Readout("best_w", _("Best W"), measure(known.best_w))],
        actions=[Action(_("New random labels"), another)],
        narration=now.narrate() if reached is None else _narrate_end(now, reached),
        note=_(
            "The shares are of all {count} starting assignments that use three labels.",
            count=len(known.starts),
        ),
        work=[_pair_sums(now)],
    )


def drag_centroid(state: Trap, handle: str, x: float, y: float) -> Patch:
    start = list(state.centroids or state.run().centroids[0, :, 0].round(2).tolist())
    start[numbered(handle, K, "centroid")[1]] = x
    return {"centroids": start}


def program(state: Trap) -> dict[str, Any]:
    return Moment.of(numeric("seven"), state.run(), state.step).program()


def tour() -> list[Stop]:
    return [
        Stop(_("Converged, and far from the best"), {}),
        Stop(_("The best of all assignments"), {"start": "best"}),
        Stop(_("Random labels put the centroids near the middle"), {"start": "random", "step": 0}),
        Stop(_("Where those labels lead"), {"start": "random"}),
        Stop(_("Two centroids in one group: another trap"), {"centroids": (1, 3, 15)}),
    ]


def challenges() -> list[Challenge]:
    return [
        Goal(
            id="worse",
            task=_("Drag the starting centroids so that the run ends even worse than the stuck start."),
            hint=_("The stuck start spends two centroids on the right-hand group. Try another group."),
            explanation=_(
                "Two centroids share the left-hand group, and the third must cover all the rest. "
                "No half-step can carry a centroid across the gap."
            ),
            reached=lambda state, values: values["converged"] and values["w"] > view(Trap()).values["w"] + 1,
            solution={"centroids": (1, 3, 15)},
        ),
        Prediction(
            id="escape",
            task=_("10 and 11 are far from their centroid. Will the next assignment move them?"),
            start={"step": 0},
            options={"move": _("They will change cluster"), "stay": _("They will stay")},
            reveal={"step": -1},
            answer=lambda values: "stay" if tuple(values["labels"]) == STUCK else "move",
            hint=_("Compare the distance from 11 to each of the three centroids."),
            explanation=_(
                "Their own centroid is far, but the others are farther, and a point asks nothing else."
            ),
        ),
    ]


FIGURE = Figure(
    id="kmeans-trap",
    lesson="structure",
    place=3,
    title=N_("Converged is not correct"),
    summary=N_("k-means stops when nothing changes, which can be far from the best answer."),
    prompt=N_("Drag the rings to start the centroids elsewhere, and see where the run ends."),
    about=N_(
        "k-means looks for the clusters with the least W: in each cluster, the squared distances between "
        "ordered pairs, divided by the cluster's size. It takes turns assigning points and moving centroids, "
        "and stops when no point changes cluster. That is only a local optimum. With seven points every "
        "assignment can be tried; with real data it cannot, so run several starts and keep the best. The "
        "best W falls with every added cluster, down to zero, so the objective cannot choose K."
    ),
    state=Trap,
    view=view,
    tour=tour,
    challenges=challenges,
    main="start",
    layout=Layout("aaaaabb", "a/a/a/a/a/b/b/b", phone_height=430),
    drag=drag_centroid,
    program=program,
)
