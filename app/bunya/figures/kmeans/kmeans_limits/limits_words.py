"""What to say of a clustering, against the true groups or against k-means."""

import numpy as np

from bunya.algorithms.arrays import Ints
from bunya.figures.kmeans.kmeans_limits.rival_methods import METHODS, Comparison
from bunya.kit.numbers import scientific, short
from bunya.locales import N_, _

BROKEN = 0.9  # an agreement below this is a failure worth explaining
SUBJECTS = METHODS | {"mixture": N_("The Gaussian mixture")}


def collapsed() -> str:
    return _(
        "No mixture was found: in every run a component collapsed, onto too few points or onto points "
        "that lie flat."
    )


def against_truth(method: str, score: Comparison) -> str:
    name = _(SUBJECTS[method])
    if not score.misplaced:
        return _("{method} recovers the true groups.", method=name)
    return _(
        "{method} misplaces {count} of the {rows} points.",
        method=name,
        count=score.misplaced,
        rows=score.rows,
    )


def against_kmeans(method: str, score: Comparison | None) -> str:
    if score is None:
        return _("Your data has no known groups to check against. Choose another method to see if it agrees.")
    if not score.misplaced:
        return _("{method} finds the same clusters as k-means.", method=_(SUBJECTS[method]))
    return _(
        "{method} and k-means differ on {count} of the {rows} points, so the method shapes the answer.",
        method=_(SUBJECTS[method]),
        count=f"{score.misplaced:,}",
        rows=f"{score.rows:,}",
    )


def _brief(inertia: float) -> str:
    return short(inertia, 4) if inertia < 1e6 else scientific(inertia, 2)


def kmeans(cause: str, score: Comparison, inertia: float, true_inertia: float) -> str:
    if not score.misplaced:
        return _("A straight border halfway between centroids is enough to part them.")
    if score.agreement >= BROKEN:
        return _("It is close, but its border has begun to cut a group.")
    if inertia >= true_inertia:
        return cause
    return cause + " " + _(
        "More starts cannot help: the true groups have more inertia, {true} against {found}.",
        found=_brief(inertia),
        true=_brief(true_inertia),
    )  # fmt: skip


def rival(method: str, labels: Ints, score: Comparison) -> str:
    if method == "mixture":
        if score.agreement >= BROKEN:
            return _("Each component has its own shape, width and weight.")
        return _("Its components are ellipses, and the best ones found do not match these groups.")
    if score.agreement >= BROKEN:
        return _("It follows chains of close points, whatever their shape.")
    if np.bincount(labels).min() <= score.rows / 20:
        return _("It cuts at the widest gaps, and here such a gap sets only stray points apart.")
    return _("It cuts at the widest gaps, and here they are not the gaps between the groups.")
