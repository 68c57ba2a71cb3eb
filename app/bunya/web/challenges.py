"""Challenges as the page needs them, and their verdicts."""

from typing import Any

from bunya.kit.accepts import not_one_of
from bunya.kit.challenge import Challenge, Goal, Prediction
from bunya.kit.figure import Figure
from bunya.kit.own_data import DataState
from bunya.kit.state import State
from bunya.kit.wire import plain
from bunya.locales import _


def find(figure: Figure[Any], name: str) -> Challenge:
    known = {challenge.id: challenge for challenge in figure.challenges()}
    if name not in known:
        raise not_one_of("challenge", known)
    return known[name]


def check(figure: Figure[Any], state: State, name: str, choice: str) -> dict[str, Any]:
    """The verdict on a goal in this state, or on a prediction, with the state that reveals its answer."""
    challenge = find(figure, name)
    start = figure.state.of(challenge.start)
    if isinstance(challenge, Prediction):
        revealed = start.patched(challenge.reveal)
        right = challenge.answer(plain(figure.show(revealed).values))
        verdict = (
            _("Right.")
            if choice == right
            else _("No. The answer: {answer}.", answer=challenge.options[right])
        )
        return {
            "solved": choice == right,
            "message": f"{verdict} {challenge.explanation}",
            "reveal": revealed.link(),
        }
    assert isinstance(challenge, Goal)
    if isinstance(state, DataState) and state.points != start.points:
        return {"solved": False, "message": _("This challenge is about the points that it starts with.")}
    solved = bool(challenge.reached(state, plain(figure.show(state).values)))
    message = (
        f"{_('Solved.')} {challenge.explanation}" if solved else _("Not yet. Keep trying, or open the hint.")
    )
    return {"solved": solved, "message": message}
