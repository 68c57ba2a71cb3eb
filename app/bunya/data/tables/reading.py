"""Reading a reader's table. Whatever is not read is listed, with the reason."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from bunya.algorithms.arrays import Floats
from bunya.data.table import LONGEST_NAME, MOST_COLUMNS, MOST_ROWS, Table, too_many_columns, too_many_rows
from bunya.data.tables.cells import Mark, text_of
from bunya.data.tables.columns import Column, numbers
from bunya.data.tables.grid import Grid, read_grid
from bunya.data.tables.outline import Outline, outline
from bunya.data.tables.separators import reconsidered
from bunya.locales import _
from bunya.refusal import Refusal


class Choices(NamedTuple):
    """What the reader has settled. Columns are numbered from 0, as they stand in the file."""

    use: tuple[int, ...] | None = None
    label: int | None = None  # -1 is none
    text: tuple[int, ...] = ()
    decimal: Mark | None = None
    header: bool | None = None
    sheet: int | None = None


@dataclass(frozen=True)
class Reading:
    table: Table
    names: dict[int, str]  # of every column in the file
    numeric: list[int]
    used: list[int]
    label: int | None
    has_header: bool
    rows_left_out: list[tuple[int, str]]
    columns_left_out: list[tuple[int, str]]
    grid: Grid


def _columns(found: Outline) -> dict[int, Column]:
    rows = [line.number for line in found.body]
    padded = [[*line.cells, *[""] * (found.width - len(line.cells))] for line in found.body]
    columns = {}
    for index, cells in enumerate(zip(*padded, strict=True)):
        name = text_of(found.header.cell(index))[:LONGEST_NAME] if found.header else ""
        if name or any(map(text_of, cells)):
            columns[index] = Column(index, name or _("Column {number}", number=index + 1), cells, rows)
    return columns


def _is_unnamed(found: Outline, index: int) -> bool:
    return found.header is not None and not text_of(found.header.cell(index))


def _numbers_the_rows(values: Floats) -> bool:
    return values[0] in (0, 1) and bool((np.diff(values) == 1).all())


def _is_aside(found: Outline, column: Column) -> bool:
    """Such as a calculation beside the table."""
    return _is_unnamed(found, column.index) and 2 * column.cells.count("") > len(column.cells)


def _tells_rows_apart(column: Column) -> bool:
    return len(set(column.cells)) > 1


def read_table(content: bytes, choices: Choices) -> Reading:
    grid = reconsidered(read_grid(content, choices.sheet), choices.decimal)
    if not grid.lines:
        raise Refusal(_("There is no table in this file: it is empty, or holds no numbers."))
    found = outline(grid, choices.header)
    numeric = [index for index in found.numeric if index not in choices.text]
    if len(found.body) > MOST_ROWS:
        raise too_many_rows()
    if len(numeric) > MOST_COLUMNS:
        raise too_many_columns()
    columns = _columns(found)
    asides = [index for index, column in columns.items() if _is_aside(found, column)]
    numeric = [index for index in numeric if index in columns and index not in asides]
    parsed = dict(
        zip(numeric, numbers([columns[i] for i in numeric], grid.delimiter, choices.decimal), strict=True)
    )

    texts = (index for index in columns if index not in (*parsed, *choices.text, *asides))
    label = next((index for index in texts if _tells_rows_apart(columns[index])), None)
    if choices.label is not None:
        label = choices.label if choices.label in columns else None
    reasons = {index: _("it holds text") for index in columns if index not in parsed}
    reasons |= dict.fromkeys(asides, _("it has no name and is mostly empty"))
    reasons |= {
        index: _("it is empty") for index, column in columns.items() if not any(map(text_of, column.cells))
    }
    for index, values in parsed.items():
        if choices.use is not None and index not in choices.use:
            reasons[index] = _("it was not chosen")
        elif np.isnan(values).all():
            reasons[index] = _("it is empty")
        elif (
            choices.use is None
            and len(parsed) > 1
            and _is_unnamed(found, index)
            and _numbers_the_rows(values)
        ):
            reasons[index] = _("it only numbers the rows")
    if label is not None:
        reasons[label] = _("it names the rows")
    used = [index for index in parsed if index not in reasons]
    if not used:
        raise Refusal(_("Choose at least one column of numbers."), "use")

    values = np.column_stack([parsed[index] for index in used])
    gaps = np.isnan(values)
    complete = ~gaps.any(axis=1)
    if not complete.any():
        emptiest = columns[used[int(gaps.sum(axis=0).argmax())]]
        message = _(
            "No row has a number in every column. Column “{column}” has the most gaps.", column=emptiest.name
        )
        raise Refusal(message, column=emptiest.index)
    incomplete = [
        (
            found.body[row].number,
            _("no value in “{column}”", column=columns[used[int(gaps[row].argmax())]].name),
        )
        for row in np.flatnonzero(~complete)
    ]
    names = (
        None
        if label is None
        else tuple(
            text_of(columns[label].cells[row])[:LONGEST_NAME] for row in np.flatnonzero(complete).tolist()
        )
    )
    return Reading(
        table=Table(values[complete], tuple(columns[index].name for index in used), names),
        names={index: column.name for index, column in columns.items()},
        numeric=numeric,
        used=used,
        label=label,
        has_header=found.header is not None,
        rows_left_out=sorted(found.left_out + incomplete),
        columns_left_out=sorted(reasons.items()),
        grid=grid,
    )
