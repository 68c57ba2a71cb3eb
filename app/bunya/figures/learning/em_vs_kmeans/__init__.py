"""Nearer is not likelier."""

import math
from typing import Annotated, Any

import numpy as np
from markupsafe import Markup

from bunya.algorithms import em
from bunya.algorithms.arrays import Floats, Ints
from bunya.algorithms.two_groups import Split, best_split, borders, levelled
from bunya.data.table import Table
from bunya.figures.learning.em_vs_kmeans.label_rows import COLORS, PROBE, Verdict, Verdicts
from bunya.figures.learning.shared import em_words
from bunya.figures.learning.shared.mixture import MixtureState
from bunya.figures.learning.shared.mixture_curves import ceiling, densities
from bunya.kit import html
from bunya.kit.bridge import Figure, Goal, Prediction
from bunya.kit.challenge import Challenge
from bunya.kit.controls import Slider, Switch
from bunya.kit.figure import Layout, Stop
from bunya.kit.memory import remember
from bunya.kit.numbers import fixed, measure, position, responsibility, short
from bunya.kit.plot import Axis
from bunya.kit.state import Patch, Real
from bunya.kit.ticks import Ticks
from bunya.kit.view import Handle, Readout, Section, View, sentences
from bunya.locales import N_, _

LEVELS = {  # by the two switches, width and weight
    (False, False): N_("Distance alone"),
    (True, False): N_("With width"),
    (False, True): N_("With weight"),
    (True, True): N_("With both"),
}
FAR_LEFT = -2.6

_split = remember(best_split)


class EmVsKmeans(MixtureState):
    x: Annotated[Real | None, Slider(N_("Probe x"))] = None
    width: Annotated[bool, Switch(N_("Use each curve's own width"))] = True
    weight: Annotated[bool, Switch(N_("Use each curve's own weight"))] = True

    def probe(self) -> float:
        """By default the point on which EM differs most from k-means, or comes closest to differing."""
        if self.x is not None:
            self.require_near(self.x, "x")
            return self.x
        points = self.line().rows
        logs = em.log_weighted_densities(points, self.fit_of_two().mixture)
        dissent = (logs[1] - logs[0]) * np.where(_split(points[:, 0]).labels, -1, 1)
        return float(points[dissent.argmax(), 0])

    def pinned(self) -> Patch:
        return {"x": self.probe()}


def _shares(x: float, mixture: em.Mixture) -> Floats:
    return em.expect(np.array([[x]]), mixture)[0][:, 0]


def _likeliest(x: Floats, mixture: em.Mixture) -> Ints:
    labels: Ints = em.log_weighted_densities(x[:, None], mixture).argmax(axis=0)
    return labels


def _verdicts(
    table: Table, across: Axis, split: Split, mixture: em.Mixture, crossings: Floats
) -> list[Verdict]:
    halves = np.array([across.low, split.centroids.mean(), across.high])
    edges = np.array([across.low, *crossings.clip(across.low, across.high), across.high])
    sides = _likeliest((edges[:-1] + edges[1:]) / 2, mixture)
    verdicts = [
        Verdict(_("k-means"), split.labels, halves, np.arange(2)),
        Verdict(_("Mixture"), _likeliest(table.rows[:, 0], mixture), edges, sides),
    ]
    return verdicts if table.truth is None else [*verdicts, Verdict(_("Truth"), table.truth)]


def _reason(state: EmVsKmeans, mixture: em.Mixture, likelier: int) -> str:
    sigmas, weights = mixture.sigmas[:, 0], mixture.weights
    ratios = {
        "width": short(sigmas[likelier] / sigmas[1 - likelier]),
        "weight": short(weights[likelier] / weights[1 - likelier]),
    }
    if state.width and state.weight:
        return _("It is {width} times as wide as the other, and {weight} times as heavy.", **ratios)
    if state.width:
        return _("Width alone does that: it is {width} times as wide.", width=ratios["width"])
    return _("Weight alone does that: it is {weight} times as heavy.", weight=ratios["weight"])


def _narrate(state: EmVsKmeans, x: float, mixture: em.Mixture, distances: Floats, shares: Floats) -> str:
    if state.fit_of_two().status == em.Status.COLLAPSED:
        return _(
            "EM collapses on these points, so it has no fit to set against k-means. "
            "The curves are its last before the collapse."
        )
    nearer, likelier = int(distances.argmin()), int(shares.argmax())
    names = _("the left curve"), _("the right curve")
    words = {
        "x": position(x, state.line().rows.std()),
        "near": names[nearer],
        "likely": names[likelier],
        "share": responsibility(shares.max()),
    }
    if math.isclose(*shares):
        return _("At {x} the two curves are equally high, so each takes half of the responsibility.", **words)
    if math.isclose(*distances):
        return _(
            "At {x} the two means are equally near, yet {likely} takes {share} of the responsibility.",
            **words,
        )
    if nearer != likelier:
        text = _(
            "At {x}, {near} has the nearer mean, yet {likely} takes {share} of the responsibility.", **words
        )
        return f"{text} {_reason(state, mixture, likelier)}"
    text = _("At {x}, {near} has the nearer mean, and it takes {share} of the responsibility.", **words)
    if state.width or state.weight:
        return f"{text} {_('Here nearer and likelier agree.')}"
    return (
        f"{text} {_('With equal widths and weights the nearer always wins, which is the rule of k-means.')}"
    )


def _level_table(state: EmVsKmeans, levels: list[Floats]) -> Markup:
    header = [_("Responsibility"), *map(html.colored, (_("Left"), _("Right")), COLORS)]
    rows = [(_(name), *map(fixed, shares)) for name, shares in zip(LEVELS.values(), levels, strict=True)]
    return html.table(header, rows, current=list(LEVELS).index((state.width, state.weight)))


def _worked(x: float, mixture: em.Mixture, heights: Floats, shares: Floats) -> Section:
    blocks = []
    for c, color in enumerate(COLORS):
        h, r = (html.tint(f"{symbol}_{c + 1}", color) for symbol in "hr")
        z = (x - mixture.means[c, 0]) / mixture.sigmas[c, 0]
        blocks.append(
            html.formulas(
                rf"z = \frac{{x - \mu}}{{\sigma}} = {fixed(z, 4)}",
                rf"{h} = \frac{{{fixed(mixture.weights[c], 4)}}}{{{measure(mixture.sigmas[c, 0], 4)}\sqrt{{2\pi}}}}"
                rf"\, e^{{-z^2/2}} = {measure(heights[c])}",
                rf"{r} = \frac{{{h}}}{{h_1 + h_2}} = {fixed(shares[c])}",
            )
        )
    return Section(_("From distance to responsibility"), html.abreast(blocks))


def _two_fits(table: Table, split: Split, mixture: em.Mixture) -> Section:
    text = _(
        "Contiguous splits tried for k-means: {count}. The best has centroids {first} and {second}, and inertia "
        "{inertia}. EM fits these curves:",
        count=split.tried,
        first=measure(split.centroids[0]),
        second=measure(split.centroids[1]),
        inertia=measure(split.inertia),
    )
    return Section(_("The two fits"), html.paragraph(text) + em_words.parameter_table(table, mixture))


def view(state: EmVsKmeans) -> View:
    table, fit, x = state.line(), state.fit_of_two(), state.probe()
    points = table.rows[:, 0]
    split = _split(points)
    mixtures = {switches: levelled(fit.mixture, *switches) for switches in LEVELS}
    mixture = mixtures[state.width, state.weight]
    levels = [_shares(x, each) for each in mixtures.values()]
    distances, heights = np.abs(x - mixture.means[:, 0]), densities(np.array([x]), mixture)[:, 0]
    shares, crossings = _shares(x, mixture), borders(mixture)

    reach = Axis.around(points, pad=0.2)
    slider = Ticks.covering(reach.low, reach.high).setting(x)
    across = Axis.around(points, table.columns[0], pad=0.25)
    verdicts = _verdicts(table, across, split, mixture, crossings)
    top = 0.95 * max(ceiling(table, each[None]) for each in mixtures.values())
    drawing = Verdicts.of(table, across, top, verdicts, verdicts[-1].labels)
    drawing.centroids(split.centroids)
    drawing.strip.curves(mixture, summed=False)
    shown = min(max(x, across.low), across.high)
    drawing.probe(x, mixture, shares)

    kmeans_wrong, mixture_wrong = (
        None if table.truth is None else points[verdict.labels != table.truth] for verdict in verdicts[:2]
    )
    notes = [
        _("A red ring marks a point that the two methods label differently.")
        if table.truth is None
        else _("A red ring marks a misplaced point."),
        _("The upright bars are the k-means centroids."),
        _("EM was still moving at its cap on iterations.") if fit.status == em.Status.CAPPED else "",
        drawing.strip.note,
    ]
    return View(
        values={
            "x": x,
            "distances": distances,
            "weighted_densities": heights,
            "responsibilities": shares,
            "responsibilities_by_switch": dict(
                zip(("neither", "width", "weight", "both"), levels, strict=True)
            ),
            "kmeans_centroids": split.centroids,
            "kmeans_inertia": split.inertia,
            "kmeans_border": split.centroids.mean(),
            "kmeans_labels": split.labels,
            "kmeans_misplaced": kmeans_wrong,
            "splits": split.tried,
            "weights": fit.mixture.weights,
            "means": fit.mixture.means[:, 0],
            "sigmas": fit.mixture.sigmas[:, 0],
            "width_ratio": fit.mixture.sigmas.max() / fit.mixture.sigmas.min(),
            "log_likelihood": fit.log_likelihood,
            "collapsed": fit.status == em.Status.COLLAPSED,
            "mixture_borders": crossings,
            "mixture_labels": verdicts[1].labels,
            "mixture_misplaced": mixture_wrong,
        },
        panels=[drawing.strip.panel],
        handles=[Handle("x", _("Probe x"), shown, PROBE * top, moves="x", control="x")],
        editable=drawing.editable(),
        settings={"x": slider},
        board=_level_table(state, levels),
        readouts=[
            Readout("distances.0", _("To the left mean"), measure(distances[0]), COLORS[0]),
            Readout("distances.1", _("To the right mean"), measure(distances[1]), COLORS[1]),
            Readout("weighted_densities.0", _("Left height"), measure(heights[0]), COLORS[0]),
            Readout("weighted_densities.1", _("Right height"), measure(heights[1]), COLORS[1]),
        ],
        narration=_narrate(state, x, mixture, distances, shares),
        note=sentences(*notes),
        work=[_worked(x, mixture, heights, shares), _two_fits(table, split, fit.mixture)],
    )


def program(state: EmVsKmeans) -> dict[str, Any]:
    return {"table": state.line(), "state": state, "x": state.probe(), "fit": state.fit_of_two()}


def tour() -> list[Stop]:
    return [
        Stop(_("Nearer to one mean, likelier under the other"), {}),
        Stop(_("Distance alone sides with k-means"), {"width": False, "weight": False}),
        Stop(_("Give each curve its width back"), {"weight": False}),
        Stop(_("Far out, the wide curve wins on both sides"), {"x": FAR_LEFT}),
    ]


def challenges() -> list[Challenge]:
    return [
        Goal(
            id="beyond",
            task=_("Find a place to the left of both means where the right curve is the likelier."),
            hint=_("Which curve falls more slowly, far from its mean?"),
            explanation=_(
                "A narrow curve dies away quickly, so the wide one wins on both sides of it. "
                "A single k-means border could never do that."
            ),
            reached=lambda state, values: (
                values["x"] < values["means"][0] and values["responsibilities"][1] > 0.5
            ),
            solution={"x": FAR_LEFT},
        ),
        Prediction(
            id="neither",
            task=_("With width and weight both switched off, which points will the mixture misplace?"),
            options={"none": _("No point"), "same": _("The same as k-means"), "more": _("More than k-means")},
            reveal={"width": False, "weight": False},
            answer=lambda values: (
                "same"
                if values["mixture_misplaced"] == values["kmeans_misplaced"]
                else "more"
                if values["mixture_misplaced"]
                else "none"
            ),
            hint=_("The border will lie halfway between the two means."),
            explanation=_("All that is left is to ask which mean is nearer, and that is what k-means asks."),
        ),
    ]


FIGURE = Figure(
    id="em-vs-kmeans",
    lesson="learning",
    place=10,
    title=N_("Nearer is not likelier"),
    summary=N_(
        "k-means asks which centre is nearest. A mixture also asks how wide and how heavy each one is."
    ),
    prompt=N_("Drag the probe, then switch off width and weight to see what each adds."),
    about=N_(
        "k-means gives each point to the nearest centroid, so its border lies halfway between the two. On a line "
        "its optimum is found exactly, by trying every split. A mixture gives a point to the curve that is higher "
        "there, and a curve's height depends on its width and weight as well as on distance. With width off, both "
        "curves get their pooled σ; with weight off, one half each. The switches change only how points are "
        "judged, and leave the fitted means where they are."
    ),
    state=EmVsKmeans,
    view=view,
    tour=tour,
    challenges=challenges,
    main="x",
    layout=Layout(phone_height=360),
    program=program,
    per_row=("kmeans_labels", "mixture_labels"),
)
