"""Only a local optimum."""

from typing import Annotated, Any

import numpy as np
from pydantic import Field

from bunya.algorithms import em, em_restarts
from bunya.algorithms.arrays import Floats
from bunya.data.table import Table
from bunya.figures.learning.em_restarts.start_map import (
    COLLAPSED,
    UNFINISHED,
    Tally,
    optimum_table,
    start_map,
)
from bunya.figures.learning.shared import em_words
from bunya.figures.learning.shared.mixture import MixtureState
from bunya.figures.learning.shared.mixture_curves import ceiling, curve_grid, densities
from bunya.figures.learning.shared.mixture_runs import run_from
from bunya.figures.learning.shared.strip import Strip
from bunya.kit.bridge import Figure, Goal, Prediction
from bunya.kit.challenge import Challenge
from bunya.kit.controls import NumberList, Setting, Slider
from bunya.kit.figure import Layout, Stop
from bunya.kit.memory import remember
from bunya.kit.numbers import fixed, position, short
from bunya.kit.sampling import MOST_DRAWN
from bunya.kit.state import Real, Seed, next_seed
from bunya.kit.theme import GREEN, cluster_color
from bunya.kit.view import Action, Readout, Section, View, sentences
from bunya.locales import N_, _
from bunya.refusal import Refusal

RESTARTS = 400
MOST_RESTARTS = 1000
MOST_WORK = 80_000  # restarts times rows

_survey = remember(em_restarts.survey)


class EmRestarts(MixtureState):
    restarts: Annotated[int | None, Field(ge=1, le=MOST_RESTARTS), Slider(N_("Restarts"), 1, RESTARTS)] = None
    means: Annotated[
        Annotated[tuple[Real, ...], Field(min_length=2, max_length=2)] | None,
        NumberList(N_("Means of the picked start"), folded=True),
    ] = None
    seed: Seed = 0

    def most_restarts(self) -> int:
        """Every run goes to its end, so more rows leave time for fewer runs."""
        return min(MOST_WORK // len(self.line()) // 10 * 10, MOST_RESTARTS)

    def usual_restarts(self) -> int:
        return min(self.most_restarts(), RESTARTS)

    def tally(self) -> Tally:
        points, usual = self.line().rows, self.usual_restarts()
        restarts = self.restarts or usual
        if restarts > self.most_restarts():
            raise Refusal(self.limit(), "restarts")
        # Positions of the slider share a survey: of every pair where those are few, or else up to a power of 2.
        size = max(restarts, usual)
        if len(em_restarts.Pairs.of(points[:, 0])) > em_restarts.MOST_ENUMERATED:
            size = min(size, 2 ** (restarts - 1).bit_length())
        return Tally.of(_survey(points, size, self.seed), restarts)

    def limit(self) -> str:
        return _(
            "With {rows} rows, restarts are limited to {most}, so that each can run to its end.",
            rows=len(self.line()),
            most=self.most_restarts(),
        )

    def picked(self, tally: Tally) -> Floats:
        """The means given, or else the start with most to show: one cut off in the lead, or a runner-up."""
        if self.means:
            self.require_near(self.means, "means")
            return np.array(self.means)
        if (start := tally.leader()) is None:
            start = tally.optima[:2][-1].start if tally.optima else tally.draws[0]
        means: Floats = tally.survey.means[start]
        return means


def _fit_strip(table: Table, run: em.Run, best: em.Mixture | None, shortfall: float | None) -> Strip:
    """The picked start's fit, against the best found where it falls short of that."""
    fit = run.mixtures[-1]
    top = 1.15 * max(ceiling(table, mixture[None]) for mixture in (fit, best or fit))
    strip = Strip.of(table, _("Fit from the picked start"), top)
    panel = strip.panel
    strip.curves(fit)
    x = curve_grid(panel.x, best or fit)
    heights = densities(x, best or fit).sum(axis=0)
    panel.line(x, heights if shortfall else np.full_like(x, np.nan), GREEN, 2, "dash")
    summit = heights.argmax()
    side = "top right" if x[summit] < panel.x.at(0.5) else "top left"
    label = _("Best found") if shortfall else ""
    panel.labels([x[summit]], [min(heights[summit], 0.88 * top)], [label], GREEN, side)
    strip.points(em.expect(table.rows, fit)[0])
    panel.dots(run.mixtures.means[0, :, 0], [0, 0], [cluster_color(0), cluster_color(1)], 12, "triangle-down")
    return strip


def _narrate_tally(tally: Tally) -> str:
    restarts = len(tally.draws)
    if not tally.optima:
        return _("No restart converged, so there is no optimum to keep.")
    if tally.leader() is not None:
        return _(
            "Restarts cut off while still climbing: {unfinished} of {restarts}. "
            "The highest of them had already passed every optimum found.",
            unfinished=tally.count(UNFINISHED),
            restarts=restarts,
        )
    reached = tally.optima[0].restarts
    if worse := sum(optimum.restarts for optimum in tally.optima[1:]):
        return _(
            "Restarts that reach the best fit found: {reached} of {restarts}. Stuck at a worse one: {worse}.",
            reached=reached,
            restarts=restarts,
            worse=worse,
        )
    return _(
        "Only one optimum has been found, by {reached} of {restarts}. That does not prove it the best.",
        reached=reached,
        restarts=restarts,
    )


def _narrate_pick(table: Table, run: em.Run, shortfall: float | None) -> str:
    first, second = (position(mean, table.rows.std()) for mean in run.mixtures.means[0, :, 0])
    if run.status == em.Status.COLLAPSED:
        text = N_("From means {first} and {second}, a component collapses, so the run does not count.")
    elif run.status == em.Status.CAPPED:
        text = N_("From means {first} and {second}, EM is still moving at its cap on iterations.")
    elif run.mixtures[-1].has_twins:
        text = N_(
            "From means {first} and {second}, the two curves end up identical, and EM cannot part them."
        )
    elif shortfall is None or shortfall < 0:
        text = N_(
            "From means {first} and {second}, EM converges to an optimum that none of these restarts reached."
        )
    elif shortfall:
        text = N_(
            "From means {first} and {second}, EM converges {gap} below the best, and can climb no further."
        )
    else:
        text = N_("From means {first} and {second}, EM reaches the best optimum found.")
    return _(text, first=first, second=second, gap=short(shortfall))


def _shortfall(run: em.Run, tally: Tally, rows: int) -> float | None:
    """How far a run converged below the best found."""
    if run.status != em.Status.CONVERGED or not tally.optima:
        return None
    gap = tally.optima[0].log_likelihood - float(run.log_likelihoods[-1])
    return gap if abs(gap) > em_restarts.SAME_OPTIMUM * rows else 0.0


def _note(state: EmRestarts, tally: Tally, strip: Strip) -> str:
    notes = [
        _("The map spaces the data's values evenly. A larger mark was drawn more often, a grey dot never.")
    ]
    if state.usual_restarts() < RESTARTS:
        notes.append(state.limit())
    if len(tally.survey.means) > MOST_DRAWN:
        notes.append(_("It shows a sample of {count} starts.", count=MOST_DRAWN))
    if tally.count(UNFINISHED):
        notes.append(
            _("Unfinished runs were cut off at iteration {cap}.", cap=tally.survey.ends.iterations.max())
        )
    return sentences(*notes, strip.note)


def view(state: EmRestarts) -> View:
    table, tally = state.line(), state.tally()
    means = state.picked(tally)
    sigmas = np.full(2, table.rows.std())
    run = run_from(table.rows, np.full(2, 0.5), means, sigmas)
    fit, best = run.mixtures[-1], tally.optima[0] if tally.optima else None
    shortfall = _shortfall(run, tally, len(table))
    starts, picks = start_map(table, tally, means)
    strip = _fit_strip(table, run, tally.survey.ends.mixtures[best.start] if best else None, shortfall)
    in_em = {"means": means, "sigmas": sigmas, "column": state.column or None, "step": -1}
    best_log_likelihood = best.log_likelihood if best else None
    return View(
        values={
            "restarts": len(tally.draws),
            "optima": [
                {"log_likelihood": each.log_likelihood, "count": each.restarts, "pairs": each.pairs}
                for each in tally.optima
            ],
            "best_log_likelihood": best_log_likelihood,
            "collapsed_restarts": tally.count(COLLAPSED),
            "unfinished_restarts": tally.count(UNFINISHED),
            "pairs": tally.survey.pairs,
            "best_pairs": best.pairs if best else None,
            "start": means,
            "log_likelihood": run.log_likelihoods[-1],
            "shortfall": shortfall,
            "iterations": run.iterations,
            "collapsed": run.status == em.Status.COLLAPSED,
            "weights": fit.weights,
            "means": fit.means[:, 0],
            "sigmas": fit.sigmas[:, 0],
        },
        panels=[starts, strip.panel],
        picks=picks,
        editable=strip.editable(1),
        settings={
            "restarts": Setting(len(tally.draws), high=max(len(tally.draws), state.usual_restarts())),
            "means": Setting(means),
        },
        board=optimum_table(tally),
        readouts=[
            Readout("best_log_likelihood", _("Best optimum found"), fixed(best_log_likelihood), GREEN),
            Readout("log_likelihood", _("From the picked start"), fixed(run.log_likelihoods[-1])),
        ],
        actions=[
            Action(_("Open this run in the EM figure"), in_em, primary=True, figure="em"),
            Action(_("Draw other starts"), {"seed": next_seed(state.seed), "means": None}),
        ],
        narration=f"{_narrate_tally(tally)} {_narrate_pick(table, run, shortfall)}",
        note=_note(state, tally, strip),
        work=[Section(_("Fit from the picked start"), em_words.parameter_table(table, fit))],
    )


def program(state: EmRestarts) -> dict[str, Any]:
    values = view(state).values
    return {"table": state.line(), "start": values["start"], "iterations": values["iterations"]}


def _reaching_best() -> list[float]:
    tally = EmRestarts().tally()
    means: list[float] = tally.survey.means[tally.optima[0].start].tolist()
    return means


def tour() -> list[Stop]:
    best = {"means": _reaching_best()}
    return [
        Stop(_("A few starts get stuck at a worse fit"), {}),
        Stop(_("Most starts reach the better one"), best),
        Stop(_("One run cannot tell which it has found"), {"restarts": 1}),
        Stop(_("So run several, and keep the best"), {"restarts": 10}),
    ]


def challenges() -> list[Challenge]:
    return [
        Goal(
            id="stuck",
            task=_("Pick a start from which EM gets stuck. What do all such starts have in common?"),
            start={"means": _reaching_best()},
            hint=_("Look along the top row of the map."),
            explanation=_(
                "One mean sits on the farthest point and the other in the middle of the data, "
                "so the first keeps only the few points on the far right."
            ),
            reached=lambda state, values: (values["shortfall"] or 0) > 0 and np.ptp(values["start"]) > 0,
            solution={"means": view(EmRestarts()).values["start"].tolist()},
        ),
        Prediction(
            id="neighbours",
            task=_("Both means start in the left group, at −0.8 and −0.7. Where will EM end?"),
            start={"restarts": 1},
            options={"best": _("At the better optimum"), "worse": _("At the worse optimum")},
            reveal={"restarts": RESTARTS, "means": (-0.8, -0.7)},
            answer=lambda values: "worse" if values["shortfall"] else "best",
            hint=_("Each curve starts as wide as all the data, so it has a share of every point."),
            explanation=_(
                "The small difference grows with each iteration. A start that looks poor can end well."
            ),
        ),
    ]


FIGURE = Figure(
    id="em-restarts",
    lesson="learning",
    place=9,
    title=N_("Only a local optimum"),
    summary=N_("Where EM ends depends on where it starts, so start many times and keep the best."),
    prompt=N_("Pick a start on the map to see the fit that it ends at."),
    about=N_(
        "Each restart takes two different data points as its means, with the data's σ and equal weights, and "
        "runs EM until it stops. The map has a mark for each pair, and the triangles under the curves are the "
        "picked pair. The counts depend on the seed; where the pairs are few, every one is tried as well. A run "
        "that collapses never counts as the best. The likelihood has no upper limit, and other kinds of start "
        "can score higher, so the winner is only the best found."
    ),
    state=EmRestarts,
    view=view,
    tour=tour,
    challenges=challenges,
    main="restarts",
    layout=Layout("ab", "a/a/a/b/b", phone_height=500),
    program=program,
    costly=True,
    heavy=lambda state: state.points is not None and len(state.points.rows) > 60,
    most_rows=500,
)
