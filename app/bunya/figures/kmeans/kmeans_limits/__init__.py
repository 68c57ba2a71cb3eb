"""Where k-means fails."""

from dataclasses import replace
from typing import Annotated, Any, Literal

import numpy as np
from pydantic import Field

from bunya.algorithms import lloyd
from bunya.algorithms.agreement import contingency
from bunya.algorithms.arrays import Ints
from bunya.data.table import Table
from bunya.figures.kmeans.kmeans_limits import kmeans_cases
from bunya.figures.kmeans.kmeans_limits import limits_words as words
from bunya.figures.kmeans.kmeans_limits.kmeans_cases import CASES
from bunya.figures.kmeans.kmeans_limits.rival_marks import draw_result
from bunya.figures.kmeans.kmeans_limits.rival_methods import METHODS, STARTS, Comparison, Result, clustered
from bunya.figures.kmeans.shared.centroids import ClusterState, clusters
from bunya.kit import html
from bunya.kit.bridge import Figure, Goal, Prediction
from bunya.kit.challenge import Challenge
from bunya.kit.controls import Choice, Control, Menu, Setting, Slider, Switch
from bunya.kit.figure import Layout, Stop
from bunya.kit.gestures import unknown_handle
from bunya.kit.numbers import fixed, measure, percent, short
from bunya.kit.plot import Panel
from bunya.kit.scatter import Scatter
from bunya.kit.state import Patch, Probability, Seed
from bunya.kit.theme import cluster_color
from bunya.kit.view import Handle, Readout, Section, View
from bunya.locales import N_, _

MOST_ROWS = 2000
MOST_K = 8
FARTHEST = 100  # that the outlier can be, along each axis

Coordinate = Annotated[float, Field(ge=-FARTHEST, le=FARTHEST)]


class Limits(ClusterState):
    dataset: Annotated[
        Literal["stretched", "curved", "sizes", "densities", "outlier", "scales"],
        Menu(
            N_("Case"),
            {key: case.name for key, case in CASES.items()},
            resets=("k", "outlier", "standardize"),
        ),
    ] = "stretched"
    amount: Annotated[Probability, Slider(N_("From fine to broken"), step=0.05, resets=("outlier",))] = 1.0
    method: Annotated[Literal["kmeans", "mixture", "single"], Choice(N_("Method"), METHODS, stacked=True)] = (
        "kmeans"
    )
    standardize: Annotated[bool, Switch(N_("Standardise the columns"))] = False
    k: Annotated[int | None, Field(ge=1, le=MOST_K), Slider(N_("Clusters, K"), 1, MOST_K)] = None
    outlier: Annotated[
        Annotated[tuple[Coordinate, ...], Field(min_length=2, max_length=2)] | None,
        Control(N_("Place of the outlier")),
    ] = None
    seed: Seed = 0

    def example(self) -> Table:
        place = (self.outlier[0], self.outlier[1]) if self.outlier else None
        return kmeans_cases.example(self.dataset, self.amount, place, self.seed)

    def shows(self, case: str) -> bool:
        return self.points is None and self.dataset == case

    def clusters(self) -> int:
        return clusters(self.prepared().rows, self.k, CASES[self.dataset].k)

    def result(self, method: str) -> Result:
        return clustered(self.prepared().rows, method, self.clusters(), self.seed)


def _truth(state: Limits, table: Table) -> Ints | None:
    """The true groups. The outlier is in none, and has −1."""
    return (
        np.append(table.truth[:-1], -1) if state.shows("outlier") and table.truth is not None else table.truth
    )


def _axes(state: Limits, table: Table) -> Panel:
    """Axes that hold the points at both ends of the slider."""
    if state.points is None and not state.shows("scales"):
        ends = [kmeans_cases.example(state.dataset, amount, None, state.seed) for amount in (0.0, 1.0)]
        rows = [(end.standardized() if state.standardize else end).rows for end in ends]
        table = replace(table, rows=np.vstack([table.rows, *rows]))
    elif state.shows("scales") and state.standardize:
        table = replace(table, columns=(_("Income, standardised"), _("Purchases, standardised")))
    panel = Scatter.of(table, state.drawn(), small=True).panel(
        "", pad=0.07 if state.shows("outlier") else 0.04
    )
    if not state.shows("scales"):
        return panel
    if state.drawn()[0] == 0 and not state.standardize:
        panel.x = kmeans_cases.income_axis(state.amount, panel.x.title)
    return replace(panel, equal=False)


def _true_inertia(table: Table, truth: Ints) -> float:
    """The inertia of the true groups, with the outlier in the group where it costs least."""
    k = int(truth.max()) + 1
    partitions = np.where(truth < 0, np.arange(k)[:, None], truth)
    return float(lloyd.inertia(table.rows, lloyd.update(table.rows, partitions, k), partitions).min())


def _narrate(state: Limits, result: Result, score: Comparison | None, true_inertia: float | None) -> str:
    case = CASES[state.dataset]
    if result.labels is None:
        return words.collapsed()
    if score is None or true_inertia is None:
        text = words.against_kmeans(state.method, score)
    elif state.clusters() != case.k:
        text = _("The true groups number {count}, which is not this K.", count=case.k)
    elif result.kmeans is None:
        text = f"{words.against_truth(state.method, score)} {words.rival(state.method, result.labels, score)}"
    elif state.shows("scales") and state.standardize:
        equal = _("Standardised, both columns count equally, whatever the unit of income.")
        text = f"{words.against_truth(state.method, score)} {equal}"
    else:
        why = words.kmeans(_(case.cause), score, result.kmeans.inertia, true_inertia)
        text = f"{words.against_truth(state.method, score)} {why}"
    if result.fit and not result.fit.converged:
        text += " " + _(
            "EM was stopped at iteration {count}, before it converged.", count=result.fit.iterations
        )
    return text


def _overlap(labels: Ints, reference: Ints, against_truth: bool) -> Section:
    counts = contingency(reference[reference >= 0], labels[reference >= 0])
    names = [html.colored(str(number + 1), cluster_color(number)) for number in range(max(counts.shape))]
    corner = _("True group") if against_truth else _(METHODS["kmeans"])
    rows = [(name, *row) for name, row in zip(names, counts.tolist(), strict=False)]
    return Section(
        _("Points by group and cluster found"), html.table([corner, *names[: counts.shape[1]]], rows)
    )


def _note(state: Limits) -> str:
    notes = [_("Agreement is the adjusted Rand index: 1 for the same clusters, about 0 for chance.")]
    if state.shows("outlier"):
        notes.append(_("Drag the outlier, which is not counted."))
    return " ".join(notes)


def _settings(state: Limits) -> dict[str, Setting]:
    own = state.points is not None
    amount = (
        f"${short(kmeans_cases.income_unit(state.amount))}"
        if state.shows("scales")
        else percent(state.amount)
    )
    return {
        "dataset": Setting(hidden=own),
        "amount": Setting(text=amount, hidden=own),
        "k": Setting(
            state.clusters(), high=clusters(state.table().rows, None, MOST_K), hidden=not (own or state.k)
        ),
    }


def view(state: Limits) -> View:
    table = state.prepared()
    truth = _truth(state, table)
    kmeans = state.result("kmeans").numbered_like(None if truth is None else truth.clip(0))
    reference = truth if truth is not None else None if state.method == "kmeans" else kmeans.labels
    result = kmeans
    if state.method != "kmeans" and reference is not None:
        result = state.result(state.method).numbered_like(reference.clip(0))
    score, work = None, []
    if reference is not None and result.labels is not None:
        score = Comparison.of(result.labels, reference)
        work = [_overlap(result.labels, reference, truth is not None)]
    inertia = kmeans.kmeans.inertia if kmeans.kmeans else np.nan
    true_inertia = None if truth is None else _true_inertia(table, truth)

    groupings = [each.labels for each in (kmeans, result) if each.labels is not None]
    scatter = Scatter.of(replace(table, note=_note(state)), state.drawn(), *groupings, small=True)
    axes = _axes(state, table)
    if truth is None and reference is not None:
        left = replace(axes.copy(), title=_(METHODS["kmeans"]))
        draw_result(left, scatter, kmeans)
    else:
        left = replace(axes.copy(), title=_("The points") if truth is None else _("The true groups"))
        scatter.draw(left, truth)
    right = replace(axes.copy(), title=_(METHODS[state.method]))
    draw_result(right, scatter, result)

    agreement, misplaced = (score.agreement, score.misplaced) if score else (None, None)
    x, y = scatter.place(table.rows[-1])
    readouts = [
        Readout("agreement", _("Agreement"), fixed(agreement)),
        Readout(
            "misplaced",
            _("Points that differ") if truth is None else _("Points misplaced"),
            fixed(misplaced, 0),
        ),
        Readout("inertia", _("Inertia of k-means"), measure(inertia)),
    ]
    if true_inertia is not None:
        readouts.append(Readout("true_inertia", _("Inertia of the truth"), measure(true_inertia)))
    return View(
        prompt=_("See whether another method agrees with k-means on your data.") * (state.points is not None),
        values={
            "k": state.clusters(),
            "rows": len(table),
            "labels": result.labels,
            "sizes": None if result.labels is None else np.bincount(result.labels),
            "truth": truth,
            "agreement": agreement,
            "misplaced": misplaced,
            "centroids": kmeans.centroids,
            "inertia": inertia,
            "true_inertia": true_inertia,
            "starts": STARTS,
            "collapsed": result.labels is None,
        },
        panels=[left, right],
        handles=[Handle("outlier", _("The outlier"), float(x), float(y))] if state.shows("outlier") else [],
        editable=scatter.editable(),
        settings=_settings(state),
        readouts=readouts,
        narration=_narrate(state, result, score, true_inertia),
        note=scatter.note,
        work=work,
    )


def drag_outlier(state: Limits, handle: str, x: float, y: float) -> Patch:
    if handle != "outlier" or not state.shows("outlier"):
        raise unknown_handle()
    return {"outlier": state.moved(state.table().rows[-1], x, y).clip(-FARTHEST, FARTHEST).round(2).tolist()}


def program(state: Limits) -> dict[str, Any]:
    table = state.prepared()
    return {
        "state": state,
        "table": state.table(),
        "truth": _truth(state, table),
        "centroids": state.result("kmeans").centroids,
        "fit": state.result(state.method).fit,
    }


def tour() -> list[Stop]:
    return [
        Stop(_("k-means cuts across stretched groups"), {}),
        Stop(_("While the groups are round, it works"), {"amount": 0}),
        Stop(_("A Gaussian mixture can stretch"), {"method": "mixture"}),
        Stop(_("A straight border cannot follow a curve"), {"dataset": "curved"}),
        Stop(_("Single linkage can follow it"), {"dataset": "curved", "method": "single"}),
        Stop(_("A large group is cut, and a small one swallowed"), {"dataset": "sizes"}),
        Stop(_("A wide group is cut, and two tight ones joined"), {"dataset": "densities"}),
        Stop(_("One outlier takes a whole cluster"), {"dataset": "outlier"}),
        Stop(_("Income in dollars drowns out the purchases"), {"dataset": "scales"}),
        Stop(_("Standardising gives both columns a say"), {"dataset": "scales", "standardize": True}),
    ]


def challenges() -> list[Challenge]:
    return [
        Goal(
            id="outlier",
            task=_("Move one point so that k-means puts the two groups in one cluster."),
            start={"dataset": "outlier", "amount": 0},
            hint=_("Twice as far costs four times as much."),
            explanation=_(
                "Once the outlier's squared distance costs more than joining the two groups, it gets a "
                "centroid to itself."
            ),
            reached=lambda state, values: (
                state.shows("outlier") and state.method == "kmeans" and sorted(values["sizes"]) == [1, 30]
            ),
            solution={"outlier": (14, 13)},
        ),
        Prediction(
            id="crescents",
            task=_("k-means fails on these crescents. Which method will recover them?"),
            start={"dataset": "curved"},
            options={"mixture": _(METHODS["mixture"]), "single": _(METHODS["single"])},
            reveal={"method": "single"},
            answer=lambda values: "mixture" if values["misplaced"] else "single",
            hint=_("Would an ellipse fit a crescent? Is there a gap between the two?"),
            explanation=_(
                "A crescent is no ellipse, but each is a chain of close points with a gap around it."
            ),
        ),
    ]


FIGURE = Figure(
    id="kmeans-limits",
    lesson="kmeans",
    place=4,
    title=N_("Where k-means fails"),
    summary=N_("It expects round, similar groups on one scale. Break each assumption in turn."),
    prompt=N_("Choose a case and slide it from fine to broken. Then try another method."),
    about=N_(
        "k-means gives each point to the nearest centroid, so it suits round groups of similar size and "
        "spread, with no outliers and with columns on one scale. The figure keeps the best of many starts: "
        "where that has less inertia than the true groups, the fault is in the objective and not in the "
        "search. A Gaussian mixture allows ellipses of any size, and single linkage follows any shape that "
        "has a gap around it; each fails in its own way. Categories and text have no Euclidean distance to "
        "offer, and no mean, so they need another method or must first be turned into meaningful numbers."
    ),
    state=Limits,
    view=view,
    tour=tour,
    challenges=challenges,
    main="amount",
    layout=Layout("ab", "a/b", phone_height=470),
    drag=drag_outlier,
    program=program,
    costly=True,
    most_rows=MOST_ROWS,
    per_row=("labels", "truth"),
)
