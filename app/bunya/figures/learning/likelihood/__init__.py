"""Write it, differentiate it, set it to zero."""

import math
from typing import Annotated, Literal

import numpy as np
from markupsafe import Markup

from bunya.algorithms import bernoulli, beta
from bunya.figures.learning.shared.candies import (
    CHERRY_LABEL,
    LIME_LABEL,
    THETA_AXIS,
    THETA_LABEL,
    Count,
    tray,
)
from bunya.kit import html
from bunya.kit.bridge import Figure, Goal, Prediction
from bunya.kit.challenge import Challenge, by_sign
from bunya.kit.controls import Choice, Number, Slider
from bunya.kit.figure import Layout, Stop
from bunya.kit.memory import per_language
from bunya.kit.numbers import fixed, measure, power_of_ten, short
from bunya.kit.plot import Axis, Panel
from bunya.kit.state import Probability, State
from bunya.kit.theme import BLUE, INK, LIME, MUTED, ORANGE, RED, fade
from bunya.kit.view import Action, Handle, Readout, Section, View
from bunya.locales import N_, _

TIMES = {times: f"×{times}" for times in (1, 10, 40, 100)}
TANGENT_REACH = 0.24  # each way, as a share of the panel


class Likelihood(State):
    theta: Annotated[Probability, Slider(THETA_LABEL, step=0.01, color=BLUE)] = 0.55
    cherry: Annotated[Count, Number(CHERRY_LABEL)] = 18
    lime: Annotated[Count, Number(LIME_LABEL)] = 7
    times: Annotated[Literal[1, 10, 40, 100], Choice(N_("Multiply both counts"), TIMES)] = 1

    def counts(self) -> tuple[int, int]:
        return self.cherry * self.times, self.lime * self.times


def _summit(cherry: int, lime: int) -> float:
    """A θ at which the likelihood is highest, even where it is flat."""
    return bernoulli.estimate(cherry, lime) if cherry + lime else 0.5


def _mark_peak(panel: Panel, cherry: int, lime: int, height: float) -> float:
    """A line up to the peak, and its θ."""
    best = bernoulli.estimate(cherry, lime)
    panel.line([best, best], [panel.y.low, height], MUTED, 1.5, "dot")
    return best


@per_language
def _product_curve(cherry: int, lime: int) -> Panel:
    grid = beta.outline(cherry + 1, lime + 1)[0]
    peak = float(bernoulli.likelihood(cherry, lime, _summit(cherry, lime)))
    heights = bernoulli.likelihood(cherry, lime, grid) / (peak or 1)
    panel = Panel(_("Likelihood: a product"), THETA_AXIS, Axis(-0.06, 1.33, ticks={0: "0"}))
    panel.under(grid, heights, fade(BLUE, 0.12))
    panel.line(grid, heights, BLUE, 3, name=_("Likelihood, as a share of its peak"))
    if peak:
        best = _mark_peak(panel, cherry, lime, 1)
        side = "top left" if best > 0.8 else "top right" if best < 0.2 else "top center"
        panel.labels([best], [1], [short(peak)], INK, side, gap=24)
    else:
        panel.labels([0.5], [0.55], [_("Underflow:\n0 at every θ")], RED, "middle center", 15)
    return panel


@per_language
def _log_curve(cherry: int, lime: int) -> Panel:
    ends = np.geomspace(1e-4, 0.01, 5)
    grid = np.sort(np.concatenate([np.linspace(0, 1, 101), ends, 1 - ends]))
    peak = float(bernoulli.log_likelihood(cherry, lime, _summit(cherry, lime)))
    depth = max(peak - float(bernoulli.log_likelihood(cherry, lime, [0.15, 0.85]).min()), 1)
    panel = Panel(_("Its logarithm: a sum"), THETA_AXIS, Axis(peak - depth, peak + 0.24 * depth))
    panel.line(grid, bernoulli.log_likelihood(cherry, lime, grid), BLUE, 3, name=_("Log-likelihood"))
    best = _mark_peak(panel, cherry, lime, peak)
    side = "top left" if best > 0.5 else "top right"
    panel.labels([best], [panel.y.at(0.02)], [f"{cherry}/{cherry + lime}"], INK, side, gap=4)
    return panel


def _draw_tangent(panel: Panel, theta: float, height: float, slope: float) -> None:
    """A line that looks equally long however steep it is."""
    angle = math.atan(slope * panel.x.span / panel.y.span) if math.isfinite(height) else math.nan
    run, rise = TANGENT_REACH * panel.x.span * math.cos(angle), TANGENT_REACH * panel.y.span * math.sin(angle)
    panel.line([theta - run, theta + run], [height - rise, height + rise], ORANGE, 3)


def _exponential(log: float) -> str:
    """e to this power, written out although no float can hold it."""
    exponent, rest = divmod(log / math.log(10), 1)
    if (digits := round(10**rest, 1)) == 10:
        digits, exponent = 1, exponent + 1
    return f"{digits:.1f}×{power_of_ten(int(exponent))}"


def _narrate(cherry: int, lime: int, theta: float, product: float, log: float, slope: float) -> str:
    if not cherry + lime:
        return _("With no candies there is nothing to explain: every value fits, and no estimate is defined.")
    if log == -math.inf:
        return _(
            "θ = {theta} calls impossible a flavour that was seen. The likelihood is exactly 0, "
            "so its logarithm is −∞.",
            theta=short(theta),
        )
    best, fraction = bernoulli.estimate(cherry, lime), f"{cherry}/{cherry + lime}"
    if product == 0:
        return _(
            "The product is about {size}, too small for a computer's numbers, so it underflows to 0. "
            "The sum of logarithms is an ordinary number, and still peaks at {fraction}.",
            size=_exponential(log),
            fraction=fraction,
        )
    if theta == best and cherry and lime:
        return _(
            "The slope is 0: this is the peak of both curves. The best θ is simply the share of cherries, "
            "{fraction}.",
            fraction=fraction,
        )
    if theta == best:
        return _(
            "Only one flavour was seen, so the peak is at the edge, where the slope is not 0. "
            "The estimate {fraction} calls the other flavour impossible.",
            fraction=fraction,
        )
    text = (
        _("The slope is {slope}, so a larger θ makes these candies likelier.", slope=short(slope))
        if theta < best
        else _("The slope is {slope}, so a smaller θ makes these candies likelier.", slope=short(slope))
    )
    return text + " " + _("Both curves peak at the same place, {fraction}.", fraction=fraction)


def _derivation(cherry: int, lime: int, theta: float, product: float, log: float, slope: float) -> Section:
    c, m = html.tint(str(cherry), RED), html.tint(str(lime), LIME)
    chance, rest = (html.tint(short(value, 6), BLUE) for value in (theta, 1 - theta))
    steps = {
        _("Write it"): [
            rf"L = {chance}^{{{c}}} \times {rest}^{{{m}}} = {measure(product)}",
            rf"\ell = {c}\ln {chance} + {m}\ln {rest} = {fixed(log)}",
        ],
        _("Differentiate it"): [
            rf"\ell' = \frac{{{c}}}{{{chance}}} - \frac{{{m}}}{{{rest}}} = {fixed(slope)}"
        ],
    }
    if cherry and lime:
        steps[_("Set it to zero")] = [
            rf"{c}(1 - \theta) = {m}\,\theta",
            rf"\hat\theta = \frac{{{c}}}{{{c} + {m}}} = {fixed(bernoulli.estimate(cherry, lime))}",
        ]
    blocks = (html.paragraph(name) + html.formulas(*lines) for name, lines in steps.items())
    return Section(
        _("The recipe, with these numbers"), html.abreast(Markup("<div>{}</div>").format(b) for b in blocks)
    )


def view(state: Likelihood) -> View:
    (cherry, lime), theta = state.counts(), state.theta
    mle = bernoulli.estimate(cherry, lime)
    product, peak = bernoulli.likelihood(cherry, lime, [theta, _summit(cherry, lime)]).tolist()
    log, slope = float(bernoulli.log_likelihood(cherry, lime, theta)), bernoulli.slope(cherry, lime, theta)

    panels = [_product_curve(cherry, lime).copy(), _log_curve(cherry, lime).copy()]
    _draw_tangent(panels[1], theta, log, slope)
    handles = []
    for index, height in enumerate((product / (peak or 1), max(log, panels[1].y.low))):
        panels[index].dots([theta], [height], BLUE, 13)
        handles.append(Handle(f"theta-{index}", _(THETA_LABEL), theta, height, index, "x", BLUE, "theta"))
    candies = tray(cherry, lime)
    snap = {"theta": mle} if cherry + lime else {}
    return View(
        values={
            "likelihood": product,
            "log_likelihood": log,
            "slope": slope,
            "mle": mle,
            "counts": [cherry, lime],
            "underflow": product == 0 and log > -math.inf,
        },
        panels=panels,
        handles=handles,
        stage=candies.html,
        note=candies.note,
        readouts=[
            Readout("likelihood", _("Likelihood"), measure(product) if product else "0"),
            Readout("log_likelihood", _("Log-likelihood"), fixed(log)),
            Readout("slope", _("Slope"), fixed(slope), ORANGE),
            Readout("mle", _("Best θ"), fixed(mle), BLUE),
        ],
        actions=[Action(_("Snap to the peak"), snap, primary=True, disabled=not snap or theta == mle)],
        narration=_narrate(cherry, lime, theta, product, log, slope),
        work=[_derivation(cherry, lime, theta, product, log, slope)],
    )


def _peak() -> float:
    return bernoulli.estimate(*Likelihood().counts())


def tour() -> list[Stop]:
    return [
        Stop(_("Left of the peak, the slope is positive"), {}),
        Stop(_("Right of the peak, it is negative"), {"theta": 0.88}),
        Stop(_("At the share of cherries, it is zero"), {"theta": _peak()}),
        Stop(_("Ten times the candies: the same peak, but sharper"), {"theta": _peak(), "times": 10}),
        Stop(_("A hundred times: only the logarithm survives"), {"theta": _peak(), "times": 100}),
    ]


def challenges() -> list[Challenge]:
    return [
        Goal(
            id="flat",
            task=_("Leave θ at 0.4, and change the counts until the slope there is zero."),
            start={"theta": 0.4},
            hint=_("The slope is zero where θ equals the share of cherries."),
            explanation=_(
                "Any counts with two cherries to every three limes will do: the peak reads only their ratio."
            ),
            reached=lambda state, values: state.theta == 0.4 == values["mle"],
            solution={"cherry": 10, "lime": 15},
        ),
        Prediction(
            id="tenfold",
            task=_("With ten times as many candies of each flavour, where will the peak be?"),
            options={"left": _("Further left"), "same": _("In the same place"), "right": _("Further right")},
            reveal={"times": 10},
            answer=lambda values: by_sign(values["mle"] - _peak(), "left", "same", "right"),
            hint=_("What does multiplying both counts do to the sum of logarithms?"),
            explanation=_(
                "The log-likelihood is multiplied by ten, so its peak stays put and every other θ falls further "
                "behind. More data makes the same estimate surer."
            ),
        ),
    ]


FIGURE = Figure(
    id="likelihood",
    lesson="learning",
    place=1,
    title=N_("Write it, differentiate it, set it to zero"),
    summary=N_("The chance of cherry that best explains a handful of candies is their share of cherries."),
    prompt=N_("Drag θ until the tangent lies flat. Then multiply the counts."),
    about=N_(
        "A bag gives a cherry candy with an unknown chance θ, and otherwise a lime. The likelihood is the chance "
        "of the very sequence that was seen, read as a function of θ: a factor θ for each cherry and 1 − θ for "
        "each lime. Its natural logarithm peaks at the same place, and is a sum, which is easier to "
        "differentiate and safe to compute. The likelihood is drawn to the height of its own peak, whose value "
        "is written above it."
    ),
    state=Likelihood,
    view=view,
    tour=tour,
    challenges=challenges,
    main="theta",
    layout=Layout("ab", "a/b", narrow_below=420, phone_height=380),
)
