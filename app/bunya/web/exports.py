"""Taking a figure away: its plots as tables, its data and results as CSV, and its program."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from html import unescape
from typing import Any

import numpy as np
from markupsafe import Markup

from bunya.kit import html
from bunya.kit.figure import Figure
from bunya.kit.own_data import DataState
from bunya.kit.plot import Axis, Panel
from bunya.kit.program import program
from bunya.kit.state import State, spell
from bunya.kit.view import View
from bunya.kit.wire import plain
from bunya.locales import _
from bunya.web.asking import not_found
from bunya.web.replies import Content

_ISOLATES = re.compile("[\u2066-\u2069]")
_LOOKS_ACTIVE = re.compile(
    r"\s*[=+\-@＝＋－＠]|[\t\r\n]|\d+/\d+$"
)  # a formula, or a fraction taken for a date


def _marks(panel: Panel) -> Iterator[tuple[str, float, float]]:
    for trace in panel.traces:
        if "name" in trace:
            name = _ISOLATES.sub("", unescape(trace["name"]))
            yield from (
                (name, x, y) for x, y in zip(trace["x"], trace["y"], strict=True) if None not in (x, y)
            )


def _place(axis: Axis, value: float) -> str:
    return (axis.ticks or {}).get(value, spell(value).replace("-", "−"))


def plot_tables(figure: Figure[Any], state: State) -> str:
    """Each panel's named marks, to the precision at which they are drawn."""
    parts = []
    for panel in figure.show(state).panels:
        rows = [(name, _place(panel.x, x), _place(panel.y, y)) for name, x, y in _marks(panel)]
        header = [panel.title or _("Series"), panel.x.title or "x", panel.y.title or "y"]
        parts += [html.table(header, rows)] if rows else []
    return str(html.abreast(map(Markup, parts)))


def _csv(rows: Iterable[Sequence[Any]]) -> Content:
    """With a byte order mark, so that Excel reads Arabic, and with text that stays text in a spreadsheet."""
    file = io.StringIO()
    csv.writer(file).writerows(
        [f"'{cell}" if isinstance(cell, str) and _LOOKS_ACTIVE.match(cell) else cell for cell in row]
        for row in rows
    )
    return Content(file.getvalue().encode("utf-8-sig"), "text/csv; charset=utf-8")


def _row_results(figure: Figure[Any], view: View) -> Iterator[tuple[str, list[Any]]]:
    for name in figure.per_row:
        if view.values[name] is not None:
            values = np.asarray(view.values[name])
            if values.ndim == 1:
                yield name, plain(values)
            else:
                yield from ((f"{name}.{index}", plain(column)) for index, column in enumerate(values.T))


def data_csv(figure: Figure[Any], state: State) -> Content:
    """The table with each row's results; or, for a figure with no table, what its plots show."""
    if figure.records:
        return _csv(figure.records(state))
    view = figure.show(state)
    if not isinstance(state, DataState):
        marks = [(panel.title, *mark) for panel in view.panels for mark in _marks(panel)]
        return _csv([("panel", "series", "x", "y"), *marks])
    table = state.table()
    columns = [("name", list(table.names))] if table.names else []
    columns += [*zip(table.columns, table.rows.T.tolist(), strict=True), *_row_results(figure, view)]
    return _csv([[name for name, _cells in columns], *zip(*(cells for _name, cells in columns), strict=True)])


def _flat(name: str, value: Any) -> Iterator[list[Any]]:
    """A row for each number or list of numbers, named by its path."""
    if isinstance(value, dict):
        for key, item in value.items():
            yield from _flat(f"{name}.{key}", item)
    elif isinstance(value, list) and any(isinstance(item, list | dict) for item in value):
        yield from _flat(name, dict(enumerate(value)))
    else:
        yield [name, *value] if isinstance(value, list) else [name, value]


def results_csv(figure: Figure[Any], state: State) -> Content:
    values = plain(figure.show(state).values)
    return _csv([["name", "value"], *(row for name, value in values.items() for row in _flat(name, value))])


def program_file(figure: Figure[Any], state: State) -> Content:
    if figure.program is None:
        raise not_found()
    return Content(program(figure, state).encode(), "text/x-python; charset=utf-8")
