"""What the figure of the hidden Markov model says and works out."""

import numpy as np
from markupsafe import Markup

from bunya.algorithms import hmm
from bunya.algorithms.arrays import Bools, Floats
from bunya.algorithms.em import SMALLEST_WEIGHT, Status
from bunya.figures.learning.hmm.hmm_timeline import BAGS, COLORS
from bunya.figures.learning.shared import em_words
from bunya.kit import html
from bunya.kit.numbers import chance, fixed
from bunya.kit.view import Section
from bunya.locales import _


def narrate_hindsight(time: int, seen: int, filtered: float, smoothed: float) -> str:
    text = _(
        "When candy {time} was unwrapped, bag A had a chance of {chance}.",
        time=time,
        chance=chance(filtered),
    )
    if seen == time:
        after = _("No later candy has been seen, so smoothing has nothing to add.")
    elif chance(smoothed) == chance(filtered):
        after = _("What followed, up to candy {seen}, leaves that as it was.", seen=seen)
    elif (filtered > 0.5) != (smoothed > 0.5) and "50%" not in (chance(filtered), chance(smoothed)):
        after = _(
            "What followed, up to candy {seen}, makes it {chance}: later evidence has overturned the verdict.",
            seen=seen,
            chance=chance(smoothed),
        )
    else:
        after = _("What followed, up to candy {seen}, makes it {chance}.", seen=seen, chance=chance(smoothed))
    return f"{text} {after}"


def _swaps(moves: Floats) -> Floats:
    return moves[:, 0, 1] + moves[:, 1, 0]


def narrate_step(run: hmm.Run, step: int, beliefs: hmm.Beliefs) -> str:
    now = run.log_likelihoods[step // 2]
    if step == 0:
        return _(
            "Now the model is unknown too. Baum–Welch starts from a guess, with log-likelihood {value}.",
            value=fixed(now),
        )
    if step % 2:
        swaps = _swaps(beliefs.moves)
        if len(swaps) > 1 and np.ptp(swaps) < 1e-9:
            return _(
                "E step: forward–backward counts the swaps. No place is likelier than another: "
                "each has a chance of {chance}.",
                chance=chance(swaps[0]),
            )
        gap = int(swaps.argmax())
        return _(
            "E step: forward–backward counts the swaps. The likeliest is just before candy {time}: "
            "{early} from the candies up to it, and {late} with those after it too.",
            time=gap + 2,
            early=chance(_swaps(beliefs.early_moves)[gap]),
            late=chance(swaps[gap]),
        )
    text = _("M step: the smoothed beliefs hold still, and each chance becomes a ratio of expected counts.")
    return f"{text} {em_words.narrate_gain(run.log_likelihoods, step // 2)}"


def narrate_end(run: hmm.Run, truth: float | None) -> str:
    """`truth` is the log-likelihood under the model that made the candies, if one did."""
    now = run.log_likelihoods[-1]
    if run.status == Status.CAPPED:
        return _(
            "Baum–Welch stopped at its cap of {cap} iterations, with the model still moving.",
            cap=run.iterations,
        )
    text = _(
        "Baum–Welch has converged at iteration {number}, with log-likelihood {value}.",
        number=run.iterations,
        value=fixed(now),
    )
    if np.ptp(run.models[-1].cherry) < 1e-4:
        return f"{text} {_('The two bags give cherry equally often, so no candy can tell them apart.')}"
    if truth is not None and now > truth:
        luck = _(
            "The true model scores only {value}: the fit follows the luck of these candies too.",
            value=fixed(truth),
        )
        return f"{text} {luck}"
    return f"{text} {_('It never fell on the way, but another start may end elsewhere.')}"


def model_table(model: hmm.Model, truth: hmm.Model | None = None) -> Markup:
    rows: list[list[object]] = [
        [
            html.colored(text, COLORS[b])
            for text in (_("Bag {bag}", bag=bag), fixed(model.cherry[b]), fixed(model.stay[b]))
        ]
        for b, bag in enumerate(BAGS)
    ]
    if truth:
        rows += [
            [_("True {bag}", bag=bag), fixed(truth.cherry[b], 2), fixed(truth.stay[b], 2)]
            for b, bag in enumerate(BAGS)
        ]
    return html.table(["", _("P(cherry)"), _("P(stay)")], rows)


def belief_table(candies: Bools, beliefs: hmm.Beliefs, current: int) -> Section:
    """The candies about number `current`, counted from 0."""
    first, flavours = max(current - 4, 0), (_("Lime"), _("Cherry"))
    rows = [
        (t + 1, flavours[int(candies[t])], fixed(beliefs.filtered[t, 0]), fixed(beliefs.smoothed[t, 0]))
        for t in range(first, min(current + 5, len(beliefs.filtered)))
    ]
    table = html.table([_("Candy"), "", _("Filtered belief"), _("Smoothed belief")], rows, current - first)
    return Section(_("Chance of bag {bag}", bag=BAGS[0]), table)


def expected_counts(counts: hmm.Counts) -> Section:
    def ratios(parts: Floats, wholes: Floats) -> list[str]:
        return [
            f"{fixed(part, 2)}/{fixed(whole, 2)} = {fixed(part / whole if whole > SMALLEST_WEIGHT else None, 4)}"
            for part, whole in zip(parts, wholes, strict=True)
        ]

    text = _(
        "Each candy counts towards a bag by its smoothed belief. Each pair of neighbours counts as a stay or a "
        "swap in the same way, and the evidence for a swap comes after it."
    )
    bags = [html.colored(_("Bag {bag}", bag=bag), color) for bag, color in zip(BAGS, COLORS, strict=True)]
    columns = {
        _("Cherries, of its candies"): ratios(counts.cherries, counts.candies),
        _("Stays, of its stays and swaps"): ratios(counts.stays, counts.moves),
    }
    tables = (html.table(["", name], list(zip(bags, cells, strict=True))) for name, cells in columns.items())
    return Section(
        _("The expected counts of this iteration's M step"), html.paragraph(text) + html.abreast(tables)
    )
