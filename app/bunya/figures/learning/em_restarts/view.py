"""A map of the starts by where they end, beside the fit from the picked one."""

from typing import NamedTuple

import numpy as np
from markupsafe import Markup

from bunya.algorithms import em
from bunya.algorithms.arrays import Floats
from bunya.kit import html
from bunya.kit.controls import Setting
from bunya.kit.numbers import fixed, short, significant
from bunya.kit.plot import Axis, Panel
from bunya.kit.result import Cells, ResultTable
from bunya.kit.sampling import MOST_DRAWN, sample
from bunya.kit.state import next_seed
from bunya.kit.theme import FAINT, GOLD, GREEN, MUTED, PURPLE, RED, cluster_color
from bunya.kit.view import Action, Readout, Section, Targets, View, sentences
from bunya.locales import N_, _

from ..shared.em_view import mixture_tables, parameter_table
from ..shared.strip import Strip, ceiling, curve_grid, densities
from .model import LOWER, RESTARTS, EmRestarts, Tally

MOST_LISTED = 4


class Fate(NamedTuple):
    label: str
    color: str
    shape: str
    glyph: str


FATES = (
    Fate(N_("Best found"), GREEN, "circle", "●"),
    Fate(N_("Second best"), PURPLE, "square", "■"),
    Fate(N_("Lower still"), GOLD, "diamond", "◆"),
    Fate(N_("Collapsed"), RED, "triangle-down", "▼"),
    Fate(N_("Unfinished"), MUTED, "triangle-up", "▲"),
)
UNDRAWN = Fate("", FAINT, "circle", "")


def _ticks(values: Floats) -> dict[float, str]:
    """A few of the ordered values, with as many digits as it takes to tell them apart; fewer if long."""
    for shares, longest in (((0, 0.25, 0.5, 0.75, 1), 6), ((0.15, 0.85), 13)):
        places = sorted({round(share * (len(values) - 1)) for share in shares})
        for digits in range(3, 8):
            texts = [short(values[place], digits) for place in places]
            if len(set(texts)) == len(texts) and max(map(len, texts)) <= longest:
                return dict(zip(map(float, places), texts, strict=True))
    return {}


def _name_fates(panel: Panel, tally: Tally) -> None:
    """In the corner that no pair can reach, since its left mean would be the higher."""
    counts = np.bincount(tally.fates, tally.times, len(FATES))
    met = [(fate, int(count)) for fate, count in zip(FATES, counts, strict=True) if count]
    panel.labels(
        [panel.x.at(0.99)] * len(met),
        [panel.y.at(0.04 + 0.075 * line) for line in reversed(range(len(met)))],
        [f"{fate.glyph} {_(fate.label)}: {count}" for fate, count in met],
        [fate.color for fate, _count in met],
        "middle left",
    )


def _start_map(tally: Tally) -> tuple[Panel, Targets]:
    """A mark for each start, larger if it was drawn more often. The data's values are evenly spaced."""
    values = np.unique(tally.table.rows)
    last, ticks = len(values) - 1, _ticks(values)
    room = max(0.05 * last, 0.6)
    across, up = (
        Axis(-room, last + room, title, ticks, False) for title in (_("Left mean"), _("Right mean"))
    )
    panel = Panel(_("Starts, by where they end"), across, up)
    starts = sample(len(tally.tried.means))
    means = tally.tried.means[starts]
    x, y = np.searchsorted(values, means).T
    times = tally.times[starts]
    fates = [FATES[fate] if n else UNDRAWN for fate, n in zip(tally.fates[starts], times, strict=True)]
    sizes = np.where(times, np.minimum(5.5 + 2 * times**0.5, 12), 4)
    panel.dots(x, y, [fate.color for fate in fates], sizes, [fate.shape for fate in fates], edge_width=0.5)
    ring = np.interp(np.sort(tally.start), values, np.arange(len(values)))
    panel.rings(ring[:1], ring[1:], 19, width=2.5)
    _name_fates(panel, tally)
    return panel, Targets(x, y, label=_("Start"), field="means", values=means)


def _optimum_table(tally: Tally) -> Markup:
    header = [_("Optimum"), _("Restarts")]
    if tally.best_pairs is not None:
        header.append(_("Of {count} pairs", count=tally.pairs))
    rows = []
    for rank, optimum in enumerate(tally.optima[:MOST_LISTED]):
        fate = FATES[min(rank, LOWER)]
        cells = (f"{fate.glyph} {fixed(optimum['log_likelihood'])}", optimum["count"], optimum["pairs"])
        rows.append([html.colored(str(cell), fate.color) for cell in cells[: len(header)]])
    if rest := tally.optima[MOST_LISTED:]:
        totals = sum(optimum["count"] for optimum in rest), sum(optimum["pairs"] or 0 for optimum in rest)
        rows.append([html.colored(str(cell), FATES[LOWER].color) for cell in ("…", *totals)[: len(header)]])
    return html.table(header, rows) if rows else Markup()


def _fit_strip(tally: Tally) -> Strip:
    """The picked start's fit, against the best found where it falls short of that."""
    table, fit, best = tally.table, tally.mixture, tally.best or tally.mixture
    beaten = (tally.shortfall or 0) > 0
    top = 1.15 * max(ceiling(table, mixture[None]) for mixture in (fit, best))
    strip = Strip.of(table, _("Fit from the picked start"), top)
    panel = strip.panel
    strip.curves(fit)
    x = curve_grid(panel.x, best)
    heights = densities(x, best).sum(axis=0)
    panel.line(x, heights if beaten else np.full_like(x, np.nan), GREEN, 2, "dash")
    summit = heights.argmax()
    side = "top right" if x[summit] < panel.x.at(0.5) else "top left"
    label = _("Best found") if beaten else ""
    panel.labels([x[summit]], [min(heights[summit], 0.88 * top)], [label], GREEN, side)
    strip.points(em.expect(table.rows, fit)[0])
    panel.dots(tally.start, [0, 0], [cluster_color(0), cluster_color(1)], 12, "triangle-down")
    return strip


def _narrate_tally(tally: Tally) -> str:
    if not tally.optima:
        return _("No restart converged, so there is no optimum to keep.")
    reached, *worse = (optimum["count"] for optimum in tally.optima)
    if tally.overtaken:
        text = N_(
            "Restarts cut off while still climbing: {unfinished} of {restarts}. "
            "The highest of them had already passed every optimum found."
        )
    elif worse:
        text = N_(
            "Restarts that reach the best fit found: {reached} of {restarts}. Stuck at a worse one: {worse}."
        )
    else:
        text = N_(
            "Only one optimum has been found, by {reached} of {restarts}. That does not prove it the best."
        )
    return _(
        text, reached=reached, worse=sum(worse), unfinished=tally.unfinished_restarts, restarts=tally.restarts
    )


def _narrate(tally: Tally) -> str:
    first, second = map(significant, tally.start)
    beaten = (tally.shortfall or 0) > 0
    if tally.collapsed:
        text = N_("From means {first} and {second}, a component collapses, so the run does not count.")
    elif not tally.converged:
        text = N_("From means {first} and {second}, EM is still moving at its cap on iterations.")
    elif tally.mixture.has_twins:
        text = N_(
            "From means {first} and {second}, the two curves end up identical, and EM cannot part them."
        )
    elif tally.new_optimum and beaten:
        text = N_(
            "From means {first} and {second}, EM converges {gap} below the best, where none of these restarts ended."
        )
    elif tally.new_optimum:
        text = N_(
            "From means {first} and {second}, EM converges to the best optimum yet, which none of these restarts reached."
        )
    elif beaten:
        text = N_(
            "From means {first} and {second}, EM converges {gap} below the best, and can climb no further."
        )
    else:
        text = N_("From means {first} and {second}, EM reaches the best optimum found.")
    # What the restarts found is not the whole story once the picked start has found something else.
    outdated = tally.new_optimum and not (tally.overtaken or tally.mixture.has_twins)
    counts = "" if outdated else _narrate_tally(tally)
    return sentences(counts, _(text, first=first, second=second, gap=short(tally.shortfall)))


def _note(state: EmRestarts, tally: Tally, strip: Strip) -> str:
    notes = [
        _("The map spaces the data's values evenly. A larger mark was drawn more often, a grey dot never.")
    ]
    if state.usual_restarts() < RESTARTS:
        notes.append(state.limit())
    if len(tally.tried.means) > MOST_DRAWN:
        notes.append(_("It shows a sample of {count} starts.", count=MOST_DRAWN))
    if tally.unfinished_restarts:
        notes.append(_("Unfinished runs were cut off at iteration {cap}.", cap=em.MOST_ITERATIONS))
    return sentences(*notes, strip.note)


def view(state: EmRestarts, tally: Tally) -> View:
    table, strip = tally.table, _fit_strip(tally)
    starts, picks = _start_map(tally)
    in_em = {
        "means": tally.start,
        "sigmas": np.full(2, table.rows.std()),
        "column": state.column or None,
        "step": -1,
    }
    return View(
        panels=[starts, strip.panel],
        picks=picks,
        editable=strip.editable(1),
        settings={
            "restarts": Setting(tally.restarts, high=max(tally.restarts, state.usual_restarts())),
            "means": Setting(tally.start),
        },
        board=_optimum_table(tally),
        readouts=[
            Readout(
                "best_log_likelihood", _("Best of the restarts"), fixed(tally.best_log_likelihood), GREEN
            ),
            Readout("log_likelihood", _("From the picked start"), fixed(tally.log_likelihood)),
        ],
        actions=[
            Action(_("Open this run in the EM figure"), in_em, primary=True, figure="em"),
            Action(_("Draw other starts"), {"seed": next_seed(state.seed), "means": None}),
        ],
        narration=_narrate(tally),
        note=_note(state, tally, strip),
        work=[Section(_("Fit from the picked start"), lambda: parameter_table(table, tally.mixture))],
    )


def tables(state: EmRestarts, tally: Tally) -> list[ResultTable]:
    drawn = np.flatnonzero(tally.times)
    starts: dict[str, Cells] = {
        _("Left mean"): tally.tried.means[drawn, 0],
        _("Right mean"): tally.tried.means[drawn, 1],
        _("Outcome"): [_(FATES[fate].label) for fate in tally.fates[drawn]],
        _("Restarts"): tally.times[drawn],
        _("Log-likelihood"): tally.tried.ends.log_likelihoods[drawn],
    }
    fit = mixture_tables(state, tally.mixture, None, {})
    return [*fit, ResultTable.of(_("Starts, by where they end"), starts)]
