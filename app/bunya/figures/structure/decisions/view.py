"""The points and the matrix of pairs, over the ticks."""

import numpy as np
from markupsafe import Markup

from bunya.algorithms.agreement import contingency, matched
from bunya.algorithms.arrays import Floats, Ints
from bunya.algorithms.consensus import Consensus, Recipe, RecipeOptions, times_together
from bunya.kit import html
from bunya.kit.controls import Setting
from bunya.kit.memory import per_language, remember
from bunya.kit.numbers import as_sum, chance
from bunya.kit.plot import Axis, Panel
from bunya.kit.result import Cells, ResultTable
from bunya.kit.sampling import sample
from bunya.kit.scatter import Scatter
from bunya.kit.templates import render
from bunya.kit.theme import CLUSTERS, FAINT, MUTED, cluster_color, fade
from bunya.kit.view import Readout, Section, View, sentences
from bunya.locales import _, listed

from .model import CHOICES, TICKS, Agreement, Decisions, obstacle

MOST_PIXELS = 350  # along a side
SHADE = (84, 108, 146)  # shows on both the light and the dark page
STRIP = (-0.075, -0.025)  # beside a matrix of side 1
KEY = (-0.105, -0.06)


@remember
def _matrix(labels: Ints) -> Panel:
    """The shading for these runs, and its key. A small matrix is enlarged, or the browser would blur it."""
    panel = Panel("", Axis(-0.09, 1.02, ticks={}), Axis(-0.14, 1.02, ticks={}), True)
    cell = max(MOST_PIXELS // labels.shape[1], 1)
    matrix = (255 * times_together(labels) // len(labels)).repeat(cell, axis=0).repeat(cell, axis=1)
    for opacities, box in (matrix, (0, 0, 1, 1)), (np.arange(0, 256, 5)[None], (0.3, KEY[0], 0.7, KEY[1])):
        panel.image(np.dstack([np.full((*opacities.shape, 3), SHADE), opacities]).astype(np.uint8), *box)
    return panel


def _by_color(labels: Ints) -> list[tuple[Floats, Floats]]:
    """For each colour, and then for grey: where its stretches of equal labels start and end, from 0 to 1."""
    starts = np.flatnonzero(np.diff(labels, prepend=-2))
    edges = np.append(starts, len(labels)) / len(labels)
    colors = np.where(labels[starts] < 0, len(CLUSTERS), labels[starts] % len(CLUSTERS))
    return [(edges[:-1][colors == color], edges[1:][colors == color]) for color in range(len(CLUSTERS) + 1)]


def _pairs_panel(found: Consensus, groups: Ints, shown: Ints) -> Panel:
    """Alike rows stand side by side, with the groups outlined, beside a strip of the clusters on show."""
    drawn = found.order[sample(len(found.order), MOST_PIXELS)]
    panel = _matrix(found.labels[:, drawn]).copy()
    panel.title = _("How often two points are together")
    for color, (low, high) in zip((*CLUSTERS, FAINT), _by_color(shown[drawn]), strict=True):
        panel.boxes(STRIP[0], 1 - low, STRIP[1], 1 - high, color)
    panel.boxes([0, 0.3], [0, KEY[0]], [1, 0.7], [1, KEY[1]], fade(FAINT, 0), FAINT)
    for color, (low, high) in zip(CLUSTERS, _by_color(groups[drawn]), strict=False):
        panel.boxes(low, 1 - low, high, 1 - high, fade(color, 0), color, edge_width=3)
    sides = ["middle left", "middle right"]
    panel.labels([0.3, 0.7], [sum(KEY) / 2] * 2, [_("never"), _("always")], MUTED, sides, gap=5)
    return panel


def _label(field: str) -> str:
    return _(Decisions.controls()[field].label).removeprefix("K = ")


def _options(recipe: Recipe) -> list[str]:
    return [_label(TICKS[choice][option]) for choice, option in recipe._asdict().items()]


def _narrate_all(found: Agreement, majority: str) -> str:
    if found.runs == 1:
        return _("One run gives one answer, and no way to tell how far to trust it.")
    if found.survivors:
        text = _(
            "In each outlined group, every pair is together in more than {share} of the runs: that is what to report.",
            share=majority,
        )
    else:
        text = _("No sizeable group stays together in more than {share} of the runs.", share=majority)
    if found.most_influential is None:
        return sentences(text, _("No single choice changes the answer."))
    most = found.influence[found.most_influential]
    first, *tied = (_(CHOICES[name]) for name, effect in found.influence.items() if effect > most - 1e-12)
    strongest = _(
        "“{choice}” matters most: changing it alone joins or parts {share} of the pairs, on average.",
        choice=first,
        share=chance(most, 1),
    )
    return sentences(text, strongest, *(_("So does “{choice}”.", choice=choice) for choice in tied))


def _narrate_run(found: Agreement) -> str:
    *options, k = _options(found.consensus.recipes[found.step])
    return _(
        "{recipe}. This run gives {sizes}. Other runs with exactly this answer: {count} of {others}.",
        recipe=listed([*options, f"K\u00a0=\u00a0{k}"]),
        sizes=as_sum(found.sizes),
        count=int((found.run_labels == found.labels).all(axis=1).sum()) - 1,
        others=found.runs - 1,
    )


def _recolored(labels: Ints, groups: Ints) -> Ints:
    """Clusters in the colours of the groups that they most resemble. Grey stays grey.

    A cluster never takes the colour of a group with which it shares no point; it gets a new one.
    """
    colors, kept = labels.copy(), labels >= 0
    if kept.any():
        before = np.where(groups < 0, groups.max() + 1, groups)[kept]
        after = matched(labels[kept], before)
        new = ~np.isin(after, after[after == before])
        unused = max(groups.max(), after[~new].max()) + 1
        after[new] = unused + np.unique(after[new], return_inverse=True)[1]
        colors[kept] = after
    return colors


@per_language
def _board(choices: RecipeOptions, effects: tuple[float, ...]) -> Markup:
    largest = np.nanmax([*effects, 1e-9])
    rows = []
    for (choice, ticked), effect in zip(choices._asdict().items(), effects, strict=True):
        ticks = [(field, _label(field), option in ticked) for option, field in TICKS[choice].items()]
        share, bar = ("", 0) if np.isnan(effect) else (chance(effect, 1), round(100 * effect / largest))
        rows.append((_(CHOICES[choice]), share, bar, ticks))
    return render("structure/decisions/ticks.html", rows=rows)


def _run_list(found: Agreement) -> Markup:
    runs = enumerate(zip(found.consensus.recipes, found.run_labels, strict=True), 1)
    rows = [(number, *_options(recipe), as_sum(np.bincount(run).tolist())) for number, (recipe, run) in runs]
    return html.table(["#", *map(_, CHOICES.values()), _("Sizes")], rows)


def _species(colors: Ints, species: Ints) -> Markup:
    grey, *counts = contingency(colors + 1, species).tolist()
    rows = [
        (html.colored(f"■ {sum(row)}", cluster_color(i)), *row) for i, row in enumerate(counts) if any(row)
    ]
    header = [_("Group"), _("Adélie"), _("Gentoo"), _("Chinstrap")]
    return html.table(header, [*rows, (_("In no group"), *grey)])


def view(state: Decisions, found: Agreement) -> View:
    choices, step, majority = state.choices(), found.step, f"{state.majority}%"
    one = step < found.runs
    colors = found.groups if state.majority == 50 else _recolored(found.groups, found.consensus.groups(50))
    shown = _recolored(found.labels, colors) if one else colors
    scatter = Scatter.of(found.table, state.drawn())
    points = scatter.panel(_("The points"), pad=0.05)
    points.equal = points.equal and state.points is not None
    scatter.draw(points, shown)
    stage = _("Run {number} of {count}", number=step + 1, count=found.runs) if one else _("All runs")
    work = [Section(_("Every run"), lambda: _run_list(found))]
    if (species := found.table.truth) is not None:
        title = _("The groups against the species, which no run saw")
        work.insert(0, Section(title, lambda: _species(colors, species)))
    return View(
        panels=[points, _pairs_panel(found.consensus, colors, shown)],
        editable=scatter.editable(),
        settings={"step": Setting(step, high=found.runs, text=stage), "majority": Setting(text=majority)},
        readouts=[
            Readout("runs", _("Runs"), str(found.runs)),
            Readout("answers", _("Different answers"), str(found.answers)),
            Readout("survivors", _("Groups that survive"), str(found.survivors)),
            Readout("ungrouped", _("In no group"), str(found.ungrouped)),
        ],
        board=_board(choices, tuple(found.influence.values())),
        prompt=_("Tick more options.") * (found.runs == 1),
        narration=_narrate_run(found) if one else _narrate_all(found, majority),
        note=sentences(found.at_fault and obstacle(found.table, choices, found.at_fault), scatter.note),
        work=work,
    )


def tables(state: Decisions, found: Agreement) -> list[ResultTable]:
    rows: dict[str, Cells] = {_("Group"): [group + 1 or _("none") for group in found.groups.tolist()]}
    if found.step < found.runs:
        rows = {_("Cluster in run {number}", number=found.step + 1): found.labels + 1, **rows}
    pairs: dict[str, Cells] = {_("Group"): range(1, found.survivors + 1)}
    for number, shares in enumerate(found.consensus.between(found.groups), 1):
        pairs[_("With group {number}", number=number)] = shares
    title = _("Share of the runs in which two points are together, by their groups")
    return [ResultTable.of_rows(found.table, rows), ResultTable.of(title, pairs)]
