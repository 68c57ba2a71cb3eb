"""Elbow and silhouette."""

from dataclasses import replace
from typing import Annotated, Any, Literal

import numpy as np
from pydantic import Field

from bunya.algorithms import choosing
from bunya.algorithms.arrays import Floats
from bunya.algorithms.choosing import Survey
from bunya.algorithms.starts import distinct
from bunya.data import shapes
from bunya.data.table import Table
from bunya.figures.kmeans.choose_k.silhouettes import draw_distances, silhouette_plot, worked
from bunya.figures.kmeans.shared.centroids import ClusterState, clusters
from bunya.kit import html
from bunya.kit.bridge import Figure, Goal, Prediction
from bunya.kit.challenge import Challenge
from bunya.kit.controls import Choice, Control, Setting, Slider, Switch
from bunya.kit.figure import Layout, Stop
from bunya.kit.memory import remember
from bunya.kit.numbers import fixed, measure, percent
from bunya.kit.plot import Axis, Panel, whole_ticks
from bunya.kit.scatter import Scatter
from bunya.kit.state import Patch, Seed
from bunya.kit.theme import INDIGO, INK, MUTED, fade
from bunya.kit.view import Handle, Readout, Section, Targets, View
from bunya.locales import N_, _

MOST_ROWS = 2000
MOST_K = 20
USUAL_LARGEST_K = 10
WEAK = 0.5  # Kaufman and Rousseeuw read a mean silhouette up to this as weak structure, or none
DATASETS = {"clear": N_("Clear groups"), "disagree": N_("Two groups, or three?"), "none": N_("No groups")}


@remember
def _generated(dataset: str, seed: int) -> Table:
    if dataset == "clear":
        return shapes.blobs([(2, 2), (8, 3.5), (2.5, 9), (8, 10.5)], 30, 0.95, seed)
    if dataset == "disagree":
        return shapes.blobs([(2, 2), (6.6, 2), (4.3, 13)], [50, 50, 20], 1.0, seed)
    return shapes.uniform(130, seed)


class ChooseK(ClusterState):
    k: Annotated[int | None, Field(ge=1, le=MOST_K), Slider(N_("Clusters, K"), 1, USUAL_LARGEST_K)] = None
    dataset: Annotated[
        Literal["clear", "disagree", "none"],
        Choice(N_("Data"), DATASETS, stacked=True, resets=("k", "point")),
    ] = "clear"
    point: Annotated[
        int | None, Field(ge=0, le=MOST_ROWS - 1), Control(N_("Row of the picked point, from 0"))
    ] = None
    standardize: Annotated[bool, Switch(N_("Standardise the columns"), folded=True)] = False
    seed: Seed = 0

    def example(self) -> Table:
        return _generated(self.dataset, self.seed)

    def pinned(self) -> Patch:
        return {"k": self.k or _surveyed(self)[1], "point": None}


def _starts(rows: Floats) -> int:
    return 40 if len(rows) <= 300 else 10


@remember
def _survey(rows: Floats, largest: int, seed: int) -> Survey:
    return choosing.survey(rows, distinct(rows, largest), _starts(rows), seed)


def _surveyed(state: ChooseK) -> tuple[Survey, int]:
    """Every K's clustering, and the K to show: by default, the silhouette's choice."""
    rows = state.prepared().rows
    asked = clusters(rows, state.k) if state.k else 0
    survey = _survey(rows, max(asked, USUAL_LARGEST_K), state.seed)
    return survey, asked or survey.peak or 1


def _picked(state: ChooseK, survey: Survey, scatter: Scatter) -> int:
    """By default, the point that fits worst at the silhouette's K, so it stays as K moves."""
    if state.point is None:
        scores = survey.silhouettes[(survey.peak or 1) - 1].scores
        return int(scatter.rows[scores[scatter.rows].round(6).argmin()])
    state.require_below(len(scatter.table), "point")
    return state.point


def _guides(survey: Survey, k: int) -> Panel:
    """Both curves on one scale, which inertia fits as a share of its value at K = 1."""
    largest = len(survey.inertias)
    ks, shares = np.arange(1, largest + 1), survey.inertias / (survey.inertias[0] or 1)
    ticks = whole_ticks(ks if largest <= 6 else ks[1 :: 2 if largest <= 12 else 4])
    floor = float(np.fmin.reduce(survey.means, initial=0))
    levels = Axis(floor - 0.24, 1.16, ticks={0: "0", 0.5: "0.5", 1: "1"})
    panel = Panel(_("Two guides"), Axis(0.4, largest + 0.8, "K", ticks, grid_lines=False), levels)
    panel.line([k, k], [levels.low, levels.high], fade(INK, 0.13), 12)
    panel.line(ks, shares, INK, 2)
    panel.dots(ks, shares, INK, 7, name=_("Share of the inertia at K = 1"))
    panel.line(ks, survey.means, INDIGO, 2)
    panel.dots(ks, survey.means, INDIGO, 8, "diamond", name=_("Mean silhouette"))
    for choice, curve, color in ((survey.elbow, shares, INK), (survey.peak, survey.means, INDIGO)):
        at = np.array([choice] if choice else [], dtype=np.int64)
        panel.rings(at, curve[at - 1], 17, color)
    _name_curves(panel, survey, shares)
    return panel


def _name_curves(panel: Panel, survey: Survey, shares: Floats) -> None:
    panel.labels([1], shares[:1], [_("inertia")], INK, "top right", gap=4)
    if not survey.peak:
        return
    height, largest = survey.means[survey.peak - 1], len(shares)
    if survey.peak > 0.45 * largest:
        x, y, side = float(largest), min(height + 0.02, 0.88), "top left"
    elif height > 0.86:  # above it is the name of the other curve
        x, y, side = survey.peak + 0.05 * largest, min(height, 0.94), "middle right"
    else:
        x, y, side = survey.peak, height + 0.02, "top right"
    panel.labels([x], [y], [_("silhouette")], INDIGO, side, gap=6)


def _narrate_k(survey: Survey, k: int, rows: int) -> str:
    if k == 1:
        return _("With one cluster there is no other to compare with, so the silhouette is undefined.")
    if k == rows:
        return _("Every point is a cluster of its own: inertia is 0, and the silhouette is undefined.")
    return _(
        "From K = {fewer} to K = {k}, inertia falls by {share} of its value at K = 1.",
        fewer=k - 1,
        k=k,
        share=percent((survey.inertias[k - 2] - survey.inertias[k - 1]) / survey.inertias[0], 1),
    )


def _still_rising(survey: Survey, rows: Floats) -> bool:
    """Whether the silhouette is highest at the last K tried, and the points could bear a larger one."""
    largest = len(survey.means)
    return survey.peak == largest and distinct(rows, largest + 1) > largest


def _narrate_guides(survey: Survey, groupless: bool, rising: bool) -> str:
    elbow, peak = survey.elbow, survey.peak
    if peak is None:
        return _("There are too few distinct points to compare values of K.")
    best = fixed(survey.means[peak - 1], 2)
    if rising:
        return _(
            "The silhouette is still rising at K = {peak}, the last K tried, where it is {best}. "
            "Its peak may lie further on.",
            best=best,
            peak=peak,
        )
    if groupless:
        return _(
            "These points have no groups, yet the silhouette still has a peak: {best}, at K = {peak}.",
            best=best,
            peak=peak,
        )
    if survey.means[peak - 1] <= WEAK:
        return _(
            "The silhouette peaks at K = {peak}, but at only {best}: weak evidence of clusters.",
            best=best,
            peak=peak,
        )
    if elbow is None:
        return _("Inertia shows no elbow, and the silhouette peaks at K = {peak}.", peak=peak)
    if elbow == peak:
        return _("The elbow and the silhouette's peak agree on K = {peak}.", peak=peak)
    return _(
        "The elbow says K = {elbow} and the silhouette says K = {peak}: knowledge of the subject must choose.",
        elbow=elbow,
        peak=peak,
    )


def _every_k(survey: Survey, k: int) -> Section:
    rows = [
        (each, measure(inertia), fixed(mean))
        for each, (inertia, mean) in enumerate(zip(survey.inertias, survey.means, strict=True), 1)
    ]
    return Section(
        _("Both guides at every K"), html.table(["K", _("Inertia"), _("Mean silhouette")], rows, k - 1)
    )


def view(state: ChooseK) -> View:
    table = state.prepared()
    survey, k = _surveyed(state)
    clustering, found, largest = survey.clusterings[k - 1], survey.silhouettes[k - 1], len(survey.inertias)
    labels = clustering.labels
    method = _(
        "Best of {starts} starts for each K. Inertia is drawn as a share of its value at K = 1.",
        starts=_starts(table.rows),
    )
    scatter = Scatter.of(replace(table, note=method), state.drawn(), small=True)
    point = _picked(state, survey, scatter)

    points = scatter.panel(_("The points"), pad=0.05)
    draw_distances(points, scatter, found, labels, point)
    scatter.draw(points, labels)
    points.dots(*scatter.place(table.rows[[point]]), fade(MUTED, 0), 19, edge=INK, edge_width=2.5)
    guides = _guides(survey, k)
    lowest = min(float(np.fmin.reduce(each.scores, initial=0)) for each in survey.silhouettes)

    groupless = state.points is None and state.dataset == "none"
    rising = _still_rising(survey, table.rows)
    narration = f"{_narrate_guides(survey, groupless, rising)} {_narrate_k(survey, k, len(table))}"
    if 1 < k < len(table) and np.isnan(found.own[point]):
        narration += " " + _("The ringed point is alone in its cluster, so it scores 0.")
    return View(
        values={
            "k": k,
            "inertia": clustering.inertia,
            "silhouette": found.mean,
            "point_silhouettes": found.scores,
            "labels": labels,
            "centroids": clustering.centroids,
            "inertias": survey.inertias,
            "silhouettes": survey.means,
            "elbow_k": survey.elbow,
            "silhouette_k": survey.peak,
            "starts": _starts(table.rows),
            "point": point,
            "a": found.own[point],
            "b": found.other[point],
            "s": found.scores[point],
        },
        panels=[points, guides, silhouette_plot(found, labels, point, lowest, largest)],
        handles=[Handle("k", _("Clusters, K"), k, guides.y.at(0.07), 1, "x", control="k")],
        picks=Targets(*scatter.xy, field="point", values=scatter.rows),
        editable=scatter.editable(),
        settings={"k": Setting(k, high=largest), "dataset": Setting(hidden=state.points is not None)},
        board=worked(found, labels, point),
        readouts=[
            Readout("inertia", _("Inertia"), measure(clustering.inertia)),
            Readout("silhouette", _("Mean silhouette"), fixed(found.mean), INDIGO),
            Readout("elbow_k", _("Elbow at K"), fixed(survey.elbow, 0)),
            Readout(
                "silhouette_k",
                _("Still rising at K") if rising else _("Peak at K"),
                fixed(survey.peak, 0),
                INDIGO,
            ),
        ],
        narration=narration,
        note=scatter.note,
        work=[_every_k(survey, k)],
    )


def program(state: ChooseK) -> dict[str, Any]:
    survey, k = _surveyed(state)
    return {"state": state, "table": state.table(), "centroids": survey.clusterings[k - 1].centroids}


def tour() -> list[Stop]:
    return [
        Stop(_("Both guides point to the four groups"), {}),
        Stop(_("Too few clusters: groups are lumped together"), {"k": 2}),
        Stop(_("Too many: inertia still falls, but so does the silhouette"), {"k": 7}),
        Stop(_("Here the silhouette sees two clusters"), {"dataset": "disagree"}),
        Stop(_("The elbow sees three in the same points"), {"dataset": "disagree", "k": 3}),
        Stop(_("With no groups at all, both still give an answer"), {"dataset": "none"}),
    ]


def _negative_example() -> Patch:
    survey = _surveyed(ChooseK())[0]
    scores = np.array([each.scores for each in survey.silhouettes[1:]])
    index, point = divmod(int(scores.argmin()), scores.shape[1])
    return {"k": index + 2, "point": point}


def challenges() -> list[Challenge]:
    return [
        Goal(
            id="negative",
            task=_("In the clear groups, choose a K and pick a point whose silhouette is negative."),
            hint=_("Cut a group in two with a large K, and look along the cut."),
            explanation=_(
                "On average this point is nearer to the points of another cluster than to those of its own, "
                "although its own centroid is the nearest."
            ),
            reached=lambda state, values: state.dataset == "clear" and (values["s"] or 0) < 0,
            solution=_negative_example(),
        ),
        Prediction(
            id="least",
            task=_("These points form four groups. Which K, from 1 to 10, has the least inertia?"),
            options={"4": "K = 4", "10": "K = 10"},
            reveal={"k": 10},
            answer=lambda values: str(1 + int(np.argmin(values["inertias"]))),
            hint=_("Can one more centroid leave any point farther from its nearest?"),
            explanation=_("Inertia falls with every added cluster, so its minimum cannot choose K."),
        ),
    ]


FIGURE = Figure(
    id="choose-k",
    lesson="kmeans",
    place=3,
    title=N_("Elbow and silhouette"),
    summary=N_("Two guides to the number of clusters, which can disagree and which always give an answer."),
    prompt=N_("Slide K along the two curves, and pick a point to see its silhouette worked out."),
    about=N_(
        "Inertia, the sum of squared distances to the centroids, falls with every added cluster, so we look "
        "for an elbow after which it falls slowly. The ring marks the K farthest below the straight line "
        "between the curve's ends; your eye may judge otherwise. A point's silhouette compares a, its mean "
        "distance to the rest of its cluster, with b, its mean distance to the nearest other cluster. A "
        "cluster of one scores 0, and the silhouette is undefined for K = 1 and K = n. Knowledge of the "
        "subject chooses K; these two guides only check it."
    ),
    state=ChooseK,
    view=view,
    tour=tour,
    challenges=challenges,
    main="k",
    layout=Layout("aaaaaaabbbbbbcccc", "aaaaa/bbbcc", phone_height=460),
    program=program,
    costly=True,
    most_rows=MOST_ROWS,
    per_row=("labels", "point_silhouettes"),
)
