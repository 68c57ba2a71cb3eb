"""Rows that sum up the others. A label says what to check, and the arithmetic decides."""

import math
import re
import warnings
from functools import partial
from typing import Any

import numpy as np

from bunya.algorithms.arrays import Floats
from bunya.data.tables.grid import Line

_LABEL = re.compile(
    r"\b(?:(?P<total>(?:sub)?totals?|totale?|totaux|sum|summe|gesamt|overall|all|(?:ال)?(?:مجموع|[إا]جمالي)|الكل)"
    r"|(?P<mean>mean|average|avg|(?:ال)?(?:متوسّ?ط|معدّ?ل))|(?P<median>median|الوسيط)"
    r"|(?P<sd>sd|std|stdev|stddev|deviation|الانحراف)|(?P<variance>var|variance|التباين)"
    r"|(?P<min>min|minimum|الأدنى)|(?P<max>max|maximum|الأعلى)|(?P<range>range|المدى)|(?P<count>count|^n$|العدد))\b",
    re.IGNORECASE,
)
_STATISTICS: dict[str, list[Any]] = {
    "total": [np.nansum],
    "unnamed": [np.nansum],
    "mean": [np.nanmean],
    "median": [np.nanmedian],
    "sd": [np.nanstd, partial(np.nanstd, ddof=1)],
    "variance": [np.nanvar, partial(np.nanvar, ddof=1)],
    "min": [np.nanmin],
    "max": [np.nanmax],
    "range": [lambda rows, axis: np.nanmax(rows, axis) - np.nanmin(rows, axis)],
    "count": [lambda rows, axis: np.isfinite(rows).sum(axis)],
}
SURE = ("total", "mean")  # labels that are seldom anything else
MOST_LABELS = 1000  # more, and the word is a category
_LAST_PLACES = 10.0 ** -np.arange(7)[:, None]


def _label(line: Line) -> str | None:
    found = (_LABEL.search(cell) for cell in line.filled[:3] if isinstance(cell, str) and len(cell) < 40)
    return next((match.lastgroup for match in found if match), None)


def labels_of(body: list[Line]) -> dict[int, str]:
    """By their places, the lines whose first cells name a statistic, and a last one that alone has no name."""
    labels = {place: label for place, line in enumerate(body) if (label := _label(line))}
    if len(body) > 2 and [line for line in body if line.cells[0] == ""] == body[-1:]:
        labels.setdefault(len(body) - 1, "unnamed")
    return labels


def _agreement(row: Floats, results: list[Floats]) -> float:
    """The share of the row's numbers that are one of the results, to the digits that they are written with."""
    units = row / _LAST_PLACES
    rounding = np.where(np.abs(units - units.round()) < 1e-6, _LAST_PLACES, 0).max(axis=0) / 2
    close = np.abs(np.array(results) - row) <= 1.001 * rounding + 1e-3 * np.abs(row)
    return float(close.any(axis=0).sum() / max(np.isfinite(row).sum(), 1))


def _summarises(row: Floats, label: str, results: list[Floats]) -> bool:
    """A row of totals may have other things in some columns. SD and Max, which are also names, may not."""
    return bool(results) and _agreement(row, results) >= (0.5 if label in SURE else 1)


def _results(label: str, rows: Floats) -> list[Floats]:
    with warnings.catch_warnings(action="ignore"):  # of a column that has only gaps
        return [statistic(rows, axis=0) for statistic in _STATISTICS[label]] if len(rows) else []


def _unlabelled(values: Floats) -> list[int]:
    """Exact sums of the rows before them, which end the table. It takes enough numbers to be no accident."""
    values, found, start, running = np.nan_to_num(values), [], 0, 0.0
    if (values < 0).any():
        return []
    for place, across in enumerate(values.sum(axis=1).tolist()):
        run = values[start:place]
        close = len(run) > 1 and across > 0 and math.isclose(across, running)
        if (
            close
            and np.allclose(run.sum(axis=0), values[place], rtol=1e-9, atol=0)
            and (run > 0).sum(axis=0).min() > 1
        ):
            found.append(place)
            start, running = place + 1, 0.0
        else:
            running += across
    terms = (values > 0).sum() - len(found) * values.shape[1]
    needed = 4 if len(found) > 1 and (values % 1).any() else 6
    return found if start == len(values) > 3 and terms >= needed else []


def summaries(values: Floats, labels: dict[int, str]) -> set[int]:
    """The places of the rows that summarise the whole table, or the run of rows above or below them."""
    places = list(labels) if len(labels) <= MOST_LABELS else []
    sure = {place for place in places if labels[place] in SURE}
    block = set(sure)  # with the statistics listed right under them
    for place in places:
        if place - 1 in block:
            block.add(place)
    found: set[int] = set()
    for label in dict.fromkeys(labels[place] for place in places):
        own = [place for place in places if labels[place] == label]
        # The second time, rows that are only named like a summary, such as South Dakota, count with the rest.
        for aside in (places, [*block, *found, own[-1]]):
            whole = _results(label, np.delete(values, aside, axis=0))
            found |= {place for place in own if _summarises(values[place], label, whole)}
    edges = [-1, *sorted(found | sure), len(values)]
    for above, place, below in zip(edges, edges[1:], edges[2:], strict=False):
        runs = (values[above + 1 : place], values[place + 1 : below])
        label = labels[place]
        if place not in found and any(
            _summarises(values[place], label, _results(label, run)) for run in runs
        ):
            found.add(place)
    rest = [place for place in range(len(values)) if place not in found]
    for order in (rest, rest[::-1]):  # a total may be above its rows
        found |= {order[place] for place in _unlabelled(values[order])}
    return found
