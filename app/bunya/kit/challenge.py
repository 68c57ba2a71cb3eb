"""Challenges, which Python checks from the state."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

from bunya.kit.state import Patch

Values = Mapping[str, Any]


@dataclass(frozen=True, kw_only=True)
class Challenge:
    id: str
    task: str
    hint: str
    explanation: str
    start: Patch = field(default_factory=dict)  # from the opening state


@dataclass(frozen=True, kw_only=True)
class Goal(Challenge):
    """A state to reach. It counts only on the data that the challenge starts with."""

    reached: Callable[[Any, Values], bool]  # given the state and its view's values
    solution: Patch  # from the start; the tests prove with it that the goal can be reached


@dataclass(frozen=True, kw_only=True)
class Prediction(Challenge):
    """A question to answer before the figure shows what happens."""

    options: Mapping[str, str]
    reveal: Patch  # from the start
    answer: Callable[[Values], str]  # the right option, from the revealed view's values


def by_sign(change: float, below: str, same: str, above: str) -> str:
    """The right option of a Prediction that asks which way something moves."""
    return below if change < 0 else above if change > 0 else same
