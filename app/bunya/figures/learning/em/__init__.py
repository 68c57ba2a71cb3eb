"""Step through EM."""

from typing import Annotated, Any

import numpy as np
from pydantic import Field

from bunya.algorithms import em
from bunya.algorithms.agreement import matched
from bunya.algorithms.arrays import Floats, Ints
from bunya.figures.learning.shared import em_words
from bunya.figures.learning.shared.mixture import MixtureState
from bunya.figures.learning.shared.mixture_curves import ceiling, curve_grid, densities, peaks
from bunya.figures.learning.shared.mixture_runs import run_from
from bunya.figures.learning.shared.strip import Strip
from bunya.kit.bridge import Figure, Goal, Prediction
from bunya.kit.challenge import Challenge
from bunya.kit.controls import NumberList, Setting, Slider, Stepper, Switch, resolve_step
from bunya.kit.figure import Layout, Stop
from bunya.kit.gestures import numbered
from bunya.kit.numbers import fixed
from bunya.kit.progress import climb_panel
from bunya.kit.state import Patch, Real, Scale, Step
from bunya.kit.theme import INK, cluster_color, fade
from bunya.kit.view import Action, Handle, Readout, View
from bunya.locales import N_, _
from bunya.refusal import Refusal

MOST_COMPONENTS = 5
START = ("means", "sigmas", "weights")
WORSE: Patch = {"means": (3, 8)}
COLLAPSE: Patch = {"means": (3, 9.2), "sigmas": (3, 0.4)}
NARROW: Patch = {"means": (3, 7.1), "sigmas": (3, 0.15)}

EachComponent = Field(min_length=1, max_length=MOST_COMPONENTS)
Positives = Annotated[tuple[Scale, ...], EachComponent]


class Em(MixtureState):
    k: Annotated[
        int | None,
        Field(ge=1, le=MOST_COMPONENTS),
        Slider(N_("Components"), 1, MOST_COMPONENTS, resets=(*START, "step")),
    ] = None
    reveal: Annotated[bool, Switch(N_("Reveal the hidden labels"))] = False
    means: Annotated[
        Annotated[tuple[Real, ...], EachComponent] | None, NumberList(N_("Starting means"), folded=True)
    ] = None
    sigmas: Annotated[Positives | None, NumberList(N_("Starting σ"), folded=True)] = None
    weights: Annotated[Positives | None, NumberList(N_("Starting weights, in proportion"), folded=True)] = (
        None
    )
    step: Annotated[Step, Stepper(stride=2)] = 0

    def start(self) -> tuple[Floats, Floats, Floats]:
        """Weights, means and σ, each as given or by default."""
        given = {name: numbers for name in START if (numbers := getattr(self, name))}
        k = self.k or len(next(iter(given.values()), range(2)))
        for name, numbers in given.items():
            if len(numbers) != k:
                raise Refusal(_("Give one number for each component. There are {k}.", k=k), name)
        usual_means, usual_sigmas = self.usual_start(k)
        means, sigmas, weights = (
            np.array(given.get(name, usual), dtype=float)
            for name, usual in zip(START, (usual_means, usual_sigmas, np.ones(k)), strict=True)
        )
        x = self.line().rows[:, 0]
        self.require_near(means, "means")
        if not (np.abs(np.log10(sigmas / x.std())) <= 12).all():
            raise Refusal(_("Each σ must be within a factor of 1e12 of the data's."), "sigmas")
        return weights / weights.sum(), means, sigmas

    def pinned(self) -> Patch:
        _weights, means, sigmas = self.start()
        return {"means": means.tolist(), "sigmas": sigmas.tolist()}


def _draw_start(strip: Strip, start: em.Mixture) -> list[Handle]:
    panel, handles = strip.panel, []
    x = curve_grid(panel.x, start)
    tops = np.minimum(peaks(start), panel.y.at(0.94))
    for c, heights in enumerate(densities(x, start)):
        color, mean, sigma = cluster_color(c), start.means[c, 0], start.sigmas[c, 0]
        panel.line(x, np.where(np.abs(x - mean) < 3.1 * sigma, heights, np.nan), fade(color, 0.6), 1.5, "dot")
        shoulder = min(peaks(start)[c] * np.exp(-0.5), tops[c] * 0.75)
        handles += [
            Handle(f"mean-{c}", _("Starting mean {number}", number=c + 1), mean, tops[c], 0, "x", color),
            Handle(
                f"sigma-{c}", _("Starting σ {number}", number=c + 1), mean + sigma, shoulder, 0, "x", color
            ),
        ]
    return handles


def _draw_truth(strip: Strip, truth: Ints | None) -> None:
    """A ring about each point, in the colour of the component that really made it."""
    rows = strip.rows if truth is not None else strip.rows[:0]
    colors = [] if truth is None else [cluster_color(c) for c in truth[rows].tolist()]
    strip.panel.rings(strip.x[: len(rows)], strip.y[: len(rows)], 18, colors or INK)


def _presets() -> list[Action]:
    blank = {**dict.fromkeys(START), "k": None, "step": -1}
    presets = {_("Worse optimum"): WORSE, _("Collapse"): COLLAPSE, _("Narrow fit"): NARROW}
    return [Action(label, {**blank, **start}) for label, start in presets.items()]


def view(state: Em) -> View:
    table = state.line()
    weights, means, sigmas = state.start()
    run = run_from(table.rows, weights, means, sigmas)
    collapsed = run.status == em.Status.COLLAPSED
    last = max(2 * run.iterations + collapsed, 1)  # a collapse ends on the E step whose M step would fail
    step = resolve_step(state.step, last)
    iteration = step // 2
    mixture = run.mixtures[iteration]
    responsibilities = em.expect(table.rows, mixture)[0]
    # An M step moves the curves and leaves the colours as its E step set them.
    shares = (
        em.expect(table.rows, run.mixtures[iteration - 1])[0] if step and step % 2 == 0 else responsibilities
    )
    likeliest = responsibilities.argmax(axis=0)
    truth = None if table.truth is None else matched(table.truth, likeliest)
    recovered = None if truth is None else int((truth == likeliest).sum())

    top = ceiling(table, run.mixtures)
    if collapsed:  # room for the last few iterates would flatten all the others
        top = min(top, 2 * float(np.median(peaks(run.mixtures).max(axis=1))))
    strip = Strip.of(table, _("Weighted densities and their sum"), top)
    handles = _draw_start(strip, run.mixtures[0])
    strip.curves(mixture)
    _draw_truth(strip, truth if state.reveal else None)
    strip.points(shares if step else None)

    if step < last:
        narration = em_words.narrate(table, run, step, responsibilities)
    else:
        comparable = state.points is None and len(weights) == 2
        usual = run_from(table.rows, *Em().start()).log_likelihoods[-1] if comparable else None
        narration = em_words.narrate_end(run, responsibilities, usual)
    readouts = [
        Readout("iteration", _("Iteration"), str(iteration)),
        Readout("log_likelihood", _("Log-likelihood"), fixed(run.log_likelihoods[iteration])),
    ]
    note = strip.note
    if state.reveal and recovered is not None:
        note = _("The circle about each point has the colour of the component that really made it.")
        readouts.append(
            Readout("labels_recovered", _("Labels recovered, of {n}", n=len(table)), str(recovered))
        )
    return View(
        values={
            "iteration": iteration,
            "iterations": run.iterations,
            "log_likelihood": run.log_likelihoods[iteration],
            "log_likelihoods": run.log_likelihoods,
            "weights": mixture.weights,
            "means": mixture.means[:, 0],
            "sigmas": mixture.sigmas[:, 0],
            "responsibilities": responsibilities.T,
            "labels_recovered": recovered,
            "converged": run.status == em.Status.CONVERGED,
            "collapsed": collapsed,
        },
        panels=[strip.panel, climb_panel(run.log_likelihoods, iteration)],
        handles=handles,
        editable=strip.editable(),
        settings={
            "k": Setting(len(weights)),
            "reveal": Setting(hidden=truth is None),
            "means": Setting(means),
            "sigmas": Setting(sigmas),
            "weights": Setting(state.weights or weights),
            "step": em_words.stepper(step, last),
        },
        board=em_words.parameter_table(table, mixture),
        readouts=readouts,
        actions=_presets() if state.points is None else [],
        narration=narration,
        note=note,
        work=[em_words.weighted_sums(table, shares), em_words.responsibility_table(table, shares)],
    )


def drag_start(state: Em, handle: str, x: float, y: float) -> Patch:
    _weights, means, sigmas = state.start()
    kind, c = numbered(handle, len(means), "mean", "sigma")
    if kind == "mean":
        means[c] = x
        return {"means": means.tolist()}
    sigmas[c] = float(f"{max(x - means[c], state.line().rows.std() / 50):.3g}")
    return {"sigmas": sigmas.tolist()}


def program(state: Em) -> dict[str, Any]:
    weights, means, sigmas = state.start()
    iterations = view(state).values["iteration"]
    return {
        "table": state.line(),
        "weights": weights,
        "means": means,
        "sigmas": sigmas,
        "iterations": iterations,
    }


def tour() -> list[Stop]:
    return [
        Stop(_("Start from a guess"), {}),
        Stop(_("E step: share out the points"), {"step": 1}),
        Stop(_("M step: refit the curves"), {"step": 2}),
        Stop(_("Repeat until nothing moves"), {"step": -1}),
        Stop(_("Compare with the hidden labels"), {"step": -1, "reveal": True}),
        Stop(_("Another start, and a worse optimum"), {**WORSE, "step": -1}),
        Stop(_("A narrow fit scores higher"), {**NARROW, "step": -1}),
        Stop(_("A collapse: the likelihood has no upper limit"), {**COLLAPSE, "step": -1}),
    ]


def _best_from_opening() -> float:
    return float(view(Em(step=-1)).values["log_likelihood"])


def challenges() -> list[Challenge]:
    return [
        Goal(
            id="stuck",
            task=_("Drag the two starting means to a place from which EM converges to a worse fit."),
            start={"step": -1},
            hint=_("Give one curve the few points on the far right, and the other all the rest."),
            explanation=_(
                "EM only climbs, so it stops on the first summit that it reaches. "
                "Try several starts, and keep the best found."
            ),
            reached=lambda state, values: (
                len(values["means"]) == 2
                and values["converged"]
                and not run_from(state.line().rows, *state.start()).mixtures[-1].has_twins
                and values["log_likelihoods"][-1] < _best_from_opening() - 1e-3
            ),
            solution=WORSE,
        ),
        Prediction(
            id="wider",
            task=_("Both curves start equally wide. Which will be wider when EM stops?"),
            options={"left": _("The left one"), "right": _("The right one")},
            reveal={"step": -1},
            answer=lambda values: "right" if values["sigmas"][1] > values["sigmas"][0] else "left",
            hint=_("Each σ becomes the spread of that curve's own share of the points."),
            explanation=_(
                "The points on the right are spread out, and the M step gives their curve that spread."
            ),
        ),
    ]


FIGURE = Figure(
    id="em",
    lesson="learning",
    place=7,
    title=N_("Step through EM"),
    summary=N_("Share out the points, refit the curves, and repeat: the likelihood never falls."),
    prompt=N_("Step forward to see E and M take turns. Drag the rings to change the start."),
    about=N_(
        "Each point came from one of several Gaussians, but its label is hidden. The E step gives each "
        "component a share of each point, called its responsibility. The M step counts as if those shares "
        "were data. The likelihood never falls, but it has several summits and no upper limit, so a result is "
        "only ever the best found. The figure stops at the first iterate that one more update would move by "
        "less than 5e-8; a count that includes this confirming update is one higher."
    ),
    state=Em,
    view=view,
    tour=tour,
    challenges=challenges,
    main="step",
    layout=Layout("aab", "a/a/a/b/b", phone_height=440),
    drag=drag_start,
    program=program,
    per_row=("responsibilities",),
)
