"""k-means++."""

from dataclasses import dataclass
from functools import cache
from typing import Annotated, Any

import numpy as np
from markupsafe import Markup
from pydantic import Field
from scipy.spatial.distance import cdist

from bunya.algorithms import lloyd, starts
from bunya.algorithms.arrays import Floats, Ints
from bunya.data import shapes
from bunya.data.table import Table
from bunya.figures.kmeans.shared.centroids import ClusterState, clusters, draw_centroids
from bunya.kit import html
from bunya.kit.bridge import Figure, Goal, Prediction
from bunya.kit.challenge import Challenge
from bunya.kit.controls import Control, Setting, Slider, Stepper, Switch, resolve_step
from bunya.kit.figure import Layout, Stop
from bunya.kit.memory import remember
from bunya.kit.numbers import chance, fixed, measure, short
from bunya.kit.plot import Axis, Panel, clipped
from bunya.kit.scatter import Scatter
from bunya.kit.state import Seed, Step, next_seed
from bunya.kit.theme import INK, MUTED, PURPLE, fade
from bunya.kit.view import Action, Readout, Section, Targets, View, sentences
from bunya.locales import N_, _

RUNS = 200
MOST_ROWS = 1000
MOST_CLUSTERS = 20
MOST_LISTED = 10
BINS = 20
METHODS = {"random": (N_("Random rows"), MUTED), "plusplus": (N_("k-means++"), PURPLE)}


@cache
def _groups() -> Table:
    return shapes.blobs([(1, 1.5), (1.5, 7), (5.2, 4), (9, 8), (10, 1)], 12, 0.5, seed=1)


class KMeansInit(ClusterState):
    k: Annotated[int | None, Field(ge=1, le=MOST_CLUSTERS), Slider(N_("Clusters, K"), 1, 8)] = None
    restarts: Annotated[int, Field(ge=1, le=RUNS), Slider(N_("Keep the best of r starts"), 1, 20)] = 1
    first: Annotated[int | None, Field(ge=0, le=MOST_ROWS - 1), Control(N_("Row of the first centre"))] = None
    standardize: Annotated[bool, Switch(N_("Standardise the columns"), sweep=False, folded=True)] = False
    seed: Seed = 0
    step: Annotated[Step, Stepper()] = 1

    def example(self) -> Table:
        return _groups()

    def centres(self) -> Ints:
        """The rows that k-means++ picks, in order."""
        points = self.prepared().rows
        self.require_below(len(points), "first")
        k = clusters(points, self.k, 5 if self.points is None else 3)
        return _picked(points, k, self.seed, self.first)


@remember
def _picked(points: Floats, k: int, seed: int, first: int | None) -> Ints:
    rows: Ints = starts.plus_plus(points, k, 1, seed, first)[0]
    return rows


@remember
def _end(points: Floats, rows: Ints) -> float:
    return lloyd.best(points, points[rows][None]).inertia


@remember
def _final_inertias(points: Floats, k: int, seed: int) -> Floats:
    """(2, RUNS), least first: from random rows, and from k-means++."""
    rows = np.vstack(
        [starts.random_rows(len(points), k, RUNS, seed), starts.plus_plus(points, k, RUNS, seed)]
    )
    return np.sort(lloyd.finish(points, points[rows]).inertias.reshape(2, RUNS))


@dataclass(frozen=True)
class Contest:
    """The two ways to start, each keeping the best of n of its runs."""

    inertias: Floats  # (2, RUNS), least first
    n: int

    @property
    def weights(self) -> Floats:
        return starts.best_of(RUNS, self.n)

    @property
    def means(self) -> Floats:
        return self.inertias @ self.weights

    @property
    def successes(self) -> Floats:
        """The chance of ending at the best found."""
        missed = (self.inertias > self.inertias.min() * (1 + 1e-9)).mean(axis=1)
        # A risk too small for a float to subtract is still a risk.
        return np.where(missed > 0, np.minimum(1 - missed**self.n, np.nextafter(1, 0)), 1.0)


def _percentage(share: float) -> str:
    """One point's chance, which among many points is small."""
    return chance(share, 0 if share >= 0.1 else 1)


def _label_chances(panel: Panel, scatter: Scatter, chances: Floats) -> None:
    """The total over each group of the example; in other data, a few points' own, or only the largest."""
    table = scatter.table
    x, y = scatter.place(table.rows)
    if table.truth is not None:
        groups = [table.truth == group for group in range(table.truth.max() + 1)]
        marks = [(x[group].mean(), y[group].max(), chance(chances[group].sum())) for group in groups]
    else:
        rows = scatter.rows if len(table) <= 8 else scatter.rows[[chances[scatter.rows].argmax()]]
        marks = [(x[row], y[row], _percentage(chances[row])) for row in rows if chances[row]]
    across, up, texts = zip(*marks, strict=True) if marks and chances.any() else ((), (), ())
    panel.labels(
        across,
        up,
        texts,
        PURPLE,
        "bottom center" if table.names else "top center",
        14,
        gap=2.3 * scatter.size,
    )


def _points_panel(scatter: Scatter, placed: Ints, chances: Floats | None) -> Panel:
    """`chances` is None once every centre is placed."""
    points = scatter.table.rows
    title = _("The starting centres") if chances is None else _("Chance of being the next centre")
    panel = scatter.panel(title, pad=0.13)
    shown = np.zeros(len(points)) if chances is None else chances
    widest = (2.6 if len(placed) else 1.6) * scatter.size
    halos = widest * np.sqrt(shown[scatter.rows] / (shown.max() or 1))
    panel.dots(*scatter.xy, fade(PURPLE, 0.22), halos, edge=fade(PURPLE, 0.7))
    if chances is None:
        scatter.draw(panel, lloyd.assign(points, points[placed]))
    else:
        panel.dots(*scatter.xy, INK, 4, edge_width=0, name=_("Points"))
    draw_centroids(panel, *scatter.place(points[placed]))
    _label_chances(panel, scatter, shown)
    return panel


def _contest_panel(contest: Contest) -> Panel:
    """A histogram for each method, one over the other, of the run that is kept.

    The first bar can hold runs that only come near the best, so those that reach it are drawn solid.
    """
    low, high = contest.inertias.min(), contest.inertias.max()
    width = max(high - low, 1e-3 * low) / (BINS - 1) or 1.0
    middles = low + width * np.arange(BINS)
    across = Axis(low - 1.2 * width, low + BINS * width, _("Final inertia"), grid_lines=False)
    panel = Panel(_("Where the runs end"), across, Axis(0, 2.75, ticks={}))
    for row, (floor, (name, color)) in enumerate(zip((1.45, 0.02), METHODS.values(), strict=True)):
        bins = np.rint((contest.inertias[row] - low) / width).astype(np.int64)
        shares = np.bincount(bins, contest.weights, BINS)
        panel.line([across.low, across.high], [floor, floor], MUTED, 1)
        left, right = middles - 0.45 * width, middles + 0.45 * width
        panel.boxes(left, floor, right, floor + 0.85 * shares, fade(color, 0.5))
        panel.boxes(left[0], floor, right[0], floor + 0.85 * contest.successes[row], color)
        listed_as = _("{method}: share of the runs", method=_(name))
        panel.dots(middles, shares, fade(color, 0), 0, edge_width=0, name=listed_as)  # for the data table
        caption = _("{method}\n{share} end at the best", method=_(name), share=chance(contest.successes[row]))
        panel.labels([across.at(0.56)], [floor + 1.05], [caption], color, "middle center")
    return panel


def _means_table(contest: Contest) -> Markup:
    rows = [
        (html.colored(_(name), color), short(mean, 4))
        for (name, color), mean in zip(METHODS.values(), contest.means, strict=True)
    ]
    return html.table(["", _("Mean final inertia")], rows)


def _narrate(table: Table, centres: Ints, step: int, chances: Floats, contest: Contest) -> str:
    if step == 0:
        return _("No centre is placed yet, so every point has the same chance of being the first.")
    if step < len(centres):
        text = _(
            "Each disc's area is a point's chance of being centre {number}, in proportion to its squared distance "
            "from the nearest centre.",
            number=step + 1,
        )
        if table.truth is not None:
            return text + " " + _("The percentages are group totals.")
        return text + " " + _("The largest chance is {largest}.", largest=_percentage(chances.max()))
    end, best = _end(table.rows, centres), contest.inertias.min()
    beaten = end > best * (1 + 1e-9)
    digits = next((d for d in range(5, 12) if beaten and short(end, d) != short(best, d)), 5)
    text = _(
        "Every centre is placed. From here Lloyd's algorithm ends at inertia {end}.", end=short(end, digits)
    )
    if not beaten:
        return text + " " + _("Not one of the {count} runs does better.", count=2 * RUNS)
    return text + " " + _("The best found is {best}: one start is no guarantee.", best=short(best, digits))


def _odds(table: Table, placed: Ints, chances: Floats) -> Section:
    title = _("The chances, worked out")
    if not len(placed):
        return Section(title, html.formulas(rf"P(x) = \frac{{1}}{{n}} = \frac{{1}}{{{len(table)}}}"))
    squares = cdist(table.rows[placed], table.rows, "sqeuclidean").min(axis=0)
    rule = rf"P(x) = \frac{{D(x)^2}}{{\sum D^2}} = \frac{{D(x)^2}}{{{measure(squares.sum(), 3)}}}"
    rows = [
        (clipped(table.name(row)), measure(squares[row], 3), fixed(chances[row]))
        for row in np.argsort(-chances, kind="stable")[:MOST_LISTED].tolist()
    ]
    meaning = _("D is the distance to the nearest centre so far. The likeliest points come first.")
    listing = html.table([_("Point"), "D²", "P"], rows)
    return Section(title, html.formulas(rule) + html.paragraph(meaning) + listing)


def view(state: KMeansInit) -> View:
    table, centres = state.prepared(), state.centres()
    k = len(centres)
    step = resolve_step(state.step, k)
    placed = centres[:step]
    chances = starts.chances(table.rows, placed)
    contest = Contest(_final_inertias(table.rows, k, state.seed), state.restarts)
    scatter = Scatter.of(table, state.drawn())
    best = contest.inertias.min()
    return View(
        values={
            "probabilities": chances,
            "rows": placed,
            "centroids": table.rows[placed],
            "inertia": _end(table.rows, centres),
            "best_inertia": best,
            "final_inertias": dict(zip(METHODS, contest.inertias, strict=True)),
            "mean_inertia": dict(zip(METHODS, contest.means, strict=True)),
            "share_at_best": dict(zip(METHODS, contest.successes, strict=True)),
        },
        panels=[_points_panel(scatter, placed, chances if step < k else None), _contest_panel(contest)],
        editable=scatter.editable(),
        picks=Targets(*scatter.xy, label=_("The first centre"), field="first", values=scatter.rows),
        settings={
            "k": Setting(k, high=max(starts.distinct(table.rows, 8), k)),
            "restarts": Setting(high=max(20, state.restarts)),
            "step": Setting(
                step, high=k, text=_("Centre {number} of {k}", number=step, k=k) if step else _("Start")
            ),
        },
        board=_means_table(contest),
        readouts=[
            Readout("inertia", _("This start's final inertia"), measure(_end(table.rows, centres))),
            Readout("best_inertia", _("Best of all {count} runs", count=2 * RUNS), measure(best)),
        ],
        actions=[Action(_("Draw a new start"), {"seed": next_seed(state.seed), "first": None})],
        narration=_narrate(table, centres, step, chances, contest),
        note=sentences(
            _("Each histogram comes from {count} starts; the solid part ends at the best.", count=RUNS),
            scatter.note,
        ),
        work=[_odds(table, placed, chances)],
    )


def program(state: KMeansInit) -> dict[str, Any]:
    centres = state.centres()
    return {"table": state.prepared(), "rows": centres, "step": resolve_step(state.step, len(centres))}


def tour() -> list[Stop]:
    return [
        Stop(_("Far points are likelier to be next"), {}),
        Stop(_("A group with a centre loses its chance"), {"step": 2}),
        Stop(_("The last group holds most of the chance"), {"step": 4}),
        Stop(_("The centres end up spread out"), {"step": -1}),
        Stop(_("Keeping the best of five starts"), {"step": -1, "restarts": 5}),
    ]


def challenges() -> list[Challenge]:
    return [
        Goal(
            id="match",
            task=_("Find the fewest random starts whose best is as reliable as one k-means++ start."),
            hint=_("Note the share for k-means++ at r = 1, then raise r until random rows reach it."),
            explanation=_(
                "If one start succeeds with chance p, the chance that all r fail is (1 − p) to the power r. "
                "Restarts can buy what k-means++ gives, at the price of a whole run each."
            ),
            reached=lambda state, values: state.restarts == _restarts_to_match(state) > 1,
            solution={"restarts": _restarts_to_match(KMeansInit())},
        ),
        Prediction(
            id="odds",
            task=_(
                "Points lie at 0, 1 and 3, and the first centre is at 0. How likely is 3 to be the second?"
            ),
            start={"points": [[0], [1], [3]], "k": 2, "first": 0, "step": 0},
            options={"75": "75%", "90": "90%", "100": "100%"},
            reveal={"step": 1},
            answer=lambda values: f"{100 * values['probabilities'][2]:.0f}",
            hint=_("The chances follow the squared distances."),
            explanation=_("Three times as far is nine times as likely, but never certain."),
        ),
    ]


def _restarts_to_match(state: KMeansInit) -> int:
    """The least n at which random rows succeed as often as one k-means++ start; 0 if none does."""
    inertias = _final_inertias(state.prepared().rows, len(state.centres()), state.seed)
    target = Contest(inertias, 1).successes[1]
    return next((n for n in range(1, RUNS + 1) if Contest(inertias, n).successes[0] >= target), 0)


FIGURE = Figure(
    id="kmeans-init",
    lesson="kmeans",
    place=2,
    title=N_("A better start: k-means++"),
    summary=N_("Draw each centre with a chance that grows with its squared distance from the others."),
    prompt=N_("Step forward to place the centres one by one. Tap a point to make it the first."),
    about=N_(
        "k-means++ draws the first centre at random, and each later one with a chance in proportion to its "
        "squared distance from the nearest centre so far. This is the plain algorithm of Arthur and "
        "Vassilvitskii (2007), whose expected inertia is within a factor O(log K) of the optimum. "
        "scikit-learn runs a greedy variant, and since version 1.4 runs it once by default, not ten times. "
        "The histograms show where Lloyd's algorithm ends from each kind of start; with r above 1, they show "
        "the best of r runs drawn from those."
    ),
    state=KMeansInit,
    view=view,
    tour=tour,
    challenges=challenges,
    main="step",
    layout=Layout("aaabb", "a/a/a/a/b/b/b", phone_height=520),
    program=program,
    costly=True,
    most_rows=MOST_ROWS,
    per_row=("probabilities",),
)
