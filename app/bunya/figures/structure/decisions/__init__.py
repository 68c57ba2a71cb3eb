"""Small decisions, large consequences."""

import math
from dataclasses import dataclass
from typing import Annotated, Any, Literal

import numpy as np
from markupsafe import Markup
from pydantic import Field

from bunya.algorithms import consensus
from bunya.algorithms.agreement import contingency, matched
from bunya.algorithms.arrays import Floats, Ints
from bunya.algorithms.consensus import Choices, Consensus, Recipe
from bunya.data.penguins import penguins
from bunya.data.table import Table
from bunya.figures.structure.decisions.clustering_choices import (
    CHOICES,
    TICKS,
    described,
    obstacle,
    option_names,
)
from bunya.figures.structure.decisions.consensus_matrix import drawn_order, pairs_panel, shading
from bunya.kit import html
from bunya.kit.bridge import Figure, Goal, Prediction
from bunya.kit.challenge import Challenge
from bunya.kit.controls import Control, Menu, Setting, Slider, Stepper, resolve_step
from bunya.kit.figure import Layout, Stop
from bunya.kit.memory import per_language, remember
from bunya.kit.numbers import as_sum, percent
from bunya.kit.only_example import ONLY_EXAMPLE
from bunya.kit.own_data import Column, PlaneState
from bunya.kit.scatter import Scatter
from bunya.kit.state import Patch, Seed, Step
from bunya.kit.templates import render
from bunya.kit.theme import cluster_color
from bunya.kit.view import Readout, Section, View, sentences
from bunya.locales import N_, _, language
from bunya.refusal import Refusal

MOST_ROWS = 1000
SMALLEST_GROUP = 0.05  # of the rows
FLIPPER = 2  # the penguins' column


def _tick(label: str) -> Control:
    return Control(label, resets=("step",))


class Decisions(PlaneState):
    raw: Annotated[bool, _tick(N_("As measured"))] = True
    scaled: Annotated[bool, _tick(N_("Standardised"))] = True
    all_columns: Annotated[bool, _tick(N_("No PCA"))] = True
    two_components: Annotated[bool, _tick(N_("2 PCs"))] = True
    one_component: Annotated[bool, _tick(N_("1 PC"))] = False
    kmeans: Annotated[bool, _tick(N_("k-means"))] = True
    ward: Annotated[bool, _tick(N_("Ward"))] = True
    complete: Annotated[bool, _tick(N_("Complete"))] = True
    average: Annotated[bool, _tick(N_("Average"))] = True
    single: Annotated[bool, _tick(N_("Single"))] = False
    euclidean: Annotated[bool, _tick(N_("Euclidean"))] = True
    manhattan: Annotated[bool, _tick(N_("Manhattan"))] = True
    correlation: Annotated[bool, _tick(N_("Correlation"))] = False
    k2: Annotated[bool, _tick("K = 2")] = True
    k3: Annotated[bool, _tick("K = 3")] = True
    k4: Annotated[bool, _tick("K = 4")] = True
    k5: Annotated[bool, _tick("K = 5")] = False
    step: Annotated[Step, Stepper(N_("Which run to show"))] = -1
    majority: Annotated[
        int, Field(ge=50, le=99), Slider(N_("Together in more than"), 50, 95, 5, resets=("step",))
    ] = 50
    up: Annotated[Column | None, Menu(N_("Column up"), sweep=False, folded=True)] = None  # type: ignore[assignment]
    seed: Seed = 0
    dataset: Annotated[Literal["penguins"], ONLY_EXAMPLE] = "penguins"

    def example(self) -> Table:
        return penguins("kg")

    def _column(self, parameter: str) -> int:
        if getattr(self, parameter) is None:
            return FLIPPER if self.points is None else min(1, len(self.table().columns) - 1)
        return super()._column(parameter)

    def pinned(self) -> Patch:
        return {"up": self._column("up")}

    def choices(self) -> Choices:
        ticked = {
            choice: tuple(value for value, tick in ticks.items() if getattr(self, tick.field))
            for choice, ticks in TICKS.items()
        }
        for choice, values in ticked.items():
            if not values:
                message = _("Tick at least one option under “{choice}”.", choice=_(CHOICES[choice]))
                raise Refusal(message, next(iter(TICKS[choice].values())).field)
        return Choices(**ticked)


@dataclass(frozen=True)
class Study:
    found: Consensus
    drawn: Ints  # the rows of the matrix
    images: list[dict[str, object]]


@remember
def _study(rows: Floats, choices: Choices, seed: int) -> Study | None:
    if not (runs := consensus.run_all(rows, choices, seed)):
        return None
    found = Consensus.of(runs)
    drawn = drawn_order(found)
    return Study(found, drawn, shading(found.together[np.ix_(drawn, drawn)], len(runs)))


def study(state: Decisions, table: Table) -> Study:
    table.require_rows(2, MOST_ROWS)
    choices = state.choices()
    if (result := _study(table.rows, choices, state.seed)) is None:
        message = _("No ticked combination can run.")
        raise Refusal(f"{message} {obstacle(table, choices, [])}", "points")
    return result


def _sizes(labels: Ints) -> list[int]:
    sizes: list[int] = np.bincount(labels[labels >= 0]).tolist()
    return sizes


def _strongest(found: Consensus) -> str | None:
    """The choice that changes the answer most, if any changes it."""
    felt = {choice: effect for choice, effect in found.influence.items() if effect > 0}
    return max(felt, key=felt.__getitem__, default=None)


def _narrate_all(found: Consensus, groups: Ints, majority: int) -> str:
    if len(found.recipes) == 1:
        return _("One run gives one answer, and no way to tell how far to trust it. Tick more options.")
    if groups.max() < 0:
        text = _("No sizeable group stays together in more than {share} of the runs.", share=f"{majority}%")
    else:
        text = _(
            "In each outlined group, every pair is together in more than {share} of the runs: that is what to report.",
            share=f"{majority}%",
        )
    if (choice := _strongest(found)) is None:
        return text + " " + _("No single choice changes the answer.")
    return text + " " + _(
        "“{choice}” matters most: changing it alone joins or parts {share} of the pairs, on average.",
        choice=_(CHOICES[choice]),
        share=percent(found.influence[choice], 1),
    )  # fmt: skip


def _narrate_run(found: Consensus, run: int) -> str:
    return _(
        "{recipe}. This run gives {sizes}. Other runs with exactly this answer: {count} of {others}.",
        recipe=described(found.recipes[run]),
        sizes=as_sum(_sizes(found.labels[run])),
        count=int((found.labels == found.labels[run]).all(axis=1).sum()) - 1,
        others=len(found.recipes) - 1,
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
def _board(choices: Choices, effects: tuple[float | None, ...]) -> Markup:
    largest = max(filter(None, effects), default=1)
    rows = [
        {
            "title": _(CHOICES[choice]),
            "effect": effect,
            "bar": (effect or 0) / largest,
            "ticks": [(tick.field, _(tick.label), value in ticked) for value, tick in TICKS[choice].items()],
        }
        for (choice, ticked), effect in zip(choices._asdict().items(), effects, strict=True)
    ]
    return render("structure/decisions/ticks.html", rows=rows)


@remember
def _run_list(recipes: tuple[Recipe, ...], labels: Ints, lang: str) -> Section:
    rows = [
        (number, *option_names(recipe), as_sum(_sizes(run)))
        for number, (recipe, run) in enumerate(zip(recipes, labels, strict=True), 1)
    ]
    return Section(_("Every run"), html.table(["#", *map(_, CHOICES.values()), _("Sizes")], rows))


def _species(colors: Ints, species: Ints) -> Section:
    grey, *counts = contingency(colors + 1, species).tolist()
    rows = [
        (html.colored(f"■ {sum(row)}", cluster_color(i)), *row) for i, row in enumerate(counts) if any(row)
    ]
    rows.append((_("In no group"), *grey))
    header = [_("Group"), _("Adélie"), _("Gentoo"), _("Chinstrap")]
    return Section(_("The groups against the species, which no run saw"), html.table(header, rows))


def view(state: Decisions) -> View:
    table, choices = state.table(), state.choices()
    result = study(state, table)
    found, runs = result.found, len(result.found.recipes)
    fewest = max(2, math.ceil(SMALLEST_GROUP * len(table)))
    groups = found.groups(state.majority, fewest)
    step = resolve_step(state.step, runs)
    one = step < runs
    colors = _recolored(groups, found.groups(50, fewest))
    shown = _recolored(found.labels[step], colors) if one else colors

    scatter = Scatter.of(table, state.drawn())
    points = scatter.panel(_("The points"), pad=0.05)
    points.equal = points.equal and state.points is not None
    scatter.draw(points, shown)
    effects = tuple(None if math.isnan(effect) else effect for effect in found.influence.values())
    work = [_run_list(tuple(found.recipes), found.labels, language.get())]
    return View(
        values={
            "runs": runs,
            "answers": found.answers,
            "groups": groups,
            "survivors": groups.max() + 1,
            "group_sizes": _sizes(groups),
            "ungrouped": (groups < 0).sum(),
            "influence": found.influence,
            "most_influential": _strongest(found),
            "labels": found.labels[step] if one else groups,
            "sizes": _sizes(found.labels[step] if one else groups),
            "recipes": [recipe._asdict() for recipe in found.recipes],
            "run_labels": found.labels,
            "species": None if table.truth is None else contingency(groups + 1, table.truth)[1:],
        },
        panels=[points, pairs_panel(result.images, colors[result.drawn], shown[result.drawn])],
        editable=scatter.editable(),
        settings={
            "step": Setting(
                step,
                high=runs,
                text=_("Run {number} of {count}", number=step + 1, count=runs) if one else _("All runs"),
            ),
            "majority": Setting(text=f"{state.majority}%"),
        },
        readouts=[
            Readout("runs", _("Runs"), str(runs)),
            Readout("answers", _("Different answers"), str(found.answers)),
            Readout("survivors", _("Groups that survive"), str(groups.max() + 1)),
            Readout("ungrouped", _("In no group"), str((groups < 0).sum())),
        ],
        board=_board(choices, effects),
        narration=_narrate_run(found, step) if one else _narrate_all(found, groups, state.majority),
        note=sentences(obstacle(table, choices, found.recipes), scatter.note),
        work=work if table.truth is None else [_species(colors, table.truth), *work],
    )


def program(state: Decisions) -> dict[str, Any]:
    table = state.table()
    runs: list[tuple[Any, ...]] = []
    for recipe in study(state, table).found.recipes:
        points = consensus.space(table.rows, recipe.scaled, recipe.components)
        assert points is not None
        start = (
            consensus.kmeans(points, recipe.k, state.seed)[1].tolist() if recipe.method == "kmeans" else None
        )
        runs.append((*recipe._replace(dissimilarity=consensus.METRICS[recipe.dissimilarity]), start))
    return {"table": table, "runs": runs}


def _step_of(recipe: Recipe) -> int:
    return study(Decisions(), penguins("kg")).found.recipes.index(recipe)


def tour() -> list[Stop]:
    plain = Recipe(False, 0, "kmeans", "euclidean", 3)
    return [
        Stop(_("What most runs agree on"), {}),
        Stop(_("One reasonable run"), {"step": _step_of(plain)}),
        Stop(_("The same run, standardised"), {"step": _step_of(plain._replace(scaled=True))}),
        Stop(_("Ask for more agreement, and only cores are left"), {"majority": 90}),
        Stop(_("One more choice, and the groups shift"), {"correlation": True}),
    ]


def challenges() -> list[Challenge]:
    return [
        Prediction(
            id="correlation",
            task=_("Add correlation as a dissimilarity. Which choice will then change the answer most?"),
            options={choice: _(CHOICES[choice]) for choice in ("scaled", "dissimilarity", "k")},
            reveal={"correlation": True},
            answer=lambda values: str(values["most_influential"]),
            hint=_("Correlation compares the proportions of two birds and ignores their size."),
            explanation=_(
                "Euclidean and Manhattan distance ask nearly the same question, and correlation asks another. "
                "Which choice matters most depends on which options you count as reasonable."
            ),
        ),
        Goal(
            id="halves",
            task=_("Tick options so that exactly two groups survive, with no bird left grey."),
            hint=_(
                "A run with K = 3 or more must split one of the two groups. Which values of K should stay ticked?"
            ),
            explanation=_(
                "The agreement is only as broad as the options ticked, so report them along with the groups."
            ),
            reached=lambda state, values: values["survivors"] == 2 and not values["ungrouped"],
            solution={"k3": False, "k4": False, "raw": False},
        ),
    ]


FIGURE = Figure(
    id="decisions",
    lesson="structure",
    place=5,
    title=N_("Small decisions, large consequences"),
    summary=N_("Run every reasonable combination of choices, and report what most runs agree on."),
    prompt=N_("Press play to see the runs disagree, or tick other options."),
    about=N_(
        "Every ticked combination is run. k-means and Ward take only Euclidean distance, and correlation needs "
        "three columns. The square has a row and a column for each point, shaded by how often that pair shares "
        "a cluster. Its outlined blocks are groups, found by complete linkage, in which every pair is together "
        "in most runs; a group needs 5% of the points. The bar beside a choice is the mean share of pairs on "
        "which two runs disagree when only that choice differs. Report what most runs agree on, and the "
        "options that you tried."
    ),
    state=Decisions,
    view=view,
    tour=tour,
    challenges=challenges,
    main="step",
    layout=Layout("ab", "a/b", phone_height=500),
    program=program,
    costly=True,
    most_rows=MOST_ROWS,
    per_row=("groups", "labels"),
)
