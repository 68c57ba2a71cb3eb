"""Naive Bayes for two classes and yes-or-no features, in exact fractions: Mitchell (1997), section 6.9."""

import math
from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple


class Factor(NamedTuple):
    """A probability as the two counts that it came from, not reduced."""

    top: Fraction
    bottom: Fraction

    @property
    def value(self) -> Fraction:
        # 0/0 is a feature of a class with no examples, whose score is already zero by its prior.
        return self.top / self.bottom if self.bottom else Fraction(0)


class Counts(NamedTuple):
    examples: int
    having: tuple[int, ...]  # each feature


def count(rows: Sequence[Sequence[int]]) -> list[Counts]:
    """The counts of class 0 and of class 1, from rows of a class and its features."""
    groups = [[row for row in rows if row[0] == label] for label in (0, 1)]
    features = range(1, len(rows[0]))
    return [Counts(len(group), tuple(sum(row[f] for row in group) for f in features)) for group in groups]


def factors(
    counts: Sequence[Counts], features: Sequence[int], alpha: Fraction, smooth_prior: bool
) -> list[list[Factor]]:
    """For each class, its prior and then the chance of each feature's value."""
    extra = alpha if smooth_prior else Fraction(0)
    total = sum(group.examples + extra for group in counts)
    return [
        [Factor(examples + extra, Fraction(total))]
        + [
            Factor((seen if present else examples - seen) + alpha, examples + 2 * alpha)
            for seen, present in zip(having, features, strict=True)
        ]
        for examples, having in counts
    ]


def scores(chains: Sequence[Sequence[Factor]]) -> list[Fraction]:
    return [math.prod((factor.value for factor in chain), start=Fraction(1)) for chain in chains]


def posterior(class_scores: Sequence[Fraction]) -> list[Fraction] | None:
    total = sum(class_scores)
    return [score / total for score in class_scores] if total else None


def winner(class_scores: Sequence[Fraction]) -> int | None:
    first, second = class_scores
    return None if first == second else int(second > first)
