"""A table drawn as points: the two columns shown, the stated sample, and clusters by colour and shape."""

from dataclasses import dataclass

import numpy as np

from bunya.algorithms.arrays import Floats, Ints
from bunya.data.table import Table
from bunya.kit.plot import Axis, Panel, clipped
from bunya.kit.sampling import MOST_DRAWN, sample_note, sample_points
from bunya.kit.theme import MUTED, cluster_marks
from bunya.kit.view import Moves, Targets, sentences
from bunya.locales import _

MOST_NAMED = 24
MOST_EDITED = 400
LETTER, LINE = 0.028, 0.06  # of a small panel's width


@dataclass(frozen=True)
class Scatter:
    table: Table
    columns: tuple[int, ...]  # one column is drawn along a line
    rows: Ints
    small: bool = False  # it shares the plot with two more panels

    @classmethod
    def of(
        cls,
        table: Table,
        columns: tuple[int, ...],
        *groupings: Ints,
        most: int = MOST_DRAWN,
        small: bool = False,
    ) -> "Scatter":
        return cls(table, columns, sample_points(table.rows[:, columns], most, *groupings), small)

    def place(self, points: Floats) -> tuple[Floats, Floats]:
        """Where (..., p) points, such as rows or centroids, go on the plot."""
        x = points[..., self.columns[0]]
        return x, points[..., self.columns[1]] if len(self.columns) > 1 else np.zeros_like(x)

    @property
    def xy(self) -> tuple[Floats, Floats]:
        return self.place(self.table.rows[self.rows])

    @property
    def titles(self) -> list[str]:
        return [self.table.columns[column] for column in self.columns]

    @property
    def moves(self) -> Moves:
        """The ways that something on this plot can be dragged."""
        return "xy" if len(self.columns) > 1 else "x"

    @property
    def size(self) -> float:
        """A dot size at which this many points stay apart."""
        return (12 if len(self.rows) <= 30 else 9 if len(self.rows) <= 200 else 7) - 1.5 * self.small

    @property
    def note(self) -> str:
        """Where the data came from, and how much of it is drawn."""
        notes = [self.table.note, sample_note(len(self.rows), len(self.table))]
        if len(self.table.columns) > 2:
            notes.append(_("Two of the {count} columns are drawn.", count=len(self.table.columns)))
        return sentences(*notes)

    def panel(self, title: str, pad: float = 0.08) -> Panel:
        """Empty axes around the data: on one scale, unless that would flatten it to a line."""
        x, y = self.place(self.table.rows)
        names = self.titles
        if self.table.columns == ("x", "y") and self.columns == (0, 1):  # titles that would say nothing
            names = ["", ""]
        across = Axis.around(x, names[0], pad)
        if len(names) == 1:
            return Panel(title, across, Axis(-1, 1, ticks={}))
        up = Axis.around(y, names[1], pad)
        return Panel(title, across, up, equal=1 / 15 < across.span / up.span < 15)

    def draw(self, panel: Panel, labels: Ints | None = None, numbered: bool = False) -> None:
        """The points, in their cluster's colour and shape. With no label, or -1, a point is grey."""
        shown = [-1] * len(self.rows) if labels is None else labels[self.rows].tolist()
        colors, shapes = cluster_marks(shown)
        panel.dots(*self.xy, colors, self.size, shapes, name=_("Points"))
        if (numbered or self.table.names) and len(self.table) <= MOST_NAMED:
            self._name(panel)

    def _name(self, panel: Panel) -> None:
        """Each name goes on the side away from its neighbours, unless a longer one would then cover another."""
        x, y = self.xy
        places = np.column_stack([x, y * (1 if panel.equal else panel.x.span / panel.y.span)]) / panel.x.span
        apart = places[:, None] - places
        away = (apart / ((apart**2).sum(axis=-1, keepdims=True) + 1e-4) ** 1.5).sum(axis=1)
        below = away[:, 1] < -20
        places[:, 1] += np.where(below, -LINE, LINE)
        texts = [clipped(self.table.name(row), 12) for row in range(len(self.table))]
        for row in range(len(texts)):
            reach = np.array(
                [LETTER * (len(texts[row]) + len(other)) / 2 * bool(other) for other in texts[:row]]
            )
            gaps = np.abs(places[:row] - places[row])
            if len(texts[row]) > 2 and ((gaps[:, 0] < reach) & (gaps[:, 1] < LINE)).any():
                texts[row] = ""
        sides = np.where(below, "bottom center", "top center").tolist()
        panel.labels(x, y, texts, MUTED, sides, size=12, gap=self.size)

    def editable(self, panel: int = 0) -> Targets | None:
        """For `View.editable`: the points, if they are few enough to move one by one."""
        if len(self.rows) < len(self.table) or len(self.table) > MOST_EDITED:
            return None
        return Targets(*self.xy, panel=panel, moves=self.moves)
