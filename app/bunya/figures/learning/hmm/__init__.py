"""The same two steps through time."""

from typing import Annotated, Any, Literal

import numpy as np
from pydantic import Field

from bunya.algorithms import hmm
from bunya.algorithms.arrays import Bools, Floats, Ints
from bunya.algorithms.em import Status
from bunya.figures.learning.hmm import hmm_words
from bunya.figures.learning.hmm.hmm_timeline import (
    COLORS,
    RAIL,
    SMOOTHED,
    flavour_heights,
    hindsight_panel,
    mark_moment,
    timeline,
)
from bunya.figures.learning.shared import em_words
from bunya.kit.bridge import Figure, Goal, Prediction
from bunya.kit.challenge import Challenge
from bunya.kit.controls import Choice, Control, NumberList, Setting, Slider, Stepper, Switch, resolve_step
from bunya.kit.figure import Layout, Stop
from bunya.kit.memory import remember
from bunya.kit.numbers import fixed, percent
from bunya.kit.progress import climb_panel
from bunya.kit.state import PRIVATE, Seed, State, Step, next_seed
from bunya.kit.view import Action, Handle, Readout, Targets, View
from bunya.locales import N_, _
from bunya.refusal import Refusal

TRUE = hmm.Model(cherry=np.array([0.8, 0.2]), stay=np.array([0.9, 0.9]))
MOST_CANDIES = 200
BELIEF_CONTROLS = ("seen", "watch", "stay")
LEARNING_CONTROLS = ("guess_a", "guess_b", "guess_stay", "step")

Chance = Annotated[float, Field(ge=0.01, le=0.99)]
Time = Annotated[int | None, Field(ge=1, le=MOST_CANDIES)]


class Hmm(State):
    mode: Annotated[
        Literal["beliefs", "learn"] | None,
        Choice(N_("What to do"), {"beliefs": N_("Infer bags"), "learn": N_("Learn model")}),
    ] = None
    seen: Annotated[Time, Slider(N_("Candies seen"), 1)] = None
    watch: Annotated[Time, Slider(N_("The framed candy"), 1)] = None
    stay: Annotated[Chance, Slider(N_("Assumed P(stay)"), 0.01, 0.99, 0.01)] = 0.9
    guess_a: Annotated[Chance, Slider(N_("Starting P(cherry) of A"), 0.05, 0.95, 0.05, COLORS[0])] = 0.6
    guess_b: Annotated[Chance, Slider(N_("Starting P(cherry) of B"), 0.05, 0.95, 0.05, COLORS[1])] = 0.4
    guess_stay: Annotated[Chance, Slider(N_("Starting P(stay)"), 0.05, 0.95, 0.05, folded=True)] = 0.7
    reveal: Annotated[bool, Switch(N_("Reveal the true bags"))] = False
    length: Annotated[
        int,
        Field(ge=2, le=MOST_CANDIES),
        NumberList(N_("Length of the sequence"), resets=("seen", "watch", "candies"), folded=True),
    ] = 32
    candies: Annotated[
        Annotated[str, Field(max_length=MOST_CANDIES)] | None,
        Control(N_("Your own candies: c for cherry, l for lime")),
        PRIVATE,
    ] = None
    step: Annotated[Step | None, Stepper(stride=2)] = None
    seed: Seed = 319

    @property
    def learning(self) -> bool:
        """Only learning has steps, so a link that gives one need not give the mode."""
        return self.mode == "learn" if self.mode else self.step is not None

    def sequence(self) -> tuple[Ints | None, Bools]:
        """The true bags, where they are known, and the candies."""
        if self.candies is None:
            return hmm.sample(TRUE, self.length, self.seed)
        if len(self.candies) < 2 or set(self.candies) - {"c", "l"}:
            raise Refusal(_("Give at least two letters, each c for cherry or l for lime."), "candies")
        return None, np.array([letter == "c" for letter in self.candies])

    def watched(self, candies: Bools) -> int:
        """By default the candy that hindsight changes most. Changing a flavour leaves the frame where it was."""
        if self.watch:
            return self.watch
        drawn = hmm.sample(TRUE, self.length, self.seed)[1] if len(candies) == self.length else candies
        beliefs = hmm.forward_backward(TRUE, drawn)
        return int(np.abs(beliefs.smoothed - beliefs.filtered)[:, 0].argmax()) + 1

    def run(self, candies: Bools) -> hmm.Run:
        return _run(candies, self.guess_a, self.guess_b, self.guess_stay)


@remember
def _run(candies: Bools, guess_a: float, guess_b: float, stay: float) -> hmm.Run:
    return hmm.baum_welch(hmm.Model(np.array([guess_a, guess_b]), np.full(2, stay)), candies)


def _last_step(run: hmm.Run) -> int:
    return max(2 * run.iterations, 1)


def _belief_values(model: hmm.Model, beliefs: hmm.Beliefs, bags: Ints | None) -> dict[str, Any]:
    def correct(chances: Floats) -> int | None:
        return None if bags is None else int((chances.argmax(axis=1) == bags[: len(chances)]).sum())

    return {
        "cherry": model.cherry,
        "stay": model.stay,
        "log_likelihood": beliefs.log_likelihood,
        "filtered": beliefs.filtered[:, 0],
        "smoothed": beliefs.smoothed[:, 0],
        "filtered_correct": correct(beliefs.filtered),
        "smoothed_correct": correct(beliefs.smoothed),
    }


def _beliefs_view(state: Hmm, bags: Ints | None, candies: Bools) -> View:
    n, model = len(candies), hmm.Model(TRUE.cherry, np.full(2, state.stay))
    seen = min(state.seen or n, n)
    watch = min(state.watched(candies), seen)
    beliefs = hmm.forward_backward(model, candies[:seen])
    filtered, smoothed = beliefs.filtered[watch - 1, 0], beliefs.smoothed[watch - 1, 0]
    panel = timeline(
        candies, seen, beliefs.filtered[:, 0], beliefs.smoothed[:, 0], bags if state.reveal else None
    )
    mark_moment(panel, watch, seen)
    clear_of_bar = SMOOTHED + (0.8 if smoothed < 0.5 else 0.2)
    values = _belief_values(model, beliefs, bags)
    readouts = [
        Readout("watched_filtered", _("P(A), filtered"), fixed(filtered)),
        Readout("watched_smoothed", _("P(A), smoothed"), fixed(smoothed)),
    ]
    if state.reveal and bags is not None:
        readouts += [
            Readout("filtered_correct", _("Filtering is right"), f"{values['filtered_correct']}/{seen}"),
            Readout("smoothed_correct", _("Smoothing is right"), f"{values['smoothed_correct']}/{seen}"),
        ]
    return View(
        values=values
        | {"seen": seen, "watch": watch, "watched_filtered": filtered, "watched_smoothed": smoothed},
        panels=[panel, hindsight_panel(watch, hmm.hindsight(model, candies[:seen], watch - 1), seen, n)],
        handles=[
            Handle("seen", _("Candies seen"), seen, RAIL, moves="x", control="seen"),
            Handle("watch", _("The framed candy"), watch, clear_of_bar, moves="x", control="watch"),
        ],
        settings={"seen": Setting(seen, high=n), "watch": Setting(watch, high=n)},
        readouts=readouts,
        narration=hmm_words.narrate_hindsight(watch, seen, filtered, smoothed),
        note=_(
            "Bag A gives cherry {a} of the time, and bag B {b}.",
            a=percent(TRUE.cherry[0]),
            b=percent(TRUE.cherry[1]),
        ),
        work=[hmm_words.belief_table(candies, beliefs, watch - 1)],
    )


def _renamed_to_match(bags: Ints | None, beliefs: hmm.Beliefs) -> tuple[Ints | None, hmm.Model]:
    """The true bags and model under the learner's names: the candies cannot say which bag is called A."""
    if bags is None or (beliefs.smoothed.argmax(axis=1) == bags).mean() >= 0.5:
        return bags, TRUE
    return 1 - bags, hmm.Model(TRUE.cherry[::-1], TRUE.stay[::-1])


def _learning_view(state: Hmm, bags: Ints | None, candies: Bools) -> View:
    run = state.run(candies)
    last = _last_step(run)
    step = resolve_step(state.step or 0, last)
    iteration, model = step // 2, run.models[step // 2]
    beliefs = hmm.forward_backward(model, candies)
    # An M step changes the model and leaves the beliefs as its E step set them.
    shown = hmm.forward_backward(run.models[iteration - 1], candies) if step and step % 2 == 0 else beliefs
    drawn = len(candies) if step else 0
    bags, true_model = _renamed_to_match(bags, beliefs)
    revealed = bags if state.reveal else None
    truth = None if bags is None else hmm.forward_backward(TRUE, candies).log_likelihood
    return View(
        prompt=_("Step forward to see the model learnt from the candies alone."),
        values=_belief_values(model, beliefs, bags)
        | {
            "iteration": iteration,
            "iterations": run.iterations,
            "log_likelihoods": run.log_likelihoods,
            "true_log_likelihood": truth,
            "converged": run.status == Status.CONVERGED,
        },
        panels=[
            timeline(candies, len(candies), shown.filtered[:drawn, 0], shown.smoothed[:drawn, 0], revealed),
            climb_panel(run.log_likelihoods, iteration),
        ],
        settings={"step": em_words.stepper(step, last)},
        board=hmm_words.model_table(model, None if revealed is None else true_model),
        readouts=[
            Readout("iteration", _("Iteration"), str(iteration)),
            Readout("log_likelihood", _("Log-likelihood"), fixed(beliefs.log_likelihood)),
        ],
        narration=hmm_words.narrate_step(run, step, beliefs)
        if step < last
        else hmm_words.narrate_end(run, truth),
        work=[hmm_words.expected_counts(hmm.Counts.of(shown, candies))],
    )


def _flips(candies: Bools, letters: str) -> Targets:
    """Picking a candy changes its flavour."""
    flipped = [letters[:t] + "cl"[letter == "c"] + letters[t + 1 :] for t, letter in enumerate(letters)]
    times = np.arange(1, len(candies) + 1)
    return Targets(
        times, flavour_heights(candies), label=_("Change a flavour"), field="candies", values=flipped
    )


def view(state: Hmm) -> View:
    bags, candies = state.sequence()
    letters = "".join("lc"[cherry] for cherry in candies.tolist())
    shown = (_learning_view if state.learning else _beliefs_view)(state, bags, candies)
    unused = BELIEF_CONTROLS if state.learning else LEARNING_CONTROLS
    # The stepper keeps its length while hidden, because a sweep of it starts from the state without a step.
    hidden = dict.fromkeys(unused, Setting(hidden=True)) | {
        "step": Setting(0, high=_last_step(state.run(candies)), hidden=True)
    }
    shown.values |= {"candies": letters, "bags": bags}
    shown.settings = {
        **hidden,
        **shown.settings,
        "mode": Setting("learn" if state.learning else "beliefs"),
        "reveal": Setting(hidden=bags is None),
        "length": Setting(len(candies)),
    }
    shown.picks = _flips(candies, letters)
    shown.actions = [
        Action(_("Draw new candies"), {"seed": next_seed(state.seed), "candies": None, "watch": None})
    ]
    return shown


def _overturned() -> int:
    watch: int = view(Hmm()).values["watch"]
    return watch


def tour() -> list[Stop]:
    watch = _overturned()
    return [
        Stop(_("Filtering looks back; smoothing looks both ways"), {}),
        Stop(_("Rewind: one cherry points to bag A"), {"seen": watch}),
        Stop(_("The limes that follow change that belief"), {"seen": watch + 3}),
        Stop(_("Compare with the true bags"), {"reveal": True}),
        Stop(_("Forget the model, and start from a guess"), {"mode": "learn"}),
        Stop(_("E step: forward–backward"), {"mode": "learn", "step": 1}),
        Stop(_("M step: ratios of expected counts"), {"mode": "learn", "step": 2}),
        Stop(_("Repeat until nothing moves"), {"mode": "learn", "step": -1, "reveal": True}),
    ]


def challenges() -> list[Challenge]:
    return [
        Goal(
            id="forgetful",
            task=_(
                "With every candy seen, find the P(stay) at which later candies change no earlier belief."
            ),
            hint=_("When does one candy's bag say nothing about the next one's?"),
            explanation=_(
                "At 0.5 each bag is a fresh toss of a coin, so no evidence travels through time. "
                "The model is then an ordinary mixture."
            ),
            reached=lambda state, values: (
                values.get("seen") == len(values["candies"])
                and np.allclose(values["filtered"], values["smoothed"])
            ),
            solution={"stay": 0.5},
        ),
        Prediction(
            id="twins",
            task=_("Baum–Welch starts with two identical bags. Will it learn to tell them apart?"),
            start={"mode": "learn", "guess_a": 0.5, "guess_b": 0.5},
            options={"apart": _("They will drift apart"), "alike": _("They will stay identical")},
            reveal={"step": -1},
            answer=lambda values: "alike" if np.ptp(values["cherry"]) < 1e-6 else "apart",
            hint=_("What share of each candy does the first E step give to each bag?"),
            explanation=_(
                "Each bag gets half of every candy, so both get the same counts. A start must break the tie."
            ),
        ),
    ]


FIGURE = Figure(
    id="hmm",
    lesson="learning",
    place=11,
    title=N_("The same two steps through time"),
    summary=N_(
        "When the hidden cause persists, later evidence changes earlier beliefs, and EM counts with those."
    ),
    prompt=N_("Two bags swap unseen. Rewind the candies seen, or tap one to change it."),
    about=N_(
        "Each candy comes from one of two bags, and after each the bag either stays or is swapped unseen. "
        "Filtering judges a candy's bag from the candies up to it; smoothing also uses those that came later. "
        "Baum–Welch is EM for this model. Its E step is forward–backward, which gives the smoothed beliefs, and "
        "its M step turns expected counts into chances. It needs smoothing, because the evidence for a swap comes "
        "after the swap. The first bag is taken to be either with equal chance, and that is not learned."
    ),
    state=Hmm,
    view=view,
    tour=tour,
    challenges=challenges,
    main="seen",
    layout=Layout("aaab", "a/a/b", phone_height=480),
    costly=True,
)
