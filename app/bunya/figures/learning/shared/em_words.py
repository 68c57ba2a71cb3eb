"""What the EM figure says and works out at each half-step."""

import numpy as np
from markupsafe import Markup

from bunya.algorithms import em
from bunya.algorithms.arrays import Floats
from bunya.data.table import Table
from bunya.kit import html
from bunya.kit.controls import Setting
from bunya.kit.numbers import fixed, measure, percent, position, responsibility, short
from bunya.kit.theme import cluster_color
from bunya.kit.view import Section
from bunya.locales import _

MOST_LISTED = 20


def _stage(step: int) -> str:
    if step == 0:
        return _("Start")
    if step % 2:
        return _("E step {number}", number=(step + 1) // 2)
    return _("M step {number}", number=step // 2)


def stepper(step: int, last: int) -> Setting:
    return Setting(step, high=last, text=_stage(step))


def narrate(table: Table, run: em.Run, step: int, responsibilities: Floats) -> str:
    iteration = step // 2
    now = run.log_likelihoods[iteration]
    if step == 0:
        return _(
            "The curves start as a guess, with log-likelihood {value}. "
            "The first E step will share each point among them.",
            value=fixed(now),
        )
    if step % 2:
        row = int(responsibilities.max(axis=0).argmin())
        return _(
            "E step: the curves hold still, and each point is shared among them by their heights above it. "
            "The least decided point is {x}, whose largest share is {share}.",
            x=position(table.rows[row, 0], table.rows.std()),
            share=responsibility(responsibilities[:, row].max()) if len(responsibilities) > 1 else percent(1),
        )
    text = _("M step: the colours hold still, and each curve is refitted to its share of the points.")
    return f"{text} {narrate_gain(run.log_likelihoods, iteration)}"


def narrate_gain(log_likelihoods: Floats, iteration: int) -> str:
    now = log_likelihoods[iteration]
    gain = now - log_likelihoods[iteration - 1]
    if gain < 1e-11 * max(abs(now), 1):
        return _("The gain in log-likelihood is now too small to measure, but the parameters still creep.")
    return _("The log-likelihood rises by {gain}.", gain=short(gain))


def narrate_end(run: em.Run, responsibilities: Floats, usual: float | None) -> str:
    """`usual` is the log-likelihood that the opening start reaches, where the two can be compared."""
    now = run.log_likelihoods[-1]
    if run.status == em.Status.COLLAPSED:
        if responsibilities.mean(axis=1).min() < em.SMALLEST_WEIGHT:
            return _(
                "A component has no points left to explain, so EM stops. Such a run never counts as the best."
            )
        return _(
            "A component is collapsing onto a single value: its σ heads for 0 and the likelihood for infinity. "
            "EM stops here, and such a run never counts as the best."
        )
    if run.status == em.Status.CAPPED:
        return _(
            "EM stopped at its cap of {cap} iterations, with the curves still moving.", cap=run.iterations
        )
    text = _(
        "EM has converged at iteration {number}, with log-likelihood {value}: one more update would move nothing.",
        number=run.iterations,
        value=fixed(now),
    )
    if len(responsibilities) == 1:
        return text + " " + _("With one component, every start ends at the data's own mean and σ.")
    if run.mixtures[-1].has_twins:
        return (
            text
            + " "
            + _("Two curves have the same mean and σ, so they act as one, and EM cannot part them.")
        )
    if usual is None or abs(now - usual) < 1e-6:
        return text + " " + _("It never fell on the way, but another start may end elsewhere.")
    if now < usual:
        return (
            text + " " + _("This is a worse optimum: the opening start reaches {usual}.", usual=fixed(usual))
        )
    return text + " " + _(
        "That beats the opening start's {usual}. A narrow curve on a few points can score higher "
        "without describing the data better.",
        usual=fixed(usual),
    )  # fmt: skip


def _mean_and_sigma(mean: float, sigma: float, spread: float) -> tuple[str, str]:
    """In very large or small units, six decimals would push σ out of the table."""
    if 1e-3 <= spread < 100:
        return measure(mean), measure(sigma)
    return position(mean, spread), short(sigma, 4)


def parameter_table(table: Table, mixture: em.Mixture) -> Markup:
    spread = table.rows.std()
    rows = [
        [
            html.colored(text, cluster_color(c))
            for text in (str(c + 1), fixed(weight), *_mean_and_sigma(mean, sigma, spread))
        ]
        for c, (weight, mean, sigma) in enumerate(
            zip(mixture.weights, mixture.means[:, 0], mixture.sigmas[:, 0], strict=True)
        )
    ]
    return html.table(["", _("Weight"), _("Mean"), "σ"], rows)


def weighted_sums(table: Table, shares: Floats) -> Section:
    """The M step that the (k, n) `shares` lead to."""
    x = table.rows[:, 0]
    fitted = em.maximise(table.rows, shares)
    lines = []
    for c, share in enumerate(shares):
        count, mean, variance = share.sum(), fitted.means[c, 0], fitted.covariances[c, 0, 0]
        w, mu, sigma = (
            html.tint(f"{symbol}_{c + 1}", cluster_color(c)) for symbol in ("w", r"\mu", r"\sigma")
        )
        total = measure(count, 4)
        lines.append(
            html.formulas(
                rf"{w} = \frac{{\sum r_i}}{{n}} = \frac{{{total}}}{{{len(x)}}} = {fixed(fitted.weights[c])}",
                rf"{mu} = \frac{{\sum r_i x_i}}{{\sum r_i}} = \frac{{{measure(share @ x, 4)}}}{{{total}}} = {measure(mean)}",
                rf"{sigma}^2 = \frac{{\sum r_i (x_i - {mu})^2}}{{\sum r_i}}"
                rf" = \frac{{{measure(variance * count, 4)}}}{{{total}}} = ({measure(np.sqrt(variance))})^2",
            )
        )
    return Section(_("The weighted sums of this iteration's M step"), html.abreast(lines))


def responsibility_table(table: Table, shares: Floats) -> Section:
    header = [
        table.columns[0],
        *(html.colored(_("Component {number}", number=c + 1), cluster_color(c)) for c in range(len(shares))),
    ]
    finely = table.rows.std() / 100
    rows = [
        (position(x, finely), *map(fixed, row))
        for x, row in zip(table.rows[:MOST_LISTED, 0].tolist(), shares.T[:MOST_LISTED].tolist(), strict=True)
    ]
    title = _("Responsibilities") if len(table) <= MOST_LISTED else _("Responsibilities of the first rows")
    return Section(title, html.table(header, rows))
