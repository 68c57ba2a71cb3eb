"""Why the likelihood never falls."""

from dataclasses import dataclass, replace
from typing import Annotated, Any, Literal

import numpy as np

from bunya.algorithms import em, em_bound
from bunya.algorithms.arrays import Floats
from bunya.algorithms.em_bound import Ascent, Bound, with_mean
from bunya.figures.learning.shared import em_words
from bunya.figures.learning.shared.mixture import MixtureState
from bunya.figures.learning.shared.mixture_curves import ceiling
from bunya.figures.learning.shared.strip import Strip
from bunya.kit import html
from bunya.kit.bridge import Figure, Goal, Prediction
from bunya.kit.challenge import Challenge
from bunya.kit.controls import Choice, Setting, Slider, Stepper, resolve_step
from bunya.kit.figure import Layout, Stop
from bunya.kit.memory import remember
from bunya.kit.numbers import fixed, measure, position, round_step, short
from bunya.kit.plot import Axis, Panel, clipped
from bunya.kit.state import Patch, Real, Step
from bunya.kit.theme import GREEN, INK, MUTED, cluster_color, fade
from bunya.kit.ticks import Ticks
from bunya.kit.view import Handle, Readout, Section, View
from bunya.locales import N_, _

REACH = 6  # of the plot on each side of the held mean, in that component's σ
OFFSET = 3  # of the usual start, likewise
EARLIER = 3  # bounds that stay on the plot
STUCK = 4.4


class EmBound(MixtureState):
    mean: Annotated[Real | None, Slider(N_("Starting mean"))] = None
    component: Annotated[
        Literal["left", "right"],
        Choice(
            N_("Which mean moves"),
            {"left": N_("Left"), "right": N_("Right")},
            as_plotted=True,
            resets=("mean",),
        ),
    ] = "left"
    step: Annotated[Step, Stepper(stride=2)] = 2

    @property
    def moving(self) -> int:
        return int(self.component == "right")

    def held(self) -> em.Mixture:
        """EM's own fit, or its start if it collapses."""
        fit = self.fit_of_two()
        if fit.status == em.Status.COLLAPSED:
            return em.Mixture.on_a_line(np.full(2, 0.5), *self.usual_start(2))
        return fit.mixture

    def slider(self) -> Setting:
        held, data = self.held()[self.moving], Axis.around(self.line().rows, pad=0.2)
        centre, sigma = held.means.item(), held.sigmas.item()
        low, high = max(centre - REACH * sigma, data.low), min(centre + REACH * sigma, data.high)
        ticks = Ticks.covering(low, high, 60)
        if self.mean is not None:
            self.require_near(self.mean, "mean")
            return ticks.setting(self.mean)
        coarse = round_step(high - low, 15)
        usual = np.ceil(max(centre - OFFSET * sigma, low) / coarse) * coarse
        return ticks.setting(float(f"{usual:.15g}"))

    def pinned(self) -> Patch:
        return {"mean": self.slider().value}


@remember
def _ascent(points: Floats, parameters: Floats, moving: int, start: float) -> Ascent:
    return em_bound.ascend(points, em.Mixture.on_a_line(*parameters), moving, start)


@remember
def _curve(points: Floats, parameters: Floats, moving: int, across: Axis) -> Floats:
    return em_bound.profile(points, em.Mixture.on_a_line(*parameters), moving, across.grid())


@dataclass(frozen=True)
class Moment:
    """One half-step of an ascent."""

    ascent: Ascent
    step: int

    @property
    def iteration(self) -> int:
        return self.step // 2

    @property
    def touched(self) -> int:
        """The iterate at which the latest bound was laid; −1 before the first."""
        return (self.step - 1) // 2

    @property
    def mean(self) -> float:
        return float(self.ascent.means[self.iteration])

    @property
    def log_likelihood(self) -> float:
        return float(self.ascent.log_likelihoods[self.iteration])

    @property
    def bound(self) -> Bound | None:
        return self.ascent.bounds[self.touched] if self.step else None

    @property
    def height(self) -> float:
        """Of the latest bound at the current mean, kept from rounding to just above the curve."""
        return min(float(self.bound(self.mean)), self.log_likelihood) if self.bound else np.nan

    @property
    def gains(self) -> tuple[float, float]:
        """Of the bound and of the log-likelihood, since the bound was laid."""
        if not self.step:
            return np.nan, np.nan
        before = float(self.ascent.log_likelihoods[self.touched])
        return self.height - before, self.log_likelihood - before


def _parabola(panel: Panel, bound: Bound) -> Floats:
    """Its x and y, down to the floor of the plot on both sides, and then a gap."""
    depth = max(bound.top - panel.y.low, 0)
    reach = bound.sigma * np.sqrt(2 * depth / max(bound.count, em.SMALLEST_WEIGHT))
    ends = np.clip([bound.peak - reach, bound.peak + reach], panel.x.low, panel.x.high)
    x = np.append(np.linspace(ends[0], ends[1], 41), np.nan)
    return np.stack([x, bound(x)])


def _draw_bounds(panel: Panel, moment: Moment) -> None:
    laid = moment.ascent.bounds[: moment.touched + 1][-1 - EARLIER :]
    nothing = np.full((2, 2), np.nan)
    parabolas = [nothing, *(_parabola(panel, bound) for bound in laid)]
    (x, y), earlier = parabolas[-1], np.hstack([nothing, *parabolas[:-1]])
    clear_of_label = np.where(earlier[1] > panel.y.at(0.12), earlier[1], np.nan)
    panel.line(earlier[0], clear_of_label, fade(GREEN, 0.6), 1.5, "dot")
    panel.under(x[:-1], y[:-1], fade(GREEN, 0.12), panel.y.low)
    panel.line(x, y, GREEN, 3, name=_("Lower bound"))
    middle = float(np.clip(x[len(x) // 2 - 1], panel.x.at(0.17), panel.x.at(0.83)))
    panel.labels([middle], [panel.y.at(0.01)], [_("Lower bound") if laid else ""], GREEN)


def _bound_panel(moment: Moment, across: Axis, curve: Floats, color: str) -> Panel:
    ascent, grid = moment.ascent, across.grid()
    reached = Axis.around(np.append(curve, ascent.log_likelihoods[[0, -1]]), pad=0.13)
    panel = Panel(_("Log-likelihood along one mean"), across, reached)
    _draw_bounds(panel, moment)
    panel.line(grid, curve, INK, name=_("Log-likelihood"))
    summit = curve.argmax()
    panel.labels(
        [np.clip(grid[summit], across.at(0.2), across.at(0.8))],
        [curve[summit]],
        [_("Log-likelihood")],
        gap=14,
    )
    passed = slice(min(moment.iteration, 30))
    panel.dots(ascent.means[passed], ascent.log_likelihoods[passed], MUTED, 8)
    panel.line([moment.mean] * 2, [moment.height, moment.log_likelihood], color, 2.5, "dot")
    panel.dots([moment.mean], [moment.height], GREEN, 13, "diamond")
    panel.dots([moment.mean], [moment.log_likelihood], color, 13, name=_("Mean"))
    return panel


def _narrate(moment: Moment, last: int, spread: float) -> str:
    mean, value = position(moment.mean, spread), fixed(moment.log_likelihood)
    if moment.step == last:
        endings = {
            em.Status.CONVERGED: N_(
                "The bound now peaks where it touches, at {mean}, so the M step has nowhere to go. "
                "The log-likelihood is level there, at {value}."
            ),
            em.Status.COLLAPSED: N_(
                "At {mean} the component has no share of any point, so its bound is flat and EM stops."
            ),
            em.Status.CAPPED: N_(
                "EM stopped at its cap on iterations, with the mean at {mean} and still moving."
            ),
        }
        return _(endings[moment.ascent.status], mean=mean, value=value)
    if moment.step == 0:
        return _(
            "Only one mean is free to move. It starts at {mean}, where the log-likelihood is {value}.",
            mean=mean,
            value=value,
        )
    if moment.step % 2:
        return _(
            "E step: the responsibilities at {mean} give a bound that touches the curve there, at {value}, "
            "and is nowhere above it.",
            mean=mean,
            value=value,
        )
    gain, rise = moment.gains
    if gain < 1e-9 * max(abs(moment.log_likelihood), 1):
        return _(
            "M step: the mean moves to the top of the bound, which is now too close for the gain to show."
        )
    return _(
        "M step: the mean moves to the top of the bound, at {mean}, and gains {gain} on it. "
        "The curve is never below the bound, so it gains at least that: {rise}.",
        mean=mean,
        gain=short(gain),
        rise=short(rise),
    )


def _argument(moment: Moment) -> Section:
    text = _(
        "With the responsibilities r held, the bound B has the logarithm inside the sum, where it is easy to "
        "maximise. By Jensen's inequality B is never above the log-likelihood ℓ, and the two are equal at the "
        "mean that gave r."
    )
    lines = [
        r"B(\mu) = \sum_i \sum_c r_{ic} \ln \frac{w_c\, N(x_i; \mu_c, \sigma_c)}{r_{ic}}",
        r"\ell(\mu') \ge B(\mu') \ge B(\mu) = \ell(\mu)",
    ]
    if moment.step and moment.step % 2 == 0:
        chain = moment.log_likelihood, moment.height, moment.ascent.log_likelihoods[moment.touched]
        lines.append(r" \ge ".join(fixed(number, 4) for number in chain))
    return Section(_("The argument in one line"), html.paragraph(text) + html.formulas(*lines))


def view(state: EmBound) -> View:
    table, held, slider, moving = state.line(), state.held(), state.slider(), state.moving
    parameters = np.stack([held.weights, held.means[:, 0], held.sigmas[:, 0]])
    ascent = _ascent(table.rows, parameters, moving, slider.value)
    last = 2 * len(ascent.means) - 1  # it ends on the E step that shows why it stops
    moment = Moment(ascent, resolve_step(state.step, last))
    color = cluster_color(moving)

    across = Axis.around(np.append(ascent.means, [slider.low, slider.high]), _("Mean"), pad=0.02)
    panel = _bound_panel(moment, across, _curve(table.rows, parameters, moving, across), color)
    mixture = with_mean(held, moving, moment.mean)
    narrow = replace(table, columns=(clipped(table.columns[0]),))
    strip = Strip.of(narrow, _("The mixture there"), ceiling(table, held[None]))
    strip.curves(mixture, summed=False)
    touched = with_mean(held, moving, ascent.means[moment.touched])
    strip.points(em.expect(table.rows, touched)[0] if moment.step else None)

    gap = moment.log_likelihood - moment.height
    return View(
        values={
            "iteration": moment.iteration,
            "iterations": len(ascent.means) - 1,
            "start": slider.value,
            "mean": moment.mean,
            "log_likelihood": moment.log_likelihood,
            "bound": moment.height,
            "gap": gap,
            "bound_gain": moment.gains[0],
            "gain": moment.gains[1],
            "path": ascent.means,
            "log_likelihoods": ascent.log_likelihoods,
            "converged": ascent.status == em.Status.CONVERGED,
            "collapsed": ascent.status == em.Status.COLLAPSED,
        },
        panels=[panel, strip.panel],
        handles=[
            Handle("mean", _("Starting mean"), slider.value, ascent.log_likelihoods[0], 0, "x", color, "mean")
        ],
        editable=strip.editable(1),
        settings={"mean": slider, "step": em_words.stepper(moment.step, last)},
        board=em_words.parameter_table(table, mixture),
        readouts=[
            Readout("mean", _("Mean"), measure(moment.mean), color),
            Readout("log_likelihood", _("Log-likelihood"), fixed(moment.log_likelihood)),
            Readout("bound", _("Lower bound"), fixed(moment.height) if moment.step else "–", GREEN),
            Readout("gap", _("Gap between them"), fixed(gap) if moment.step else "–"),
        ],
        narration=_narrate(moment, last, state.line().rows.std()),
        note=strip.note,
        work=[_argument(moment)],
    )


def program(state: EmBound) -> dict[str, Any]:
    values = view(state).values
    held = with_mean(state.held(), state.moving, values["start"])
    half_steps = resolve_step(state.step, 2 * values["iterations"] + 1)
    return {"table": state.line(), "held": held, "moving": state.moving, "half_steps": half_steps}


def tour() -> list[Stop]:
    return [
        Stop(_("Climb the bound, and the curve rises too"), {}),
        Stop(_("E step: a new bound touches, higher up"), {"step": 3}),
        Stop(_("M step: to the top of that bound"), {"step": 4}),
        Stop(_("It stops where the bound peaks as it touches"), {"step": -1}),
        Stop(_("Never falling does not mean reaching the top"), {"mean": STUCK, "step": -1}),
    ]


def challenges() -> list[Challenge]:
    return [
        Goal(
            id="foothill",
            task=_("Find a start from which the left mean climbs, yet stops well below the summit."),
            start={"step": -1},
            hint=_("Look for a second hump in the curve."),
            explanation=_(
                "The bound promises only that no step goes down, so EM stays on the hill where it starts."
            ),
            reached=lambda state, values: (
                state.component == "left"
                and values["converged"]
                and values["log_likelihoods"][-1] < state.fit_of_two().log_likelihood - 1
            ),
            solution={"mean": STUCK},
        ),
        Prediction(
            id="gains",
            task=_("The M step is about to climb this bound. Which will gain more?"),
            start={"step": 1},
            options={"bound": _("The bound"), "curve": _("The log-likelihood")},
            reveal={"step": 2},
            answer=lambda values: "curve" if values["gain"] > values["bound_gain"] else "bound",
            hint=_("They are equal now. Can the bound ever be above the curve?"),
            explanation=_(
                "They start level and the curve ends on or above the bound, so it gains at least as much."
            ),
        ),
    ]


FIGURE = Figure(
    id="em-bound",
    lesson="learning",
    place=8,
    title=N_("Why it never falls"),
    summary=N_(
        "The E step lays a bound that touches the log-likelihood from below, and the M step climbs it."
    ),
    prompt=N_("Step forward: each bound touches the curve higher up. Drag the ring to start elsewhere."),
    about=N_(
        "Here EM moves one mean only. Every other parameter is held where the full EM leaves it, or at its start "
        "if that run collapses. The E step's responsibilities give a lower bound on the log-likelihood, which "
        "along a mean is a parabola and touches the curve at the current value. The M step jumps to the top of "
        "that parabola. The curve is at least as high there, so it cannot have fallen. The same argument holds "
        "when all the parameters move at once."
    ),
    state=EmBound,
    view=view,
    tour=tour,
    challenges=challenges,
    main="step",
    layout=Layout("aab", "a/a/a/b/b", phone_height=440),
    program=program,
)
