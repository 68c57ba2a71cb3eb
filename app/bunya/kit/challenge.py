"""Challenges, which Python judges from a figure's results. Their texts are marked with `N_`."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Generic, Literal, TypeVar

from bunya.kit.result import Result
from bunya.kit.state import Patch, State

S = TypeVar("S", bound=State)
R = TypeVar("R", bound=Result)


def patch_of(patch: Patch | Callable[[], Patch]) -> Patch:
    """A patch that takes computing is given as a function, so that loading a figure computes nothing."""
    return patch() if callable(patch) else patch


@dataclass(frozen=True, kw_only=True)
class Challenge:
    id: str
    task: str
    hint: str
    explanation: str
    start: Patch | Callable[[], Patch] = field(default_factory=dict)  # from the opening state


@dataclass(frozen=True, kw_only=True)
class Goal(Challenge, Generic[S, R]):
    """A state to reach."""

    reached: Callable[[S, R], bool]
    edits_points: bool = False  # otherwise it counts only on the points that it starts with


@dataclass(frozen=True, kw_only=True)
class Prediction(Challenge, Generic[R]):
    """A question to answer before the figure shows what happens.

    Until then the handles and the controls in `reveal` are locked. The buttons, the arithmetic, the options'
    details and the parts in `conceals` are hidden.
    """

    options: Mapping[str, str]
    reveal: Patch | Callable[[], Patch]  # from the start
    answer: Callable[[R, R], str]  # the right option, from the results at the start and once revealed
    conceals: tuple[Literal["readouts", "narration", "board", "stage", "plot"], ...] = ()


def by_sign(change: float, below: str, same: str, above: str) -> str:
    """The right option of a Prediction that asks which way something moves."""
    return below if change < 0 else above if change > 0 else same
