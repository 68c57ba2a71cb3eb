"""The direction of most variance."""

import math
from typing import Annotated, Any, Literal

import numpy as np
from markupsafe import Markup
from pydantic import Field

from bunya.algorithms.pca import Components
from bunya.data.fixed import numeric
from bunya.data.table import Table
from bunya.figures.structure.pca.projection import Line, plane_of, points_panel, variance_panel
from bunya.figures.structure.shared.pca_tables import PLACES, amount, components_of, components_section, share
from bunya.kit import html
from bunya.kit.bridge import Figure, Goal, Prediction
from bunya.kit.challenge import Challenge
from bunya.kit.controls import Setting, Slider, Switch
from bunya.kit.figure import Layout, Stop
from bunya.kit.gestures import numbered
from bunya.kit.numbers import fixed, short
from bunya.kit.only_example import ONLY_EXAMPLE
from bunya.kit.own_data import ScalableState
from bunya.kit.plot import clipped
from bunya.kit.scatter import Scatter
from bunya.kit.state import Patch
from bunya.kit.templates import render
from bunya.kit.theme import BLUE, INK, ORANGE, PURPLE
from bunya.kit.view import Action, Handle, Readout, Section, View
from bunya.locales import N_, _

MOST_SCORES = 6  # listed beside the plot
MOST_DRAWN = 400


class Pca(ScalableState):
    angle: Annotated[
        float, Field(ge=-360, le=360), Slider(N_("Angle of the line"), 0, 180, 1, color=BLUE)
    ] = 20
    doubled: Annotated[bool, Switch(N_("Double the direction’s length"))] = False
    standardize: Annotated[bool, Switch(N_("Standardise the columns"), folded=True)] = False
    dataset: Annotated[Literal["six"], ONLY_EXAMPLE] = "six"

    def example(self) -> Table:
        return numeric("six")

    def drawn(self) -> tuple[int, ...]:
        """A column that is picked twice is drawn once, or its variance would count twice."""
        return tuple(dict.fromkeys(super().drawn()))

    @property
    def length(self) -> int:
        return 2 if self.doubled else 1

    def line(self, table: Table) -> Line:
        angle = self.angle if 0 <= self.angle <= 180 else self.angle % 180
        return Line.at(plane_of(table.rows, self.drawn()), angle)


def _turn_to_best(line: Line) -> float:
    """How many degrees the line is from the best one in its plane."""
    return abs((line.angle - line.plane.best_angle + 90) % 180 - 90)


def _narrate(state: Pca, line: Line, found: Components) -> str:
    plane, total = line.plane, found.total
    words = {
        "angle": f"{short(line.angle, 4)}°",
        "captured": amount(line.captured, total),
        "residual": amount(line.residual, total),
        "share": share(line.captured / total),
    }
    if state.doubled:
        return _(
            "The line has not moved, but every score has doubled, so their variance goes from {captured} to {more}. "
            "Length could buy any variance, which is why a direction must have length 1.",
            captured=words["captured"],
            more=amount(4 * line.captured, total),
        )
    text = _(
        "At {angle} the line captures {captured}, or {share} of the variance, and leaves {residual}.", **words
    )
    if plane.undrawn:
        more = _(
            "The residual includes the columns that are not drawn. The first component may use them all, "
            "and captures {share}.",
            share=share(found.pve[0]),
        )
    elif np.ptp(plane.curve) < 1e-9 * total:
        more = _(
            "Every angle captures the same here, so no direction is the first component more than another."
        )
    elif _turn_to_best(line) < 1e-4:
        more = _(
            "This is the first principal component: no line captures more, and so none lies nearer the points."
        )
    elif _turn_to_best(line) > 90 - 1e-4:
        more = _("No line captures less. It is at right angles to the first component.")
    else:
        more = _(
            "The total is fixed, so a turn that spreads the projections also brings the line nearer the points."
        )
    return f"{text} {more}"


def _board(state: Pca, table: Table, line: Line) -> Markup:
    """Loadings and scores, in tables of their own."""
    loadings = (state.length * line.direction).tolist()
    scores = (state.length * line.scores[:MOST_SCORES]).tolist()
    return render(
        "structure/pca/projections.html",
        loadings=[
            (clipped(table.columns[column], 18), fixed(loading, PLACES))
            for column, loading in zip(state.drawn(), loadings, strict=False)
        ],
        scores=[amount(score, line.plane.radius) for score in scores],
        all_scores=len(table) <= MOST_SCORES,
    )


def _arithmetic(line: Line, total: float) -> Section:
    xx, xy, _same, yy = (amount(entry, total) for entry in line.plane.covariance.ravel().tolist())
    a, b = (fixed(loading, PLACES) for loading in line.direction.tolist())
    phi = html.tint(r"\varphi", PURPLE)
    captured, residual = amount(line.captured, total), amount(line.residual, total)
    formulas = [
        rf"S = \begin{{pmatrix}} {{{xx}}} & {{{xy}}} \\ {{{xy}}} & {{{yy}}} \end{{pmatrix}}",
        rf"{phi} = \begin{{pmatrix}} {{{a}}} \\ {{{b}}} \end{{pmatrix}}",
        rf"{phi}^\top S {phi} = {html.tint(captured, BLUE)}",
        rf"{amount(total, total)} - {html.tint(captured, BLUE)} = {html.tint(residual, ORANGE)}",
    ]
    text = _(
        "S is the covariance of the drawn columns, and φ the direction at unit length. "
        "The line captures φᵀSφ, and the rest of the total is residual."
    )
    return Section(_("From the covariance to the bar"), html.paragraph(text) + html.formulas(*formulas))


def view(state: Pca) -> View:
    table = state.prepared()
    found, line = components_of(table), state.line(table)
    plane, total = line.plane, found.total
    scatter = Scatter.of(table, state.drawn(), most=MOST_DRAWN)
    snap = _("Snap to the best line in this plane") if plane.undrawn else _("Snap to the first component")
    ends = enumerate(line.reach(1.17).tolist())
    return View(
        values={
            "captured": line.captured,
            "residual": line.residual,
            "total": total,
            "direction": state.length * line.direction,
            "line_scores": state.length * line.scores,
            "score_variance": state.length**2 * line.captured,
            "best_angle": plane.best_angle,
            "covariance": found.covariance,
            "eigenvalues": found.eigenvalues,
            "loadings": found.loadings,
            "pve": found.pve,
            "scores": found.scores,
        },
        panels=[points_panel(scatter, line, state.length), variance_panel(line, total, state.length)],
        handles=[
            *(Handle(f"end-{end}", _("Turn the line"), x, y, color=BLUE) for end, (x, y) in ends),
            Handle("angle", _("Angle of the line"), line.angle, line.captured, 1, "x", INK, "angle"),
        ],
        editable=scatter.editable(),
        settings={"angle": Setting(line.angle, text=f"{short(line.angle, 4)}°")},
        readouts=[
            Readout("captured", _("Captured variance"), amount(line.captured, total), BLUE),
            Readout("residual", _("Residual variance"), amount(line.residual, total), ORANGE),
            Readout("total", _("Total variance"), amount(total, total)),
        ],
        board=_board(state, table, line),
        actions=[Action(snap, {"angle": plane.best_angle}, True, _turn_to_best(line) < 1e-9)],
        narration=_narrate(state, line, found),
        note=scatter.note,
        work=[_arithmetic(line, total), components_section(table, found)],
    )


def turn(state: Pca, handle: str, x: float, y: float) -> Patch:
    numbered(handle, 2, "end")
    table = state.prepared()
    table.require_rows(2)
    across, up = state.line(table).plane.mean
    return {"angle": round(math.degrees(math.atan2(y - up, x - across))) % 180}


def program(state: Pca) -> dict[str, Any]:
    table = state.table()
    direction = np.zeros(len(table.columns))
    direction[list(state.drawn())] = state.line(state.prepared()).direction[: len(state.drawn())]
    return {"state": state, "table": table, "direction": direction}


def _best_angle() -> float:
    return Pca().line(numeric("six")).plane.best_angle


def tour() -> list[Stop]:
    best = _best_angle()
    return [
        Stop(_("A line splits the variance in two"), {}),
        Stop(_("The worst line: projections huddle, residuals are long"), {"angle": best + 90}),
        Stop(_("The widest spread is also the nearest line"), {"angle": best}),
        Stop(_("Twice the length, four times the variance"), {"angle": best, "doubled": True}),
    ]


def challenges() -> list[Challenge]:
    return [
        Goal(
            id="least",
            task=_("Turn the line until it captures less than 2% of the variance."),
            hint=_("Make the projections huddle together."),
            explanation=_(
                "The least variance lies at right angles to the most. With two columns, that direction is "
                "the second principal component."
            ),
            reached=lambda state, values: values["captured"] < 0.02 * values["total"],
            solution={"angle": _best_angle() + 90},
        ),
        Prediction(
            id="double",
            task=_("Double the length of the direction. What happens to the variance of the scores?"),
            options={"1": _("It stays the same"), "2": _("It doubles"), "4": _("It quadruples")},
            reveal={"doubled": True},
            answer=lambda values: str(round(values["score_variance"] / values["captured"])),
            hint=_("A variance is a mean of squares."),
            explanation=_(
                "Every score doubles, so every square is four times as large. Only at a fixed length can "
                "directions be compared."
            ),
        ),
    ]


FIGURE = Figure(
    id="pca",
    lesson="structure",
    place=1,
    title=N_("The direction of most variance"),
    summary=N_("The line that spreads the points most is also the line that lies nearest to them."),
    prompt=N_("Turn the line by either end, and make the blue part of the bar as tall as you can."),
    about=N_(
        "Each point drops at right angles onto a line through the mean. The variance of these projections is "
        "captured; the squared distances to the line are residual. By Pythagoras the two always add up to the "
        "total, so the line of most variance is the nearest line: the first principal component. Its loadings "
        "give each variable a weight, and its scores give each point a place along it. Variances divide by "
        "n − 1, and a direction is signed so that its largest loading is positive."
    ),
    state=Pca,
    view=view,
    tour=tour,
    challenges=challenges,
    main="angle",
    layout=Layout("aaaabbb", "a/a/a/a/b/b/b", phone_height=500),
    drag=turn,
    program=program,
    per_row=("scores",),
)
