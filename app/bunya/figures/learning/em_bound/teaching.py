"""Key states, challenges and the program."""

from bunya.algorithms.em import expect
from bunya.kit.challenge import Goal, Prediction
from bunya.kit.figure import Stop
from bunya.kit.templates import render_text
from bunya.locales import N_, _

from .model import BoundMoment, EmBound


def tour() -> list[Stop]:
    return [
        Stop(_("Climb the bound, and the curve rises too"), {}),
        Stop(_("E step: a new bound touches, higher up"), {"step": 3}),
        Stop(_("M step: to the top of that bound"), {"step": 4}),
        Stop(_("It stops where the bound peaks as it touches"), {"step": -1}),
        Stop(_("Never falling does not mean reaching the top"), {"mean": 4.4, "step": -1}),
    ]


CHALLENGES = (
    Goal[EmBound, BoundMoment](
        id="foothill",
        task=N_("Find a start from which the left mean climbs, yet stops well below the summit."),
        start={"step": -1},
        hint=N_("Look for a second hump in the curve."),
        explanation=N_(
            "The bound promises only that no step goes down, so EM stays on the hill where it starts."
        ),
        reached=lambda state, now: (
            state.component == "left"
            and now.converged
            and now.log_likelihoods[-1] < expect(now.table.rows, now.held)[1] - 1
        ),
    ),
    Prediction[BoundMoment](
        id="gains",
        task=N_("The M step is about to climb this bound. Which will gain more?"),
        start={"step": 1},
        options={"bound": N_("The bound"), "curve": N_("The log-likelihood")},
        reveal={"step": 2},
        answer=lambda before, after: "curve" if after.gain > after.bound_gain else "bound",
        hint=N_("They are equal now. Can the bound ever be above the curve?"),
        explanation=N_(
            "They start level and the curve ends on or above the bound, so it gains at least as much."
        ),
    ),
)


def program(state: EmBound, now: BoundMoment) -> str:
    return render_text("learning/em_bound/program.py.jinja", table=now.table, now=now, moving=state.moving)
