"""One zero vetoes everything."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Annotated, Any, Literal

import numpy as np
from markupsafe import Markup
from pydantic import Field, field_validator

from bunya.algorithms import naive_bayes as bayes
from bunya.data.fixed import records
from bunya.kit import html
from bunya.kit.bridge import Figure, Goal, Prediction
from bunya.kit.challenge import Challenge, by_sign
from bunya.kit.controls import Control, Slider, Switch
from bunya.kit.figure import Layout, Stop
from bunya.kit.gestures import numbered
from bunya.kit.memory import per_language
from bunya.kit.numbers import chance, fixed, short
from bunya.kit.only_example import ONLY_EXAMPLE
from bunya.kit.plot import Axis, Panel
from bunya.kit.state import PRIVATE, Patch, State
from bunya.kit.templates import render
from bunya.kit.theme import BLUE, INK, ORANGE, fade
from bunya.kit.view import Action, Readout, Section, View
from bunya.locales import N_, _
from bunya.refusal import Refusal

CLASSES = ("theory", "applied")
CLASS_NAMES = (N_("Theory"), N_("Applied"))
COLORS = (BLUE, ORANGE)
FEATURES = ("proof", "dataset", "benchmark")
PRESENT = (N_("Proof"), N_("Dataset"), N_("Benchmark"))
ABSENT = (N_("No proof"), N_("No dataset"), N_("No benchmark"))
PAPERS = tuple((CLASSES.index(row["class"]), *(int(row[f]) for f in FEATURES)) for row in records("papers"))
WIDTH = len(PAPERS[0])
LONGEST_FRACTION = 15  # characters, in a readout
LARGEST_DENOMINATOR = 10**8  # of a score; beyond it the score is shown as a decimal

Paper = Annotated[tuple[Annotated[int, Field(ge=0, le=1)], ...], Field(min_length=WIDTH, max_length=WIDTH)]
Papers = tuple[tuple[int, ...], ...]


class NaiveBayes(State):
    has_proof: Annotated[bool, Switch(N_("It has a proof"))] = True
    has_dataset: Annotated[bool, Switch(N_("It has a dataset"))] = False
    has_benchmark: Annotated[bool, Switch(N_("It has a benchmark"))] = True
    alpha: Annotated[float, Field(ge=0, le=100), Slider(N_("α, added to every count"), 0, 2, 0.1)] = 0
    smooth_prior: Annotated[bool, Switch(N_("Smooth the class prior too"), folded=True)] = True
    proof_twice: Annotated[bool, Switch(N_("Count the proof twice"), folded=True)] = False
    papers: Annotated[
        tuple[Paper, ...],
        Field(min_length=1, max_length=40),
        Control(N_("The papers: class (0 is theory), proof, dataset, benchmark")),
        PRIVATE,
    ] = PAPERS
    dataset: Annotated[Literal["papers"], ONLY_EXAMPLE] = "papers"

    @field_validator("alpha")
    @classmethod
    def _short_enough_to_be_exact(cls, alpha: float) -> float:
        if 0 < alpha < 1e-30:
            raise Refusal(_("Use 0, or at least 1e-30."), "alpha")
        return alpha

    def order(self) -> list[int]:
        """The features in the order that they are multiplied."""
        return [0, 0, 1, 2] if self.proof_twice else [0, 1, 2]

    def paper(self) -> tuple[bool, ...]:
        return self.has_proof, self.has_dataset, self.has_benchmark

    def chains(self, counts: Sequence[bayes.Counts], paper: Sequence[int]) -> list[list[bayes.Factor]]:
        factors = bayes.factors(counts, paper, Fraction(repr(self.alpha)), self.smooth_prior)
        return [[prior, *(rest[feature] for feature in self.order())] for prior, *rest in factors]


def _exact(fraction: Fraction) -> str:
    return text if len(text := str(fraction)) <= LONGEST_FRACTION else _("too long")


def _score_parts(score: Fraction) -> list[str]:
    """A numerator and a denominator to stack, or else one number."""
    return str(score).split("/") if score.denominator < LARGEST_DENOMINATOR else [short(score, 4)]


def _belief_panel(chains: list[list[bayes.Factor]], steps: list[str]) -> Panel:
    """The posterior after each factor, as a bar that the two classes share."""
    beliefs = [
        bayes.posterior(bayes.scores([chain[:n] for chain in chains])) for n in range(1, len(steps) + 1)
    ]
    shares = np.array([belief or np.full(2, np.nan) for belief in beliefs], dtype=float)
    places = np.arange(len(steps))
    panel = Panel(
        _("Belief after each factor"),
        Axis(
            -0.5,
            len(steps) - 0.5,
            ticks={i: step.replace(" ", "\n", 1) for i, step in enumerate(steps)},
            grid_lines=False,
        ),
        Axis(0, 1, ticks={0: "0", 0.5: "0.5", 1: "1"}, grid_lines=False),
    )
    theory, left, right = shares[:, 0], places - 0.42, places + 0.42
    known = ~np.isnan(theory)
    panel.boxes(left[known], 0, right[known], theory[known], fade(BLUE, 0.3), BLUE)
    panel.boxes(left[known], theory[known], right[known], 1, fade(ORANGE, 0.22), ORANGE)
    panel.line(places, theory, fade(BLUE, 0), name=_("P(theory)"))
    for label, middles in enumerate((theory / 2, (1 + theory) / 2)):
        texts = [
            f"{_(CLASS_NAMES[label])}\n{chance(share)}"
            if share > 0.33
            else chance(share)
            if share > 0.13
            else ""
            for share in shares[:, label]
        ]
        panel.labels(places, middles, texts, INK, "middle center")
    panel.labels(places, np.where(known, np.nan, 0.5), ["0/0"] * len(steps), INK, "middle center")
    return panel


@per_language
def _papers(papers: Papers) -> Section:
    columns = [_(name) for name in PRESENT]
    names = [_(name) for name in CLASS_NAMES]
    body = render(
        "learning/naive_bayes/papers.html",
        papers=papers,
        counts=bayes.count(papers),
        columns=columns,
        classes=names,
        colors=COLORS,
    )
    return Section(_("The papers and their counts: tap a cell to change it"), body)


def _narrate(
    state: NaiveBayes, chains: list[list[bayes.Factor]], steps: list[str], scores: list[Fraction]
) -> str:
    belief, best = bayes.posterior(scores), bayes.winner(scores)
    if belief is None:
        return _(
            "Both products hold a zero, so there is no posterior: 0/0. Raise α to give each class a chance."
        )
    if 0 in scores:
        loser = scores.index(Fraction(0))
        zero = [factor.value for factor in chains[loser]].index(Fraction(0))
        if zero == 0:
            return _(
                "No paper is in the class “{name}”, so its prior is 0 and it can never win.",
                name=_(CLASS_NAMES[loser]),
            )
        return _(
            "“{feature}” never occurs in the class “{name}”. That one zero wipes out the whole product, "
            "whatever the other evidence says. Raise α to lift the veto.",
            feature=steps[zero],
            name=_(CLASS_NAMES[loser]),
        )
    if best is None:
        return _("The two scores are equal, so the classifier cannot choose.")
    text = _(
        "No factor is zero, so all the evidence counts: “{name}” wins, with probability {chance}.",
        name=_(CLASS_NAMES[best]),
        chance=fixed(belief[best]),
    )
    if state.proof_twice:
        return (
            text
            + " "
            + _("The second proof factor holds no new evidence, yet the model multiplies by it again.")
        )
    if belief[best] < 0.55:
        return text + " " + _("This is a near-tie, which a small change can flip.")
    return text


def view(state: NaiveBayes) -> View:
    counts, paper = bayes.count(state.papers), state.paper()
    chains = state.chains(counts, paper)
    scores = bayes.scores(chains)
    belief, best = bayes.posterior(scores), bayes.winner(scores)
    verdicts = {
        row: bayes.winner(bayes.scores(state.chains(counts, row))) for row in {p[1:] for p in state.papers}
    }
    correct = sum(verdicts[row[1:]] == row[0] for row in state.papers)
    steps = [_("Prior"), *(_((PRESENT if paper[f] else ABSENT)[f]) for f in state.order())]
    rows = zip(map(_, CLASS_NAMES), COLORS, CLASSES, chains, map(_score_parts, scores), strict=True)
    theory, applied = (
        html.tint("/".join(_score_parts(score)), color) for score, color in zip(scores, COLORS, strict=True)
    )
    rule = Markup(html.formulas(rf"P(\text{{{_('Theory')}}}) = \frac{{{theory}}}{{{theory} + {applied}}}"))
    assumption = _(
        "The features are assumed independent given the class, so n of them need 2n + 1 parameters, here 7, "
        "all found by counting. Each is (count + α) / (total + 2α)."
    )
    return View(
        values={
            "scores": dict(zip(CLASSES, map(str, scores), strict=True)),
            "posterior": belief and dict(zip(CLASSES, map(str, belief), strict=True)),
            "p_theory": belief and float(belief[0]),
            "prediction": None if best is None else CLASSES[best],
            "correct": correct,
        },
        stage=render("learning/naive_bayes/product.html", steps=steps, rows=rows),
        panels=[_belief_panel(chains, steps)],
        readouts=[
            Readout(
                "posterior.theory",
                _("P(theory), exactly"),
                _exact(belief[0]) if belief else fixed(None),
                BLUE,
            ),
            Readout("p_theory", _("P(theory)"), fixed(belief[0] if belief else None), BLUE),
            Readout("correct", _("Correct, of {count}", count=len(state.papers)), str(correct)),
        ],
        actions=[Action(_("Add one to every count"), {"alpha": 1}, primary=True, disabled=state.alpha == 1)],
        narration=_narrate(state, chains, steps, scores),
        note=_("The papers are constructed to fit published fractions.") if state.papers == PAPERS else "",
        work=[
            _papers(state.papers),
            Section(_("From scores to a posterior"), html.paragraph(assumption) + rule),
        ],
    )


def flip_cell(state: NaiveBayes, handle: str, x: float, y: float) -> Patch:
    cells = np.array(state.papers)
    cells.flat[numbered(handle, cells.size, "cell")[1]] ^= 1
    return {"papers": cells.tolist()}


def program(state: NaiveBayes) -> dict[str, Any]:
    return {"state": state, "paper": [int(has) for has in state.paper()], "order": state.order()}


def tour() -> list[Stop]:
    proof_only = {"has_benchmark": False}
    return [
        Stop(_("One zero overrules the proof"), {}),
        Stop(_("Without the benchmark, the same paper is theory"), proof_only),
        Stop(_("Add one to every count, and the veto is gone"), {"alpha": 1}),
        Stop(_("Smoothed, with a proof alone"), {**proof_only, "alpha": 1}),
        Stop(_("The same evidence twice makes it surer"), {**proof_only, "alpha": 1, "proof_twice": True}),
    ]


def challenges() -> list[Challenge]:
    return [
        Goal(
            id="overturn",
            task=_(
                "Get this same paper classified as theory, without changing the table or counting anything twice."
            ),
            hint=_("Adding one is not quite enough. How far does α go?"),
            explanation=_(
                "Once the zero is gone the two scores are close, and a little more smoothing tips them. "
                "A near-tie depends on α, which is your choice and not the data's."
            ),
            reached=lambda state, values: (
                values["prediction"] == "theory"
                and state.paper() == NaiveBayes().paper()
                and state.papers == PAPERS
                and not state.proof_twice
            ),
            solution={"alpha": 2},
        ),
        Prediction(
            id="twice",
            task=_("This paper has only a proof. What happens to P(theory) if the proof is counted twice?"),
            start={"has_benchmark": False, "alpha": 1},
            options={"falls": _("It falls"), "same": _("It stays the same"), "rises": _("It rises")},
            reveal={"proof_twice": True},
            answer=lambda values: by_sign(
                values["p_theory"] - view(NaiveBayes(has_benchmark=False, alpha=1)).values["p_theory"],
                "falls",
                "same",
                "rises",
            ),
            hint=_("The model takes every factor for fresh evidence."),
            explanation=_(
                "A copy tells us nothing new, but naive Bayes multiplies by it again. "
                "Features that go together make it too sure, so trust the class more than the number."
            ),
        ),
    ]


FIGURE = Figure(
    id="naive-bayes",
    lesson="learning",
    place=6,
    title=N_("One zero vetoes everything"),
    summary=N_("Naive Bayes multiplies counted chances, so one unseen feature rules out a class."),
    prompt=N_("Describe a paper to classify. Take away its benchmark, or raise α."),
    about=N_(
        "Naive Bayes scores each class by its prior times the chance of each feature, all found by counting. "
        "A feature that a class has never shown gives a factor of zero. In text, where most words miss most "
        "classes, such zeros are routine, and adding α to every count removes them. The assumption of "
        "independence is false here, since benchmarks come with datasets, so trust the class more than the "
        "number. By default α smooths the class prior too, which scikit-learn does not do."
    ),
    state=NaiveBayes,
    view=view,
    tour=tour,
    challenges=challenges,
    main="alpha",
    layout=Layout(phone_height=220),
    drag=flip_cell,
    program=program,
    records=lambda state: [("class", *FEATURES), *((CLASSES[label], *has) for label, *has in state.papers)],
)
