"""N or N − 1."""

import math
from dataclasses import replace
from functools import lru_cache
from typing import Annotated, Literal

import numpy as np
from pydantic import Field

from bunya.algorithms import normal
from bunya.data.fixed import numeric
from bunya.data.table import Table
from bunya.figures.learning.gaussian.resampling import (
    FEWEST_SAMPLES,
    LARGEST_SAMPLE,
    MOST_SAMPLES,
    Experiment,
)
from bunya.figures.learning.shared.strip import Strip
from bunya.kit import html
from bunya.kit.bridge import Figure, Goal, Prediction
from bunya.kit.challenge import Challenge, by_sign
from bunya.kit.controls import Choice, Menu, Setting, Slider
from bunya.kit.figure import Layout, Stop
from bunya.kit.gestures import unknown_handle
from bunya.kit.memory import per_language
from bunya.kit.numbers import fixed, measure, short
from bunya.kit.only_example import ONLY_EXAMPLE
from bunya.kit.own_data import Column, LineState
from bunya.kit.plot import Axis, Panel
from bunya.kit.state import Patch, Real, Scale, Seed, next_seed
from bunya.kit.theme import BLUE, FAINT, GREEN, INK, ORANGE, PURPLE, fade
from bunya.kit.ticks import Ticks
from bunya.kit.view import Action, Handle, Readout, Section, View, sentences
from bunya.locales import N_, _

MU_LABEL, SIGMA_LABEL = N_("Mean μ"), N_("Standard deviation σ")
SHOWS = {"fit": N_("Fit by hand"), "resample": N_("Resample")}
BAND = 0.22  # for the points, as a share of the height above it
CONTOUR_DROPS = (0.03, 0.12, 0.27, 0.48, 0.75)  # of the log-likelihood, for each point


class Gaussian(LineState):
    column: Annotated[Column, Menu(N_("Column"), sweep=False, folded=True, resets=("mu", "sigma"))] = 0
    show: Annotated[Literal["fit", "resample"], Choice(N_("Experiment"), SHOWS)] = "fit"
    mu: Annotated[Real | None, Slider(MU_LABEL, color=ORANGE)] = None
    sigma: Annotated[Scale | None, Slider(SIGMA_LABEL, color=PURPLE)] = None
    size: Annotated[
        int | None, Field(ge=2, le=LARGEST_SAMPLE), Slider(N_("N, the size of a sample"), 2, LARGEST_SAMPLE)
    ] = None
    samples: Annotated[
        int, Field(ge=1, le=MOST_SAMPLES), Slider(N_("Samples averaged"), FEWEST_SAMPLES, MOST_SAMPLES, 20)
    ] = MOST_SAMPLES
    seed: Seed = 2
    dataset: Annotated[Literal["measurements"], ONLY_EXAMPLE] = "measurements"

    def example(self) -> Table:
        note = _("The ten measurements are constructed to fit a published sum and spread.")
        return replace(numeric("measurements"), note=note)

    def fit(self) -> normal.Fit:
        return normal.Fit.of(self.line().rows[:, 0])

    def guess(self, fit: normal.Fit) -> tuple[float, float]:
        """The reader's μ and σ. They open to the left of the fit, and too wide."""
        mus, sigmas = _ticks(fit)
        return (
            mus.nearest(fit.mu - 0.8 * fit.sigma) if self.mu is None else self.mu,
            self.sigma or sigmas.nearest(1.42 * fit.sigma),
        )

    def pinned(self) -> Patch:
        return dict(zip(("mu", "sigma"), self.guess(self.fit()), strict=True))


@lru_cache(maxsize=64)
def _ticks(fit: normal.Fit) -> tuple[Ticks, Ticks]:
    mu, sigma = fit.mu, fit.sigma
    return Ticks.between(mu - 1.75 * sigma, mu + 1.75 * sigma), Ticks.between(0.3 * sigma, 2.4 * sigma)


def _strip(table: Table, fit: normal.Fit) -> Strip:
    """Axes that hold the points and the tails of the fitted curve."""
    top = 1.45 * float(normal.density(0, 0, fit.sigma))
    across = Axis.around(
        np.append(table.rows, [fit.mu - 3.2 * fit.sigma, fit.mu + 3.2 * fit.sigma]), table.columns[0], 0.03
    )
    panel = Panel(_("Each point's density"), across, Axis(-BAND * top, top, ticks={}))
    return Strip(panel, table, BAND * top)


def _draw_curve(strip: Strip, mu: float, sigma: float) -> list[Handle]:
    panel = strip.panel
    grid = np.sort(np.append(panel.x.grid(41), mu + sigma * np.linspace(-4, 4, 49)))
    curve, heights = normal.density(grid, mu, sigma), normal.density(strip.x, mu, sigma)
    panel.line(panel.x.grid(2), [0, 0], FAINT, 1)
    panel.under(grid, curve, fade(BLUE, 0.1))
    panel.segments(strip.x, strip.y, strip.x, heights, fade(INK, 0.75), 1.5 if len(heights) <= 40 else 0.5)
    panel.line(grid, curve, BLUE, 3, name=_("The Gaussian"))
    panel.dots(strip.x, heights, BLUE, 8 if len(heights) <= 40 else 4, name=_("Density at each point"))
    panel.dots(strip.x, strip.y, INK, min(strip.size, 10), name=_("Points"))
    peak = float(normal.density(mu, mu, sigma))
    top = min(peak, panel.y.at(0.94))
    return [
        Handle("mu", _(MU_LABEL), mu, top, 0, "x", ORANGE, control="mu"),
        Handle("sigma", _(SIGMA_LABEL), mu + sigma, min(peak * math.exp(-0.5), 0.75 * top), 0, "x", PURPLE),
    ]


@per_language
def _contours(fit: normal.Fit) -> Panel:
    mus, sigmas = _ticks(fit)
    across, up = Axis.around([mus.low, mus.high], "μ", 0.02), Axis(0, 1.05 * sigmas.high, "σ")
    panel = Panel(_("Likelihood contours"), across, up)
    for drop in CONTOUR_DROPS:
        panel.area(*fit.contour(drop), fade(BLUE, 0.08), fade(BLUE, 0.7))
    panel.dots([fit.mu], [fit.sigma], INK, 10, "x", edge_width=0, name=_("The peak"))
    return panel


def _narrate(fit: normal.Fit, mu: float, sigma: float) -> str:
    gap = fit.log_likelihood(fit.mu, fit.sigma) - fit.log_likelihood(mu, sigma)
    centred = abs(mu - fit.mu) <= 1e-9 * fit.sigma
    if centred and math.isclose(sigma, fit.sigma):
        return _(
            "This is the peak: μ is the average, and σ² is the sum of squared deviations divided by N = {n}. "
            "Dividing by N − 1 makes σ larger by a factor of {ratio}.",
            n=fit.n,
            ratio=fixed(fit.sigma_n_minus_1 / fit.sigma),
        )
    if centred and math.isclose(sigma, fit.sigma_n_minus_1):
        return _(
            "Dividing by N − 1 gives a wider curve, whose log-likelihood is {gap} below the peak. "
            "Its merit shows only over many samples: choose “Resample”.",
            gap=short(gap),
        )
    text = _(
        "The likelihood multiplies the curve's heights at the points; its logarithm is {gap} below the peak.",
        gap=short(gap),
    )
    if abs(mu - fit.mu) > 0.05 * fit.sigma:
        return (
            text
            + " "
            + (_("Move the curve to the right.") if mu < fit.mu else _("Move the curve to the left."))
        )
    if abs(sigma / fit.sigma - 1) < 0.03:
        return text + " " + _("You are very close.")
    if sigma > fit.sigma:
        return text + " " + _("The curve is too wide: it spends its area where there are no points.")
    return text + " " + _("The curve is too narrow: it is too low at the outer points.")


@per_language
def _arithmetic(fit: normal.Fit) -> Section:
    n, squares = fit.n, measure(fit.squared_deviations, 4)
    mu, sigma = html.tint(r"\hat\mu", ORANGE), html.tint(r"\hat\sigma", PURPLE)
    lines = [
        rf"{mu} = \frac{{\sum x_i}}{{N}} = \frac{{{measure(fit.mu * n, 4)}}}{{{n}}} = {measure(fit.mu)}",
        rf"\sum (x_i - {mu})^2 = {squares}",
        rf"{sigma} = \sqrt{{{squares} / {n}}} = {measure(fit.sigma)}",
        rf"{html.tint('s', GREEN)} = \sqrt{{{squares} / {n - 1}}} = {measure(fit.sigma_n_minus_1)}",
        rf"s / \hat\sigma = \sqrt{{{n} / {n - 1}}} = {fixed(fit.sigma_n_minus_1 / fit.sigma)}",
    ]
    blocks = html.formulas(*lines[:2]), html.formulas(*lines[2:])
    return Section(_("The two estimates, worked out"), html.abreast(blocks))


def _fitting_view(table: Table, fit: normal.Fit, mu: float, sigma: float) -> View:
    strip = _strip(table, fit)
    handles = _draw_curve(strip, mu, sigma)
    contours = _contours(fit).copy()
    contours.dots([mu], [sigma], BLUE, 11)
    snaps = {_("Snap to the peak"): fit.sigma, _("Divide by N − 1"): fit.sigma_n_minus_1}
    return View(
        values={},
        panels=[strip.panel, contours],
        handles=[*handles, Handle("both", _("μ and σ together"), mu, sigma, 1, "xy", BLUE)],
        editable=strip.editable(),
        readouts=[
            Readout("log_likelihood", _("Log-likelihood"), fixed(fit.log_likelihood(mu, sigma))),
            Readout("mu_mle", _("Best μ"), measure(fit.mu), ORANGE),
            Readout("sigma_mle", _("Best σ, with N"), measure(fit.sigma), PURPLE),
            Readout("sigma_n_minus_1", _("σ with N − 1"), measure(fit.sigma_n_minus_1), GREEN),
        ],
        actions=[
            Action(label, {"mu": fit.mu, "sigma": to}, to == fit.sigma, (mu, sigma) == (fit.mu, to))
            for label, to in snaps.items()
        ],
        narration=_narrate(fit, mu, sigma),
        note=sentences(table.note, strip.note),
    )


def _resampling_view(table: Table, experiment: Experiment, seed: int) -> View:
    return View(
        prompt=_("Make the samples smaller, and watch the two averages part."),
        values={},
        panels=[experiment.sample_panel(table.columns[0]), experiment.averages_panel()],
        readouts=experiment.readouts(),
        actions=[Action(_("Draw new samples"), {"seed": next_seed(seed)}, primary=True)],
        narration=experiment.narration(),
        note=sentences(table.note, _("Samples are drawn from the fitted Gaussian.")),
    )


def view(state: Gaussian) -> View:
    table, fit, fitting = state.line(), state.fit(), state.show == "fit"
    (mu, sigma), (mus, sigmas) = state.guess(fit), _ticks(fit)
    experiment = Experiment.of(fit, state.size or min(fit.n, LARGEST_SAMPLE), state.samples, state.seed)
    return replace(
        _fitting_view(table, fit, mu, sigma) if fitting else _resampling_view(table, experiment, state.seed),
        values={
            "mu": mu,
            "sigma": sigma,
            "log_likelihood": fit.log_likelihood(mu, sigma),
            "best_log_likelihood": fit.log_likelihood(fit.mu, fit.sigma),
            "n": fit.n,
            "squared_deviations": fit.squared_deviations,
            "mu_mle": fit.mu,
            "sigma_mle": fit.sigma,
            "sigma_n_minus_1": fit.sigma_n_minus_1,
            "ratio": fit.sigma_n_minus_1 / fit.sigma,
            **experiment.values(),
        },
        settings={
            "mu": mus.setting(mu, hidden=not fitting),
            "sigma": sigmas.setting(sigma, hidden=not fitting),
            "size": Setting(experiment.size, hidden=fitting),
            "samples": Setting(hidden=fitting),
        },
        work=[_arithmetic(fit)],
    )


def drag_curve(state: Gaussian, handle: str, x: float, y: float) -> Patch:
    fit = state.fit()
    mus, sigmas = _ticks(fit)
    if handle == "sigma":
        return {"sigma": sigmas.nearest(x - state.guess(fit)[0])}
    if handle == "both":
        return {"mu": mus.nearest(x), "sigma": sigmas.nearest(y)}
    raise unknown_handle()


def _peak() -> Patch:
    fit = Gaussian().fit()
    return {"mu": fit.mu, "sigma": fit.sigma}


def tour() -> list[Stop]:
    return [
        Stop(_("A guess: off centre, and too wide"), {}),
        Stop(_("Too narrow, and the outer points pay for it"), {**_peak(), "sigma": 0.44}),
        Stop(_("The peak divides by N"), _peak()),
        Stop(_("Over many samples, N falls short and N − 1 does not"), {"show": "resample"}),
        Stop(_("With samples of two, N finds half the variance"), {"show": "resample", "size": 2}),
    ]


def challenges() -> list[Challenge]:
    return [
        Goal(
            id="bias",
            task=_(
                "Find the sample size at which dividing by N loses a quarter of the variance, in the long run."
            ),
            start={"show": "resample"},
            hint=_("Estimating the mean uses up one of the N points."),
            explanation=_("Dividing by N averages (N − 1)/N of the true variance, which is 3/4 when N = 4."),
            reached=lambda state, values: values["expected_variance_mle"] == 0.75,
            solution={"size": 4},
        ),
        Prediction(
            id="likelier",
            task=_("The curve divides by N. If it divides by N − 1 instead, what happens to the likelihood?"),
            start=_peak(),
            options={"falls": _("It falls"), "same": _("It stays the same"), "rises": _("It rises")},
            reveal={"sigma": Gaussian().fit().sigma_n_minus_1},
            answer=lambda values: by_sign(
                values["log_likelihood"] - values["best_log_likelihood"], "falls", "same", "rises"
            ),
            hint=_("Where is the curve now, among the contours?"),
            explanation=_(
                "Nothing beats the peak on this sample. Being unbiased is a different virtue: "
                "being right on average over all samples."
            ),
        ),
    ]


FIGURE = Figure(
    id="gaussian",
    lesson="learning",
    place=3,
    title=N_("N or N − 1"),
    summary=N_("The likeliest Gaussian divides by N, and on average its variance is too small."),
    prompt=N_("Drag the curve's centre and width to climb the contours. Then resample."),
    about=N_(
        "The likelihood of a Gaussian is the product of its densities at the points. It is greatest when μ is "
        "their average and σ² is their mean squared deviation, which divides by N. Deviations from a sample's "
        "own mean are smaller than those from the true mean, so that variance averages (N − 1)/N of the truth. "
        "Dividing by N − 1 makes the variance unbiased, though its square root still averages a little less "
        "than σ."
    ),
    state=Gaussian,
    view=view,
    tour=tour,
    challenges=challenges,
    main="mu",
    layout=Layout("aaaabbb", "a/b", narrow_below=420, phone_height=420),
    drag=drag_curve,
)
