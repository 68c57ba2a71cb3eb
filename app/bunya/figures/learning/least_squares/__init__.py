"""Why squares."""

from functools import lru_cache
from typing import Annotated, NamedTuple

import numpy as np
from pydantic import Field

from bunya.algorithms import normal
from bunya.algorithms.arrays import Floats
from bunya.algorithms.regression import Fit
from bunya.data.table import Table
from bunya.kit import html
from bunya.kit.bridge import Figure, Goal, Prediction
from bunya.kit.challenge import Challenge, by_sign
from bunya.kit.controls import Control, Menu, Slider
from bunya.kit.figure import Layout, Stop
from bunya.kit.gestures import unknown_handle
from bunya.kit.numbers import fixed, measure, short
from bunya.kit.own_data import Column, PlaneState
from bunya.kit.plot import Axis, Panel
from bunya.kit.scatter import MOST_EDITED, Scatter
from bunya.kit.state import Patch, Real, Scale, Seed
from bunya.kit.theme import BLUE, GREEN, INK, MUTED, ORANGE, PURPLE, fade
from bunya.kit.ticks import Ticks
from bunya.kit.view import Action, Handle, Readout, Section, View
from bunya.locales import N_, _
from bunya.refusal import Refusal

LINE = ("slope", "height", "sigma")
SLOPE_LABEL, HEIGHT_LABEL = N_("Slope"), N_("Height at the mean of x")
STEEPEST = 1e110  # the tallest table over the narrowest
FARTHEST = 1e12  # that a line may stray from the points, in units of their noise
REACH = 2.5  # of the slope's slider: how far it moves the line at one spread of x, in the same units
LEVER = 1.5  # from the pivot to the handle that tilts the line, in spreads of x
BELLS = (0.1, 0.36, 0.68)  # where the noise is drawn, as shares of the x axis


class Line(NamedTuple):
    slope: float
    height: float  # at the mean of x, about which the line turns
    sigma: float

    def at(self, x: Floats, fit: Fit) -> Floats:
        return self.height + self.slope * (x - fit.mean_x)


@lru_cache(maxsize=16)
def _generated(seed: int) -> Floats:
    random = np.random.default_rng(seed)
    x = np.linspace(0.5, 9.5, 14) + random.uniform(-0.2, 0.2, 14)
    return np.column_stack([x, 2 + 0.6 * x + random.normal(size=14)]).round(2)


def _noise(fit: Fit) -> float:
    """The scale of the sliders and axes: the noise, unless the points lie on a line or nearly so."""
    return max(fit.sigma, 0.3 * fit.spread_y) or max(abs(fit.mean_y) / 10, 1.0)


@lru_cache(maxsize=64)
def _ticks(fit: Fit) -> tuple[Ticks, Ticks, Ticks]:
    noise = _noise(fit)
    tilt = REACH * noise / fit.spread_x
    return (
        Ticks.between(fit.slope - tilt, fit.slope + tilt),
        Ticks.between(fit.mean_y - 2 * noise, fit.mean_y + 2 * noise, 40),
        Ticks.between(0.5 * noise, 2.5 * noise, 30),
    )


def _opening(fit: Fit) -> Line:
    """A line that is plainly tilted, and a little high."""
    noise = _noise(fit)
    wanted = fit.slope - 1.4 * noise / fit.spread_x, fit.mean_y + 0.4 * noise, noise
    return Line(*map(Ticks.nearest, _ticks(fit), wanted))


class LeastSquares(PlaneState):
    across: Annotated[
        Column, Menu(N_("Column across"), sweep=False, folded=True, resets=(*LINE, "intercept"))
    ] = 0
    up: Annotated[Column, Menu(N_("Column up"), sweep=False, folded=True, resets=(*LINE, "intercept"))] = 1
    slope: Annotated[float | None, Field(ge=-STEEPEST, le=STEEPEST), Slider(SLOPE_LABEL, color=GREEN)] = None
    height: Annotated[Real | None, Slider(HEIGHT_LABEL, color=GREEN, resets=("intercept",))] = None
    intercept: Annotated[Real | None, Control(N_("Height at x = 0, used when no height is given"))] = None
    sigma: Annotated[Scale | None, Slider(N_("σ of the noise"), color=PURPLE)] = None
    seed: Seed = 2

    def example(self) -> Table:
        note = _("The points are generated from a line with Gaussian noise.")
        return Table(_generated(self.seed), ("x", "y"), note=note)

    def fit(self) -> Fit:
        table = self.table()
        if len(table.columns) < 2:
            raise Refusal(_("A line needs two columns: one for x and one for y."), "points")
        table.require_rows(2)
        table.pick(self.drawn()[0]).require_spread()
        return Fit.of(table.pick(*self.drawn()).rows)

    def line(self, fit: Fit) -> Line:
        given = {name: value for name in LINE if (value := getattr(self, name)) is not None}
        line = _opening(fit)._replace(**given)
        level = "height"
        if self.height is None and self.intercept is not None:
            level, line = "intercept", line._replace(height=self.intercept + line.slope * fit.mean_x)
        strays = {"slope": (line.slope - fit.slope) * fit.spread_x, level: line.height - fit.mean_y}
        for name, stray in strays.items():
            if abs(stray) > FARTHEST * _noise(fit):
                raise Refusal(_("This line is too far from the points to be drawn with them."), name)
        return line

    def pinned(self) -> Patch:
        return {**self.line(self.fit())._asdict(), "intercept": None}


def _draw_noise(panel: Panel, fit: Fit, line: Line) -> None:
    """A band one σ to each side of the line, and the Gaussian standing on its side at a few places."""
    ends = panel.x.grid(2)
    panel.area(
        ends[[0, 1, 1, 0]],
        line.at(ends[[0, 1, 1, 0]], fit) + line.sigma * np.array([1, 1, -1, -1]),
        fade(PURPLE, 0.08),
    )
    z = np.append(np.linspace(-2.8, 2.8, 25), np.nan)
    feet = np.array([[panel.x.at(share)] for share in BELLS])
    bulge = 0.08 * panel.x.span * min(_noise(fit) / line.sigma, 2) * np.exp(-(z**2) / 2)
    panel.area(feet + bulge, line.at(feet, fit) + line.sigma * z, fade(PURPLE, 0.16), fade(PURPLE, 0.75))
    middles = line.at(feet[:, 0], fit)
    panel.segments(
        feet[:, 0], middles - 2.8 * line.sigma, feet[:, 0], middles + 2.8 * line.sigma, fade(PURPLE, 0.75), 1
    )


def _lever(fit: Fit) -> float:
    """The x of the handle that tilts the line."""
    return fit.mean_x + LEVER * fit.spread_x


def _scatter_panel(scatter: Scatter, fit: Fit, line: Line) -> tuple[Panel, list[Handle]]:
    (x, y), noise = scatter.xy, _noise(fit)
    all_x, all_y = scatter.place(scatter.table.rows)
    names = ["", ""] if scatter.titles == ["x", "y"] else scatter.titles
    across = Axis.around(np.append(all_x, _lever(fit)), names[0], 0.06)
    up = Axis.around([all_y.min() - 1.5 * noise, all_y.max() + 1.5 * noise], names[1], 0.02)
    panel = Panel(_("A line with Gaussian noise"), across, up)
    _draw_noise(panel, fit, line)
    panel.segments(x, y, x, line.at(x, fit), ORANGE, 2.5 if len(x) <= 60 else 0.7)
    panel.line(across.grid(2), line.at(across.grid(2), fit), GREEN, 3, name=_("The line"))
    panel.dots(x, y, INK, min(scatter.size, 10), name=_("Points"))
    tip = float(line.at(np.array(_lever(fit)), fit))
    return panel, [
        Handle("slope", _(SLOPE_LABEL), _lever(fit), tip, 0, "y", GREEN),
        Handle("height", _(HEIGHT_LABEL), fit.mean_x, line.height, 0, "y", GREEN, "height"),
    ]


def _mirror_panels(fit: Fit, line: Line) -> tuple[list[Panel], list[Handle]]:
    """Both scores against the slope. At the opening σ, one's axis is the other's turned upside down."""
    slopes, _heights, sigmas = _ticks(fit)
    across = Axis.around([slopes.low, slopes.high], _(SLOPE_LABEL), 0.02)
    worst = fit.least_error + fit.n * (1.15 * REACH * _noise(fit)) ** 2
    low, high = normal.log_likelihood(fit.n, [worst, -0.1 * worst], _opening(fit).sigma).tolist()
    near_best = fit.least_error + fit.excess_error(fit.slope, line.height) + fit.n * _noise(fit) ** 2
    low = min(low, float(normal.log_likelihood(fit.n, near_best, line.sigma)))  # the peak stays in view
    highest = float(normal.log_likelihood(fit.n, fit.least_error, max(fit.sigma, sigmas.low)))
    panels = [
        Panel(_("Squared error"), across, Axis(0, 1.1 * worst)),
        Panel(
            _("Log-likelihood"),
            across,
            Axis(low, max(high, highest + fit.n / 4)),
        ),
    ]
    places = np.append(across.grid(41), line.slope)
    errors = fit.least_error + fit.excess_error(places, line.height)
    scores = errors, normal.log_likelihood(fit.n, errors, line.sigma)
    handles = []
    for index, panel, heights, color in zip((1, 2), panels, scores, (ORANGE, BLUE), strict=True):
        panel.line([fit.slope] * 2, [panel.y.low, panel.y.high], MUTED, 1.5, "dot")
        panel.line(places[:-1], heights[:-1], color, 3, name=panel.title)
        now = min(max(heights[-1], panel.y.low), panel.y.high)
        panel.dots([line.slope], [now], color, 11)
        handles.append(Handle(f"slope-{index}", _(SLOPE_LABEL), line.slope, now, index, "x", color, "slope"))
    return panels, handles


def _narrate(fit: Fit, line: Line, excess: float) -> str:
    if excess > 1e-18 * fit.n * _noise(fit) ** 2:
        return _(
            "The squared error is {excess} above its minimum, so the log-likelihood is {gap} below its maximum "
            "for this σ: the same gap, divided by 2σ².",
            excess=short(excess),
            gap=short(excess / (2 * line.sigma**2)),
        )
    if fit.sigma <= 1e-12 * _noise(fit):
        return _(
            "The line passes through every point, so the squared error is 0. "
            "It is the likeliest line for every σ, and the smaller σ is, the likelier."
        )
    return _(
        "This line has the least squared error, and so the greatest likelihood. "
        "Changing σ stretches the log-likelihood, but leaves its peak at this line."
    )


def _arithmetic(fit: Fit, line: Line, error: float, log: float) -> Section:
    squares, sigma = html.tint("S", ORANGE), html.tint(r"\sigma", PURPLE)
    constant = float(normal.log_likelihood(fit.n, 0, line.sigma))
    blocks = [
        html.formulas(
            rf"{squares} = \sum (y_i - w x_i - b)^2",
            rf"w = {measure(line.slope)}",
            rf"b = {measure(line.height - line.slope * fit.mean_x)}",
        ),
        html.formulas(
            rf"\ell = -N \ln({sigma}\sqrt{{2\pi}}) - \frac{{{squares}}}{{2{sigma}^2}}",
            rf"= {fixed(constant)} - \frac{{{html.tint(measure(error), ORANGE)}}}{{{measure(2 * line.sigma**2)}}}",
            rf"= {html.tint(fixed(log), BLUE)}",
        ),
    ]
    return Section(_("From squared error to log-likelihood"), html.abreast(blocks))


def view(state: LeastSquares) -> View:
    fit = state.fit()
    line = state.line(fit)
    excess = float(fit.excess_error(line.slope, line.height))
    error = fit.least_error + excess
    log = float(normal.log_likelihood(fit.n, error, line.sigma))
    scatter = Scatter.of(state.table(), state.drawn(), most=MOST_EDITED)
    panel, handles = _scatter_panel(scatter, fit, line)
    mirrors, riders = _mirror_panels(fit, line)
    best = {"slope": fit.slope, "height": fit.mean_y, "intercept": None}
    return View(
        values={
            **line._asdict(),
            "intercept": line.height - line.slope * fit.mean_x,
            "squared_error": error,
            "log_likelihood": log,
            "slope_mle": fit.slope,
            "intercept_mle": fit.intercept,
            "height_mle": fit.mean_y,
            "sigma_mle": fit.sigma,
            "least_squared_error": fit.least_error,
        },
        panels=[panel, *mirrors],
        handles=handles + riders,
        editable=scatter.editable(),
        settings=dict(zip(LINE, map(Ticks.setting, _ticks(fit), line), strict=True)),
        readouts=[
            Readout("squared_error", _("Squared error"), measure(error), ORANGE),
            Readout("log_likelihood", _("Log-likelihood"), fixed(log), BLUE),
            Readout("slope_mle", _("Best slope"), measure(fit.slope)),
            Readout("intercept_mle", _("Best intercept"), measure(fit.intercept)),
        ],
        actions=[Action(_("Snap to the best line"), best, primary=True, disabled=not excess)],
        narration=_narrate(fit, line, excess),
        note=scatter.note,
        work=[_arithmetic(fit, line, error, log)],
    )


def tilt(state: LeastSquares, handle: str, x: float, y: float) -> Patch:
    if handle != "slope":
        raise unknown_handle()
    fit = state.fit()
    height = state.line(fit).height
    pivot = {} if state.intercept is None else {"height": height, "intercept": None}
    return {"slope": _ticks(fit)[0].nearest((y - height) / (LEVER * fit.spread_x)), **pivot}


def _best() -> Patch:
    fit = LeastSquares().fit()
    return {"slope": fit.slope, "height": fit.mean_y}


def tour() -> list[Stop]:
    return [
        Stop(_("Too flat: large errors, low likelihood"), {}),
        Stop(_("Too steep: the two curves mirror each other"), {"slope": 1.1}),
        Stop(_("The least error is the greatest likelihood"), _best()),
        Stop(_("More noise, and the same best line"), {**_best(), "sigma": 2}),
    ]


def challenges() -> list[Challenge]:
    return [
        Goal(
            id="noise",
            task=_("The line is already the best. Now find the σ that makes these points likeliest."),
            start={**_best(), "sigma": 2},
            hint=_("Watch the log-likelihood as you move σ. The squared error cannot help you."),
            explanation=_("The best σ² is the squared error divided by N, just as for a single Gaussian."),
            reached=lambda state, values: (
                abs(values["sigma"] - values["sigma_mle"]) < 0.05
                and values["squared_error"] < 1.02 * values["least_squared_error"]
            ),
            solution={"sigma": LeastSquares().fit().sigma},
        ),
        Prediction(
            id="wider",
            task=_("If the noise is assumed to be much wider, what happens to the likeliest slope?"),
            options={"falls": _("It falls"), "same": _("It stays the same"), "rises": _("It rises")},
            reveal={"sigma": 2},
            answer=lambda values: by_sign(values["slope_mle"] - _best()["slope"], "falls", "same", "rises"),
            hint=_("Every squared error is divided by the same 2σ²."),
            explanation=_(
                "σ rescales and shifts the log-likelihood, and neither of those moves a peak sideways."
            ),
        ),
    ]


FIGURE = Figure(
    id="least-squares",
    lesson="learning",
    place=4,
    title=N_("Why squares"),
    summary=N_("Under Gaussian noise, the line with the least squared error is the likeliest line."),
    prompt=N_("Drag the rings to tilt and lift the line. As the error falls, the likelihood rises."),
    about=N_(
        "Suppose that each y is a point on a line plus independent Gaussian noise of one fixed σ. The logarithm "
        "of a Gaussian is a constant less a square, so the log-likelihood is a constant less the sum of squared "
        "errors over 2σ². Minimising one is maximising the other. The line turns about the mean of x, where "
        "its best height is the mean of y whatever its slope, and the two curves show every slope at the "
        "present height."
    ),
    state=LeastSquares,
    view=view,
    tour=tour,
    challenges=challenges,
    main="slope",
    layout=Layout("aaabb/aaacc", "aa/aa/aa/bc/bc", narrow_below=420, phone_height=420),
    drag=tilt,
)
