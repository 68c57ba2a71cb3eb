"""Each term as a curve of its own, under the table of candies."""

import math

import numpy as np
from markupsafe import Markup

from bunya.algorithms import bernoulli
from bunya.kit import html
from bunya.kit.memory import per_language
from bunya.kit.numbers import fixed, short
from bunya.kit.plot import Axis, Panel
from bunya.kit.result import Cells, ResultTable
from bunya.kit.templates import render
from bunya.kit.theme import MUTED, fade
from bunya.kit.view import Action, Handle, Readout, Section, View
from bunya.locales import _, listed

from .model import COLORS, LABELS, NAMES, Likelihood, Pairs, Wrappers, search

SYMBOLS = ("θ", "θ₁", "θ₂")
TEX = (r"\theta", r"\theta_1", r"\theta_2")
GRID = np.arange(101) / 100


@per_language
def _curve(index: int, yes: int, no: int, best: float, peak: float) -> Panel:
    heights = bernoulli.log_likelihood(yes, no, GRID)
    depth = max(peak - heights[[8, -9]].min(), 1)
    across = Axis(-0.04, 1.04, ticks={0: "0", 0.5: "0.5", 1: "1"})
    panel = Panel(_(LABELS[index]), across, Axis(peak - depth, peak + 0.28 * depth))
    panel.line([best, best], [panel.y.low, peak], fade(COLORS[index], 0.7), 1.5, "dot")
    panel.line(GRID, heights, COLORS[index], 3)
    label = f"{yes}/{yes + no}" if yes + no else ""
    panel.labels([best], [panel.y.at(0.02)], [label], MUTED, "top left" if best > 0.5 else "top right", gap=4)
    return panel


@per_language
def _stage(pairs: Pairs) -> Markup:
    return render("learning/wrappers/candies.html", cherry=pairs[1], lime=pairs[2], colors=COLORS)


def _worked_terms(state: Wrappers, found: Likelihood) -> Markup:
    blocks = []
    for name, tex, color, (yes, no), term in zip(NAMES, TEX, COLORS, found.pairs, found.terms, strict=True):
        theta = getattr(state, name)
        chance, rest, symbol = (
            html.tint(each, color) for each in (short(theta, 6), short(1 - theta, 6), tex)
        )
        blocks.append(rf"\ell({symbol}) = {yes}\ln {chance} + {no}\ln {rest} = {fixed(term)}")
    return html.formulas(*blocks)


def _check_by_search(found: Likelihood) -> Markup:
    rows = [
        (
            html.colored(SYMBOLS[i], COLORS[i]),
            f"{yes}/{yes + no}",
            fixed(found.mle[i]),
            fixed(found.nelder_mead[i]),
        )
        for i, (yes, no) in enumerate(found.pairs)
    ]
    text = _(
        "Nelder–Mead searches all three parameters at once, and is not told that they separate. "
        "Evaluations of the joint likelihood that it needed: {count}.",
        count=search(found.pairs)[1],
    )
    return html.paragraph(text) + html.table(["", _("Counts"), _("By counting"), _("By search")], rows)


def _narrate(found: Likelihood) -> str:
    pairs, terms, total = found.pairs, found.terms, found.log_likelihood
    gaps = [peak - term for peak, term in zip(found.peaks, terms, strict=True)]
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


def view(state: Wrappers, found: Likelihood) -> View:
    panels, handles, readouts = [], [], []
    for index, (name, color, term) in enumerate(zip(NAMES, COLORS, found.terms, strict=True)):
        panel = _curve(index, *found.pairs[index], found.mle[index], found.peaks[index]).copy()
        theta, height = getattr(state, name), max(term, panel.y.low)
        panel.dots([theta], [height], color, 13)
        panels.append(panel)
        handles.append(Handle(name, _(LABELS[index]), theta, height, index, "x", color, control=name))
        readouts.append(
            Readout(f"terms.{index}", _("Term of {symbol}", symbol=SYMBOLS[index]), fixed(term), color)
        )
    snap = found.counted()
    snapped = all(getattr(state, name) == best for name, best in snap.items())
    return View(
        panels=panels,
        handles=handles,
        stage=_stage(found.pairs),
        readouts=[
            *readouts,
            Readout("log_likelihood", _("Total log-likelihood"), fixed(found.log_likelihood)),
        ],
        actions=[Action(_("Snap to the counted estimates"), snap, primary=True, disabled=snapped)],
        narration=_narrate(found),
        work=[
            Section(_("The three terms, worked out"), lambda: _worked_terms(state, found)),
            Section(_("A blind search finds the same values"), lambda: _check_by_search(found)),
        ],
    )


def tables(state: Wrappers, found: Likelihood) -> list[ResultTable]:
    candies: dict[str, Cells] = {
        _("Flavour"): [_("Cherry")] * 2 + [_("Lime")] * 2,
        _("Wrapper"): [_("Red wrapper"), _("Green wrapper")] * 2,
        _("Count"): [*found.pairs[1], *found.pairs[2]],
    }
    curves = {
        _("Term of {symbol}", symbol=symbol): bernoulli.log_likelihood(*pair, GRID)
        for symbol, pair in zip(SYMBOLS, found.pairs, strict=True)
    }
    return [
        ResultTable.of(_("Candies"), candies),
        ResultTable.of(_("Log-likelihood"), {_("Value"): GRID, **curves}),
    ]
