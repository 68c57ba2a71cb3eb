"""The likelihood and its logarithm side by side, under the candies."""

import math

from markupsafe import Markup

from bunya.algorithms import bernoulli, beta
from bunya.kit import html
from bunya.kit.memory import per_language
from bunya.kit.numbers import fixed, measure, short
from bunya.kit.plot import Axis, Panel
from bunya.kit.result import ResultTable
from bunya.kit.theme import BLUE, INK, LIME, MUTED, ORANGE, RED, fade
from bunya.kit.view import Action, Handle, Readout, Section, View, sentences
from bunya.locales import N_, _

from ..shared import candies
from ..shared.candies import THETA_AXIS, THETA_LABEL, THETAS
from ..shared.tiny import LEAST_LOG, exp_cells, exp_text
from .model import Candies, Likelihood

TANGENT_REACH = 0.24  # each way, as a share of the panel


@per_language
def _product_curve(cherry: int, lime: int) -> Panel:
    best, peak = bernoulli.estimate(cherry, lime), bernoulli.peak(cherry, lime)
    grid, heights = beta.outline(cherry + 1, lime + 1)
    panel = Panel(_("Likelihood: a product"), THETA_AXIS, Axis(-0.06, 1.33, ticks={0: "0"}))
    if math.exp(peak):
        panel.line([best, best], [panel.y.low, 1], MUTED, 1.5, "dot")
        side = "top left" if best > 0.8 else "top right" if best < 0.2 else "top center"
        text = exp_text(peak, 2) if peak < LEAST_LOG else short(math.exp(peak))
        panel.labels([best], [1], [text], INK, side, gap=24)
    else:
        heights = 0 * heights
        panel.labels([0.5], [0.55], [_("Underflow:\n0 at every θ")], RED, "middle center", 15)
    panel.under(grid, heights, fade(BLUE, 0.12))
    panel.line(grid, heights, BLUE, 3)
    return panel


def _draw_tangent(panel: Panel, theta: float, height: float, slope: float) -> None:
    """A line that looks equally long however steep it is."""
    angle = math.atan(slope * panel.x.span / panel.y.span) if math.isfinite(height) else math.nan
    run, rise = TANGENT_REACH * panel.x.span * math.cos(angle), TANGENT_REACH * panel.y.span * math.sin(angle)
    panel.line([theta - run, theta + run], [height - rise, height + rise], ORANGE, 3)


def _product_text(found: Likelihood) -> str:
    if found.log_likelihood == -math.inf:
        return "0"
    return (
        exp_text(found.log_likelihood, 4) if found.log_likelihood < LEAST_LOG else measure(found.likelihood)
    )


def _narrate(theta: float, found: Likelihood) -> str:
    fraction, slope = f"{found.counts[0]}/{sum(found.counts)}", short(found.slope)
    if not any(found.counts):
        return _(candies.NO_CANDIES)
    if found.log_likelihood == -math.inf:
        return _(
            "θ = {theta} calls impossible a flavour that was seen. The likelihood is exactly 0, "
            "so its logarithm is −∞.",
            theta=short(theta),
        )
    if found.underflow:
        return _(
            "The product is about {size}, too small for a computer's numbers, so it underflows to 0. "
            "The sum of logarithms is an ordinary number, and still peaks at {fraction}.",
            size=exp_text(found.log_likelihood, 1),
            fraction=fraction,
        )
    if theta == found.mle and all(found.counts):
        return _(
            "The slope is 0: this is the peak of both curves. The best θ is simply the share of cherries, {fraction}.",
            fraction=fraction,
        )
    if theta == found.mle:
        return _(
            "Only one flavour was seen, so the peak is at the edge, where the slope is not 0. "
            "The estimate {fraction} calls the other flavour impossible.",
            fraction=fraction,
        )
    return sentences(
        _("The slope is {slope}, so a larger θ makes these candies likelier.", slope=slope)
        if theta < found.mle
        else _("The slope is {slope}, so a smaller θ makes these candies likelier.", slope=slope),
        _("Both curves peak at the same place, {fraction}.", fraction=fraction),
    )


def _derivation(theta: float, found: Likelihood) -> Markup:
    c, m = counts = [
        html.tint(str(count), color) for count, color in zip(found.counts, (RED, LIME), strict=True)
    ]
    terms = list(zip(found.counts, counts, candies.chances(theta, BLUE), strict=True))
    product = r" \times ".join(f"{chance}^{{{count}}}" for seen, count, chance in terms if seen) or 1
    logs = " + ".join(rf"{count}\ln {chance}" for seen, count, chance in terms if seen) or 0
    pulls = " - ".join(rf"\frac{{{count}}}{{{chance}}}" if seen else "0" for seen, count, chance in terms)
    steps = {
        _("Write it"): [
            f"L = {product} = {_product_text(found)}",
            rf"\ell = {logs} = {fixed(found.log_likelihood)}",
        ],
        _("Differentiate it"): [rf"\ell' = {pulls} = {fixed(found.slope)}"],
    }
    if all(found.counts):
        steps[_("Set it to zero")] = [
            rf"{c}(1 - \theta) = {m}\,\theta",
            rf"\hat\theta = \frac{{{c}}}{{{c} + {m}}} = {fixed(found.mle)}",
        ]
    blocks = (html.paragraph(name) + html.formulas(*lines) for name, lines in steps.items())
    return html.abreast(map(Markup("<div>{}</div>").format, blocks))


def view(state: Candies, found: Likelihood) -> View:
    theta, log = state.theta, found.log_likelihood
    logs = candies.log_curve(N_("Its logarithm: a sum"), *found.counts, BLUE).copy()
    _draw_tangent(logs, theta, log, found.slope)
    panels, handles = [_product_curve(*found.counts).copy(), logs], []
    share = found.likelihood and math.exp(log - bernoulli.peak(*found.counts))
    for index, height in enumerate((share, max(log, logs.y.low))):
        panels[index].dots([theta], [height], BLUE, 13)
        handles.append(Handle(f"theta-{index}", _(THETA_LABEL), theta, height, index, "x", BLUE, "theta"))
    stage, note = candies.tray(*found.counts)
    snap = {"theta": found.mle} if any(found.counts) else {}
    return View(
        panels=panels,
        handles=handles,
        stage=stage,
        note=note,
        readouts=[
            Readout("likelihood", _("Likelihood"), "0" if found.underflow else _product_text(found)),
            Readout("log_likelihood", _("Log-likelihood"), fixed(log)),
            Readout("slope", _("Slope"), fixed(found.slope), ORANGE),
            Readout("mle", _("Best θ"), fixed(found.mle), BLUE),
        ],
        actions=[Action(_("Snap to the peak"), snap, primary=True, disabled=not snap or theta == found.mle)],
        narration=_narrate(theta, found),
        work=[Section(_("The recipe, with these numbers"), lambda: _derivation(theta, found))],
    )


def tables(state: Candies, found: Likelihood) -> list[ResultTable]:
    logs = bernoulli.log_likelihood(*found.counts, THETAS)
    columns = {"θ": THETAS, _("Likelihood"): exp_cells(logs), _("Log-likelihood"): logs}
    return [ResultTable.of(_("Likelihood"), columns)]
