"""Restarts of EM sorted by where they end, and drawn as a map of their starts."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from markupsafe import Markup

from bunya.algorithms import em
from bunya.algorithms.arrays import Floats, Ints
from bunya.algorithms.em_restarts import Survey
from bunya.data.table import Table
from bunya.kit import html
from bunya.kit.numbers import fixed, short
from bunya.kit.plot import Axis, Panel
from bunya.kit.sampling import sample
from bunya.kit.theme import FAINT, GOLD, GREEN, MUTED, PURPLE, RED
from bunya.kit.view import Targets
from bunya.locales import N_, _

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
LOWER, COLLAPSED, UNFINISHED = 2, 3, 4


class Optimum(NamedTuple):
    start: int  # the first that reached it
    log_likelihood: float
    restarts: int
    pairs: int | None


@dataclass(frozen=True)
class Tally:
    """The first restarts of a survey."""

    survey: Survey
    draws: Ints
    optima: list[Optimum]  # best first
    fates: Ints  # for each start that was drawn, an index into FATES

    @classmethod
    def of(cls, survey: Survey, restarts: int) -> "Tally":
        draws, ranks, ends = survey.draws[:restarts], survey.ranks, survey.ends
        reached = draws[ranks[draws] >= 0]
        found, firsts, counts = np.unique(ranks[reached], return_index=True, return_counts=True)
        optima = [
            Optimum(
                start,
                float(ends.log_likelihoods[start]),
                count,
                None
                if survey.pair_starts is None
                else int((ranks[survey.pair_starts] == ranks[start]).sum()),
            )
            for start, count in zip(reached[firsts].tolist(), counts.tolist(), strict=True)
        ]
        fates = np.minimum(np.searchsorted(found, ranks), LOWER)
        fates[ends.status == em.Status.COLLAPSED] = COLLAPSED
        fates[ends.status == em.Status.CAPPED] = UNFINISHED
        return cls(survey, draws, optima, fates)

    def leader(self) -> int | None:
        """The highest of the starts that were cut off, if it had already passed every optimum found."""
        heights = self.survey.ends.log_likelihoods
        unfinished = self.draws[self.fates[self.draws] == UNFINISHED]
        if not len(unfinished):
            return None
        highest = int(unfinished[heights[unfinished].argmax()])
        return None if self.optima and heights[highest] <= self.optima[0].log_likelihood + 1e-3 else highest

    def count(self, fate: int) -> int:
        return int((self.fates[self.draws] == fate).sum())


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
    met = [(fate, count) for index, fate in enumerate(FATES) if (count := tally.count(index))]
    panel.labels(
        [panel.x.at(0.99)] * len(met),
        [panel.y.at(0.04 + 0.075 * line) for line in reversed(range(len(met)))],
        [f"{fate.glyph} {_(fate.label)}: {count}" for fate, count in met],
        [fate.color for fate, _count in met],
        "middle left",
    )


def start_map(table: Table, tally: Tally, picked: Floats) -> tuple[Panel, Targets]:
    """A mark for each start, larger if it was drawn more often. The data's values are evenly spaced."""
    values = np.unique(table.rows)
    last, ticks = len(values) - 1, _ticks(values)
    room = max(0.05 * last, 0.6)
    across, up = (
        Axis(-room, last + room, title, ticks, False) for title in (_("Left mean"), _("Right mean"))
    )
    panel = Panel(_("Starts, by where they end"), across, up)
    starts = sample(len(tally.survey.means))
    means = tally.survey.means[starts]
    x, y = np.searchsorted(values, means).T
    times = np.bincount(tally.draws, minlength=len(tally.survey.means))[starts]
    fates = [FATES[fate] for fate in tally.fates[starts].tolist()]
    panel.dots(
        x,
        y,
        [fate.color if drawn else FAINT for fate, drawn in zip(fates, times.tolist(), strict=True)],
        np.where(times, np.minimum(5.5 + 2 * times**0.5, 12), 4),
        [fate.shape if drawn else "circle" for fate, drawn in zip(fates, times.tolist(), strict=True)],
        edge_width=0.5,
        name=_("Starts, by where they end"),
    )
    ring = np.interp(np.sort(picked), values, np.arange(len(values)))
    panel.rings(ring[:1], ring[1:], 19, width=2.5)
    _name_fates(panel, tally)
    return panel, Targets(x, y, label=_("Start"), field="means", values=means)


def optimum_table(tally: Tally) -> Markup:
    if not tally.optima:
        return Markup()
    header = [_("Optimum"), _("Restarts")]
    if tally.survey.pair_starts is not None:
        header.append(_("Of {count} pairs", count=tally.survey.pairs))
    rows = []
    for optimum in tally.optima[:MOST_LISTED]:
        fate = FATES[tally.fates[optimum.start]]
        cells = (f"{fate.glyph} {fixed(optimum.log_likelihood)}", optimum.restarts, optimum.pairs)
        rows.append([html.colored(str(cell), fate.color) for cell in cells[: len(header)]])
    if rest := tally.optima[MOST_LISTED:]:
        totals = sum(optimum.restarts for optimum in rest), sum(optimum.pairs or 0 for optimum in rest)
        rows.append([html.colored(str(cell), FATES[LOWER].color) for cell in ("…", *totals)[: len(header)]])
    return html.table(header, rows)
