"""Rows that sum up the others. A label says what to check, and the arithmetic decides."""

import math
import re
import warnings
from functools import partial
from typing import Any

import numpy as np

from bunya.algorithms.arrays import Floats
from bunya.data.tables.cells import is_word
from bunya.data.tables.grid import Line

_LABEL = re.compile(
    r"\b(?:(?P<total>(?:sub)?totals?|totale?|totaux|sum|summe|gesamt|overall|all|(?:ال)?(?:مجموع|[إا]جمالي)|الكل)"
    r"|(?P<mean>mean|average|avg|(?:ال)?(?:متوسّ?ط|معدّ?ل))|(?P<median>median|الوسيط)"
    r"|(?P<sd>sd|std|stdev|stddev|deviation|الانحراف)|(?P<variance>var|variance|التباين)"
    r"|(?P<min>min|minimum|الأدنى)|(?P<max>max|maximum|الأعلى)|(?P<range>range|المدى)|(?P<count>count|^n$|العدد))\b",
    re.IGNORECASE,
)
_FULL_MARKS = re.compile(
    r"points possible|out of|(max(imum)?\.?|full) (mark|point|score|grade)s?|(ال)?(درجة|نهاية) ال(عظمى|كاملة|قصوى)",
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
BLOCK = 10  # rows of statistics at one end of a table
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


def names_full_marks(body: list[Line]) -> bool:
    return len(body) > 2 and any(_FULL_MARKS.fullmatch(str(cell)) for cell in body[0].filled[:3])


def may_be_full_marks(body: list[Line], values: Floats, labels: dict[int, str]) -> bool:
    """No row passes the first, which has a name, and is round or lacks a cell that all the others have."""
    others = [place for place in range(1, len(body)) if place not in labels]
    top, rest = values[0], values[others]
    if len(others) < 4 or len(top) < 2 or (rest > top).any() or not any(map(is_word, body[0].filled[:3])):
        return False
    blank = (column for column, cell in enumerate(body[0].cells[:5]) if cell == "")
    if any(
        all(body[place].cell(column) != "" for place in others[:-BLOCK] or others[:4]) for column in blank
    ):
        return True
    ranked = (np.diff(np.column_stack([rest, rest.sum(axis=1)]), axis=0) <= 0).all(axis=0).any()
    return bool(
        not (top % 5).any() and 10 <= top.max() <= 1000 and (rest < top).any(axis=1).all() and not ranked
    )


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


def _block(values: Floats, labels: dict[int, str]) -> set[int]:
    """The rows around a true summary at the table's end that are statistics of the rest, whatever their names."""
    ends = range(max(len(values) - BLOCK, 3), len(values))
    anchor = next((place for place in ends if labels.get(place) in SURE), None)
    if anchor is None or list(labels.values()).count(labels[anchor]) > 1:  # subtotals have rows beside them
        return set()
    best: tuple[tuple[float, bool], set[int]] = (0.49, True), set()
    for start in range(anchor, max(anchor - 4, 2), -1):
        rest = values[[place for place in range(start) if labels.get(place) not in SURE]]
        results = {label: _results(label, rest) for label in _STATISTICS}
        kinds = {
            place: {
                label for label, found in results.items() if found and _agreement(values[place], found) == 1
            }
            for place in range(start, len(values))
        }
        above, below = (
            [kinds[p] for p in run] for run in (range(start, anchor), range(anchor + 1, len(values)))
        )
        if not len(rest) or not all(above) or 2 * sum(map(bool, below)) < len(below):
            continue
        # A student may tie with the highest. Rows above are statistics if the summary fits better without them.
        varied = len(np.unique(rest, axis=0)) > max(len(rest) / 2, 5)  # or ties are common
        extremes = varied and len(above) > 1 and {"min", "max"} <= set().union(*above)
        score = _agreement(values[anchor], results[labels[anchor]]), extremes
        if score > best[0]:
            best = score, {place for place in kinds if kinds[place] and labels.get(place) not in SURE}
    return best[1]


def summaries(values: Floats, labels: dict[int, str]) -> set[int]:
    """The places of the rows that summarise the whole table, or the run of rows above or below them."""
    last = len(values) - 1
    upturned = _block(values[::-1], {last - place: label for place, label in labels.items()})
    beside = _block(values, labels) | {last - place for place in upturned}
    values = values.copy()
    values[list(beside)] = np.nan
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
    rest = [place for place in range(len(values)) if place not in found and place not in beside]
    for order in (rest, rest[::-1]):  # a total may be above its rows
        found |= {order[place] for place in _unlabelled(values[order])}
    return found | beside
