"""Three parameters, three separate problems."""

import math
from functools import lru_cache
from typing import Annotated, Any, NamedTuple

import numpy as np
from markupsafe import Markup
from pydantic import Field

from bunya.algorithms import bernoulli
from bunya.data.fixed import records
from bunya.kit import html
from bunya.kit.challenge import Challenge, Goal, Prediction, by_sign
from bunya.kit.controls import Control, Slider
from bunya.kit.figure import Figure, Layout, Stop
from bunya.kit.memo import per_language
from bunya.kit.numbers import fixed, short
from bunya.kit.plot import Axis, Panel
from bunya.kit.state import Probability, State
from bunya.kit.theme import BLUE, MUTED, PAPER, PURPLE, TEAL, fade
from bunya.kit.view import Action, Handle, Readout, Section, View
from bunya.locales import N_, _, listed

CANDY = {f"{row['flavour']}_{row['wrapper']}": int(row["count"]) for row in records("candy")}
NAMES = ("theta", "theta1", "theta2")
SYMBOLS = ("θ", "θ₁", "θ₂")
TEX = (r"\theta", r"\theta_1", r"\theta_2")
COLORS = (BLUE, PURPLE, TEAL)
LABELS = (N_("θ = P(cherry)"), N_("θ₁ = P(red | cherry)"), N_("θ₂ = P(red | lime)"))
TICK = 0.01

Count = Annotated[int, Field(ge=0, le=9999)]
Pairs = tuple[tuple[int, int], ...]


class Wrappers(State):
    theta: Annotated[Probability, Slider(LABELS[0], step=TICK, color=COLORS[0])] = 0.72
    theta1: Annotated[Probability, Slider(LABELS[1], step=TICK, color=COLORS[1])] = 0.67
    theta2: Annotated[Probability, Slider(LABELS[2], step=TICK, color=COLORS[2])] = 0.29
    cherry_red: Annotated[Count, Control(N_("Cherry candies in red wrappers"))] = CANDY["cherry_red"]
    cherry_green: Annotated[Count, Control(N_("Cherry candies in green wrappers"))] = CANDY["cherry_green"]
    lime_red: Annotated[Count, Control(N_("Lime candies in red wrappers"))] = CANDY["lime_red"]
    lime_green: Annotated[Count, Control(N_("Lime candies in green wrappers"))] = CANDY["lime_green"]

    def pairs(self) -> Pairs:
        """For each parameter, the candies that speak for it and against it."""
        cherry, lime = (self.cherry_red, self.cherry_green), (self.lime_red, self.lime_green)
        return (sum(cherry), sum(lime)), cherry, lime


@per_language
def _curve(index: int, yes: int, no: int) -> Panel:
    grid = np.linspace(0, 1, 101)
    heights = bernoulli.log_likelihood(yes, no, grid)
    best = bernoulli.estimate(yes, no)
    peak = float(bernoulli.log_likelihood(yes, no, best)) if yes + no else 0.0
    depth = max(peak - heights[[8, -9]].min(), 1)
    across = Axis(-0.04, 1.04, ticks={0: "0", 0.5: "0.5", 1: "1"})
    panel = Panel(_(LABELS[index]), across, Axis(peak - depth, peak + 0.28 * depth))
    panel.line([best, best], [panel.y.low, peak], fade(COLORS[index], 0.7), 1.5, "dot")
    panel.line(grid, heights, COLORS[index], 3, name=_("Term of the log-likelihood"))
    label = f"{yes}/{yes + no}" if yes + no else ""
    side = "top left" if best > 0.5 else "top right"
    panel.labels([best], [panel.y.at(0.02)], [label], MUTED, side, gap=4)
    return panel


class Problem(NamedTuple):
    """One parameter's share of the view, which the other two cannot change."""

    term: float
    peak: float  # of the term
    mle: float
    panel: Panel
    handle: Handle
    readout: Readout
    formula: Markup


@per_language
def _problem(index: int, yes: int, no: int, theta: float) -> Problem:
    color, name, mle = COLORS[index], NAMES[index], bernoulli.estimate(yes, no)
    term, peak = bernoulli.log_likelihood(yes, no, [theta, theta if math.isnan(mle) else mle]).tolist()
    panel = _curve(index, yes, no).copy()
    height = max(term, panel.y.low)
    panel.dots([theta], [height], color, 13, edge=PAPER, name=SYMBOLS[index])
    chance, rest, symbol = (
        html.tint(tex, color) for tex in (short(theta, 6), short(1 - theta, 6), TEX[index])
    )
    return Problem(
        term,
        peak,
        mle,
        panel,
        Handle(name, _(LABELS[index]), theta, height, index, "x", color, control=name),
        Readout(f"terms.{index}", _("Term of {symbol}", symbol=SYMBOLS[index]), fixed(term), color),
        html.formulas(rf"\ell({symbol}) = {yes}\ln {chance} + {no}\ln {rest} = {fixed(term)}"),
    )


@per_language
def _stage(pairs: Pairs) -> Markup:
    return html.render("figures/wrappers.html", cherry=pairs[1], lime=pairs[2], colors=COLORS)


_search = lru_cache(maxsize=256)(bernoulli.search_jointly)


@per_language
def _check_by_search(pairs: Pairs) -> Section:
    found, evaluations = _search(pairs)
    rows = [
        (
            html.colored(SYMBOLS[i], COLORS[i]),
            f"{yes}/{yes + no}",
            fixed(bernoulli.estimate(yes, no)),
            fixed(found[i]),
        )
        for i, (yes, no) in enumerate(pairs)
    ]
    text = _(
        "Nelder–Mead searches all three parameters at once, and is not told that they separate. "
        "Evaluations of the joint likelihood that it needed: {count}.",
        count=evaluations,
    )
    table = html.table(["", _("Counts"), _("By counting"), _("By search")], rows)
    return Section(_("A blind search finds the same values"), html.paragraph(text) + table)


def _narrate(pairs: Pairs, terms: tuple[float, ...], gaps: list[float], total: float) -> str:
    if impossible := [SYMBOLS[i] for i, term in enumerate(terms) if term == -math.inf]:
        return _(
            "At this setting of {symbols}, a candy that is in the table is impossible. "
            "Its probability is 0, so the log-likelihood is −∞.",
            symbols=listed(impossible),
        )
    if not sum(pairs[0]):
        return _("With no candies there is nothing to explain: every value fits, and no estimate is defined.")
    worst = gaps.index(max(gaps))
    yes, no = pairs[worst]
    if gaps[worst] < 1e-10:
        text = _(
            "Each term is at its peak, so their sum is too: {total}. Counting was all it took.",
            total=fixed(total),
        )
    else:
        text = _(
            "The total is {gap} below its maximum. {symbol} has the most to gain: "
            "its term peaks at {fraction}, whatever the other two are.",
            gap=short(sum(gaps)),
            symbol=SYMBOLS[worst],
            fraction=f"{yes}/{yes + no}",
        )
    for symbol, pair in zip(SYMBOLS, pairs, strict=True):
        if not sum(pair):
            text += " " + _("No candy bears on {symbol}, so its estimate is undefined.", symbol=symbol)
    return text


def view(state: Wrappers) -> View:
    pairs, thetas = state.pairs(), (state.theta, state.theta1, state.theta2)
    problems = [_problem(index, *pairs[index], thetas[index]) for index in range(3)]
    terms, peaks, mle, panels, handles, readouts, formulas = zip(*problems, strict=True)
    total = sum(terms)
    snap = {name: best for name, best in zip(NAMES, mle, strict=True) if not math.isnan(best)}
    snapped = all(getattr(state, name) == best for name, best in snap.items())
    return View(
        values={
            "log_likelihood": total,
            "terms": terms,
            "mle": mle,
            "best_log_likelihood": sum(peaks),
            "nelder_mead": _search(pairs)[0].tolist(),
        },
        panels=panels,
        handles=handles,
        stage=_stage(pairs),
        readouts=[*readouts, Readout("log_likelihood", _("Total log-likelihood"), fixed(total))],
        actions=[Action(_("Snap to the counted estimates"), snap, primary=True, disabled=snapped)],
        narration=_narrate(pairs, terms, [problem.peak - problem.term for problem in problems], total),
        work=[Section(_("The three terms, worked out"), Markup("".join(formulas))), _check_by_search(pairs)],
    )


def _counted(**counts: int) -> dict[str, Any]:
    estimates = (bernoulli.estimate(*pair) for pair in Wrappers.of(counts).pairs())
    return counts | dict(zip(NAMES, estimates, strict=True))


def tour() -> list[Stop]:
    return [
        Stop(_("Three sliders, each near its peak"), {}),
        Stop(_("Move θ: only its own term changes"), {"theta": 0.3}),
        Stop(_("Move θ₁ too: its peak has not moved"), {"theta": 0.3, "theta1": 0.25}),
        Stop(_("Counting finds all three peaks"), _counted()),
    ]


def challenges() -> list[Challenge]:
    return [
        Goal(
            id="halves",
            task=_(
                "Change the table so that the best θ₂ is 0.5, while the best θ and θ₁ stay where they are."
            ),
            hint=_("Which cells does θ₂ depend on? Which totals does θ depend on?"),
            explanation=_(
                "θ₂ reads only the lime row, θ₁ only the cherry row, and θ only the ratio of the row totals. "
                "Doubling the table changes no estimate, and then the limes can be split evenly."
            ),
            reached=lambda state, values: bool(
                np.allclose(values["mle"], [*view(Wrappers()).values["mle"][:2], 0.5])
            ),
            solution={"cherry_red": 24, "cherry_green": 12, "lime_red": 7, "lime_green": 7},
        ),
        Prediction(
            id="separate",
            task=_("If θ drops to 0.2, where will the curve of θ₁ have its peak?"),
            options={"left": _("Further left"), "same": _("In the same place"), "right": _("Further right")},
            reveal={"theta": 0.2},
            answer=lambda values: by_sign(values["mle"][1] - _counted()["theta1"], "left", "same", "right"),
            hint=_("Look for θ in the term of θ₁."),
            explanation=_(
                "The logarithm turns the product into a sum, and each parameter appears in one term only."
            ),
        ),
    ]


FIGURE = Figure(
    id="wrappers",
    lesson="learning",
    place=2,
    title=N_("Three parameters, three separate problems"),
    summary=N_("With complete data, the log-likelihood splits into one term for each parameter."),
    prompt=N_("Drag one θ, and watch the other two curves stay still."),
    about=N_(
        "Each candy has a flavour, and a wrapper whose colour depends on the flavour. The chance of the whole "
        "table is a product of θ, θ₁, θ₂ and their complements, so its logarithm is a sum of three terms with "
        "one parameter each. Each term peaks at a ratio of counts. The sliders move in steps of 0.01, so only "
        "the button reaches a value such as 2/7 exactly."
    ),
    state=Wrappers,
    view=view,
    tour=tour,
    challenges=challenges,
    main="theta",
    records=lambda state: [
        ("flavour", "wrapper", "count"),
        *((*cell.split("_"), getattr(state, cell)) for cell in CANDY),
    ],
    layout=Layout("abc", "a/b/c", narrow_below=420, phone_height=370),
)
