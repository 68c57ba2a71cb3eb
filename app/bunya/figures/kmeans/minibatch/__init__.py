"""A little worse, much sooner."""

import math
from typing import Annotated, Any

import numpy as np
from pydantic import Field

from bunya.algorithms.minibatch import Progress
from bunya.figures.kmeans.minibatch.minibatch_race import (
    CENTRES,
    MOMENTS,
    MOST_DRAWN_OF_A_BATCH,
    SAMPLE,
    Race,
    race,
)
from bunya.kit import html
from bunya.kit.bridge import Figure, Goal, Prediction
from bunya.kit.challenge import Challenge
from bunya.kit.controls import Choice, Setting, Stepper, resolve_step
from bunya.kit.figure import Layout, Stop
from bunya.kit.numbers import fixed, percent, power_of_ten, short
from bunya.kit.plot import Axis, Panel
from bunya.kit.sampling import sample_note
from bunya.kit.state import Seed, State, Step, next_seed
from bunya.kit.theme import BLUE, FAINT, INK, ORANGE, PAPER, fade
from bunya.kit.view import Action, Readout, Section, View
from bunya.locales import N_, _

HEAVY_POINTS = 200_000
LARGE_GAP = 0.1
SIZES = {n: f"{n:,}" for n in (10_000, 100_000, 1_000_000)}
BATCHES = {size: f"{size:,}" for size in (100, 1000, 10_000)}


class Minibatch(State):
    n: Annotated[
        int,
        Field(ge=min(SIZES), le=max(SIZES)),
        Choice(N_("Number of points"), SIZES, resets=("step",), sweep=False),
    ] = 100_000
    batch: Annotated[
        int,
        Field(ge=min(BATCHES), le=max(BATCHES)),
        Choice(N_("Points in a batch"), BATCHES, resets=("step",), sweep=False),
    ] = 100
    seed: Seed = 3
    step: Annotated[Step, Stepper()] = -1

    def race(self) -> Race:
        return race(self.n, self.batch, self.seed)


def _map(run: Race, mini: int, full: int) -> Panel:
    x, y = run.sample.T
    panel = Panel(_("Both sets of centres"), Axis(-1, 9.5), Axis(-1.5, 14.5), equal=True)
    panel.dots(x, y, fade(FAINT, 0.75), 4.5, edge_width=0, name=_("Points"))
    batch = run.drawn[mini - 1] if mini else run.sample[:0]
    panel.dots(batch[:, 0], batch[:, 1], fade(ORANGE, 0.7), 5.5, edge_width=0, name=_("Latest batch"))
    for progress, moment, color in ((run.full, full, BLUE), (run.mini, mini, ORANGE)):
        paths = progress.centroids[: moment + 1]
        panel.trails(paths[..., 0], paths[..., 1], color)
    (x, y), (u, v), (a, b) = run.full.centroids[0].T, run.full.centroids[full].T, run.mini.centroids[mini].T
    panel.dots(x, y, INK, 7, "square", name=_("Start"))
    panel.dots(u, v, fade(PAPER, 0.8), 21, edge=BLUE, edge_width=3, name=_("Lloyd"))
    panel.dots(a, b, ORANGE, 13, "diamond", INK, 1.5, name=_("Mini-batch"))
    return panel


def _stairs(panel: Panel, progress: Progress, moment: int, now: float, color: str, name: str) -> None:
    """Inertia up to now. It holds still while a batch or a pass is being computed."""
    x = np.append(panel.x.low, np.log10(progress.distances[1 : moment + 1]))
    y = progress.inertias[: moment + 1]
    until = x[-1] if moment == len(progress.rounds) - 1 else now
    panel.line(np.append(x.repeat(2)[1:], until), y.repeat(2), color, name=name)


def _chart(run: Race, budget: int, mini: int, full: int) -> Panel:
    low, high = math.log10(run.budgets[1]) - 0.6, math.log10(run.budgets[-1]) + 0.35
    ticks: dict[float, str] = {
        power: power_of_ten(power) for power in range(math.ceil(low), math.floor(high) + 1)
    }
    inertias = np.append(run.mini.inertias, run.full.inertias)
    levels = Axis.around(inertias, pad=0.18)
    panel = Panel(_("Inertia of all the points"), Axis(low, high, _("Distances computed"), ticks), levels)
    now = math.log10(budget) if budget else low + 0.2
    panel.line([now, now], [levels.low, levels.high], fade(INK, 0.13), 8)
    _stairs(panel, run.full, full, now, BLUE, _("Lloyd"))
    _stairs(panel, run.mini, mini, now, ORANGE, _("Mini-batch"))
    ends = [min(now, math.log10(progress.distances[-1])) for progress in (run.full, run.mini)]
    panel.dots(ends[:1], [run.full.inertias[full]], PAPER, 13, edge=BLUE, edge_width=3)
    panel.dots(ends[1:], [run.mini.inertias[mini]], ORANGE, 11, "diamond", INK)
    waited = min(now, math.log10(run.full.distances[1]))
    runners = [
        (_("Lloyd"), BLUE, ends[0], run.full.inertias[full]),
        (_("Mini-batch"), ORANGE, ends[1], run.mini.inertias[mini]),
    ]
    if 2 * run.mini.distances[1] > run.full.distances[1]:  # a batch costs most of a pass, so Lloyd runs lower
        runners.reverse()
    (upper, upper_color, _x, _y), (lower, lower_color, x, y) = runners
    panel.labels([waited], inertias[:1], [upper], upper_color, "top right", gap=9)
    side = "bottom right" if x < panel.x.at(0.45) else "bottom left"
    panel.labels([x], [y], [lower], lower_color, side, gap=10)
    return panel


def _narrate_end(run: Race) -> str:
    gap = percent(abs(run.gap), 2 if abs(run.gap) >= 1e-4 else 4)
    text = (
        _("Mini-batch ends with inertia {gap} above Lloyd's.", gap=gap)
        if run.gap >= 0
        else _("This time mini-batch ends with inertia {gap} below Lloyd's.", gap=gap)
    )
    if run.gap > LARGE_GAP:
        text += " " + _("Its steps shrink as its counts grow, so it is slow to leave a poor start.")
    if run.saving > 1:
        return text + " " + _("Lloyd computed {times} times as many distances.", times=short(run.saving))
    return (
        text + " " + _("It saved nothing: together, its batches cost at least as much as Lloyd's whole run.")
    )


def _narrate(run: Race, budget: int, mini: int, full: int) -> str:
    if budget == run.budgets[-1]:
        return _narrate_end(run)
    if not budget:
        return _("Both begin at the same centres. Lloyd must visit every point before it can move them.")
    excess = run.mini.inertias[mini] / run.full.inertias[full] - 1
    if not full:
        return _(
            "After batch {batch}, mini-batch's inertia is {left} of what it was. "
            "Lloyd is {share} of the way through its first pass, and has moved nothing.",
            batch=run.mini.rounds[mini],
            left=percent(1 + excess),
            share=f"{short(100 * budget / run.full.distances[1], 2)}%",
        )
    counts = {"batch": run.mini.rounds[mini], "passes": full, "gap": percent(abs(excess), 2)}
    if excess < 0:
        return _(
            "Mini-batch leads: after batch {batch}, its inertia is {gap} below Lloyd's after pass {passes}.",
            **counts,
        )
    return _(
        "Lloyd leads: after batch {batch}, mini-batch's inertia is {gap} above Lloyd's after pass {passes}.",
        **counts,
    )


def _arithmetic(state: Minibatch, run: Race) -> list[Section]:
    k = len(CENTRES)
    header = [_("Method"), _("Rounds × points × centres"), _("Distances computed"), _("Final inertia")]
    rows = [
        (name, html.math(rf"{each.rounds[-1]}\times{size}\times{k}"), f"{each.distances[-1]:,}", fixed(each.inertias[-1]))
        for name, each, size in ((_("Mini-batch"), run.mini, state.batch), (_("Lloyd"), run.full, state.n))
    ]  # fmt: skip
    rule = html.paragraph(
        _("Each point x of a batch pulls its nearest centre c, which has now won m points in all.")
    ) + html.formulas(r"c\leftarrow c+\frac{1}{m}\,(x-c)")
    return [Section(_("The whole race"), html.table(header, rows)), Section(_("The running mean"), rule)]


def _note(state: Minibatch) -> str:
    batch = (
        _("Orange dots are the latest batch.")
        if state.batch <= MOST_DRAWN_OF_A_BATCH
        else _("Orange dots are {count} points of the latest batch.", count=MOST_DRAWN_OF_A_BATCH)
    )
    return f"{sample_note(SAMPLE, state.n)} {batch} {_('Squares mark the start.')}"


def view(state: Minibatch) -> View:
    run = state.race()
    last = len(run.budgets) - 1
    step = resolve_step(state.step, last)
    budget = int(run.budgets[step])
    mini, full = run.mini.within(budget), run.full.within(budget)
    lloyd_distances = min(budget, int(run.full.distances[-1]))  # with the pass that it is in
    progress = [
        (
            html.colored("◆ " + _("Mini-batch"), ORANGE),
            run.mini.rounds[mini],
            short(run.mini.distances[mini]),
        ),
        (html.colored("○ " + _("Lloyd"), BLUE), full, short(lloyd_distances)),
    ]
    return View(
        values={
            "n": state.n,
            "batch": state.batch,
            "k": len(CENTRES),
            "batches": run.mini.rounds[mini],
            "last_batch_step": np.searchsorted(run.budgets, run.mini.distances[-1]),
            "passes": full,
            "minibatch_distances": run.mini.distances[mini],
            "lloyd_distances": lloyd_distances,
            "minibatch_inertia": run.mini.inertias[mini],
            "lloyd_inertia": run.full.inertias[full],
            "minibatch_centroids": run.mini.centroids[mini],
            "lloyd_centroids": run.full.centroids[full],
            "start_inertia": run.full.inertias[0],
            "gap": run.gap,
            "saving": run.saving,
            "passes_to_match": run.passes_to_match,
        },
        panels=[_map(run, mini, full), _chart(run, budget, mini, full)],
        settings={
            "n": Setting(options=SIZES | {state.n: f"{state.n:,}"}),
            "batch": Setting(options=BATCHES | {state.batch: f"{state.batch:,}"}),
            "step": Setting(step, high=last, text=f"{step} / {last}"),
        },
        board=html.table(["", _("Rounds"), _("Distances")], progress),
        readouts=[
            Readout("minibatch_inertia", _("Mini-batch's inertia"), short(run.mini.inertias[mini]), ORANGE),
            Readout("lloyd_inertia", _("Lloyd's inertia"), short(run.full.inertias[full]), BLUE),
            Readout("gap", _("Final gap"), percent(run.gap, 4)),
        ],
        actions=[Action(_("New points and start"), {"seed": next_seed(state.seed), "step": None})],
        narration=_narrate(run, budget, mini, full),
        note=_note(state),
        work=_arithmetic(state, run),
    )


def program(state: Minibatch) -> dict[str, Any]:
    values = view(state).values
    return {
        "state": state,
        "centres": CENTRES,
        "start": state.race().full.centroids[0],
        "all_batches": MOMENTS[-1],
        "batches": values["batches"],
        "passes": values["passes"],
    }


def tour() -> list[Stop]:
    return [
        Stop(_("Nearly the same answer, for far less work"), {}),
        Stop(_("Both begin at the same centres"), {"step": 0}),
        Stop(_("One small batch already moves them"), {"step": 1}),
        Stop(_("Mini-batch finishes before Lloyd has moved"), {"step": len(MOMENTS) - 1}),
        Stop(_("With a million points, the saving grows"), {"n": 1_000_000}),
        Stop(_("Large batches on small data save nothing"), {"n": 10_000, "batch": 10_000}),
    ]


def challenges() -> list[Challenge]:
    return [
        Goal(
            id="costlier",
            task=_("Make mini-batch compute more distances than Lloyd."),
            hint=_("A batch's cost does not depend on the number of points. A pass's does."),
            explanation=_("Mini-batch pays off only when its batches are a small part of the data."),
            reached=lambda state, values: values["saving"] < 1,
            solution={"n": 10_000, "batch": 10_000},
        ),
        Prediction(
            id="tenfold",
            task=_(
                "With ten times the points and the same batches, how many distances will mini-batch compute?"
            ),
            start={"n": 10_000},
            options={"same": _("Just as many"), "more": _("Ten times as many")},
            reveal={"n": 100_000},
            answer=lambda values: (
                "same"
                if values["minibatch_distances"] == view(Minibatch(n=10_000)).values["minibatch_distances"]
                else "more"
            ),
            hint=_("Which points does a batch have to look at?"),
            explanation=_(
                "A batch looks only at its own points, while each pass of Lloyd looks at them all."
            ),
        ),
    ]


def is_heavy(state: Minibatch) -> bool:
    """A class shares the few runs that the opening seed offers, so those need not wait behind anyone."""
    offered = state.n in SIZES and state.batch in BATCHES and "seed" not in state.link()
    return state.n > HEAVY_POINTS and not offered


FIGURE = Figure(
    id="minibatch",
    lesson="kmeans",
    place=5,
    title=N_("A little worse, much sooner"),
    summary=N_("Mini-batch k-means nears Lloyd's answer before Lloyd has seen all the points once."),
    prompt=N_("Play the race from the start, then change the number of points or the batch."),
    about=N_(
        "Lloyd's algorithm visits every point before it moves a centre. Mini-batch k-means draws a small "
        "random batch, and keeps each centre as the running mean of all the points that it has won, with step "
        "1/count. It never forgets its early mistakes, so it usually ends a little worse. Both start from the "
        "same k-means++ centres. Mini-batch runs 100 batches; Lloyd stops when a pass gains less than 0.01%, "
        "or after 20 passes. Work is counted in distances from a point to a centre, on a logarithmic axis; "
        "measuring the inertia for the plot is not counted."
    ),
    state=Minibatch,
    view=view,
    tour=tour,
    challenges=challenges,
    main="step",
    layout=Layout("aaaabbbbb", "a/b", phone_height=470),
    program=program,
    costly=True,
    heavy=is_heavy,
)
