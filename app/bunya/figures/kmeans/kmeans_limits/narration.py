"""What to say of a clustering, against the true groups or against k-means."""

from bunya.kit.numbers import scientific, short
from bunya.locales import N_, _

from .model import GROUPS, METHODS, Limits, MethodComparison

BROKEN = 0.9  # an agreement below this is a failure worth explaining
SUBJECTS = METHODS | {"mixture": N_("The Gaussian mixture")}
CAUSES = {
    "stretched": N_("It prefers round clusters, so it cuts across the bands."),
    "curved": N_("Its borders are straight, so they cannot follow a curve."),
    "sizes": N_("Its border lies halfway between centroids, so it cuts into the large group."),
    "densities": N_("It treats all clusters as equally wide, so it cuts the wide group."),
    "outlier": N_("Distances are squared, so one far point can outweigh a whole group."),
    "scales": N_("Income has the larger numbers, so it dominates the distances."),
}


def _brief(inertia: float) -> str:
    return short(inertia, 4) if inertia < 1e6 else scientific(inertia, 2)


def _why_kmeans(state: Limits, found: MethodComparison, close: bool) -> str:
    if state.dataset == "scales" and state.standardize:
        return _("Standardised, both columns count equally, whatever the unit of income.")
    if not found.misplaced:
        return _("A straight border halfway between centroids is enough to part them.")
    if close:
        return _("It is close, but its border has begun to cut a group.")
    cause, true = _(CAUSES[state.dataset]), found.true_inertia or 0
    if found.inertia >= true or _brief(found.inertia) == _brief(true):
        return cause
    return cause + " " + _(
        "More starts cannot help: the true groups have more inertia, {true} against {found}.",
        found=_brief(found.inertia),
        true=_brief(true),
    )  # fmt: skip


def _why(state: Limits, found: MethodComparison, rows: int) -> str:
    close = (found.agreement or 0) >= BROKEN
    if state.method == "kmeans":
        return _why_kmeans(state, found, close)
    if state.method == "mixture":
        if close:
            return _("Each component has its own shape, width and weight.")
        return _("Its components are ellipses, and the best ones found do not match these groups.")
    if close:
        return _("It follows chains of close points, whatever their shape.")
    if found.sizes is not None and found.sizes.min() <= rows / 20:
        return _("It cuts at the widest gaps, and here such a gap sets only stray points apart.")
    return _("It cuts at the widest gaps, and here they are not the gaps between the groups.")


def _verdict(state: Limits, found: MethodComparison) -> str:
    if found.collapsed:
        return _(
            "No mixture was found: in every run a component collapsed, onto too few points or onto points "
            "that lie flat."
        )
    if not found.compared:
        return _("Your data has no known groups to check against.")
    rows = len(found.compared[0])
    score = {"method": _(SUBJECTS[state.method]), "count": f"{found.misplaced:,}", "rows": f"{rows:,}"}
    if found.truth is None and not found.misplaced:
        return _("{method} finds the same clusters as k-means.", **score)
    if found.truth is None:
        return _(
            "{method} and k-means differ on {count} of the {rows} points, so the method shapes the answer.",
            **score,
        )
    if found.k != GROUPS[state.dataset]:
        return _("The true groups number {count}, which is not this K.", count=GROUPS[state.dataset])
    if found.misplaced:
        return _("{method} misplaces {count} of the {rows} points.", **score) + " " + _why(state, found, rows)
    return _("{method} recovers the true groups.", **score) + " " + _why(state, found, rows)


def narrate(state: Limits, found: MethodComparison) -> str:
    text = _verdict(state, found)
    if found.fit and not found.fit.converged:
        text += " " + _(
            "EM was stopped at iteration {count}, before it converged.", count=found.fit.iterations
        )
    return text
