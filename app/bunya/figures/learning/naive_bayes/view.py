"""Each class's product factor by factor, over the belief after each factor."""

from fractions import Fraction

import numpy as np
from markupsafe import Markup

from bunya.algorithms import naive_bayes as bayes
from bunya.algorithms.arrays import Floats
from bunya.kit import html
from bunya.kit.memory import per_language
from bunya.kit.numbers import chance, fixed, short
from bunya.kit.plot import Axis, Panel
from bunya.kit.result import Cells, ResultTable
from bunya.kit.templates import render
from bunya.kit.theme import BLUE, INK, ORANGE, fade
from bunya.kit.view import Action, Readout, Section, View
from bunya.locales import N_, _

from .model import CLASSES, PAPERS, NaiveBayes, Paper, Verdict

CLASS_NAMES = (N_("Theory"), N_("Applied"))
COLORS = (BLUE, ORANGE)
PRESENT = (N_("Proof"), N_("Dataset"), N_("Benchmark"))
ABSENT = (N_("No proof"), N_("No dataset"), N_("No benchmark"))
LONGEST_FRACTION = 15  # characters, in a readout
LARGEST_DENOMINATOR = 10**8  # of a score; beyond it the score is shown as a decimal


def _steps(state: NaiveBayes) -> list[str]:
    """The names of the factors."""
    return [_("Prior"), *(_((PRESENT if state.paper()[f] else ABSENT)[f]) for f in state.order())]


def _score_parts(score: Fraction) -> list[str]:
    """A numerator and a denominator to stack, or else one number."""
    return str(score).split("/") if score.denominator < LARGEST_DENOMINATOR else [short(score, 4)]


def _share_text(name: str, share: float) -> str:
    """As much as its part of the bar has room for."""
    return f"{_(name)}\n{chance(share)}" if share > 0.33 else chance(share) if share > 0.13 else ""


def _belief_panel(beliefs: Floats, steps: list[str]) -> Panel:
    """The posterior after each factor, as a bar that the two classes share."""
    ticks = {float(place): step.replace(" ", "\n", 1) for place, step in enumerate(steps)}
    across = Axis(-0.5, len(steps) - 0.5, ticks=ticks, grid_lines=False)
    up = Axis(0, 1, ticks={0: "0", 0.5: "0.5", 1: "1"}, grid_lines=False)
    panel = Panel(_("Belief after each factor"), across, up)
    places, theory = np.arange(len(steps)), beliefs[:, 0]
    known = ~np.isnan(theory)
    left, right = places[known] - 0.42, places[known] + 0.42
    panel.boxes(left, 0, right, theory[known], fade(BLUE, 0.3), BLUE)
    panel.boxes(left, theory[known], right, 1, fade(ORANGE, 0.22), ORANGE)
    for name, shares, middles in zip(CLASS_NAMES, beliefs.T, (theory / 2, (1 + theory) / 2), strict=True):
        panel.labels(places, middles, [_share_text(name, share) for share in shares], INK, "middle center")
    panel.labels(places, np.where(known, np.nan, 0.5), ["0/0"] * len(steps), INK, "middle center")
    return panel


@per_language
def _papers(papers: tuple[Paper, ...]) -> Markup:
    words = {"columns": list(map(_, PRESENT)), "classes": list(map(_, CLASS_NAMES)), "colors": COLORS}
    return render("learning/naive_bayes/papers.html", papers=papers, counts=bayes.count(papers), **words)


def _rule(state: NaiveBayes, found: Verdict) -> Markup:
    theory, applied = map(html.tint, ("/".join(_score_parts(score)) for score in found.products), COLORS)
    text = _(
        "The features are assumed independent given the class, so n of them need 2n + 1 parameters, here 7, "
        "all found by counting."
    )
    if state.smooth_prior:
        text += " " + _("Each is (count + α) / (total + 2α).")
    else:
        text += " " + _("The prior is count / total, and each of the others is (count + α) / (total + 2α).")
    rule = rf"P(\text{{{_('Theory')}}}) = \frac{{{theory}}}{{{theory} + {applied}}}"
    return html.paragraph(text) + html.formulas(rule)


def _narrate(state: NaiveBayes, found: Verdict) -> str:
    if found.posterior is None:
        return _("Both products hold a zero, so there is no posterior: 0/0.")
    if found.prediction is None:
        return _("The two scores are equal, so the classifier cannot choose.")
    best = CLASSES.index(found.prediction)
    losing, loser = [factor.value for factor in found.chains[1 - best]], _(CLASS_NAMES[1 - best])
    if not losing[0]:
        return _("No paper is in the class “{name}”, so its prior is 0 and it can never win.", name=loser)
    if not all(losing):
        return _(
            "“{feature}” never occurs in the class “{name}”. That one zero wipes out the whole product, "
            "whatever the other evidence says. Any α above 0 lifts the veto.",
            feature=_steps(state)[losing.index(Fraction(0))],
            name=loser,
        )
    text = _(
        "No factor is zero, so all the evidence counts: “{name}” wins, with probability {chance}.",
        name=_(CLASS_NAMES[best]),
        chance=fixed(found.beliefs[-1, best]),
    )
    if state.proof_twice:
        text += " " + _(
            "The second proof factor holds no new evidence, yet the model multiplies by it again."
        )
    elif found.beliefs[-1, best] < 0.55:
        text += " " + _("This is a near-tie, which a small change can flip.")
    return text


def view(state: NaiveBayes, found: Verdict) -> View:
    steps, scores = _steps(state), map(_score_parts, found.products)
    rows = zip(map(_, CLASS_NAMES), COLORS, CLASSES, found.chains, scores, strict=True)
    exact = found.posterior["theory"] if found.posterior else fixed(None)
    exact = exact if len(exact) <= LONGEST_FRACTION else _("too long")
    return View(
        stage=render("learning/naive_bayes/product.html", steps=steps, rows=rows),
        panels=[_belief_panel(found.beliefs, steps)],
        readouts=[
            Readout("posterior.theory", _("P(theory), exactly"), exact, BLUE),
            Readout("p_theory", _("P(theory)"), fixed(found.p_theory), BLUE),
            Readout("correct", _("Correct, of {count}", count=len(state.papers)), str(found.correct)),
        ],
        actions=[Action(_("Add one to the counts"), {"alpha": 1}, primary=True, disabled=state.alpha == 1)],
        narration=_narrate(state, found),
        note=_("The papers are constructed to fit published fractions.") if state.papers == PAPERS else "",
        work=[
            Section(_("The papers and their counts: tap a cell to change it"), lambda: _papers(state.papers)),
            Section(_("From scores to a posterior"), lambda: _rule(state, found)),
        ],
    )


def tables(state: NaiveBayes, found: Verdict) -> list[ResultTable]:
    labels, *features = zip(*state.papers, strict=True)
    papers: dict[str, Cells] = {_("Paper"): range(1, len(labels) + 1)}
    papers[_("Class")] = [_(CLASS_NAMES[label]) for label in labels]
    for name, cells in zip(PRESENT, features, strict=True):
        papers[_(name)] = [_("Yes") if has else _("No") for has in cells]
    beliefs = [(_("Factor"), _steps(state)), *zip(map(_, CLASS_NAMES), found.beliefs.T, strict=True)]
    return [ResultTable.of(_("Papers"), papers), ResultTable(_("Belief after each factor"), beliefs)]
