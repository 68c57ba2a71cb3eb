"""Not seen is not impossible."""

import math
from functools import lru_cache
from typing import Annotated

import numpy as np
from pydantic import Field

from bunya.algorithms import beta
from bunya.algorithms.arrays import Floats, Ints
from bunya.figures.learning.shared.candies import (
    CHERRY_LABEL,
    LIME_LABEL,
    MOST_CANDIES,
    THETA_AXIS,
    Count,
    tray,
)
from bunya.kit import html
from bunya.kit.bridge import Figure, Goal, Prediction
from bunya.kit.challenge import Challenge
from bunya.kit.controls import Control, Number, Slider
from bunya.kit.figure import Layout, Stop
from bunya.kit.numbers import fixed, round_step, short
from bunya.kit.plot import Axis, Panel
from bunya.kit.state import Patch, State
from bunya.kit.theme import BLUE, GOLD, LIME, MUTED, PURPLE, RED, fade
from bunya.kit.view import Action, Readout, Section, View, sentences
from bunya.locales import N_, _

ESTIMATES = ("mle", "map", "mean")
COLORS = (BLUE, PURPLE, GOLD)
SHAPES = ("circle", "diamond", "triangle-up")
MOST_RECORDED = 40
MOST_TRACKED = 120
RIDGE = 0.6  # the height of a curve, where rows are 1 apart
LABEL_GAP = 0.13  # between the names of the estimates

Shape = Annotated[float, Field(ge=1e-6, le=MOST_CANDIES)]


class BetaPrior(State):
    a: Annotated[Shape, Slider(N_("Prior a, for cherry"), 0.5, 20, 0.5, RED)] = 2
    b: Annotated[Shape, Slider(N_("Prior b, for lime"), 0.5, 20, 0.5, LIME)] = 2
    cherry: Annotated[Count, Number(CHERRY_LABEL, resets=("latest",))] = 1
    lime: Annotated[Count, Number(LIME_LABEL, resets=("latest",))] = 0
    latest: Annotated[
        tuple[Annotated[int, Field(ge=0, le=1)], ...],
        Field(max_length=MOST_RECORDED),
        Control(N_("The last candies unwrapped, in order: 1 is cherry and 0 is lime")),
    ] = ()

    def recorded(self) -> tuple[int, ...]:
        """The last candies, unless the counts do not hold them."""
        return (
            self.latest if self.latest.count(1) <= self.cherry and self.latest.count(0) <= self.lime else ()
        )

    def unrecorded(self) -> tuple[int, int]:
        return self.cherry - self.recorded().count(1), self.lime - self.recorded().count(0)

    def history(self) -> tuple[Ints, Ints]:
        """Numbers of candies, from none to all, and the cherries among them. Unrecorded ones mix evenly."""
        cherry, lime = self.unrecorded()
        early = np.unique(np.append(np.arange(20), np.linspace(0, cherry + lime, MOST_TRACKED).astype(int)))
        early = early[early <= cherry + lime]
        late = np.array(self.recorded(), dtype=int)
        return (
            np.append(early, cherry + lime + 1 + np.arange(len(late))),
            np.append(-(-early * cherry // max(cherry + lime, 1)), cherry + late.cumsum()),
        )

    def imaginary(self) -> tuple[int, int] | None:
        """The candies that the prior amounts to, if they are whole and not negative."""
        return None if self.a % 1 or self.b % 1 else (int(self.a) - 1, int(self.b) - 1)

    def unwrapped(self, is_cherry: int) -> Patch:
        latest = (*self.recorded(), is_cherry)[-MOST_RECORDED:]
        return {"cherry": self.cherry + is_cherry, "lime": self.lime + 1 - is_cherry, "latest": latest}


def _beta(a: float, b: float) -> str:
    return f"Beta({a:.8g},\u00a0{b:.8g})"


def _names() -> tuple[str, str, str]:
    return "MLE", "MAP", _("Mean")


_outline = lru_cache(maxsize=256)(beta.outline)


def _belief_panel(state: BetaPrior, estimates: list[float]) -> Panel:
    """Prior, likelihood and posterior, one under another, each drawn to the same height."""
    panel = Panel(
        _("Prior × likelihood ∝ posterior"), THETA_AXIS, Axis(-0.62, 2.95, ticks={}, grid_lines=False)
    )
    mle, mode, mean = estimates
    prior, posterior = (state.a, state.b), (state.a + state.cherry, state.b + state.lime)
    for floor, shape, color, name, text in (
        (2, prior, MUTED, _("Prior belief"), _("Prior: {beta}", beta=_beta(*prior))),
        (1, (state.cherry + 1, state.lime + 1), BLUE, _("Likelihood"), _("Likelihood")),
        (0, posterior, PURPLE, _("Posterior belief"), _("Posterior: {beta}", beta=_beta(*posterior))),
    ):
        x, heights = _outline(*shape)
        panel.under(x, floor + RIDGE * heights, fade(color, 0.15), floor)
        panel.line(x, floor + RIDGE * heights, color, name=name)
        aside = floor == 1 and mle < 0.5  # out of the MLE's way
        panel.labels(
            [aside], [floor + RIDGE + 0.2], [text], color, "middle left" if aside else "middle right"
        )
    levels = [1 + RIDGE, -0.17, -0.45]
    panel.segments(estimates, [1, RIDGE, 0], estimates, levels, MUTED, 1.5, "dot")
    panel.dots(estimates, levels, COLORS, 12, SHAPES)
    sides = ["middle left" if estimate > 0.5 else "middle right" for estimate in estimates]
    if mode != mean and 0.2 < mode < 0.8:
        sides[1] = "middle left" if mode < mean else "middle right"
    panel.labels(estimates, [levels[0] + 0.19, *levels[1:]], _names(), COLORS, sides, 12, gap=12)
    return panel


def _apart(heights: Floats) -> Floats:
    """Heights for labels, in the same order but clear of each other. NaN has no label."""
    order = np.argsort(heights, kind="stable")[: np.isfinite(heights).sum()]
    steps = LABEL_GAP * np.arange(len(order))
    levels = heights[order] - steps
    pooled = (np.maximum.accumulate(levels) + np.minimum.accumulate(levels[::-1])[::-1]) / 2
    spread = heights.copy()
    spread[order] = pooled.clip(0, 1 - steps[-1]) + steps
    return spread


def _track_panel(state: BetaPrior) -> Panel:
    seen, cherries = state.history()
    tracks = np.array(beta.estimates(state.a, state.b, cherries, seen - cherries))
    last = max(int(seen[-1]), 2)
    step = max(int(round_step(last, 2)), 1)
    ticks = {float(count): f"{count:,}" for count in range(0, last + 1, step * (1 + (last >= 1000)))}
    across = Axis(-0.08 * last, 1.6 * last, _("Candies unwrapped"), ticks)
    panel = Panel(_("Three estimates of θ"), across, Axis(-0.07, 1.07, ticks={0: "0", 0.5: "0.5", 1: "1"}))
    for track, color, dash, name in zip(tracks, COLORS, ("solid", "dash", "solid"), _names(), strict=True):
        panel.line(seen, track, color, dash=dash, name=name)
    panel.dots([seen[-1]] * 3, tracks[:, -1], COLORS, 12, SHAPES)
    panel.labels([seen[-1]] * 3, _apart(tracks[:, -1]), _names(), COLORS, "middle right", gap=14)
    return panel


def _narrate(state: BetaPrior, mle: float, mode: float, mean: float) -> str:
    seen = state.cherry + state.lime
    if not seen:
        text = _(
            "Before any candy the posterior is the prior, with mean {mean}, and the MLE is undefined.",
            mean=short(mean),
        )
        if math.isnan(mode):
            text += " " + _("This prior has no single highest point, so there is no MAP either.")
        return text
    if state.a == state.b == 1:
        return _(
            "Under a flat prior the MAP is the MLE, {mle}. The mean adds one candy of each flavour: "
            "{fraction}, which is add-one smoothing.",
            mle=short(mle),
            fraction=f"{state.cherry + 1}/{seen + 2}",
        )
    if not state.lime:
        return _(
            "No lime has been seen, so the MLE is 1: it calls lime impossible. "
            "The posterior mean still gives the next candy a chance of {chance} of being lime.",
            chance=short(state.b / (state.a + state.b + seen)),
        )
    if not state.cherry:
        return _(
            "No cherry has been seen, so the MLE is 0: it calls cherry impossible. "
            "The posterior mean still gives the next candy a chance of {chance} of being cherry.",
            chance=short(mean),
        )
    return _(
        "Updating is addition: the counts turn {prior} into {posterior}. The mean is {gap} from the MLE, "
        "and the prior has {share} of the say in it.",
        prior=_beta(state.a, state.b),
        posterior=_beta(state.a + state.cherry, state.b + state.lime),
        gap=short(round(abs(mean - mle), 12), 2),
        share=short(100 * (state.a + state.b) / (state.a + state.b + seen), 2) + "%",
    )


def _arithmetic(state: BetaPrior, estimates: list[float]) -> Section:
    a, b, cherry, seen = f"{state.a:g}", f"{state.b:g}", state.cherry, state.cherry + state.lime
    fractions = [
        rf"\frac{{{cherry}}}{{{seen}}}",
        rf"\frac{{{cherry} + {a} - 1}}{{{seen} + {a} + {b} - 2}}" if 0 < estimates[1] < 1 else "",
        rf"\frac{{{cherry} + {a}}}{{{seen} + {a} + {b}}}",
    ]
    lines = [
        html.formulas(
            " = ".join(filter(None, [html.tint(rf"\text{{{name}}}", color), fraction, fixed(value)]))
        )
        for name, color, fraction, value in zip(_names(), COLORS, fractions, estimates, strict=True)
        if not math.isnan(value)
    ]
    text = _(
        "The MAP is the posterior's highest point. Counting a − 1 and b − 1 imaginary candies with the real "
        "ones gives it. The mean is the posterior's balance point, and adds a and b instead."
    )
    return Section(_("The three estimates, worked out"), html.paragraph(text) + html.abreast(lines))


def _note(state: BetaPrior, scale: str) -> str:
    imaginary = state.imaginary()
    notes = [
        _("Hollow candies are imaginary: they explain the MAP, not the mean.")
        if any(imaginary or ())
        else "",
        _("Only whole a and b can be drawn as candies.") if imaginary is None else "",
        scale,
        _("Typed counts have no order, so the two flavours are spread evenly through the sequence.")
        if all(state.unrecorded())
        else "",
    ]
    return sentences(*notes)


def view(state: BetaPrior) -> View:
    estimates = [float(value) for value in beta.estimates(state.a, state.b, state.cherry, state.lime)]
    candies = tray(state.cherry, state.lime, state.imaginary() or (0, 0))
    labels = (_("MLE: counts alone"), _("MAP: posterior's peak"), _("Posterior mean"))
    return View(
        values={
            "posterior": [state.a + state.cherry, state.b + state.lime],
            **dict(zip(ESTIMATES, estimates, strict=True)),
            "imaginary": state.imaginary(),
        },
        panels=[_belief_panel(state, estimates), _track_panel(state)],
        stage=candies.html,
        readouts=list(map(Readout, ESTIMATES, labels, map(fixed, estimates), COLORS)),
        actions=[
            Action(
                _("Unwrap a cherry"), state.unwrapped(1), primary=True, disabled=state.cherry == MOST_CANDIES
            ),
            Action(_("Unwrap a lime"), state.unwrapped(0), primary=True, disabled=state.lime == MOST_CANDIES),
        ],
        narration=_narrate(state, *estimates),
        note=_note(state, candies.note),
        work=[_arithmetic(state, estimates)],
    )


def tour() -> list[Stop]:
    return [
        Stop(_("One cherry, and the MLE rules out lime"), {}),
        Stop(_("A lime arrives: add it to b"), {"cherry": 3, "lime": 1, "latest": (1, 1, 0)}),
        Stop(_("A strong prior is slow to move"), {"a": 4, "b": 16, "cherry": 18, "lime": 7}),
        Stop(_("With plenty of data, the three agree"), {"cherry": 180, "lime": 70}),
        Stop(_("A flat prior gives add-one smoothing"), {"a": 1, "b": 1, "cherry": 18, "lime": 7}),
    ]


def challenges() -> list[Challenge]:
    return [
        Goal(
            id="cancel",
            task=_("Keep these three cherries and no lime. Choose a prior that puts the MAP at exactly 0.5."),
            start={"cherry": 3},
            hint=_("Make the two rows of candies equally long."),
            explanation=_("The MAP counts imaginary candies with real ones, so b must exceed a by three."),
            reached=lambda state, values: (state.cherry, state.lime, values["map"]) == (3, 0, 0.5),
            solution={"b": 5},
        ),
        Prediction(
            id="flat",
            task=_(
                "After this one cherry, make the prior flat: a = b = 1. Which estimate still allows a lime?"
            ),
            options={"map": _("The MAP"), "mean": _("The posterior mean"), "both": _("Both of them")},
            reveal={"a": 1, "b": 1},
            answer=lambda values: "map" if values["mean"] == 1 else "mean" if values["map"] == 1 else "both",
            hint=_("A flat prior has no imaginary candies."),
            explanation=_(
                "Under a flat prior the posterior has the likelihood's shape, so its peak is the MLE. "
                "The mean weighs every θ, not just the best one."
            ),
        ),
    ]


FIGURE = Figure(
    id="beta-prior",
    lesson="learning",
    place=5,
    title=N_("Not seen is not impossible"),
    summary=N_("A Beta prior keeps a few candies from ruling a flavour out, and updating it is addition."),
    prompt=N_("Unwrap candies one at a time, or change the prior."),
    about=N_(
        "A prior Beta(a, b) is a belief about θ before any candy is seen. Multiplying it by the likelihood adds "
        "the cherries to a and the limes to b. The MLE is the likelihood's peak, the MAP is the posterior's "
        "peak, and the posterior mean is the chance that the next candy is cherry. The MAP can be 0 or 1, and is "
        "undefined where the posterior is flat or rises to both ends. The three curves are drawn equally high, "
        "and one that rises without limit at an end is cut off there."
    ),
    state=BetaPrior,
    view=view,
    tour=tour,
    challenges=challenges,
    main="a",
    layout=Layout("aaabb", "a/a/a/a/b/b/b", narrow_below=420, phone_height=450),
)
