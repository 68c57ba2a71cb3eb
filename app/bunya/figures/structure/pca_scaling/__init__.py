"""The ruler picks the component."""

from dataclasses import replace
from typing import Annotated, Any, Literal

import numpy as np
from markupsafe import Markup
from pydantic import BeforeValidator, Field

from bunya.algorithms.arrays import Floats
from bunya.algorithms.pca import TIE, Components, leading
from bunya.data.penguins import MASS, Unit, penguins
from bunya.data.table import MOST_COLUMNS, Table
from bunya.figures.structure.pca_scaling.biplot import biplot, first_two, scree, shown_variables
from bunya.figures.structure.shared.pca_tables import (
    PLACES,
    component_name,
    components_of,
    components_section,
    share,
)
from bunya.kit import html
from bunya.kit.bridge import Figure, Goal, Prediction
from bunya.kit.challenge import Challenge
from bunya.kit.controls import Choice, Menu, Setting, Slider, Switch
from bunya.kit.figure import Layout, Stop
from bunya.kit.numbers import fixed, measure, short
from bunya.kit.only_example import ONLY_EXAMPLE
from bunya.kit.own_data import Column, DataState
from bunya.kit.plot import clipped
from bunya.kit.sampling import sample_note
from bunya.kit.state import spell
from bunya.kit.templates import render
from bunya.kit.theme import BLUE, cluster_color
from bunya.kit.view import Handle, Readout, Section, View, sentences
from bunya.locales import N_, _
from bunya.refusal import Refusal

UNITS = {"kg": N_("Kilograms"), "g": N_("Grams")}
FACTORS = {"0.001": "÷ 1000", "1": "× 1", "1000": "× 1000"}


def _spelt(factor: object) -> object:
    return spell(factor) if isinstance(factor, int | float) else factor


class PcaScaling(DataState):
    unit: Annotated[Unit, Choice(N_("Unit of body mass"), UNITS)] = "kg"
    standardize: Annotated[bool, Switch(N_("Standardise the columns"))] = False
    keep: Annotated[
        int | None, Field(ge=1, le=MOST_COLUMNS), Slider(N_("Components kept"), 1, 4, color=BLUE)
    ] = None
    rescaled: Annotated[Column, Menu(N_("Column to rescale"), sweep=False, folded=True)] = 0
    factor: Annotated[
        Literal["0.001", "1", "1000"],
        BeforeValidator(_spelt),
        Menu(N_("Change of its unit"), FACTORS, sweep=False, folded=True),
    ] = "1"
    dataset: Annotated[Literal["penguins"], ONLY_EXAMPLE] = "penguins"

    def example(self) -> Table:
        return penguins(self.unit)

    def data_settings(self) -> dict[str, Setting]:
        names = dict(enumerate(self.table().columns))
        return {
            "unit": Setting(hidden=self.points is not None),
            "rescaled": Setting(self._column("rescaled"), options=names),
            "factor": Setting(options=FACTORS),
        }

    def factors(self) -> Floats:
        factors = np.ones(len(self.table().columns))
        factors[self._column("rescaled")] = float(self.factor)
        return factors

    def measured(self) -> Table:
        """The table in the units asked for."""
        table = self.table()
        if self.factor == "1":
            return table
        names = list(table.columns)
        names[self._column("rescaled")] += f" {FACTORS[self.factor]}"
        return replace(table, rows=table.rows * self.factors(), columns=tuple(names))

    def prepared(self) -> Table:
        table = self.table()
        table.require_rows(2)
        return table.standardized() if self.standardize else self.measured()

    def moved(self, row: Floats, x: float, y: float) -> Floats:
        """The row moves within the plane of the first two components, as they are before the move."""
        rows = self.table().rows
        spreads = rows.std(axis=0, ddof=1)
        units = spreads if self.standardize else 1 / self.factors()
        plane = first_two(components_of(self.prepared()).loadings.T)
        shift = plane @ ([x, y] - (row - rows.mean(axis=0)) / units @ plane) * units
        places = 3 - np.floor(np.log10(np.where(spreads > 0, spreads, 1))).astype(int)
        rounded = [round(*pair) for pair in zip((row + shift).tolist(), places.tolist(), strict=True)]
        return np.where(spreads > 0, rounded, row)

    def kept(self, count: int) -> int:
        if self.keep and self.keep > count:
            raise Refusal(_("The components of this data number only {count}.", count=count), "keep")
        return self.keep or min(2, count)


def _sole_leader(found: Components) -> int | None:
    """The column with the largest loading on the first component, unless columns or components tie."""
    sizes = np.abs(found.loadings[0])
    tied = (sizes >= sizes.max() - TIE).sum() > 1 or (found.pve >= found.pve[0] - TIE).sum() > 1
    return None if tied else leading(found.loadings[0])


def _narrate(state: PcaScaling, table: Table, found: Components, keep: int) -> str:
    variances, leader = found.covariance.diagonal(), _sole_leader(found)
    if state.standardize:
        text = _(
            "Every column now has variance 1, so units no longer matter. That is a loss where columns share "
            "a unit and their spreads mean something."
        )
    elif state.points is None and (state.unit, state.factor) == ("g", "1"):
        text = _(
            "The birds are the same, but in grams the variance of mass is a million times larger, {variance}, "
            "and mass takes the first component.",
            variance=short(variances[MASS]),
        )
    elif leader is None:
        text = _("In these units there is a tie: no one column leads the first component.")
    else:
        text = _(
            "In these units “{name}” has {share} of all the variance, and leads the first component.",
            name=clipped(table.columns[leader]),
            share=share(variances[leader] / found.total),
        )
    kept = _(
        "Keeping {keep} of {count} holds {share}; where the elbow lies is a judgement.",
        keep=keep,
        count=len(found.pve),
        share=share(found.pve[:keep].sum()),
    )
    return f"{text} {kept}"


def _board(table: Table, found: Components) -> Markup:
    shown = shown_variables(found)
    rows = [
        (clipped(table.columns[column], 18), cluster_color(index + 1), found.loadings[:2, column].tolist())
        for index, column in enumerate(shown)
    ]
    return render(
        "structure/pca_scaling/loadings.html",
        rows=rows,
        components=[component_name(index) for index in range(len(found.pve[:2]))],
        whole=len(shown) == len(table.columns),
    )


def _variances(table: Table, variances: Floats) -> Section:
    rows = [
        (clipped(name), measure(variance, PLACES), share(part))
        for name, variance, part in zip(table.columns, variances, variances / variances.sum(), strict=True)
    ]
    text = _(
        "Multiplying a column by 1000, as from kilograms to grams or from metres to millimetres, multiplies "
        "its variance by 10⁶. Standardising divides each column by its standard deviation, which cancels that."
    )
    sheet = html.table([_("Column"), _("Variance"), _("Share of the total")], rows)
    return Section(_("The variance of each column"), html.paragraph(text) + sheet)


def view(state: PcaScaling) -> View:
    table = state.prepared()
    found = components_of(table)
    count = len(found.pve)
    keep = state.kept(count)
    kept_share = min(float(found.pve[:keep].sum()), 1.0)
    variances, leader = found.covariance.diagonal(), _sole_leader(found)
    leader_name = _("A tie") if leader is None else clipped(table.columns[leader], 18)
    points, scatter = biplot(table, found)
    return View(
        prompt=_("Standardise the columns and watch the arrows.") * (state.points is not None),
        values={
            "eigenvalues": found.eigenvalues,
            "loadings": found.loadings,
            "pve": found.pve,
            "scores": found.scores,
            "variances": variances,
            "leader": leading(found.loadings[0]),
            "kept_share": kept_share,
        },
        panels=[points, scree(found, keep)],
        handles=[Handle("keep", _("Components kept"), keep, kept_share, 1, "x", BLUE, "keep")],
        editable=scatter.editable(),
        settings={"keep": Setting(keep, high=count)},
        readouts=[
            Readout("leader", _("Largest loading on PC1"), leader_name),
            Readout("pve.0", _("Share of PC1"), fixed(found.pve[0], PLACES)),
            Readout("kept_share", _("Share kept"), fixed(kept_share, PLACES), BLUE),
        ],
        board=_board(table, found),
        narration=_narrate(state, table, found, keep),
        note=sentences(table.note, sample_note(len(scatter.rows), len(table))),
        work=[_variances(table, variances), components_section(table, found)],
    )


def program(state: PcaScaling) -> dict[str, Any]:
    keep = state.kept(len(components_of(state.prepared()).pve))
    return {"state": state, "table": state.table(), "factor": float(state.factor), "keep": keep}


def tour() -> list[Stop]:
    return [
        Stop(_("In kilograms, flipper length leads"), {}),
        Stop(_("In grams, mass takes the first component"), {"unit": "g"}),
        Stop(_("Standardised, every column has a say"), {"unit": "g", "standardize": True}),
        Stop(_("Back in kilograms, nothing changes"), {"standardize": True}),
        Stop(_("Two components or three? The data does not say"), {"standardize": True, "keep": 3}),
    ]


def challenges() -> list[Challenge]:
    return [
        Prediction(
            id="grams",
            task=_("Weigh the same birds in grams. Which column will lead the first component?"),
            options={"flipper": _("Still flipper length"), "mass": _("Body mass")},
            reveal={"unit": "g"},
            answer=lambda values: "mass" if values["leader"] == MASS else "flipper",
            hint=_("What happens to a variance when every number is multiplied by 1000?"),
            explanation=_(
                "PCA looks for variance, and variance has units. The column whose numbers spread most wins, "
                "whether or not it matters most."
            ),
        ),
        Goal(
            id="fewest",
            task=_(
                "Make the units irrelevant, then keep the fewest components that hold 95% of the variance."
            ),
            hint=_("Standardise first, then follow the running total."),
            explanation=_(
                "A threshold gives a definite count, but someone chose the threshold. A lower one would have "
                "kept fewer."
            ),
            reached=lambda state, values: (
                state.standardize
                and state.kept(len(values["pve"])) == 1 + int((np.cumsum(values["pve"]) < 0.95).sum())
            ),
            solution={"standardize": True, "keep": 3},
        ),
    ]


FIGURE = Figure(
    id="pca-scaling",
    lesson="structure",
    place=2,
    title=N_("The ruler picks the component"),
    summary=N_("Change one column’s unit, and the first principal component changes with it."),
    prompt=N_("Switch mass to grams and watch the arrows. Then standardise."),
    about=N_(
        "PCA follows variance, and variance depends on the unit: grams instead of kilograms multiply it by a "
        "million. Standardising gives every column variance 1, so that units drop out. It is the usual choice "
        "when units differ, and a loss when the columns share a unit and their variances mean something. In "
        "the biplot each dot is a row’s scores and each arrow a column’s loadings, all magnified alike. The "
        "scree plot shows what each component adds; no rule says where its elbow is."
    ),
    state=PcaScaling,
    view=view,
    tour=tour,
    challenges=challenges,
    main="unit",
    layout=Layout("aaaaabbb", "a/a/a/b/b", phone_height=470),
    program=program,
    per_row=("scores",),
)
