"""Both sets of centres on a sample of the points, and inertia against the work done."""

import math

import numpy as np
from markupsafe import Markup

from bunya.algorithms.minibatch import Progress
from bunya.kit import html
from bunya.kit.controls import Setting
from bunya.kit.numbers import fixed, percent, power_of_ten, short
from bunya.kit.plot import Axis, Panel
from bunya.kit.result import ResultTable
from bunya.kit.sampling import sample_note
from bunya.kit.state import next_seed
from bunya.kit.theme import BLUE, FAINT, INK, ORANGE, PAPER, fade
from bunya.kit.view import Action, Readout, Section, View, sentences
from bunya.locales import _

from ..shared.view import centroid_table
from .model import BATCHES, MOST_DRAWN_OF_A_BATCH, SAMPLE, SIZES, Minibatch, Race

LARGE_GAP = 0.1


def _map(race: Race) -> Panel:
    panel = Panel(_("Both sets of centres"), Axis(-1, 9.5), Axis(-1.5, 14.5), equal=True)
    panel.dots(race.sample[:, 0], race.sample[:, 1], fade(FAINT, 0.75), 4.5, edge_width=0)
    panel.dots(race.latest[:, 0], race.latest[:, 1], fade(ORANGE, 0.7), 5.5, edge_width=0)
    for progress, moment, color in ((race.full, race.passes, BLUE), (race.mini, race.moment, ORANGE)):
        paths = progress.centroids[: moment + 1]
        panel.trails(paths[..., 0], paths[..., 1], color)
    (x, y), (u, v), (a, b) = race.full.centroids[0].T, race.lloyd_centroids.T, race.minibatch_centroids.T
    panel.dots(x, y, INK, 7, "square")
    panel.dots(u, v, fade(PAPER, 0.8), 21, edge=BLUE, edge_width=3)
    panel.dots(a, b, ORANGE, 13, "diamond", INK, 1.5)
    return panel


def _stairs(panel: Panel, progress: Progress, moment: int, now: float, color: str) -> float:
    """Inertia up to now, which holds still while a batch or a pass is being computed. Returns where it ends."""
    x = np.append(panel.x.low, np.log10(progress.distances[1 : moment + 1]))
    until = min(now, math.log10(progress.distances[-1]))
    panel.line(np.append(x.repeat(2)[1:], until), progress.inertias[: moment + 1].repeat(2), color)
    return until


def _chart(race: Race) -> Panel:
    low, high = math.log10(race.budgets[1]) - 0.6, math.log10(race.budgets[-1]) + 0.35
    ticks = {float(power): power_of_ten(power) for power in range(math.ceil(low), math.floor(high) + 1)}
    levels = Axis.around(np.append(race.mini.inertias, race.full.inertias), pad=0.18)
    panel = Panel(_("Inertia of all the points"), Axis(low, high, _("Distances computed"), ticks), levels)
    now = math.log10(race.budgets[race.step]) if race.step else low + 0.2
    panel.line([now, now], [levels.low, levels.high], fade(INK, 0.13), 8)
    full = [_stairs(panel, race.full, race.passes, now, BLUE)], [race.lloyd_inertia]
    mini = [_stairs(panel, race.mini, race.moment, now, ORANGE)], [race.minibatch_inertia]
    panel.dots(*full, PAPER, 13, edge=BLUE, edge_width=3)
    panel.dots(*mini, ORANGE, 11, "diamond", INK)
    upper, lower, (x, y) = ([_("Lloyd")], BLUE), ([_("Mini-batch")], ORANGE), mini
    if 2 * race.batch > race.n:  # a batch costs most of a pass, so Lloyd runs lower
        upper, lower, (x, y) = lower, upper, full
    waited = min(now, math.log10(race.full.distances[1]))
    panel.labels([waited], [race.start_inertia], *upper, "top right", gap=9)
    panel.labels(x, y, *lower, "bottom right" if x[0] < panel.x.at(0.45) else "bottom left", gap=10)
    return panel


def _percentage(gap: float) -> str:
    """A gap that is stated is never rounded to nothing."""
    return percent(abs(gap), 2) if abs(gap) >= 1e-4 else f"{short(100 * abs(gap), 2)}%"


def _narrate_end(race: Race) -> str:
    text = _("Mini-batch ends with inertia {gap} above Lloyd's.", gap=_percentage(race.gap))
    if race.gap < 0:
        text = _("This time mini-batch ends with inertia {gap} below Lloyd's.", gap=_percentage(race.gap))
    if race.gap > LARGE_GAP:
        text += " " + _("Its steps shrink as its counts grow, so it is slow to leave a poor start.")
    if race.saving > 1:
        return text + " " + _("Lloyd computed {times} times as many distances.", times=short(race.saving))
    wasted = _("It saved nothing: together, its batches cost at least as much as Lloyd's whole run.")
    return text + " " + wasted


def _narrate(race: Race) -> str:
    if race.step == len(race.budgets) - 1:
        return _narrate_end(race)
    if not race.step:
        return _("Both begin at the same centres. Lloyd must visit every point before it can move them.")
    excess = race.minibatch_inertia / race.lloyd_inertia - 1
    if not race.passes:
        return _(
            "After batch {batch}, mini-batch's inertia is {left} of what it was. "
            "Lloyd is {share} of the way through its first pass, and has moved nothing.",
            batch=race.batches,
            left=percent(1 + excess),
            share=f"{short(100 * race.lloyd_distances / race.full.distances[1], 2)}%",
        )
    at = {"batch": race.batches, "passes": race.passes, "gap": _percentage(excess)}
    if excess < 0:
        return _(
            "Mini-batch leads: after batch {batch}, its inertia is {gap} below Lloyd's after pass {passes}.",
            **at,
        )
    return _(
        "Lloyd leads: after batch {batch}, mini-batch's inertia is {gap} above Lloyd's after pass {passes}.",
        **at,
    )


def _whole_race(race: Race) -> Markup:
    rows = []
    for name, each, size in ((_("Mini-batch"), race.mini, race.batch), (_("Lloyd"), race.full, race.n)):
        product = html.math(rf"{each.rounds[-1]}\times{size}\times{race.k}")
        rows.append((name, product, f"{each.distances[-1]:,}", fixed(each.inertias[-1])))
    header = [_("Method"), _("Rounds × points × centres"), _("Distances computed"), _("Final inertia")]
    return html.table(header, rows)


def _running_mean() -> Markup:
    rule = _("Each point x of a batch pulls its nearest centre c, which has now won m points in all.")
    return html.paragraph(rule) + html.formulas(r"c\leftarrow c+\frac{1}{m}\,(x-c)")


def view(state: Minibatch, race: Race) -> View:
    last = len(race.budgets) - 1
    progress = [
        (html.colored("◆ " + _("Mini-batch"), ORANGE), race.batches, short(race.minibatch_distances)),
        (html.colored("○ " + _("Lloyd"), BLUE), race.passes, short(race.lloyd_distances)),
    ]
    dots = _("Orange dots are the latest batch.")
    if race.batch > MOST_DRAWN_OF_A_BATCH:
        dots = _("Orange dots are {count} points of the latest batch.", count=MOST_DRAWN_OF_A_BATCH)
    return View(
        panels=[_map(race), _chart(race)],
        settings={
            "n": Setting(options=SIZES | {race.n: f"{race.n:,}"}),
            "batch": Setting(options=BATCHES | {race.batch: f"{race.batch:,}"}),
            "step": Setting(race.step, high=last, text=f"{race.step} / {last}"),
        },
        board=html.table(["", _("Rounds"), _("Distances")], progress),
        readouts=[
            Readout("minibatch_inertia", _("Mini-batch's inertia"), short(race.minibatch_inertia), ORANGE),
            Readout("lloyd_inertia", _("Lloyd's inertia"), short(race.lloyd_inertia), BLUE),
            Readout("gap", _("Final gap"), percent(race.gap, 4)),
        ],
        actions=[Action(_("New points and start"), {"seed": next_seed(state.seed), "step": None})],
        narration=_narrate(race),
        note=sentences(sample_note(SAMPLE, race.n), dots, _("Squares mark the start.")),
        work=[
            Section(_("The whole race"), lambda: _whole_race(race)),
            Section(_("The running mean"), _running_mean),
        ],
    )


def tables(state: Minibatch, race: Race) -> list[ResultTable]:
    names, mini, full = [_("Mini-batch"), _("Lloyd")], slice(race.moment + 1), slice(race.passes + 1)
    so_far = {
        _("Method"): np.repeat(names, [mini.stop, full.stop]).tolist(),
        _("Distances computed"): np.append(race.mini.distances[mini], race.full.distances[full]),
        _("Inertia"): np.append(race.mini.inertias[mini], race.full.inertias[full]),
        _("Rounds"): np.append(race.mini.rounds[mini], race.full.rounds[full]),
    }
    return [
        ResultTable.of(_("Inertia of all the points"), so_far),
        centroid_table(("x", "y"), race.minibatch_centroids)._replace(title=_("Mini-batch's centres")),
        centroid_table(("x", "y"), race.lloyd_centroids)._replace(title=_("Lloyd's centres")),
    ]
